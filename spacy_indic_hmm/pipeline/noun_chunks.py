"""`doc.noun_chunks` and the heads of spans, which need no parse."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from itertools import chain, pairwise
from typing import Any

from spacy.attrs import POS, TAG
from spacy.tokens import Doc, Span, Token
from spacy.tokens._dict_proxies import SpanGroups

from spacy_indic_hmm.corpus import Labels
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.pipeline.docs import component_of, language_of
from spacy_indic_hmm.pipeline.span_groups import in_characters
from spacy_indic_hmm.pipeline.span_offsets import in_tokens, in_words
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.tasks.chunks import phrases

ROLE = "noun_chunks"
"""The key under which a vocabulary stores the chunker whose spans supply the noun chunks."""
_UNINFORMATIVE = frozenset({"", "dep", "punct"})


class NoChunksError(IndicHmmError, NotImplementedError):
    """A Doc has no chunks. spaCy's own error for that is a `NotImplementedError`."""


def noun_chunks(doclike: Doc | Span) -> list[tuple[int, int, str]]:
    """Give the start token, end token and label of each noun chunk in the Doc of `doclike`.

    This is the syntax iterator behind `doc.noun_chunks`. Even for a Span it gives the chunks of the
    whole Doc, which spaCy then filters.
    """
    doc: Any = doclike.doc
    chunker, key = component_of(doc.vocab, ROLE), _spans_key(doc)
    if key not in doc.spans.data:
        if not chunker or not (doc.has_annotation("TAG") or doc.has_annotation("POS")):
            raise NoChunksError("This Doc has no chunks. Run it through hmm_chunker first.")
        chunker(doc)  # `Span.as_doc` copies the tags, but no spans.
    doc.user_span_hooks.setdefault("root", root)
    table = TokenTable([doc])
    words, upos = list(chain.from_iterable(table.sentences)), _strings(table, POS)
    if None in upos:
        triples = zip(words, _strings(table, TAG), upos, strict=True)
        upos = [value or phrases.word_class(word, tag) for word, tag, value in triples]
    chunks = in_words(table, in_characters(doc, key))
    return in_tokens(table, phrases.noun_phrases(chunks, words, upos, language_of(doc)))


def _strings(table: TokenTable, attribute: int) -> Labels:
    """Give each word's value of the token `attribute`, or None where it is not set."""
    if column := table.column(attribute):
        return list(chain.from_iterable(column.rows()))
    return [None] * sum(map(len, table.sentences))


def _spans_key(doc: Doc) -> str:
    chunker = component_of(doc.vocab, ROLE)
    return str(chunker.spans_key) if chunker else "chunks"


@cache
def restore_root_on_reading() -> None:
    """Restore the `Span.root` hook on each chunked Doc that is read from bytes.

    spaCy drops hooks when it serializes a Doc, as it does for `n_process` and DocBin. It offers no
    callback, but it reads a Doc's span groups by a Python method, which is wrapped here.
    """
    read_groups = SpanGroups.from_bytes

    @wraps(read_groups)
    def from_bytes(groups: Any, bytes_data: bytes) -> Any:
        read_groups(groups, bytes_data)
        if (doc := groups.doc_ref()) is not None and _spans_key(doc) in groups:
            doc.user_span_hooks.setdefault("root", root)
        return groups

    SpanGroups.from_bytes = from_bytes  # type: ignore[method-assign, assignment]


def head(span: Span) -> Token | None:
    """Give the head of `span`, chosen by its label and UPOS tags, or None if it has no words."""
    tokens = [token for token in span if not token.is_space]
    return tokens[phrases.head(span.label_, _upos(tokens))] if tokens else None


def root(span: Span) -> Token:
    """Give the head token of `span`. This hook replaces `Span.root` where no tree says more.

    Setting the tokens' heads would do as well, but a parser that ran later would not clear them.
    """
    if any(token.dep_ not in _UNINFORMATIVE for token in span):
        hooks = span.doc.user_span_hooks
        try:
            span.doc.user_span_hooks = {}
            return span.root
        finally:
            span.doc.user_span_hooks = hooks
    found = head(span)
    return span.doc[span.start] if found is None else found


def _upos(tokens: Iterable[Token]) -> Labels:
    return [token.pos_ or phrases.word_class(token.text, token.tag_) for token in tokens]


def merge_noun_chunks(doc: Doc) -> Doc:
    """Merge each noun chunk of `doc` into one token, with the tags and morphology of its head.

    An entity is made of whole tokens, so a chunk is first cut at the edges of any entity.
    """
    edges = {edge for entity in doc.ents for edge in (entity.start, entity.end)}
    pieces = []
    for chunk in doc.noun_chunks:
        if chunk.end - chunk.start > 1:
            cuts = [place for place in range(chunk.start + 1, chunk.end) if place in edges]
            places = pairwise([chunk.start, *cuts, chunk.end])
            pieces += [Span(doc, a, b, chunk.label) for a, b in places if b - a > 1]
    with _roots_fixed(doc, pieces), doc.retokenize() as retokenizer:
        for piece in pieces:
            retokenizer.merge(piece)
    return doc


@contextmanager
def _roots_fixed(doc: Doc, spans: list[Span]) -> Iterator[None]:
    """Find the root of each of `spans` once.

    A merge gives the new token its root's labels, and asks for the root anew for each label, even
    after it has overwritten the tags that decide the root.
    """
    roots, hooks = {span.start: span.root for span in spans}, doc.user_span_hooks
    before = dict(hooks)
    hooks["root"] = lambda span: roots[span.start]
    try:
        yield
    finally:
        doc.user_span_hooks = before
