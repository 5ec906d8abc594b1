"""Find a file's entities, in whichever format and column they came."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from spacy_indic_hmm.corpus.chunks import OUTSIDE
from spacy_indic_hmm.corpus.cleaning import Draft
from spacy_indic_hmm.corpus.entities import mended_entity
from spacy_indic_hmm.corpus.guessing.labels import are_entities, share
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.tidying import visible

_LOOK_AHEAD = 1000
"""How many words of a corpus are read ahead, to see where its entities are.

For text that is to be tagged, only the first sentence is read ahead, so that output is not delayed.
"""
_LANGUAGE_PREFIX = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*:(?=.)")
"""WikiANN writes its language before every word."""
_MOST = 0.7
_BLANK = ("", "_")


def with_entities(drafts: Iterable[Draft], source: Source, *, fills: bool) -> Iterator[Draft]:
    """Give the `drafts` read from `source`, with any entity labels in the `entities` layer.

    If the first sentences show that a column of tags really holds entities, that column is moved,
    unless the user named the columns. WikiANN's language prefixes are removed from the words. With
    `fills`, in a file that marks entities but has no O at all, the other words get O.
    """
    rest = iter(drafts)
    first = _first(rest, _LOOK_AHEAD if source.is_corpus else 1)
    sentences = [sentence for sentence, _ in first]
    column = None if source.columns else _misplaced(sentences)
    labels = _labels(sentences, column or "entities")
    words = [word for sentence in sentences for word in sentence.words]
    is_prefixed = bool(labels) and share(_LANGUAGE_PREFIX.match, words) > _MOST
    filler = _Filler(labels)
    for sentence, lines in chain(first, rest):
        if column:
            sentence.entities = sentence.get(column)
            sentence.set(column, None)
        if is_prefixed:
            sentence.words = list(map(_without_prefix, sentence.words))
        if fills:
            filler.fill(sentence)
        yield sentence, lines


def _first(drafts: Iterator[Draft], least_words: int) -> list[Draft]:
    first, words = [], 0
    for draft in drafts:
        first.append(draft)
        if (words := words + len(draft[1])) >= least_words:
            break
    return first


def _labels(sentences: Iterable[Sentence], layer: str) -> list[str]:
    cells = chain.from_iterable(sentence.get(layer) or () for sentence in sentences)
    return [label for cell in cells if cell and (label := visible(cell)) not in _BLANK]


def _misplaced(sentences: list[Sentence]) -> str | None:
    """Name the layer of tags whose values are entities, if any."""
    if any(sentence.entities for sentence in sentences):
        return None
    return next((x for x in ("tags", "upos") if are_entities(_labels(sentences, x))), None)


def _without_prefix(word: str) -> str:
    return word[prefix.end() :] if (prefix := _LANGUAGE_PREFIX.match(word)) else word


class _Filler:
    """Gives O to the unlabelled words of a file that marks entities but never writes O.

    Once the file has shown an O, an unlabelled word counts as not annotated, and stays unlabelled.
    """

    def __init__(self, labels: Iterable[str]) -> None:
        self._has_entities = self._has_outside = False
        self._note(labels)

    def fill(self, sentence: Sentence) -> None:
        if sentence.entities and not self._has_outside:
            self._note(_labels([sentence], "entities"))
        if self._has_entities and not self._has_outside:
            cells = sentence.entities or [None] * len(sentence.words)
            labels = (mended_entity(visible(cell or "")) for cell in cells)
            sentence.entities = [OUTSIDE if label in _BLANK else label for label in labels]

    def _note(self, labels: Iterable[str]) -> None:
        mended = set(map(mended_entity, labels)) - {""}
        self._has_entities |= bool(mended)
        self._has_outside |= OUTSIDE in mended
