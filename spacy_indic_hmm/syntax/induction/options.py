"""The settings of induction, under the names that Python, configs and the command line share."""

from dataclasses import dataclass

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

    def __post_init__(self) -> None:
        for name, choices in ("method", METHODS), ("first_side", FIRST_SIDES), ("column", COLUMNS):
            if (value := getattr(self, name)) not in choices:
                raise IndicHmmError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        if self.passes < 1:
            raise IndicHmmError(f"passes must be at least 1, not {self.passes}")
        for name, low, high in ("max_words", 1, MAX_WORDS), ("guide_weight", 0, MAX_GUIDE_WEIGHT):
            if not low <= (value := getattr(self, name)) <= high:
                raise IndicHmmError(f"{name} must be from {low} to {high}, not {value}")
