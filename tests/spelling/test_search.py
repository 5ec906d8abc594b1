"""Search terms and stop words."""

import pickle

import pytest
import spacy
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer

import spacy_indic_hmm
from nltk_ext import Analyzer
from spacy_indic_hmm import IndicHmmError


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("hi", ["kitabein kahan hain", "किताबें कहाँ हैं?", "किताबों", "Kitaab", "किताब"]),
        ("hi", ["battery", "बैटरी", "the battery of my", "बैटरियों"]),
        ("hi", ["zaroorat", "ज़रूरत", "जरूरत"]),
        ("hi", ["499", "४९९"]),
        ("hi_open", ["ladkiyon ne", "लड़की"]),
        ("mr", ["gharat", "घर"]),
        ("bn", ["barite", "বাড়ি"]),
        ("ta", ["veettil", "வீடு"]),
        ("te", ["pustakalu", "పుస్తకం"]),
        ("kn", ["pustaka", "ಈ ಪುಸ್ತಕ"]),
    ],
)
def test_forms_and_scripts_meet(language, texts):
    [terms] = {tuple(Analyzer(language)(text)) for text in texts}
    assert len(terms) == 1


def test_stop_words_can_be_kept_or_chosen():
    assert Analyzer("hi")("ghar me nahi https://x.co/a !") == ["घर"]
    assert Analyzer("hi", stop_words=False)("ghar me nahi") == ["घर", "में", "नहीं"]
    assert Analyzer("hi", stop_words=["kitab"])("किताबें नहीं") == ["नहीं"]
    with pytest.raises(IndicHmmError, match="a list of words"):
        Analyzer("hi", stop_words="english")


def test_a_vectorizer_is_cloned_and_pickled_without_the_models():
    analyzer = Analyzer("hi", lexicon={"ktb": "किताब"})
    fitted = clone(TfidfVectorizer(analyzer=analyzer)).fit(["किताबें महंगी हैं", "घर बड़ा है"])
    content = pickle.dumps(fitted)
    assert len(content) < 5000
    rows = pickle.loads(content).transform(["ktb", "किताबों", "ghar"]).toarray()
    assert (rows[0] @ rows[1], rows[0] @ rows[2]) == (1, 0)


@pytest.mark.parametrize(
    ("name", "content", "function"),
    [
        ("hi", "घर", "में"),
        ("hi_en", "घर", "mein"),
        ("hi_en", "call", "the"),
        ("mr", "माहिती", "आणि"),
        ("bn", "কাজ", "এবং"),
        ("ta", "வீடு", "மற்றும்"),
        ("te", "పని", "మరియు"),
        ("gu", "ઘર", "અને"),
        ("kn", "ಮನೆ", "ಮತ್ತು"),
        ("ml", "വീട്", "ഒരു"),
        ("ur", "کام", "اور"),
        ("pa", "ਘਰ", "ਅਤੇ"),
        ("or", "ଘର", "ଏବଂ"),
    ],
)
def test_only_function_words_are_stop_words(name, content, function):
    nlp = spacy_indic_hmm.load(name, exclude=["ner", "lemmatizer", "morphologizer", "chunker"])
    assert [token.is_stop for token in nlp.make_doc(f"{content} {function}")] == [False, True]
    assert Analyzer(name)(content)
    assert not Analyzer(name)(function)


def test_a_users_changes_to_spacys_list_are_followed():
    listed = spacy.blank("hi").Defaults.stop_words
    listed.symmetric_difference_update(changed := {"किताब", "में"})
    try:
        doc = spacy_indic_hmm.load("hi", exclude="ner").make_doc("किताब में घर का")
    finally:
        listed.symmetric_difference_update(changed)
    assert [token.is_stop for token in doc] == [True, False, False, True]
