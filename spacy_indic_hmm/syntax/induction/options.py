"""The settings of induction, under the names that Python, configs and the command line share."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose, refuse_unknown

MAX_WORDS = 100
"""Without punctuation. A chart's time grows with the fourth power of the length."""
GUIDED_WORDS = 40
"""The default `max_words` with guides. Without them, long sentences mislead EM."""
MAX_TAGS = 1000
MAX_GUIDE_WEIGHT = 20

METHODS = ("dmv", "ccm", "dmv+ccm")
FIRST_SIDES = {"learned": None, "left": 0, "right": 1}
COLUMNS = ("tags", "upos")


@dataclass(frozen=True)
class Options:
    method: str = "dmv"
    """CCM does well on English, but badly on Hindi, where it drags the product down too."""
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
    def of(cls, given: Mapping[str, Any], *, guided: bool = False) -> "Options":
        """Take the values that are not None."""
        names = [field.name for field in fields(cls)]
        refuse_unknown(given, names)
        chosen: dict[str, Any] = {"max_words": GUIDED_WORDS} if guided else {}
        chosen |= {name: value for name, value in given.items() if value is not None}
        return cls(**chosen | {"tagger": os.fspath(chosen.get("tagger", cls.tagger))})

    def __post_init__(self) -> None:
        for name, choices in ("method", METHODS), ("first_side", FIRST_SIDES), ("column", COLUMNS):
            choose(name, getattr(self, name), choices)
        if not isinstance(self.passes, int) or self.passes < 1:
            raise IndicHmmError(f"passes must be a whole number, at least 1, not {self.passes!r}")
        for name, low, high in ("max_words", 1, MAX_WORDS), ("guide_weight", 0, MAX_GUIDE_WEIGHT):
            value = getattr(self, name)
            if not isinstance(value, int | float) or not low <= value <= high:
                raise IndicHmmError(f"{name} must be from {low} to {high}, not {value!r}")
