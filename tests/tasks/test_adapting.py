"""A model that is adapted with `base` is at least as good as that base, and as one from scratch."""

import random
from dataclasses import replace
from functools import cache

import pytest

from nltk_ext import HMMTagger
from spacy_indic_hmm.corpus import Sentence, read
from spacy_indic_hmm.corpus.tagsets import UPOS, to_upos
from spacy_indic_hmm.errors import IndicHmmWarning
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
bundled = cache(storage.load)
BHOJPURI = "bhojpuri-bhtb/bho_bhtb-ud-test.conllu.gz"
WORDS = ["राम", "ने", "नया", "घर", "लिया", "।"]


def labelled(model, words):
    model.label([sentence := Sentence(words)])
    return sentence


def accuracy(model, gold, layer):
    model.label(found := [Sentence(sentence.words) for sentence in gold])
    pairs = [
        x
        for a, b in zip(gold, found, strict=True)
        for x in zip(a.get(layer), b.get(layer), strict=True)
    ]
    return 100 * sum(right == guess for right, guess in pairs) / len(pairs)


def scores(base, sentences, size, layer):
    """Those of the base, of a model from scratch and of the adapted one."""
    random.Random(0).shuffle(sentences)
    models = bundled(base), *(train(sentences[:size], base=x) for x in (None, bundled(base)))
    return [accuracy(model, sentences[200:], layer) for model in models]


@pytest.mark.parametrize("size", [30, 200])
@pytest.mark.parametrize("base", ["hi", "hi_open"])
def test_on_a_neighbouring_language(corpora, base, size):
    sentences = [Sentence(s.words, upos=s.upos) for s in read(corpora / BHOJPURI)]
    *others, adapted = scores(base, sentences, size, "upos")
    assert adapted > max(others)


@pytest.mark.parametrize("size", [30, 200])
def test_on_another_tagset(corpora, size):
    sentences = [Sentence(s.words, s.tags) for s in read(corpora / BHOJPURI)]
    *others, adapted = scores("hi", sentences, size, "tags")
    assert adapted > max(others)


def test_two_hundred_posts_gain_a_point(corpora):
    sentences = [
        Sentence(s.words, upos=[to_upos(*x, "upos") for x in zip(s.words, s.tags, strict=True)])
        for s in read(corpora / "hinglish-sharma2016/dataset.txt")
    ]
    base, alone, adapted = scores("hi_en", sentences, 200, "upos")
    assert adapted > max(base + 1, alone)


def test_ud_tags_adapt_a_model_of_iiit_tags():
    gold = [list(zip(WORDS, ["PROPN", "PART", "ADJ", "NOUN", "VERB", "PUNCT"], strict=True))]
    with pytest.warns(IndicHmmWarning, match=r"keeps its own tags \(iiit\)"):
        tagger = HMMTagger.train(gold * 5, base="hi")
    assert tagger.labels == bundled("hi")["tagger"].labels
    assert tagger.tag_sents([WORDS], "upos") == gold
    assert (tagger.accuracy(gold), HMMTagger.load("hi").accuracy(gold)) == (1, 5 / 6)
    assert tagger.card["unadapted"] == ["chunker", "morphologizer", "lemmatizer", "ner", "parser"]


@pytest.mark.parametrize(
    "tags", ["N_NNP PSP JJ N_NN V_VM RD_PUNC", "naam parsarg visheshan sangya kriya viram"]
)
def test_another_tagset_replaces_the_tags_and_the_other_layers_still_work(tags):
    with pytest.warns(IndicHmmWarning, match="replace the base model's"):
        model = train([Sentence(WORDS, tags.split())] * 5, base="hi")
    model = storage.from_bytes(storage.to_bytes(model))
    assert {"NN", "VM", *UPOS}.isdisjoint(model["tagger"].labels)
    words = ["सीता", "ने", "पुरानी", "किताबें", "खरीदीं", "।"]
    before = labelled(bundled("hi"), words)
    assert labelled(model, words) == replace(before, tags=tags.split())


def test_another_languages_suffixes_do_not_spoil_the_lemmas(corpora):
    sentences = list(read(corpora / "marathi-ufal/mr_ufal-ud-train.conllu"))
    base, alone, adapted = scores("hi", sentences, 30, "lemmas")
    assert adapted > max(base, alone - 1.5)
