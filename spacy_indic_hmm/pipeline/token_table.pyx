# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""The tokens of some Docs, read and written in place through spaCy's Cython API.

`Doc.to_array` and `from_array` cost as much for each call as decoding a sentence does. Reading the
token structs is so cheap that every component reads its Docs afresh, and so sees any change that
other code has made.
"""

cimport cython
from cython.operator cimport dereference
from libc.stdint cimport int32_t
from libcpp.unordered_map cimport unordered_map
from spacy.attrs cimport attr_id_t
from spacy.tokens.doc cimport Doc
from spacy.tokens.token cimport Token

from spacy_indic_hmm.estimators.column cimport Column, numbered_column
from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable, bucket_of, empty_table, find, mix
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch
from spacy_indic_hmm.pipeline.string_keys cimport StringKeys, keys_in
from spacy_indic_hmm.trellis.paths cimport Paths

from spacy_indic_hmm.text.sentences import possible_ends, sentence_ends

cdef enum:
    MOST_STRINGS = 130_000
    LONGEST_STRING = 100
    MOST_LABELS = 256
    N_RECENT = 1024

# A string's key is the same in every vocabulary, so these caches serve them all.
cdef KeyTable known_keys = empty_table(MOST_STRINGS)
cdef list known_strings = []
cdef dict numberings = {}


@cython.final
cdef class Numbering:
    """Numbers the values of one token attribute, so that all batches share one tuple of names."""

    cdef unordered_map[uint64_t, int32_t] numbers
    cdef uint64_t recent_keys[N_RECENT]  # Each key plus one, so that 0 is an empty slot.
    cdef int32_t recent_numbers[N_RECENT]
    cdef list strings
    cdef tuple names

    def __init__(self):
        self.strings, self.names = [], ()

    cdef inline int32_t number(self, uint64_t key, doc) except -1:
        cdef size_t slot = key % N_RECENT
        if self.recent_keys[slot] != key + 1:
            self.recent_numbers[slot] = self.look_up(key, doc)
            self.recent_keys[slot] = key + 1
        return self.recent_numbers[slot]

    cdef int32_t look_up(self, uint64_t key, doc) except -1:
        found = self.numbers.find(key)
        if found != self.numbers.end():
            return dereference(found).second
        string = doc.vocab.strings[key] or None
        self.strings.append(string)
        self.numbers[key] = len(self.strings) - 1
        return len(self.strings) - 1


cdef class TokenTable:
    """The words of `docs`, where a "word" is a token that is not whitespace.

    `sentences` has the words' text, as a list for each sentence of each Doc. Columns and rows of
    labels are cut into sentences likewise.
    """

    def __init__(self, docs):
        self.docs, self.sentences = list(docs), []
        cdef Doc doc
        cdef size_t d, n_tokens = 0
        cdef int i
        for item in self.docs:
            n_tokens += (<Doc?>item).length
        self.words.reserve(n_tokens)
        self.doc_starts.reserve(len(self.docs) + 1)
        self.sentence_starts.reserve(len(self.docs) + 1)
        self.doc_starts.push_back(0)
        for doc in self.docs:
            for i in range(doc.length):
                if not is_space(&doc.c[i]):
                    self.words.push_back(&doc.c[i])
                    prefetch(bucket_of(known_keys, spread(doc.c[i].lex.orth)))
            self.doc_starts.push_back(self.words.size())
        for d in range(<size_t>len(self.docs)):
            self.find_sentences(d)
        self.sentence_starts.push_back(self.words.size())

    cdef int find_sentences(self, size_t d) except -1:
        """Add the sentences of Doc number `d`. Where it marks none, our splitter decides."""
        cdef Doc doc = self.docs[d]
        cdef size_t word = self.doc_starts[d], first = self.sentence_starts.size(), s, end
        cdef bint starts = True
        cdef set guessed = None if has_all_starts(doc) else guess_starts(doc)
        cdef int i
        for i in range(doc.length):
            starts |= doc.c[i].sent_start == 1
            starts |= guessed is not None and not doc.c[i].sent_start and i in guessed
            if not is_space(&doc.c[i]):
                if starts:
                    self.sentence_starts.push_back(word)
                starts, word = False, word + 1
        for s in range(first, self.sentence_starts.size()):
            end = self.sentence_starts[s + 1] if s + 1 < self.sentence_starts.size() else word
            self.sentences.append(self.strings_of(d, self.sentence_starts[s], end))
        return 0

    cdef list strings_of(self, size_t d, size_t first, size_t end):
        cdef list strings = [None] * <Py_ssize_t>(end - first)
        cdef size_t word
        doc = self.docs[d]
        for word in range(first, end):
            strings[word - first] = string_of(self.words[word].lex.orth, doc)
        return strings

    def column(self, attr_id_t attribute):
        """Give the words' values of `attribute` (spaCy's id), or None if no word has a value."""
        cdef Numbering numbering = numberings.get(attribute)
        if numbering is None or len(numbering.strings) > MOST_LABELS:
            numbering = numberings[attribute] = Numbering()
        cdef Paths paths = Paths.__new__(Paths)
        cdef size_t d, word
        cdef uint64_t key, any_key = 0
        paths.labels.resize(self.words.size())
        for d in range(<size_t>len(self.docs)):
            doc = self.docs[d]
            for word in range(self.doc_starts[d], self.doc_starts[d + 1]):
                key = Token.get_struct_attr(self.words[word], attribute)
                paths.labels[word] = numbering.number(key, doc)
                any_key |= key
        if not any_key:
            return None
        paths.sentences, paths.complete = self.sentence_starts, True
        paths.totals.resize(len(self.sentences))
        if len(numbering.names) < len(numbering.strings):
            numbering.names = tuple(numbering.strings)
        return numbered_column(paths, numbering.names)

    def set_column(self, attr_id_t attribute, Column column not None, bint keeps=False):
        """Set the token `attribute` (spaCy's id) from `column`. With `keeps`, only fill gaps.

        Whitespace gets the values that spaCy's own pipelines give it.
        """
        cdef list labels = self.flat(column.rows()) if column.numbers is None else None
        cdef vector[uint64_t] by_number
        cdef StringKeys keys = None
        cdef Doc doc
        cdef TokenC* token
        cdef size_t word = 0
        cdef int32_t number
        cdef uint64_t key
        cdef int i
        for doc in self.docs:
            if keys is None or keys.vocab is not doc.vocab:  # Each vocabulary must learn a string.
                keys = keys_in(doc.vocab, attribute)
                by_number.assign(0 if labels is not None else len(column.labels), 0)
            for i in range(doc.length):
                token = &doc.c[i]
                if is_space(token):
                    key = keys.for_whitespace(token.lex.orth)
                elif labels is not None:
                    key, word = keys.key(labels[word]), word + 1
                else:
                    number, word = column.numbers.labels.at(word), word + 1
                    key = by_number.at(number) or keys.key(column.labels[number])
                    by_number[number] = key
                if not (keeps and Token.get_struct_attr(token, attribute)):
                    Token.set_struct_attr(token, attribute, key)

    def sizes(self):
        """Give the number of sentences in each Doc."""
        cdef list sizes = []
        cdef size_t d, first, s = 0
        for d in range(<size_t>len(self.docs)):
            first = s
            while self.sentence_starts[s] < self.doc_starts[d + 1]:
                s += 1
            sizes.append(s - first)
        return sizes

    def rows(self, list values not None):
        """Cut `values`, which has an item for each word, into a list for each sentence."""
        cdef size_t s
        return [
            values[self.sentence_starts[s]:self.sentence_starts[s + 1]]
            for s in range(<size_t>len(self.sentences))
        ]

    cdef list flat(self, list rows):
        """Join `rows`, which has a list for each sentence, into one list with an item per word."""
        cdef list values = []
        if len(rows) == 1:
            values = <list?>rows[0]
        else:
            for row in rows:
                values += <list?>row
        if <size_t>len(values) != self.words.size():
            raise ValueError("the labels do not fit the words")
        return values


cdef inline bint has_all_starts(Doc doc) noexcept:
    """Whether `doc` says of each token whether it starts a sentence."""
    cdef int i
    for i in range(1, doc.length):
        if not doc.c[i].sent_start:
            return False
    return True


cdef set guess_starts(Doc doc):
    cdef int i
    cdef list tokens = [string_of(doc.c[i].lex.orth, doc) for i in range(doc.length)]
    return None if possible_ends(tokens) in ([], [doc.length - 1]) else set(sentence_ends(tokens))


cdef inline uint64_t spread(uint64_t key) noexcept:
    """Hash a string key again, since spaCy's own symbols have small numbers, not hashes."""
    return mix(0, key)


cdef inline object string_of(uint64_t key, doc):
    cdef int32_t place = find(known_keys, spread(key))
    return known_strings[place] if place >= 0 else remember(key, doc.vocab.strings[key])


cdef str remember(uint64_t key, str string):
    global known_keys, known_strings
    if known_keys.size == known_keys.room:
        known_keys, known_strings = empty_table(MOST_STRINGS), []
    if len(string) <= LONGEST_STRING:
        known_keys.add(spread(key))
        known_strings.append(string)
    return string
