"""Phrase trees and dependency trees as plain records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError

Span = tuple[int, int]
"""The position of the first word, and the position after the last word, counted from 0."""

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
        """List every node with its span, children before parents.

        `start` is the position of this node's first word in the sentence.
        """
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
    """Give the words and tags of `tree` as a `Sentence`. A `Sentence` is returned unchanged."""
    return tree.sentence() if isinstance(tree, Phrase) else tree


def is_punctuation(word: str) -> bool:
    """Whether `word` is only punctuation, or a Penn Treebank bracket such as -LRB-."""
    return _PUNCTUATION.fullmatch(word) is not None


def content_positions(words: Sequence[str]) -> list[int]:
    """Give the positions of all `words` except punctuation. Function words are included."""
    return [i for i, word in enumerate(words) if not is_punctuation(word)]


def leaves_of(sentence: Sentence) -> list[Phrase]:
    """Make a leaf of each word of `sentence`, labelled with its tag, or else its UPOS, or X."""
    tags = sentence.tags or sentence.upos or [None] * len(sentence.words)
    return [
        Phrase(tag or UNLABELLED, word=word) for word, tag in zip(sentence.words, tags, strict=True)
    ]


def build_phrase(leaves: Sequence[Phrase], nodes: Iterable[tuple[Span, str]]) -> Phrase:
    """Build a tree over `leaves` from `nodes`, which are (span, label) pairs that do not cross.

    Of two nodes with equal spans, the later one is the parent. If no node covers all the leaves, a
    root labelled X is added.
    """
    tops: list[Phrase | None] = list(leaves)  # The widest node so far that starts at each word.
    for (start, end), label in sorted(nodes, key=lambda node: node[0][1] - node[0][0]):
        node = Phrase(label, tuple(filter(None, tops[start:end])))
        tops[start:end] = [node, *[None] * (end - start - 1)]
    top, *others = filter(None, tops)
    return top if top.children and not others else Phrase(UNLABELLED, (top, *others))


def phrase_from_heads(sentence: Sentence) -> Phrase:
    """Convert the dependency tree of `sentence` into a phrase tree.

    Each word that has dependents, and each noun or pronoun, heads one flat phrase, unless its
    subtree has a gap. The phrase is labelled by the word's UPOS tag (NP, VP, ...), or S at the
    root.
    """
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
    """Yield the positions of the head of `word`, that head's head, and so on up to the root.

    `word` and the results count from 0. The values in `heads` count from 1, with 0 for the root.
    """
    while heads[word]:
        word = heads[word] - 1
        yield word


def subtrees(heads: Sequence[int]) -> dict[Span, int]:
    """Map the span of each subtree that has no gap to the position of the subtree's head word.

    `heads` has each word's head, counted from 1, with 0 for the root. The results count from 0.
    """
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
    """Give a copy of `sentence` with these `heads` (counted from 1), or with no tree if None.

    The relations are "root", "punct" and "dep", the only ones that can be told without a labeller.
    """
    bare = sentence.select(list(range(len(sentence.words))))  # Drops enhanced dependencies.
    if heads is None:
        return replace(bare, heads=None, deprels=None)
    relations: list[str | None] = [
        "root" if not head else "punct" if is_punctuation(word) else "dep"
        for word, head in zip(sentence.words, heads, strict=True)
    ]
    return replace(bare, heads=[*heads], deprels=relations)


def checked_heads(sentence: Sentence) -> list[int]:
    """Give the heads of `sentence`, or raise an error if one is missing or they form a cycle."""
    size = len(sentence.words)
    heads = [head for head in sentence.heads or () if head is not None and 0 <= head <= size]
    if len(heads) != size:
        raise IndicHmmError(f"{quote(sentence.words)} needs a head for every word: parse it first")
    for word in range(size):
        if any(steps == size for steps, _ in enumerate(ancestors(heads, word))):
            raise IndicHmmError(f"the heads of {quote(sentence.words)} form a cycle, not a tree")
    return heads


def check_length(words: Sequence[str], limit: int, job: str) -> None:
    """Refuse a sentence of more than `limit` `words`. `job` names the task in the message."""
    if len(words) > limit:
        raise IndicHmmError(
            f"{quote(words)} has {len(words)} words, and {job} takes at most {limit}: "
            "split the sentence or leave it out"
        )


def quote(words: Sequence[str]) -> str:
    """Identify a sentence in an error message by quoting the first few of its `words`."""
    return f'the sentence "{" ".join(words[:6])[:80]}{" ..." if len(words) > 6 else ""}"'
