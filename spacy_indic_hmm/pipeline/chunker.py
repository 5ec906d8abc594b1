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
        claim_extension(Span, self.extension, partial(noun_chunks.head))
        self._offer_noun_chunks(self.vocab)
        noun_chunks.restore_root_on_reading()

    @property
    def names(self) -> Names:
        return {"chunks": self.spans_key}

    def _offer_noun_chunks(self, vocab: Any) -> None:
        """Make `doc.noun_chunks` work for the Docs of `vocab`.

        If there are two chunkers, the first supplies the noun chunks. A language that has its own
        noun chunk iterator keeps it.
        """
        first = component_of(vocab, noun_chunks.ROLE)
        if first is not self and (not first or first.name == self.name):
            set_component(vocab, noun_chunks.ROLE, self)
        # Set on the vocabulary, since an iterator that is set on a Doc is lost between processes.
        vocab.get_noun_chunks = vocab.get_noun_chunks or noun_chunks.noun_chunks

    def annotate(self, table: TokenTable) -> Batch:
        doc: Any
        vocab = None
        for doc in table.docs:
            if doc.vocab is not vocab:  # With `source=`, this is not `self.vocab`.
                self._offer_noun_chunks(vocab := doc.vocab)
            doc.noun_chunks_iterator = doc.noun_chunks_iterator or noun_chunks.noun_chunks
            doc.user_span_hooks.setdefault("root", noun_chunks.root)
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
