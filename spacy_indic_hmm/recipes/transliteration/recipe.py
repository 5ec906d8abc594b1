"""The settings of a transliterator's recipe. docs/transliteration.md explains them."""

from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from pydantic import PositiveFloat, PositiveInt, model_validator

from spacy_indic_hmm.catalogue.catalogue import Catalogue
from spacy_indic_hmm.catalogue.entry import CatalogueEntry
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.toml_files import TomlTable


class SpellingData(TomlTable):
    """Some `parts` of the catalogue's corpora, and what they are used as."""

    parts: list[str]
    use: Literal["pairs", "sentences", "text", "words", "chat", "english"]
    weight: PositiveFloat = 1.0
    most_words: PositiveInt | None = None
    """A longer text gets a smaller weight, so that it counts as this many words."""


class SpellingTest(TomlTable):
    """One in every `one_in` words or sentences of the `parts` is held out, and scored."""

    name: str
    parts: list[str]
    use: Literal["pairs", "sentences"]
    one_in: PositiveInt = 1
    development: bool = False


class TransliteratorRecipe(TomlTable):
    """`corpora` is the path of the catalogue, and `most` has the fields of `learning.Limits`."""

    kind: Literal["transliterator"]
    name: str
    language: str
    description: str
    corpora: str
    most: dict[Literal["ngrams", "words", "bigrams", "corrections"], PositiveInt] = {}
    data: list[SpellingData]
    test: list[SpellingTest] = []

    @model_validator(mode="after")
    def _check(self) -> Self:
        for _, part in self.needs:
            self.catalogue.corpus_of(part)
        if not any(data.use in ("pairs", "sentences") for data in self.data):
            raise IndicHmmError('No data has use = "pairs" or "sentences".')
        return self

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue.read(Path(self.corpora))

    @property
    def needs(self) -> list[tuple[Catalogue, str]]:
        """Every part that a build reads."""
        blocks: list[SpellingData | SpellingTest] = [*self.data, *self.test]
        return [(self.catalogue, part) for block in blocks for part in block.parts]

    @property
    def sources(self) -> list[CatalogueEntry]:
        """The corpora that the model learns from."""
        entries = (self.catalogue.corpus_of(part) for data in self.data for part in data.parts)
        return list({entry.name: entry for entry in entries}.values())
