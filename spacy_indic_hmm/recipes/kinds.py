"""Read a recipe of any kind: a labelling model's, a transliterator's or a detector's."""

from pathlib import Path

from spacy_indic_hmm.errors import at_place
from spacy_indic_hmm.recipes.definition.inheritance import full_table
from spacy_indic_hmm.recipes.definition.reading import read_recipe
from spacy_indic_hmm.recipes.definition.recipe import Recipe
from spacy_indic_hmm.recipes.detection.recipe import DetectorRecipe
from spacy_indic_hmm.recipes.transliteration.recipe import TransliteratorRecipe

AnyRecipe = Recipe | TransliteratorRecipe | DetectorRecipe


def read_any_recipe(path: Path) -> AnyRecipe:
    """Read the recipe at `path`. A transliterator's or a detector's has the setting `kind`."""
    if "kind" not in (table := full_table(path)):
        return read_recipe(path)
    table.pop("folder", None)
    with at_place(str(path)):
        kind = DetectorRecipe if table["kind"] == "detector" else TransliteratorRecipe
        return kind.of(table | {"name": path.stem})
