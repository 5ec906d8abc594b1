"""Figures for a test set whose first sentences were used for tuning."""

from collections.abc import Callable, Sequence

from spacy_indic_hmm.evaluation.tables import Figure
from spacy_indic_hmm.toml_files import OneOrMore, TomlTable


class ParallelText(TomlTable):
    """The paths of a test set's two sides, and of the files that a lexicon is to `learn_from`."""

    english: str
    hindi: str
    learn_from: OneOrMore[str] = []
    tuned_on: int = 0
    """How many of the first sentences were used for tuning."""


def by_part(
    system: str, score: Callable[[list[int]], float], places: Sequence[int], tuned: int
) -> dict[str, Figure]:
    """Make the table row for `system`, with scores on the tuning sentences, the rest, and all.

    `places` has the indices of the sentences to score, and indices below `tuned` were used for
    tuning. `score` takes a list of indices and gives the score of those sentences.
    """
    parts = {
        "tuned on": [place for place in places if place < tuned],
        "rest": [place for place in places if place >= tuned],
        "whole": list(places),
    }
    return {"system": system, **{name: score(part) for name, part in parts.items()}}
