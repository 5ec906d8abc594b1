# cython: boundscheck=False, wraparound=False
"""Convert (start, end, label) spans between words, tokens and characters."""

from libc.stdint cimport uint64_t
from spacy.structs cimport TokenC
from spacy.tokens.doc cimport Doc

from spacy_indic_hmm.estimators.hashing.keys cimport mix
from spacy_indic_hmm.pipeline.token_table cimport TokenPointer, TokenTable


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* item)


def spans_by_doc(TokenTable table not None, list rows not None, find_spans):
    """Give each Doc's spans as character offsets, from `rows`, the labels of each sentence.

    `find_spans` turns one Doc's labels into (start, end, label) triples that count in words.
    """
    cdef list labels = table.flat(rows), found = [], spans
    cdef size_t d, first, start, end
    cdef TokenPointer opening, closing
    for d in range(<size_t>len(table.docs)):
        first, spans = table.doc_starts[d], []
        for start, end, label in <list?>find_spans(labels[first:table.doc_starts[d + 1]]):
            opening, closing = table.words.at(first + start), table.words.at(first + end - 1)
            spans.append(untracked((opening.idx, end_of(closing), label)))
        found.append(untracked(tuple(spans)))
    return found


def in_words(TokenTable table not None, spans):
    """Convert `spans` from character offsets to word indices. `table` must have one Doc.

    A word that was merged from two spans goes to the later span.
    """
    cdef list found = []
    cdef size_t start = 0, end = 0, n = table.words.size()
    cdef Py_ssize_t start_char, end_char, reached = 0
    for start_char, end_char, label in spans:
        follows = start_char >= reached
        start = start if follows else 0
        while start < n and end_of(table.words[start]) <= start_char:
            start += 1
        if follows and found and start < end:
            earlier = found.pop()
            found += [(earlier[0], start, earlier[2])] if earlier[0] < start else []
        end, reached = start, end_char
        while end < n and table.words[end].idx < end_char:
            end += 1
        if start < end:
            found.append((start, end, label))
    return found


def in_tokens(TokenTable table not None, spans):
    """Convert `spans` from word indices to token indices. `table` must have one Doc."""
    [doc] = table.docs
    cdef TokenC* first = (<Doc>doc).c
    return [
        (table.words.at(start) - first, table.words.at(end - 1) - first + 1, label)
        for start, end, label in spans
    ]


def token_state(Doc doc not None):
    """Give a value that changes whenever tokens of `doc` are merged or split.

    Such edits change the Doc's length, or else end with a split that restores it. In a Doc without
    spare room, as our tokenizer makes them, that split has to enlarge the room. Only in other Docs
    must the tokens be read.
    """
    cdef uint64_t total = 0
    cdef int i
    for i in range(doc.length if doc.length < doc.max_length else 0):
        total += mix(0, doc.c[i].idx)
    return doc.length, doc.max_length, total


cdef inline Py_ssize_t end_of(const TokenC* token) noexcept:
    return token.idx + token.lex.length


cdef inline tuple untracked(tuple values):
    """Numbers and strings are in no cycle, so the garbage collector need not visit them."""
    PyObject_GC_UnTrack(<void*>values)
    return values
