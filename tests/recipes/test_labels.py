from itertools import repeat
from random import Random

import pytest

from spacy_indic_hmm.catalogue.brown import brown_upos
from spacy_indic_hmm.catalogue.entry import CatalogueEntry
from spacy_indic_hmm.corpus import Sentence, chunks, read
from spacy_indic_hmm.evaluation.scores import chunk_score
from spacy_indic_hmm.recipes.definition.recipe import Retagging
from spacy_indic_hmm.recipes.fitting import scoring
from spacy_indic_hmm.recipes.preparing import conventions, tagging, tree_chunks
from spacy_indic_hmm.recipes.preparing.cleaning import (
    Standardiser,
    language,
    retagged,
    untag_indian,
)
from spacy_indic_hmm.recipes.synthetic import chat, switching
from spacy_indic_hmm.recipes.synthetic.vocabulary import TagCounts
from spacy_indic_hmm.recipes.synthetic.word_lists import WordLists
from spacy_indic_hmm.recipes.tokens import Token, choices, one_of, sentence_of, tokens_of


def cleaned(text, tagset, **corpus):
    words, tags = zip(*(pair.rsplit("/", 1) for pair in text.split()), strict=True)
    clean = Standardiser(
        CatalogueEntry(
            name="c", makers="m", licence="l", terms="open", parts={}, tagset=tagset, **corpus
        ),
        "upos",
    )
    return tokens_of(clean(Sentence(list(words), list(tags))))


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
        ("fix/NOUN|VERB karo/VERB", "upos", "NOUN|VERB VERB"),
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
    assert brown_upos("word", tag) == wanted


def test_personal_details_glued_to_a_word_are_removed():
    example = cleaned("RT@asha_k/X call9812345678/X see:http://a.example/X", "upos")
    assert [token.word for token in example] == ["RT_", "call_", "see:_"]


def test_standard_data_narrows_a_choice_but_never_overrules(vocabulary):
    either = frozenset({"ADV", "PART"})
    given = [Token("nahi", either, "hi"), Token("to", "SCONJ", "hi"), Token("naya", either, "hi")]
    assert upos(vocabulary.harmonise(given, Random(0))) == "PART SCONJ ADV|PART"


def test_retagging_needs_the_old_tag_and_the_neighbour_except_in_raw_text():
    rule = Retagging.of({"words": "Diya", "new": ["AUX", "X"], "old": "VERB", "after": "VERB"})
    texts = ["kar/VERB diya/VERB", "use/PRON diya/VERB", "kar/VERB diya/NOUN"]
    found = retagged([sentence_of(cleaned(text, "upos")) for text in texts], [rule], lists())
    assert [upos(tokens_of(one)) for one in found] == ["VERB AUX|X", "PRON VERB", "VERB NOUN"]
    anywhere = Retagging.of({"words": "{noun}", "new": "NOUN"})
    [raw] = retagged([Sentence(["pta", "nahi"])], [anywhere], lists(noun=[["Pta"]]))
    assert raw.upos == ["NOUN", None]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("काम/NOUN/B-NP नहीं/PART/B-VG किया/VERB/I-VG", "B-VG I-VG I-VG"),
        ("fix/NOUN/B-NP karo/VERB/B-VG", "B-VG I-VG"),
        ("hang/NOUN|VERB/B-NP हुआ/VERB/B-VG", "B-VG I-VG"),
        ("बारिश/NOUN/B-NP हुई/VERB/B-VG", "B-NP B-VG"),
        ("अच्छा/ADJ/B-NP काम/NOUN/I-NP किया/VERB/B-VG", "B-NP I-NP B-VG"),
        ("घर/NOUN/B-NP की/ADP/I-NP", "B-NP I-NP"),
    ],
)
def test_a_bare_noun_joins_its_light_verb(text, wanted):
    cells = (token.split("/") for token in text.split())
    given = [Token(word, one_of(tag.split("|")), chunk=chunk) for word, tag, chunk in cells]
    assert [token.chunk for token in switching.light_verbs(given, Random(0))] == wanted.split()


