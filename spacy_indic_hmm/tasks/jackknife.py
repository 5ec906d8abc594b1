"""Jackknifing: predictions for the training text that are no better than those for new text."""

from collections.abc import Mapping, Sequence

from spacy_indic_hmm.estimators.dataset import Dataset, Gold
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.estimators.options import Options
from spacy_indic_hmm.tasks.task import TrainingSet

_FOLDS = 4
_QUICK = Options(passes=4)


def held_out_labels(
    training_set: TrainingSet, gold: Sequence[Sequence[Gold]], feature_sets: Mapping[str, str]
) -> list[list[str] | None]:
    """Label each quarter of `training_set` with a quick model trained on the other three.

    `gold` has the labels to learn, and `feature_sets` the named sets of feature templates, of which
    "default" is used. A sentence gets None if the other three quarters have no labels.
    """
    words = training_set.words
    predicted: list[list[str] | None] = []
    for fold in range(_FOLDS):
        start, end = (len(words) * n // _FOLDS for n in (fold, fold + 1))
        rest = [*gold[:start], *gold[end:]]
        if start < end and any(isinstance(label, str) for labels in rest for label in labels):
            data = Dataset([*words[:start], *words[end:]], rest, training_set.keys)
            labeller = Labeller.train(data, _QUICK, feature_sets)
            predicted += labeller.decode(words[start:end]).named(labeller.labels)
        else:
            predicted += [None] * (end - start)
    return predicted
