from libc.stdint cimport int32_t, uint64_t

cdef enum:
    ABSENT = 0  # The value of an attribute that a word does not have.
    INDEX_BITS = 24


cdef inline uint64_t mix(uint64_t key, uint64_t value) noexcept nogil:
    """Fold a value into a key. Saved models depend on this: see VERSION."""
    key = (key * 0x9E3779B97F4A7C15ULL + value + 1) * 0xD6E8FEB86659FD93ULL
    return key ^ (key >> 32)


cpdef uint64_t hash_text(str text) except? 0


cdef class KeyTable:
    # Open addressing. A slot packs a key's high bits with its index plus one; 0 is empty.
    cdef uint64_t* slots
    cdef object memory
    cdef uint64_t mask
    cdef readonly int32_t size


cdef inline int32_t find(KeyTable table, uint64_t key) noexcept nogil:
    cdef uint64_t position = key & table.mask, slot = table.slots[position]
    while slot and (slot ^ key) >> INDEX_BITS:
        position = (position + 1) & table.mask
        slot = table.slots[position]
    return <int32_t>(slot & ((1 << INDEX_BITS) - 1)) - 1
