# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""A cache of the summed weights of the CRF features that look at a single word.

The sums are made once for each word type, with a row for each offset at which templates see it.
"""

import numpy as np

from libc.stdint cimport int8_t

from spacy_indic_hmm.estimators.features.attributes import edges
from spacy_indic_hmm.estimators.hashing.memory import aligned_empty

from spacy_indic_hmm.estimators.features.attributes cimport N_ATTRIBUTES
from spacy_indic_hmm.estimators.hashing.keys cimport bucket_of, empty_table, find, mix, quick_hash
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch, sum_rows
from spacy_indic_hmm.estimators.features.template_struct cimport MAX_TEMPLATES, REACH, to_struct

cdef enum:
    CACHE_BYTES = 36_000_000
    CACHE_WORDS = 65_000


cdef class WordCache:
    """The rows and attributes of the word types met so far.

    It never moves or forgets an entry, so threads can read it without the GIL. A full cache is
    replaced, and lives on until its last reader is done.
    """


cdef class WordRows:
    """Keeps the `WordCache` of one emitter filled."""

    def __init__(
        self,
        templates,
        kept,
        WeightTable weights not None,
        Describer describer not None,
        CorpusFacts facts not None,
    ):
        """Cache the sums of `weights` for `templates`, each of which must look at one word.

        `kept` lists the attributes to cache as well, because features of several words need them.
        `describer` and `facts` supply the attributes of a new word.
        """
        offsets = sorted({t.parts[0][1] for t in templates})
        self.weights, self.offsets, self.kept = weights, offsets, kept
        self.describer, self.facts = describer, facts
        self.templates.resize(len(offsets))
        for t in templates:
            self.templates[offsets.index(t.parts[0][1])].push_back(
                to_struct(t, range(N_ATTRIBUTES))
            )
        bytes_a_word = 2 * len(offsets) * weights.width + 8 * len(kept) + 32
        self.capacity = 2 + min(CACHE_BYTES // bytes_a_word, CACHE_WORDS)
        self.cache = self.new_cache(self.capacity)

    cdef WordCache look_up(self, list sentences, size_t n_tokens, vector[int32_t]& slots):
        """Find each word's slot in the cache. Pad both ends of a sentence with REACH edge slots."""
        cdef WordCache cache = self.cache
        slots.reserve(n_tokens + 2 * REACH * len(sentences))
        while not self.look_up_in(cache, sentences, slots):
            # Free the full cache first, so that the new cache can reuse its memory.
            self.cache = cache = self.new_cache(2)
            self.cache = cache = self.new_cache(max(self.capacity, <Py_ssize_t>n_tokens + 2))
        if cache.words.room > self.capacity:
            self.cache = self.new_cache(self.capacity)  # Let go of what one huge batch needed.
        return cache

    cdef int look_up_in(self, WordCache cache, list sentences, vector[int32_t]& slots) except -1:
        """Fill `slots`, adding new words to `cache`. Give False if the cache fills up."""
        cdef int32_t slot
        slots.clear()
        for sentence in sentences:
            for word in <list?>sentence:
                if isinstance(word, str):
                    prefetch(bucket_of(cache.words, quick_hash(word)))
            slots.insert(slots.end(), <size_t>REACH, <int32_t>BEFORE)
            for word in <list>sentence:
                slot = find(cache.words, quick_hash(word)) if isinstance(word, str) else -1
                if slot < 0:
                    slot = self.add_word(cache, word)
                    if slot < 0:
                        return False
                if not self.kept.empty():
                    prefetch(&cache.values[slot, 0])
                slots.push_back(slot)
            slots.insert(slots.end(), <size_t>REACH, <int32_t>AFTER)
        return True

    cdef WordCache new_cache(self, Py_ssize_t capacity):
        cdef WordCache cache = WordCache()
        cdef uint64_t[:, ::1] edge = edges()
        cache.words = empty_table(capacity)
        cache.rows = aligned_empty((capacity, self.offsets.size(), self.weights.width), np.int16)
        cache.values = np.empty((capacity, self.kept.size()), dtype=np.uint64)
        self.store(cache, mix(0, BEFORE), &edge[BEFORE, 0])
        self.store(cache, mix(0, AFTER), &edge[AFTER, 0])
        return cache

    cdef int32_t add_word(self, WordCache cache, object word) except -2:
        """Give the new word's slot, or -1 if the cache is full."""
        cdef uint64_t values[N_ATTRIBUTES]
        self.describer.describe_word(word, values)
        self.facts.annotate(values)
        cdef uint64_t key = quick_hash(word)
        # No Python code runs from here to the end of `store`, so no other thread can interfere.
        return self.store(cache, key, values) if cache.words.size < cache.words.room else -1

    cdef int32_t store(self, WordCache cache, uint64_t word, const uint64_t* values) noexcept:
        cdef uint64_t keys[MAX_TEMPLATES]
        cdef const int8_t* rows[MAX_TEMPLATES]
        cdef size_t ends[2 * REACH + 2]
        cdef size_t o, i, n = 0
        cdef int32_t slot = cache.words.add(word)
        ends[0] = 0
        for o in range(self.offsets.size()):
            prefetch(&cache.rows[slot, o, 0])
            for i in range(self.templates[o].size()):
                keys[n] = key_of(&self.templates[o][i], values)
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


cdef inline uint64_t key_of(Template* template, const uint64_t* values) noexcept:
    cdef uint64_t key = template.seed
    cdef int p
    for p in range(template.n_parts):
        if not values[template.sources[p]]:
            return 0
        key = mix(key, values[template.sources[p]])
    return key
