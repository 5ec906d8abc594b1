# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Score labels with trained weights.

Features that look at one word are summed once for each word type, into a row for each offset.
A token then costs one addition of each such row, and a look-up for each remaining feature.
"""

import numpy as np

from libc.math cimport INFINITY
from libc.stdint cimport int8_t, int16_t, int32_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.attributes import edges

from spacy_indic_hmm.estimators.attributes cimport N_ATTRIBUTES, Lexicon, describe_word
from spacy_indic_hmm.estimators.constraints cimport Mask, unpack_constraints
from spacy_indic_hmm.estimators.keys cimport KeyTable, find, hash_text, mix
from spacy_indic_hmm.trellis.lattice cimport ANY, Candidate, Lattice

cdef enum:
    LANES = 16  # Rows are padded to a multiple of this, so that compilers vectorise the sums.
    MAX_TEMPLATES = 255  # So many 8-bit weights cannot overflow a 16-bit sum.
    MAX_PARTS = 4
    REACH = 4
    BEFORE = 0
    AFTER = 1
    CACHE_BYTES = 24_000_000

ROW_MULTIPLE, TEMPLATE_LIMIT, PART_LIMIT, OFFSET_LIMIT = LANES, MAX_TEMPLATES, MAX_PARTS, REACH


cdef struct Template:
    uint64_t seed
    int n_parts
    int sources[MAX_PARTS]
    int offsets[MAX_PARTS]


cdef class WordCache:
    """The rows and attributes of the word types met so far.

    It never moves or forgets an entry, so threads can read it without the GIL. A full one is
    replaced, and lives on until its last reader is done.
    """

    cdef dict slots
    cdef Py_ssize_t size, characters
    cdef int16_t[:, ::1] rows
    cdef uint64_t[:, ::1] values


cdef class LinearEmitter:
    cdef KeyTable keys
    cdef const int8_t[:, ::1] weights
    cdef float scale
    cdef int n_labels, width, n_columns
    cdef Lexicon lexicon
    cdef vector[int] offsets
    cdef vector[vector[Template]] word_templates  # For each of the offsets.
    cdef vector[Template] token_templates  # Their sources index `kept`, then the columns.
    cdef vector[int] kept
    cdef WordCache cache

    def __init__(
        self, templates, keys, weights, float scale, int n_labels, Lexicon lexicon not None,
        int n_columns,
    ):
        self.keys, self.weights, self.scale = KeyTable(keys), weights, scale
        self.n_labels, self.width = n_labels, weights.shape[1]
        self.lexicon, self.n_columns = lexicon, n_columns
        if len(weights) != len(keys) or self.width % LANES or not 0 < n_labels <= self.width:
            raise ValueError("the weights do not fit the features and labels")
        if len(templates) > MAX_TEMPLATES or not 0 < scale < INFINITY:
            raise ValueError("too many features, or a bad scale")
        self.arrange(templates)
        self.cache = self.new_cache(0)

    cdef arrange(self, templates):
        by_word = [t for t in templates if t.is_of_one_word]
        by_token = [t for t in templates if not t.is_of_one_word]
        kept = sorted({s for t in by_token for s, _ in t.parts if s < N_ATTRIBUTES})
        sources = [*kept, *range(N_ATTRIBUTES, N_ATTRIBUTES + self.n_columns)]
        self.kept = kept
        self.offsets = sorted({t.parts[0][1] for t in by_word})
        self.word_templates.resize(self.offsets.size())
        for t in by_word:
            self.word_templates[list(self.offsets).index(t.parts[0][1])].push_back(
                to_struct(t, range(N_ATTRIBUTES))
            )
        for t in by_token:
            self.token_templates.push_back(to_struct(t, sources))

    def lattice(self, list sentences, tuple columns, dict constraints, float margin):
        """The candidates of each word. `columns` hold further strings, shaped like the words."""
        cdef Lattice lattice = Lattice.__new__(Lattice, self.n_labels)
        cdef vector[int32_t] slots
        cdef vector[uint64_t] extras
        cdef vector[Mask] masks
        cdef size_t n_tokens = 0
        for sentence in sentences:
            n_tokens += len(<list?>sentence)
            lattice.sentences.push_back(n_tokens)
        unpack_constraints(constraints, n_tokens, self.n_labels, masks)
        self.hash_columns(columns, lattice, extras)
        cdef WordCache cache = self.look_up(sentences, n_tokens, slots)
        if slots.size() != n_tokens + REACH * 2 * (lattice.sentences.size() - 1):
            raise ValueError("the sentences changed while they were being read")
        with nogil:
            self.score(lattice, cache, slots.data(), extras.data(), masks, margin)
        return lattice

    cdef int hash_columns(self, tuple columns, Lattice lattice, vector[uint64_t]& keys) except -1:
        """Lay the columns out token by token, padded like the slots."""
        if len(columns) != self.n_columns:
            raise ValueError(f"the model takes {self.n_columns} columns")
        cdef size_t n_sentences = lattice.sentences.size() - 1, s, i, length, at
        cdef list labels
        cdef int c
        keys.resize(self.n_columns * (lattice.sentences.back() + 2 * REACH * n_sentences))
        for c in range(self.n_columns):
            if <size_t>len(<list?>columns[c]) != n_sentences:
                raise ValueError("a column does not fit the sentences")
            for s in range(n_sentences):
                labels = <list?>(<list>columns[c])[s]
                length = lattice.sentences[s + 1] - lattice.sentences[s]
                if <size_t>len(labels) != length:
                    raise ValueError("a column does not fit the words")
                at = lattice.sentences[s] + 2 * REACH * s
                for i in range(<size_t>REACH):
                    keys[(at + i) * self.n_columns + c] = 2 + BEFORE
                    keys[(at + REACH + length + i) * self.n_columns + c] = 2 + AFTER
                for i in range(length):
                    label = labels[i]
                    keys[(at + REACH + i) * self.n_columns + c] = hash_text(
                        label if label is None or type(label) is str else str(label)
                    )
        return 0

    cdef WordCache look_up(self, list sentences, size_t n_tokens, vector[int32_t]& slots):
        """Find each word's slot, with the edges' slots around each sentence."""
        cdef WordCache cache = self.cache
        slots.reserve(n_tokens + 2 * REACH * len(sentences))
        while not self.look_up_in(cache, sentences, slots):
            self.cache = cache = self.new_cache(n_tokens)
        return cache

    cdef int look_up_in(self, WordCache cache, list sentences, vector[int32_t]& slots) except -1:
        slots.clear()
        for sentence in sentences:
            slots.insert(slots.end(), <size_t>REACH, <int32_t>BEFORE)
            for word in <list?>sentence:
                slot = cache.slots.get(word) if isinstance(word, str) else None
                if slot is None:
                    slot = self.add_word(cache, word)
                    if slot is None:
                        return False
                slots.push_back(slot)
            slots.insert(slots.end(), <size_t>REACH, <int32_t>AFTER)
        if cache.characters > CACHE_BYTES // 8 or cache.rows.shape[0] > self.capacity():
            self.cache = self.new_cache(0)  # Do not hold on to what one huge batch needed.
        return True

    cdef Py_ssize_t capacity(self) noexcept:
        return 2 + CACHE_BYTES // (2 * self.offsets.size() * self.width + 8 * self.kept.size() + 99)

    cdef WordCache new_cache(self, Py_ssize_t n_tokens):
        cdef WordCache cache = WordCache()
        cdef uint64_t[:, ::1] edge = edges()
        capacity = max(self.capacity(), n_tokens + 2)
        cache.slots = {}
        cache.rows = np.empty((capacity, self.offsets.size() * self.width + 1), dtype=np.int16)
        cache.values = np.empty((capacity, self.kept.size() + 1), dtype=np.uint64)
        self.store(cache, &edge[BEFORE, 0])
        self.store(cache, &edge[AFTER, 0])
        return cache

    cdef object add_word(self, WordCache cache, object word):
        """Give the new word's slot, or None if the cache is full."""
        cdef uint64_t values[N_ATTRIBUTES]
        describe_word(word, values)
        self.lexicon.annotate(values)
        # No Python code runs from here to the end of `store`, so no other thread does.
        if cache.size == cache.rows.shape[0]:
            return None
        slot = self.store(cache, values)
        cache.slots[word] = slot
        cache.characters += len(word)
        return slot

    cdef Py_ssize_t store(self, WordCache cache, const uint64_t* values) noexcept:
        cdef const int8_t* found[MAX_TEMPLATES]
        cdef Template* template
        cdef size_t o, t, k
        cdef int n_found, row
        for o in range(self.offsets.size()):
            n_found = 0
            for t in range(self.word_templates[o].size()):
                template = &self.word_templates[o][t]
                row = self.row_of_word(template, values)
                if row >= 0:
                    found[n_found] = &self.weights[row, 0]
                    n_found += 1
            add_rows(&cache.rows[cache.size, o * self.width], NULL, 0, found, n_found, self.width)
        for k in range(self.kept.size()):
            cache.values[cache.size, k] = values[self.kept[k]]
        cache.size += 1
        return cache.size - 1

    cdef inline int row_of_word(self, Template* template, const uint64_t* values) noexcept:
        cdef uint64_t key = template.seed
        cdef int p
        for p in range(template.n_parts):
            if not values[template.sources[p]]:
                return -1
            key = mix(key, values[template.sources[p]])
        return find(self.keys, key)

    cdef inline int row_of_token(
        self, Template* template, WordCache cache, const int32_t* slot, const uint64_t* extras
    ) noexcept nogil:
        cdef uint64_t key = template.seed, value
        cdef int p, column
        for p in range(template.n_parts):
            column = template.sources[p] - <int>self.kept.size()
            if column < 0:
                value = cache.values[slot[template.offsets[p]], template.sources[p]]
                if not value:
                    return -1
            else:
                value = extras[template.offsets[p] * self.n_columns + column]
            key = mix(key, value)
        return find(self.keys, key)

    cdef int score(
        self, Lattice lattice, WordCache cache, const int32_t* slots, const uint64_t* extras,
        vector[Mask]& masks, float margin,
    ) except -1 nogil:
        cdef const int16_t* summed[2 * REACH + 1]
        cdef const int8_t* found[MAX_TEMPLATES]
        cdef vector[int16_t] total
        cdef size_t s, token, at, i
        cdef int n_found, row
        cdef Mask allowed = NULL
        total.resize(self.width)
        lattice.reserve(lattice.sentences.back())
        for s in range(lattice.sentences.size() - 1):
            for token in range(lattice.sentences[s], lattice.sentences[s + 1]):
                at = token + (2 * s + 1) * REACH
                for i in range(self.offsets.size()):
                    summed[i] = &cache.rows[slots[at + self.offsets[i]], i * self.width]
                n_found = 0
                for i in range(self.token_templates.size()):
                    row = self.row_of_token(
                        &self.token_templates[i], cache, slots + at, extras + at * self.n_columns
                    )
                    found[n_found] = &self.weights[max(row, 0), 0]
                    n_found += row >= 0
                add_rows(total.data(), summed, self.offsets.size(), found, n_found, self.width)
                if not masks.empty():
                    allowed = masks[token]
                self.add_token(lattice, total.data(), margin, allowed)
        return 0

    cdef inline int add_token(
        self, Lattice lattice, const int16_t* total, float margin, Mask allowed
    ) except -1 nogil:
        cdef int16_t best = -32768
        cdef int label, least
        if allowed == NULL:
            for label in range(self.n_labels):
                best = max(best, total[label])
        else:
            for label in range(self.n_labels):
                best = max(best, total[label]) if allowed[label] else best
        least = best - <int>min(margin / self.scale, 65536)
        for label in range(self.n_labels):
            if total[label] >= least and (allowed == NULL or allowed[label]):
                lattice.candidates.push_back(Candidate(label, ANY, total[label] * self.scale))
        lattice.tokens.push_back(lattice.candidates.size())
        return 0


cdef Template to_struct(template, sources) except *:
    cdef Template result
    result.seed, result.n_parts = template.seed, len(template.parts)
    if result.n_parts > MAX_PARTS:
        raise ValueError("a feature has too many parts")
    for p, (source, offset) in enumerate(template.parts):
        if abs(offset) > REACH:
            raise ValueError("a feature looks too far")
        result.sources[p], result.offsets[p] = sources.index(source), offset
    return result


cdef inline void add_rows(
    int16_t* total, const int16_t** wide, int n_wide, const int8_t** narrow, int n_narrow,
    int width,
) noexcept nogil:
    cdef int16_t lanes[LANES]
    cdef int block, i, lane
    for block in range(width // LANES):
        for lane in range(LANES):
            lanes[lane] = 0
        for i in range(n_wide):
            for lane in range(LANES):
                lanes[lane] += wide[i][block * LANES + lane]
        for i in range(n_narrow):
            for lane in range(LANES):
                lanes[lane] += narrow[i][block * LANES + lane]
        for lane in range(LANES):
            total[block * LANES + lane] = lanes[lane]
