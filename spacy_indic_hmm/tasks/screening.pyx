# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Find the few tokens of a batch that are not ordinary words."""

from spacy_indic_hmm.estimators.hashing.word_memo cimport WordMemo

cdef enum:
    UNASKED, ORDINARY, OTHER
    TABLE_SIZE = 0xE00  # Latin, Arabic and the Indic scripts.


cdef class Screen:
    """Most words are settled by their first character, and need no look-up."""

    cdef object begins_ordinary
    cdef WordMemo classes
    cdef char starts[TABLE_SIZE]

    def __init__(self, begins_ordinary, WordMemo classes not None):
        """`classes` numbers the words that `begins_ordinary(character)` leaves open, from -1."""
        self.begins_ordinary, self.classes = begins_ordinary, classes

    def scan(self, list sentences, tuple rules, dict given):
        """Map each token that has a class to its rule: one dict for masks, one for labels.

        The masks that are `given` outrank both. The others are added to that same dict.
        """
        cdef dict masks = given or {}, labels = {}
        cdef Py_ssize_t token = 0, number
        for sentence in sentences:
            for word in <list?>sentence:
                if isinstance(word, str) and len(word) and not self.is_ordinary((<str>word)[0]):
                    number = self.classes.recall(word, 0)
                    if 0 <= number < len(rules) and token not in masks:
                        (masks if type(rules[number]) is bytes else labels)[token] = rules[number]
                token += 1
        return masks, labels

    cdef inline bint is_ordinary(self, Py_UCS4 first) except -1:
        cdef unsigned int code = first
        if code >= TABLE_SIZE:
            return False
        if self.starts[code] == UNASKED:
            self.starts[code] = ORDINARY if self.begins_ordinary(first) else OTHER
        return self.starts[code] == ORDINARY
