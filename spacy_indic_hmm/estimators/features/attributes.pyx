# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""A word's attributes (suffixes, shape and so on), as one row of hashes.

CRF features and the HMM's emissions are built from these rows, in training and in tagging alike.
"""

from functools import cache

import numpy as np

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.masking import mask

from libc.string cimport memset

from spacy_indic_hmm.estimators.features.template_struct cimport MAX_PARTS, MAX_TEMPLATES, REACH
from spacy_indic_hmm.estimators.hashing.keys cimport bucket_of, find, hash_text, mix
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch

VERSION = 1
"""Raise this when an attribute's value changes: trained weights depend on it."""

NAMES = (
    "bias", "word", "spelling", "skeleton", "shape", "case", "length", "kind",
    *(f"prefix{n + 1}" for n in range(N_AFFIXES)),
    *(f"suffix{n + 1}" for n in range(N_AFFIXES)),
    *(f"gram{n + 1}" for n in range(N_GRAMS)),
    *(f"inner{n + 1}" for n in range(N_GRAMS)),
    "class", "likeliest", "guess",
    *(f"cluster{n + 1}" for n in range(N_CLUSTERS)),
)

TEMPLATE_LIMIT, PART_LIMIT, OFFSET_LIMIT = MAX_TEMPLATES, MAX_PARTS, REACH

cdef enum:
    UNKNOWN = 1
    NO_CASE = 8
    LONGEST_LENGTH = 12
    MOST_RECENT = 8_000
    LONGEST_RECENT = 100


def edges():
    """The two rows of attributes for the padding before and after every sentence."""
    table = np.repeat(np.array([[2], [3]], dtype=np.uint64), N_ATTRIBUTES, axis=1)
    table[:, GRAM:CLASS] = 0
    return table


@cache
def describer(keys):
    """Give the one `Describer` for this version of the text `keys`.

    A model's tasks meet the same new words, so they share the describer and its cache.
    """
    return Describer(keys)


cdef class Describer:
    """Works out the attributes that follow from a word itself, normalized by the text `keys`."""

    def __init__(self, keys):
        self.keys, self.fold, self.recent_forms = keys, keys.fold, {}

    def describe(self, words):
        """Give a row of attributes for each of `words`, in the order of NAMES.

        `CorpusFacts.fill` adds the attributes that come from a corpus.
        """
        table = np.empty((len(words), N_ATTRIBUTES), dtype=np.uint64)
        cdef uint64_t[:, ::1] rows = table
        cdef Py_ssize_t i
        for i in range(rows.shape[0]):
            self.describe_word(words[i], &rows[i, 0])
        return table

    def word_keys(self, words):
        """Give only the attribute "word" for each of `words`: the hash of its folded form."""
        cdef uint64_t values[N_ATTRIBUTES]
        found = np.empty(len(words), dtype=np.uint64)
        cdef uint64_t[::1] keys = found
        cdef Py_ssize_t i
        for i in range(keys.shape[0]):
            self.describe_word(words[i], values)
            keys[i] = values[WORD]
        return found

    cdef int describe_word(self, object token, uint64_t* values) except -1:
        if not isinstance(token, str):
            raise IndicHmmError(
                f"A token must be a str, not {type(token).__name__} ({token!r:.40}). "
                "Pass one list of words for each sentence."
            )
        cdef str word = str(token), word_kind = None, key = word, spelling = None, consonants = None
        cdef uint64_t case = NO_CASE
        if not self.fold.is_plain(word):
            forms = self.recent_forms.get(word) or self.remembered(word)
            word_kind, key, case, spelling, consonants = <tuple>forms
        memset(values, 0, N_ATTRIBUTES * sizeof(uint64_t))
        values[BIAS] = 1
        values[WORD] = values[SPELLING] = hash_text(key)
        values[KIND] = hash_text(word_kind)
        values[LENGTH] = 4 + min(len(key), LONGEST_LENGTH)
        values[CASE] = case
        values[SHAPE] = mix(shape(key), values[CASE])
        add_affixes(key, values)
        if spelling is not None:
            values[SPELLING], values[SKELETON] = hash_text(spelling), hash_text(consonants)
        # The affixes already cover a short word, unless its spelling varies.
        if word_kind is None and (values[SKELETON] or len(key) > N_GRAMS):
            add_grams(key, values + GRAM)
        if word_kind is None and not values[SKELETON]:
            add_grams(key, values + INNER)
        return 0

    cdef tuple remembered(self, str word):
        forms = self.forms(word)
        if len(self.recent_forms) >= MOST_RECENT:
            self.recent_forms.clear()
        if len(word) <= LONGEST_RECENT:
            self.recent_forms[word] = forms
        return forms

    cdef tuple forms(self, str word):
        """Give the kind, folded form and case of `word`, then its spelling key and skeleton.

        The last two are None unless the word is roman.
        """
        word_kind, key = kind(word), self.fold(word)
        if word_kind is not None:
            key = mask(key, word_kind)
            word = key if key == f"<{word_kind}>" else word  # Hide the original's case too.
        if word_kind is None and key.isascii():
            return None, key, letter_case(word), self.keys.respell(key), self.keys.skeleton(key)
        return word_kind, key, letter_case(word), None, None


