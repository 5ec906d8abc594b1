"""The settings of a detector's recipe. docs/recipes.md explains them."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from spacy_indic_hmm.catalogue.catalogue import Catalogue
from spacy_indic_hmm.catalogue.entry import CatalogueEntry, Terms, check_terms
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.model import bundled, storage
from spacy_indic_hmm.toml_files import TomlTable


class Texts(TomlTable):
    """`parts` maps some languages, parted by blanks, to their parts. {lang} is each language."""

    parts: dict[str, list[str]]

    def by_language(self) -> Iterator[tuple[str, str]]:
        """Give each language with each of its parts."""
        for languages, parts in self.parts.items():
            for language in languages.split():
                yield from ((language, part.replace("{lang}", language)) for part in parts)


class DetectorData(Texts):
    """Text to learn from. Each word counts `weight` times."""

    weight: PositiveFloat = 1.0
    most_words: PositiveInt | None = None
    """A longer part gets a smaller weight, so that it counts as this many words."""
    romanize: bool = False
    """Whether to learn the words only as a bundled transliterator writes them in roman letters."""


class DetectorTest(Texts):
    """Texts of at least `least_words` words, and only in `script` if that code is given.

    With `one_in`, one text in so many is taken, and is not learned. A development set then takes
    other texts than a test set.
    """

    name: str
    one_in: PositiveInt = 1
    least_words: PositiveInt = 1
    script: str | None = None
    not_taken_for: list[str] = []
    """If given, any answer but these languages counts as right."""
    development: bool = False


class Tier(TomlTable):
    """Some `languages`, parted by blanks, with their log `prior` and their profiles' `Sizes`.

    Without `is_named`, the detector answers "und" for them.
    """

    languages: str
    prior: float = 0.0
    ngrams: NonNegativeInt
    words: NonNegativeInt
    order: int = Field(default=5, ge=1, le=5)
    is_named: bool = True


class DetectorRecipe(TomlTable):
    """`corpora` is the path of the catalogue. The language "names" is for lists of names."""

    kind: Literal["detector"]
    name: str
    language: str = "xx"
    description: str
    corpora: str
    terms: Terms | None = None
    tiers: list[Tier]
    data: list[DetectorData]
    test: list[DetectorTest] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        for _, part in self.needs:
            self.catalogue.corpus_of(part)
        for language, _ in (pair for data in self.data for pair in data.by_language()):
            choose("A language", language, self.tier_of)
        check_terms(self.terms, self.sources)
        return self

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue.read(Path(self.corpora))

    @cached_property
    def tier_of(self) -> dict[str, Tier]:
        return {language: tier for tier in self.tiers for language in tier.languages.split()}

    @property
    def needs(self) -> list[tuple[Catalogue, str]]:
        """Every part that a build reads."""
        blocks: list[Texts] = [*self.data, *self.test]
        return [(self.catalogue, part) for block in blocks for _, part in block.by_language()]

    @property
    def sources(self) -> list[CatalogueEntry]:
        """The corpora that the detector learns from, and those of the transliterators it uses."""
        entries = [self.catalogue.corpus_of(x) for data in self.data for _, x in data.by_language()]
        if any(data.romanize for data in self.data):
            entries += self.catalogue.credited_by(map(storage.describe, bundled.transliterators()))
        return list({entry.name: entry for entry in entries}.values())
