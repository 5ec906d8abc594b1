# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Score labels with trained weights.

Features that look at one word are summed once for each word type, into a row for each offset.
A token then costs one addition of each such row, and a look-up for each remaining feature.
"""

import numpy as np

from libc.stdint cimport INT16_MAX, INT16_MIN, int8_t, int16_t, int32_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.attributes import edges
from spacy_indic_hmm.estimators.memory import aligned_zeros

from spacy_indic_hmm.estimators.attributes cimport N_ATTRIBUTES, Lexicon, describe_word
from spacy_indic_hmm.estimators.constraints cimport Mask, unpack_constraints
from spacy_indic_hmm.estimators.keys cimport (
    KeyTable, bucket_of, empty_table, find, hash_text, mix, quick_hash,
)
from spacy_indic_hmm.estimators.rows cimport near_best, prefetch, sum_rows
from spacy_indic_hmm.estimators.weights cimport WeightTable
from spacy_indic_hmm.trellis.lattice cimport Lattice, add_candidate

cdef enum:
    MAX_TEMPLATES = 255  # So many 8-bit weights cannot overflow a 16-bit sum.
    MAX_PARTS = 4
    REACH = 4
    BEFORE = 0
    AFTER = 1
    TOKENS_AT_ONCE = 128
    LAG = 3
    CACHE_BYTES = 36_000_000
    CACHE_WORDS = 65_000

TEMPLATE_LIMIT, PART_LIMIT, OFFSET_LIMIT = MAX_TEMPLATES, MAX_PARTS, REACH


ctypedef const int8_t* Row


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

    cdef KeyTable words
    cdef int16_t[:, :, ::1] rows
    cdef uint64_t[:, ::1] values


cdef class LinearEmitter:
    cdef WeightTable weights
    cdef int n_labels, n_columns
    cdef vector[int] labels  # Of the states, which are the columns of the weights.
    cdef Lexicon lexicon
    cdef vector[int] offsets
    cdef vector[vector[Template]] word_templates  # For each of the offsets.
    cdef vector[Template] token_templates  # Their sources index `kept`, then the columns.
    cdef vector[int] kept
    cdef vector[int16_t] ceilings, rivals  # For `near_best`: every state, and every label.
    cdef WordCache cache

    def __init__(
        self, templates, WeightTable weights not None, Lexicon lexicon not None, labels,
        int n_columns,
    ):
        self.weights, self.lexicon = weights, lexicon
        self.labels, self.n_labels, self.n_columns = labels, max(labels) + 1, n_columns
        if self.labels.size() > weights.width or len(templates) > MAX_TEMPLATES:
            raise ValueError("the weights do not fit the features and labels")
        self.ceilings = [INT16_MAX] * len(labels)
        self.ceilings.resize(weights.width, INT16_MIN)
        self.rivals = [INT16_MAX] * self.n_labels
        self.rivals.resize(weights.width, INT16_MIN)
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
        cdef Lattice lattice = Lattice.__new__(Lattice, self.labels.size())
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
            # Free the full one first, so that the next can have its memory.
            self.cache = cache = self.cache_of_size(2)
            self.cache = cache = self.new_cache(n_tokens)
        return cache

    cdef int look_up_in(self, WordCache cache, list sentences, vector[int32_t]& slots) except -1:
        cdef int32_t slot
        slots.clear()
        for sentence in sentences:
            slots.insert(slots.end(), <size_t>REACH, <int32_t>BEFORE)
            for word in <list?>sentence:
                if isinstance(word, str):
                    prefetch(bucket_of(cache.words, quick_hash(word)))
            for word in <list>sentence:
                slot = find(cache.words, quick_hash(word)) if isinstance(word, str) else -1
                if slot < 0:
                    slot = self.add_word(cache, word)
                    if slot < 0:
                        return False
                slots.push_back(slot)
            slots.insert(slots.end(), <size_t>REACH, <int32_t>AFTER)
        if cache.words.room > self.capacity():
            self.cache = self.new_cache(0)  # Do not hold on to what one huge batch needed.
        return True

    cdef Py_ssize_t capacity(self) noexcept:
        cdef size_t sums = 2 * self.offsets.size() * self.weights.width
        return 2 + min(CACHE_BYTES // (sums + 8 * self.kept.size() + 32), <size_t>CACHE_WORDS)

    cdef WordCache new_cache(self, Py_ssize_t n_tokens):
        return self.cache_of_size(max(self.capacity(), n_tokens + 2))

    cdef WordCache cache_of_size(self, Py_ssize_t capacity):
        cdef WordCache cache = WordCache()
        cdef uint64_t[:, ::1] edge = edges()
        cache.words = empty_table(capacity)
        cache.rows = aligned_zeros((capacity, self.offsets.size(), self.weights.width), np.int16)
        cache.values = np.empty((capacity, self.kept.size()), dtype=np.uint64)
        self.store(cache, mix(0, BEFORE), &edge[BEFORE, 0])
        self.store(cache, mix(0, AFTER), &edge[AFTER, 0])
        return cache

    cdef int32_t add_word(self, WordCache cache, object word) except -2:
        """Give the new word's slot, or -1 if the cache is full."""
        cdef uint64_t values[N_ATTRIBUTES]
        describe_word(word, values)
        self.lexicon.annotate(values)
        # No Python code runs from here to the end of `store`, so no other thread does.
        if cache.words.size == cache.words.room:
            return -1
        return self.store(cache, quick_hash(word), values)

    cdef int32_t store(self, WordCache cache, uint64_t word, const uint64_t* values) noexcept:
        cdef uint64_t keys[MAX_TEMPLATES]
        cdef const int8_t* rows[MAX_TEMPLATES]
        cdef size_t ends[2 * REACH + 2]
        cdef size_t o, i, n = 0
        cdef int32_t slot = cache.words.add(word)
        ends[0] = 0
        for o in range(self.offsets.size()):
            for i in range(self.word_templates[o].size()):
                keys[n] = key_of_word(&self.word_templates[o][i], values)
                n += keys[n] != 0
            ends[o + 1] = n
        self.weights.expect(keys, n)
        self.weights.find_rows(keys, n, rows)
        for o in range(self.offsets.size()):
            sum_rows(
                &cache.rows[slot, o, 0], self.weights.width,
                NULL, 0, rows + ends[o], ends[o + 1] - ends[o],
            )
        for i in range(self.kept.size()):
            cache.values[slot, i] = values[self.kept[i]]
        return slot

    cdef int score(
        self, Lattice lattice, WordCache cache, const int32_t* slots, const uint64_t* extras,
        vector[Mask]& masks, float margin,
    ) except -1 nogil:
        cdef size_t places[TOKENS_AT_ONCE]
        cdef size_t n_tokens = lattice.sentences.back(), first = 0, s = 0, i, n
        cdef size_t size = min(n_tokens, <size_t>TOKENS_AT_ONCE) * self.token_templates.size()
        cdef vector[uint64_t] keys
        cdef vector[Row] rows
        cdef vector[int16_t] scratch
        keys.resize(size)
        rows.resize(size)
        scratch.resize(3 * self.weights.width)
        lattice.reserve(n_tokens)
        while first < n_tokens:
            n = min(n_tokens - first, <size_t>TOKENS_AT_ONCE)
            for i in range(n):
                while first + i >= lattice.sentences[s + 1]:
                    s += 1
                places[i] = first + i + (2 * s + 1) * REACH
            self.make_keys(cache, slots, extras, places, n, keys.data())
            self.score_block(
                lattice, cache, slots, places, n, keys.data(), rows.data(), scratch.data(), masks,
                <int>min(margin / self.weights.scale, 65536),
            )
            first += n
        return 0

    cdef inline int score_block(
        self, Lattice lattice, WordCache cache, const int32_t* slots, const size_t* places,
        size_t n, const uint64_t* keys, const int8_t** rows, int16_t* total, vector[Mask]& masks,
        int margin,
    ) except -1 nogil:
        """Each of the three steps trails the one before, so that its memory has time to come."""
        cdef const int16_t* sums[2 * REACH + 1]
        cdef const int16_t* row
        cdef size_t each = self.token_templates.size(), width = self.weights.width, step, i, o
        cdef Mask allowed = NULL
        for step in range(n + 2 * LAG):
            if step < n:
                self.weights.expect(keys + step * each, each)
            if (i := step - LAG) < n:
                self.weights.find_rows(keys + i * each, each, rows + i * each)
                for o in range(self.offsets.size()):
                    row = &cache.rows[slots[places[i] + self.offsets[o]], o, 0]
                    prefetch(row)
                    prefetch(row + width - 1)
            if (i := step - 2 * LAG) < n:
                for o in range(self.offsets.size()):
                    sums[o] = &cache.rows[slots[places[i] + self.offsets[o]], o, 0]
                sum_rows(total, width, sums, self.offsets.size(), rows + i * each, each)
                if not masks.empty():
                    allowed = masks[lattice.tokens.size() - 1]
                self.add_token(lattice, total, margin, allowed)
        return 0

    cdef inline void make_keys(
        self, WordCache cache, const int32_t* slots, const uint64_t* extras,
        const size_t* places, size_t n_tokens, uint64_t* keys,
    ) noexcept nogil:
        """One part of one template at a time, so that the inner loops have no branches."""
        cdef uint64_t own[TOKENS_AT_ONCE]
        cdef uint64_t value
        cdef const uint64_t* source
        cdef const int32_t* words
        cdef Template* template
        cdef size_t i, t, n_templates = self.token_templates.size(), n_kept = self.kept.size()
        cdef int p, column, n_columns = self.n_columns
        for t in range(n_templates):
            template = &self.token_templates[t]
            for i in range(n_tokens):
                own[i] = template.seed
            for p in range(template.n_parts):
                column = template.sources[p] - <int>n_kept
                if column < 0:
                    source, words = &cache.values[0, template.sources[p]], slots + template.offsets[p]
                    for i in range(n_tokens):
                        value = source[words[places[i]] * n_kept]
                        own[i] = mix(own[i], value) if own[i] and value else 0
                else:
                    source = extras + template.offsets[p] * n_columns + column
                    for i in range(n_tokens):
                        own[i] = mix(own[i], source[places[i] * n_columns]) if own[i] else 0
            for i in range(n_tokens):
                keys[i * n_templates + t] = own[i]

    cdef inline int add_token(
        self, Lattice lattice, int16_t* total, int margin, Mask allowed
    ) except -1 nogil:
        cdef size_t width = self.weights.width, i
        cdef int16_t* states = total + width
        cdef bint is_open
        cdef int16_t* ceilings = self.ceilings.data()
        if allowed != NULL:
            ceilings = states + width
            for i in range(width):
                is_open = i < self.labels.size() and allowed[self.labels[i]]
                ceilings[i] = INT16_MAX if is_open else INT16_MIN
        for i in range(near_best(total, ceilings, self.rivals.data(), width, margin, states)):
            add_candidate(lattice, states[i], total[states[i]] * self.weights.scale)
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


cdef inline uint64_t key_of_word(Template* template, const uint64_t* values) noexcept:
    cdef uint64_t key = template.seed
    cdef int p
    for p in range(template.n_parts):
        if not values[template.sources[p]]:
            return 0
        key = mix(key, values[template.sources[p]])
    return key
