"""The script of a letter."""

import unicodedata

import pytest
import regex

from spacy_indic_hmm.text.script_names import SCRIPTS
from spacy_indic_hmm.text.scripts import first_script, letter_scripts


@pytest.mark.parametrize(
    ("word", "script"),
    [
        ("ଓଡ଼ିଆ", "Odia"),
        ("ᱥᱟᱱᱛᱟᱲᱤ", "Ol Chiki"),
        ("ꫲ", "Meetei Mayek"),
        ("ឥ", "Khmer"),
        ("中", "Han"),
        ("ṭhīk", "Latin"),
        ("\N{MATHEMATICAL BOLD CAPITAL A}", "Latin"),
        ("ݐ", "Arabic"),
        ("12,5", None),
    ],
)
def test_scripts_have_the_names_that_model_files_hold(word, script):
    assert first_script(word) == script


def test_the_short_way_agrees_with_unicode():
    letters = (chr(code) for code in range(0xE00) if chr(code).isalpha())
    for letter in (
        x for x in letters if unicodedata.is_normalized("NFKC", x) and letter_scripts[x]
    ):
        script = letter_scripts[letter].replace("Odia", "Oriya")
        assert regex.match(rf"\p{{Script={script}}}", letter), letter


def test_regex_knows_every_script():
    assert not regex.match("|".join(rf"\p{{Script={script}}}" for script in SCRIPTS), "1")
