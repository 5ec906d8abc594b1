"""The chunker as an NLTK `ChunkParserI`."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import Any, Self

from nltk import Tree
from nltk.chunk import ChunkParserI, ChunkScore

from nltk_ext.chunks import ROOT, tree_to_chunks, tree_to_sentence, with_chunks
from nltk_ext.wrapper import BATCH, Wrapper, as_list, unzip
from spacy_indic_hmm.corpus import Labels
from spacy_indic_hmm.corpus.bio import grouped, spans_of, split_pairs
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.tasks import Batch, Chunker
from spacy_indic_hmm.tasks.chunks import phrases

TaggedWords = Iterable[tuple[str, str | None]]


class HMMChunker(Wrapper, ChunkParserI):
    """Groups tagged words into phrases. Make one with `load` or `train`."""

    task = Chunker
    _task: Chunker

    @classmethod
    def train(cls, trees: Iterable[Tree], **options: Any) -> Self:
        """Learn from chunk trees with (word, tag) leaves. docs/chunking.md lists the options."""
        sentences = list(map(tree_to_sentence, as_list(trees, "a list of trees")))
        return cls._trained(sentences, options)

    def parse(self, tokens: TaggedWords | Tree, *, join_genitives: bool = False) -> Tree:
        """Group (word, tag) pairs. With `join_genitives`, राम का बेटा is one chunk.

        The subtrees of a partly chunked tree stay as they are, and the other words are grouped.
        """
        return self._parsed([tokens], join_genitives)[0]

    def parse_sents(
        self, sents: Iterable[TaggedWords | Tree], *, join_genitives: bool = False
    ) -> list[Tree]:
        rest, trees = iter(sents), []
        while some := list(islice(rest, BATCH)):
            trees += self._parsed(some, join_genitives)
        return trees

    def _parsed(self, sents: list[Any], join_genitives: bool) -> list[Tree]:
        leaves, words, tags = split_pairs(sents, _as_pairs)
        model = self._joining if join_genitives else self._own
        model.annotate(batch := Batch(words, {"tags": tags}))
        spans = map(spans_of, batch.rows("chunks"))
        return [
            with_chunks(sent, found) if isinstance(sent, Tree) else grouped(Tree, ROOT, own, found)
            for sent, own, found in zip(sents, leaves, spans, strict=True)
        ]

    @cached_property
    def _joining(self) -> Model:
        return self._own.with_options(join_genitives=True)

    def parse_one(self, sent: TaggedWords) -> Tree:
        return self.parse(sent)

    def parse_all(self, sent: TaggedWords) -> list[Tree]:
        return [self.parse(sent)]

    def accuracy(self, gold: Iterable[Tree]) -> Any:
        """A `ChunkScore`. Tags are checked over many sentences, so a stray one does no harm."""
        trees, score = list(gold), ChunkScore()
        for right, found in zip(trees, self.parse_sents(t.leaves() for t in trees), strict=True):
            score.score(right, found)
        return score

    def head(self, chunk: Tree) -> tuple[str, str]:
        """The (word, tag) that heads one chunk."""
        leaves: list[tuple[str, str]] = chunk.leaves()
        return leaves[phrases.head(chunk.label(), self._upos(leaves))]

    def noun_phrases(self, tree: Tree) -> list[list[tuple[str, str]]]:
        """The (word, tag) pairs of each noun phrase, as in spaCy's `doc.noun_chunks`."""
        leaves, language = tree.leaves(), str(self.card.get("language"))
        words, upos = unzip(leaves)[0], self._upos(leaves)
        found = phrases.noun_phrases(tree_to_chunks(tree), words, upos, language)
        return [leaves[start:end] for start, end, _ in found]

    def _upos(self, leaves: TaggedWords) -> Labels:
        return self._task.upos(*unzip(leaves))


def _as_pairs(sent: Any) -> list[Any]:
    """Check a sentence that is not simply a list of (word, tag) tuples."""
    leaves = sent.leaves() if isinstance(sent, Tree) else as_list(sent)
    unzip(leaves)
    return leaves
