"""The one record that every reader gives and every writer and task takes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy_indic_hmm.corpus.chunks import from_names, to_names

Labels = list[str | None]
"""One label a word; None where a word has none."""

LABEL_LAYERS = ("tags", "upos", "langs", "chunks", "deprels")
LAYERS = ("tags", "upos", "langs", "chunks", "heads", "deprels", "confidence", "spaces")


def completed(given: Labels | None, found: Sequence[str | None] | None) -> Labels | None:
    """Keep the given labels, and take the rest from those that were found."""
    if given and found:
        return [old or new for old, new in zip(given, found, strict=True)]
    return given or (None if found is None else list(found))


@dataclass(slots=True)
class Extras:
    """What a treebank holds besides our layers, kept so that it can be written back."""

    format: str
    columns: dict[str, list[str]]
    """By name, such as "lemmas" or "features": one cell a word, "_" where it is empty."""
    comments: list[str] = field(default_factory=list)
    other_rows: dict[int, list[str]] = field(default_factory=dict)
    """CoNLL-U's ranges and empty nodes, by the number of words before them."""


@dataclass(slots=True)
class Sentence:
    """Words, and the layers of labels that are known. A layer is as long as `words`."""

    words: list[str]
    tags: Labels | None = None
    """The corpus's own tagset (XPOS). None if the corpus has only UPOS."""
    upos: Labels | None = None
    """As the corpus has it, so not always valid UD."""
    langs: Labels | None = None
    chunks: Labels | None = None
    """BIO (IOB2)."""
    heads: list[int | None] | None = None
    """Counted from 1, with 0 for the root."""
    deprels: Labels | None = None
    confidence: list[float] | None = None
    """The probability of each predicted tag."""
    spaces: list[bool] | None = None
    """Whether a space follows each word."""
    id: str | None = field(default=None, compare=False)
    extras: Extras | None = field(default=None, compare=False, repr=False)
    notes: dict[str, Any] | None = field(default=None, compare=False, repr=False)
    """Facts about the whole sentence: further keys in JSON Lines, and comments in CoNLL-U."""
    place: str | None = field(default=None, compare=False, repr=False)
    """The file and line that it was read from, for messages."""

    def text(self) -> str:
        """Join the words as they were spaced."""
        if self.spaces is None or False not in self.spaces[:-1]:
            return " ".join(self.words)
        parts = [""] * (2 * len(self.words))
        parts[0::2] = self.words
        parts[1::2] = [" " if space else "" for space in self.spaces]
        return "".join(parts[:-1])

    def is_tree(self) -> bool:
        """Say whether the heads lead from every word to a single root."""
        if not self.heads or self.heads.count(0) != 1:
            return False
        children: dict[int | None, list[int]] = {}
        for number, head in enumerate(self.heads, 1):
            children.setdefault(head, []).append(number)
        reached = [0]
        for number in reached:
            reached += children.get(number, ())
        return len(reached) == len(self.heads) + 1

    def select(self, kept: list[int]) -> "Sentence":
        """Copy the words at the indices `kept`. Orphans go to their nearest kept ancestor."""
        words = [self.words[index] for index in kept]
        chosen = Sentence(words, id=self.id, notes=self.notes, place=self.place)
        for name in LAYERS:
            if (layer := getattr(self, name)) is not None:
                setattr(chosen, name, [layer[index] for index in kept])
        if self.chunks is not None:
            names = to_names(self.chunks)
            chosen.chunks = from_names([names[index] for index in kept])
        if self.heads is not None:
            chosen.heads = _reattach(self.heads, kept)
        if self.extras is not None:
            columns = {name: [row[i] for i in kept] for name, row in self.extras.columns.items()}
            if "enhanced dependencies" in columns:  # They, like ranges, name the old numbers.
                columns["enhanced dependencies"] = ["_"] * len(kept)
            chosen.extras = Extras(self.extras.format, columns, self.extras.comments)
        return chosen


def _reattach(heads: list[int | None], kept: list[int]) -> list[int | None]:
    """Renumber heads. If the root is gone, its first orphan heads the others."""
    numbers: dict[int | None, int | None] = {old + 1: new for new, old in enumerate(kept, 1)}
    numbers.update({0: 0, None: None})
    result = []
    root = 0
    for number, index in enumerate(kept, 1):
        head, climbed = heads[index], []
        while head is not None and head not in numbers:
            numbers[head] = None  # Ends a cycle.
            climbed.append(head)
            head = heads[head - 1]
        found = numbers[head]
        numbers.update(dict.fromkeys(climbed, found))
        if found == 0 and heads[index] != 0:
            found, root = root, root or number
        result.append(None if found == number else found)
    return result
