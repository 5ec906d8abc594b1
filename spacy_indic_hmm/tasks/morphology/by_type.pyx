# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Look up each token's lemma or morphological features, once for each word type and its labels."""

from cpython.list cimport PyList_GET_ITEM
from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.keys cimport bucket_of, find, mix, quick_hash
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch
from spacy_indic_hmm.estimators.hashing.word_memo cimport WordMemo
from spacy_indic_hmm.trellis.paths cimport Paths

from spacy_indic_hmm.errors import IndicHmmError

cdef enum:
    LOOK_AHEAD = 6

MOST_TYPES = 130_000
"""The size of a memo that holds the word types of a large text."""


def strings_by_type(WordMemo memo not None, list sentences not None, *columns):
    """Give a string for each word of `sentences`, from `memo`, by its labels in `columns`.

    The memo's function takes a word and its label in each column. If the result depends on the next
    token, the function gives a dict instead of a string. The dict is looked up by the next word, or
    else by that word's label in the first column, or else by None.
    """
    cdef vector[uint64_t] keys = type_keys(sentences, columns)
    cdef list rows = [], row, words, known = memo.values
    cdef vector[int32_t] places = places_of(memo, keys)
    cdef size_t token = 0
    cdef Py_ssize_t i
    cdef int32_t place
    for words in sentences:
        row = [None] * len(words)
        for i in range(len(words)):
            place = places[min(token + LOOK_AHEAD, places.size() - 1)]
            if place >= 0:
                prefetch(PyList_GET_ITEM(known, place))
            if places.at(token) >= 0:
                value = known[places[token]]
            elif (place := find(memo.keys, keys[token])) >= 0:
                value = memo.values[place]
            else:
                value = memo.add(keys[token], str(words[i]), tuple([at(x, token) for x in columns]))
            if type(value) is dict:
                after = (words[i + 1], at(columns[0], token + 1)) if i + 1 < len(words) else ()
                value = by_next(value, after)
            row[i] = value
            token += 1
        rows.append(row)
    return rows


cdef vector[int32_t] places_of(WordMemo memo, const vector[uint64_t]& keys) except *:
    """Find all `keys` before their values are read, so that the reads can be prefetched."""
    cdef vector[int32_t] places = vector[int32_t](keys.size())
    cdef size_t token
    for token in range(keys.size()):
        prefetch(bucket_of(memo.keys, keys[min(token + 2 * LOOK_AHEAD, keys.size() - 1)]))
        places[token] = find(memo.keys, keys[token])
    return places


cdef vector[uint64_t] type_keys(list sentences, tuple columns) except *:
    cdef vector[uint64_t] keys, names
    cdef Paths paths
    cdef size_t token
    keys.reserve((<Paths?>columns[0].paths).labels.size())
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
        names.reserve(len(column.names))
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
