"""A lexicon that also guesses at unlisted words, from the listed ones that end alike.

The guess is the successive abstraction of Brants's TnT (2000): each longer suffix refines the
estimate from the shorter one, here with Witten-Bell weights.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks.morphology.suffix_index import LONGEST_SUFFIX, SuffixIndex

Entries = Mapping[tuple[str, str], str]
"""From (class, folded word) to an outcome. No string may have a tab or a line break."""

ANY_TEXT = r"[^\t]*+"

_CONTEXT = 3
_RAREST = 0.002
"""An outcome with a smaller share of a suffix's words is left to the longer suffixes."""
_CERTAIN = 1000
"""A count that outweighs all that the shorter suffixes say."""
_WITTEN_BELL = 1.0
_FOLDS, _MOST_TRIED = 4, 10_000
_LEAST_GAIN = 5
"""A base's suffixes are dropped only if that gets at least this many more words right."""
_ENCODING = "utf-16-le"
"""For Indic text, UTF-16 is a third shorter than UTF-8 and quicker to decode."""


class SuffixTable:
    """Maps a word of some class to an outcome: a lemma edit, or morphological features.

    Keys are a class, a tab, and a whole word (in `words`) or its last letters (in `suffixes`). A
    value of `words` is an outcome. A value of `suffixes` is tab-separated pairs of an outcome and
    the number of words that have it.
    """

    def __init__(self, words: dict[str, str], suffixes: dict[str, str]) -> None:
        self.words, self._suffixes = words, suffixes
        self._estimates, self._best = Memo(self._estimate), Memo(self._likeliest)

    @classmethod
    def learn(
        cls,
        entries: Entries,
        base: Self | None = None,
        reach: Callable[[str], int] = lambda _: 0,
        context: int = _CONTEXT,
    ) -> Self:
        """Make a table that lists `entries` and counts their suffixes.

        `reach` says how many of a word's last characters an outcome depends on. `base` is a table
        to adapt. Its words are always kept, but its suffixes are dropped if they make guesses
        worse, as another language's suffixes do. A suffix has at most `context` characters besides
        those that it reaches.
        """
        if base and cls._misleads(base, entries, reach):
            base = cls(base.words, {})
        return cls._counted(entries, base, reach, context)

    @classmethod
    def _misleads(cls, base: Self, entries: Entries, reach: Callable[[str], int]) -> bool:
        """Cross-validate, with and without the base's suffixes, on words that it does not list."""
        items, gain = list(entries.items())[:_MOST_TRIED], 0
        for fold in range(_FOLDS):
            rest = dict(item for place, item in enumerate(items) if place % _FOLDS != fold)
            joint, alone = (cls._counted(rest, x, reach) for x in (cls({}, base._suffixes), None))
            gain += sum(
                (alone.best(name, word) == outcome) - (joint.best(name, word) == outcome)
                for (name, word), outcome in items[fold::_FOLDS]
                if f"{name}\t{word}" not in base.words
            )
        return gain >= _LEAST_GAIN

    @classmethod
    def _counted(
        cls,
        entries: Entries,
        base: Self | None,
        reach: Callable[[str], int],
        context: int = _CONTEXT,
    ) -> Self:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for (name, word), outcome in entries.items():
            counts[f"{name}\t"][outcome if not reach(outcome) else ""] += 1
            for size in range(1, min(len(word), LONGEST_SUFFIX) + 1):
                counts[f"{name}\t{word[-size:]}"][outcome if size >= reach(outcome) else ""] += 1
        suffixes = dict(base._suffixes) if base else {}
        for key in _telling(counts, reach, context):
            suffixes[key] = _spelt(counts[key] + Counter(dict(_parsed(suffixes.get(key, "")))))
        words = {f"{name}\t{word}": outcome for (name, word), outcome in entries.items()}
        return cls((base.words if base else {}) | words, suffixes)

    def with_words(self, words: dict[str, str]) -> Self:
        """Give a copy that has the same suffixes, but lists `words` in place of this table's."""
        return type(self)(words, self._suffixes)

    def guess(self, name: str, word: str) -> Mapping[str, float]:
        """Give each outcome's probability for `word` in the class `name`, by its suffixes alone."""
        return self._estimates[self._index.longest(name, word)]

    def best(self, name: str, word: str) -> str | None:
        """Give the likeliest outcome that `guess` finds for `word` in the class `name`, if any."""
        return self._best[self._index.longest(name, word)]

    @cached_property
    def _index(self) -> SuffixIndex:
        return SuffixIndex(self._suffixes)

    def _likeliest(self, key: str) -> str | None:
        chances = self._estimates[key]
        return max(chances, key=chances.__getitem__, default=None)

    def shared_items(self, name: str, least: float) -> dict[str, str]:
        """Give suffixes for a class `name` of this table, whose outcomes are items between bars.

        A suffix's new outcome has the items whose probability is `least` or more. A suffix is left
        out if the next shorter one says the same.
        """

        def shared(suffix: str) -> str:
            chances = Counter[str]()
            for outcome, chance in self.guess(name, suffix).items():
                chances.update(dict.fromkeys(outcome.split("|"), chance))
            return "|".join(sorted(x for x, chance in chances.items() if chance >= least)) or "_"

        own = (key.partition("\t")[2] for key in self._suffixes if key.startswith(f"{name}\t"))
        found = {suffix: shared(suffix) for suffix in own}
        new = (x for x in found if not x or found[x] != shared(x[1:]))
        return {f"{name}\t{suffix}": f"{found[suffix]}\t{_CERTAIN}" for suffix in new}

    def with_suffixes(self, suffixes: Mapping[str, str]) -> Self:
        """Give a copy that also has `suffixes`, as `shared_items` gives them."""
        return type(self)(self.words, {**self._suffixes, **suffixes})

    def decisive(self) -> Self:
        """Give a copy with the same `best` guesses, keeping only suffixes that change a guess."""
        kept = {}
        for key in self._suffixes:
            name, _, suffix = key.partition("\t")
            best = self.best(name, suffix)
            if best and not (suffix and best == self.best(name, suffix[1:])):
                kept[key] = f"{best}\t{dict(_parsed(self._suffixes[key])).get(best, 0) + 1}"
        return type(self)(self.words, kept)

    def _estimate(self, key: str) -> Mapping[str, float]:
        name, _, suffix = key.partition("\t")
        shorter = self.guess(name, suffix[1:]) if suffix else {}
        counts = dict(_parsed(self._suffixes.get(key, "")))
        weight = _WITTEN_BELL * len(counts) * bool(shorter)
        total = sum(counts.values()) + weight
        shares = {
            x: (counts.get(x, 0) + weight * shorter.get(x, 0)) / total
            for x in {**counts, **shorter}
        }
        return {x: share for x, share in shares.items() if x and share >= _RAREST}

    def to_arrays(self) -> Arrays:
        return pack("words", self.words) | pack("suffixes", self._suffixes)

    @classmethod
    def from_arrays(cls, arrays: Arrays, outcome: str = ANY_TEXT) -> Self:
        """Rebuild a table from the `arrays` that `to_arrays` gave.

        `outcome` is a regular expression that every outcome of an undamaged table matches.
        """
        counts = pairs_of(f"(?:{outcome})?", "[1-9][0-9]{0,11}")
        return cls(unpack("words", arrays, outcome), unpack("suffixes", arrays, counts))


