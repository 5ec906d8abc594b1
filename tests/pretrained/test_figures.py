"""The docs' tables of scores say what the bundled models' cards say."""

import re
from collections import Counter
from pathlib import Path

import pytest

from spacy_indic_hmm.model import bundled, storage

ROOT = Path(__file__).parents[2]
TABLE = re.compile(r"^\| Model \| Test \|.*\n.*\n(?:\|.*\n)+", re.MULTILINE)
DEVELOPMENT = " †"
MEASURES = {
    "Own tags": "tags",
    "Word languages": "languages",
    "Hindi or English": "languages without names and symbols",
    "The word itself": "the word itself as lemma",
    "Lemmas of content words": "lemmas of nouns, verbs and adjectives",
    "Stay whole": "dictionary forms that stay whole",
    "Precision": "precision of all features",
    "Coverage": "coverage of all features",
    "Nouns' gender": "precision of nouns' gender",
    "Nouns' number": "precision of nouns' number",
}
"""By heading, where that is not the card's name for the measure."""


def rows(page):
    for table in TABLE.findall(page.read_text("utf-8")):
        headings, _, *lines = ([x.strip() for x in y.split("|")[1:-1]] for y in table.splitlines())
        yield from (dict(zip(headings, line, strict=True)) for line in lines)


def from_card(row):
    """Give the row as it should be. A cell that is empty stays so."""
    card, test = storage.describe(row["Model"].strip("`")), row["Test"].removesuffix(DEVELOPMENT)
    pattern = re.compile(rf"(.*), {re.escape(test)}, ((?:held|dev|\d).*), ([\d,]+) tokens.*")
    found = {match: x for name, x in card["scores"].items() if (match := pattern.fullmatch(name))}
    _, kind, tokens = next(iter(found)).groups()
    size = card["tests"][test]
    cells = {match[1].lower(): f"{score:.1f}" for match, score in found.items()} | {
        "model": row["Model"],
        "test": test + DEVELOPMENT * ("development" in kind),
        "tokens": tokens,
        "left out": f"{size['left out'] / size['sentences']:.0%}",
    }
    return {key: cell and cells[MEASURES.get(key, key).lower()] for key, cell in row.items()}


@pytest.mark.parametrize(
    "page",
    ["README", "docs/models", "docs/morphology", "docs/entities", "docs/code-mixed-model"],
)
def test_a_page_has_the_cards_figures(page):
    found = list(rows(ROOT / f"{page}.md"))
    assert found
    assert found == list(map(from_card, found))


def test_each_figure_stands_in_one_table_and_every_model_has_some():
    figures = Counter(
        (row["Model"], row["Test"], heading)
        for page in (ROOT / "docs").glob("*.md")
        for row in rows(page)
        for heading, cell in row.items()
        if cell and heading not in ("Model", "Test", "Tokens", "Left out")
    )
    assert max(figures.values()) == 1
    assert {model.strip("`") for model, _, _ in figures} == set(bundled.names())
