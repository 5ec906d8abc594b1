"""The parts of `ChunkParserI` that the chunker and the entity chunker have in common."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from nltk import Tree
from nltk.chunk import ChunkParserI, ChunkScore

from nltk_ext.chunks import ROOT, with_chunks
from nltk_ext.wrapper import BATCH, Wrapper
from spacy_indic_hmm.corpus.bio import grouped, spans_of
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.tasks import Batch

TaggedWords = Iterable[tuple[str, str | None]]


class SpanParser(Wrapper, ChunkParserI):
    """Any task that groups words, as a `ChunkParserI`."""

    def parse(self, tokens: TaggedWords | Tree) -> Tree:
        """Give a tree for `tokens`, one sentence of (word, tag) pairs or a partly chunked tree.

        The subtrees of a partly chunked tree stay as they are, and the other words are grouped.
        """
        return self._trees([tokens], self._own)[0]

    def parse_sents(self, sents: Iterable[TaggedWords | Tree]) -> list[Tree]:
        """Give a tree for each sentence in `sents`, as `parse` does."""
        return self._all_trees(sents, self._own)

    def _all_trees(self, sents: Iterable[TaggedWords | Tree], model: Annotator) -> list[Tree]:
        rest, trees = iter(sents), []
        while some := list(islice(rest, BATCH)):
            trees += self._trees(some, model)
        return trees

    def _trees(self, sents: list[Any], model: Annotator) -> list[Tree]:
        leaves, batch = self._read(sents)
        model.annotate(batch)
        spans = map(spans_of, batch.rows(self.task.layer))
        return [
            with_chunks(sent, found) if isinstance(sent, Tree) else grouped(Tree, ROOT, own, found)
            for sent, own, found in zip(sents, leaves, spans, strict=True)
        ]

    def _read(self, sents: list[Any]) -> tuple[list[list[Any]], Batch]:
        """Give each sentence's leaves, and a `Batch` of the same sentences for the model."""
        raise NotImplementedError

    def parse_one(self, sent: TaggedWords) -> Tree:
        """Give the tree of the sentence `sent`, as `parse` does."""
        return self.parse(sent)

    def parse_all(self, sent: TaggedWords) -> list[Tree]:
        """Give a list that holds only the best tree of the sentence `sent`."""
        return [self.parse(sent)]

    def accuracy(self, gold: Iterable[Tree]) -> Any:
        """Parse the leaves of the trees in `gold`, and give NLTK's `ChunkScore` for the result.

        The input's tags are checked over many sentences at once, so a stray tag does no harm.
        """
        trees, score = list(gold), ChunkScore()
        for right, found in zip(trees, self._for_scoring(trees), strict=True):
            score.score(_with_pairs(right), _with_pairs(found))
        return score

    def _for_scoring(self, gold: list[Tree]) -> list[Tree]:
        return self.parse_sents(tree.leaves() for tree in gold)


def _with_pairs(node: Any) -> Any:
    """`ChunkScore` takes only leaves that are (word, tag) pairs."""
    if isinstance(node, Tree):
        return Tree(node.label(), list(map(_with_pairs, node)))
    return (node, None) if isinstance(node, str) else node
