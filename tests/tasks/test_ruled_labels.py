"""Words in scripts that a model never learned, and punctuation."""

import warnings

import pytest

import spacy_indic_hmm
from nltk_ext import HMMChunker, HMMTagger, LanguageTagger
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmWarning
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train

TAMIL = ["இன்று", "மழை", "பெய்தது"]
MARKS = [*"।॥.,?!;:()[]“”‘’\"'-–—…۔؟،᱾|", "...", "!!", "।।", "?!"]
TAGGERS = {"hi": "घर", "mr": "घर", "te": "ఇల్లు", "hi_en": "ghar", "bn_en": "bari", "te_en": "illu"}


@pytest.mark.parametrize(
    ("name", "words", "tag", "message"),
    [
        ("hi", ["મારી", "બહેન"], "UNK", "Gujarati script.*: gu"),
        ("hi", ["ᱫᱟᱜ"], "UNK", "Ol Chiki script.*No bundled model"),
        ("mr", ["నేను"], "RD_RDF", "Telugu script.*: te, te_en"),
        ("te", ["घर"], "X", "Devanagari script.*: hi, hi_en, hi_en_open, hi_open, mr, mr_en\\."),
        ("ml", ["सोया"], "X", "Devanagari script"),
        ("bn_en", TAMIL, "RD_RDF", "is Tamil.*model ta,"),
        ("hi_en", TAMIL[:2], "X", "Tamil script"),
    ],
)
def test_a_foreign_word_is_x_with_one_warning(name, words, tag, message):
    tagger = HMMTagger.load(name)
    with pytest.warns(IndicHmmWarning, match=message) as caught:
        found = [tagger.tag(words), tagger.tag(words, tagset="upos"), tagger.nbest(words, 3)]
    assert len(caught) == 1
    tagged = [(word, tag) for word in words]
    assert found == [
        tagged,
        [(word, "X") for word in words],
        [(tagged, pytest.approx(0, abs=1e-4))],
    ]
    assert {chance for *_, chance in tagger.tag_with_confidence(words)} == {1}


@pytest.mark.parametrize("name", ["hi_en", "bn_en", "te_en", "mr_en"])
def test_a_foreign_word_gets_no_language_of_the_models(name):
    with pytest.warns(IndicHmmWarning, match="Tamil"):
        found = LanguageTagger.load(name).tag(["good", "morning", *TAMIL, "."])
    assert [language for _, language in found] == ["en", "en", "und", "und", "und", "univ"]


def test_a_pipeline_warns_once_and_no_run_covers_foreign_words():
    nlp = spacy_indic_hmm.load("hi_en")
    with pytest.warns(IndicHmmWarning) as caught:
        docs = [nlp("usne kaha மழை aur chala gaya") for _ in range(2)]
    assert len(caught) == 1
    assert [span.label_ for span in docs[0].spans["languages"]] == ["hi", "und", "hi"]
    assert (docs[1][2].pos_, docs[1][2]._.tag_confidence) == ("X", 1)


def test_worker_processes_warn_once(cli, tmp_path):
    done = cli("tag", "-m", "hi_en", "--jobs", 2, stdin="இன்று மழை பெய்தது.\n" * 12_000)
    assert [line[:44] for line in done.stderr.splitlines()] == [
        "indic-hmm: Much of this text is Tamil, which"
    ]


@pytest.mark.filterwarnings("error")
def test_numbers_hashtags_listed_and_mixed_words_are_not_foreign():
    tagger = HMMTagger.load("hi", lexicon={"અમૂલ": "PROPN"})
    found = tagger.tag(["૧૨", "અમૂલ", "amulનું", "𝐠𝐨𝐨𝐝", "#மழை"], tagset="upos")
    assert [tag for _, tag in found[:2]] == ["NUM", "PROPN"]


def test_a_model_learns_its_scripts_and_keeps_them(toy, method):
    model = storage.from_bytes(storage.to_bytes(train(toy, method=method)))
    with pytest.warns(IndicHmmWarning, match="Tamil"):
        tagged = HMMTagger(model).tag(TAMIL)
    assert [tag for _, tag in tagged] == ["UNK"] * 3
    assert HMMChunker(model).parse(tagged).leaves() == tagged
    adapted = train([Sentence(TAMIL, ["NN", "NN", "VM"])] * 5, base=model)
    with warnings.catch_warnings(action="error"):
        assert HMMTagger(adapted).tag([*TAMIL, "घर"])[1] == ("மழை", "NN")


@pytest.mark.parametrize("name", TAGGERS)
def test_punctuation_is_always_punctuation(name):
    tagger, word = HMMTagger.load(name), TAGGERS[name]
    for mark in MARKS:
        for words in [mark], [word, mark], [mark, word], [word, mark, word]:
            assert dict(tagger.tag(words, tagset="upos"))[mark] == "PUNCT", words


def test_a_model_that_never_saw_punctuation_has_its_tagsets_tag(method):
    tagger = HMMTagger.train([[("घर", "N_NN"), ("गया", "V_VM")]], method=method)
    assert tagger.tag(["घर", "।"])[1] == ("।", "RD_PUNC")
    assert tagger.tag(["घर", "।"], tagset="upos")[1] == ("।", "PUNCT")


def test_an_ampersand_is_still_a_conjunction():
    assert HMMTagger.load("hi_en").tag(["mom", "&", "dad"])[1] == ("&", "CCONJ")


def test_a_mark_that_the_corpus_teaches_follows_the_corpus(method):
    words, tags = ["আম", ",", "জাম", "ও", "কলা", "।"], ["NN", "CC", "NN", "CC", "NN", "SYM"]
    corpus = [Sentence(words, tags, langs=["bn"] * 5 + ["univ"])] * 10
    model = train([Sentence(["আম", "ও"], ["NN", "CC"])], base=train(corpus, method=method))
    found = Sentence([";" if word == "ও" else word for word in words])
    storage.from_bytes(storage.to_bytes(model)).label([found])
    assert found.tags == ["NN", "CC", "NN", "SYM", "NN", "SYM"]
    assert found.upos == ["NOUN", "PUNCT"] * 3
    assert found.langs == ["bn", "bn", "bn", "univ", "bn", "univ"]
