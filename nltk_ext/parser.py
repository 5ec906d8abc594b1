"""The dependency parser as an NLTK `ParserI`."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any, Self

from nltk.parse import DependencyGraph, ParserI

from nltk_ext.graphs import from_graph, graph_of
from nltk_ext.wrapper import Tokens, Wrapper, as_list, batches, words_and_tags
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.tasks import Batch, Parser, Tagger


class DependencyParser(Wrapper, ParserI):
    """Gives each sentence one `DependencyGraph`. Make one with `load` or `train`.

    A sentence is (word, tag) pairs, or untagged words, which the model tags first.
    """

    task = Parser

    @classmethod
    def train(cls, graphs: Iterable[DependencyGraph], **options: Any) -> Self:
        """Learn from the trees in `graphs`. docs/parsing.md lists the `options`.

        If the graphs have tags and there is no `base` model, a tagger is trained too, so that
        untagged words can be parsed.
        """
        corpus = list(map(_sentence, as_list(graphs, "a list of DependencyGraphs")))
        return cls._trained(corpus, options)

    def parse_one(self, sent: Tokens) -> DependencyGraph:
        """Give the graph of the sentence `sent`."""
        return self._graphs([as_list(sent)])[0]

    def parse(self, sent: Tokens) -> Iterator[DependencyGraph]:
        """Give an iterator over only the best graph of the sentence `sent`."""
        return iter([self.parse_one(sent)])

    def parse_sents(self, sents: Iterable[Tokens]) -> Iterator[Iterator[DependencyGraph]]:
        """Do as `parse` does for each of `sents`, but faster."""
        return (iter([graph]) for graph in chain.from_iterable(map(self._graphs, batches(sents))))

    def _graphs(self, sentences: list[list[Any]]) -> list[DependencyGraph]:
        words, given = words_and_tags(sentences)
        model = self._own if given else self._with_tagger
        model.annotate(batch := Batch(words, {"tags": given}))
        tags = given or _rows(batch, "tags") or [[None] * len(row) for row in words]
        upos = _rows(batch, "upos") or tags
        return list(map(graph_of, words, tags, upos, batch.rows("heads"), batch.rows("deprels")))

    @cached_property
    def _with_tagger(self) -> Annotator:
        return self.model.only([name for name in self.model if name in (Tagger.name, Parser.name)])


def _rows(batch: Batch, layer: str) -> list[list[Any]] | None:
    return batch.rows(layer) if layer in batch.found else None


def _sentence(graph: DependencyGraph | Sentence) -> Sentence:
    if isinstance(graph, DependencyGraph):
        return from_graph(graph)
    if isinstance(graph, Sentence):
        return graph
    raise IndicHmmError(f"Expected a DependencyGraph, but got {graph!r:.60}.")
