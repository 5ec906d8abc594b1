"""Gold and predicted labels side by side, with the measures that suit each kind of layer."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from math import fsum
from operator import eq
from typing import Any, ClassVar, NamedTuple, Self

from spacy_indic_hmm.corpus import features
from spacy_indic_hmm.corpus.layers import matches
from spacy_indic_hmm.corpus.layers.matches import Matches

Knows = Callable[[Sequence[str]], list[bool]]
"""Given a list of words, says for each whether it occurred in the training corpus."""
LabelRows = Sequence[Sequence[str | None]]

ALL_FEATURES = "all features"
WRONG_HEAD = " (wrong head)"
"""Follows a predicted relation that was attached to the wrong word."""


class Headline(NamedTuple):
    """One row of a report's summary: a `measure` and its `share`, out of `total` items."""

    measure: str
    share: float
    total: int


@dataclass(frozen=True)
class Outcome:
    """One layer of a test set, scored by accuracy. Every field has a row for each sentence."""

    words: Sequence[list[str]]
    gold: LabelRows
    predicted: LabelRows
    known: Sequence[Sequence[bool]] | None = None
    """Whether the training corpus had each word."""

    measure: ClassVar[str] = "accuracy"
    """The name of the main score."""

    @staticmethod
    def joined(parts: Sequence["Outcome"]) -> "Outcome":
        """Pool the outcomes of several `parts` of a test set, such as its folds."""
        return type(parts[0])(
            [row for part in parts for row in part.words],
            [row for part in parts for row in part.gold],
            [row for part in parts for row in part.predicted],
            [row for part in parts for row in part.known or ()] or None,
        )

    def with_known(self, knows: Knows | None) -> Self:
        """Give a copy that tells known words from unknown ones, by asking `knows`."""
        if not knows:
            return self
        types = list(set(chain.from_iterable(self.words)))
        known = dict(zip(types, knows(types), strict=True))
        return replace(self, known=[list(map(known.__getitem__, words)) for words in self.words])

    @cached_property
    def confusion(self) -> matches.Confusion:
        return matches.confusion(self.gold, self.predicted)

    @cached_property
    def by_label(self) -> dict[str, Matches]:
        return matches.label_matches(self.confusion)

    @property
    def listed(self) -> dict[str, Matches]:
        """The rows of a report's table of precision and recall."""
        return self.by_label

    @property
    def overall(self) -> Matches:
        return Matches.total(self.by_label.values())

    @property
    def score(self) -> float:
        """The main score, from 0 to 1."""
        return self.overall.recall

    def by_sentence(self) -> list[tuple[int, int]]:
        """The numerator and the denominator that each sentence adds to `score`."""
        rows = zip(self.gold, self.predicted, strict=True)
        rights = ([a == b for a, b in zip(*pair, strict=True) if a] for pair in rows)
        return [(sum(row), len(row)) for row in rights]

    def among(self, *, known: bool) -> Matches:
        """Score only the words seen in training if `known` is true, or else only unseen words."""
        right, wrong = (self._tally[True, is_right, known] for is_right in (True, False))
        return Matches(right, right + wrong, right + wrong)

    @cached_property
    def _tally(self) -> Counter[tuple[bool, bool, bool]]:
        """Count the words by whether they have a gold label, are right, and are known."""
        gold, predicted = list(chain.from_iterable(self.gold)), chain.from_iterable(self.predicted)
        known = chain.from_iterable(self.known or ())
        return Counter(zip(map(bool, gold), map(eq, gold, predicted), known, strict=False))

    def headlines(self) -> list[Headline]:
        """The rows of a report's summary."""
        return [
            Headline(f"{self.measure}, {name} words", part.recall, part.gold)
            for name, part in self._word_groups()
        ]

    def to_json(self) -> dict[str, Any]:
        """The scores, as `indic-hmm evaluate --json` gives them."""
        listed = self.listed
        return self._overall_json() | {
            "macro_f1": fsum(one.f1 for one in listed.values()) / (len(listed) or 1),
            "weighted_f1": matches.weighted_f1(listed.values()),
            "labels": {label: one.to_json() for label, one in listed.items()},
        }

    def _overall_json(self) -> dict[str, Any]:
        groups: dict[str, Any] = {
            name: {self.measure.lower(): part.recall if part.gold else None, "support": part.gold}
            for name, part in self._word_groups()
        }
        return {**groups.pop("all"), **groups}

    def _word_groups(self) -> Iterable[tuple[str, Matches]]:
        yield "all", self.overall
        if self.known:
            yield "known", self.among(known=True)
            yield "unknown", self.among(known=False)


