"""The chunker as an NLTK `ChunkParserI`."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

from nltk import Tree

from nltk_ext.chunks import tree_to_chunks, tree_to_sentence
from nltk_ext.span_parser import SpanParser, TaggedWords
from nltk_ext.wrapper import as_list, unzip
from spacy_indic_hmm.corpus import Labels
from spacy_indic_hmm.corpus.bio import split_pairs
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.tasks import Batch, Chunker
from spacy_indic_hmm.tasks.chunks import phrases


class HMMChunker(SpanParser):
    """Groups tagged words into phrases. Make one with `load` or `train`."""

    task = Chunker

    @classmethod
    def train(cls, trees: Iterable[Tree], **options: Any) -> Self:
        """Learn from chunk `trees` of (word, tag) leaves. docs/chunking.md lists the `options`."""
        sentences = list(map(tree_to_sentence, as_list(trees, "a list of trees")))
        return cls._trained(sentences, options)

    def parse(self, tokens: TaggedWords | Tree, *, join_genitives: bool = False) -> Tree:
        """Chunk `tokens`, (word, tag) pairs. With `join_genitives`, राम का बेटा is one chunk.

        The subtrees of a partly chunked tree stay as they are, and the other words are grouped.
        """
        return self._trees([tokens], self._joining if join_genitives else self._own)[0]

    def parse_sents(
        self, sents: Iterable[TaggedWords | Tree], *, join_genitives: bool = False
    ) -> list[Tree]:
        return self._all_trees(sents, self._joining if join_genitives else self._own)

    def _read(self, sents: list[Any]) -> tuple[list[list[Any]], Batch]:
        leaves, words, tags = split_pairs(sents, _as_pairs)
        return leaves, Batch(words, {"tags": tags})

    @cached_property
    def _joining(self) -> Annotator:
        return self._own.with_options(join_genitives=True)

    def head(self, chunk: Tree) -> tuple[str, str]:
        """Give the (word, tag) that is the head of `chunk`, one subtree of a parsed sentence."""
        leaves: list[tuple[str, str]] = chunk.leaves()
        return leaves[phrases.head(chunk.label(), self._upos(leaves))]

    def noun_phrases(self, tree: Tree) -> list[list[tuple[str, str]]]:
        """Give the (word, tag) pairs of each noun phrase in `tree`, a result of `parse`.

        The phrases are those of spaCy's `doc.noun_chunks`.
        """
        leaves, language = tree.leaves(), str(self.card.get("language"))
        words, upos = unzip(leaves)[0], self._upos(leaves)
        found = phrases.noun_phrases(tree_to_chunks(tree), words, upos, language)
        return [leaves[start:end] for start, end, _ in found]

    def _upos(self, leaves: TaggedWords) -> Labels:
        tagset = self._task.tagset if isinstance(self.model, Model) else None  # "auto" has several.
        return [phrases.word_class(*pair, tagset) for pair in zip(*unzip(leaves), strict=True)]


def _as_pairs(sent: Any) -> list[Any]:
    """Check a sentence that is not simply a list of (word, tag) tuples."""
    leaves = sent.leaves() if isinstance(sent, Tree) else as_list(sent)
    unzip(leaves)
    return leaves
