# cython: boundscheck=False, wraparound=False
"""Add our strings to a spaCy vocabulary, and remember their keys.

The end of a memory zone frees the strings that were added within it. So a key is remembered only if
its string is sure to stay.
"""

from spacy.attrs cimport LEMMA, MORPH, ORTH, POS, TAG

from spacy_indic_hmm.estimators.hashing.keys cimport bucket_of, empty_table, find, quick_hash
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch

from spacy.symbols import IDS

from spacy_indic_hmm.corpus.features import NO_FEATURES

cdef enum:
    MOST_WORDS = 130_000
    MOST_LABELS = 4_000
    LONGEST_STRING = 100

# The labels of whitespace tokens, as in spaCy's own pipelines.
cdef dict FOR_WHITESPACE = {TAG: "_SP", POS: "SPACE", MORPH: NO_FEATURES}


cdef class StringKeys:
    """The keys of words and lemmas in `vocab`. They are many, so a memory zone may free them.

    `whitespace` is the label for whitespace tokens, in the subclasses that have one.
    """

    def __init__(self, vocab, whitespace=None):
        self.vocab, self.strings, self.whitespace = vocab, vocab.strings, whitespace
        self.known = empty_table(MOST_WORDS if type(self) is StringKeys else MOST_LABELS)

    cdef uint64_t key(self, string) except? 0:
        """Give the key of `string`, or 0 if it is None or empty."""
        if string is None:
            return 0
        if not isinstance(string, str):
            raise TypeError(f"spaCy stores strings, not {string!r:.40}")
        cdef uint64_t key = self.remembered(string)
        if key or not string:
            return key
        key, stays = self.add(string)
        if self.known.size == self.known.room:
            self.known = empty_table(self.known.room)
        if stays:  # No Python code runs from here on, so no other thread can interfere.
            self.entries.resize(self.known.size)
            self.entries.push_back(Entry(quick_hash(string), key))
            self.known.add(quick_hash(string))
        return key

    cdef int expect(self, list strings) except -1:
        """Start to fetch what `key` will need for `strings`."""
        for string in strings:
            if type(string) is str:
                prefetch(bucket_of(self.known, quick_hash(string)))
        return 0

    cdef uint64_t remembered(self, string) except? 0:
        cdef uint64_t own = quick_hash(string)
        cdef int place = find(self.known, own)
        return self.entries[place].key if place >= 0 and self.entries[place].hash == own else 0

    cdef uint64_t for_whitespace(self, uint64_t text) except? 0:
        """Give the key for a whitespace token whose own key is `text`. It is its own lemma."""
        return text

    cdef tuple add(self, string):
        """Add `string` to the vocabulary. Give its key, and whether the key may be remembered."""
        stays = len(string) <= LONGEST_STRING and not self.vocab.in_memory_zone
        return self.strings.add(string), stays


cdef class LabelKeys(StringKeys):
    """The keys of labels, which are added permanently, to outlive a memory zone.

    spaCy cannot do that for a string which the open zone already holds, as it holds the tag CC
    after "150 CC". Such a label is not remembered, and so is added again each time.
    """

    cdef uint64_t for_whitespace(self, uint64_t text) except? 0:
        return self.key(self.whitespace)

    cdef tuple add(self, string):
        may_be_freed = self.vocab.in_memory_zone and string in self.strings and string not in IDS
        return self.strings.add(string, allow_transient=False), not may_be_freed


cdef class MorphKeys(LabelKeys):
    """The keys of bundles of morphological features, such as "Case=Nom|Number=Sing".

    A bundle needs several strings: itself, each Name=Value pair, and each name.
    """

    cdef tuple add(self, feats):
        cdef StringKeys labels = keys_in(self.vocab, TAG)
        items = self.vocab.morphology.feats_to_dict(feats).items()
        pairs = [f"{name}={value}" for name, value in items]
        strings = ["|".join(sorted(pairs)) or NO_FEATURES, *pairs, *[name for name, _ in items]]
        for string in strings:
            labels.key(string)
        return self.vocab.morphology.add(feats), all([labels.remembered(x) for x in strings])


cdef StringKeys keys_in(vocab, int attribute):
    """Give the keys for the token `attribute`. They start afresh if `vocab.strings` is replaced."""
    if attribute == LEMMA:
        attribute = ORTH
    cdef dict by_attribute = vocab.cfg.get(StringKeys) or vocab.cfg.setdefault(StringKeys, {})
    cdef StringKeys keys = by_attribute.get(attribute)
    if keys is None or keys.strings is not vocab.strings:
        kind = StringKeys if attribute == ORTH else MorphKeys if attribute == MORPH else LabelKeys
        keys = by_attribute[attribute] = kind(vocab, FOR_WHITESPACE.get(attribute))
    return keys
