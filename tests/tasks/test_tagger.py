import math
import unicodedata
from dataclasses import replace

import pytest
from helpers import annotated, predicted

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.tasks.code_mixing import code_mixing_index, language_runs
from spacy_indic_hmm.text.folding import fold


def tags(model, text, **given):
    return " ".join(predicted(model, "tags", [text.split()], **given)[0])


def test_context_settles_an_ambiguous_word(toy, method):
    tagger = train(toy, tasks=["tagger"], method=method)
    assert predicted(tagger, "tags", [s.words for s in toy[:5]]) == [s.tags for s in toy[:5]]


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
    tagger = train(toy, tasks=["tagger"], method=method)
    tagger = tagger.with_options(confidence=True)
    one, other = (annotated(tagger, [["राम", word]]) for word in (variant, usual))
    assert list(map(one.rows, tagger.writes)) == list(map(other.rows, tagger.writes))
    assert one.pairs("tags")[0][1][0] == variant


def test_folding_keeps_a_word_of_only_invisible_marks():
    assert fold("\u200d") == "\u200d"


def test_roman_spellings_share_evidence(mixed, method):
    tagger = train([replace(s, langs=None) for s in mixed], method=method)
    for spelling in ("nahin", "nhi", "nahiiii"):
        assert tags(tagger, f"road {spelling} mila").split()[1] == "PART"


def test_an_unlabelled_token_is_context_and_never_a_label():
    sentences = [Sentence([cue, "x"], [gap, cue]) for cue in "ab" for gap in (None, "")] * 8
    tagger = train(sentences)
    assert tagger["tagger"].labels == ("a", "b")
    assert [tags(tagger, f"{cue} x")[-1] for cue in "ab"] == ["a", "b"]


def test_confidence_is_the_share_of_the_paths_with_that_tag(toy, method):
    tagger = train(toy, tasks=["tagger"], method=method, beam=99)
    words = ["आम", "कलम", "गया"]
    found = annotated(tagger.with_options(confidence=True), [words])
    paths = tagger["tagger"].nbest(found, 2000)
    assert paths[0][0] == found.rows("tags")[0]
    assert sum(math.exp(score) for _, score in paths) == pytest.approx(1, abs=1e-4)
    for place, tag in enumerate(found.rows("tags")[0]):
        share = sum(math.exp(score) for path, score in paths if path[place] == tag)
        assert found.rows("confidence")[0][place] == pytest.approx(share, abs=1e-4)


def test_a_star_agrees_with_viterbi_where_greedy_is_misled():
    sentences = [Sentence(["x", "y"], ["A", "P"])] * 9 + [Sentence(["x", "z"], ["B", "Q"])] * 3
    model = train(sentences, method="generative", ngram=2, beam=99)
    decoders = ("viterbi", "astar", "greedy")
    found = [tags(model.with_options(decoder=decoder), "x z") for decoder in decoders]
    assert found == ["B Q", "B Q", "A Q"]


def test_empty_and_very_long_sentences(toy):
    tagger = train([Sentence([], []), *toy], tasks=["tagger"])
    found = annotated(tagger.with_options(confidence=True), [[], toy[0].words * 20_000, [""], []])
    assert list(map(len, found.rows("tags"))) == [0, 80_000, 1, 0]
    assert found.rows("tags")[1][-4:] == toy[0].tags
    assert min(found.rows("confidence")[1]) > 0.1


def test_a_corpus_without_sentence_breaks_is_learned(toy):
    whole = Sentence(*([x for s in toy for x in getattr(s, n)] for n in ("words", "tags")))
    assert predicted(train([whole]), "tags", [whole.words]) == [whole.tags]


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
        ({"tasks": ["langid"]}, "no languages"),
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
    found = predicted(train([sentence] * 5), "upos", [sentence.words])[0]
    assert found[:4] == ["NOUN", "NOUN", "ADJ", "CCONJ"]
    assert found[4] in ("ADP", "NOUN", "ADV")


