"""The joint model of native words and their roman spellings: an n-gram model of graphones."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random
from typing import Self

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.spelling.alignment import LetterAligner
from spacy_indic_hmm.spelling.ngrams import Ngrams
from spacy_indic_hmm.spelling.pair_decoder import PairDecoder

Pair = tuple[str, str]
"""A native word and a roman spelling of it, or pieces of both."""

_ORDER = 5
_MOST_ALIGNED = 20_000
"""EM learns the letters' spellings from a sample of this many pairs."""
_MOST_GRAPHONES = 5_000
_PAIRS_A_USE = 25_000
"""A graphone must be used once for every so many pairs. Rarer ones come from faulty pairs."""
_PAIRS_OF_A_BASE, _MOST_SHARE = 3_000, 0.5
"""In adapting, a base weighs as much as this many new pairs, but never less than they do."""
_BEAM = 8


class PairModel:
    """`ngrams` over the `graphones`, of which the first is the empty pair for a word's edges."""

    def __init__(self, graphones: Sequence[Pair], ngrams: Ngrams) -> None:
        if not graphones or any(graphones[0]) or not all(map(all, graphones[1:])):
            raise ValueError("a graphone is empty")
        self.graphones, self.ngrams = graphones, ngrams
        self.natives, self.romans = zip(*graphones, strict=True)

    @classmethod
    def train(
        cls, pairs: Sequence[Pair], most: int, base: Self | None = None, known: Iterable[Pair] = ()
    ) -> Self:
        """Learn the distinct `pairs`, and keep the `most` useful n-grams.

        With a `base`, mix the two models. `known` are pairs that the base has learned, which show
        how to align the new ones.
        """
        aligner = LetterAligner([*Random(0).sample(pairs, min(len(pairs), _MOST_ALIGNED)), *known])
        aligned = [cut for pair in pairs if (cut := aligner.graphones(*pair))]
        if not aligned:
            raise IndicHmmError("No pair can be aligned. Is each a word and its roman spelling?")
        old = base.graphones if base else [("", "")]
        graphones = list(dict.fromkeys([*old, *_common(aligned)]))
        numbers = {graphone: number for number, graphone in enumerate(graphones)}
        coded = [[numbers[x] for x in cut] for cut in aligned if all(x in numbers for x in cut)]
        ngrams = Ngrams.train(coded, len(graphones), _ORDER, most)
        share = min(len(coded) / (len(coded) + _PAIRS_OF_A_BASE), _MOST_SHARE)
        return cls(graphones, (base.ngrams.mixed(ngrams, share) if base else ngrams).rounded())

    @cached_property
    def to_roman(self) -> PairDecoder:
        """The decoder that reads native words."""
        return PairDecoder(self.ngrams, self.natives, self.romans, _BEAM)


def _common(aligned: Sequence[Sequence[Pair]]) -> list[Pair]:
    """Give the graphones that are used often enough, and the commonest one for any rare letter."""
    counts = Counter(graphone for cut in aligned for graphone in cut).most_common(_MOST_GRAPHONES)
    letters = {native: (native, roman) for (native, roman), _ in counts[::-1] if len(native) == 1}
    least = len(aligned) / _PAIRS_A_USE
    return [x for x, count in counts if count >= least or letters.get(x[0]) == x]
