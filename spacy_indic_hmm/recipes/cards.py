"""The part of a model's card that comes straight from its recipe."""

from collections.abc import Sequence
from typing import Any, Protocol

from spacy_indic_hmm.catalogue.entry import CatalogueEntry, licence


class Described(Protocol):
    """A recipe of any kind."""

    name: str
    language: str
    description: str

    @property
    def sources(self) -> Sequence[CatalogueEntry]: ...


def credits(recipe: Described) -> dict[str, Any]:
    """Give the name, language, description, licence and corpora of the model of `recipe`."""
    shown = {"name", "makers", "licence", "conflict"}
    return {
        "name": recipe.name,
        "language": recipe.language,
        "description": recipe.description,
        "licence": licence(recipe.sources),
        "corpora": [x.model_dump(include=shown, exclude_none=True) for x in recipe.sources],
    }
