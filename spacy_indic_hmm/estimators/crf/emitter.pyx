# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Score labels with trained weights.

The CRF features that look at a single word are summed in advance (see `word_cache.pyx`). So a token
costs one addition of a cached row for each offset, and one look-up for each feature that combines
several words or uses a column (an input layer such as the words' languages).
"""

from libc.stdint cimport INT16_MAX, INT16_MIN, int8_t, int16_t, int32_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.features.attributes cimport N_ATTRIBUTES
from spacy_indic_hmm.estimators.constraints cimport Mask, unpack_constraints
from spacy_indic_hmm.estimators.hashing.keys cimport hash_text, mix
from spacy_indic_hmm.estimators.hashing.simd cimport near_best, prefetch, sum_rows
from spacy_indic_hmm.estimators.features.template_struct cimport (
    MAX_TEMPLATES, REACH, Template, to_struct,
)
from spacy_indic_hmm.estimators.crf.weights cimport WeightTable
from spacy_indic_hmm.estimators.crf.word_cache cimport AFTER, BEFORE, WordCache, WordRows
from spacy_indic_hmm.trellis.lattice cimport Lattice, add_candidate
from spacy_indic_hmm.trellis.paths cimport Paths

cdef enum:
    TOKENS_AT_ONCE = 128
    LAG = 3

ctypedef const int8_t* Row


cdef class Workspace:
    """The buffers of one call. A "place" is an index that counts tokens and sentence padding."""

    cdef Lattice lattice
    cdef WordCache cache
    cdef vector[int32_t] slots  # By place.
    cdef vector[uint64_t] extras  # By place, then by column.
    cdef vector[Mask] masks  # By token.
    cdef int margin  # On the scale of the int8 weights.
    # By token of the block that is being scored, and then by template.
    cdef size_t places[TOKENS_AT_ONCE]
    cdef vector[uint64_t] keys
    cdef vector[Row] rows
    cdef vector[int16_t] scratch


cdef class LinearEmitter:
    """Fills a lattice with the sum of each token's feature weights."""

    cdef WeightTable weights
    cdef WordRows words
    cdef Workspace spare  # Reused by the next call, which speeds up single sentences.
    cdef int n_labels, n_columns
    cdef tuple names  # The label names of the column that was hashed last.
    cdef vector[uint64_t] name_keys
    cdef vector[int] labels  # The label of each state. The weights have a column per state.
    cdef vector[Template] templates  # Their sources index the kept attributes, then the columns.
    cdef vector[int16_t] ceilings, rivals  # Masks for `near_best`: all states; no pair states.

    def __init__(
        self, templates, WeightTable weights not None, describer, facts, labels, int n_columns
    ):
        """Score the parsed feature `templates` with the trained `weights`.

        `describer` gives the attributes that follow from a word itself, and `facts` (a
        `CorpusFacts`) those that come from the corpora. `labels` gives each state's label.
        `n_columns` is the number of input layers beside the words.
        """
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
        single = [t for t in templates if t.is_of_one_word]
        self.words = WordRows(single, kept, weights, describer, facts)
        sources = [*kept, *range(N_ATTRIBUTES, N_ATTRIBUTES + n_columns)]
        for t in joint:
            self.templates.push_back(to_struct(t, sources))

    def lattice(self, list sentences, tuple columns, dict constraints, float margin):
        """Give a lattice of the states that score within `margin` of each word's best label.

        `sentences` are lists of words, and `columns` hold further input layers, such as languages.
        `constraints` maps a token's index in the batch to a byte for each label: 1 if it is
        allowed.
        """
        cdef Lattice lattice = Lattice.__new__(Lattice, self.labels.size())
        cdef Workspace work = self.spare or Workspace.__new__(Workspace)
        cdef size_t n_tokens = 0
        self.spare = None
        for sentence in sentences:
            n_tokens += len(<list?>sentence)
            lattice.sentences.push_back(n_tokens)
        work.lattice, work.margin = lattice, <int>min(margin / self.weights.scale, 65536)
        unpack_constraints(constraints, n_tokens, self.n_labels, work.masks)
        self.hash_columns(columns, lattice, work.extras)
        work.cache = self.words.look_up(sentences, n_tokens, work.slots)
        if work.slots.size() != n_tokens + REACH * 2 * (lattice.sentences.size() - 1):
            raise ValueError("the sentences changed while they were being read")
        with nogil:
            self.score(work, n_tokens)
        if n_tokens <= TOKENS_AT_ONCE:
            work.lattice, work.cache, self.spare = None, None, work
            work.masks.clear()
        return lattice

    cdef int hash_columns(self, tuple columns, Lattice lattice, vector[uint64_t]& keys) except -1:
        """Lay the columns' keys out token by token, padded with edges as the slots are."""
        if len(columns) != self.n_columns:
            raise ValueError(f"the model takes {self.n_columns} columns")
        cdef size_t n_sentences = lattice.sentences.size() - 1, s, i, at, n = self.n_columns
        cdef Paths paths
        keys.resize(n * (lattice.sentences.back() + 2 * REACH * n_sentences))
        for at, column in enumerate(columns):
            paths = column.paths
            if paths.sentences != lattice.sentences:
                raise ValueError("a column does not fit the words")
            self.hash_names(column.names)
            for s in range(n_sentences):
                for _ in range(REACH):
                    keys[at], at = 2 + BEFORE, at + n
                for i in range(paths.sentences[s], paths.sentences[s + 1]):
                    keys[at], at = self.name_keys.at(paths.labels[i]), at + n
                for _ in range(REACH):
                    keys[at], at = 2 + AFTER, at + n
        return 0

    cdef int hash_names(self, tuple names) except -1:
        """Hash a column's label names, unless they are the same as last time, which is usual."""
        cdef vector[uint64_t] keys
        if names is not self.names:
            keys.reserve(len(names))
            for name in names:
                keys.push_back(hash_text(name if name is None or type(name) is str else str(name)))
            self.name_keys.swap(keys)
            self.names = names
        return 0

    cdef int score(self, Workspace work, size_t n_tokens) except -1 nogil:
        cdef size_t first = 0, s = 0, i, n = min(n_tokens, <size_t>TOKENS_AT_ONCE)
        work.keys.resize(n * self.templates.size())
        work.rows.resize(n * self.templates.size())
        work.scratch.resize(3 * self.weights.width)
        work.lattice.reserve(n_tokens)
        while first < n_tokens:
            n = min(n_tokens - first, n)
            for i in range(n):
                while first + i >= work.lattice.sentences[s + 1]:
                    s += 1
                work.places[i] = first + i + (2 * s + 1) * REACH
            for i in range(self.templates.size()):
                self.make_keys(work, i, n)
            self.score_tokens(work, n)
            first += n
        return 0

    cdef inline void make_keys(self, Workspace work, size_t t, size_t n) noexcept nogil:
        """Make template `t`'s keys one part at a time, so the inner loops have no branches."""
        cdef uint64_t keys[TOKENS_AT_ONCE]
        cdef uint64_t value
        cdef const uint64_t* source
        cdef const int32_t* slots
        cdef const size_t* places = work.places
        cdef Template* template = &self.templates[t]
        cdef size_t i, n_kept = self.words.kept.size()
        cdef int p, column, n_columns = self.n_columns
        for i in range(n):
            keys[i] = template.seed
        for p in range(template.n_parts):
            column = template.sources[p] - <int>n_kept
            if column < 0:
                source = &work.cache.values[0, template.sources[p]]
                slots = work.slots.data() + template.offsets[p]
                for i in range(n):
                    value = source[slots[places[i]] * n_kept]
                    keys[i] = mix(keys[i], value) if keys[i] and value else 0
            else:
                source = work.extras.data() + template.offsets[p] * n_columns + column
                for i in range(n):
                    keys[i] = mix(keys[i], source[places[i] * n_columns]) if keys[i] else 0
        cdef size_t each = self.templates.size()
        cdef uint64_t* found = work.keys.data() + t
        for i in range(n):
            found[i * each] = keys[i]

    cdef inline int score_tokens(self, Workspace work, size_t n) except -1 nogil:
        """Prefetch, find rows and sum, each LAG tokens after the last, to hide memory latency."""
        cdef const int16_t* sums[2 * REACH + 1]
        cdef size_t each = self.templates.size(), n_offsets = self.words.offsets.size()
        cdef size_t width = self.weights.width, step, i, o
        cdef const uint64_t* keys = work.keys.data()
        cdef Row* rows = work.rows.data()
        for step in range(n + 2 * LAG):
            if step < n:
                self.weights.expect(keys + step * each, each)
            if (i := step - LAG) < n:
                self.weights.find_rows(keys + i * each, each, rows + i * each)
                for o in range(n_offsets):
                    prefetch(self.word_row(work, i, o))
                    prefetch(self.word_row(work, i, o) + width - 1)
            if (i := step - 2 * LAG) < n:
                for o in range(n_offsets):
                    sums[o] = self.word_row(work, i, o)
                sum_rows(work.scratch.data(), width, sums, n_offsets, rows + i * each, each)
                self.add_token(work)
        return 0

    cdef inline const int16_t* word_row(self, Workspace work, size_t i, size_t o) noexcept nogil:
        return &work.cache.rows[work.slots[work.places[i] + self.words.offsets[o]], o, 0]

    cdef inline int add_token(self, Workspace work) except -1 nogil:
        """Add a token's candidates to the lattice. Its scores are the first third of `scratch`."""
        cdef size_t width = self.weights.width, token = work.lattice.tokens.size() - 1, i
        cdef int16_t* total = work.scratch.data()
        cdef int16_t* states = total + width
        cdef int16_t* ceilings = self.ceilings.data()
        cdef float scale = self.weights.scale
        if not work.masks.empty() and work.masks[token] != NULL:
            ceilings = states + width
            for i in range(width):
                ceilings[i] = INT16_MIN
                if i < self.labels.size() and work.masks[token][self.labels[i]]:
                    ceilings[i] = INT16_MAX
        for i in range(near_best(total, ceilings, self.rivals.data(), width, work.margin, states)):
            add_candidate(work.lattice, states[i], total[states[i]] * scale)
        work.lattice.tokens.push_back(work.lattice.candidates.size())
        return 0
