"""The one record that every reader gives and every writer and task takes."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

from spacy_indic_hmm.corpus.fields import attributes_of
from spacy_indic_hmm.corpus.labels import Labels
from spacy_indic_hmm.corpus.layers import LAYERS


@dataclass(slots=True)
class Extras:
    """What a treebank holds besides our layers, kept so that it can be written back."""

    format: str
    columns: dict[str, list[str]]
    """By name, such as "MISC": one cell a word, "_" where it is empty."""
    comments: list[str] = field(default_factory=list)
    other_rows: dict[int, list[str]] = field(default_factory=dict)
    """CoNLL-U's multiword tokens and empty nodes, keyed by the number of words before them."""


@dataclass(slots=True)
class Sentence:
    """Words, and the layers of labels that are known. A layer is as long as `words`."""

    words: list[str]
    tags: Labels | None = None
    """The corpus's own tagset (XPOS). None if the corpus has only UPOS."""
    upos: Labels | None = None
    """Universal POS tags as the corpus has them, so not always valid UD."""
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
    more: dict[str, Any] | None = None
    """By name: the registered layers that have no field above. Use `get` and `set`."""
    id: str | None = field(default=None, compare=False)
    extras: Extras | None = field(default=None, compare=False, repr=False)
    notes: dict[str, Any] | None = field(default=None, compare=False, repr=False)
    """Facts about the whole sentence: further keys in JSON Lines, and comments in CoNLL-U."""
    place: str | None = field(default=None, compare=False, repr=False)
    """The file and line that it was read from, for messages."""
    lemmas: Labels | None = None
    feats: Labels | None = None
    """Morphological features as in CoNLL-U: "Case=Nom|Number=Sing", or "_" for a word with none."""
    entities: Labels | None = None
    """BIO (IOB2)."""
    language: str | None = field(default=None, compare=False, repr=False)
    """The language that a router found for the sentence."""
    text_language: str | None = field(default=None, compare=False, repr=False)
    """The language that a router found for the whole text that the sentence is part of."""

    def get(self, layer: str) -> Any:
        """Give the values of the layer named `layer`, or None if the sentence lacks it."""
        return getattr(self, layer) if layer in _FIELDS else (self.more or {}).get(layer)

    def set(self, layer: str, values: Sequence[Any] | None) -> None:
        """Set the layer named `layer` to `values`, one for each word. None removes the layer."""
        if layer in _FIELDS:
            setattr(self, layer, values)
        else:  # A new dict, because copies of the sentence share the old one.
            more = (self.more or {}) | {layer: values}
            self.more = {name: kept for name, kept in more.items() if kept is not None} or None

    def layers(self) -> dict[str, Any]:
        """Give the layers that the sentence has, by name."""
        own = attributes_of(self, _FIELDS)
        return own | self.more if self.more else own

    def text(self, start: int = 0, end: int | None = None) -> str:
        """Join the words, or those from index `start` to `end`, as they were spaced."""
        words, spaces = self.words[start:end], self.spaces and self.spaces[start:end]
        if not spaces or False not in spaces[:-1]:
            return " ".join(words)
        parts = [""] * (2 * len(words))
        parts[0::2] = words
        parts[1::2] = [" " if space else "" for space in spaces]
        return "".join(parts[:-1])

    def all_notes(self) -> dict[str, Any] | None:
        """Give the `notes` with the `language`, which never replaces one that the input states."""
        if not self.language:
            return self.notes
        notes, comments = self.notes or {}, self.extras.comments if self.extras else ()
        stated = {x.partition("=")[2].strip() for x in comments if x.startswith("# language =")}
        is_free = stated <= {self.language} and notes.get("language") in (None, self.language)
        return notes | {"language" if is_free else "hmm_language": self.language}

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
        """Copy the sentence with only the words at the indices `kept`.

        A word whose head is dropped is attached to its nearest kept ancestor.
        """
        words = [self.words[index] for index in kept]
        chosen = Sentence(words, id=self.id, notes=self.notes, place=self.place)
        for name, values in self.layers().items():
            chosen.set(name, LAYERS[name].select(values, kept))
        if self.extras is not None:
            columns = {name: [row[i] for i in kept] for name, row in self.extras.columns.items()}
            if "enhanced dependencies" in columns:  # They refer to the old word numbers.
                columns["enhanced dependencies"] = ["_"] * len(kept)
            chosen.extras = Extras(self.extras.format, columns, self.extras.comments)
        return chosen


_FIELDS = {name: None for name in LAYERS if name in Sentence.__dataclass_fields__}


def layer_of(sentences: Iterable[Sentence], layer: str) -> list[Labels]:
    """Give the labels of `layer` for each of `sentences`, with None for missing or empty labels."""
    rows = [sentence.get(layer) or [None] * len(sentence.words) for sentence in sentences]
    return [[label or None for label in row] if "" in row else row for row in rows]


def set_layer(sentences: Iterable[Sentence], layer: str, rows: Iterable[Any]) -> None:
    """Set the layer named `layer` in each of `sentences` to the corresponding item of `rows`."""
    deque(map(setattr if layer in _FIELDS else Sentence.set, sentences, repeat(layer), rows), 0)


def has_layer(sentences: Iterable[Sentence], layer: str) -> bool:
    """Say whether any word of `sentences` has a value in the layer named `layer`."""
    return any(any(sentence.get(layer) or ()) for sentence in sentences)


def has_layer_or_substitute(sentences: Sequence[Sentence], layer: str) -> bool:
    """Say whether `sentences` have values in `layer`, or in a layer that can stand in for it."""
    return any(has_layer(sentences, name) for name in (layer, *LAYERS[layer].substitutes))
