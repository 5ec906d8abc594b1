# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""A cache with one value for each word and its labels, for loops where even a dict is too slow."""

from libc.stdint cimport uint64_t

from spacy_indic_hmm.estimators.hashing.keys cimport bucket_of, empty_table, find, mix, quick_hash
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch
from spacy_indic_hmm.trellis.paths cimport Paths

cdef enum:
    LONGEST_WORD = 100


cdef class WordMemo:
    """Caches `function(word, *labels)`. At `size` entries, it empties and starts again.

    An entry is found by a hash of the word and its labels, so the cache holds no words.
    """

    def __init__(self, function, Py_ssize_t size=65_000):
        self.function, self.keys, self.values = function, empty_table(size), []

    cdef add(self, uint64_t key, word, tuple labels):
        """Compute the value of `word` with `labels`, and keep it under `key`."""
        value = self.function(word, *labels)
        if self.keys.size == self.keys.room:
            self.keys, self.values = empty_table(self.keys.room), []
        # No Python code runs from here on, so no other thread can interfere.
        if len(word) <= LONGEST_WORD:
            self.keys.add(key)
            self.values.append(value)
        return value

    cdef int expect(self, list words) except -1:
        """Start to fetch what `recall` will need for label 0."""
        for word in words:
            if isinstance(word, str):
                prefetch(bucket_of(self.keys, mix(quick_hash(word), 0)))
        return 0

    cdef int32_t recall(self, object word, int32_t label) except? -2:
        """For a function that gives ints: give its value for `word` and one `label`."""
        if not isinstance(word, str):
            return -1  # The decoder reports a token that is not a str.
        cdef uint64_t key = mix(quick_hash(word), label)
        cdef int32_t row = find(self.keys, key)
        return self.values[row] if row >= 0 else self.add(key, word, (label,))

    def map(
        self,
        list sentences,
        Paths paths not None,
        tuple fixed not None,
        WordMemo roles not None,
        int32_t n_roles,
    ):
        """Give a copy of `paths`, the labels of `sentences`, with a new number for each token.

        `fixed[label]` is the number for every token with that label, unless it is -1 or -2. With
        -1, the number is `function(word, label)`. With -2, it also depends on the two neighbouring
        tokens, to which the memo `roles` gives numbers below `n_roles`. The function then gets
        `label + len(fixed) * (before * n_roles + after)` as its label. A sentence's edge has role
        0.
        """
        cdef Paths found = paths.copy()
        cdef size_t token = 0
        cdef Py_ssize_t place
        cdef int32_t label, number, before, after
        cdef list words
        for words in sentences:
            for place, word in enumerate(words):
                label = paths.labels.at(token)
                if not 0 <= label < len(fixed):
                    raise ValueError("a label is out of range")
                number = fixed[label]
                if number == -2:
                    before = after = 0
                    if place:
                        before = roles.recall(words[place - 1], paths.labels.at(token - 1))
                    if place + 1 < len(words):
                        after = roles.recall(words[place + 1], paths.labels.at(token + 1))
                    label += len(fixed) * (before * n_roles + after)
                found.labels[token] = self.recall(word, label) if number < 0 else number
                token += 1
        return found
