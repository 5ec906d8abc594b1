from libc.stdint cimport int32_t
from libcpp.vector cimport vector

from spacy_indic_hmm.detection.piece_scores cimport PieceScores


cdef struct Finding:
    int script  # An index into `words.SCRIPTS`.
    int language  # An index into the `languages` of the script's `Candidates`.
    size_t words  # How many of the text's words are in that script.
    float chance


cdef class Candidates:
    cdef vector[float] priors
    cdef vector[int] numbers  # For each profile, the index of its language in `languages`.
    cdef list languages
    cdef list varieties  # For each of `languages`, the pair of that language and the script.
    cdef int english, undetermined  # Indices into `languages`, or -1.

    cdef Finding choose(self, const int32_t* sums, size_t words, float* chances) noexcept


cdef class Judge:
    cdef PieceScores scores
    cdef object wanted
    cdef list by_script
    cdef int last_script

    cdef Finding find(self, list pieces, float* chances) except *
    cdef Finding find_in(self, list pieces, int script, size_t* counts, float* chances) except *
    cdef Candidates candidates(self, int script)
    cdef tuple variety(self, Finding finding)
    cdef detection(self, Finding finding)
