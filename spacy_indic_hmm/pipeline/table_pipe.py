"""The base of all our spaCy components: it runs on a table of a few Docs at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, ClassVar

from spacy.pipeline import Pipe
from spacy.tokens import Doc

from spacy_indic_hmm.corpus.docs import Names
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.tasks import Batch


class TablePipe(Pipe):
    """A subclass implements `annotate`."""

    most_docs: ClassVar[int] = 40
    """In a larger batch, Docs survive garbage collections, which then take half of the time."""

    def register(self) -> None:
        """Register the component's extension attributes with spaCy."""

    @property
    def names(self) -> Names:
        """Maps a layer's name to the extension or `doc.spans` key that the settings give it."""
        return {}

    def annotate(self, table: TokenTable) -> Batch:
        """Label the Docs of `table` in place, and give the batch that holds the labels."""
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.annotate(TokenTable([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Annotate the Docs of `stream` in batches of `batch_size`, but of at most `most_docs`."""
        return chain.from_iterable(self._batches(iter(stream), min(batch_size, self.most_docs)))

    def _batches(self, stream: Iterator[Doc], size: int) -> Iterator[list[Doc]]:
        while docs := list(islice(stream, size)):
            try:
                self.annotate(TokenTable(docs))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield docs

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).__new__, (type(self),), {**vars(self), "name": self.name}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.name = state["name"]  # `Pipe` keeps this outside the instance's dict.
        self.register()
