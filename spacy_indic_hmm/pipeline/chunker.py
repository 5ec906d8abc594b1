"""The `hmm_chunker` component."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Span
from spacy.training import Example

from spacy_indic_hmm.corpus.docs import Names
from spacy_indic_hmm.pipeline import noun_chunks
from spacy_indic_hmm.pipeline.component import Component
from spacy_indic_hmm.pipeline.docs import claim_extension, component_of, set_component
from spacy_indic_hmm.pipeline.settings import ChunkerConfig
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.tasks import Batch, Chunker


class ChunkerPipe(Component, ChunkerConfig):
    """Sets a span group of chunks, and `doc.noun_chunks`."""

    task = Chunker

    def register(self) -> None:
        register_chunks(self, self.extension)

    @property
    def names(self) -> Names:
        return {"chunks": self.spans_key}

    def annotate(self, table: TokenTable) -> Batch:
        offer_noun_chunks(self, table)
        return super().annotate(table)

    def own_scores(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        key = self.spans_key
        return Scorer.score_spans(
            examples,
            f"spans_{key}",
            getter=lambda doc, _: doc.spans.get(key, []),
            has_annotation=lambda doc: key in doc.spans,
            allow_overlap=True,
        )


def register_chunks(chunker: Any, name: str) -> None:
    """Register the span extension `name` for heads, and the component `chunker` for noun chunks."""
    claim_extension(Span, name, partial(noun_chunks.head))
    _serve_vocabulary(chunker, chunker.vocab)
    noun_chunks.restore_root_on_reading()


def offer_noun_chunks(chunker: Any, table: TokenTable) -> None:
    """Make `doc.noun_chunks` and `span.root` work by the component `chunker`, in `table`'s Docs."""
    doc: Any
    vocab = None
    for doc in table.docs:
        if doc.vocab is not vocab:  # With `source=`, this is not the component's vocabulary.
            _serve_vocabulary(chunker, vocab := doc.vocab)
        doc.noun_chunks_iterator = doc.noun_chunks_iterator or noun_chunks.noun_chunks
        doc.user_span_hooks.setdefault("root", noun_chunks.root)


def _serve_vocabulary(chunker: Any, vocab: Any) -> None:
    """Make `doc.noun_chunks` work for the Docs of `vocab`.

    If there are two chunkers, the first supplies the noun chunks. A language that has its own noun
    chunk iterator keeps it.
    """
    first = component_of(vocab, noun_chunks.ROLE)
    if first is not chunker and (not first or first.name == chunker.name):
        set_component(vocab, noun_chunks.ROLE, chunker)
    # Set on the vocabulary, since an iterator that is set on a Doc is lost between processes.
    vocab.get_noun_chunks = vocab.get_noun_chunks or noun_chunks.noun_chunks
