from random import Random

import pytest

from spacy_indic_hmm.corpus import Sentence, chunks
from spacy_indic_hmm.recipes import conventions, scoring, synthetic, tagging
from spacy_indic_hmm.recipes.cleaning import Standardiser, language, untag_indian
from spacy_indic_hmm.recipes.recipe import CatalogueEntry
from spacy_indic_hmm.recipes.tokens import Token, choices
from spacy_indic_hmm.recipes.vocabulary import TagCounts


def cleaned(text, tagset, **corpus):
    words, tags = zip(*(pair.rsplit("/", 1) for pair in text.split()), strict=True)
    clean = Standardiser(
        CatalogueEntry(
            name="c", makers="m", licence="l", terms="open", parts={}, tagset=tagset, **corpus
        ),
        "upos",
    )
    return clean(Sentence(list(words), list(tags)))


def upos(example):
    return " ".join("|".join(sorted(choices(token.upos))) or "?" for token in example)


@pytest.fixture
def vocabulary():
    known = TagCounts()
    hindi = [Token("nahi", "PART", "hi"), Token("to", "PART", "hi"), Token("kaam", "NOUN", "hi")]
    english = [Token("to", "ADP", "en"), Token("phone", "NOUN", "en"), Token("army", "NOUN", "en")]
    names = [Token("Army", "PROPN", "ne"), Token("Pune", "PROPN", "ne")]
    known.add([hindi + english + names] * 10)
    return known


@pytest.mark.parametrize(
    ("word", "label", "tag", "wanted"),
    [
        ("ghar", "HI", None, "hi"),
        ("illu", "T", None, "te"),
        ("ahe", "MAR", None, "mr"),
        ("classer", "en+bn_suffix", None, "mixed"),
        ("2022", "EN", None, "univ"),
        ("hahaha", "hi", None, "univ"),
        ("Pune", "rest", "PROPN", "ne"),
        ("asap", "rest", "X", None),
        ("pune", "OTH", None, "ne"),
        ("p", "OTH", None, None),
        ("ghar", "PSP", None, None),
    ],
)
def test_languages_become_one_label_set(word, label, tag, wanted):
    assert language(word, label, tag) == wanted


@pytest.mark.parametrize(
    ("text", "tagset", "wanted"),
    [
        ("घर/NN के/PSP बाहर/NST", "iiit", "NOUN ADP ADP"),
        ("अब/PRP बाहर/NST", "iiit", "ADV ADV"),
        ("बाहर/NST कुछ/QF नहीं/NEG", "iiit", "ADV PRON PART"),
        ("aur/CONJ nahi/ADV hai/VERB gaya/VERB", "upos", "CCONJ|SCONJ ADV|PART AUX|VERB VERB"),
        ("!/X :)/X @a/PROPN kya/X", "upos", "PUNCT SYM X ?"),
        ("raha/V_VM Pune/N_NNP", "icon", "AUX|VERB PROPN"),
    ],
)
def test_tags_become_the_ud_tags_that_they_may_mean(text, tagset, wanted):
    assert upos(cleaned(text, tagset)) == wanted


def test_a_catalogue_can_widen_a_tag():
    assert upos(cleaned("raha/VERB", "upos", covers={"VERB": ["AUX"]})) == "AUX|VERB"


def test_the_tree_tells_a_copula_from_a_verb_of_existence():
    for relation, wanted in ("k1s", "AUX"), ("k1", "VERB"):
        sentence = Sentence(["पानी", "है"], heads=[2, 0], deprels=[relation, "main"])
        assert conventions.hindi_upos(sentence, ["NN", "VM"])[1] == wanted


@pytest.mark.parametrize(
    ("tag", "wanted"),
    [("pps+bez", "PRON"), ("do*", "AUX"), ("np-tl", "PROPN"), ("nn-tl", None), ("hv", None)],
)
def test_brown_tags(tag, wanted):
    assert conventions.brown_upos("word", tag) == wanted


def test_personal_details_glued_to_a_word_are_removed():
    example = cleaned("RT@asha_k/X call9812345678/X see:http://a.example/X", "upos")
    assert [token.word for token in example] == ["RT_", "call_", "see:_"]