cdef inline bint is_indic(Py_UCS4 character) noexcept:
    return FIRST_INDIC <= <int>character < FIRST_INDIC + N_INDIC


cdef uint64_t letter_case(str word) except 0:
    cdef Py_UCS4 character
    cdef bint upper = False, lower = False, starts_upper = False
    for character in word:
        if character.isupper():
            starts_upper |= not (upper or lower)
            upper = True
        elif character.islower():
            lower = True
    return NO_CASE + upper + 2 * lower + 4 * starts_upper


cdef uint64_t shape(str key) except? 0:
    """Hash a word's runs of digits, of one script's letters and of one ASCII symbol."""
    cdef uint64_t result = 1, previous = 0, group
    cdef Py_UCS4 character
    for character in key:
        if "0" <= character <= "9":
            group = ord("0")
        elif not is_indic(character) and character.islower():
            group = ord("a")
        elif character < 128:
            group = character
        else:
            group = <uint64_t>character | 127  # Indic scripts have 128 code points each.
        if group != previous:
            result, previous = mix(result, group), group
    return result


cdef int add_affixes(str key, uint64_t* values) except -1:
    cdef uint64_t prefix = 1, suffix = 1
    cdef Py_ssize_t length = len(key), i
    for i in range(min(length, N_AFFIXES)):
        prefix, suffix = mix(prefix, <Py_UCS4>key[i]), mix(suffix, <Py_UCS4>key[length - 1 - i])
        values[PREFIX + i], values[SUFFIX + i] = prefix, suffix
    return 0


cdef int add_grams(str key, uint64_t* grams) except -1:
    cdef Py_ssize_t i
    for i in range(min(len(key) - 2, N_GRAMS)):
        grams[i] = mix(mix(<Py_UCS4>key[i], <Py_UCS4>key[i + 1]), <Py_UCS4>key[i + 2])
    return 0


cdef class CorpusFacts:
    """The attributes of a word that come from corpora, such as its likeliest label.

    `labelled` and `unlabelled` are the tables that `word_tables.py` makes from the two kinds of
    text. `commonest` is the code of the commonest label, for words that are in neither table.
    """

    def __init__(self, labelled, unlabelled, uint32_t commonest):
        self.labelled_keys, self.labelled = KeyTable(labelled.keys), labelled.values
        self.unlabelled_keys, self.unlabelled = KeyTable(unlabelled.keys), unlabelled.values
        self.commonest = commonest
        if (
            labelled.values.shape != (self.labelled_keys.size, 2)
            or self.unlabelled.shape[0] != self.unlabelled_keys.size
            or self.unlabelled.shape[1] > N_ATTRIBUTES - LIKELIEST
        ):
            raise ValueError("a word table's values do not fit its keys")

    def fill(self, uint64_t[:, ::1] rows not None):
        """Add the corpus attributes to `rows` from `Describer.describe`, in place."""
        if rows.shape[1] != N_ATTRIBUTES:
            raise ValueError("these are not rows of attributes")
        cdef Py_ssize_t i
        for i in range(rows.shape[0]):
            self.annotate(&rows[i, 0])

    cdef void annotate(self, uint64_t* values) noexcept nogil:
        """Add the corpus attributes to one word's `values`.

        The likeliest label is the word's own, or else that of the labelled word with the nearest
        vector, or else the commonest label.
        """
        expect_word(self.unlabelled_keys, values)
        expect_word(self.labelled_keys, values)
        cdef int i, row = find_word(self.unlabelled_keys, values)
        cdef int own = find_word(self.labelled_keys, values)
        values[CLASS], values[LIKELIEST] = UNKNOWN, self.commonest
        if row >= 0:
            for i in range(self.unlabelled.shape[1]):
                values[LIKELIEST + i] = self.unlabelled[row, i]
        if own >= 0:
            values[CLASS], values[LIKELIEST] = self.labelled[own, 0], self.labelled[own, 1]


cdef inline void expect_word(KeyTable table, const uint64_t* values) noexcept nogil:
    prefetch(bucket_of(table, values[WORD]))
    if values[SKELETON]:
        prefetch(bucket_of(table, mix(1, values[SPELLING])))


cdef inline int find_word(KeyTable table, const uint64_t* values) noexcept nogil:
    cdef int row = find(table, values[WORD])
    # A roman word that is not listed borrows the entry that all its spellings share.
    return row if row >= 0 or not values[SKELETON] else find(table, mix(1, values[SPELLING]))
