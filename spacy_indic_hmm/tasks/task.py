"""What the three tasks share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np

from spacy_indic_hmm.corpus.sentence import Labels, Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.dataset import Columns, Constraints
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.estimators.options import Options
from spacy_indic_hmm.tasks.ruled import RuledLabeller
from spacy_indic_hmm.trellis.paths import Paths

T = TypeVar("T")

NOISY_RATE = 0.05
"""Smaller steps suit code-mixed text, and tags with a tagger's errors."""


def layer(sentences: Iterable[Sentence], name: str) -> list[Labels]:
    """Each sentence's labels, with None for those that are missing or empty."""
    layers = [getattr(s, name) or [None] * len(s.words) for s in sentences]
    return [[label or None for label in labels] if "" in labels else labels for labels in layers]


def given_layer(sentences: Iterable[Sentence], name: str) -> list[Labels | None] | None:
    """Each sentence's labels as they are, or None if none has any."""
    layers = [getattr(sentence, name) for sentence in sentences]
    return layers if any(layers) else None


def has_layer(sentences: Iterable[Sentence], name: str) -> bool:
    return any(any(getattr(sentence, name) or ()) for sentence in sentences)


def options_for(
    given: Mapping[str, Any], base: Labeller | None, rate: float | None = None
) -> Options:
    """`rate` replaces the usual default."""
    options = (base.options if base else Options()).updated(given)
    if rate and not base and options.method == "discriminative" and given.get("rate") is None:
        return replace(options, rate=rate)
    return options


def regroup(flat: Iterable[T], sentences: Iterable[Sequence[object]]) -> list[list[T]]:
    items = iter(flat)
    return [list(islice(items, len(sentence))) for sentence in sentences]


def flatten(labels: Sequence[Labels | None], sentences: Sequence[Sequence[str]]) -> Labels:
    """Run given labels together, after checking that they fit the words."""
    if len(labels) != len(sentences):
        raise IndicHmmError(f"There are {len(sentences)} sentences, but labels for {len(labels)}.")
    for given, words in zip(labels, sentences, strict=True):
        if given is not None and (isinstance(given, str) or len(given) != len(words)):
            raise IndicHmmError(
                f"Give one label for each of {len(words)} words, not {given!r:.60}."
            )
    pairs = zip(labels, sentences, strict=True)
    return list(chain.from_iterable(given or [None] * len(words) for given, words in pairs))


def confidence(
    labeller: RuledLabeller,
    paths: Paths,
    sentences: list[list[str]],
    columns: Columns,
    constraints: Constraints,
) -> list[list[float]]:
    """The posterior probability of each label on the paths."""
    table, chosen = labeller.probabilities(sentences, columns, constraints), paths.array()
    return regroup(table[np.arange(len(chosen)), chosen].tolist(), sentences)


def set_layer(sentences: Sequence[Sentence], name: str, labels: Sequence[object]) -> None:
    for sentence, own in zip(sentences, labels, strict=True):
        setattr(sentence, name, own)
