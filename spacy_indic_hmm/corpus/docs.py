"""Turn a Sentence into a spaCy Doc, and back. Importing this imports spaCy, which takes seconds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from struct import Struct
from typing import Any, cast

import numpy as np
from spacy.tokens import Doc, Span
from spacy.util import filter_spans
from spacy.vocab import Vocab

from spacy_indic_hmm.corpus import features
from spacy_indic_hmm.corpus.chunks import Chunk, decode, encode
from spacy_indic_hmm.corpus.layers import LAYERS
from spacy_indic_hmm.corpus.layers.doc_places import Placed
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.tagsets import UPOS, clean_upos

Names = Mapping[str, str]
"""Maps a layer's name to the extension or `doc.spans` key that a user chose over the default."""

SAVED_SPAN = Struct(">QQQllll")
"""A span as spaCy saves it: id, kb_id, label, then start and end in tokens and in characters."""

_TAGS_ARE_UPOS = "spacy_indic_hmm.tags_are_upos"


def name_in_doc(layer: Placed, names: Names) -> str:
    """Give the attribute, extension or span key of `layer`: the one in `names`, or its default."""
    return names.get(layer.name) or layer.doc.removeprefix("_.")


def value_key(extension: str, offset: int) -> Any:
    """Give the `doc.user_data` key of `extension` for the token at the character `offset`.

    Using this key directly works even if the extension is not registered.
    """
    return "._.", extension, offset, None


def token_values(doc: Doc, extension: str) -> list[Any]:
    """Give the stored value of `extension` for each token of `doc`, or None where it is not set."""
    return [doc.user_data.get(value_key(extension, at)) for at in doc.to_array("IDX").tolist()]


def to_spans(doc: Doc, chunks: Sequence[Chunk]) -> list[Span]:
    """Give `chunks`, whose starts and ends are token indices, as spans of `doc`."""
    return [Span(doc, start, end, label) for start, end, label in chunks]


def from_spans(spans: Sequence[Span]) -> list[Chunk]:
    """Give `spans` as chunks. Where spans overlap, the longest is kept."""
    kept = filter_spans(span for span in spans if len(span))
    return [Chunk(span.start, span.end, span.label_) for span in kept]


class OneDocReader:
    """The `DocReader` for one `doc`. Each method gives a value or None for each token.

    `names` are the extensions and span keys that the user chose for any layers.
    """

    def __init__(self, doc: Doc, names: Names) -> None:
        self._doc, self._names = doc, names

    def attribute(self, layer: Placed) -> list[str | None]:
        strings = self._doc.vocab.strings
        return [strings[key] if key else None for key in self._doc.to_array(layer.doc).tolist()]

    def extension(self, layer: Placed) -> list[str | None]:
        values = token_values(self._doc, name_in_doc(layer, self._names))
        return [None if value is None else str(value) for value in values]

    def numbers(self, layer: Placed) -> list[Any]:
        values = token_values(self._doc, name_in_doc(layer, self._names))
        return values if all(isinstance(value, float) for value in values) else self._nothing()

    def span_group(self, layer: Placed) -> list[Any]:
        spans = self._doc.spans.get(name_in_doc(layer, self._names))
        return self._nothing() if spans is None else encode(from_spans(list(spans)), len(self._doc))

    def entities(self, layer: Placed) -> list[str | None]:
        doc = self._doc
        spans = [(entity.start, entity.end, entity.label_) for entity in doc.ents]
        pairs = zip(doc.to_array("ENT_IOB").tolist(), encode(spans, len(doc)), strict=True)
        return [label if is_known else None for is_known, label in pairs]

    def morphs(self, layer: Placed) -> list[str | None]:
        return list(map(features.in_order, self.attribute(layer)))

    def heads(self, layer: Placed) -> list[int | None]:
        """To spaCy, a token without a relation has no head, and a root is its own head."""
        if not self._doc.has_annotation("DEP"):
            return self._nothing()
        return [(0 if t.head == t else t.head.i + 1) if t.dep else None for t in self._doc]

    def relations(self, layer: Placed) -> list[str | None]:
        return ["root" if label == "ROOT" else label for label in self.attribute(layer)]

    def spaces(self, layer: Placed) -> list[Any]:
        """A token of whitespace counts as a space after the token before it."""
        if self._doc.has_unknown_spaces:
            return self._nothing()
        following = [*(token.text for token in self._doc[1:]), ""]
        pairs = zip(self._doc.to_array("SPACY").tolist(), following, strict=False)
        return [bool(has_space) or text.isspace() for has_space, text in pairs]

    def _nothing(self) -> list[Any]:
        return [None] * len(self._doc)


