"""Guides: projected trees that give a bonus to the parses that agree with them."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.syntax.trees import (
    Phrase,
    Span,
    as_sentence,
    checked_heads,
    quote,
    subtrees,
)
from spacy_indic_hmm.text.folding import fold

GuideTree = Sentence | Phrase
"""A sentence with heads, or a phrase tree."""


@dataclass(frozen=True)
class Guide:
    """Heads (if known) and brackets, over the words that the parser sees."""

    heads: list[int] | None
    spans: set[Span]

    @classmethod
    def of(cls, tree: GuideTree, sentence: Sentence, kept: list[int]) -> "Guide":
        """Make a guide from `tree`, which must have the same words as `sentence`.

        `kept` lists the positions of the words that the parser sees. Other words are left out.
        """
        if spelling(tree) != spelling(sentence):
            raise IndicHmmError(
                f"the guide for {quote(sentence.words)} has other words: "
                "give one guide for each sentence, in the same order and with the same tokens"
            )
        if isinstance(tree, Phrase):
            return cls(None, restrict_spans(tree.spans(), kept))
        checked_heads(tree)
        heads = checked_heads(tree.select(kept))
        return cls(heads, set(subtrees(heads)))

    def mark(self, arcs: NDArray[np.float64], spans: NDArray[np.float64], weight: float) -> None:
        """Write the guide's log weights into one sentence's `arcs` and `spans`.

        Each arc of the guide gets `weight`, and each span that crosses one of the guide's brackets
        gets minus `weight`. A reward for the brackets themselves would say nothing about the nodes
        inside a flat phrase.
        """
        if self.heads is not None:
            arcs[self.heads, np.arange(len(self.heads))] = weight
        for start, end in self.spans:
            spans[:start, start + 1 : end] = spans[start + 1 : end, end + 1 :] = -weight


def match_guides(
    sentences: Sequence[Sentence], trees: Sequence[GuideTree]
) -> list[GuideTree | None]:
    """For each of `sentences`, give the one of `trees` that has the same words, or None."""
    by_words = {spelling(tree): tree for tree in trees}
    return [by_words.get(spelling(sentence)) for sentence in sentences]


def spelling(tree: GuideTree) -> tuple[str, ...]:
    """Give the words of `tree`, normalised for matching guides to sentences.

    A space within a word becomes _, because bracketed trees write it so.
    """
    return tuple("_".join(fold(word).split()) for word in as_sentence(tree).words)


def restrict_spans(spans: set[Span], kept: Sequence[int]) -> set[Span]:
    """Renumber `spans` as if the sentence had only the words at the sorted positions `kept`.

    Spans that are left with fewer than two words are dropped.
    """
    shifted = ((bisect_left(kept, start), bisect_left(kept, end)) for start, end in spans)
    return {(start, end) for start, end in shifted if end - start > 1}
