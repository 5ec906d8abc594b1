import math
import unicodedata
from dataclasses import replace

import pytest

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.tasks.languages import code_mixing_index, language_runs
from spacy_indic_hmm.tasks.training import train
from spacy_indic_hmm.text.folding import fold


def tags(tagger, text, **given):
    return " ".join(tagger.label([text.split()], **given).tags[0])


def test_context_settles_an_ambiguous_word(toy, method):
    tagger = train(toy, tasks=["tagger"], method=method).tagger
    assert tagger.label([s.words for s in toy[:5]]).tags == [s.tags for s in toy[:5]]


@pytest.mark.parametrize(
    ("variant", "usual"),
    [
        ("\u095eोन", "फ़ोन"),
        ("फोन", "फ़ोन"),
        ("ब\u200dेटा", "बेटा"),
        ("१२", "12"),
        ("১২", "12"),
        ("|", "।"),
        (unicodedata.normalize("NFD", "কোন"), "কোন"),
    ],
)
def test_spelling_variants_are_one_word(toy, method, variant, usual):
    tagger = train(toy, tasks=["tagger"], method=method).tagger
    one, other = (tagger.label([["राम", word]], confidence=True) for word in (variant, usual))
    assert (one.tags, one.upos, one.confidence) == (other.tags, other.upos, other.confidence)
    assert tagger.pairs([[variant]])[0][0][0] == variant


def test_folding_keeps_a_word_of_only_invisible_marks():
    assert fold("\u200d") == "\u200d"


def test_roman_spellings_share_evidence(mixed, method):
    tagger = train([replace(s, langs=None) for s in mixed], method=method).tagger
    for spelling in ("nahin", "nhi", "nahiiii"):
        assert tags(tagger, f"road {spelling} mila").split()[1] == "PART"


def test_an_unlabelled_token_is_context_and_never_a_label():
    sentences = [Sentence([cue, "x"], [gap, cue]) for cue in "ab" for gap in (None, "")] * 8
    tagger = train(sentences).tagger
    assert tagger.labels == ("a", "b")
    assert [tags(tagger, f"{cue} x")[-1] for cue in "ab"] == ["a", "b"]


def test_confidence_is_the_share_of_the_paths_with_that_tag(toy, method):
    tagger = train(toy, tasks=["tagger"], method=method, beam=99).tagger
    words = ["आम", "कलम", "गया"]
    found, paths = tagger.label([words], confidence=True), tagger.nbest(words, 2000)
    assert paths[0][0] == found.tags[0]
    assert sum(math.exp(score) for _, score in paths) == pytest.approx(1, abs=1e-4)
    for place, tag in enumerate(found.tags[0]):
        share = sum(math.exp(score) for path, score in paths if path[place] == tag)
        assert found.confidence[0][place] == pytest.approx(share, abs=1e-4)


def test_a_star_agrees_with_viterbi_where_greedy_is_misled():
    sentences = [Sentence(["x", "y"], ["A", "P"])] * 9 + [Sentence(["x", "z"], ["B", "Q"])] * 3
    model = train(sentences, method="generative", ngram=2, beam=99)
    decoders = ("viterbi", "astar", "greedy")
    found = [tags(model.with_decoding(decoder=decoder).tagger, "x z") for decoder in decoders]
    assert found == ["B Q", "B Q", "A Q"]


def test_empty_and_very_long_sentences(toy):
    tagger = train([Sentence([], []), *toy], tasks=["tagger"]).tagger
    found = tagger.label([[], toy[0].words * 20_000, [""], []], confidence=True)
    assert list(map(len, found.tags)) == [0, 80_000, 1, 0]
    assert found.tags[1][-4:] == toy[0].tags
    assert min(found.confidence[1]) > 0.1


def test_a_corpus_without_sentence_breaks_is_learned(toy):
    whole = Sentence(*([x for s in toy for x in getattr(s, n)] for n in ("words", "tags")))
    assert train([whole]).tagger.label([whole.words]).tags == [whole.tags]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metod": "generative"}, "Did you mean method"),
        ({"method": "neural"}, "discriminative, generative"),
        ({"method": "generative", "ngram": 4}, "1, 2, 3"),
        ({"ngram": 2}, 'needs method="generative"'),
        ({"passes": 0}, "whole number from 1"),
        ({"beam": float("nan")}, "number from 0"),
        ({"method": "generative", "weights": (1, 1, 1)}, "sum to 1"),
        ({"tasks": ["langid"]}, "no langs"),
        ({"layer": "lemma"}, "tags, upos"),
    ],
)
def test_a_bad_option_is_explained(toy, options, message):
    with pytest.raises(IndicHmmError, match=message):
        train(toy, **options)


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        ([], "empty"),
        ([Sentence([])], "empty"),
        ([Sentence(["a"], [None])], "no labels"),
        ([Sentence(["a", "b"], ["X"])], "2 words but 1 labels"),
        ([Sentence(["a"], [7])], "must be a str"),
        ([Sentence([7], ["X"])], "must be a str"),
        ([Sentence(["a"], [str(n)]) for n in range(2001)], "limit is 2,000"),
    ],
)
def test_a_bad_corpus_is_explained(corpus, message):
    with pytest.raises(IndicHmmError, match=message):
        train(corpus)


