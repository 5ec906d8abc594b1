# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Find a word's longest suffix in a table, without making a string for each length."""

from libc.stdint cimport int32_t, uint64_t

from spacy_indic_hmm.estimators.hashing.keys cimport (
    KeyTable, bucket_of, empty_table, find, hash_text, mix,
)
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch

cdef enum:
    LONGEST = 12

LONGEST_SUFFIX = LONGEST


cdef class SuffixIndex:
    """An index of `keys`, each of which is a class's name, a tab and a suffix."""

    cdef KeyTable table
    cdef list keys

    def __init__(self, keys):
        self.keys, self.table = list(keys), empty_table(len(keys))
        cdef uint64_t code
        cdef Py_ssize_t i
        cdef str key
        for key in self.keys:
            tab = key.find("\t")
            code = hash_text(key[:tab])
            for i in range(len(key) - 1, tab, -1):
                code = mix(code, <Py_UCS4>key[i])
            self.table.add(code)

    def longest(self, str name not None, str word not None):
        """Give the key for the longest listed suffix of `word` in the class `name`.

        If none is listed, give the key for the empty suffix.
        """
        cdef uint64_t codes[LONGEST + 1]
        cdef Py_ssize_t size, most = min(len(word), <Py_ssize_t>LONGEST)
        cdef int32_t place
        codes[0] = hash_text(name)
        for size in range(1, most + 1):
            codes[size] = mix(codes[size - 1], <Py_UCS4>word[len(word) - size])
            prefetch(bucket_of(self.table, codes[size]))
        for size in range(most, 0, -1):
            place = find(self.table, codes[size])
            if place >= 0:
                return self.keys[place]
        return f"{name}\t"
