from libc.stdint cimport int16_t, int32_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.features.attributes cimport CorpusFacts, Describer
from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable
from spacy_indic_hmm.estimators.features.template_struct cimport Template
from spacy_indic_hmm.estimators.crf.weights cimport WeightTable

cdef enum:  # The slots of a sentence's edges.
    BEFORE = 0
    AFTER = 1


cdef class WordCache:
    cdef KeyTable words
    cdef int16_t[:, :, ::1] rows  # By slot, then by offset.
    cdef uint64_t[:, ::1] values  # By slot, then by kept attribute.


cdef class WordRows:
    cdef WeightTable weights
    cdef Describer describer
    cdef CorpusFacts facts
    cdef vector[int] offsets, kept
    cdef vector[vector[Template]] templates  # For each of the offsets.
    cdef Py_ssize_t capacity
    cdef WordCache cache

    cdef WordCache look_up(self, list sentences, size_t n_tokens, vector[int32_t]& slots)
    cdef int look_up_in(self, WordCache cache, list sentences, vector[int32_t]& slots) except -1
    cdef WordCache new_cache(self, Py_ssize_t capacity)
    cdef int32_t add_word(self, WordCache cache, object word) except -2
    cdef int32_t store(self, WordCache cache, uint64_t word, const uint64_t* values) noexcept
