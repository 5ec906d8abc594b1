"""A dependency tree in a form that survives when steps insert, drop or move words."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

from spacy_indic_hmm.corpus import Labels, Sentence

_ROOT = object()


class Arc(NamedTuple):
    """A word's `relation` to its `head`. `word` and `head` are unique marks, not places.

    An inserted word has no marks, and depends on the sentence's root.
    """

    relation: str | None
    head: object = _ROOT
    word: object = None

    def dependent(self, relation: str) -> "Arc":
        """Give the arc of a new word that depends on this arc's word."""
        return Arc(relation, self.word)


def arcs_of(sentence: Sentence) -> Iterable[Arc | None]:
    """Give the arc of each word of `sentence`, or None for each if it has no tree."""
    if not (sentence.heads and sentence.deprels):
        return repeat(None)
    marks = {None: None, 0: _ROOT} | {n: object() for n in range(1, len(sentence.words) + 1)}
    rows = enumerate(zip(sentence.heads, sentence.deprels, strict=True), 1)
    return [Arc(relation, marks[head], marks[number]) for number, (head, relation) in rows]


def tree_of(arcs: Sequence[Arc | None]) -> tuple[list[int | None] | None, Labels | None]:
    """Give the heads and relations of words with these `arcs`, or None if they have no tree.

    Words that share an arc, as when a name replaces a word, form a compound. A second root, as when
    two messages are joined, becomes `parataxis`. A word whose head was dropped has an unknown head.
    """
    numbers = {arc.word: n for n, arc in enumerate(arcs, 1) if arc and arc.word}
    if not numbers:
        return None, None
    roots = (numbers[arc.word] for arc in arcs if arc and arc.word and arc.head is _ROOT)
    root = numbers[_ROOT] = next(roots, 0)

    def attached(number: int, arc: Arc | None) -> tuple[int | None, str | None]:
        if number == root:
            return 0, "root"
        if arc and numbers.get(arc.word, number) != number:
            return numbers[arc.word], "compound"
        if arc and (head := numbers.get(arc.head)):
            return head, "parataxis" if arc.relation == "root" else arc.relation
        return None, None

    heads, relations = zip(*map(attached, range(1, len(arcs) + 1), arcs), strict=True)
    return list(heads), list(relations)
