"""The settings of induction, under the names that Python, configs and the command line share."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from spacy_indic_hmm.errors import IndicHmmError

MAX_WORDS = 100
"""Without punctuation. A chart's time grows with the fourth power of the length."""
MAX_TAGS = 1000
MAX_GUIDE_WEIGHT = 20

METHODS = ("dmv+ccm", "dmv", "ccm")
FIRST_SIDES = {"learned": None, "left": 0, "right": 1}
COLUMNS = ("tags", "upos")


@dataclass(frozen=True)
class Options:
    method: str = "dmv+ccm"
    passes: int = 40
    max_words: int = 10
    """Longer sentences are not learned from."""
    first_side: str = "learned"
    """The side on which a head takes its dependents first."""
    guide_weight: float = 2.0
    """The log of the factor by which each agreement with a guide is favoured."""
    column: str = "tags"
    tagger: str = "hi"
    """The model that tags raw text for this parser."""

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Options":
        """Take the values that are not None."""
        names = [field.name for field in fields(cls)]
        if unknown := given.keys() - names:
            raise IndicHmmError(f"unknown option {min(unknown)}: choose from {', '.join(names)}")
        chosen = {name: value for name, value in given.items() if value is not None}
        return cls(**chosen | {"tagger": os.fspath(chosen.get("tagger", cls.tagger))})

    def __post_init__(self) -> None:
        for name, choices in ("method", METHODS), ("first_side", FIRST_SIDES), ("column", COLUMNS):
            if (value := getattr(self, name)) not in choices:
                raise IndicHmmError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        if self.passes < 1:
            raise IndicHmmError(f"passes must be at least 1, not {self.passes}")
        for name, low, high in ("max_words", 1, MAX_WORDS), ("guide_weight", 0, MAX_GUIDE_WEIGHT):
            if not low <= (value := getattr(self, name)) <= high:
                raise IndicHmmError(f"{name} must be from {low} to {high}, not {value}")