class _OneDocWriter:
    """The `DocWriter` for one `doc`. `values` maps each layer's name to a value for each token."""

    def __init__(self, doc: Doc, values: Mapping[str, Sequence[Any]], names: Names) -> None:
        self._doc, self._values, self._names = doc, values, names

    def set_attribute(self, layer: Placed) -> None:
        add = self._doc.vocab.strings.add
        keys = [add(value) if value else 0 for value in self._values[layer.name]]
        cast("Any", self._doc).from_array([layer.doc], np.array(keys, np.uint64))

    def set_extension(self, layer: Placed) -> None:
        name = name_in_doc(layer, self._names)
        pairs = zip(self._doc.to_array("IDX").tolist(), self._values[layer.name], strict=True)
        self._doc.user_data.update({value_key(name, at): v for at, v in pairs if v is not None})

    def set_span_group(self, layer: Placed) -> None:
        spans = to_spans(self._doc, decode(self._values[layer.name]))
        self._doc.spans[name_in_doc(layer, self._names)] = spans

    def set_entities(self, layer: Placed) -> None:
        doc, labels = self._doc, self._values[layer.name]
        unknown = [doc[place : place + 1] for place, label in enumerate(labels) if not label]
        doc.set_ents(to_spans(doc, decode(labels)), missing=unknown)

    def set_morphs(self, layer: Placed) -> None:
        for token, value in zip(self._doc, self._values[layer.name], strict=True):
            cast("Any", token).set_morph(features.in_order(value))

    def set_heads(self, layer: Placed) -> None:
        heads = [(head or own) - 1 for own, head in enumerate(self._values[layer.name], 1)]
        set_tree(self._doc, heads, self._values.get("deprels") or [None] * len(heads))

    def set_relations(self, layer: Placed) -> None:
        """spaCy takes relations only together with heads, so `set_heads` stores both."""


def set_tree(doc: Any, heads: Sequence[int], relations: Sequence[str | None]) -> None:
    """Set the dependency tree of `doc`: `heads` has each token's head, as a token index.

    `relations` has each token's relation. spaCy treats a head without a relation as missing, so a
    relation of None becomes "dep".
    """
    labels = ("ROOT" if label == "root" else label or "dep" for label in relations)
    keys = [doc.vocab.strings.add(label, allow_transient=False) for label in labels]
    offsets = (np.array(heads, np.int64) - np.arange(len(doc))).astype(np.uint64)
    doc.from_array(["HEAD", "DEP"], np.column_stack([offsets, np.array(keys, np.uint64)]))


def to_doc(sentence: Sentence, vocab: Vocab, names: Names | None = None) -> Doc:
    """Make a Doc of `sentence` on `vocab`.

    `names` are the extensions and span keys that the user chose for any layers. If the sentence has
    only UPOS, the Doc has UPOS as its tags too, as in spaCy. Heads that form no tree are left out.
    """
    starts: list[bool | int | None] = [not index for index in range(len(sentence.words))]
    doc = Doc(vocab, words=sentence.words, spaces=sentence.spaces, sent_starts=starts)
    layers = sentence.layers()
    if sentence.upos and not sentence.tags:
        layers["tags"], doc.user_data[_TAGS_ARE_UPOS] = sentence.upos, True
    if sentence.upos and not set(UPOS).issuperset(sentence.upos):
        layers["upos"] = list(map(clean_upos, sentence.upos))
    if not sentence.is_tree():
        layers.pop("heads", None)
    writer = _OneDocWriter(doc, layers, names or {})
    for name in layers:
        LAYERS[name].write_to(writer)
    return doc


def from_doc(doc: Doc, names: Names | None = None) -> Iterator[Sentence]:
    """Give each sentence of `doc`, without its whitespace tokens. `names` are as for `to_doc`."""
    words, reader = [token.text for token in doc], OneDocReader(doc, names or {})
    layers = {name: layer.read_from(reader) for name, layer in LAYERS.items()}
    if doc.user_data.get(_TAGS_ARE_UPOS):
        layers["upos"] = layers.pop("tags")
    flags = doc.to_array("SENT_START").tolist()
    starts = [index for index, flag in enumerate(flags) if flag == 1 or index == 0]
    for start, end in pairwise([*starts, len(doc)]):
        sentence = Sentence(words[start:end])
        for name, values in layers.items():
            if values[start:end].count(None) < end - start:
                sentence.set(name, LAYERS[name].cut(values, start, end))
        kept = [index for index, word in enumerate(sentence.words) if not word.isspace()]
        if kept:
            yield sentence if len(kept) == end - start else sentence.select(kept)
