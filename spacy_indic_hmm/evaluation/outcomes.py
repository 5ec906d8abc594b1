"""Gold and predicted labels side by side, for each of a model's tasks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain

from spacy_indic_hmm.corpus import Labels, Layer, chunks, entities, features
from spacy_indic_hmm.corpus.lemmas import as_gold
from spacy_indic_hmm.evaluation import scores
from spacy_indic_hmm.evaluation.scores import Matches

Knows = Callable[[Sequence[str]], list[bool]]
"""Says whether training had each word."""
LabelRows = Sequence[Sequence[str | None]]


@dataclass(frozen=True)
class Outcome:
    """One layer of a test set: each sentence's `words`, with `gold` and `predicted` labels."""

    words: Sequence[list[str]]
    gold: LabelRows
    predicted: LabelRows
    known: Sequence[Sequence[bool]] | None = None
    """Whether training had each word."""
    of_chunks: bool = False
    """Whether the labels are BIO, and so scored as whole spans."""
    layer: str = ""

    @classmethod
    def joined(cls, parts: Sequence["Outcome"]) -> "Outcome":
        return cls(
            [row for part in parts for row in part.words],
            [row for part in parts for row in part.gold],
            [row for part in parts for row in part.predicted],
            [row for part in parts for row in part.known or ()] or None,
            parts[0].of_chunks,
            parts[0].layer,
        )

    @cached_property
    def confusion(self) -> scores.Confusion:
        return scores.confusion(self.gold, self.predicted)

    @cached_property
    def by_label(self) -> dict[str, Matches]:
        if self.of_chunks:
            return scores.chunk_matches(self.gold, self.predicted)
        return scores.label_matches(self.confusion)

    @property
    def listed(self) -> dict[str, Matches]:
        """What a report lists: features one by one, and no lemmas, which are as many as words."""
        if self.layer == "feats":
            return scores.feature_matches(self.confusion)
        return {} if self.layer == "lemmas" else self.by_label

    def on_agreement(self) -> Matches:
        """Count a word as right if its gender, number, person and case are."""
        agreement = partial(features.only, names=features.AGREEMENT)
        right = sum(n for (a, b), n in self.confusion.items() if agreement(a) == agreement(b))
        return Matches(right, self.confusion.total(), self.confusion.total())

    @property
    def overall(self) -> Matches:
        return Matches.total(self.by_label.values())

    @property
    def score(self) -> float:
        """F1 for chunks, and otherwise accuracy."""
        return self.overall.f1 if self.of_chunks else self.overall.recall

    def among(self, *, known: bool) -> Matches:
        """The known or the unknown words alone."""
        layers = map(chain.from_iterable, (self.gold, self.predicted, self.known or ()))
        rights = [a == b for a, b, seen in zip(*layers, strict=False) if a and seen == known]
        return Matches(sum(rights), len(rights), len(rights))


def compare(
    layer: Layer, words: Sequence[list[str]], gold: LabelRows, found: LabelRows, knows: Knows | None
) -> Outcome:
    """Set aside what is no error: case where the layer ignores it, or labels that a side lacks."""
    if layer.kind == "spans":
        if _only_boundaries(gold) or _only_boundaries(found):
            gold, found = list(map(_boundaries, gold)), list(map(_boundaries, found))
        if layer.name == "entities":  # PER and PERSON are one kind.
            names = entities.equal_kinds(found, entities.kinds_in(gold))
            found = [entities.renamed(list(row), names) for row in found]
        return Outcome(words, gold, found, of_chunks=True)
    if layer.name == "lemmas":
        found = [list(map(as_gold, *rows)) for rows in zip(gold, found, strict=True)]
    if layer.name == "feats":  # The order of features is of no account.
        gold, found = (
            [list(map(features.in_order, row)) for row in rows] for rows in (gold, found)
        )
    if layer.ignores_case:
        labels = sorted(set(filter(None, chain.from_iterable(gold))))
        spelling = {label.lower(): label for label in labels} | {label: label for label in labels}
        found = [[x and spelling.get(x, spelling.get(x.lower(), x)) for x in row] for row in found]
    return Outcome(words, gold, found, knows and _known(knows, words), layer=layer.name)


def _only_boundaries(layer: LabelRows) -> bool:
    labels = set(chain.from_iterable(layer)) - {None, chunks.OUTSIDE}
    return bool(labels) and not any(chunks.split_label(label)[1] for label in labels)


def _boundaries(labels: Sequence[str | None]) -> Labels:
    bare = chunks.encode(chunks.decode(labels), len(labels), labelled=False)
    return [old and new for old, new in zip(labels, bare, strict=True)]


def _known(knows: Knows, sentences: Sequence[list[str]]) -> list[list[bool]]:
    types = list(set(chain.from_iterable(sentences)))
    known = dict(zip(types, knows(types), strict=True))
    return [[known[word] for word in words] for words in sentences]
