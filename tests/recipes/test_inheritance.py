"""Recipes that extend others."""

import re
from pathlib import Path

import pytest

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.recipes.definition.reading import read_recipe

CONFIGS = Path(__file__).parents[2] / "configs"
CATALOGUE = """
[own]
name = "Own"
makers = "us"
licence = "MIT"
terms = "open"
parts = { kn = ["a"], kn-dev = ["b"], kn-test = ["c"], extra = ["d"] }
"""
BASE = """
description = "A model of {lang}."
corpora = "corpora.toml"
default_tasks = ["tagger"]
options.tagger = { passes = 6, rate = 0.06 }
data.first = { parts = ["own/{lang}"], times = 2, retag = "{lang}.toml" }
data.unused = { parts = [], share = 0.5 }
data.last = { parts = ["own/extra"], tasks = ["chunker"] }
test = [{ name = "Own {split}", parts = ["own/{lang}-{split}"], measures = ["tags"] }]
"""


@pytest.fixture
def heir(tmp_path):
    (bases := tmp_path / "bases").mkdir()
    (bases / "corpora.toml").write_text(CATALOGUE)
    (bases / "base.toml").write_text(BASE)
    (bases / "kn.toml").write_text('retag = [{ words = "{noun}", new = "NOUN" }]')
    (bases / "more.toml").write_text("options.tagger.passes = 3")

    def read(text, extends='"bases/base.toml"'):
        (tmp_path / "my.toml").write_text(f'extends = {extends}\nlanguage = "kn"\n{text}')
        return read_recipe(tmp_path / "my.toml")

    return read


def test_the_language_is_filled_in_and_paths_start_at_the_file_that_has_them(heir, tmp_path):
    recipe = heir("")
    assert (recipe.name, recipe.description) == ("my", "A model of kn.")
    assert [(x.parts, x.tasks) for x in recipe.data] == [
        (["own/kn"], ["tagger"]),
        (["own/extra"], ["chunker"]),
    ]
    assert (recipe.data[0].retag[0].words, recipe.folder) == ("{noun}", tmp_path / "bases")
    assert [(x.name, x.parts, x.development) for x in recipe.test] == [
        ("Own dev", ["own/kn-dev"], True),
        ("Own test", ["own/kn-test"], False),
    ]


def test_tables_are_merged_and_later_files_win(heir):
    recipe = heir("options.tagger.rate = 0.1", '["bases/base.toml", "bases/more.toml"]')
    assert recipe.options == {"tagger": {"passes": 3, "rate": 0.1}}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("data.first.times = 5", [(5, 1), (1, 1)]),
        ("data.last.parts = []", [(2, 1)]),
        ('data.unused.parts = ["own/kn"]', [(2, 1), (1, 0.5), (1, 1)]),
        ('data.new = { parts = ["own/kn"], times = 7 }', [(2, 1), (1, 1), (7, 1)]),
        ('data.new = { parts = ["own/kn"], times = 7, after = "first" }', [(2, 1), (7, 1), (1, 1)]),
        ('data = [{ parts = ["own/kn"], times = 7 }]', [(2, 1), (1, 1), (7, 1)]),
    ],
)
def test_data_is_amended_by_name_or_added(heir, text, wanted):
    assert [(data.times, data.share) for data in heir(text).data] == wanted


@pytest.mark.parametrize(
    ("text", "extends", "message"),
    [
        ("", '"my.toml"', "my.toml extends itself"),
        ("", '"none.toml"', "extends 'none.toml', but there is no such file"),
        ("", "3", "extends 3"),
        ("data.frist.times = 3", None, "data.frist has no parts. To amend a table, use its name"),
        ('data.x = { parts = ["own/kn"], after = "y" }', None, "one of first, unused, last"),
        ("data = 3", None, "data must be tables"),
        ('[data]\nparts = ["own/kn"]', None, "written [[data]] or [data.NAME]"),
    ],
)
def test_mistakes_are_named(heir, text, extends, message):
    with pytest.raises(IndicHmmError, match=re.escape(message)):
        heir(text, *filter(None, [extends]))


@pytest.mark.parametrize("path", sorted(CONFIGS.glob("teachers/*.toml")), ids=lambda x: x.stem)
def test_every_teacher_pins_its_transformer(path):
    assert re.fullmatch("[0-9a-f]{40}", read_recipe(path).teacher_revision)
