"""The short cuts for ordinary words give what the full rules give."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_indic_hmm.tasks.morphology.lemma_counts import inflects
from spacy_indic_hmm.text import variants
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.keys import VERSIONS
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.replacing import Replacer
from spacy_indic_hmm.text.tokens import tokenize
from spacy_indic_hmm.text.variants import clean

FULL_FOLDS = {1: fold, 2: lambda x: variants.unify(fold(variants.with_atomic_letters(x))) or x}
PIECES = st.sampled_from(sorted(variants.VARIANTS)) | st.characters(
    min_codepoint=0x600, max_codepoint=0xD7F
)


@pytest.mark.parametrize("version", VERSIONS)
@settings(max_examples=2000)
@given(st.lists(PIECES, max_size=3).map("".join))
def test_a_plain_word_needs_no_rule(version, word):
    quick = VERSIONS[version].fold
    assert quick(word) == FULL_FOLDS[version](word)
    if quick.is_plain(word):
        assert (kind(word), clean(word), inflects(word)) == (None, word, True)


def test_most_words_are_plain_also_after_pickling():
    quick = pickle.loads(pickle.dumps(VERSIONS[1].fold))
    assert [quick.is_plain(x) for x in ("किताब", "کتاب", "फ़ोन", "१२", "a")] == [1, 1, 0, 0, 0]


def test_the_longest_key_is_replaced_from_the_left():
    replacer = Replacer({"ab": "1", "abc": "2", "bc": "3", "d": ""})
    assert replacer.replace("abcabbcda") == "213a"


@given(st.text("कखाa1 \t\n\xa0\u2003😀", max_size=30))
def test_words_are_split_at_any_whitespace_and_lose_nothing(text):
    words, spaces = tokenize(text)
    joined = "".join(word + " " * space for word, space in zip(words, spaces, strict=True))
    assert joined.split() == text.split()
