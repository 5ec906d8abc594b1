"""The options of training and decoding, named alike in spaCy, NLTK and the command line."""

import difflib
import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self, TypeVar

from spacy_indic_hmm.errors import IndicHmmError

T = TypeVar("T")

DECODING = ("decoder", "beam")
"""The options that can also be changed after training."""


def option(
    default: T,
    help: str,
    *,
    choices: Collection[object] | None = None,
    within: tuple[float, float] | None = None,
    parse: Callable[[Any], T] | None = None,
    method: str | None = None,
) -> T:
    """Declare a field of `TypedOptions`, from which the command line also makes a flag.

    `default` is the value when none is given, and `help` is the flag's text in --help. A given
    value is passed through `parse`, and must then be among `choices` or `within` an inclusive
    range. `method` names the only training method that the option applies to.
    """
    choices = (True, False) if isinstance(default, bool) else choices
    rules = {"help": help, "choices": choices, "within": within, "parse": parse, "method": method}
    return field(default=default, metadata=rules)


@dataclass(frozen=True)
class TypedOptions:
    """A set of options, each declared with `option`."""

    @classmethod
    def names(cls) -> tuple[str, ...]:
        """The names of the options in this set."""
        return tuple(one.name for one in fields(cls))

    def updated(self, given: Mapping[str, Any]) -> Self:
        """Give a copy with the values in `given`. Unknown names and values of None are ignored."""
        return replace(self, **self.checked(given))

    def checked(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Give the entries of `given` that set one of these options, each parsed and checked."""
        return {
            one.name: _checked(one.name, given[one.name], one.default, one.metadata)
            for one in fields(self)
            if given.get(one.name) is not None
        }


def _checked(name: str, value: Any, default: object, rules: Mapping[str, Any]) -> Any:
    value = rules["parse"](value) if rules["parse"] else value
    if rules["choices"]:
        choose(name, value, rules["choices"])
    if rules["within"]:
        (low, high), is_whole = rules["within"], isinstance(default, int)
        if not isinstance(value, int if is_whole else int | float) or not low <= value <= high:
            kind = "whole number" if is_whole else "number"
            raise IndicHmmError(f"{name} must be a {kind} from {low} to {high}, not {value!r}.")
    return value


def refuse_unknown(given: Collection[str], known: Collection[str]) -> None:
    """Raise an error, with a suggestion, if an option name in `given` is not among the `known`."""
    for name in given:
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1)
            hint = f" Did you mean {close[0]}?" if close else ""
            raise IndicHmmError(f"Unknown option {name}.{hint} The options are {', '.join(known)}.")


def choose(name: str, value: object, choices: Collection[object]) -> None:
    """Raise an error about the option `name` unless `value` is one of `choices`, type included."""
    if not any(value == choice and type(value) is type(choice) for choice in choices):
        listed = ", ".join(map(str, choices))
        raise IndicHmmError(f"{name} must be one of {listed}, not {value!r}.")


def _features(value: Any) -> str:
    return " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _weights(value: Any) -> tuple[float, ...]:
    try:
        shares = value.replace(",", " ").split() if isinstance(value, str) else value
        bigram, skipgram, trigram = weights = tuple(map(float, shares))
        if min(weights) >= 0 and math.isclose(bigram + skipgram + trigram, 1, abs_tol=0.011):
            return weights
    except (TypeError, ValueError):
        pass
    raise IndicHmmError(
        f"weights must be three shares (bigram, skip-gram, trigram) that sum to 1, not {value!r}."
    )


_CRF, _HMM = "discriminative", "generative"


@dataclass(frozen=True)
class Options(TypedOptions):
    """The options that every sequence labeller has. docs/training.md says more about each."""

    method: str = option(_CRF, "how scores are learned", choices=(_CRF, _HMM, "conditional"))
    ngram: int = option(3, "how many labels a transition spans", choices=(1, 2, 3), method=_HMM)
    smoothing: str = option(
        "interpolated",
        "how transition counts are smoothed",
        choices=("interpolated", "skipgram", "add-epsilon"),
        method=_HMM,
    )
    epsilon: float = option(1e-7, "what add-epsilon adds", within=(1e-30, 1e6), method=_HMM)
    weights: tuple[float, ...] | None = option(
        None, "the shares of bigram, skip-gram and trigram: B,S,T", parse=_weights, method=_HMM
    )
    features: str = option(
        "default", "named feature sets, or templates", parse=_features, method=_CRF
    )
    passes: int = option(12, "the number of epochs", within=(1, 10_000), method=_CRF)
    rate: float = option(0.08, "the learning rate", within=(1e-6, 10), method=_CRF)
    dropout: float = option(0.35, "the share of features left out", within=(0, 0.9), method=_CRF)
    seed: int = option(0, "the seed for training's random choices", within=(0, 2**63 - 1))
    decoder: str = option(
        "viterbi", "how the best labels are searched for", choices=("viterbi", "greedy", "astar")
    )
    beam: float = option(
        7.0,
        "drop paths whose score is this far behind the best; inf drops none",
        within=(0, math.inf),
    )

    def updated(self, given: Mapping[str, Any]) -> Self:
        if given.get("weights") is not None and given.get("smoothing") is None:
            given = {**given, "smoothing": "skipgram"}
        options = super().updated(given)
        for one in fields(self):
            is_changed = (
                given.get(one.name) is not None and getattr(options, one.name) != one.default
            )
            if is_changed and one.metadata["method"] not in (None, options.method):
                raise IndicHmmError(
                    f'The option {one.name} needs method="{one.metadata["method"]}".'
                )
        if options.smoothing == "skipgram" and options.ngram != 3:
            raise IndicHmmError('smoothing="skipgram" looks two tags back: it needs ngram=3.')
        if options.weights and options.smoothing != "skipgram":
            raise IndicHmmError('The option weights needs smoothing="skipgram".')
        return options
