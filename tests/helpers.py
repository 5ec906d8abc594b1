"""Shorthands for tests that call a model directly."""

from spacy_indic_hmm.tasks.batch import Batch


def annotated(model, sentences, **given):
    """Run a model on lists of words, with any `given` layers."""
    model.annotate(batch := Batch(sentences, given))
    return batch


def predicted(model, layer, sentences, **given):
    """Give one layer, from the one task that writes it."""
    [name] = [name for name, task in model.items() if layer in task.writes]
    return annotated(model.only([name]), sentences, **given).rows(layer)
