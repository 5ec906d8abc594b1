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
    "Subjects and objects": "subjects and objects found",
    "Noun phrases": "noun phrases attached rightly",
    "By the next verb": "noun phrases attached to the next verb",
}
"""By heading, where that is not the card's name for the measure."""
SUMMARY = re.compile(r"^\| Text \| Model \|.*\n.*\n(?:\|.*\n)+", re.MULTILINE)
RANGES = {
    "Tags": ("UPOS", "compatible UPOS"),
    "Lemmas": ("lemmas", "lemmas of nouns, verbs and adjectives"),
    "Entities": ("entity F1",),
    "Subjects, objects": ("subjects and objects found",),
}
"""The measures that each column of the README's table sums up."""


def rows(page, pattern=TABLE):
    for table in pattern.findall(page.read_text("utf-8")):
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
    ["models", "morphology", "entities", "parsing", "code-mixed-model"],
)
def test_a_page_has_the_cards_figures(page):
    found = list(rows(ROOT / f"docs/{page}.md"))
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


def score_range(models, measures):
    """A development set may lower the range, but not raise it."""
    scores = [pair for name in models for pair in storage.describe(name)["scores"].items()]
    starts = tuple(f"{measure}, " for measure in measures)
    found = [(name, x) for name, x in scores if name.startswith(starts)]
    held_out = [x for name, x in found if ", held out, " in name]
    ends = (min(x for _, x in found), max(held_out)) if held_out else ()
    return " to ".join(dict.fromkeys(f"{end:.0f}" for end in ends))


def test_the_readme_has_the_range_of_every_models_scores():
    table = list(rows(ROOT / "README.md", SUMMARY))
    models = [re.findall(r"`(\w+)`", row["Model"]) for row in table]
    assert sorted(name for names in models for name in names) == sorted(bundled.names())
    for row, names in zip(table, models, strict=True):
        assert row == row | {column: score_range(names, own) for column, own in RANGES.items()}
