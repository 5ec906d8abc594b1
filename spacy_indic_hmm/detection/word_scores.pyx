# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""How well one word fits each language of its script."""

import numpy as np

from libc.math cimport expf, logf
from libc.stdint cimport uint64_t

from spacy_indic_hmm.estimators.hashing.keys cimport mix

from spacy_indic_hmm.detection.table import STEP
from spacy_indic_hmm.text.languages import ENGLISH

EDGE = " "
"""What stands before and after a word in its n-grams."""

cdef enum:
    DIRECTORY_BITS = 18
    NGRAM, WORD  # The seeds of the two kinds of key.

cdef float step = STEP
# The share of a language's words that are not in its list, and are known only by their spelling.
cdef float UNLISTED = 0.2
# In mixed text, the share of words that are English. In any text, the share that may be from any
# language, such as names: that limits what one word can prove.
cdef float BORROWED = 0.45, STRAY = 0.015


def ngram_key(str ngram):
    """Give the key of a character n-gram in a `Table`. Saved detectors depend on this."""
    return key_of(NGRAM, ngram)


def word_key(str word):
    """Give the key of a whole word in a `Table`. Saved detectors depend on this."""
    return key_of(WORD, word)


cdef uint32_t key_of(uint64_t key, str text) noexcept:
    """Hash from the end, so that an n-gram's key follows from the key of its suffix."""
    cdef Py_ssize_t place
    for place in reversed(range(len(text))):
        key = mix(key, <Py_UCS4>text[place])
    return <uint32_t>key


cdef class WordScorer:
    """Scores words by a `Table`."""

    def __init__(self, table):
        self.profiles, self.size = table.profiles, len(table.profiles)
        languages = [profile.language for profile in self.profiles]
        self.english = languages.index(ENGLISH) if ENGLISH in languages else -1
        self.unseen = [profile.unseen for profile in self.profiles]
        self.keys = keys = table.keys.astype(np.uint32)
        self.owners, self.weights = table.owners, table.weights
        sizes = np.bincount(keys >> (32 - DIRECTORY_BITS), minlength=1 << DIRECTORY_BITS)
        cdef const uint32_t[::1] starts = np.cumsum(np.r_[0, sizes], dtype=np.uint32)
        self.directory.assign(&starts[0], &starts[0] + starts.shape[0])

    cdef int score(self, str word, float* scores) except -1:
        """Add to `scores` the log probability of `word` in each profile's text, less a constant."""
        cdef float[MOST_PROFILES] chances
        cdef float most = -1e30, mean = 0, listed, english, own
        cdef int i
        for i in range(self.size):
            chances[i] = self.unseen[i] * (len(word) + 1) + logf(UNLISTED)
        self.add_spelling(f"{EDGE}{word}{EDGE}", chances)
        cdef uint32_t key = key_of(WORD, word)
        cdef size_t entry = self.first_entry(key)
        while entry < <size_t>self.keys.shape[0] and self.keys[entry] == key:
            i, listed = self.owners[entry], step * self.weights[entry] + logf(1 - UNLISTED)
            chances[i] = max(listed, chances[i]) + logf(1 + expf(-abs(listed - chances[i])))
            entry += 1
        for i in range(self.size):
            most = max(most, chances[i])
        for i in range(self.size):
            chances[i] = expf(max(chances[i] - most, -30))
            mean += chances[i] / self.size
        english = BORROWED * chances[self.english] if self.english >= 0 else 0
        own = 1 - STRAY - (BORROWED if self.english >= 0 else 0)
        for i in range(self.size):
            scores[i] += logf(own * chances[i] + english + STRAY * mean)
        return 0

    cdef void add_spelling(self, str padded, float* scores) noexcept:
        """Add to `scores` the weights of the n-grams of a word that is `padded` with `EDGE`."""
        cdef Py_ssize_t end, start
        cdef uint64_t key
        cdef size_t entry, first, n = self.keys.shape[0]
        for end in range(1, len(padded)):
            key = NGRAM
            for start in reversed(range(end + 1)):
                key = mix(key, <Py_UCS4>padded[start])
                entry = first = self.first_entry(<uint32_t>key)
                while entry < n and self.keys[entry] == <uint32_t>key:
                    scores[self.owners[entry]] += step * self.weights[entry]
                    entry += 1
                if entry == first:  # No longer n-gram ends like this one.
                    break

    cdef size_t first_entry(self, uint32_t key) noexcept:
        """Give the index of the first entry whose key is `key` or greater."""
        cdef size_t bucket = key >> (32 - DIRECTORY_BITS), entry = self.directory[bucket]
        while entry < self.directory[bucket + 1] and self.keys[entry] < key:
            entry += 1
        return entry
