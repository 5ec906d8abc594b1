"""The options of training and decoding, under the names that every host uses."""

import difflib
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from spacy_indic_hmm.errors import IndicHmmError

CHOICES = {
    "method": ("discriminative", "generative", "conditional"),
    "ngram": (1, 2, 3),
    "smoothing": ("interpolated", "skipgram", "add-epsilon"),
    "decoder": ("viterbi", "greedy", "astar"),
}
DECODING = ("decoder", "beam")
"""These can also be changed after training."""

_RANGES = {
    "epsilon": (1e-30, 1e6),
    "passes": (1, 10_000),
    "rate": (1e-6, 10),
    "dropout": (0, 0.9),
    "seed": (0, 2**63 - 1),
    "beam": (0, math.inf),
}
_METHOD_OF = {
    **dict.fromkeys(["ngram", "smoothing", "epsilon", "weights"], "generative"),
    **dict.fromkeys(["features", "passes", "rate", "dropout"], "discriminative"),
}


@dataclass(frozen=True)
class Options:
    """docs/training.md describes each."""

    method: str = "discriminative"
    ngram: int = 3
    smoothing: str = "interpolated"
    epsilon: float = 1e-7
    weights: tuple[float, ...] | None = None
    features: str = "default"
    passes: int = 12
    rate: float = 0.08
    dropout: float = 0.35
    seed: int = 0
    decoder: str = "viterbi"
    beam: float = 7.0

    def updated(self, given: Mapping[str, Any]) -> "Options":
        """Check what a user gave, and apply it. None leaves an option as it is."""
        refuse_unknown(given, NAMES)
        changes = {name: _checked(name, v) for name, v in given.items() if v is not None}
        if "weights" in changes:
            changes.setdefault("smoothing", "skipgram")
        options = replace(self, **changes)
        for name, value in changes.items():
            method = _METHOD_OF.get(name, options.method)
            if method != options.method and value != getattr(Options, name):
                raise IndicHmmError(f'The option {name} needs method="{method}".')
        if options.smoothing == "skipgram" and options.ngram != 3:
            raise IndicHmmError('smoothing="skipgram" looks two tags back: it needs ngram=3.')
        if options.weights and options.smoothing != "skipgram":
            raise IndicHmmError('The option weights needs smoothing="skipgram".')
        return options


NAMES = tuple(field.name for field in fields(Options))


def refuse_unknown(given: Collection[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1)
            hint = f" Did you mean {close[0]}?" if close else ""
            raise IndicHmmError(f"Unknown option {name}.{hint} The options are {', '.join(known)}.")


def choose(name: str, value: object, choices: Collection[object]) -> None:
    if not any(value == choice and type(value) is type(choice) for choice in choices):
        listed = ", ".join(map(str, choices))
        raise IndicHmmError(f"{name} must be one of {listed}, not {value!r}.")


def _checked(name: str, value: Any) -> Any:
    if name in CHOICES:
        choose(name, value, CHOICES[name])
        return value
    if name == "weights":
        return _checked_weights(value)
    if name == "features":
        return " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    low, high = _RANGES[name]
    whole = isinstance(getattr(Options, name), int)
    if not isinstance(value, int if whole else int | float) or not low <= value <= high:
        kind = "whole number" if whole else "number"
        raise IndicHmmError(f"{name} must be a {kind} from {low} to {high}, not {value!r}.")
    return value


def _checked_weights(value: Any) -> tuple[float, ...]:
    try:
        bigram, skipgram, trigram = weights = tuple(map(float, value))
        if min(weights) >= 0 and math.isclose(bigram + skipgram + trigram, 1, abs_tol=0.011):
            return weights
    except (TypeError, ValueError):
        pass
    raise IndicHmmError(
        f"weights must be three shares (bigram, skip-gram, trigram) that sum to 1, not {value!r}."
    )
