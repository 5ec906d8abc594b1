"""Dictionaries and lists of names, and the steps that use them."""

from pathlib import Path
from random import Random

import pytest

from spacy_indic_hmm.catalogue import lexicons
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.recipes.morphology import agreement
from spacy_indic_hmm.recipes.morphology.analysis import Analyser
from spacy_indic_hmm.recipes.morphology.dictionary import Dictionary
from spacy_indic_hmm.recipes.morphology.paradigms import Paradigms
from spacy_indic_hmm.recipes.synthetic.native_names import (
    NativeNames,
    is_held_out,
    person_before_place,
)
from spacy_indic_hmm.recipes.tokens import Token, tokens_of

TABLES = Path(__file__).parents[2] / "configs/paradigms"
GAZETTEER = ["MAN\tகபிலன்", "WOMAN\tகயல்", "SURNAME\tபிள்ளை", "PLACE\tகரூர்", "ORG\tகரூர் வங்கி"]


def analyser(language, everyday, headwords=()):
    own, more = ([tokens_of(x)[0] for x in lexicons.dictionary(y)] for y in (everyday, headwords))
    return Analyser(Paradigms(TABLES / f"{language}.txt"), [], Dictionary(own, more))


def lemma(step, word, upos):
    return step([Token(word, upos, lemma=word)], Random(0))[0].lemma


def test_only_a_listed_lemma_is_given():
    own = analyser("ta", ["NOUN கலை கல் மலை", "VERB படி"])
    nouns = [lemma(own.analyse, x, "NOUN") for x in ("கலை", "மலையில்", "சிலையில்")]
    assert nouns == ["கலை", "மலை", None]
    verbs = [lemma(own.analyse, x, "VERB") for x in ("படித்தேன்", "குடித்தேன்", "மலையாகும்")]
    assert verbs == ["படி", "குடித்தேன்", "மலை"]


def test_a_headword_that_is_a_form_of_an_everyday_word_is_dropped():
    own = analyser("te", ["NOUN గది"], ["NOUN గదిలో నది"])
    assert [lemma(own.drop_inflected, x, "NOUN") for x in ("గదిలో", "నది")] == [None, "నది"]


def test_an_entry_is_inflected_by_its_table():
    own = analyser("gu", ["NOUN છોકરો"])
    forms = own.inflect([Token("છોકરો", "NOUN", lemma="છોકરો")], Random(0))
    assert len(forms) > 10
    assert {lemma(own.analyse, x.word, "NOUN") for x in forms} == {x.lemma for x in forms}


def test_the_dictionary_gives_a_noun_its_gender():
    for gender in "Fem", "Neut":
        own = analyser("mr", [f"NOUN:{gender} बाग"])
        feats = own.analyse([Token("बाग", "NOUN")], Random(0))[0].feats
        assert all(f"Gender={gender}" in x for x in ([feats] if isinstance(feats, str) else feats))


def test_wiktionarys_inflected_forms_are_no_headwords():
    lines = ["ઘર\tnoun\tઘરો\thouse", "ઘરો\tnoun\t\tplural of ઘર", "અને\tconj\t\tand"]
    assert [x.words for x in lexicons.wiktionary_headwords(lines)] == [["ઘર"]]


@pytest.mark.parametrize(("subject", "person"), [("Case=Nom|Number=Sing|Person=1", 1), ("_", 3)])
def test_a_verb_agrees_with_its_subject(subject, person):
    either = frozenset(f"Number=Sing|Person={x}" for x in (1, 3))
    example = [Token("a", "PRON", feats=subject), Token("b", "VERB", feats=either)]
    assert agreement.with_subjects(example, Random(0))[1].feats == f"Number=Sing|Person={person}"


def test_a_participle_is_not_dropped_for_having_no_person():
    either = frozenset(["Number=Plur|VerbForm=Part", "Number=Sing|Person=3|VerbForm=Fin"])
    assert (
        agreement.with_subjects([Token("आए", "VERB", feats=either)], Random(0))[0].feats == either
    )


def test_a_tamil_verb_is_finite_at_the_end_and_a_participle_before_a_noun():
    verb = Token("ஓடும்", "VERB", feats=frozenset(["VerbForm=Fin", "VerbForm=Part"]))
    found = agreement.finite_last([verb, Token("ஆறு", "NOUN"), verb], Random(0))
    assert [x.feats for x in found] == ["VerbForm=Part", None, "VerbForm=Fin"]


