"""The code-mixed models, what they borrow, and the detector's figures."""

import re
from pathlib import Path
from statistics import fmean

import pytest

from nltk_ext import HMMChunker, HMMTagger, LanguageDetector, Lemmatizer, ne_chunk, pos_tag
from spacy_indic_hmm import detect_language
from spacy_indic_hmm.catalogue.catalogue import Catalogue
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.detection.detector import BUNDLED_PATH
from spacy_indic_hmm.model import bundled, storage
from spacy_indic_hmm.recipes.fitting import scoring
from spacy_indic_hmm.routing.router import Router

ROOT = Path(__file__).parents[2]
LANGUAGES = ["bn", "gu", "hi", "kn", "ml", "mr", "or", "pa", "ta", "te"]
BORROWERS = [name for name in bundled.names() if "borrows" in storage.describe(name)]


def chat(language, split="test"):
    return Catalogue.read(ROOT / "configs/corpora.toml").read_part(
        f"roman-chat/{language}-{split}", ROOT
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_content_words_of_chat_get_their_tags_through_auto(language):
    gold = [Sentence(x.words, upos=x.tags) for x in chat(language)]
    found = [Sentence(sentence.words) for sentence in gold]
    Router.load().label(found)
    assert scoring.measure("UPOS of content words", gold, found) >= 80


def test_short_chat_gets_its_language_with_an_honest_probability():
    texts = [(x.words, code) for code in LANGUAGES for x in chat(code)]
    assert fmean(detect_language(" ".join(x)).language == code for x, code in texts) >= 0.92
    pairs = [(detect_language(" ".join(x[-2:])), code) for x, code in texts]
    right = fmean(found.language == code for found, code in pairs)
    assert fmean(found.probability for found, _ in pairs) == pytest.approx(right, abs=0.1)
    assert fmean(found.language == code for found, code in pairs if found.probability > 0.9) > 0.9


def test_the_detector_is_small_and_open_and_its_page_has_its_figures():
    card = LanguageDetector.load().card
    assert BUNDLED_PATH.stat().st_size < 4e6
    assert not re.search("NC|none stated", " ".join(x["licence"] for x in card["corpora"]))
    page = (ROOT / "docs/languages.md").read_text("utf-8")
    held_out = {name: x for name, x in card["scores"].items() if re.match("mean.*held out", name)}
    assert len(held_out) == 6
    for name, score in held_out.items():
        assert f"| {name.split(', ')[-1].removesuffix(' texts')} | {score:.1f} |" in page


@pytest.mark.parametrize(
    ("name", "word", "lemma"),
    [("mr_en", "mulanna", "mul"), ("te_en", "pustakalu", "pustakam"), ("bn_en", "boigulo", "boi")],
)
def test_a_roman_word_gets_its_native_models_lemma_in_roman_letters(name, word, lemma):
    assert Lemmatizer.load(name).lemmatize([(word, "NOUN")]) == [lemma]


@pytest.mark.parametrize(("name", "pair"), [("te_en", ("le", "VERB")), ("ml_en", ("lal", "NOUN"))])
def test_a_short_roman_word_is_not_cut_to_a_fragment(name, pair):
    assert Lemmatizer.load(name).lemmatize([pair]) == [pair[0]]


@pytest.mark.parametrize("name", BORROWERS)
def test_no_roman_word_gets_a_lemma_in_another_script(name):
    sentences = [x.words for x in chat(name[:2], "dev")] + [["I", "wanted", "to", "attend"]]
    lemmas = Lemmatizer.load(name).lemmatize_sents(x for x in sentences if "".join(x).isascii())
    assert "".join(map("".join, lemmas)).isascii()


def test_roman_names_are_found_by_the_native_recognizer():
    words = ["mi", "udya", "Mumbai", "la", "janar", "aahe"]
    tree = ne_chunk(pos_tag(words, lang="mr_en"), lang="mr_en")
    assert [(x.label(), x[0][0]) for x in tree.subtrees() if x is not tree] == [
        ("LOC", "Mumbai"),
    ]


@pytest.mark.parametrize("name", [name for name in bundled.names() if name.endswith("_en")])
def test_a_roman_model_has_the_lemmas_and_entities_of_its_native_model(name):
    own, native = (storage.describe(x)["tasks"].keys() for x in (name, name[:2]))
    assert native - {"morphologizer"} <= own


def test_a_saved_copy_holds_what_it_borrowed(tmp_path):
    sentences = [x.words for x in chat("mr", "dev")]
    wanted = Lemmatizer.load("mr_en").lemmatize_sents(sentences)
    HMMTagger.load("mr_en").save(tmp_path / "copy.hmm")
    assert not storage.lenders_of((tmp_path / "copy.hmm").read_bytes())
    assert storage.lenders_of(storage.locate("mr_en").read_bytes()) == {"mr", "mr_translit"}
    assert Lemmatizer.load(tmp_path / "copy.hmm").lemmatize_sents(sentences) == wanted


@pytest.mark.parametrize(
    "name", [name for name in bundled.names() if name.endswith("_en") and name != "bn_en"]
)
def test_english_nouns_that_stand_together_are_one_chunk(name):
    tree = HMMChunker.load(name).parse([("release", "NOUN"), ("date", "NOUN"), ("?", "PUNCT")])
    assert tree[0].leaves() == [("release", "NOUN"), ("date", "NOUN")]
