import pytest
import released_spelling
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.keys import normalize
from spacy_indic_hmm.text.spelling import respell, skeleton


@pytest.mark.parametrize(
    "spellings",
    [
        "nahi nahin nhi nahiiii NAHI naheen",
        "accha achha acha achchha acchaaa",
        "theek thik",
        "zindagi zindgi jindagi",
        "wala vala waala",
        "phir fir",
        "pehle pahle",
        "kiya kia",
        "jayega jaega",
        "bahut bohot bht",
        "so sooo",
        "dheere-dheere dhire-dhire",
        "फ़ोन \u095eोन फोन",
    ],
)
def test_variants_share_a_key(spellings):
    assert len(set(map(normalize, spellings.split()))) == 1


def test_different_words_stay_apart():
    words = (
        "mast most bad bed kar kir hai ho hi phone fun kaha kha kana khana dadi di din good god "
        "feel fill of off hum hmm bahut bhaat ka ki ke ko"
    )
    assert len(set(map(normalize, words.split()))) == len(words.split())


@pytest.mark.parametrize(
    "word", ["1000", "@Raam_aa", "#Achha", "www.aaa.com", "aa@bb.in", "किताब", ""]
)
def test_what_is_no_roman_word_is_only_folded(word):
    assert normalize(word) == skeleton(fold(word)) == fold(word)


def test_skeleton():
    assert {skeleton(word) for word in ("mujhe", "mjhe", "muze", "mujhey")} == {"mj"}


@settings(max_examples=3000)
@given(st.text("aeiouhy", max_size=9) | st.text("aeohpcslfyrwqzk-A1क", max_size=9))
def test_the_compiled_keys_are_the_released_ones(word):
    assert respell(word) == released_spelling.respell(word)
    assert skeleton(word) == released_spelling.skeleton(word)
