"""Count what a system got right. A word that has no gold label is not counted."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, starmap
from operator import attrgetter
from typing import Any, NamedTuple

from spacy_indic_hmm.corpus import chunks, features
from spacy_indic_hmm.corpus.chunks import Chunk

Labelled = Iterable[Sequence[str | None]]
"""The labels of each sentence."""
Confusion = Counter[tuple[str, str]]
"""Counts of (gold label, predicted label)."""

NO_LABEL = "(none)"
"""Stands for the prediction where a word was given no label."""


class Matches(NamedTuple):
    """How many items were `predicted`, how many are `gold`, and how many of them are `right`.

    The scores run from 0 to 1. As in scikit-learn and seqeval, a score with no items is 0.
    """

    right: int = 0
    predicted: int = 0
    gold: int = 0

    @classmethod
    def total(cls, parts: Iterable["Matches"]) -> "Matches":
        """Add up the counts of `parts`."""
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def precision(self) -> float:
        return self.right / (self.predicted or 1)

    @property
    def recall(self) -> float:
        return self.right / (self.gold or 1)

    @property
    def coverage(self) -> float:
        return self.predicted / (self.gold or 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.predicted + self.gold or 1)

    def to_json(self) -> dict[str, Any]:
        shares = {name: getattr(self, name) for name in ("precision", "recall", "f1")}
        return shares | {"support": self.gold}


def confusion(gold: Labelled, predicted: Labelled) -> Confusion:
    """Count each pair of a word's `gold` label and its `predicted` label."""
    counts: Confusion = Counter()
    pairs = zip(chain.from_iterable(gold), chain.from_iterable(predicted), strict=True)
    for (right, guess), count in Counter(pairs).items():
        if right:
            counts[right, guess or NO_LABEL] += count
    return counts


def label_matches(counts: Confusion) -> dict[str, Matches]:
    """Score each label from the confusion `counts`. The commonest gold label comes first."""
    right, predicted, gold = Counter[str](), Counter[str](), Counter[str]()
    for (label, guess), count in counts.items():
        gold[label] += count
        predicted[guess] += count
        right[label] += count * (label == guess)
    del predicted[NO_LABEL]
    return by_label(right, predicted, gold)


def feature_matches(counts: Confusion, *, only_in_gold: bool = False) -> dict[str, Matches]:
    """Score each morphological feature, such as Case, separately, as spaCy does.

    `counts` is the confusion of whole bundles, such as "Case=Nom|Number=Sing". With `only_in_gold`,
    a feature counts as predicted only where the gold has it too. So `precision` is the share that
    is right where set, and `coverage` the share that is set.
    """
    totals = Counter[str](), Counter[str](), Counter[str]()
    for pair, count in counts.items():
        gold, predicted = map(features.parse, pair)
        right = [name for name in gold if predicted.get(name) == gold[name]]
        answered = [name for name in predicted if name in gold or not only_in_gold]
        for counter, names in zip(totals, (right, answered, gold), strict=True):
            counter.update(dict.fromkeys(names, count))
    return by_label(*totals)


def weighted_f1(matches: Collection[Matches]) -> float:
    """Average the F1 of the labels' `matches`, weighted by how often each label is gold."""
    return sum(one.f1 * one.gold for one in matches) / (Matches.total(matches).gold or 1)


def scored_chunks(
    gold: Sequence[str | None], predicted: Sequence[str | None]
) -> tuple[set[Chunk], set[Chunk]]:
    """Decode a sentence's `gold` and `predicted` labels into two sets of chunks.

    A predicted chunk is dropped if it covers a word that has no gold label.
    """
    found = chunks.decode(predicted)
    if None in gold:
        found = [chunk for chunk in found if None not in gold[chunk.start : chunk.end]]
    return set(chunks.decode(gold)), set(found)


def chunk_matches(gold: Labelled, predicted: Labelled) -> dict[str, Matches]:
    """Score each phrase label. A `predicted` chunk must match a `gold` one in bounds and label."""
    spans = list[Chunk](), list[Chunk](), list[Chunk]()
    for wanted, found in starmap(scored_chunks, zip(gold, predicted, strict=True)):
        for gathered, own in zip(spans, (wanted & found, found, wanted), strict=True):
            gathered += own
    return by_label(*(Counter(map(attrgetter("label"), some)) for some in spans))


def by_label(
    right: Counter[str], predicted: Counter[str], gold: Counter[str]
) -> dict[str, Matches]:
    """Join the counts of `right`, `predicted` and `gold` items, with the commonest label first."""
    labels = sorted({*gold, *predicted}, key=lambda label: (-gold[label], label))
    return {label: Matches(right[label], predicted[label], gold[label]) for label in labels}
