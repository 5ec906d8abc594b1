"""Accuracy, precision, recall and F, as shares from 0 to 1. A word without gold does not count."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from spacy_indic_hmm.corpus import chunks, features
from spacy_indic_hmm.corpus.chunks import Chunk
from spacy_indic_hmm.corpus.tagsets import TAGSETS, detect_tagset

Labelled = Iterable[Sequence[str | None]]
"""Each sentence's labels."""
Confusion = Counter[tuple[str, str]]
"""Counts of (gold label, predicted label)."""

NO_LABEL = "(none)"
"""Stands for the prediction where a word was given none."""

_MOST_UNKNOWN_TAGS = 0.1
"""A model of a small corpus lacks some rare tags. Beyond this share, the tagsets differ."""


class Matches(NamedTuple):
    """As in scikit-learn and seqeval, a share of nothing is 0."""

    right: int = 0
    predicted: int = 0
    gold: int = 0

    @classmethod
    def total(cls, parts: Iterable["Matches"]) -> "Matches":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def precision(self) -> float:
        return self.right / (self.predicted or 1)

    @property
    def recall(self) -> float:
        return self.right / (self.gold or 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.predicted + self.gold or 1)


def confusion(gold: Labelled, predicted: Labelled) -> Confusion:
    sentences = (zip(*both, strict=True) for both in zip(gold, predicted, strict=True))
    pairs = chain.from_iterable(sentences)
    return Counter((right, guess or NO_LABEL) for right, guess in pairs if right)


def accuracy(gold: Labelled, predicted: Labelled) -> float:
    return Matches.total(label_matches(confusion(gold, predicted)).values()).recall


def label_matches(counts: Confusion) -> dict[str, Matches]:
    """The commonest gold label comes first."""
    right, predicted, gold = Counter[str](), Counter[str](), Counter[str]()
    for (label, guess), count in counts.items():
        gold[label] += count
        predicted[guess] += count
        right[label] += count * (label == guess)
    del predicted[NO_LABEL]
    return _by_label(right, predicted, gold)


def feature_matches(counts: Confusion) -> dict[str, Matches]:
    """By feature, such as Case, as spaCy scores them: a value is right or wrong as a whole."""
    totals = Counter[str](), Counter[str](), Counter[str]()
    for pair, count in counts.items():
        gold, predicted = (features.parse(feats).items() for feats in pair)
        for counter, items in zip(totals, (gold & predicted, predicted, gold), strict=True):
            counter.update({name: count for name, _ in items})
    return _by_label(*totals)


def weighted_f1(matches: Collection[Matches]) -> float:
    """The labels' F, each counted as often as it is gold."""
    return sum(one.f1 * one.gold for one in matches) / (Matches.total(matches).gold or 1)


def scored_chunks(
    gold: Sequence[str | None], predicted: Sequence[str | None]
) -> tuple[set[Chunk], set[Chunk]]:
    """One sentence's gold and predicted chunks, in any encoding, where the gold is known."""
    found = chunks.decode(predicted)
    if None in gold:
        found = [chunk for chunk in found if None not in gold[chunk.start : chunk.end]]
    return set(chunks.decode(gold)), set(found)


def chunk_matches(gold: Labelled, predicted: Labelled) -> dict[str, Matches]:
    """By phrase label. A chunk is right if both of its ends and its label are."""
    counts = Counter[str](), Counter[str](), Counter[str]()
    for wanted, found in (scored_chunks(*both) for both in zip(gold, predicted, strict=True)):
        for counter, spans in zip(counts, (wanted & found, found, wanted), strict=True):
            counter.update(span.label for span in spans)
    return _by_label(*counts)


def chunk_score(gold: Labelled, predicted: Labelled) -> Matches:
    """Labelled precision, recall and F1 over all chunks, as at CoNLL-2000."""
    return Matches.total(chunk_matches(gold, predicted).values())


def _by_label(
    right: Counter[str], predicted: Counter[str], gold: Counter[str]
) -> dict[str, Matches]:
    labels = sorted({*gold, *predicted}, key=lambda label: (-gold[label], label))
    return {label: Matches(right[label], predicted[label], gold[label]) for label in labels}


def tagset_advice(
    gold_tags: Counter[str], model_labels: Collection[str], model_tagset: str | None
) -> str | None:
    """If a low score would come from a difference of tagsets, say so and name the cure."""
    tags = Counter({tag: count for tag, count in gold_tags.items() if tag})
    unknown = Counter({tag: count for tag, count in tags.items() if tag not in model_labels})
    if unknown.total() <= _MOST_UNKNOWN_TAGS * tags.total():
        return None
    examples = ", ".join(str(tag) for tag, _ in unknown.most_common(4))
    cause = (
        f"{unknown.total() / tags.total():.0%} of the gold tags are unknown to the model "
        f"({examples}), so it cannot get them right."
    )
    return f"{cause} {_cure(detect_tagset(tags), model_tagset)}"


def _cure(gold: str | None, model: str | None) -> str:
    if not gold or not model:
        return (
            "Train on tags like these, or map both sides to one tagset: nltk_ext.map_tags and "
            f"indic-hmm evaluate --tagset know {', '.join(TAGSETS)}."
        )
    command = f"nltk_ext.map_tags(sentences, {model!r}) or indic-hmm evaluate --tagset {model}"
    if gold == model:
        return f"Train on sentences with these tags or, if they are misspelt, use {command}."
    return f"The corpus has {gold} tags and the model {model} tags. Map them with {command}."
