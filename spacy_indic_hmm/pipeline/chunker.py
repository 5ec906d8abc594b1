"""The `hmm_chunker` component, and `doc.noun_chunks` from its spans."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import srsly
from spacy.scorer import Scorer
from spacy.tokens import Doc, Span, SpanGroup, Token
from spacy.training import Example

from spacy_indic_hmm.corpus import Labels
from spacy_indic_hmm.corpus.docs import Names
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.pipeline.batch import DocBatch
from spacy_indic_hmm.pipeline.component import Component
from spacy_indic_hmm.pipeline.docs import claim_extension
from spacy_indic_hmm.pipeline.settings import ChunkerConfig
from spacy_indic_hmm.tasks import Chunker
from spacy_indic_hmm.tasks.chunks import phrases


class ChunkerPipe(Component, ChunkerConfig):
    """Sets a span group of chunks, and `doc.noun_chunks`."""

    task = Chunker

    def register(self) -> None:
        claim_extension(Span, self.extension, partial(_head))
        self._offer_noun_chunks(self.vocab)

    @property
    def names(self) -> Names:
        return {"chunks": self.spans_key}

    def _offer_noun_chunks(self, vocab: Any) -> None:
        # On the vocabulary, since an iterator on a Doc is lost between processes.
        if vocab.get_noun_chunks is None:
            vocab.get_noun_chunks = partial(noun_chunks, self.spans_key)

    def annotate(self, docs: Sequence[Any]) -> DocBatch:
        for doc in docs:
            self._offer_noun_chunks(doc.vocab)  # A sourced component has another's.
            if doc.noun_chunks_iterator is None:
                doc.noun_chunks_iterator = doc.vocab.get_noun_chunks
        return super().annotate(docs)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        key = self.spans_key
        return Scorer.score_spans(
            examples,
            f"spans_{key}",
            getter=lambda doc, _: doc.spans.get(key, []),
            has_annotation=lambda doc: key in doc.spans,
            allow_overlap=True,
        )


def noun_chunks(spans_key: str, doclike: Doc | Span) -> Iterator[tuple[int, int, int]]:
    doc = doclike.doc
    if spans_key not in doc.spans:
        raise IndicHmmError("This Doc has no chunks. Run it through hmm_chunker first.")
    reached = 0
    for label, start, end in _by_characters(doc.spans[spans_key]):
        if doc.vocab.strings[label] != phrases.NOUN_PHRASE:
            continue
        span = doc.char_span(start, end, alignment_mode="expand")
        tokens = [token for token in span or () if not token.is_space and token.i >= reached]
        if bare := phrases.bare_phrase(_upos(tokens)):
            reached = tokens[bare[1] - 1].i + 1
            yield tokens[bare[0]].i, reached, label


def _by_characters(spans: SpanGroup) -> Iterator[tuple[int, int, int]]:
    """Merging tokens leaves a group's token numbers stale, and iterating over it may then raise.

    Its character offsets still hold, and its serialised form is the only way to them.
    """
    for packed in srsly.msgpack_loads(spans.to_bytes())["spans"]:
        _, _, label, _, _, start, end = struct.unpack(">QQQllll", packed)
        yield label, start, end


def _head(span: Span) -> Token | None:
    tokens = [token for token in span if not token.is_space]
    return tokens[phrases.head(span.label_, _upos(tokens))] if tokens else None


def _upos(tokens: Iterable[Token]) -> Labels:
    return [token.pos_ or phrases.word_class(token.text, token.tag_) for token in tokens]
