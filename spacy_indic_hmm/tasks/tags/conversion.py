"""Carry a trained tagger over to another tagset, as the start of adapting it."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from spacy_indic_hmm.corpus.tagsets import detect_tagset, map_tags
from spacy_indic_hmm.estimators.crf.discriminative import Discriminative
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.tasks.tags.tagger import Tagger
from spacy_indic_hmm.tasks.tags.upos import UposMap

_PRIOR = 5
"""A pseudo-count for each old tag with its usual equivalent, if both tagsets are known."""


class Confusion:
    """A confusion matrix between the tags of an `old` tagger and the new tags of a corpus.

    `pairs` counts the corpus's tokens by (the old tagger's tag, the corpus's tag).
    """

    def __init__(self, old: Tagger, pairs: Mapping[tuple[str, str], int]) -> None:
        self._old_labels = old.labels
        self.tagset = detect_tagset(Counter(new for (_, new), n in pairs.items() for _ in range(n)))
        counts = Counter({pair: n for pair, n in pairs.items() if pair[0] in old.labels})
        if self.tagset and old.tagset:  # This also gives the tags that a small corpus lacks.
            equals = map_tags(["word"] * len(old.labels), old.labels, old.tagset, self.tagset)
            counts.update({(a, b): _PRIOR for a, b in zip(old.labels, equals, strict=True) if b})
        self.labels = tuple(sorted({new for _, new in (*pairs, *counts)}))
        table = np.array([[counts[a, b] for b in self.labels] for a in old.labels], np.float32)
        self.shares = table / np.maximum(table.sum(axis=0), 1)
        """A column for each new tag: the share of its tokens that had each old tag."""

    def old_tags(self) -> dict[str, str]:
        """Give each new tag's commonest old tag."""
        columns = zip(self.labels, self.shares.T, strict=True)
        return {new: self._old_labels[column.argmax()] for new, column in columns if column.any()}


def converted(old: Tagger, confusion: Confusion, *, has_upos: bool) -> Tagger:
    """Give a copy of the tagger `old` that has the new tags of `confusion`.

    A new tag's weights are the average of the old tags' weights, in proportion to their counts with
    it. Later tasks read UPOS, so unless the corpus `has_upos` or a known tagset, a new tag gets the
    UPOS of its commonest old tag.
    """
    estimator = old.labeller.estimator
    assert isinstance(estimator, Discriminative)
    labeller = Labeller(
        estimator.relabelled(confusion.labels, confusion.shares), old.labeller.options
    )
    equals = {} if has_upos or confusion.tagset else confusion.old_tags()
    usual = {new: old.upos.of_word(tag, "") or "X" for new, tag in equals.items()}
    upos = UposMap(confusion.labels, labeller.keys, confusion.tagset, usual, {})
    # The word list's tags become UD tags, which are valid with any tagset.
    entries = {
        phrase: " ".join(
            old.upos.of_word(x, "") or x if x in old.labels else x for x in tags.split()
        )
        for phrase, tags in old.entries.items()
    }
    return Tagger(labeller, upos).with_entries(entries)
