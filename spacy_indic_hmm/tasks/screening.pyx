# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Find the few tokens of a batch that the rules in `ruled.py` apply to."""

from spacy_indic_hmm.estimators.hashing.word_memo cimport WordMemo

cdef enum:
    UNASKED, ORDINARY, OTHER
    TABLE_SIZE = 0xE00  # Latin, Arabic and the Indic scripts.


cdef class Screen:
    """Picks a rule for each token. Most words need none, which their first character shows."""

    cdef object begins_ordinary
    cdef WordMemo classes
    cdef char starts[TABLE_SIZE]

    def __init__(self, begins_ordinary, WordMemo classes not None):
        """`begins_ordinary(character)` is true if words that begin with it need no rule.

        For any other word, `classes` gives the index of its rule, or -1 for no rule.
        """
        self.begins_ordinary, self.classes = begins_ordinary, classes

    def scan(self, list sentences, tuple rules, dict given):
        """Apply `rules` to `sentences`, and give two dicts by token index: masks, and labels.

        Each rule is either a mask of allowed labels (bytes) or a label's number. `given` has the
        caller's masks, which outrank the rules. If it is not empty, new masks are added in place.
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
