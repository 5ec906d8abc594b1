"""From a Sentence to a spaCy Doc, and back. Importing this imports spaCy, which takes seconds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, cast

from spacy.tokens import Doc, Span
from spacy.util import filter_spans
from spacy.vocab import Vocab

from spacy_indic_hmm.corpus import features
from spacy_indic_hmm.corpus.chunks import Chunk, decode, encode, respelt
from spacy_indic_hmm.corpus.layers import LAYERS, Layer
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.tagsets import clean_upos

Names = Mapping[str, str]
"""By layer: the extension or the key of `doc.spans` that a user chose in place of the usual one."""

ENTS = "ents"
"""The place of the layer that is `doc.ents`."""

_TAGS_ARE_UPOS = "spacy_indic_hmm.tags_are_upos"
# spaCy takes these only together, and as part of the Doc's structure.
_STRUCTURE = ("HEAD", "DEP", "SPACY")


def is_attribute(layer: Layer) -> bool:
    return layer.doc.isupper()


def name_in_doc(layer: Layer, names: Names) -> str:
    return names.get(layer.name) or layer.doc.removeprefix("_.")


def value_key(extension: str, offset: int) -> Any:
    """Where spaCy keeps `token._.<extension>`. This way the extension need not be registered."""
    return "._.", extension, offset, None


def set_token_values(doc: Doc, extension: str, values: Sequence[object]) -> None:
    pairs = zip(doc.to_array("IDX").tolist(), values, strict=True)
    doc.user_data.update({value_key(extension, at): v for at, v in pairs if v is not None})


def token_values(doc: Doc, extension: str) -> list[Any]:
    return [doc.user_data.get(value_key(extension, at)) for at in doc.to_array("IDX").tolist()]


def to_spans(doc: Doc, chunks: Sequence[Chunk]) -> list[Span]:
    return [Span(doc, start, end, label) for start, end, label in chunks]


def from_spans(spans: Sequence[Span]) -> list[Chunk]:
    """Give the spans as chunks. Of those that overlap, the longest is kept."""
    kept = filter_spans(span for span in spans if len(span))
    return [Chunk(span.start, span.end, span.label_) for span in kept]


def read_layer(doc: Doc, layer: Layer, names: Names) -> list[Any]:
    """Give a value for each token, with None where it has none."""
    name = name_in_doc(layer, names)
    if layer.doc == ENTS:
        return _entity_labels(doc)
    if is_attribute(layer):
        return [doc.vocab.strings[key] if key else None for key in doc.to_array(name).tolist()]
    if layer.kind == "spans":
        spans = doc.spans.get(name)
        return [None] * len(doc) if spans is None else encode(from_spans(list(spans)), len(doc))
    values = token_values(doc, name)
    if layer.has_labels:
        return [None if value is None else str(value) for value in values]
    return values if all(isinstance(value, float) for value in values) else [None] * len(doc)


def _entity_labels(doc: Doc) -> list[str | None]:
    spans = [(entity.start, entity.end, entity.label_) for entity in doc.ents]
    pairs = zip(doc.to_array("ENT_IOB").tolist(), encode(spans, len(doc)), strict=True)
    return [label if is_known else None for is_known, label in pairs]


def to_doc(sentence: Sentence, vocab: Vocab, names: Names | None = None) -> Doc:
    """Make a Doc of one sentence. Where there is only UPOS it is the tag too, as in spaCy."""
    has_tree = sentence.is_tree()
    heads = [(head or own) - 1 for own, head in enumerate(sentence.heads or (), 1)]
    doc = Doc(
        vocab,
        words=sentence.words,
        spaces=sentence.spaces,
        heads=heads if has_tree else None,
        deps=_relations(sentence) if has_tree else None,
        sent_starts=None if has_tree else [not index for index in range(len(sentence.words))],
    )
    layers = sentence.layers()
    if sentence.upos and not sentence.tags:
        layers["tags"], doc.user_data[_TAGS_ARE_UPOS] = sentence.upos, True
    if sentence.upos:
        layers["upos"] = list(map(clean_upos, sentence.upos))
    for name, values in layers.items():
        if LAYERS[name].doc not in _STRUCTURE:
            _write_layer(doc, LAYERS[name], name_in_doc(LAYERS[name], names or {}), values)
    return doc


def _write_layer(doc: Doc, layer: Layer, name: str, values: Sequence[Any]) -> None:
    if layer.doc == ENTS:
        unknown = [doc[place : place + 1] for place, value in enumerate(values) if not value]
        doc.set_ents(to_spans(doc, decode(values)), missing=unknown)
    elif name == "MORPH":
        for token, value in zip(doc, values, strict=True):
            cast("Any", token).set_morph(value and features.parse(value))
    elif is_attribute(layer):
        for token, value in zip(doc, values, strict=True):
            setattr(token, f"{name.lower()}_", value or "")
    elif layer.kind == "spans":
        doc.spans[name] = to_spans(doc, decode(values))
    else:
        set_token_values(doc, name, values)


def _relations(sentence: Sentence) -> list[str]:
    """spaCy takes a head without a relation for missing, and calls the root's relation ROOT."""
    labels = sentence.deprels or [None] * len(sentence.words)
    return ["ROOT" if label == "root" else label or "dep" for label in labels]


def from_doc(doc: Doc, names: Names | None = None) -> Iterator[Sentence]:
    """Give each sentence of a Doc, without the tokens that are only whitespace."""
    words = [token.text for token in doc]
    layers = _layers(doc, words, names or {})
    flags = doc.to_array("SENT_START").tolist()
    starts = [index for index, flag in enumerate(flags) if flag == 1 or index == 0]
    for start, end in pairwise([*starts, len(doc)]):
        sentence = Sentence(words[start:end])
        for name, values in layers.items():
            if (part := values[start:end]).count(None) < len(part):
                is_spans = LAYERS[name].kind == "spans"  # One may run over the sentence's edge.
                sentence.set(name, respelt(part) if is_spans else part)
        if sentence.heads:
            sentence.heads = [
                head and (head - start if start < head <= end else None) for head in sentence.heads
            ]
        kept = [index for index, word in enumerate(sentence.words) if not word.isspace()]
        if kept:
            yield sentence if len(kept) == end - start else sentence.select(kept)


def _layers(doc: Doc, words: list[str], names: Names) -> dict[str, list[Any]]:
    plain = (layer for layer in LAYERS.values() if layer.doc not in _STRUCTURE)
    layers = {layer.name: read_layer(doc, layer, names) for layer in plain}
    layers["feats"] = list(map(features.in_order, layers["feats"]))
    if doc.user_data.get(_TAGS_ARE_UPOS):
        layers["upos"] = layers.pop("tags")
    if not doc.has_unknown_spaces:
        pairs = zip(doc.to_array("SPACY").tolist(), [*words[1:], ""], strict=False)
        layers["spaces"] = [bool(space) or following.isspace() for space, following in pairs]
    if doc.has_annotation("DEP"):
        layers["heads"] = [(0 if t.head == t else t.head.i + 1) if t.dep else None for t in doc]
        layers["deprels"] = ["root" if t.dep_ == "ROOT" else t.dep_ or None for t in doc]
    return layers
