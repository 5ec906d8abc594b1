# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""The strings behind spaCy's keys, without decoding them again for every token."""

from libc.stdint cimport int32_t, uint64_t

from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable, bucket_of, empty_table, find, mix
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch

cdef enum:
    MOST_STRINGS = 65_000
    LONGEST_STRING = 100
    LOOK_AHEAD = 8

# A string's key is the same in every vocabulary, so one cache serves them all.
cdef KeyTable table = empty_table(MOST_STRINGS)
cdef list known = []


def strings_of(const uint64_t[:] keys not None, look_up):
    """`look_up(place)` gives the string of a key that is new."""
    cdef list strings = []
    cdef Py_ssize_t place, n = keys.shape[0]
    cdef int32_t row
    for place in range(n):
        prefetch(bucket_of(table, spread(keys[min(place + LOOK_AHEAD, n - 1)])))
        row = find(table, spread(keys[place]))
        strings.append(known[row] if row >= 0 else remember(keys[place], look_up(place)))
    return strings


cdef inline uint64_t spread(uint64_t key) noexcept:
    """spaCy's own symbols have small numbers, not hashes."""
    return mix(0, key)


cdef str remember(uint64_t key, str string):
    global table, known
    if table.size == table.room:
        table, known = empty_table(MOST_STRINGS), []
    if len(string) <= LONGEST_STRING:
        table.add(spread(key))
        known.append(string)
    return string
