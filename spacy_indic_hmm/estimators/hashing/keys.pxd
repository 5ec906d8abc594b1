from libc.stdint cimport int32_t, uint8_t, uint64_t

from spacy_indic_hmm.estimators.hashing.simd cimport BUCKET, INDEX_BITS

cdef enum:
    ABSENT = 0  # The value of an attribute that a word does not have.


cdef inline uint64_t mix(uint64_t key, uint64_t value) noexcept nogil:
    """Fold a value into a key. Saved models depend on this: see VERSION in `keys.pyx`."""
    key = (key * 0x9E3779B97F4A7C15ULL + value + 1) * 0xD6E8FEB86659FD93ULL
    return key ^ (key >> 32)


cpdef uint64_t hash_text(str text) except? 0


cdef extern from "Python.h":
    Py_hash_t hash_of_str "PyUnicode_Type.tp_hash"(object text) except -1
    Py_ssize_t length_of_str "PyUnicode_GET_LENGTH"(object text)


cdef inline uint64_t quick_hash(object text) except? 0:
    """Hash a str by Python's cached hash. The key is valid only in this process: never save it."""
    if sizeof(Py_hash_t) < sizeof(uint64_t):
        return hash_text(str(text))
    cdef uint64_t key = hash_of_str(text)
    return mix(key, length_of_str(text))  # "ab" and "\u6261" have the same bytes.


cdef class KeyTable:
    # A slot packs a key's high bits with its index plus one; 0 is empty.
    # A bucket of slots is one line of the processor's cache. A full bucket spills into the next.
    cdef uint64_t* slots
    cdef uint8_t* fills
    cdef object memory
    cdef uint64_t mask
    cdef readonly int32_t size, room

    cdef int allocate(self, Py_ssize_t room) except -1
    cdef int32_t add(self, uint64_t key) noexcept


cdef KeyTable empty_table(Py_ssize_t room)


cdef inline const uint64_t* bucket_of(KeyTable table, uint64_t key) noexcept nogil:
    return table.slots + (key & table.mask) * BUCKET


cdef inline int32_t find(KeyTable table, uint64_t key) noexcept nogil:
    """Give the index of `key`, or -1.

    Reading a whole bucket is quicker than a mispredicted branch at the key's slot.
    """
    cdef uint64_t position = key, high = key >> INDEX_BITS << INDEX_BITS, least
    cdef const uint64_t* bucket
    cdef int i
    while True:
        bucket, least = bucket_of(table, position), <uint64_t>-1
        for i in range(BUCKET):
            least = min(least, bucket[i] - high - 1)  # Only the key's own slot leaves an index.
        if (least < <uint64_t>table.size) + (bucket[BUCKET - 1] == 0):
            return <int32_t>least | -<int32_t>(least >= <uint64_t>table.size)
        position += 1
