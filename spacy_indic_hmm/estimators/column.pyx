# cython: boundscheck=False, wraparound=False
"""One annotation layer of a batch, as label numbers or strings. Each form is made on demand."""

from libc.stdint cimport int32_t
from libcpp.vector cimport vector


cdef class Column:
    """A label for each token. `paths` holds the label numbers, which are indices into `names`.

    `names` may list labels that no token has.
    """

    def __init__(self, Paths paths not None, tuple names not None):
        self.numbers, self.labels = paths, names

    @staticmethod
    def of_rows(list rows not None):
        """Make a column from `rows`, which has a list of labels for each sentence."""
        return column_of_rows(rows)

    cdef int number(self) except -1:
        if self.numbers is None:
            self.numbers, self.labels = Paths.numbering(self.named)
        return 0

    @property
    def paths(self):
        self.number()
        return self.numbers

    @property
    def names(self):
        self.number()
        return self.labels

    cpdef list rows(self):
        """Each sentence's labels."""
        if self.named is None:
            self.named = self.numbers.named(self.labels)
        return self.named

    def has_only(self, labels):
        """Whether every token's label is in the collection `labels`."""
        self.number()
        cdef vector[char] is_checked = vector[char](len(self.labels))
        cdef int32_t number
        for number in self.numbers.labels:
            if not is_checked.at(number):
                if self.labels[number] not in labels:
                    return False
                is_checked[number] = True
        return True

    def sentences_with(self, label, size_t one_in):
        """List the sentences in which at least one token in `one_in` has `label`."""
        self.number()
        cdef list found = []
        cdef vector[char] is_wanted
        cdef size_t s, token, start, end, count
        for name in self.labels:
            is_wanted.push_back(name == label)
        for s in range(self.numbers.totals.size()):
            start, end, count = self.numbers.sentences[s], self.numbers.sentences[s + 1], 0
            for token in range(start, end):
                count += is_wanted.at(self.numbers.labels[token])
            if count and count * one_in >= end - start:
                found.append(s)
        return found

    def renumbered(self, dict numbers not None):
        """Give the paths with each label's number in `numbers`, or None if a label has none."""
        self.number()
        cdef vector[int32_t] new = vector[int32_t](len(self.labels), -1)
        cdef Paths paths = self.numbers.copy()
        cdef size_t token
        cdef int32_t old
        for token in range(paths.labels.size()):
            old = paths.labels[token]
            if new.at(old) < 0:
                new[old] = numbers.get(self.labels[old], -1)
                if new[old] < 0:
                    return None
            paths.labels[token] = new[old]
        return paths

    cdef Py_ssize_t count_missing(self) except -1:
        """Count the tokens whose label is None or empty."""
        cdef Py_ssize_t count = 0
        cdef int32_t number
        if self.numbers is None:
            for row in self.named:
                for label in <list?>row:
                    count += is_missing(label)
            return count
        for number in self.numbers.labels:
            if not 0 <= number < len(self.labels):
                raise ValueError("a label has no name")
            count += is_missing(self.labels[number])
        return count


cdef inline bint is_missing(label) except -1:
    return label is None or (type(label) is str and not len(<str>label))