def test_upos_is_learned_by_tag_and_word_and_made_valid():
    sentence = Sentence(
        ["a", "b", "c", "d", "e"],
        ["t1", "t1", "t1", "t2", "t3"],
        ["NOUN", "NOUN", "ADJ", "CONJ", "NST"],
    )
    found = train([sentence] * 5).tagger.label([sentence.words]).upos[0]
    assert found[:4] == ["NOUN", "NOUN", "ADJ", "CCONJ"]
    assert found[4] in ("ADP", "NOUN", "ADV")


def test_upos_comes_from_the_tagset_or_not_at_all(toy):
    assert train(toy).tagger.label([toy[0].words]).upos == [["PROPN", "NOUN", "VERB", "PUNCT"]]
    made_up = train([Sentence(["a", "b"], ["t1", "t2"])]).tagger
    assert made_up.label([["a", "b"]]).upos == [[None, None]]


def test_a_word_with_only_a_upos_teaches_a_fitting_tag(toy):
    extra = [Sentence(["जल्द"], upos=["ADJ"]), Sentence(["वाह"], upos=["INTJ"])] * 10
    found = train(toy + extra, tasks=["tagger"]).tagger.label([["जल्द"], ["वाह"]])
    assert (found.tags[0], found.upos) == (["JJ"], [["ADJ"], ["INTJ"]])


def test_given_labels_steer_their_neighbours(method):
    sentences = [Sentence(["x", "y"], ["JJ", "NN"])] * 9 + [
        Sentence(["x", "y"], ["VM", "VAUX"])
    ] * 3
    tagger = train([*sentences, Sentence(["ने"], ["PSP"])], method=method).tagger
    assert tags(tagger, "x y") == "JJ NN"
    assert tags(tagger, "x y", tags=[["VM", None]]) == "VM VAUX"
    assert tags(tagger, "x y", upos=[[None, "AUX"]]) == "VM VAUX"


def test_languages_are_predicted_in_context(mixed, method):
    found = train(mixed, method=method).langid.label([s.words for s in mixed[:2]])
    assert (found[0][1], found[1][2]) == ("hi", "en")


@pytest.mark.parametrize("method", ["discriminative", "generative"])
def test_given_languages_decide_the_tag(method):
    corpus = [
        Sentence(["main"], [tag], langs=[lang]) for lang, tag in [("hi", "PRON"), ("en", "ADJ")]
    ]
    tagger = train(corpus * 40, method=method).tagger
    found = [tags(tagger, "main", languages=[[lang]]) for lang in ("hi", "en", "HI", "EN")]
    assert found == ["PRON", "ADJ"] * 2


def test_runs_and_the_mixing_index_pass_over_names_and_symbols():
    languages = ["univ", "hi", "ne", "hi", "hi", "en", None, "univ"]
    assert language_runs(languages) == [(1, 5, "hi"), (5, 6, "en")]
    assert (code_mixing_index(languages), code_mixing_index(["univ"])) == (25, 0)


def test_adapting_adds_tags_and_keeps_the_rest(toy, method):
    base = train(toy, method=method).with_lexicon({"दिल्ली": "NNP"})
    base.card.update(name="toy", licence="CC BY-NC 4.0", scores={"accuracy": 99})
    new = [Sentence(["वह", "lol", "गया"], ["PRP", "SLANG", "VM"])] * 20
    with pytest.warns(IndicHmmWarning, match="SLANG"):
        model = train(new, base=base)
    assert tags(model.tagger, "वह lol गया") == "PRP SLANG VM"
    assert model.tagger.label([toy[1].words]).tags == [toy[1].tags]
    assert (model.chunker, model.tagger.lexicon) == (base.chunker, {"दिल्ली": "NNP"})
    assert (model.card["base"], model.card["licence"]) == ("toy", "CC BY-NC 4.0")
    assert "scores" not in model.card
    assert "SLANG" not in base.tagger.labels


def test_a_language_identifier_and_a_chunker_adapt_too(toy, mixed):
    with pytest.warns(IndicHmmWarning, match="bn"):
        model = train([Sentence(["ami", "jabo"], langs=["bn", "bn"])] * 20, base=train(mixed))
    assert model.langid.label([["ami", "jabo"], mixed[1].words]) == [["bn"] * 2, ["en"] * 4]
    assert model.tagger.langid is model.langid
    new = Sentence(["नया", "है"], ["JJ", "VM"], chunks=["B-JJP", "B-VGF"])
    with pytest.warns(IndicHmmWarning, match="JJP"):
        chunker = train([new] * 20, tasks=["chunker"], base=train(toy)).chunker
    assert chunker.bio([new.words, toy[1].words], [new.tags, toy[1].tags]) == [
        new.chunks,
        toy[1].chunks,
    ]
