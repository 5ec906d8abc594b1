"""The chunker as an NLTK `ChunkParserI`."""

from collections.abc import Iterable
from typing import Any, Self

from nltk import Tree
from nltk.chunk import ChunkParserI, ChunkScore

from nltk_ext.chunks import chunks_to_tree, tree_to_sentence
from nltk_ext.wrapper import Wrapper, as_list, batches, unzip
from spacy_indic_hmm.corpus import Labels
from spacy_indic_hmm.corpus.chunks import decode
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

    def parse(self, tokens: TaggedWords, *, join_genitives: bool = False) -> Tree:
        """Group (word, tag) pairs. With `join_genitives`, राम का बेटा is one chunk."""
        return self.parse_sents([tokens], join_genitives=join_genitives)[0]

    def parse_sents(
        self, sents: Iterable[TaggedWords], *, join_genitives: bool = False
    ) -> list[Tree]:
        trees: list[Tree] = []
        model = self._own.with_options(join_genitives=True) if join_genitives else self._own
        for leaves in batches(sents):
            words, tags = map(list, zip(*map(unzip, leaves), strict=True))
            model.annotate(batch := Batch(words, {"tags": tags}))
            trees += map(chunks_to_tree, leaves, map(decode, batch.rows("chunks")))
        return trees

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
        """The noun chunks, without their trailing postpositions, particles and punctuation."""
        chunks = [t.leaves() for t in tree.subtrees() if t.label() == phrases.NOUN_PHRASE]
        edges = [phrases.bare_phrase(self._upos(leaves)) for leaves in chunks]
        return [leaves[slice(*bare)] for leaves, bare in zip(chunks, edges, strict=True) if bare]

    def _upos(self, leaves: TaggedWords) -> Labels:
        return self._task.upos(*unzip(leaves))
