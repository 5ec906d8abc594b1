# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The label sequences that a decoder returns, and fast ways to turn them into Python objects."""

import numpy as np

from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF
from libc.math cimport INFINITY
from libc.string cimport memcpy
from libcpp.vector cimport vector


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* item)


cdef class Paths:
    """A sequence of label numbers for each sentence. `complete` is false if a sentence had none."""

    @staticmethod
    def numbering(list rows):
        """Number the labels in `rows`, which has a list of labels for each sentence.

        Give the numbered paths, and a tuple with the label of each number.
        """
        cdef Paths paths = Paths.__new__(Paths)
        cdef dict numbers = {}
        paths.complete = True
        paths.sentences.assign(1, 0)
        for row in rows:
            for label in <list?>row:
                number = numbers.get(label)
                if number is None:
                    number = numbers[label] = len(numbers)
                paths.labels.push_back(number)
            paths.sentences.push_back(paths.labels.size())
            paths.totals.push_back(0)
        return paths, tuple(numbers)

    @property
    def scores(self):
        """The total log score of each path."""
        return self.totals

    def dead_ends(self):
        """The indices of the sentences that have no path."""
        return [s for s in range(self.totals.size()) if self.totals[s] == -INFINITY]

    def replace(self, size_t sentence, Paths other):
        """Replace the path at index `sentence` by the only path of `other`, in place."""
        cdef size_t start = self.sentences.at(sentence), i
        if self.sentences.at(sentence + 1) - start != other.labels.size():
            raise ValueError("the paths differ in length")
        for i in range(other.labels.size()):
            self.labels[start + i] = other.labels[i]
        self.totals[sentence] = other.totals.at(0)

    def array(self):
        """Every token's label number, with the sentences run together."""
        labels = np.empty(self.labels.size(), dtype=np.int32)
        cdef int32_t[::1] view = labels
        if self.labels.size():
            memcpy(&view[0], self.labels.data(), self.labels.size() * sizeof(int32_t))
        return labels

    def by_pairs(self, const int32_t[:, ::1] table not None):
        """Give a copy in which each token's label is `table[previous label, label]`.

        The table's last row is used for the first token of a sentence.
        """
        cdef Paths other = self.copy()
        cdef size_t s, i
        cdef int32_t before
        for s in range(self.totals.size()):
            before = table.shape[0] - 1
            for i in range(self.sentences[s], self.sentences[s + 1]):
                if not 0 <= self.labels[i] < min(table.shape[0], table.shape[1]):
                    raise ValueError("a label is out of range")
                other.labels[i], before = table[before, self.labels[i]], self.labels[i]
        return other

    def following(self, bytes skipped not None, int32_t edge):
        """Give a copy in which each token has the label of the next token in its sentence.

        `skipped` has a byte for each label, and tokens whose label has a nonzero byte are passed
        over. A token with no such next token gets the number `edge`.
        """
        cdef Paths other = self.copy()
        cdef size_t s, i
        cdef int32_t after
        cdef vector[char] is_skipped = skipped
        for s in range(self.totals.size()):
            after = edge
            for i in reversed(range(self.sentences[s], self.sentences[s + 1])):
                other.labels[i] = after
                after = after if is_skipped.at(self.labels[i]) else self.labels[i]
        return other

    def relabel(self, dict labels not None):
        """Change labels in place. `labels` maps a token's index in the batch to its new label."""
        cdef size_t token
        for token, label in labels.items():
            (&self.labels.at(token))[0] = label

    cdef Paths copy(self):
        cdef Paths other = Paths.__new__(Paths)
        other.labels, other.sentences = self.labels, self.sentences
        other.totals, other.complete = self.totals, self.complete
        return other

    cpdef list named(self, tuple names, list beside=None):
        """Give each sentence's labels as strings, by looking their numbers up in `names`.

        If `beside` has each sentence's words, give (word, label) pairs instead.
        """
        cdef list sentences = [], items, words = None
        cdef size_t s, i, start, length
        for s in range(self.totals.size()):
            start = self.sentences[s]
            length = self.sentences[s + 1] - start
            if beside is not None:
                if s >= <size_t>len(beside) or <size_t>len(beside[s]) != length:
                    raise ValueError("the words do not fit the paths")
                words = beside[s]
            items = PyList_New(length)
            for i in range(length):
                if not 0 <= self.labels[start + i] < len(names):
                    raise ValueError("a label has no name")
                item = names[self.labels[start + i]]
                if words is not None:
                    item = (words[i], item)
                    if type(words[i]) is str and type((<tuple>item)[1]) is str:
                        PyObject_GC_UnTrack(<void*>item)  # Two strs make no reference cycle.
                Py_INCREF(item)
                PyList_SET_ITEM(items, i, item)
            sentences.append(items)
        return sentences
