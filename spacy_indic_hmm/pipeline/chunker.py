"""The `hmm_chunker` component, and `doc.noun_chunks` from its spans."""

import struct
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np
import srsly
from spacy.attrs import POS, TAG
from spacy.scorer import Scorer
from spacy.tokens import Doc, Span, SpanGroup, Token
from spacy.training import Example

from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.corpus.chunks import Chunk
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.pipeline import docs
from spacy_indic_hmm.pipeline.batch import Batch
from spacy_indic_hmm.pipeline.component import Component, claim_extension
from spacy_indic_hmm.tasks import phrases
from spacy_indic_hmm.tasks.chunker import Chunker


class ChunkerPipe(Component):
    task = "chunker"
    layers = ("chunks",)

    def register(self) -> None:
        claim_extension(Span, self.cfg["extension"], partial(_head))
        self._offer_noun_chunks(self.vocab)

    def _offer_noun_chunks(self, vocab: Any) -> None:
        # On the vocabulary, since an iterator on a Doc is lost between processes.
        if vocab.get_noun_chunks is None:
            vocab.get_noun_chunks = partial(noun_chunks, self.cfg["spans_key"])

    @property
    def reads(self) -> tuple[int, ...]:
        return TAG, POS

    def read(self, doc: Doc) -> Iterable[Sentence]:
        return docs.from_doc(doc, spans_key=self.cfg["spans_key"])

    def annotate(self, batch: Batch) -> None:
        doc: Any  # spaCy's stubs leave out `noun_chunks_iterator`.
        for doc, chunks in zip(batch.docs, self.predict(batch), strict=True):
            doc.spans[self.cfg["spans_key"]] = docs.to_spans(doc, chunks)
            self._offer_noun_chunks(doc.vocab)  # A sourced component has another's.
            if doc.noun_chunks_iterator is None:
                doc.noun_chunks_iterator = doc.vocab.get_noun_chunks

    def predict(self, batch: Batch) -> list[list[Chunk]]:
        """Each Doc's chunks."""
        chunker: Chunker = self.hmm.need("chunker")
        tags = batch.labels(TAG)
        if chunker.tagset == "upos":  # Then `pos_` serves, whatever tagset `tag_` is in.
            pairs = (zip(*both, strict=True) for both in zip(tags, batch.labels(POS), strict=True))
            tags = [[t if t in chunker.tags else pos or t for t, pos in pair] for pair in pairs]
        chunker.check_tags(tags)
        found = chunker.chunk(batch.sentences, tags)
        if self.cfg["join_genitives"]:
            found = list(map(chunker.join_genitives, found, batch.sentences, tags))
        return _placed(batch, found)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        key = self.cfg["spans_key"]
        return Scorer.score_spans(
            examples,
            f"spans_{key}",
            getter=lambda doc, _: doc.spans.get(key, []),
            has_annotation=lambda doc: key in doc.spans,
            allow_overlap=True,
        )


def _placed(batch: Batch, sentences: list[list[Chunk]]) -> list[list[Chunk]]:
    """From places among a sentence's words to places among a Doc's tokens."""
    owners = np.searchsorted(batch.edges, batch.kept, side="right") - 1
    places = (batch.kept - np.array(batch.edges)[owners]).tolist()
    placed: list[list[Chunk]] = [[] for _ in batch.docs]
    first = 0
    for words, chunks in zip(batch.sentences, sentences, strict=True):
        placed[owners[first]] += [
            Chunk(places[first + start], places[first + end - 1] + 1, label)
            for start, end, label in chunks
        ]
        first += len(words)
    return placed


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
