# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Words and features are 64-bit keys: tagging builds no string, and a model stores none."""

import numpy as np

VERSION = 1
"""Raise this when the hash changes: trained weights depend on it."""
MAX_KEYS = (1 << INDEX_BITS) - 1


cpdef uint64_t hash_text(str text) except? 0:
    cdef uint64_t key = 1
    cdef Py_UCS4 character
    if text is not None:
        for character in text:
            key = mix(key, character)
    return key


def hash_texts(texts):
    return np.fromiter(map(hash_text, texts), dtype=np.uint64)


def combine(uint64_t seed, parts):
    """Mix equally long arrays of values into keys, which are 0 where any part is absent."""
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


cdef class KeyTable:
    """The position of each key in an array of distinct keys."""

    def __init__(self, const uint64_t[::1] keys not None):
        if keys.shape[0] > MAX_KEYS:
            raise ValueError(f"a table holds at most {MAX_KEYS} keys")
        cdef uint64_t position
        cdef int32_t i
        self.size = keys.shape[0]
        # NumPy asks for huge pages, which make scattered reads much cheaper.
        cdef uint64_t[::1] slots = np.zeros(2 << int(self.size).bit_length(), dtype=np.uint64)
        self.memory, self.slots, self.mask = slots, &slots[0], slots.shape[0] - 1
        for i in range(self.size):
            position = keys[i] & self.mask
            while self.slots[position]:
                position = (position + 1) & self.mask
            self.slots[position] = keys[i] >> INDEX_BITS << INDEX_BITS | <uint64_t>(i + 1)

    def find(self, const uint64_t[:] keys not None):
        """Each key's position, or -1."""
        found = np.empty(keys.shape[0], dtype=np.int32)
        cdef int32_t[::1] positions = found
        cdef Py_ssize_t i
        for i in range(keys.shape[0]):
            positions[i] = find(self, keys[i]) if keys[i] else -1
        return found