def lists(**slots):
    return WordLists({slot: [list(map(Sentence, one))] for slot, one in slots.items()})


def test_a_slot_goes_through_its_whole_list_and_keeps_its_labels():
    brands = lists(brand=[["axis bank"], ["jio", "जियो"]])
    frame = [Token("{brand}", "PROPN", "ne", "B-NP"), Token("का", "ADP", "hi", "I-NP")]
    filled = sorted(brands.fill(frame, Random(0)) for _ in range(2))
    assert [[(t.word, t.upos, t.chunk) for t in example[:-1]] for example in filled] == [
        [("axis", "PROPN", "B-NP"), ("bank", "PROPN", "I-NP")],
        [("jio", "PROPN", "B-NP")],
    ]
    assert [token.word for token in brands.transcribe(filled[1], Random(1))] == ["जियो", "का"]


def test_a_listed_name_that_is_an_everyday_word_is_passed_over(vocabulary):
    names = lists(name=[["phone"], ["zepto"]], known=[["phone"], ["zepto"]])
    renamed = (names.rename(vocabulary, [Token("Asha", "PROPN")], Random(n)) for n in range(20))
    assert {token.word for [token] in renamed} == {"Asha", "zepto"}
    taught = [Token("phone", "NOUN"), Token("Zepto", "NOUN"), Token("zepto", "ADJ")]
    assert upos(names.mark_names(vocabulary, taught, Random(0))) == "NOUN PROPN ADJ"


@pytest.mark.parametrize(
    ("tree", "wanted"),
    [
        (
            "राम/PROPN/4/nmod का/ADP/1/case नया/ADJ/4/amod फोन/NOUN/7/nsubj काम/NOUN/7/compound "
            "नहीं/PART/7/advmod कर/VERB/0/root रहा/AUX/7/aux ।/PUNCT/7/punct",
            "B-NP I-NP B-NP I-NP B-NP B-VG I-VG I-VG B-BLK",
        ),
        (
            "चाय/NOUN/5/nsubj भी/PART/1/discourse बहुत/ADV/4/advmod गरम/ADJ/0/root है/AUX/4/cop",
            "B-NP I-NP B-JJP I-JJP B-VG",
        ),
        ("उसने/PRON/3/nsubj भेज/VERB/3/xcomp दिया/VERB/0/root", "B-NP B-VG I-VG"),
        (
            "I/PRON/3/nsubj am/AUX/3/aux going/VERB/0/root to/ADP/6/case his/PRON/6/nmod:poss "
            "house/NOUN/3/obl",
            "B-NP B-VG I-VG B-BLK B-NP I-NP",
        ),
    ],
)
def test_chunks_are_read_off_a_tree(tree, wanted):
    words, tags, heads, relations = map(
        list, zip(*(t.split("/") for t in tree.split()), strict=True)
    )
    sentence = Sentence(words, heads=list(map(int, heads)), deprels=relations)
    assert tree_chunks.read_off(sentence, tags) == wanted.split()


def test_chunks_read_off_the_urdu_treebank_are_near_its_own(corpora):
    sentences = list(read(corpora / "urdu-udtb/ur_udtb-ud-dev.conllu"))
    own = (list(map(Token, s.words, s.upos, repeat(None), s.chunks)) for s in sentences)
    gold = [[token.chunk for token in chat.bare_chunks(e, Random(0))] for e in own]
    assert chunk_score(gold, [tree_chunks.read_off(s, s.upos) for s in sentences]).f1 > 0.86


def test_noun_chunks_and_lower_case_names_are_scored():
    gold = [[Token("jio", "PROPN", chunk="B-NP"), Token("ka", "ADP", chunk="I-NP")]]
    gold[0] += [Token("Asha", "PROPN", chunk="B-NP"), Token("sim", "NOUN", chunk="B-NP")]
    found = Sentence(["jio", "ka", "Asha", "sim"], upos=["PROPN", "ADP", "NOUN", "VERB"])
    found.chunks = ["B-NP", "B-BLK", "B-NP", "B-VG"]
    assert scoring.measure("lower-case PROPN recall", [sentence_of(*gold)], [found]) == 100
    assert scoring.measure("noun chunk F1", [sentence_of(*gold)], [found]) == 80


