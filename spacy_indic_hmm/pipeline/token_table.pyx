# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""The tokens of some Docs, read and written in bulk, through spaCy's public methods alone."""

import numpy as np
from spacy.attrs import IDX, IS_SPACE, MORPH, ORTH, SENT_START

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable, bucket_of, empty_table, find, mix
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch
from spacy_indic_hmm.trellis.paths cimport Paths

from spacy_indic_hmm.corpus.docs import value_key
from spacy_indic_hmm.text.sentences import possible_ends, sentence_ends


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* item)


cdef enum:
    WORD, BLANK, STARTS, OFFSET  # The first columns.

cdef enum:
    MOST_STRINGS = 65_000
    LONGEST_STRING = 100
    LOOK_AHEAD = 8
    MOST_OFFSETS = 4096
    MOST_EXTENSIONS = 8

# A string's key is the same in every vocabulary, so one cache serves them all.
cdef KeyTable known_keys = empty_table(MOST_STRINGS)
cdef list known_strings = []
# For each extension, its `user_data` keys at the first MOST_OFFSETS character offsets. Docs share
# these key objects, which saves memory.
cdef dict value_keys = {}


cdef class TokenTable:
    """A table of the tokens of `docs`, with their text and the given `attributes` (spaCy's ids).

    A "word" here is a token that is not whitespace. The lists that the table gives have an item for
    each word, and run through all the Docs in order.
    """

    cdef readonly list docs, words, attributes
    cdef size_t width
    cdef vector[uint64_t] cells  # A row for each token.
    cdef vector[size_t] rows  # For each word, its row in `cells`.
    # Where each Doc or sentence starts, and then where the last one ends.
    cdef vector[size_t] doc_rows, doc_words, sentence_words

    def __init__(self, docs, attributes=()):
        self.docs, self.attributes = list(docs), [ORTH, IS_SPACE, SENT_START, IDX, *attributes]
        self.width = len(self.attributes)
        self.doc_rows.push_back(0)
        self.doc_words.push_back(0)
        for doc in self.docs:
            self.add_rows(doc.to_array(self.attributes))
        self.words = self.strings(ORTH)

    cdef int add_rows(self, array) except -1:
        cdef Py_buffer view
        PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)
        cdef uint64_t* first = <uint64_t*>view.buf
        try:
            self.cells.insert(self.cells.end(), first, first + <size_t>view.len // sizeof(uint64_t))
        finally:
            PyBuffer_Release(&view)
        cdef size_t row, end = self.cells.size() // self.width
        for row in range(self.doc_rows.back(), end):
            if not self.cell(row, BLANK):
                self.rows.push_back(row)
        self.doc_rows.push_back(end)
        self.doc_words.push_back(self.rows.size())
        return 0

    cdef inline uint64_t cell(self, size_t row, size_t column) noexcept:
        return self.cells[row * self.width + column]

    cpdef list strings(self, attribute):
        """Give each word's string for `attribute`, or None where it is not set.

        The attribute must be one that the table has read.
        """
        cdef list strings = []
        cdef size_t column = self.attributes.index(attribute), d, word, ahead
        cdef uint64_t key
        cdef int32_t place
        for d in range(<size_t>len(self.docs)):
            for word in range(self.doc_words[d], self.doc_words[d + 1]):
                ahead = self.rows[min(word + LOOK_AHEAD, self.rows.size() - 1)]
                prefetch(bucket_of(known_keys, spread(self.cell(ahead, column))))
                key = self.cell(self.rows[word], column)
                place = find(known_keys, spread(key))
                strings.append(known_strings[place] if place >= 0 else remember(key, self.docs[d]))
        return strings

    def values(self, str extension):
        """Give each word's value of the token `extension`, or None if no Doc has any user data."""
        if not any([doc.user_data for doc in self.docs]):
            return None
        cdef list values = [], keys = keys_for(extension)
        cdef size_t d, word
        for d in range(<size_t>len(self.docs)):
            data = self.docs[d].user_data
            for word in range(self.doc_words[d], self.doc_words[d + 1]):
                value = data.get(key_at(keys, extension, self.cell(self.rows[word], OFFSET)))
                values.append(value if value is None or type(value) is str else str(value))
        return values

    def sentences(self, list values not None):
        """Split `values`, which has an item for each word, into a list for each sentence."""
        cdef size_t d, s
        if self.sentence_words.empty():
            for d in range(<size_t>len(self.docs)):
                self.find_sentences(d)
            self.sentence_words.push_back(self.rows.size())
        return [
            values[self.sentence_words[s]:self.sentence_words[s + 1]]
            for s in range(self.sentence_words.size() - 1)
        ]

    cdef int find_sentences(self, size_t d) except -1:
        cdef size_t row, first = self.doc_rows[d], word = self.doc_words[d]
        cdef bint starts = True
        for row in range(first + 1, self.doc_rows[d + 1]):
            if not self.cell(row, STARTS):
                self.guess_starts(d)
                break
        for row in range(first, self.doc_rows[d + 1]):
            starts |= self.cell(row, STARTS) == 1
            if not self.cell(row, BLANK):
                if starts:
                    self.sentence_words.push_back(word)
                starts, word = False, word + 1
        return 0

    cdef int guess_starts(self, size_t d) except -1:
        """Where a Doc does not say whether a token starts a sentence, our splitter decides."""
        cdef size_t place, first = self.doc_rows[d], length = self.doc_rows[d + 1] - first
        cdef list tokens = self.words[self.doc_words[d]:self.doc_words[d + 1]]
        if <size_t>len(tokens) < length:
            tokens = [token.text for token in self.docs[d]]
        if possible_ends(tokens) not in ([], [length - 1]):
            for place in sentence_ends(tokens):
                if place < length and not self.cell(first + place, STARTS):
                    self.cells[(first + place) * self.width + STARTS] = 1
        return 0

    def set_attributes(self, list attributes, list paths, list ids):
        """Write token `attributes` (spaCy's ids) to the Docs.

        `paths` and `ids` have an item for each attribute. The item of `paths` has each word's label
        number. The item of `ids` has the string key for each label number, and then the key for
        whitespace, where None means the token's own text. If the table has read an attribute, its
        existing values are kept.
        """
        cdef size_t n = len(attributes), n_rows = self.doc_rows.back(), a, row, word, column
        array = np.empty((n_rows, n), dtype=np.uint64)
        cdef uint64_t[:, ::1] cells = array
        cdef vector[uint64_t] keys
        cdef Paths labels
        for a in range(n):
            *own, blank = ids[a]
            keys, labels = own, paths[a]
            for row in range(n_rows if n_rows > self.rows.size() else 0):
                cells[row, a] = self.cell(row, WORD) if blank is None else <uint64_t>blank
            for word in range(self.rows.size()):
                cells[self.rows[word], a] = keys.at(labels.labels.at(word))
            column = self.attributes.index(attributes[a]) if attributes[a] in self.attributes else 0
            for row in range(n_rows if column else 0):
                cells[row, a] = self.cell(row, column) or cells[row, a]
        for doc, own in self.by_doc(array):
            doc.from_array(attributes, own)

    def set_morphs(self, Paths paths not None, dict analyses):
        """Set each token's morphology from the label numbers in `paths`.

        `analyses` maps each vocabulary to a MorphAnalysis for each label number, and then one for
        whitespace. Existing values are kept as in `set_attributes`. That method is not used, since
        `Doc.from_array` would parse every token's morphological features again.
        """
        cdef int32_t[::1] numbers = self.by_token(paths)
        cdef size_t column = self.attributes.index(MORPH) if MORPH in self.attributes else 0
        cdef size_t row = 0
        cdef tuple own
        for doc in self.docs:
            own = analyses[doc.vocab]
            for token in doc:
                if not column or not self.cell(row, column):
                    token.morph = own[numbers[row] if numbers[row] >= 0 else len(own) - 1]
                row += 1

    def by_token(self, Paths paths not None):
        """Give each token's label number in `paths`, or -1 for whitespace."""
        array = np.full(self.doc_rows.back(), -1, dtype=np.int32)
        cdef int32_t[::1] numbers = array
        cdef size_t word
        for word in range(self.rows.size()):
            numbers[self.rows[word]] = paths.labels.at(word)
        return array

    cpdef list by_doc(self, array):
        """Pair each non-empty Doc with its slice of `array`, which has a row for every token."""
        cdef size_t d
        return [
            (self.docs[d], array[self.doc_rows[d]:self.doc_rows[d + 1]])
            for d in range(<size_t>len(self.docs))
            if self.doc_rows[d] < self.doc_rows[d + 1]
        ]

    def set_values(self, str extension, list sentences):
        """Set the token `extension` from `sentences`, which has a list of values for each sentence.

        If `sentences` is None, the stored values are removed.
        """
        cdef list keys = keys_for(extension)
        cdef list values = None if sentences is None else self.joined(sentences)
        cdef size_t d, word
        for d in range(<size_t>len(self.docs)):
            data = self.docs[d].user_data
            for word in range(self.doc_words[d], self.doc_words[d + 1]):
                key = key_at(keys, extension, self.cell(self.rows[word], OFFSET))
                if values is not None:
                    data[key] = values[word]
                elif not data:
                    break
                elif key in data:
                    del data[key]

    def spans(self, list sentences, find_spans):
        """Give each Doc's spans as character offsets, from the rows of labels in `sentences`.

        `find_spans` turns one Doc's labels into (start, end, label) triples that count in words.
        """
        cdef list labels = self.joined(sentences), found = [], spans
        cdef size_t d, first, start, end
        for d in range(<size_t>len(self.docs)):
            first, spans = self.doc_words[d], []
            for start, end, label in find_spans(labels[first:self.doc_words[d + 1]]):
                span = self.start_of(first + start), self.end_of(first + end - 1), label
                spans.append(untracked(span))
            found.append(untracked(tuple(spans)))
        return found

    def in_words(self, spans):
        """Convert `spans` from character offsets to word indices. The table must have one Doc.

        A word that was merged from two spans goes to the later span.
        """
        cdef list found = []
        cdef size_t start_char, end_char, start = 0, end = 0, reached = 0, n = self.rows.size()
        for start_char, end_char, label in spans:
            follows = start_char >= reached
            start = start if follows else 0
            while start < n and self.end_of(start) <= start_char:
                start += 1
            if follows and found and start < end:
                earlier = found.pop()
                found += [(earlier[0], start, earlier[2])] if earlier[0] < start else []
            end, reached = start, end_char
            while end < n and self.start_of(end) < end_char:
                end += 1
            if start < end:
                found.append((start, end, label))
        return found

    def in_tokens(self, spans):
        """Convert `spans` from word indices to token indices. The table must have one Doc."""
        return [(self.rows.at(a), self.rows.at(b - 1) + 1, label) for a, b, label in spans]

    cdef size_t start_of(self, size_t word) except? 0:
        return self.cell(self.rows.at(word), OFFSET)

    cdef size_t end_of(self, size_t word) except? 0:
        return self.start_of(word) + len(self.words[word])

    cdef list joined(self, list sentences):
        cdef list values = []
        for sentence in sentences:
            values += <list?>sentence
        if <size_t>len(values) != self.rows.size():
            raise ValueError("the labels do not fit the words")
        return values


cdef inline tuple untracked(tuple values):
    """Numbers and strings are in no cycle, so the garbage collector need not visit them."""
    PyObject_GC_UnTrack(<void*>values)
    return values


cdef inline uint64_t spread(uint64_t key) noexcept:
    """Hash a string key again, since spaCy's own symbols have small numbers, not hashes."""
    return mix(0, key)


cdef str remember(uint64_t key, doc):
    global known_keys, known_strings
    cdef str string = doc.vocab.strings[key] or None
    if known_keys.size == known_keys.room:
        known_keys, known_strings = empty_table(MOST_STRINGS), []
    if string is None or len(string) <= LONGEST_STRING:
        known_keys.add(spread(key))
        known_strings.append(string)
    return string


cdef list keys_for(str extension):
    if len(value_keys) > MOST_EXTENSIONS:
        value_keys.clear()
    return value_keys.get(extension) or value_keys.setdefault(extension, [None] * MOST_OFFSETS)


cdef inline key_at(list keys, str extension, size_t offset):
    if offset >= MOST_OFFSETS:
        return value_key(extension, offset)
    if keys[offset] is None:
        keys[offset] = value_key(extension, offset)
    return keys[offset]
