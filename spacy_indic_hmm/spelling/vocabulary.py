"""What native text says about words: which exist, how common they are, and which stand together."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.spelling.ngrams import EDGE, Ngrams
from spacy_indic_hmm.spelling.packing import Numbers
from spacy_indic_hmm.spelling.pair_model import PairModel
from spacy_indic_hmm.spelling.word_trie import WordTrie
from spacy_indic_hmm.text.kinds import kind

STEP = 0.5
"""The logarithms of a vocabulary are rounded to multiples of this."""

COLUMNS = ("frequencies", "marginals")

_NUMBER, _OTHER = "0", "-"
_STOPS = ".,;:!?|…।॥۔،؟"
"""A phrase begins after these marks. After a bracket or a quotation mark, it may go on."""
_LEAST_COUNT = 12
"""A word or an ending has a class of its own if it occurs this often."""
_MOST_CLASSES = 6_000
_UNSPELT = -60.0


class WeightedText(NamedTuple):
    """`sentences` of plain native words and other tokens, each of which counts `weight` times."""

    sentences: Sequence[Sequence[str]]
    weight: float = 1.0


@dataclass(frozen=True, eq=False)
class KnownWords:
    """The sorted `words` of a language, with two natural logarithms for each."""

    words: list[str]
    frequencies: Numbers
    """The word's share of text."""
    marginals: Numbers
    """The probability that the pair model gives the word, over all its spellings."""

    def __post_init__(self) -> None:
        if {len(getattr(self, name)) for name in COLUMNS} != {len(self.words)}:
            raise ValueError("the vocabulary's columns differ in length")

    @classmethod
    def of(cls, shares: Mapping[str, float], pairs: PairModel) -> Self:
        """Make a vocabulary from the words' `shares` of text, for the model `pairs`."""
        words, decode = sorted(shares), pairs.to_roman.decode
        spellings = ([score for *_, score in decode(word, 8)] or [_UNSPELT] for word in words)
        marginals = np.fromiter(map(np.logaddexp.reduce, spellings), float)
        frequencies = np.log([shares[word] for word in words])
        return cls(words, _rounded(frequencies), _rounded(marginals))

    @cached_property
    def trie(self) -> WordTrie:
        return WordTrie(self.words)

    def with_words(self, words: Iterable[str], share: float, pairs: PairModel) -> "KnownWords":
        """Give a copy that also has `words`. A new one gets this `share`, for the model `pairs`."""
        new = self.of({word: share for word in words if self.trie.number(word) < 0}, pairs)
        columns = (np.concatenate([getattr(self, x), getattr(new, x)]) for x in COLUMNS)
        return KnownWords(self.words + new.words, *columns).only({*self.words, *new.words})

    def only(self, words: Container[str]) -> "KnownWords":
        """Give a sorted copy that has only those of its words that are among `words`."""
        kept = sorted((word, number) for number, word in enumerate(self.words) if word in words)
        numbers = [number for _, number in kept]
        return KnownWords([word for word, _ in kept], *(getattr(self, x)[numbers] for x in COLUMNS))

    def frequency(self, word: str) -> float:
        """Give the log of the share of text that `word` has, or -inf if it is unknown."""
        number = self.trie.number(word)
        return float(self.frequencies[number]) if number >= 0 else -np.inf


class WordBigrams:
    """`ngrams` over word classes. A class is a common word, or an ending as in "-ने".

    `classes` names them. The first is "", for stops and for the edges of a sentence.
    """

    def __init__(self, classes: Sequence[str], ngrams: Ngrams) -> None:
        self.classes, self.ngrams = classes, ngrams
        self._numbers = {name: number for number, name in enumerate(classes)}

    @classmethod
    def train(
        cls,
        texts: Sequence[WeightedText],
        counts: Mapping[str, float],
        most: int,
        base: Self | None,
        share: float,
    ) -> Self:
        """Learn the `most` useful pairs of neighbours in `texts`, whose words have these `counts`.

        With a `base`, give a mixture in which `texts` have this `share`.
        """
        common = _commonest(counts)
        endings = Counter[str]()
        for word in counts.keys() - set(common):
            endings.update({f"-{word[-size:]}": 1 for size in (1, 2)})
        new = sorted({*common, *_commonest(endings)}, key=lambda x: (-counts.get(x, endings[x]), x))
        classes = list(dict.fromkeys([*(base.classes if base else ("", _NUMBER, _OTHER)), *new]))
        number = Memo(cls(classes, Ngrams.uniform(len(classes))).class_of, len(counts) + 50_000)
        coded = [list(map(number.__getitem__, words)) for text in texts for words in text.sentences]
        weights = list(chain.from_iterable([x.weight] * len(x.sentences) for x in texts))
        ngrams = Ngrams.train(coded, len(classes), 2, most, weights)
        return cls(classes, (base.ngrams.mixed(ngrams, share) if base else ngrams).rounded())

    def class_of(self, token: str) -> int:
        """Give the number of the class of `token`, a plain native word or anything else."""
        numbers = self._numbers
        if (
            found := numbers.get(token)
            or numbers.get(f"-{token[-2:]}")
            or numbers.get(f"-{token[-1:]}")
        ):
            return EDGE if token == _OTHER else found
        own = kind(token)
        if own == "emoji" or (own == "punct" and token[-1] in _STOPS):
            return EDGE
        return numbers[_NUMBER if own == "number" else _OTHER]


def _rounded(logs: Numbers) -> Numbers:
    return np.minimum(np.rint(logs / STEP) * STEP, 0)


def _commonest(counts: Mapping[str, float]) -> Iterable[str]:
    common = sorted((x for x in counts if counts[x] >= _LEAST_COUNT), key=lambda x: (-counts[x], x))
    return common[:_MOST_CLASSES]
