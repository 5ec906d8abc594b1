"""The sentences that a model works on, with the labels that are known so far."""

from itertools import chain, islice

from spacy_indic_hmm.estimators.column cimport Column, column_of_rows

from spacy_indic_hmm.corpus import LAYERS
from spacy_indic_hmm.errors import IndicHmmError

cdef frozenset NO_SCRIPTS = frozenset()


cdef class Batch:
    """Sentences of `words`. Each task reads its input layers here, and adds its output layers.

    `given` maps a layer's name to the labels that the caller has and wants kept: tasks decode
    around them. The labels may come as a `Column` or as rows, and are stored as a `Column`.
    `wanted` names the layers that the caller will ask for, or is None for all. `found` and `shown`
    also map layers to columns.

    If the sentences come from longer texts, the caller may set `sizes` to the number of sentences
    in each text. A router sets `varieties` to the language and script of each text, and
    `sentence_languages` to the language of each sentence.
    """

    cdef readonly list words
    cdef readonly object wanted
    cdef readonly dict given
    cdef readonly dict found  # What each task decoded, in its own labels. Later tasks read this.
    cdef readonly dict shown  # Replaces `found` for the caller, as with tags in another tagset.
    cdef public frozenset foreign_scripts  # Scripts in the words that a task never learned.
    # For each token, by index, that is plainly in another language: whether it is English.
    cdef public dict strange_words
    cdef public list sizes, varieties, sentence_languages

    def __init__(self, list words not None, given=None, wanted=None):
        self.words, self.wanted, self.foreign_scripts = words, wanted, NO_SCRIPTS
        self.given, self.found, self.shown = {}, {}, {}
        for layer, labels in given.items() if given else ():
            if isinstance(labels, Column):
                self.given[layer] = labels
            elif labels is not None and has_labels(labels := fitted(labels, words)):
                self.given[layer] = column_of_rows(labels)

    def wants(self, layer):
        """Whether the caller will ask for `layer`. If not, a task need not compute it."""
        return self.wanted is None or layer in self.wanted

    def has(self, tuple layers not None):
        """Whether any of `layers` has been predicted, or was given for every word."""
        for layer in layers:
            if layer in self.found:
                return True
            if layer in self.given and not (<Column?>self.given[layer]).count_missing():
                return True
        return False

    cpdef Column column(self, layer):
        """The result for `layer`: the given labels, and the model's where none was given."""
        cdef Column own = self.shown[layer] if layer in self.shown else self.found[layer]
        if layer not in self.given:
            return own
        return column_of_rows(list(map(LAYERS[layer].merge, self.given_rows(layer), own.rows())))

    cpdef list given_rows(self, layer):
        """Give each sentence's given labels in `layer`, or an empty list if none were given."""
        return (<Column?>self.given[layer]).rows() if layer in self.given else []

    def rows(self, layer):
        """Give the result for `layer` as a list of labels for each sentence."""
        return self.column(layer).rows()

    def pairs(self, layer):
        """Give the result for `layer` as a list of (word, label) pairs for each sentence."""
        cdef Column column = self.column(layer)
        column.number()
        return column.numbers.named(column.labels, self.words)

    def tokens(self, layer):
        """Give (index in the batch, label) for each token that was given a label in `layer`."""
        labels = enumerate(chain.from_iterable(self.given_rows(layer)))
        return [(token, label) for token, label in labels if label]


cdef bint has_labels(list rows) except -1:
    for row in rows:
        for label in <list>row:
            if label:
                return True
    return False


cpdef list fitted(rows, sentences):
    """Give `rows` of labels as lists, after checking that each word of `sentences` has one item.

    A row that is None becomes a list with None for each word.
    """
    if len(rows) != len(sentences):
        raise IndicHmmError(f"There are {len(sentences)} sentences, but labels for {len(rows)}.")
    cdef list lists = []
    for row, words in zip(rows, sentences):
        if row is not None and (isinstance(row, str) or len(row) != len(words)):
            raise IndicHmmError(f"Give one label for each of {len(words)} words, not {row!r:.60}.")
        lists.append(row if type(row) is list else [None] * len(words) if row is None else [*row])
    return lists


def regroup(flat, sentences):
    """Cut `flat`, which has an item for each token, into a list for each of `sentences`."""
    items = iter(flat)
    return [list(islice(items, len(sentence))) for sentence in sentences]