def test_treebanks_overrule_on_function_words_only(vocabulary):
    given = [Token("nahi", "ADV", "hi"), Token("kaam", "VERB", "hi"), Token("naya", "ADJ", "hi")]
    assert upos(vocabulary.harmonise(given, Random(0))) == "PART NOUN|VERB ADJ"


def test_doubtful_languages_are_dropped(vocabulary):
    given = [Token(word, lang="hi") for word in ("to", "phone", "pune", "kaam", "naya")]
    kept = [token.word for token in vocabulary.doubt_languages(given, Random(0)) if token.lang]
    assert kept == ["kaam", "naya"]
    names = vocabulary.doubt_names([Token("Army", lang="ne"), Token("Pune", lang="ne")])
    assert [token.lang for token in names] == [None, "ne"]


def test_switching_replaces_content_words_and_keeps_their_labels(vocabulary):
    hindi = [Token("घर", "NOUN", "hi", "B-NP"), Token("में", "ADP", "hi", "I-NP")]
    results = {tuple(synthetic.switch(vocabulary, hindi, Random(seed))) for seed in range(60)}
    assert {second for _, second in results} == {hindi[1]}
    assert {first for first, _ in results} == {
        hindi[0],
        Token("phone", "NOUN", "en", "B-NP"),
        Token("army", "NOUN", "en", "B-NP"),
    }


def test_a_contraction_takes_the_tag_of_its_host():
    given = [Token("do", "AUX", "en"), Token("n't", "PART", "en")]
    results = [synthetic.shorten(given, Random(seed)) for seed in range(20)]
    assert [Token("don't", "AUX", "en")] in results


def test_chat_keeps_chunks_well_formed():
    given = [Token("naya", "ADJ", "hi", "B-NP"), Token("ghar", "NOUN", "hi", "I-NP")]
    given.append(Token(".", "PUNCT", "univ", "B-BLK"))
    results = [synthetic.chat(given, Random(seed)) for seed in range(200)]
    assert len({tuple(result) for result in results}) > 50
    for labels in ([token.chunk for token in result] for result in results):
        assert chunks.encode(chunks.decode(labels), len(labels)) == labels


def test_bare_chunks_set_punctuation_apart():
    rows = [('"', "PUNCT", "B-NP"), ("घर", "NOUN", "I-NP"), ("जा", "VERB", "B-VGF")]
    rows.append(("।", "PUNCT", "I-VGF"))
    found = synthetic.bare_chunks([Token(w, u, chunk=c) for w, u, c in rows], Random(0))
    assert [token.chunk for token in found] == ["B-BLK", "B-NP", "B-VG", "B-BLK"]


def test_ud_tags_become_the_iiit_tags_that_fit():
    given = [Token("Asha", "PROPN"), Token("Rao", "PROPN"), Token("not", "PART")]
    found = [choices(token.tag) for token in tagging.with_tags(given, "iiit")]
    assert found == [{"NNP", "NNPC"}, {"NNP"}, {"NEG"}]


def test_any_of_a_choice_of_tags_is_right_and_unlabelled_words_do_not_count():
    gold = [[Token("a", frozenset({"AUX", "VERB"})), Token("b", "ADJ"), Token("c")]]
    predicted = [Sentence(["a", "b", "c"], upos=["VERB", "NOUN", "ADJ"])]
    assert scoring.measure("UPOS", gold, predicted) == 50
    assert scoring.measure("ADJ F1", gold, predicted) == 0


def test_a_shared_function_word_takes_the_language_around_it(vocabulary):
    given = [Token("kaam", lang="hi"), Token("to", lang="en"), Token("naya", lang="hi")]
    assert [token.lang for token in vocabulary.doubt_languages(given, Random(0))] == ["hi"] * 3


def test_only_indian_words_lose_an_english_taggers_tags():
    given = [Token("ami", lang="bn", tag="N_NNP"), Token("busy", lang="en", tag="JJ")]
    assert [token.tag for token in untag_indian(given)] == [None, "JJ"]
