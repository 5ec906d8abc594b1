from libc.stdint cimport uint32_t, uint64_t

from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable
from spacy_indic_hmm.text.plain_words cimport QuickFold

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
    cdef object keys
    cdef dict recent_forms
    cdef QuickFold fold

    cdef int describe_word(self, object word, uint64_t* values) except -1
    cdef tuple remembered(self, str word)
    cdef tuple forms(self, str word)


cdef class CorpusFacts:
    cdef readonly KeyTable labelled_keys, unlabelled_keys
    cdef const uint32_t[:, ::1] labelled, unlabelled
    cdef uint32_t commonest

    cdef void annotate(self, uint64_t* values) noexcept nogil