class SpanOutcome(Outcome):
    """BIO labels, scored by the F1 of whole spans."""

    def with_known(self, knows: Knows | None) -> Self:
        """A span of several words is neither known nor unknown."""
        return self

    @cached_property
    def by_label(self) -> dict[str, Matches]:
        return matches.chunk_matches(self.gold, self.predicted)

    @property
    def score(self) -> float:
        return self.overall.f1

    def by_sentence(self) -> list[tuple[int, int]]:
        pairs = map(matches.scored_chunks, self.gold, self.predicted)
        return [(2 * len(wanted & found), len(wanted) + len(found)) for wanted, found in pairs]

    def headlines(self) -> list[Headline]:
        total = self.overall
        return [
            Headline("precision", total.precision, total.predicted),
            Headline("recall", total.recall, total.gold),
            Headline("F1", total.f1, total.gold),
        ]

    def _overall_json(self) -> dict[str, Any]:
        return self.overall.to_json()


class StringOutcome(Outcome):
    """Values such as lemmas, which are too many to be listed one by one."""

    @property
    def listed(self) -> dict[str, Matches]:
        return {}

    def to_json(self) -> dict[str, Any]:
        return self._overall_json()


class FeatureOutcome(Outcome):
    """Morphological features, scored as whole bundles, on `agreement`, and feature by feature."""

    @property
    def listed(self) -> dict[str, Matches]:
        return matches.feature_matches(self.confusion)

    @cached_property
    def answers(self) -> dict[str, Matches]:
        """For each feature, and for all together, how often it is set and right where it is due."""
        each = matches.feature_matches(self.confusion, only_in_gold=True)
        return {ALL_FEATURES: Matches.total(each.values()), **each}

    @property
    def agreement(self) -> float:
        """The share of words whose gender, number, person and case are all right."""
        part = partial(features.only, names=features.AGREEMENT)
        right = sum(n for (a, b), n in self.confusion.items() if part(a) == part(b))
        return right / (self.confusion.total() or 1)

    def headlines(self) -> list[Headline]:
        name = "accuracy, gender, number, person and case"
        rows = [*super().headlines(), Headline(name, self.agreement, self.confusion.total())]
        for feature, one in self.answers.items():
            rows.append(Headline(f"precision, {feature}", one.precision, one.predicted))
            rows.append(Headline(f"coverage, {feature}", one.coverage, one.gold))
        return rows

    def _overall_json(self) -> dict[str, Any]:
        own = {
            x: {"precision": y.precision, "coverage": y.coverage} for x, y in self.answers.items()
        }
        return super()._overall_json() | {"agreement": self.agreement, "where_set": own}


class HeadOutcome(StringOutcome):
    """The unlabelled attachment score: the share of words that have the right head."""

    measure = "UAS"


class RelationOutcome(Outcome):
    """The labelled attachment score: the share of words with the right head and relation."""

    measure = "LAS"

    @cached_property
    def by_label(self) -> dict[str, Matches]:
        """A relation with the wrong head counts as predicted, and as wrong."""
        right, predicted, gold = Counter[str](), Counter[str](), Counter[str]()
        for label, one in matches.label_matches(self.confusion).items():
            for counter, count in zip((right, predicted, gold), one, strict=True):
                counter[label.removesuffix(WRONG_HEAD)] += count
        return matches.by_label(right, predicted, gold)
