# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""A string for each token, worked out once for each word type and its labels."""

from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.keys cimport (
    KeyTable, bucket_of, empty_table, find, mix, quick_hash,
)
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch
from spacy_indic_hmm.trellis.paths cimport Paths

from spacy_indic_hmm.errors import IndicHmmError

cdef enum:
    MOST_TYPES = 130_000
    LONGEST_WORD = 100
    LOOK_AHEAD = 6


cdef class TypeMemo:
    """Remembers `function(word, *labels)`. Memory is bounded: a full memo starts again.

    Where the next token decides, the function gives a dict instead of a string. That is by the next
    word, or else by the next word's first label, or else by None.
    """

    cdef object function
    cdef KeyTable keys
    cdef list values

    def __init__(self, function):
        self.function, self.keys, self.values = function, empty_table(MOST_TYPES), []

    def rows(self, list sentences not None, *columns):
        cdef vector[uint64_t] keys = type_keys(sentences, columns)
        cdef list rows = [], row, words
        cdef size_t token = 0
        cdef Py_ssize_t i
        cdef int32_t place
        for words in sentences:
            row = [None] * len(words)
            for i in range(len(words)):
                prefetch(bucket_of(self.keys, keys[min(token + LOOK_AHEAD, keys.size() - 1)]))
                place = find(self.keys, keys[token])
                if place >= 0:
                    value = self.values[place]
                else:
                    value = self.add(keys[token], words[i], [at(one, token) for one in columns])
                if type(value) is dict:
                    after = (words[i + 1], at(columns[0], token + 1)) if i + 1 < len(words) else ()
                    value = by_next(value, after)
                row[i] = value
                token += 1
            rows.append(row)
        return rows

    cdef add(self, uint64_t key, word, list labels):
        value = self.function(str(word), *labels)
        if self.keys.size == self.keys.room:
            self.keys, self.values = empty_table(MOST_TYPES), []
        # No Python code runs from here on, so no other thread does.
        if len(word) <= LONGEST_WORD:
            self.keys.add(key)
            self.values.append(value)
        return value


cdef vector[uint64_t] type_keys(list sentences, tuple columns) except *:
    cdef vector[uint64_t] keys, names
    cdef Paths paths
    cdef size_t token
    for words in sentences:
        for word in <list?>words:
            if not isinstance(word, str):
                raise IndicHmmError(f"A token must be a str, not {type(word).__name__}.")
            keys.push_back(quick_hash(word))
    for column in columns:
        paths = column.paths
        if paths.labels.size() != keys.size():
            raise ValueError("a column does not fit the words")
        names.clear()
        for name in column.names:
            names.push_back(quick_hash(name) if isinstance(name, str) else 0)
        for token in range(keys.size()):
            keys[token] = mix(keys[token], names.at(paths.labels[token]))
    return keys


cdef at(column, size_t token):
    cdef Paths paths = column.paths
    return column.names[paths.labels[token]]


cdef by_next(dict choices, tuple after):
    for key in after:
        if key in choices:
            return choices[key]
    return choices[None]
