"""Phrase trees and dependency trees as plain records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError

Span = tuple[int, int]
"""The first word and one past the last, counted from 0."""

UNLABELLED = "X"

MAX_WORDS = 250
"""The longest sentence that is aligned or projected."""

NOMINALS = frozenset({"NOUN", "PROPN", "PRON"})
_PHRASE_LABELS = dict.fromkeys(NOMINALS | {"NUM"}, "NP") | {
    "VERB": "VP",
    "AUX": "VP",
    "ADP": "PP",
    "ADJ": "ADJP",
    "ADV": "ADVP",
}

# Unicode calls % & # @ punctuation too, but they stand for words.
_PUNCTUATION = regex.compile(r"[[\p{P}\s`|]--[%&#@]]+|-[LR][RCS]B-", regex.V1)


class Phrase(NamedTuple):
    """A node with children, or a leaf: a word under its tag."""

    label: str
    children: tuple["Phrase", ...] = ()
    word: str | None = None

    def leaves(self) -> list["Phrase"]:
        if self.word is not None:
            return [self]
        return [leaf for child in self.children for leaf in child.leaves()]

    def nodes(self, start: int = 0) -> list[tuple["Phrase", Span]]:
        """List every node with its span, children before parents."""
        found: list[tuple[Phrase, Span]] = []
        end = start + (self.word is not None)
        for child in self.children:
            found += child.nodes(end)
            end = found[-1][1][1]
        return [*found, (self, (start, end))]

    def spans(self) -> set[Span]:
        return {span for _, span in self.nodes()}

    def sentence(self) -> Sentence:
        leaves = self.leaves()
        return Sentence([leaf.word or "" for leaf in leaves], [leaf.label for leaf in leaves])


def as_sentence(tree: Sentence | Phrase) -> Sentence:
    return tree.sentence() if isinstance(tree, Phrase) else tree


def is_punctuation(word: str) -> bool:
    return _PUNCTUATION.fullmatch(word) is not None


def content_positions(words: Sequence[str]) -> list[int]:
    """Give the positions of the words that are not punctuation."""
    return [i for i, word in enumerate(words) if not is_punctuation(word)]


def leaves_of(sentence: Sentence) -> list[Phrase]:
    tags = sentence.tags or sentence.upos or [None] * len(sentence.words)
    return [
        Phrase(tag or UNLABELLED, word=word) for word, tag in zip(sentence.words, tags, strict=True)
    ]


def build_phrase(leaves: Sequence[Phrase], nodes: Iterable[tuple[Span, str]]) -> Phrase:
    """Build a tree from labelled spans that nest. Of two equal spans the later is the parent."""
    tops: list[Phrase | None] = list(leaves)  # The widest node so far that starts at each word.
    for (start, end), label in sorted(nodes, key=lambda node: node[0][1] - node[0][0]):
        node = Phrase(label, tuple(filter(None, tops[start:end])))
        tops[start:end] = [node, *[None] * (end - start - 1)]
    top, *others = filter(None, tops)
    return top if top.children and not others else Phrase(UNLABELLED, (top, *others))


def phrase_from_heads(sentence: Sentence) -> Phrase:
    """Make a flat phrase of each word that has dependents, named after its part of speech."""
    check_length(sentence.words, MAX_WORDS, "projection")
    heads = checked_heads(sentence)
    upos = sentence.upos or [None] * len(heads)
    nodes = [
        (span, _PHRASE_LABELS.get(upos[word] or "", UNLABELLED) if heads[word] else "S")
        for span, word in subtrees(heads).items()
        if span[1] - span[0] > 1 or upos[word] in NOMINALS
    ]
    return build_phrase(leaves_of(sentence), nodes)


def ancestors(heads: Sequence[int], word: int) -> Iterator[int]:
    """Walk up from a word. Positions count from 0, though `heads` counts from 1."""
    while heads[word]:
        word = heads[word] - 1
        yield word


def subtrees(heads: Sequence[int]) -> dict[Span, int]:
    """Map the span of each word with all below it, where that has no gap, to the word."""
    below = [[word] for word in range(len(heads))]
    for word in range(len(heads)):
        for ancestor in ancestors(heads, word):
            below[ancestor].append(word)
    return {
        (min(words), max(words) + 1): words[0]
        for words in below
        if max(words) - min(words) < len(words)
    }


def with_heads(sentence: Sentence, heads: Sequence[int] | None) -> Sentence:
    """Replace the sentence's tree, with the only relations that heads alone can tell."""
    bare = sentence.select(list(range(len(sentence.words))))  # Drops enhanced dependencies.
    if heads is None:
        return replace(bare, heads=None, deprels=None)
    relations: list[str | None] = [
        "root" if not head else "punct" if is_punctuation(word) else "dep"
        for word, head in zip(sentence.words, heads, strict=True)
    ]
    return replace(bare, heads=[*heads], deprels=relations)


def checked_heads(sentence: Sentence) -> list[int]:
    """Give the heads of a sentence in which every word leads to a root."""
    size = len(sentence.words)
    heads = [head for head in sentence.heads or () if head is not None and 0 <= head <= size]
    if len(heads) != size:
        raise IndicHmmError(f"{quote(sentence.words)} needs a head for every word: parse it first")
    for word in range(size):
        if any(steps == size for steps, _ in enumerate(ancestors(heads, word))):
            raise IndicHmmError(f"the heads of {quote(sentence.words)} form a cycle, not a tree")
    return heads


def check_length(words: Sequence[str], limit: int, job: str) -> None:
    if len(words) > limit:
        raise IndicHmmError(
            f"{quote(words)} has {len(words)} words, and {job} takes at most {limit}: "
            "split the sentence or leave it out"
        )


def quote(words: Sequence[str]) -> str:
    """Name a sentence in a message."""
    return f'the sentence "{" ".join(words[:6])[:80]}{" ..." if len(words) > 6 else ""}"'
