"""The sources that recipes draw on, and the terms that they put on a model."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self, get_args

from pydantic import PositiveInt, model_validator

from spacy_indic_hmm.catalogue.readers import READERS
from spacy_indic_hmm.corpus.tagsets import TAGSETS
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import refuse_unknown
from spacy_indic_hmm.toml_files import TomlTable, among

Terms = Literal["open", "share-alike", "non-commercial", "none stated"]
TERMS = get_args(Terms)
"""From the freest to the least free. The first two allow commercial use."""

Tagset = Annotated[str, among("tagset", lambda: TAGSETS)]
Reader = Annotated[str, among("A reader", lambda: READERS)]


class CatalogueEntry(TomlTable):
    """A corpus or a transformer: who made it, on what terms, and the files of its `parts`."""

    name: str
    makers: str
    licence: str
    terms: Terms
    conflict: str | None = None
    """If the makers also state other terms: which terms, and where. Model cards repeat this."""
    source: str | None = None
    """Where the makers publish the corpus or transformer."""
    cut: str | None = None
    """How the local files were made from the published source, if they differ from its files."""
    parts: dict[str, list[str]] = {}
    """The files or folders of each part."""
    checksums: dict[str, str] = {}
    """By part: what `catalogue.checksum` gives for the copy that the models were built from."""
    reader: Reader = "corpus"
    tagset: Tagset | None = None
    language: str | None = None
    """The language, if the files label none. Words in roman letters are then taken for English.

    "by part" says that each part is named after its language, as "ur" and "ur-dev" are.
    """
    splits: dict[str, PositiveInt] = {}
    """More parts, cut from the part `all` in these proportions."""
    covers: dict[str, list[str]] = {}
    """For a tag of the corpus: the UD tags that it may stand for, besides its usual ones."""
    entities: dict[str, str] = {}
    """If given, maps each entity label that is kept to the label that the model uses for it."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.splits and "all" not in self.parts:
            raise IndicHmmError(f"The splits of {self.name} need a part named all to cut.")
        if twice := self.splits.keys() & self.parts.keys():
            raise IndicHmmError(f"In {self.name}, {min(twice)} is both a part and a split.")
        refuse_unknown(self.checksums, self.parts)
        return self


def licence(sources: Sequence[CatalogueEntry]) -> str:
    """Describe a model's licence: the strictest one that any of its `sources` states.

    The text also says if some sources state no terms, or conflicting terms.
    """
    stated = [source for source in sources if source.terms != "none stated"]
    if not stated:
        return "none stated"
    strictest = max(stated, key=lambda source: TERMS.index(source.terms))
    text = strictest.licence + (", non-commercial" if strictest.terms == "non-commercial" else "")
    text += "; none stated for some sources" * (len(stated) < len(sources))
    return text + "; the terms of some sources conflict" * any(x.conflict for x in sources)


def check_terms(claimed: Terms | None, sources: Sequence[CatalogueEntry]) -> None:
    """Raise an error if any of a model's `sources` has stricter terms than it has `claimed`."""
    for source in sources if claimed else ():
        if TERMS.index(source.terms) > TERMS.index(claimed):
            raise IndicHmmError(
                f'It claims the terms "{claimed}", but it or its teacher uses '
                f'{source.name}, whose terms are "{source.terms}".'
            )
