"""The bundled transliterators' cards, and the figures that the docs take from them."""

import re
import subprocess
import sys
from pathlib import Path
from statistics import fmean

import pytest

from spacy_indic_hmm.model import bundled, storage, transliteration
from spacy_indic_hmm.recipes.cards import credits
from spacy_indic_hmm.recipes.kinds import read_any_recipe
from spacy_indic_hmm.recipes.transliteration.building import build_transliterator

ROOT = Path(__file__).parents[2]
LANGUAGES = ["bn", "gu", "hi", "kn", "ml", "mr", "or", "pa", "ta", "te", "ur"]
COLUMNS = [r"to native, \w+ words", r"to native, \w+ sentences", "to native, .* chat", "to roman"]


def scores(language):
    own = storage.describe(f"{language}_translit")["scores"]
    return [next((x for name, x in own.items() if re.match(c, name)), None) for c in COLUMNS]


def recipe_of(language):
    return read_any_recipe(ROOT / f"configs/transliterators/{language}_translit.toml")


def test_all_languages_fit_in_twelve_megabytes():
    assert list(bundled.transliterators()) == [f"{language}_translit" for language in LANGUAGES]
    assert sum(storage.locate(x).stat().st_size for x in bundled.transliterators()) < 12e6


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_card_credits_its_recipes_sources_which_are_all_open(language):
    recipe = recipe_of(language)
    assert credits(recipe).items() <= storage.describe(recipe.name).items()
    assert {source.terms for source in recipe.sources} <= {"open", "share-alike"}


def test_the_docs_have_the_cards_figures():
    page = (ROOT / "docs/transliteration.md").read_text("utf-8")
    for language in LANGUAGES:
        cells = " | ".join(f"{x:.1f}" if x else "-" for x in scores(language))
        assert f"| `{language}` | {cells} |" in page


def test_the_means_stay_up():
    words, sentences, _, roman = zip(*(scores(x) for x in LANGUAGES if x != "or"), strict=True)
    assert fmean(words) > 65
    assert fmean(sentences) > 86
    assert fmean(roman) > 80


def test_a_recipe_builds_the_bundled_model(corpora):
    built = build_transliterator(recipe_of("pa"), corpora, None)
    assert built.card["scores"] == pytest.approx(transliteration.load("pa").card["scores"], abs=0.3)


def test_tagging_opens_no_transliterator():
    code = """if True:
        import sys
        sys.addaudithook(lambda event, args: event == "open" and print(args[0]))
        from nltk_ext import pos_tag, transliterate
        pos_tag(["घर"]), transliterate("naan", "ta")"""
    opened = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert set(re.findall(rb"(\w+)_translit", opened)) == {b"ta"}
