"""A bilingual lexicon that scores how likely two words are to translate each other."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt

from spacy_indic_hmm.syntax.alignment import function_words as closed
from spacy_indic_hmm.syntax.alignment.pharaoh import Links
from spacy_indic_hmm.text.folding import fold

Pair = tuple[Sequence[str], Sequence[str]]
"""English words and their translation."""
Strengths = dict[tuple[str, str], float]

PREFIX = 4
"""The length of a prefix. Link counts are also pooled over all stems with the same prefix."""

_ENGLISH_ENDINGS = ("ies", "ied", "ing", "es", "ed", "ly", "s", "e", "y")
_HINDI_ENDINGS = fold("ियों ियाँ ाओं ाएँ ेंगे ेगा ेगी कर ना ने नी ता ते ती या ओं एँ ों ें ीं ा े ी ि ो ए ई").split()
_ENTRY_STRENGTH = 0.5
_PREFIX_SHARE = 0.6
_DISCOUNT = 0.7
"""Taken off each count, since a pair that was linked only once is often a mistake."""


@dataclass
class Translations:
    """Translation strengths from 0 to 1, for (English, Hindi) `stems` and for their `prefixes`."""

    stems: Strengths = field(default_factory=dict)
    prefixes: Strengths = field(default_factory=dict)

    def strength(self, english: str, hindi: str) -> float:
        """Score the stems `english` and `hindi` (from `stemmed`) as translations, from 0 to 1."""
        rough = self.prefixes.get((english[:PREFIX], hindi[:PREFIX]), 0)
        return max(self.stems.get((english, hindi), 0), _PREFIX_SHARE * rough)

    def add_entries(self, entries: Iterable[Pair]) -> None:
        """Add dictionary `entries`, each a pair of English words and their translation.

        An entry of several words divides its strength among its pairs of content words.
        """
        for english, hindi in map(stemmed, entries):
            english = [word for word in english if word not in closed.ENGLISH] or english
            hindi = [word for word in hindi if word not in closed.HINDI] or hindi
            pairs = [(a, b) for a in english for b in hindi]
            _raise_to(self.stems, ((pair, _ENTRY_STRENGTH / len(pairs)) for pair in pairs))

    def add_links(self, pairs: Iterable[Pair], links: Iterable[Links]) -> None:
        """Learn strengths from sentence `pairs`, given one set of word `links` for each pair."""
        counts: Counter[tuple[str, str]] = Counter()
        for (english, hindi), found in zip(map(stemmed, pairs), links, strict=True):
            counts.update((english[i], hindi[j]) for i, j in found)
        pooled: Counter[tuple[str, str]] = Counter()
        for (a, b), count in counts.items():
            pooled[a[:PREFIX], b[:PREFIX]] += count
        _raise_to(self.stems, _strengths(counts))
        _raise_to(self.prefixes, _strengths(pooled))


def stemmed(pair: Pair) -> tuple[list[str], list[str]]:
    """Give the stems of the English words and of the Hindi words in `pair`."""
    return list(map(_english_stem, pair[0])), list(map(_hindi_stem, pair[1]))


@lru_cache(maxsize=100_000)
def _english_stem(word: str) -> str:
    word = fold(word)
    return word if word in closed.ENGLISH else _without(word, _ENGLISH_ENDINGS, shortest=3)


@lru_cache(maxsize=100_000)
def _hindi_stem(word: str) -> str:
    word = fold(word)
    return word if word in closed.HINDI else _without(word, _HINDI_ENDINGS, shortest=2)


def _without(word: str, endings: Sequence[str], shortest: int) -> str:
    for ending in endings:
        if word.endswith(ending) and len(word) - len(ending) >= shortest:
            return word.removesuffix(ending)
    return word


def _raise_to(table: Strengths, strengths: Iterable[tuple[tuple[str, str], float]]) -> None:
    for pair, strength in strengths:
        table[pair] = max(table.get(pair, 0), strength)


def _strengths(counts: Counter[tuple[str, str]]) -> Iterator[tuple[tuple[str, str], float]]:
    """Score each pair by the geometric mean of P(Hindi | English) and P(English | Hindi)."""
    english: Counter[str] = Counter()
    hindi: Counter[str] = Counter()
    for (a, b), count in counts.items():
        english[a] += count
        hindi[b] += count
    for (a, b), count in counts.items():
        yield (a, b), (count - _DISCOUNT) / sqrt(english[a] * hindi[b])
