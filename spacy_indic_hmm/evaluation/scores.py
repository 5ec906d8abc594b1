"""Scores for lists of labels, from 0 to 1. A word that has no gold label is not counted."""

from collections import Counter
from collections.abc import Collection

from spacy_indic_hmm.corpus.layers.matches import (
    Labelled,
    Matches,
    chunk_matches,
    confusion,
    label_matches,
)
from spacy_indic_hmm.corpus.tagsets import TAGSETS, detect_tagset

_MOST_UNKNOWN_TAGS = 0.1
"""A model of a small corpus lacks some rare tags. Beyond this share, the tagsets differ."""


def accuracy(gold: Labelled, predicted: Labelled) -> float:
    """Give the share of words whose `predicted` label is their `gold` label."""
    return Matches.total(label_matches(confusion(gold, predicted)).values()).recall


def chunk_score(gold: Labelled, predicted: Labelled) -> Matches:
    """Give the precision, recall and F1 of `predicted` against `gold` chunks, as at CoNLL-2000."""
    return Matches.total(chunk_matches(gold, predicted).values())


def tagset_advice(
    gold_tags: Counter[str], model_labels: Collection[str], model_tagset: str | None
) -> str | None:
    """If a low score would come from a difference of tagsets, give a message that says what to do.

    `gold_tags` counts the corpus's tags. `model_labels` are the tags that the model can give, and
    `model_tagset` is the name of their tagset, if it is known.
    """
    tags = Counter({tag: count for tag, count in gold_tags.items() if tag})
    unknown = Counter({tag: count for tag, count in tags.items() if tag not in model_labels})
    if unknown.total() <= _MOST_UNKNOWN_TAGS * tags.total():
        return None
    examples = ", ".join(str(tag) for tag, _ in unknown.most_common(4))
    cause = (
        f"{unknown.total() / tags.total():.0%} of the gold tags are unknown to the model "
        f"({examples}), so it cannot get them right."
    )
    return f"{cause} {_cure(detect_tagset(tags), model_tagset)}"


def _cure(gold: str | None, model: str | None) -> str:
    if not gold or not model:
        return (
            "Train on tags like these, or map both sides to one tagset: nltk_ext.map_tags and "
            f"indic-hmm evaluate --tagset know {', '.join(TAGSETS)}."
        )
    command = f"nltk_ext.map_tags(sentences, {model!r}) or indic-hmm evaluate --tagset {model}"
    if gold == model:
        return f"Train on sentences with these tags or, if they are misspelt, use {command}."
    return f"The corpus has {gold} tags and the model {model} tags. Map them with {command}."
