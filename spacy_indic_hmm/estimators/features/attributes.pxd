from libc.stdint cimport uint32_t, uint64_t

from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable

cdef enum:
    N_AFFIXES = 8
    N_GRAMS = 10
    N_CLUSTERS = 9
    FIRST_INDIC = 0x900
    N_INDIC = 0x480

# The order is that of NAMES.
cdef enum:
    BIAS, WORD, SPELLING, SKELETON, SHAPE, CASE, LENGTH, KIND, PREFIX
    SUFFIX = PREFIX + N_AFFIXES
    GRAM = SUFFIX + N_AFFIXES
    INNER = GRAM + N_GRAMS
    CLASS = INNER + N_GRAMS
    LIKELIEST, GUESS, CLUSTER
    N_ATTRIBUTES = CLUSTER + N_CLUSTERS


cdef class Describer:
    cdef object keys, recent_forms
    cdef char roles[N_INDIC]
    # Two adjacent characters may be one of `TextKeys.pairs` if `leads` of the first shares a bit
    # with `follows` of the second.
    cdef uint64_t leads[N_INDIC]
    cdef uint64_t follows[N_INDIC]

    cdef int describe_word(self, object word, uint64_t* values) except -1
    cdef bint is_plain(self, str word) except -1
    cdef inline int role_of(self, Py_UCS4 character) except -1


cdef class CorpusFacts:
    cdef readonly KeyTable labelled_keys, unlabelled_keys
    cdef const uint32_t[:, ::1] labelled, unlabelled
    cdef uint32_t commonest

    cdef void annotate(self, uint64_t* values) noexcept nogil