def test_features_are_unset_by_name_or_by_value():
    either = frozenset(["Mood=Ind|Person=1|Tense=Fut", "Mood=Imp|Person=2"])
    assert agreement.without(either, "Person Mood=Ind") == {"Tense=Fut", "Mood=Imp"}


def test_only_the_last_word_of_a_name_has_a_case():
    either = frozenset(f"Case={x}|Number=Sing" for x in ("Nom", "Acc"))
    example = [*(Token(x, "PROPN", feats=either) for x in ("मीरा", "सेन")), Token("ने", "ADP")]
    found = [x.feats for x in agreement.narrow(example, Random(0))]
    assert found == ["Number=Sing", "Case=Acc|Number=Sing", None]


def test_marathi_takes_only_the_names_that_are_listed_in_its_script():
    own = list(lexicons.gazetteer(["MAN\tगणेश"]))
    listed = [Sentence(["rama", "रमा"]), Sentence(["sohan"])]
    names, random = NativeNames("mr", own, {"MAN": [listed]}), Random(0)
    assert {names.fill([Token("{MAN}")], random)[0].word for _ in range(40)} == {"गणेश", "रमा"}


def test_a_slot_gets_a_name_with_its_ending_and_labels():
    names = NativeNames("ta", list(lexicons.gazetteer(GAZETTEER)), {})
    filled = names.fill([Token("{WOMAN:Acc}"), Token("{ORG:Acc}"), Token("பார்")], Random(0))
    assert [(x.word, x.lemma, x.entity) for x in filled] == [
        ("கயலை", "கயல்", "B-PER"),
        ("கரூர்", "கரூர்", "B-ORG"),
        ("வங்கியை", "வங்கி", "I-ORG"),
        ("பார்", None, None),
    ]
    assert filled[0].feats == "Case=Acc|Gender=Fem|Number=Sing"


def test_about_a_twentieth_of_roman_names_is_held_out_whatever_its_case():
    names = [f"name{number}" for number in range(2000)]
    held_out = list(filter(is_held_out, names))
    assert 60 < len(held_out) < 140
    assert all(map(is_held_out, map(str.title, held_out)))


def test_names_come_from_other_scripts_and_some_slots_get_common_nouns():
    own, others = (list(lexicons.gazetteer(x)) for x in (GAZETTEER, ["MAN\tरवि", "PLACE\tपटना"]))
    names, random = NativeNames("ta", own, {"MAN": [others]}, {"மரம்"}), Random(0)
    found = {(x.word, x.entity) for _ in range(60) for x in names.fill([Token("{MAN}")], random)}
    [(carried, label)] = found - {("கபிலன்", "B-PER"), ("மரம்", "O")}
    assert (len(found), carried[0], label) == (3, "ர", "B-PER")


def test_some_names_are_invented_from_two_listed_ones_but_no_held_out_name_is():
    own, others = (list(lexicons.gazetteer([f"MAN\t{x}"])) for x in ("गणेश", "रमा,सोनू"))
    names, random = NativeNames("mr", own, {"MAN": [others]}), Random(0)
    found = {names.fill([Token("{MAN}")], random)[0].word for _ in range(200)}
    assert found == {"गणेश", "रमा", "सोनू", "रनू", "सोमा"}
    listed = [Sentence([f"name{x}", f"नाम{x}"]) for x in range(200)]
    unseen = NativeNames("mr", [], {"MAN": [listed, listed]}, held_out=True)
    drawn = {unseen.fill([Token("{MAN}")], random)[0].word for _ in range(200)}
    assert drawn == {x.words[1] for x in listed if is_held_out(x.words[0])}


def test_an_english_noun_in_the_native_script_is_no_name():
    own, loans = list(lexicons.gazetteer(["MAN\tगणेश"])), [Sentence(["cable", "केबल"])]
    names, random = NativeNames("mr", own, {"LOAN": [loans]}), Random(0)
    found = {(x.word, x.entity) for _ in range(40) for x in names.fill([Token("{MAN}")], random)}
    assert found == {("गणेश", "B-PER"), ("केबल", "O")}


def test_a_person_comes_before_a_place_only_where_no_name_does():
    frame, random = list(map(Token, ["{PLACE:Loc}", "और", "{ORG}", "{PLACE}"])), Random(0)
    found = {tuple(x.word for x in person_before_place(frame, random)[:-4]) for _ in range(80)}
    assert found == {(), ("{MAN}",), ("{WOMAN}",), ("{PERSON}",)}
