"""The settings of induction, under the names that Python, configs and the command line share."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from spacy_indic_hmm.estimators.options import TypedOptions, option, refuse_unknown

MAX_WORDS = 100
"""The longest sentence to parse, not counting punctuation. Time grows as length to the fourth."""
GUIDED_WORDS = 40
"""The default `max_words` when there are guide trees. Without guides, long sentences mislead EM."""
MAX_TAGS = 1000

METHODS = ("dmv", "ccm", "dmv+ccm")
FIRST_SIDES = {"learned": None, "left": 0, "right": 1}


@dataclass(frozen=True)
class InductionOptions(TypedOptions):
    """The options of grammar induction. docs/research/projection.md says more about each."""

    method: str = option(
        "dmv", "the model to induce; CCM suits English, but not Hindi", choices=METHODS
    )
    passes: int = option(40, "the number of EM iterations", within=(1, 100_000))
    max_words: int = option(
        10,
        f"learn only from sentences of at most this many words; {GUIDED_WORDS} with --guides",
        within=(1, MAX_WORDS),
    )
    first_side: str = option(
        "learned",
        "the side on which a head takes its dependents first; right suits English",
        choices=FIRST_SIDES,
    )
    guide_weight: float = option(
        2.0,
        "log bonus for each arc shared with a guide tree, and penalty for each crossing bracket",
        within=(0, 20),
    )
    column: str = option("tags", "the tag column to learn from", choices=("tags", "upos"))
    tagger: str = option("hi", "the model that tags untagged sentences", parse=os.fspath)

    @classmethod
    def of(cls, given: Mapping[str, Any], *, guided: bool = False) -> Self:
        """Make options from `given`, a mapping of option names to values. None means the default.

        `guided` says that training has guide trees, which raises the default `max_words`.
        """
        refuse_unknown(given, cls.names())
        return (cls(max_words=GUIDED_WORDS) if guided else cls()).updated(given)
