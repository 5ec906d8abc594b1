"""The hashed tables behind tagging, against dicts."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from spacy_indic_hmm.estimators.features.attributes import NAMES, describer
from spacy_indic_hmm.estimators.hashing.keys import KeyTable, hash_text
from spacy_indic_hmm.estimators.hashing.word_memo import WordMemo
from spacy_indic_hmm.text.keys import VERSIONS
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.trellis.paths import Paths


@pytest.mark.parametrize("size", [0, 1, 7, 1023])
@pytest.mark.parametrize("crowded", [False, True])
def test_a_key_table_finds_its_keys_and_no_others(size, crowded):
    keys = np.random.default_rng(0).integers(1, 2**64, size + 1000, dtype=np.uint64)
    if crowded:  # All start at the last bucket, and spill round to the first.
        keys |= np.uint64(0xFFFF)
    assert KeyTable(keys[:size]).find(keys).tolist() == [*range(size), *[-1] * 1000]


def numbered(labels):
    paths, _ = Paths.numbering([[None] * len(labels)])
    paths.relabel(dict(enumerate(labels)))
    return paths


def recalled(memo, words, labels, fixed=(-1, -1)):
    return memo.map([words], numbered(labels), fixed, memo, 1).array().tolist()


@given(st.lists(st.tuples(st.text("ab\u6261क\0", max_size=2), st.integers(0, 1))))
@example([("ab", 0), ("\u6261", 0)])
def test_a_memo_gives_what_its_function_does_while_it_turns_over(pairs):
    def number(word, label):
        return 2 * sum(ord(character) << place for place, character in enumerate(word)) + label

    words, labels = [word for word, _ in pairs], [label for _, label in pairs]
    assert recalled(WordMemo(number, 5), words, labels) == [number(*pair) for pair in pairs]


def test_a_memo_asks_once_and_never_for_a_fixed_label():
    asked = []
    memo = WordMemo(lambda *pair: asked.append(pair) or 5)
    assert recalled(memo, ["a", np.str_("a"), "a"], [0, 0, 1], fixed=(-1, 9)) == [5, 5, 9]
    assert asked == [("a", 0)]


@pytest.mark.parametrize("keys", VERSIONS.values(), ids=VERSIONS)
def test_the_short_way_for_indic_words_describes_them_as_the_long_way_does(keys):
    words = [
        word
        for character in map(chr, range(0x900, 0xD80))
        for word in (
            character,
            f"क{character}",
            f"{character}क",
            f"কে{character}",
            f"न्{character}",
            f"{character}्द",
            f"{character}ॅ",
        )
        if kind(word) != "number"
    ]
    rows = describer(keys).describe(words)
    assert describer(keys).word_keys(words).tolist() == [
        hash_text(keys.fold(word)) for word in words
    ]
    assert rows[:, NAMES.index("kind")].tolist() == [hash_text(kind(word)) for word in words]
    assert not any(word.isupper() or word.islower() for word in words)