def test_doubtful_languages_are_dropped(vocabulary):
    given = [Token(word, lang="hi") for word in ("to", "phone", "pune", "kaam", "naya")]
    kept = [token.word for token in vocabulary.doubt_languages(given, Random(0)) if token.lang]
    assert kept == ["kaam", "naya"]
    names = vocabulary.doubt_names([Token("Army", lang="ne"), Token("Pune", lang="ne")])
    assert [token.lang for token in names] == [None, "ne"]


def test_switching_replaces_content_words_and_keeps_their_labels(vocabulary):
    hindi = [Token("घर", "NOUN", "hi", "B-NP"), Token("में", "ADP", "hi", "I-NP")]
    results = {tuple(switching.switch(vocabulary, hindi, Random(seed))) for seed in range(60)}
    assert {second for _, second in results} == {hindi[1]}
    assert {first for first, _ in results} == {
        hindi[0],
        Token("phone", "NOUN", "en", "B-NP"),
        Token("army", "NOUN", "en", "B-NP"),
    }


def test_a_contraction_takes_the_tag_of_its_host():
    given = [Token("do", "AUX", "en"), Token("n't", "PART", "en")]
    results = [chat.shorten(given, Random(seed)) for seed in range(20)]
    assert [Token("don't", "AUX", "en")] in results


def test_chat_keeps_chunks_well_formed():
    given = [Token("naya", "ADJ", "hi", "B-NP"), Token("ghar", "NOUN", "hi", "I-NP")]
    given.append(Token(".", "PUNCT", "univ", "B-BLK"))
    results = [chat.chat(given, Random(seed)) for seed in range(200)]
    assert len({tuple(result) for result in results}) > 50
    for labels in ([token.chunk for token in result] for result in results):
        assert chunks.encode(chunks.decode(labels), len(labels)) == labels


def test_bare_chunks_set_punctuation_apart():
    rows = [('"', "PUNCT", "B-NP"), ("घर", "NOUN", "I-NP"), ("जा", "VERB", "B-VGF")]
    rows.append(("।", "PUNCT", "I-VGF"))
    found = chat.bare_chunks([Token(w, u, chunk=c) for w, u, c in rows], Random(0))
    assert [token.chunk for token in found] == ["B-BLK", "B-NP", "B-VG", "B-BLK"]


def test_ud_tags_become_the_iiit_tags_that_fit():
    given = [Token("Asha", "PROPN"), Token("Rao", "PROPN"), Token("not", "PART")]
    found = list(map(choices, tagging.with_tags([sentence_of(given)], "iiit")[0].tags))
    assert found == [{"NNP", "NNPC"}, {"NNP"}, {"NEG"}]


def test_any_of_a_choice_of_tags_is_right_and_unlabelled_words_do_not_count():
    gold = [Sentence(["a", "b", "c"], upos=[frozenset({"AUX", "VERB"}), "ADJ", None])]
    predicted = [Sentence(["a", "b", "c"], upos=["VERB", "NOUN", "ADJ"])]
    assert scoring.measure("UPOS", gold, predicted) == 50
    assert scoring.measure("ADJ F1", gold, predicted) == 0


def test_a_shared_function_word_takes_the_language_around_it(vocabulary):
    given = [Token("kaam", lang="hi"), Token("to", lang="en"), Token("naya", lang="hi")]
    assert [token.lang for token in vocabulary.doubt_languages(given, Random(0))] == ["hi"] * 3


def test_only_indian_words_lose_an_english_taggers_tags():
    given = [Token("ami", lang="bn", tag="N_NNP"), Token("busy", lang="en", tag="JJ")]
    assert [token.tag for token in untag_indian(given)] == [None, "JJ"]


def test_a_sentence_comes_back_from_its_tokens():
    sentence = Sentence(["a", "b"], upos=[frozenset({"AUX", "VERB"}), None], lemmas=["x", "y"])
    sentence.more = {"moods": [None, "praise"]}
    assert sentence_of(tokens_of(sentence)) == sentence
