# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Words and CRF features as 64-bit hashes, so tagging builds no strings and models store none."""

import numpy as np

from spacy_indic_hmm.estimators.hashing.memory import aligned_zeros

VERSION = 1
"""Raise this when the hash changes: trained weights depend on it."""
MAX_KEYS = (1 << INDEX_BITS) - 1


cpdef uint64_t hash_text(str text) except? 0:
    """Give a hash of `text` that is the same in every process. None hashes like ""."""
    cdef uint64_t key = 1
    cdef Py_UCS4 character
    if text is not None:
        for character in text:
            key = mix(key, character)
    return key


def hash_texts(texts):
    """Give an array with the `hash_text` of each of `texts`."""
    return np.fromiter(map(hash_text, texts), dtype=np.uint64)


def combine(uint64_t seed, parts):
    """Hash `parts`, which are equally long arrays of values, into one array of keys.

    Every key starts from `seed`. A key is 0 wherever any part is 0, which means absent.
    """
    combined = np.full(len(parts[0]), seed, dtype=np.uint64)
    cdef uint64_t[::1] keys = combined
    cdef const uint64_t[:] values
    cdef Py_ssize_t i
    for values in parts:
        if values.shape[0] != keys.shape[0]:
            raise ValueError("the parts differ in length")
        for i in range(keys.shape[0]):
            keys[i] = mix(keys[i], values[i]) if keys[i] and values[i] else ABSENT
    return combined


cdef KeyTable empty_table(Py_ssize_t room):
    cdef KeyTable table = KeyTable.__new__(KeyTable)
    table.allocate(room)
    return table


cdef class KeyTable:
    """A hash table from each of `keys`, an array of distinct keys, to its index in the array."""

    def __init__(self, const uint64_t[::1] keys not None):
        self.allocate(keys.shape[0])
        cdef Py_ssize_t i
        for i in range(keys.shape[0]):
            self.add(keys[i])

    cdef int allocate(self, Py_ssize_t room) except -1:
        if room > MAX_KEYS:
            raise ValueError(f"a table holds at most {MAX_KEYS} keys")
        n_buckets = 1 << int(room // (BUCKET // 2)).bit_length()
        cdef uint64_t[::1] slots = aligned_zeros((n_buckets * BUCKET,), np.uint64)
        cdef uint8_t[::1] fills = np.zeros(n_buckets, dtype=np.uint8)
        self.memory, self.slots, self.fills = (slots, fills), &slots[0], &fills[0]
        self.mask, self.room = n_buckets - 1, room
        return 0

    cdef int32_t add(self, uint64_t key) noexcept:
        """Give a new key the next index. The caller must make sure that there is room."""
        cdef uint64_t position = key & self.mask
        while self.fills[position] == BUCKET:
            position = (position + 1) & self.mask
        self.size += 1
        self.slots[position * BUCKET + self.fills[position]] = (
            key >> INDEX_BITS << INDEX_BITS | <uint64_t>self.size
        )
        self.fills[position] += 1
        return self.size - 1

    def find(self, const uint64_t[:] keys not None):
        """Give the index of each of `keys`, or -1 for a key that is 0 or not in the table."""
        found = np.empty(keys.shape[0], dtype=np.int32)
        cdef int32_t[::1] positions = found
        cdef Py_ssize_t i
        for i in range(keys.shape[0]):
            positions[i] = find(self, keys[i]) if keys[i] else -1
        return found
