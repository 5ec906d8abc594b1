"""Figures for a test set whose first sentences were used for tuning."""

from collections.abc import Callable, Sequence

from spacy_indic_hmm.evaluation.tables import Cell


def by_part(
    system: str, score: Callable[[list[int]], float], places: Sequence[int], tuned: int
) -> dict[str, Cell]:
    """Score the sentences at `places` that are among the first `tuned`, the rest, and all."""
    parts = {
        "tuned on": [place for place in places if place < tuned],
        "rest": [place for place in places if place >= tuned],
        "whole": list(places),
    }
    return {"system": system, **{name: score(part) for name, part in parts.items()}}