def test_upos_comes_from_the_tagset_or_not_at_all(toy):
    assert predicted(train(toy), "upos", [toy[0].words]) == [["PROPN", "NOUN", "VERB", "PUNCT"]]
    made_up = train([Sentence(["a", "b"], ["t1", "t2"])])
    assert made_up.writes == ["tags"]


def test_a_word_with_only_a_upos_teaches_a_fitting_tag(toy):
    extra = [Sentence(["जल्द"], upos=["ADJ"]), Sentence(["वाह"], upos=["INTJ"])] * 10
    found = annotated(train(toy + extra, tasks=["tagger"]), [["जल्द"], ["वाह"]])
    assert (found.rows("tags")[0], found.rows("upos")) == (["JJ"], [["ADJ"], ["INTJ"]])


def test_given_labels_steer_their_neighbours(method):
    sentences = [Sentence(["x", "y"], ["JJ", "NN"])] * 9 + [
        Sentence(["x", "y"], ["VM", "VAUX"])
    ] * 3
    tagger = train([*sentences, Sentence(["ने"], ["PSP"])], method=method)
    assert tags(tagger, "x y") == "JJ NN"
    assert tags(tagger, "x y", tags=[["VM", None]]) == "VM VAUX"
    assert tags(tagger, "x y", upos=[[None, "AUX"]]) == "VM VAUX"


def test_languages_are_predicted_in_context(mixed, method):
    found = predicted(train(mixed, method=method), "langs", [s.words for s in mixed[:2]])
    assert (found[0][1], found[1][2]) == ("hi", "en")


@pytest.mark.parametrize("method", ["discriminative", "generative"])
def test_given_languages_decide_the_tag(method):
    corpus = [
        Sentence(["main"], [tag], langs=[lang]) for lang, tag in [("hi", "PRON"), ("en", "ADJ")]
    ]
    tagger = train(corpus * 40, method=method)
    found = [tags(tagger, "main", langs=[[lang]]) for lang in ("hi", "en", "HI", "EN")]
    assert found == ["PRON", "ADJ"] * 2


def test_runs_and_the_mixing_index_pass_over_names_and_symbols():
    languages = ["univ", "hi", "ne", "hi", "hi", "en", None, "univ"]
    assert language_runs(languages) == [(1, 5, "hi"), (5, 6, "en")]
    assert (code_mixing_index(languages), code_mixing_index(["univ"])) == (25, 0)


def test_adapting_adds_tags_and_keeps_the_rest(toy, method):
    base = train(toy, method=method).with_options(lexicon={"दिल्ली": "NNP"})
    base.card.update(name="toy", licence="CC BY-NC 4.0", scores={"accuracy": 99})
    new = [Sentence(["वह", "lol", "गया"], ["PRP", "SLANG", "VM"])] * 20
    with pytest.warns(IndicHmmWarning, match="SLANG"):
        model = train(new, base=base)
    assert tags(model, "वह lol गया") == "PRP SLANG VM"
    assert predicted(model, "tags", [toy[1].words]) == [toy[1].tags]
    assert (model["chunker"], model["tagger"].entries) == (base["chunker"], {"दिल्ली": "NNP"})
    assert (model.card["base"], model.card["licence"]) == ("toy", "CC BY-NC 4.0")
    assert "scores" not in model.card
    assert "SLANG" not in base["tagger"].labels


def test_a_language_identifier_and_a_chunker_adapt_too(toy, mixed):
    with pytest.warns(IndicHmmWarning, match="bn"):
        model = train([Sentence(["ami", "jabo"], langs=["bn", "bn"])] * 20, base=train(mixed))
    assert predicted(model, "langs", [["ami", "jabo"], mixed[1].words]) == [["bn"] * 2, ["en"] * 4]
    assert model["tagger"].optional == ("langs",)
    new = Sentence(["नया", "है"], ["JJ", "VM"], chunks=["B-JJP", "B-VGF"])
    with pytest.warns(IndicHmmWarning, match="JJP"):
        chunker = train([new] * 20, tasks=["chunker"], base=train(toy))
    assert predicted(
        chunker, "chunks", [new.words, toy[1].words], tags=[new.tags, toy[1].tags]
    ) == [
        new.chunks,
        toy[1].chunks,
    ]
