"""Learn a transliterator's tables from pairs of spellings and from native text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from math import exp
from typing import Any

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.spelling import corrections
from spacy_indic_hmm.spelling.english import english_odds
from spacy_indic_hmm.spelling.evidence import Evidence
from spacy_indic_hmm.spelling.letters import NativeScript, plain_native
from spacy_indic_hmm.spelling.pair_model import Pair, PairModel
from spacy_indic_hmm.spelling.speller import Speller
from spacy_indic_hmm.spelling.tables import Tables
from spacy_indic_hmm.spelling.vocabulary import KnownWords, WeightedText, WordBigrams
from spacy_indic_hmm.text.folding import fold

_LEAST_TOTAL = 300_000
"""A smaller text is counted as this many words, or each of its words would seem common."""
_WORDS_OF_A_BASE = 200_000
"""In adapting, the base's text weighs as much as this many words of new text."""
_KNOWN_PAIRS = 3_000
_LISTED_WORD = 0.5
"""The count that a word gets for being in a dictionary."""

Weights = Counter[Any]
"""Words with fractional counts."""


@dataclass(frozen=True)
class Limits:
    """How many of each kind of entry a transliterator keeps, of those that are most useful."""

    ngrams: int = 1_000_000
    words: int = 300_000
    bigrams: int = 300_000
    corrections: int = 100_000


def learn(evidence: Evidence, limits: Limits, base: Tables | None = None) -> Tables:
    """Learn tables from `evidence` within `limits`: from scratch, or by adapting `base`."""
    old = base.speller if base else None
    pairs = _pair_model(sorted(evidence.pairs), limits.ngrams, old)
    script = NativeScript("".join(pairs.natives))
    texts = _plain(evidence.texts)
    counts = _word_counts(texts, script)
    share = counts.total() / (counts.total() + _WORDS_OF_A_BASE) if base else 1
    listed = Counter(dict.fromkeys(filter(script.is_word, sorted(evidence.words)), _LISTED_WORD))
    shares = _shares(counts + listed, share, old)
    vocabulary = KnownWords.of(dict(shares.most_common(limits.words)), pairs)
    speller = Speller(pairs, vocabulary, {}, {})
    speller = corrections.corrected(speller, evidence.pairs, evidence.chat, limits.corrections, old)
    bigrams = WordBigrams.train(
        texts, counts, limits.bigrams, base.bigrams if base else None, share
    )
    english = english_odds(evidence.english, speller) or (base.english if base else {})
    return Tables(speller, bigrams, english)


def _pair_model(pairs: list[Pair], most: int, base: Speller | None) -> PairModel:
    if not base:
        if not pairs:
            raise IndicHmmError("There is nothing to learn from: no word has a roman spelling.")
        return PairModel.train(pairs, most)
    if not pairs:
        return base.pairs
    if sum(base.script.is_word(native) for native, _ in pairs) < len(pairs) / 2:
        raise IndicHmmError("The words are in another script than the base model's. Drop the base.")
    words = base.vocabulary.words[:: 1 + len(base.vocabulary.words) // _KNOWN_PAIRS]
    known = [(word, roman) for word in words for roman, _ in base.romans(word, 1)]
    return PairModel.train(pairs, most, base.pairs, known)


def _shares(counts: Mapping[str, float], share: float, base: Speller | None) -> Weights:
    """Give each word's share of text. With a `base`, all of `counts` together get `share`."""
    total = max(sum(counts.values()), 1 if base else _LEAST_TOTAL)
    shares: Weights = Counter({word: share * count / total for word, count in counts.items()})
    if base:
        known = zip(base.vocabulary.words, base.vocabulary.frequencies.tolist(), strict=True)
        shares.update({word: (1 - share) * exp(frequency) for word, frequency in known})
    return shares


def _plain(texts: Iterable[WeightedText]) -> list[WeightedText]:
    plain = Memo(plain_native, 1_000_000).__getitem__
    return [
        WeightedText([list(map(plain, x)) for x in text.sentences], text.weight) for text in texts
    ]


def _word_counts(texts: Iterable[WeightedText], script: NativeScript) -> Weights:
    """Count each word as its texts are weighted.

    A weight says which words people use, and not how they spell. So variants such as फ़ोन and फोन
    share their weighted count in the ratio of their plain counts.
    """
    plain: Weights = Counter()
    weighted = defaultdict[str, float](float)
    for sentences, weight in texts:
        own = {
            x: n for x, n in Counter(chain.from_iterable(sentences)).items() if script.is_word(x)
        }
        plain.update({word: min(weight, 1) * n for word, n in own.items()})
        for word, n in own.items():
            weighted[fold(word)] += weight * n
    variants: Weights = Counter()
    for word, n in plain.items():
        variants[fold(word)] += n
    return Counter({x: n * weighted[fold(x)] / variants[fold(x)] for x, n in plain.items()})
