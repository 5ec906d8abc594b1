from libc.stdint cimport uint32_t, uint64_t

from spacy_indic_hmm.estimators.keys cimport KeyTable

cdef enum:
    N_AFFIXES = 8
    N_GRAMS = 10
    N_CLUSTERS = 9

# The order is that of NAMES.
cdef enum:
    BIAS, WORD, SPELLING, SKELETON, SHAPE, CASE, LENGTH, KIND, PREFIX
    SUFFIX = PREFIX + N_AFFIXES
    GRAM = SUFFIX + N_AFFIXES
    INNER = GRAM + N_GRAMS
    CLASS = INNER + N_GRAMS
    LIKELIEST, GUESS, CLUSTER
    N_ATTRIBUTES = CLUSTER + N_CLUSTERS


cdef int describe_word(object word, uint64_t* values) except -1


cdef class Lexicon:
    cdef readonly KeyTable labelled_keys, unlabelled_keys
    cdef const uint32_t[:, ::1] labelled, unlabelled
    cdef uint32_t commonest

    cdef void annotate(self, uint64_t* values) noexcept nogil
