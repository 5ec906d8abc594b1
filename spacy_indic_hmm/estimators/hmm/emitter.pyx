# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Score labels from counts.

P(label | word) is refined along a chain of ever narrower evidence (shape, longer and longer
suffixes, spelling, the word itself), each link smoothed by the one before. That is TnT's suffix
model (Brants 2000, section 2.3), but a link's weight grows with its count, and the chain goes on
to the word, so that a rare word can take a label that it never had in training.
"""

import numpy as np

from cpython.bytes cimport PyBytes_AS_STRING
from libc.float cimport FLT_MIN
from libc.math cimport log, logf
from libc.stdint cimport int32_t, int64_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.features.attributes cimport N_ATTRIBUTES, Describer
from spacy_indic_hmm.estimators.constraints cimport Mask, unpack_constraints
from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable, bucket_of, find, hash_text, mix
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch
from spacy_indic_hmm.trellis.lattice cimport Candidate, Lattice

cdef enum:
    CACHE_BYTES = 24_000_000
    MAX_LINKS = 16


cdef struct Link:
    uint64_t seed
    double pull  # How many observations the estimate so far is worth.
    int n_sources
    int sources[4]


cdef class CountedEmitter:
    """Fills a lattice with log P(word | label)."""

    cdef Describer describer
    cdef readonly KeyTable keys
    cdef const int64_t[::1] starts
    cdef const int32_t[::1] labels
    cdef const float[::1] counts
    cdef vector[Link] chain
    cdef vector[double] totals
    cdef vector[double] prior
    cdef double n_tokens, epsilon, n_words, unknown_share
    cdef int n_labels
    # The candidates of each word met so far, for one margin.
    cdef dict cache
    cdef float cached_margin
    cdef Py_ssize_t cached_bytes

    def __init__(
        self,
        Describer describer not None,
        chain,
        counts,
        totals,
        double epsilon,
        double n_words,
        double unknown_share,
    ):
        """Score from `counts`, which has the label counts under the keys of each link of `chain`.

        `describer` gives the word attributes that the keys are made of. The chain's last link is
        the word. `totals` has each label's count, and `unknown_share` is the probability of an
        unknown word. If `epsilon` is above 0, only the last link is used, with add-epsilon
        smoothing over a vocabulary of `n_words`.
        """
        keys, self.starts = counts.by_key()
        self.keys, self.labels, self.counts = KeyTable(keys), counts.labels, counts.counts
        self.totals, self.n_labels, self.n_tokens = totals, len(totals), np.sum(totals)
        self.prior = np.divide(totals, self.n_tokens)
        self.epsilon, self.n_words, self.unknown_share = epsilon, n_words, unknown_share
        if not 0 <= counts.labels.min() <= counts.labels.max() < self.n_labels:
            raise ValueError("a label is out of range")
        for link in chain[:MAX_LINKS]:
            self.chain.push_back(Link(link.seed, link.pull, len(link.sources), [0, 0, 0, 0]))
            for i, source in enumerate(link.sources[:4]):
                self.chain.back().sources[i] = source
        self.describer, self.cache = describer, {}

    def lattice(self, list sentences, tuple columns, dict constraints, float margin):
        """Give a lattice of the labels that score within `margin` of each word's best label.

        `sentences` are lists of words. `columns` is empty, or has one input layer such as
        languages. `constraints` maps a token's index in the batch to a byte for each label: 1 if it
        is allowed.
        """
        cdef Lattice lattice = Lattice.__new__(Lattice, self.n_labels)
        cdef vector[Mask] masks
        cdef size_t token = 0, n_tokens = 0
        for sentence in sentences:
            n_tokens += len(<list?>sentence)
        unpack_constraints(constraints, n_tokens, self.n_labels, masks)
        lattice.reserve(n_tokens)
        if margin != self.cached_margin or self.cached_bytes > CACHE_BYTES:
            self.cache, self.cached_margin, self.cached_bytes = {}, margin, 0
        cdef dict cache = self.cache
        for s, sentence in enumerate(sentences):
            extras = iter(columns[0].rows()[s]) if columns else None
            for word in <list?>sentence:
                extra = None if extras is None else next(extras)
                mask = constraints[token] if masks.size() and masks[token] != NULL else None
                self.add_word(lattice, cache, word, extra, mask, margin)
                token += 1
            lattice.sentences.push_back(token)
        return lattice

    def scores(self, word, extra):
        """Give log P(`word` | label) for each label. `extra` is its column value, or None."""
        cdef vector[float] scores
        self.score(word, extra, scores)
        return scores

    cdef inline int add_word(
        self, Lattice lattice, dict cache, word, extra, bytes mask, float margin
    ) except -1:
        cdef vector[float] scores
        cdef const Candidate* known
        cdef Mask allowed = NULL
        cdef size_t start = lattice.candidates.size(), size, c
        key = word if extra is None and mask is None else (word, extra, mask)
        cached = cache.get(key) if isinstance(word, str) else None
        if cached is None:
            self.score(word, extra, scores)
            if mask is not None:
                allowed = <Mask>mask
            lattice.add_scores(scores.data(), margin, allowed, self.n_labels)
            size = (lattice.candidates.size() - start) * sizeof(Candidate)
            cache[key] = (<char*>(lattice.candidates.data() + start))[:size]
            self.cached_bytes += size + 4 * len(word) + 200
        else:
            known = <const Candidate*>PyBytes_AS_STRING(cached)
            for c in range(len(<bytes>cached) // sizeof(Candidate)):
                lattice.candidates.push_back(known[c])
            lattice.tokens.push_back(lattice.candidates.size())
        return 0

    cdef int score(self, word, extra, vector[float]& scores) except -1:
        cdef uint64_t values[N_ATTRIBUTES + 1]
        cdef int32_t rows[MAX_LINKS]
        cdef vector[double] estimate
        cdef double seen, chance
        cdef float likelihood
        cdef size_t label, n_labels = self.n_labels
        self.describer.describe_word(word, values)
        values[N_ATTRIBUTES] = hash_text(None if extra is None else str(extra))
        self.find_rows(values, rows)
        scores.resize(n_labels)
        if self.epsilon > 0:
            estimate.assign(n_labels, self.epsilon)
            self.add_counts(rows[self.chain.size() - 1], estimate, 1)
            for label in range(n_labels):
                scores[label] = log(
                    estimate[label] / (self.totals[label] + self.epsilon * (self.n_words + 1))
                )
            return 0
        seen = self.refine(rows, estimate)
        # Bayes' rule. All unknown words count as one, as likely as the words seen only once.
        chance = (1 - self.unknown_share) * seen / self.n_tokens if seen else self.unknown_share
        for label in range(n_labels):
            likelihood = <float>(estimate[label] * chance / self.prior[label])
            scores[label] = logf(max(likelihood, FLT_MIN))
        return 0

    cdef double refine(self, const int32_t* rows, vector[double]& estimate) except -1:
        """Set `estimate` to P(label | word), and give the word's count."""
        cdef double seen = 0, total = 1, weight
        cdef size_t link, label
        estimate = self.prior
        for link in range(self.chain.size()):
            # Rather than shrink the whole estimate at each link, enlarge the few counts.
            weight = total / self.chain[link].pull
            seen = self.add_counts(rows[link], estimate, weight)
            total += seen * weight
        weight = 1 / total
        for label in range(estimate.size()):
            estimate[label] *= weight
        return seen

    cdef void find_rows(self, const uint64_t* values, int32_t* rows) noexcept:
        """Find each link's row of counts, or -1. Each loop prefetches what the next step reads."""
        cdef uint64_t keys[MAX_LINKS]
        cdef uint64_t value
        cdef size_t link
        cdef int i
        for link in range(self.chain.size()):
            keys[link] = self.chain[link].seed
            for i in range(self.chain[link].n_sources):
                value = values[self.chain[link].sources[i]]
                keys[link] = mix(keys[link], value) if keys[link] and value else 0
            prefetch(bucket_of(self.keys, keys[link]))
        for link in range(self.chain.size()):
            rows[link] = find(self.keys, keys[link]) if keys[link] else -1
            prefetch(&self.starts[max(rows[link], 0)])
        for link in range(self.chain.size()):
            prefetch(&self.labels[self.starts[max(rows[link], 0)]])
            prefetch(&self.counts[self.starts[max(rows[link], 0)]])

    cdef double add_counts(self, int32_t row, vector[double]& sums, double weight) noexcept:
        cdef double seen = 0
        cdef int64_t i
        if row >= 0:
            for i in range(self.starts[row], self.starts[row + 1]):
                sums[self.labels[i]] += self.counts[i] * weight
                seen += self.counts[i]
        return seen
