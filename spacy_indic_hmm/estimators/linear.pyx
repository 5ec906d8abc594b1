# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Score labels with trained weights.

A token costs one addition of a word's row for each offset, and a look-up for each feature that
joins several words or a column.
"""

from libc.stdint cimport INT16_MAX, INT16_MIN, int8_t, int16_t, int32_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.attributes cimport N_ATTRIBUTES
from spacy_indic_hmm.estimators.constraints cimport Mask, unpack_constraints
from spacy_indic_hmm.estimators.keys cimport hash_text, mix
from spacy_indic_hmm.estimators.rows cimport near_best, prefetch, sum_rows
from spacy_indic_hmm.estimators.templates cimport (
    MAX_PARTS, MAX_TEMPLATES, REACH, Template, to_struct,
)
from spacy_indic_hmm.estimators.weights cimport WeightTable
from spacy_indic_hmm.estimators.word_rows cimport AFTER, BEFORE, WordCache, WordRows
from spacy_indic_hmm.trellis.lattice cimport Lattice, add_candidate

cdef enum:
    TOKENS_AT_ONCE = 128
    LAG = 3

TEMPLATE_LIMIT, PART_LIMIT, OFFSET_LIMIT = MAX_TEMPLATES, MAX_PARTS, REACH

ctypedef const int8_t* Row


cdef class Batch:
    """What one call works on. A place counts the tokens and the edges around each sentence."""

    cdef Lattice lattice
    cdef WordCache cache
    cdef vector[int32_t] slots  # By place.
    cdef vector[uint64_t] extras  # By place, then by column.
    cdef vector[Mask] masks  # By token.
    cdef int margin  # In steps of the weights.
    # For the tokens at hand, and then by template.
    cdef size_t places[TOKENS_AT_ONCE]
    cdef vector[uint64_t] keys
    cdef vector[Row] rows
    cdef vector[int16_t] scratch


cdef class LinearEmitter:
    cdef WeightTable weights
    cdef WordRows words
    cdef Batch spare  # Its memory serves the next call, which counts for single sentences.
    cdef int n_labels, n_columns
    cdef vector[int] labels  # Of the states, which are the columns of the weights.
    cdef vector[Template] templates  # Their sources index the kept attributes, then the columns.
    cdef vector[int16_t] ceilings, rivals  # For `near_best`: every state, and every label.

    def __init__(self, templates, WeightTable weights not None, lexicon, labels, int n_columns):
        self.weights, self.labels = weights, labels
        self.n_labels, self.n_columns = max(labels) + 1, n_columns
        if self.labels.size() > weights.width or len(templates) > MAX_TEMPLATES:
            raise ValueError("the weights do not fit the features and labels")
        self.ceilings.assign(self.labels.size(), INT16_MAX)
        self.ceilings.resize(weights.width, INT16_MIN)
        self.rivals.assign(<size_t>self.n_labels, INT16_MAX)
        self.rivals.resize(weights.width, INT16_MIN)
        joint = [t for t in templates if not t.is_of_one_word]
        kept = sorted({s for t in joint for s, _ in t.parts if s < N_ATTRIBUTES})
        self.words = WordRows([t for t in templates if t.is_of_one_word], kept, weights, lexicon)
        sources = [*kept, *range(N_ATTRIBUTES, N_ATTRIBUTES + n_columns)]
        for t in joint:
            self.templates.push_back(to_struct(t, sources))

    def lattice(self, list sentences, tuple columns, dict constraints, float margin):
        """The candidates of each word. `columns` hold further strings, shaped like the words."""
        cdef Lattice lattice = Lattice.__new__(Lattice, self.labels.size())
        cdef Batch batch = self.spare or Batch.__new__(Batch)
        cdef size_t n_tokens = 0
        self.spare = None
        for sentence in sentences:
            n_tokens += len(<list?>sentence)
            lattice.sentences.push_back(n_tokens)
        batch.lattice, batch.margin = lattice, <int>min(margin / self.weights.scale, 65536)
        unpack_constraints(constraints, n_tokens, self.n_labels, batch.masks)
        self.hash_columns(columns, lattice, batch.extras)
        batch.cache = self.words.look_up(sentences, n_tokens, batch.slots)
        if batch.slots.size() != n_tokens + REACH * 2 * (lattice.sentences.size() - 1):
            raise ValueError("the sentences changed while they were being read")
        with nogil:
            self.score(batch, n_tokens)
        if n_tokens <= TOKENS_AT_ONCE:
            batch.lattice, batch.cache, self.spare = None, None, batch
            batch.masks.clear()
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

    cdef int score(self, Batch batch, size_t n_tokens) except -1 nogil:
        cdef size_t first = 0, s = 0, i, n = min(n_tokens, <size_t>TOKENS_AT_ONCE)
        batch.keys.resize(n * self.templates.size())
        batch.rows.resize(n * self.templates.size())
        batch.scratch.resize(3 * self.weights.width)
        batch.lattice.reserve(n_tokens)
        while first < n_tokens:
            n = min(n_tokens - first, n)
            for i in range(n):
                while first + i >= batch.lattice.sentences[s + 1]:
                    s += 1
                batch.places[i] = first + i + (2 * s + 1) * REACH
            for i in range(self.templates.size()):
                self.make_keys(batch, i, n)
            self.score_tokens(batch, n)
            first += n
        return 0

    cdef inline void make_keys(self, Batch batch, size_t t, size_t n) noexcept nogil:
        """One part of one template at a time, so that the inner loops have no branches."""
        cdef uint64_t keys[TOKENS_AT_ONCE]
        cdef uint64_t value
        cdef const uint64_t* source
        cdef const int32_t* slots
        cdef const size_t* places = batch.places
        cdef Template* template = &self.templates[t]
        cdef size_t i, n_kept = self.words.kept.size()
        cdef int p, column, n_columns = self.n_columns
        for i in range(n):
            keys[i] = template.seed
        for p in range(template.n_parts):
            column = template.sources[p] - <int>n_kept
            if column < 0:
                source = &batch.cache.values[0, template.sources[p]]
                slots = batch.slots.data() + template.offsets[p]
                for i in range(n):
                    value = source[slots[places[i]] * n_kept]
                    keys[i] = mix(keys[i], value) if keys[i] and value else 0
            else:
                source = batch.extras.data() + template.offsets[p] * n_columns + column
                for i in range(n):
                    keys[i] = mix(keys[i], source[places[i] * n_columns]) if keys[i] else 0
        cdef size_t each = self.templates.size()
        cdef uint64_t* found = batch.keys.data() + t
        for i in range(n):
            found[i * each] = keys[i]

    cdef inline int score_tokens(self, Batch batch, size_t n) except -1 nogil:
        """Each of the three steps trails the one before, so that its memory has time to come."""
        cdef const int16_t* sums[2 * REACH + 1]
        cdef size_t each = self.templates.size(), n_offsets = self.words.offsets.size()
        cdef size_t width = self.weights.width, step, i, o
        cdef const uint64_t* keys = batch.keys.data()
        cdef Row* rows = batch.rows.data()
        for step in range(n + 2 * LAG):
            if step < n:
                self.weights.expect(keys + step * each, each)
            if (i := step - LAG) < n:
                self.weights.find_rows(keys + i * each, each, rows + i * each)
                for o in range(n_offsets):
                    prefetch(self.word_row(batch, i, o))
                    prefetch(self.word_row(batch, i, o) + width - 1)
            if (i := step - 2 * LAG) < n:
                for o in range(n_offsets):
                    sums[o] = self.word_row(batch, i, o)
                sum_rows(batch.scratch.data(), width, sums, n_offsets, rows + i * each, each)
                self.add_token(batch)
        return 0

    cdef inline const int16_t* word_row(self, Batch batch, size_t i, size_t o) noexcept nogil:
        return &batch.cache.rows[batch.slots[batch.places[i] + self.words.offsets[o]], o, 0]

    cdef inline int add_token(self, Batch batch) except -1 nogil:
        """The first third of the scratch holds the scores."""
        cdef size_t width = self.weights.width, token = batch.lattice.tokens.size() - 1, i
        cdef int16_t* total = batch.scratch.data()
        cdef int16_t* states = total + width
        cdef int16_t* ceilings = self.ceilings.data()
        cdef float scale = self.weights.scale
        if not batch.masks.empty() and batch.masks[token] != NULL:
            ceilings = states + width
            for i in range(width):
                ceilings[i] = INT16_MIN
                if i < self.labels.size() and batch.masks[token][self.labels[i]]:
                    ceilings[i] = INT16_MAX
        for i in range(near_best(total, ceilings, self.rivals.data(), width, batch.margin, states)):
            add_candidate(batch.lattice, states[i], total[states[i]] * scale)
        batch.lattice.tokens.push_back(batch.lattice.candidates.size())
        return 0
