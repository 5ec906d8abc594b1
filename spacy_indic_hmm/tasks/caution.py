"""The training option that the lemmatizer, the morphologizer and the entity recognizer share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from spacy_indic_hmm.estimators.options import TypedOptions, option


@dataclass(frozen=True)
class Caution(TypedOptions):
    """Whether a task prefers no answer to a guess."""

    cautious: bool = option(False, "give no lemma, gender or entity that would be a guess")


def is_cautious(options: Mapping[str, Any], base: Any) -> bool:
    """Read the option from the training `options`. By default it is that of the task `base`."""
    return Caution(bool(base and base.is_cautious)).updated(options).cautious
