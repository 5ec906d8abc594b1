"""Span groups that are made when first read, and that follow a Doc's tokens when those change.

spaCy leaves a group's token indices stale after a merge or a split, and making `Span` objects costs
more than predicting the spans. So our spans are kept as character offsets.
"""

from collections.abc import Callable
from typing import Any

import srsly
from spacy.tokens import Doc, Span, SpanGroup
from spacy.tokens._dict_proxies import SpanGroups
from spacy.vocab import Vocab

from spacy_indic_hmm.corpus.docs import SAVED_SPAN
from spacy_indic_hmm.pipeline.span_offsets import in_tokens, in_words, spans_by_doc, token_state
from spacy_indic_hmm.pipeline.token_table import TokenTable

InCharacters = tuple[tuple[int, int, str], ...]
"""The start and end, as character offsets, and the label of each span."""


class LazySpanGroups(SpanGroups):
    """A `doc.spans` that may also hold a group as `InCharacters`. Other groups are left alone."""

    _made_for: dict[str, object] = {}  # noqa: RUF012 (replaced, never changed)
    """For each of our groups that has become a `SpanGroup`, the `token_state` at that time."""

    def __getitem__(self, key: str) -> Any:
        doc: Any = self.doc_ref()
        group = self.data[key]
        if doc is None and isinstance(group, tuple):  # As in spaCy, only its length can be read.
            doc = Doc(Vocab(), ["_"])
            return SpanGroup(doc, name=key, spans=[doc[:]] * len(group))
        if isinstance(group, tuple) or (doc is not None and self._is_stale(key, doc)):
            table = TokenTable([doc])
            spans = [
                Span(doc, *x) for x in in_tokens(table, in_words(table, in_characters(doc, key)))
            ]
            attrs = getattr(group, "attrs", {})
            self._made_for = {**self._made_for, key: None}
            self[key] = group = SpanGroup(doc, name=key, attrs=attrs, spans=spans)
        return group

    def __setitem__(self, key: str, value: Any) -> None:
        super().__setitem__(key, value)
        if key in self._made_for:
            self._made_for = {**self._made_for, key: token_state(self._ensure_doc())}

    def __repr__(self) -> str:
        return repr(dict(self))

    def copy(self, doc: Doc | None = None) -> Any:
        """Copy the groups for `doc`, by default the same Doc. Copies also follow token changes."""
        copied = super().copy(doc)
        copied.__class__, copied._made_for = LazySpanGroups, self._made_for  # type: ignore[attr-defined]
        return copied

    def _is_stale(self, key: str, doc: Doc) -> bool:
        return key in self._made_for and self._made_for[key] != token_state(doc)


def set_spans(
    table: TokenTable, key: str, rows: list[list[Any]], find_spans: Callable[[list[Any]], list[Any]]
) -> None:
    """Store a group under `key` in each Doc of `table`, from `rows`, the labels of each sentence.

    `find_spans` turns one Doc's labels into (start, end, label) triples that count in words.
    """
    doc: Any
    for doc, own in zip(table.docs, spans_by_doc(table, rows, find_spans)):  # noqa: B905 (slower)
        groups = doc.spans
        groups.__class__ = LazySpanGroups  # `doc.spans` itself is read-only.
        groups.data[key] = own


def in_characters(doc: Any, key: str) -> InCharacters:
    """Give the spans of the group `key` of `doc` as character offsets.

    This works for any group, even if tokens have been merged or split since it was made.
    """
    groups = doc.spans
    group = groups.data[key]
    if isinstance(group, tuple):
        return group
    if isinstance(groups, LazySpanGroups) and groups._made_for.get(key) == token_state(doc):
        return tuple((span.start_char, span.end_char, span.label_) for span in group)
    # Iterating over a stale group may raise. Its character offsets are still right, but can be
    # read only from its serialized form.
    rows = map(SAVED_SPAN.unpack, srsly.msgpack_loads(group.to_bytes())["spans"])
    return tuple((start, end, doc.vocab.strings[label]) for _, _, label, _, _, start, end in rows)
