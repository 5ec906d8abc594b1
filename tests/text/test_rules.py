import pickle

import pytest

from nltk_ext.tokenize import sent_tokenize, word_tokenize
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.text.rules import TextRules
from spacy_indic_hmm.text.sentences import sentence_ends


def test_rules_are_values():
    rules = TextRules("end", iter(["तह.", "Tq", "तह"]))
    assert {rules, pickle.loads(pickle.dumps(rules))} == {TextRules("end", "Tq. तह")}
    assert rules.abbreviations == ("Tq", "तह")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"line_breaks": "wrap"}, "guess, end, join"),
        ({"abbreviations": None}, "strings, but got None"),
        ({"abbreviations": b"Tq"}, "strings, but got b'Tq'"),
        ({"abbreviations": ["Tq", 5]}, "strings, but got 5"),
        ({"abbreviations": ["."]}, "needs a letter"),
    ],
)
def test_bad_rules_are_refused(options, message):
    with pytest.raises(IndicHmmError, match=message):
        sent_tokenize("राम", **options)


@pytest.mark.parametrize(
    ("entry", "written"),
    [("तह", "तह."), ("tq.", "Tq."), ("से.नि.", "से.नि."), ("से.नि.", "से.नि"), ("w/off", "w/off.")],
)
def test_an_abbreviation_of_ones_own(entry, written):
    text = f"वह ({written} रामपुर) गया. ठीक"
    plain = word_tokenize(text)
    assert written not in plain
    assert word_tokenize(text, abbreviations=[entry])[1:4] == ["(", written, "रामपुर"]
    assert sent_tokenize(text, abbreviations=entry) == [text.removesuffix(" ठीक"), "ठीक"]
    assert sentence_ends(plain, TextRules(abbreviations=[entry])) == [len(plain) - 1, len(plain)]
    assert word_tokenize(text) == plain


def test_two_words_do_not_spell_an_abbreviation():
    assert sent_tokenize("Ask ab out. Go", abbreviations=["about"]) == ["Ask ab out.", "Go"]
