from libc.stdint cimport uint64_t
from libcpp.vector cimport vector
from spacy.attrs cimport IS_SPACE
from spacy.structs cimport TokenC

ctypedef TokenC* TokenPointer


cdef class TokenTable:
    cdef readonly list docs, sentences
    cdef vector[TokenPointer] words  # Valid only until a Doc's tokens are next split or merged.
    # Where each Doc or sentence starts in `words`, and then where the last one ends.
    cdef vector[size_t] doc_starts, sentence_starts

    cdef int find_sentences(self, size_t d) except -1
    cdef list strings_of(self, size_t d, size_t first, size_t end)
    cdef list flat(self, list rows)


cdef inline bint is_space(const TokenC* token) noexcept:
    return token.lex.flags >> <uint64_t>IS_SPACE & 1
