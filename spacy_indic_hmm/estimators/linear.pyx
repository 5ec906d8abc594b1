# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Score labels with trained weights.

Features that look at one word are summed once for each word type, into a row for each offset.
A token then costs one addition of each such row, and a look-up for each remaining feature.
"""

import numpy as np

from libc.stdint cimport int8_t, int16_t, int32_t, uint64_t
from libc.string cimport memset
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.attributes import edges

from spacy_indic_hmm.estimators.attributes cimport N_ATTRIBUTES, Lexicon, describe_word
from spacy_indic_hmm.estimators.constraints cimport Mask, unpack_constraints
from spacy_indic_hmm.estimators.keys cimport hash_text, mix
from spacy_indic_hmm.estimators.rows cimport add_sums, prefetch
from spacy_indic_hmm.estimators.weights cimport WeightTable
from spacy_indic_hmm.trellis.lattice cimport Lattice, add_candidate

cdef enum:
    MAX_TEMPLATES = 255  # So many 8-bit weights cannot overflow a 16-bit sum.
    MAX_PARTS = 4
    REACH = 4
    BEFORE = 0
    AFTER = 1
    TOKENS_AT_ONCE = 8
    CACHE_BYTES = 24_000_000

TEMPLATE_LIMIT, PART_LIMIT, OFFSET_LIMIT = MAX_TEMPLATES, MAX_PARTS, REACH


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
    cdef int16_t[:, :, ::1] rows
    cdef uint64_t[:, ::1] values


cdef class LinearEmitter:
    cdef WeightTable weights
    cdef int n_labels, n_columns
    cdef Lexicon lexicon
    cdef vector[int] offsets
    cdef vector[vector[Template]] word_templates  # For each of the offsets.
    cdef vector[Template] token_templates  # Their sources index `kept`, then the columns.
    cdef vector[int] kept
    cdef WordCache cache

    def __init__(
        self, templates, WeightTable weights not None, Lexicon lexicon not None, int n_labels,
        int n_columns,
    ):
        self.weights, self.lexicon = weights, lexicon
        self.n_labels, self.n_columns = n_labels, n_columns
        if not 0 < <size_t>n_labels <= weights.width or len(templates) > MAX_TEMPLATES:
            raise ValueError("the weights do not fit the features and labels")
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
            # Free the full one first, so that the next can have its memory.
            self.cache = cache = self.cache_of_size(2)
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
        cdef size_t sums = 2 * self.offsets.size() * self.weights.width
        return 2 + CACHE_BYTES // (sums + 8 * self.kept.size() + 100)

    cdef WordCache new_cache(self, Py_ssize_t n_tokens):
        return self.cache_of_size(max(self.capacity(), n_tokens + 2))

    cdef WordCache cache_of_size(self, Py_ssize_t capacity):
        cdef WordCache cache = WordCache()
        cdef uint64_t[:, ::1] edge = edges()
        cache.slots = {}
        cache.rows = np.empty((capacity, self.offsets.size(), self.weights.width), dtype=np.int16)
        cache.values = np.empty((capacity, self.kept.size()), dtype=np.uint64)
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
        cdef uint64_t keys[MAX_TEMPLATES]
        cdef const int8_t* rows[MAX_TEMPLATES]
        cdef size_t ends[2 * REACH + 2]
        cdef size_t o, i, n = 0
        ends[0] = 0
        for o in range(self.offsets.size()):
            for i in range(self.word_templates[o].size()):
                keys[n] = key_of_word(&self.word_templates[o][i], values)
                n += keys[n] != 0
            ends[o + 1] = n
        self.weights.find_rows(keys, n, rows)
        for o in range(self.offsets.size()):
            memset(&cache.rows[cache.size, o, 0], 0, self.weights.width * sizeof(int16_t))
            self.weights.add(&cache.rows[cache.size, o, 0], rows + ends[o], ends[o + 1] - ends[o])
        for i in range(self.kept.size()):
            cache.values[cache.size, i] = values[self.kept[i]]
        cache.size += 1
        return cache.size - 1

    cdef int score(
        self, Lattice lattice, WordCache cache, const int32_t* slots, const uint64_t* extras,
        vector[Mask]& masks, float margin,
    ) except -1 nogil:
        cdef const int8_t* rows[TOKENS_AT_ONCE * MAX_TEMPLATES]
        cdef vector[int16_t] total
        cdef size_t s, first, at, i, n, o, n_templates = self.token_templates.size()
        cdef Mask allowed = NULL
        total.resize(self.weights.width)
        lattice.reserve(lattice.sentences.back())
        for s in range(lattice.sentences.size() - 1):
            first = lattice.sentences[s]
            while first < lattice.sentences[s + 1]:
                n = min(lattice.sentences[s + 1] - first, <size_t>TOKENS_AT_ONCE)
                at = first + (2 * s + 1) * REACH
                self.find_token_rows(cache, slots + at, extras + at * self.n_columns, n, rows)
                for i in range(n):
                    memset(total.data(), 0, total.size() * sizeof(int16_t))
                    for o in range(self.offsets.size()):
                        add_sums(
                            total.data(),
                            &cache.rows[slots[at + i + self.offsets[o]], o, 0],
                            self.weights.blocks,
                        )
                    self.weights.add(total.data(), rows + i * n_templates, n_templates)
                    if not masks.empty():
                        allowed = masks[first + i]
                    self.add_token(lattice, total.data(), margin, allowed)
                first += n
        return 0

    cdef inline void find_token_rows(
        self, WordCache cache, const int32_t* slots, const uint64_t* extras, size_t n_tokens,
        const int8_t** rows,
    ) noexcept nogil:
        cdef uint64_t keys[TOKENS_AT_ONCE * MAX_TEMPLATES]
        cdef size_t token, t, o, n = 0
        for token in range(n_tokens):
            for o in range(self.offsets.size()):
                prefetch(&cache.rows[(slots + token)[self.offsets[o]], o, 0])
            for t in range(self.token_templates.size()):
                keys[n] = self.key_of_token(
                    &self.token_templates[t], cache, slots + token, extras + token * self.n_columns
                )
                n += 1
        self.weights.find_rows(keys, n, rows)

    cdef inline uint64_t key_of_token(
        self, Template* template, WordCache cache, const int32_t* slot, const uint64_t* extras
    ) noexcept nogil:
        cdef uint64_t key = template.seed, value
        cdef int p, column
        for p in range(template.n_parts):
            column = template.sources[p] - <int>self.kept.size()
            if column < 0:
                value = cache.values[slot[template.offsets[p]], template.sources[p]]
                if not value:
                    return 0
            else:
                value = extras[template.offsets[p] * self.n_columns + column]
            key = mix(key, value)
        return key

    cdef inline int add_token(
        self, Lattice lattice, const int16_t* total, float margin, Mask allowed
    ) except -1 nogil:
        cdef int16_t best = -32768
        cdef float scale = self.weights.scale
        cdef size_t label, n_labels = self.n_labels
        cdef int least
        if allowed == NULL:
            for label in range(n_labels):
                best = max(best, total[label])
        else:
            for label in range(n_labels):
                best = max(best, total[label]) if allowed[label] else best
        least = best - <int>min(margin / scale, 65536)
        for label in range(n_labels):
            if total[label] >= least and (allowed == NULL or allowed[label]):
                add_candidate(lattice, label, total[label] * scale)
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
