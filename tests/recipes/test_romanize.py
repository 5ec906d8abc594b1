from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_indic_hmm.spelling.romanize import Romanizer
from spacy_indic_hmm.spelling.rules import spellings

BY_RULE = Romanizer([], Counter(), Counter())


@pytest.mark.parametrize(
    ("word", "usual"),
    [
        ("कमल", "kamal"),
        ("कमला", "kamla"),
        ("समझ", "samajh"),
        ("समझा", "samjha"),
        ("बचपन", "bachpan"),
        ("दोस्त", "dost"),
        ("मित्र", "mitra"),
        ("न", "na"),
        ("संबंध", "sambandh"),
        ("गए", "gaye"),
        ("ज्ञान", "gyan"),
        ("\N{DEVANAGARI LETTER ZA}रा", "zara"),
        ("ज\N{DEVANAGARI SIGN NUKTA}रा", "zara"),
    ],
)
def test_the_likeliest_spelling_drops_the_silent_vowels(word, usual):
    assert next(iter(spellings(word))) == usual


def test_a_word_has_several_spellings_whose_chances_sum_to_one():
    found = spellings("नहीं")
    assert {"nahi", "nahin", "nhi"} <= set(found)
    assert sum(found.values()) == pytest.approx(1)


def test_real_text_decides_between_spellings():
    fitted = Romanizer([], Counter({"है": 50}), Counter({"h": 90, "hai": 10}))
    assert BY_RULE.chances("है")["h"] < 0.1
    assert fitted.chances("है")["h"] > 0.8


def test_a_shared_spelling_goes_mostly_to_the_word_that_it_suits():
    fitted = Romanizer([], Counter({"कम": 50, "काम": 50}), Counter({"kam": 50, "kaam": 50}))
    assert fitted.chances("कम")["kam"] > 0.9
    assert fitted.chances("काम")["kaam"] > 0.7


def test_a_common_spelling_is_not_credited_to_a_word_that_only_resembles_it():
    real = Counter({"pe": 900, "par": 900, "pi": 5, "the": 4000, "kya": 900, "kiya": 90})
    fitted = Romanizer(
        [("दी", "the")], Counter(dict.fromkeys(["पी", "पर", "दी", "किया"], 50)), real
    )
    assert "pe" not in fitted.chances("पी")
    assert "the" not in fitted.chances("दी")
    assert fitted.chances("पर")["pe"] > 0.4
    assert fitted.chances("किया")["kya"] < 0.3


def test_a_word_list_adds_spellings_that_no_rule_gives():
    assert "school" not in spellings("स्कूल")
    assert Romanizer([("स्कूल", "school")], Counter(), Counter()).chances("स्कूल")["school"] > 0.2


@pytest.mark.parametrize(
    ("token", "spelt"), [("।", "."), ("१२", "12"), ("Hi!", "Hi!"), ("😀", "😀")]
)
def test_only_devanagari_is_respelt(token, spelt):
    assert BY_RULE.spell(token, Random(0)) == spelt


@given(st.text(st.characters(min_codepoint=0x900, max_codepoint=0x97F), min_size=1))
def test_no_token_vanishes(token):
    assert BY_RULE.spell(token, Random(0))
