"""The morphological features of one word, from the morphologizer's table."""

from sys import intern

from spacy_indic_hmm.text.plain_words cimport QuickFold

from spacy_indic_hmm.corpus.features import NO_FEATURES
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.scripts import letter_scripts

ANY_STATE = "any"
"""The state under which the table lists a word's commonest features over all states."""


cpdef str table_key(str word, QuickFold fold):
    """Give `word` as the table lists it. Numbers, handles and addresses are known only by kind."""
    if fold.is_plain(word):
        return word
    found = kind(word)
    return f"<{found}>" if found not in (None, "punct") else "".join(fold(word).split())


cdef class FeatureFinder:
    """Looks words up in `table`, by their `fold`. A word in none of `scripts` gets no features."""

    cdef object best, scripts
    cdef dict words
    cdef QuickFold fold

    def __init__(self, table, QuickFold fold not None, scripts):
        self.words, self.best, self.fold, self.scripts = table.words, table.best, fold, scripts

    def features(self, str word, tag, state):
        """Give the features of `word`, with the part of speech `tag` and the labeller's `state`."""
        if self.scripts and self.is_foreign(word):
            return NO_FEATURES
        cdef str key = table_key(word, self.fold), name
        for own in state, ANY_STATE:
            name = f"{tag or ''} {own}"
            if feats := self.words.get(f"{name}\t{key}") or self.best(name, key):
                return intern(feats)  # Later steps recognise a label by its identity.
        return NO_FEATURES

    cdef bint is_foreign(self, str word) except -1:
        cdef bint has_letters = False
        for i in range(len(word)):
            script = letter_scripts[word[i:i + 1]]
            if script in self.scripts:
                return False
            has_letters |= script is not None
        return has_letters
