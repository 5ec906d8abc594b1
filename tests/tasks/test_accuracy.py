"""The figures of docs/benchmarks.md, on public test sets. `pytest -s` prints them."""

import warnings
from dataclasses import replace
from functools import cache

import pytest
from helpers import predicted

from spacy_indic_hmm.corpus import read
from spacy_indic_hmm.evaluation import scores
from spacy_indic_hmm.model import training

pytestmark = [
    pytest.mark.filterwarnings("ignore::UserWarning"),
    pytest.mark.xdist_group("accuracy"),
]

SPLITS = {
    "hdtb": ("hindi-hdtb/ssf/train", "hindi-hdtb/ssf/test"),
    "cmupan": ("marathi-cmupan/mr_cmupan-ud-dev.conllu", "marathi-cmupan/mr_cmupan-ud-test.conllu"),
    "conll2000": ("nltk_data/corpora/conll2000/train.txt", "nltk_data/corpora/conll2000/test.txt"),
    "icon-hi": ("icon2015/HI_EN/HI_EN_TRAIN.txt", "icon2015/test/HI_EN_TEST.txt"),
    "icon-bn": ("icon2015/BN_EN/BN_EN_TRAIN.txt", "icon2015/test/BN_EN_TEST.txt"),
    "icon-te": ("icon2015/TA_EN/TA_EN_TRAIN.txt", "icon2015/test/TA_EN_TEST.txt"),
    "singh": ("hinglish-singh2018/train.tsv", "hinglish-singh2018/test.tsv"),
    "melid": ("melid/lid_train.csv", "melid/lid_test.csv"),
}


@cache
def sentences(path):
    with warnings.catch_warnings(action="ignore"):
        found = list(read(path))
    # CMUPAN's published figures are for its UPOS column as it is.
    return [replace(s, tags=s.upos, upos=None) for s in found] if "cmupan" in path.name else found


@cache
def trained(corpora, name, tasks, method="discriminative", raw_text=None):
    unlabelled = raw_text and sorted(corpora.glob(f"raw-text/{raw_text}-*"))
    corpus = sentences(corpora / SPLITS[name][0])
    return training.train(corpus, tasks=tasks.split(), method=method, unlabelled=unlabelled)


def held_out(corpora, name):
    test = sentences(corpora / SPLITS[name][1])
    return test, [sentence.words for sentence in test]


def percent(share):
    print(f"{100 * share:.2f}")
    return 100 * share


def tag_accuracy(model, test, languages=None):
    found = predicted(model, "tags", [s.words for s in test], langs=languages)
    return percent(scores.accuracy([s.tags for s in test], found))


def chunk_f1(model, test, tags):
    found = predicted(model, "chunks", [s.words for s in test], tags=tags)
    return percent(scores.chunk_score([s.chunks for s in test], found).f1)


@pytest.mark.parametrize(
    ("name", "method", "raw_text", "least"),
    [
        ("hdtb", "generative", None, 93.3),
        ("hdtb", "discriminative", None, 96.3),
        ("hdtb", "discriminative", "hi", 96.6),
        ("cmupan", "generative", None, 83.0),
        ("cmupan", "discriminative", None, 86.8),
        ("cmupan", "discriminative", "mr", 87.5),
    ],
)
def test_tags(corpora, name, method, raw_text, least):
    model = trained(corpora, name, "tagger", method, raw_text)
    assert tag_accuracy(model, held_out(corpora, name)[0]) >= least


@pytest.mark.parametrize(
    ("name", "method", "least"),
    [
        ("hdtb", "generative", 95.0),
        ("hdtb", "discriminative", 97.9),
        ("conll2000", "generative", 90.0),
        ("conll2000", "discriminative", 94.0),
    ],
)
def test_chunks_given_tags(corpora, name, method, least):
    test, _ = held_out(corpora, name)
    assert (
        chunk_f1(trained(corpora, name, "chunker", method), test, [s.tags for s in test]) >= least
    )


def test_adapting_gains_on_the_new_domain_and_keeps_the_old(corpora):
    talk, news = sentences(corpora / "hindi-hdtb/ssf/conversation"), held_out(corpora, "hdtb")[0]
    base, rest = trained(corpora, "hdtb", "tagger", "discriminative", None), talk[len(talk) // 2 :]
    adapted, alone = (training.train(talk[:200], tasks=["tagger"], base=b) for b in (base, None))
    assert tag_accuracy(adapted, rest) > max(tag_accuracy(base, rest), tag_accuracy(alone, rest))
    assert tag_accuracy(base, news) - tag_accuracy(adapted, news) < 1


def test_adapting_between_hinglish_corpora(corpora):
    """The two have different annotation rules, so only the new domain is scored."""
    posts = sentences(corpora / "hinglish-sharma2016/dataset.txt")
    base, rest = trained(corpora, "singh", "langid tagger"), posts[500:]
    tasks = ["langid", "tagger"]
    adapted, alone = (training.train(posts[:200], tasks=tasks, base=b) for b in (base, None))
    assert tag_accuracy(adapted, rest) > max(tag_accuracy(base, rest), tag_accuracy(alone, rest))


def test_chunks_from_words(corpora):
    test, words = held_out(corpora, "hdtb")
    tags = predicted(trained(corpora, "hdtb", "tagger", "discriminative", None), "tags", words)
    assert chunk_f1(trained(corpora, "hdtb", "chunker", "discriminative"), test, tags) >= 95.3


@pytest.mark.parametrize(
    ("name", "given_languages", "least"),
    [
        ("icon-hi", True, 75.2),
        ("icon-bn", True, 81.0),
        ("icon-te", True, 78.5),
        ("singh", False, 90.3),
    ],
)
def test_code_mixed_tags(corpora, name, given_languages, least):
    test, _ = held_out(corpora, name)
    languages = [s.langs for s in test] if given_languages else None
    assert tag_accuracy(trained(corpora, name, "langid tagger"), test, languages) >= least


@pytest.mark.parametrize(("name", "least"), [("singh", 96.3), ("melid", 93.8)])
def test_word_languages(corpora, name, least):
    test, words = held_out(corpora, name)
    found = predicted(trained(corpora, name, "langid"), "langs", words)
    assert percent(scores.accuracy([s.langs for s in test], found)) >= least
