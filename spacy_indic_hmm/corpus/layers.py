"""The kinds of label that a sentence can have, and where each stands in a file or a spaCy Doc.

Readers, writers, Doc conversion and scoring loop over `LAYERS`, so a new layer needs only an entry.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["labels", "spans", "strings", "heads", "probabilities", "flags"]
Rows = Sequence[Sequence[Any] | None]
"""One layer of several sentences: for each, a value a word or else None."""


@dataclass(frozen=True)
class Layer:
    """One value for each word of a `Sentence`."""

    name: str
    """Its name in a `Sentence`, and its key in JSON Lines."""
    role: str
    """The heading of its column in a table, and its name in feature templates."""
    title: str
    """What messages and reports call it."""
    conllu: str
    """One of CoNLL-U's columns, such as XPOS, or else a key of MISC."""
    doc: str
    """A token attribute such as TAG, an extension such as _.lang, or a key of `doc.spans`."""
    kind: Kind = "labels"
    """"spans" are labels in BIO, which mark groups of words. "strings" are of no closed set."""
    ignores_case: bool = False
    """Whether EN and en are one label."""
    describes: str | None = None
    """The layer that its values are about. They are dropped when that one is predicted again."""

    @property
    def has_labels(self) -> bool:
        return self.kind in ("labels", "spans", "strings")


LAYERS: dict[str, Layer] = {}


def register_layer(layer: Layer) -> Layer:
    LAYERS[layer.name] = layer
    return layer


for _layer in (
    Layer("tags", "tag", "tags", "XPOS", "TAG"),
    Layer("upos", "upos", "UPOS", "UPOS", "POS"),
    Layer("langs", "lang", "languages", "Lang", "_.lang", ignores_case=True),
    Layer("chunks", "chunk", "chunks", "ChunkId", "chunks", "spans"),
    Layer("heads", "head", "heads", "HEAD", "HEAD", "heads"),
    Layer("deprels", "deprel", "relations", "DEPREL", "DEP"),
    Layer(
        "confidence",
        "confidence",
        "confidence",
        "Confidence",
        "_.tag_confidence",
        "probabilities",
        describes="tags",
    ),
    Layer("spaces", "space", "spacing", "SpaceAfter", "SPACY", "flags"),
    Layer("lemmas", "lemma", "lemmas", "LEMMA", "LEMMA", "strings"),
    Layer("feats", "feats", "features", "FEATS", "MORPH", "strings"),
    Layer("entities", "entity", "entities", "NE", "ents", "spans"),
):
    register_layer(_layer)


def by_role() -> dict[str, Layer]:
    """In the order of a table's columns, where the language comes first, as in ICON's files."""
    return {layer.role: layer for layer in (LAYERS["langs"], *LAYERS.values())}
