"""From a Sentence to a spaCy Doc, and back."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc, Span, Token
from spacy.util import filter_spans
from spacy.vocab import Vocab

from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.corpus.chunks import Chunk, decode, encode
from spacy_indic_hmm.corpus.tagsets import clean_upos

SPANS_KEY = "chunks"
EXTENSION = "lang"
CONFIDENCE_EXTENSION = "tag_confidence"
_TAGS_ARE_UPOS = "spacy_indic_hmm.tags_are_upos"


def _key(extension: str, offset: int) -> Any:
    """Where spaCy keeps `token._.<extension>`. This way the extension need not be registered."""
    return "._.", extension, offset, None


def token_value(extension: str, token: Token) -> Any:
    return token.doc.user_data.get(_key(extension, token.idx))


def set_token_value(extension: str, token: Token, value: object) -> None:
    token.doc.user_data[_key(extension, token.idx)] = value


def clear_token_values(doc: Doc, extension: str) -> None:
    for offset in doc.to_array("IDX").tolist():
        doc.user_data.pop(_key(extension, offset), None)


def set_token_values(doc: Doc, extension: str, values: Sequence[object]) -> None:
    pairs = zip(doc.to_array("IDX").tolist(), values, strict=True)
    doc.user_data.update({_key(extension, at): value for at, value in pairs if value is not None})


def token_values(doc: Doc, extension: str) -> list[Any]:
    return [doc.user_data.get(_key(extension, offset)) for offset in doc.to_array("IDX").tolist()]


def to_spans(doc: Doc, chunks: Sequence[Chunk]) -> list[Span]:
    return [Span(doc, start, end, label) for start, end, label in chunks]


def from_spans(spans: Sequence[Span]) -> list[Chunk]:
    """Give the spans as chunks. Of those that overlap, the longest is kept."""
    kept = filter_spans(span for span in spans if len(span))
    return [Chunk(span.start, span.end, span.label_) for span in kept]


def _strings(labels: Labels | None) -> list[str] | None:
    return None if labels is None else [label or "" for label in labels]


def to_doc(
    sentence: Sentence, vocab: Vocab, *, spans_key: str = SPANS_KEY, extension: str = EXTENSION
) -> Doc:
    """Make a Doc of one sentence. Where there is only UPOS it is the tag too, as in spaCy."""
    length = len(sentence.words)
    has_tree = sentence.is_tree()
    heads = [(head or own) - 1 for own, head in enumerate(sentence.heads or (), 1)]
    doc = Doc(
        vocab,
        words=sentence.words,
        spaces=sentence.spaces,
        tags=_strings(sentence.tags or sentence.upos),
        pos=[clean_upos(label) or "" for label in sentence.upos] if sentence.upos else None,
        heads=heads if has_tree else None,
        deps=_relations(sentence) if has_tree else None,
        sent_starts=None if has_tree else [index == 0 for index in range(length)],
    )
    if sentence.upos and not sentence.tags:
        doc.user_data[_TAGS_ARE_UPOS] = True
    if sentence.chunks is not None:
        doc.spans[spans_key] = to_spans(doc, decode(sentence.chunks))
    if sentence.langs:
        set_token_values(doc, extension, sentence.langs)
    if sentence.confidence:
        set_token_values(doc, CONFIDENCE_EXTENSION, sentence.confidence)
    return doc


def _relations(sentence: Sentence) -> list[str]:
    """spaCy takes a head without a relation for missing, and calls the root's relation ROOT."""
    labels = sentence.deprels or [None] * len(sentence.words)
    return ["ROOT" if label == "root" else label or "dep" for label in labels]


def from_doc(
    doc: Doc, *, spans_key: str = SPANS_KEY, extension: str = EXTENSION
) -> Iterator[Sentence]:
    """Give each sentence of a Doc, without the tokens that are only whitespace."""
    layers = _layers(doc, spans_key, extension)
    flags = doc.to_array("SENT_START").tolist()
    starts = [index for index, flag in enumerate(flags) if flag == 1 or index == 0]
    for start, end in pairwise([*starts, len(doc)]):
        parts: dict[str, Any] = {name: layer[start:end] for name, layer in layers.items()}
        sentence = Sentence(**{name: part for name, part in parts.items() if _has_values(part)})
        if sentence.heads:
            sentence.heads = [
                head and (head - start if start < head <= end else None) for head in sentence.heads
            ]
        if sentence.chunks:  # A span may run over the sentence's edge.
            sentence.chunks = list(encode(decode(sentence.chunks), end - start))
        kept = [index for index, word in enumerate(sentence.words) if not word.isspace()]
        if kept:
            yield sentence if len(kept) == end - start else sentence.select(kept)


def _has_values(layer: list[Any]) -> bool:
    return layer.count(None) < len(layer)


def _layers(doc: Doc, spans_key: str, extension: str) -> dict[str, list[Any]]:
    strings = doc.vocab.strings
    layers: dict[str, list[Any]] = {
        name: [strings[key] if key else None for key in doc.to_array(attribute).tolist()]
        for name, attribute in {"words": "ORTH", "tags": "TAG", "upos": "POS"}.items()
    }
    if doc.user_data.get(_TAGS_ARE_UPOS):
        layers["upos"] = layers.pop("tags")
    layers["langs"] = [None if v is None else str(v) for v in token_values(doc, extension)]
    if all(isinstance(v, float) for v in token_values(doc, CONFIDENCE_EXTENSION)):
        layers["confidence"] = token_values(doc, CONFIDENCE_EXTENSION)
    if not doc.has_unknown_spaces:
        pairs = zip(doc.to_array("SPACY").tolist(), [*layers["words"][1:], ""], strict=False)
        layers["spaces"] = [bool(space) or following.isspace() for space, following in pairs]
    if spans_key in doc.spans:
        layers["chunks"] = encode(from_spans(list(doc.spans[spans_key])), len(doc))
    if doc.has_annotation("DEP"):
        layers["heads"] = [(0 if t.head == t else t.head.i + 1) if t.dep else None for t in doc]
        layers["deprels"] = ["root" if t.dep_ == "ROOT" else t.dep_ or None for t in doc]
    return layers
