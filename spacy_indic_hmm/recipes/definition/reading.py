"""Read a recipe, with the other files that it names."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from spacy_indic_hmm.errors import IndicHmmError, at_place
from spacy_indic_hmm.recipes.definition.inheritance import Table, full_table
from spacy_indic_hmm.recipes.definition.recipe import Recipe
from spacy_indic_hmm.toml_files import read_toml


def read_recipe(path: Path, borrowers: Sequence[Path] = ()) -> Recipe:
    """Read the recipe at `path`. Its model is named after the file.

    `borrowers` are the recipes that have led here, each by naming the next as its teacher or in
    its `adds`.
    """
    if path.resolve() in borrowers:
        raise IndicHmmError(f"{path} is its own teacher, or adds itself.")
    table = full_table(path)
    if isinstance(catalogue := table.get("corpora"), str):
        table |= {"corpora": read_toml(catalogue), "folder": Path(catalogue).parent}
    read = cache(lambda file: read_recipe(file, [*borrowers, path.resolve()]))
    _follow_files(table, path, lambda name: read(Path(os.path.normpath(name))))
    with at_place(str(path)):
        return Recipe.of(table | {"name": path.stem})


def _follow_files(table: Table, path: Path, read: Callable[[str], Recipe]) -> None:
    """In `table`, the recipe at `path`, replace each name of another file with its content."""
    for holder in (table, *table.get("data", ())):
        if isinstance(name := holder.get("teacher"), str) and name.endswith(".toml"):
            holder["teacher"] = read(name)
        elif isinstance(name, str) and holder is not table:
            raise IndicHmmError(f"{path}: The teacher of [[data]] must be a recipe's .toml file.")
        if holder is not table and isinstance(holder.get("retag"), str):
            holder["retag"] = _retagging_in(holder["retag"])
    if isinstance(table.get("adds"), list):
        table["adds"] = [read(name) if isinstance(name, str) else name for name in table["adds"]]


def _retagging_in(path: str) -> Any:
    table = read_toml(path)
    if list(table) != ["retag"]:
        raise IndicHmmError(f"{path} must hold one list of rules, named retag.")
    return table["retag"]
