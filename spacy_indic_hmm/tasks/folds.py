"""Predictions for the training text that are no better than those for new text will be."""

from collections.abc import Sequence
from dataclasses import replace

from spacy_indic_hmm.estimators.dataset import Dataset, Gold
from spacy_indic_hmm.estimators.labeller import Labeller, Recipe

_FOLDS = 4
_MOST_PASSES = 4


def held_out_labels(
    words: list[list[str]], gold: Sequence[Sequence[Gold]], recipe: Recipe
) -> list[list[str] | None]:
    """Label each quarter with a quick model of the rest. None where the rest has no labels."""
    quick = recipe._replace(options=replace(recipe.options, passes=_MOST_PASSES), vectors=None)
    predicted: list[list[str] | None] = []
    for fold in range(_FOLDS):
        start, end = (len(words) * n // _FOLDS for n in (fold, fold + 1))
        rest = [*gold[:start], *gold[end:]]
        if start < end and any(isinstance(label, str) for labels in rest for label in labels):
            labeller = Labeller.train(Dataset([*words[:start], *words[end:]], rest), quick)
            predicted += labeller.decode(words[start:end]).named(labeller.labels)
        else:
            predicted += [None] * (end - start)
    return predicted