def _telling(
    counts: Mapping[str, Counter[str]], reach: Callable[[str], int], context: int
) -> Iterator[str]:
    """Give the suffixes that say more than the next shorter one, and end more than one word."""
    for key, own in counts.items():
        name, _, suffix = key.partition("\t")
        if not suffix:
            yield key
        elif own.total() > 1 or len(suffix) == max(map(reach, own)):
            shorter = counts[f"{name}\t{suffix[1:]}"]
            is_near = len(suffix) <= context + max(map(reach, own))
            if is_near and own.keys() != {""} and len(own.keys() | shorter.keys()) > 1:
                yield key


def _spelt(counts: Counter[str]) -> str:
    least = _RAREST * counts.total()
    return "\t".join(f"{outcome}\t{n}" for outcome, n in counts.most_common() if n >= least)


def _parsed(text: str) -> Iterable[tuple[str, int]]:
    items = text.split("\t")
    return zip(items[::2], map(int, items[1::2]), strict=False)


def pack(name: str, table: Mapping[str, str]) -> Arrays:
    """Store `table` as three arrays, whose names begin with `name`.

    They hold the keys, the distinct values, and the index of each key's value. The keys are sorted,
    since similar neighbours compress well.
    """
    keys = sorted(table)
    values = list(dict.fromkeys(map(table.__getitem__, keys)))
    numbers = {value: number for number, value in enumerate(values)}
    places = np.array([numbers[table[key]] for key in keys], np.uint32)
    narrow = places.astype(np.uint16) if len(values) < 2**16 else places
    return {f"{name}.keys": _text(keys), f"{name}.values": _text(values), f"{name}.places": narrow}


def unpack(name: str, arrays: Arrays, pattern: str = ".*") -> dict[str, str]:
    """Rebuild the table that `pack` stored under `name` in `arrays`.

    Each value must match the regular expression `pattern`, so that a damaged file fails on loading
    rather than in use.
    """
    keys, values = (_lines(arrays[f"{name}.{part}"]) for part in ("keys", "values"))
    if not all(map(re.compile(pattern).fullmatch, values)):
        raise ValueError(f"its table of {name} has a malformed entry")
    return dict(zip(keys, map(values.__getitem__, arrays[f"{name}.places"].tolist()), strict=True))


def pairs_of(first: str, second: str) -> str:
    """Give a regular expression for any number of pairs of the patterns `first` and `second`.

    All the items are parted by tabs.
    """
    return rf"(?:{first}\t{second}(?:\t{first}\t{second})*)?"


def _text(lines: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join([*lines, ""]).encode(_ENCODING, "surrogatepass"), np.uint8)


def _lines(text: NDArray[np.uint8]) -> list[str]:
    return text.tobytes().decode(_ENCODING, "surrogatepass").split("\n")[:-1]
