"""The places in a spaCy Doc where annotation can be stored. Each layer picks its own place.

`corpus.docs` implements these protocols for one Doc, and `pipeline.table_places` for many Docs at
once. The layers see only the protocols, so they do not import spaCy.
"""

from typing import Any, Protocol


class Placed(Protocol):
    """What a reader or writer needs of a `Layer`: its `name`, and its place in a Doc, `doc`."""

    @property
    def name(self) -> str: ...
    @property
    def doc(self) -> str: ...


class DocReader(Protocol):
    """Each method gives the values that the Docs have for `layer` in one kind of place."""

    def attribute(self, layer: Placed) -> Any:
        """Read `layer` from a token attribute, such as `token.tag_`."""

    def extension(self, layer: Placed) -> Any:
        """Read `layer` from a token extension, such as `token._.lang`, as strings."""

    def numbers(self, layer: Placed) -> Any:
        """Read `layer` from a token extension, such as `token._.tag_confidence`, as floats."""

    def span_group(self, layer: Placed) -> Any:
        """Read `layer` from a group in `doc.spans`, as BIO labels."""

    def entities(self, layer: Placed) -> Any:
        """Read `layer` from `doc.ents`, as BIO labels."""

    def morphs(self, layer: Placed) -> Any:
        """Read `layer` from `token.morph`, as strings such as "Case=Nom|Number=Sing"."""

    def heads(self, layer: Placed) -> Any:
        """Read `layer` from `token.head`, as numbers counted from 1, with 0 for the root."""

    def relations(self, layer: Placed) -> Any:
        """Read `layer` from `token.dep_`, with spaCy's "ROOT" as "root"."""

    def spaces(self, layer: Placed) -> Any:
        """Read `layer` from `token.whitespace_`, as whether a space follows each token."""


class DocWriter(Protocol):
    """Holds the values of some layers. Each method stores one `layer` in one kind of place."""

    def set_attribute(self, layer: Placed) -> None:
        """Store `layer` in a token attribute, such as `token.tag_`."""

    def set_extension(self, layer: Placed) -> None:
        """Store `layer` in a token extension, such as `token._.lang`."""

    def set_span_group(self, layer: Placed) -> None:
        """Store `layer` as a group in `doc.spans`."""

    def set_entities(self, layer: Placed) -> None:
        """Store `layer` in `doc.ents`."""

    def set_morphs(self, layer: Placed) -> None:
        """Store `layer` in `token.morph`."""

    def set_heads(self, layer: Placed) -> None:
        """Store `layer` in `token.head`."""

    def set_relations(self, layer: Placed) -> None:
        """Store `layer` in `token.dep_`."""
