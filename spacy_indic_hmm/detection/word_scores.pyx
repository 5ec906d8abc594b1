# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""How well one word fits each language of its script."""

import numpy as np

from libc.math cimport expf, log1pf, logf
from libc.stdint cimport uint64_t

from spacy_indic_hmm.estimators.hashing.keys cimport mix
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch

from spacy_indic_hmm.detection.table import STEP
from spacy_indic_hmm.text.languages import ENGLISH

EDGE = " "
"""What stands before and after a word in its n-grams."""

cdef enum:
    DIRECTORY_BITS = 18
    KEY_BITS = 32 - DIRECTORY_BITS
    KEY_MASK = (1 << KEY_BITS) - 1
    MOST_ORDER = 5
    LONGEST_WORD = 64
    MOST_KEYS = (LONGEST_WORD + 1) * MOST_ORDER + 1
    NGRAM = 19, WORD = 20  # The seeds of the two kinds of key.

cdef float step = STEP
# The share of a language's words that are not in its list, and are known only by their spelling.
cdef float LOG_UNLISTED = logf(0.2), LOG_LISTED = logf(0.8)
# In mixed text, the share of words that are English. In any text, the share that may be from any
# language, such as names: that limits what one word can prove.
cdef float BORROWED = 0.45, STRAY = 0.015
cdef float NEGLIGIBLE = 12  # So far below the best, a log probability adds nothing to the strays.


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
        keys = table.keys.astype(np.uint32)
        rest = (keys & KEY_MASK) << 16 | table.owners.astype(np.uint32) << 8
        self.entries = np.append(rest | table.weights.view(np.uint8), np.uint32(0))
        sizes = np.bincount(keys >> KEY_BITS, minlength=1 << DIRECTORY_BITS)
        cdef const uint32_t[::1] starts = np.cumsum(np.r_[0, sizes], dtype=np.uint32)
        self.directory.assign(&starts[0], &starts[0] + starts.shape[0])

    cdef int score(self, str word, float* scores) except -1:
        """Add to `scores` the log probability of `word` in each profile's text, less a constant."""
        cdef float[MOST_PROFILES] chances
        cdef float most = -1e30, mean = 0, listed, english, own
        cdef int i
        cdef int32_t[MOST_PROFILES] spelt, whole
        cdef uint32_t[MOST_KEYS] keys
        cdef size_t start, end, length = min(len(word), LONGEST_WORD)
        cdef size_t count = ngram_keys(word, length, keys)
        keys[count] = key_of(WORD, word)
        self.expect(keys, count + 1)
        for i in range(self.size):
            spelt[i] = whole[i] = 0
        for end in range(length + 1):
            for start in range(end * MOST_ORDER, (end + 1) * MOST_ORDER):
                if not self.add_weights(keys[start], spelt):  # No longer n-gram ends like this one.
                    break
        self.add_weights(keys[count], whole)
        for i in range(self.size):
            chances[i] = self.unseen[i] * (length + 1) + step * spelt[i] + LOG_UNLISTED
            if whole[i]:
                listed = step * whole[i] + LOG_LISTED
                chances[i] = max(listed, chances[i]) + log1pf(expf(-abs(listed - chances[i])))
        for i in range(self.size):
            most = max(most, chances[i])
        for i in range(self.size):
            chances[i] = expf(chances[i] - most) if chances[i] > most - NEGLIGIBLE else 0
            mean += chances[i] / self.size
        english = BORROWED * chances[self.english] if self.english >= 0 else 0
        own = 1 - STRAY - (BORROWED if self.english >= 0 else 0)
        cdef float shared = english + STRAY * mean, least = logf(shared)
        for i in range(self.size):
            scores[i] += logf(own * chances[i] + shared) if chances[i] else least
        return 0

    cdef void expect(self, const uint32_t* keys, size_t count) noexcept:
        """Start to fetch the entries of `keys`."""
        cdef size_t i
        for i in range(count):
            prefetch(&self.directory[keys[i] >> KEY_BITS])
        for i in range(count):
            prefetch(&self.entries[self.directory[keys[i] >> KEY_BITS]])

    cdef bint add_weights(self, uint32_t key, int32_t* sums) noexcept:
        """Add each profile's weight for `key` to its item of `sums`. Say whether any had one."""
        cdef uint32_t place, entry
        cdef bint is_found = False
        for place in range(self.directory[key >> KEY_BITS], self.directory[(key >> KEY_BITS) + 1]):
            entry = self.entries[place]
            if entry >> 16 == key & KEY_MASK:
                sums[entry >> 8 & 0xFF] += <int8_t>entry
                is_found = True
        return is_found


cdef size_t ngram_keys(str word, size_t length, uint32_t* keys) noexcept:
    """Write `MOST_ORDER` keys for each letter and for the end: of the n-grams that end there.

    An n-gram that would reach past the `EDGE` before the word gets a key that no table has.
    """
    cdef Py_ssize_t end, place
    cdef size_t count = 0
    cdef uint64_t key
    for end in range(<Py_ssize_t>length + 1):
        key = NGRAM
        for place in range(end, end - MOST_ORDER, -1):
            key = mix(key, <Py_UCS4>word[place] if 0 <= place < <Py_ssize_t>length else ord(" "))
            keys[count], count = <uint32_t>key, count + 1
    return count
