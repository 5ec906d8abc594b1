"""The morphological features of one word, from the morphologizer's table."""

from functools import lru_cache
from sys import intern

from spacy_indic_hmm.text.plain_words cimport QuickFold

from spacy_indic_hmm.corpus.features import NO_FEATURES, parse, spell
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.scripts import letter_scripts

ANY_STATE = "any"
"""The state under which the table lists a word's commonest features over all states."""
SETTLED = "settled"
"""The state under which a cautious table lists the features that hold in any context."""


cpdef str table_key(str word, QuickFold fold):
    """Give `word` as the table lists it. Numbers, handles and addresses are known only by kind."""
    if fold.is_plain(word):
        return word
    found = kind(word)
    return f"<{found}>" if found not in (None, "punct") else "".join(fold(word).split())


@lru_cache(maxsize=20_000)
def overruled(feats, settled, is_noun, is_last=False):
    """Give `feats` with the `settled` features. A noun has no gender but a settled one.

    If the two disagree on anything else, give None, unless this `is_last` of the choices.
    """
    own, sure = parse(feats), parse(settled)
    if is_noun:
        own.pop("Gender", None)
    is_fit = is_last or all([own.get(name, value) == value for name, value in sure.items()])
    return spell(own | sure) if is_fit else None


cdef class FeatureFinder:
    """Looks words up in `table`, by their `fold`. A word in none of `scripts` gets no features."""

    cdef object best, scripts
    cdef dict words
    cdef QuickFold fold
    cdef bint is_cautious

    def __init__(self, table, QuickFold fold not None, scripts, bint is_cautious):
        self.is_cautious = is_cautious
        self.words, self.best, self.fold, self.scripts = table.words, table.best, fold, scripts

    def features(self, str word, tag, state):
        """Give the features of `word`, with the part of speech `tag` and the labeller's `state`."""
        if self.scripts and self.is_foreign(word):
            return NO_FEATURES
        cdef str key = table_key(word, self.fold)
        feats = self.find(tag, state, key) or self.find(tag, ANY_STATE, key) or NO_FEATURES
        if self.is_cautious:
            settled = self.find(tag, SETTLED, key) or NO_FEATURES
            is_noun = tag == "NOUN" or tag == "PROPN"
            feats = overruled(feats, settled, is_noun) or overruled(
                self.find(tag, ANY_STATE, key), settled, is_noun, True
            )
        return intern(feats)  # Later steps recognise a label by its identity.

    cdef find(self, tag, state, str key):
        cdef str name = f"{tag or ''} {state}"
        return self.words.get(f"{name}\t{key}") or self.best(name, key)

    cdef bint is_foreign(self, str word) except -1:
        cdef bint has_letters = False
        for i in range(len(word)):
            script = letter_scripts[word[i:i + 1]]
            if script in self.scripts:
                return False
            has_letters |= script is not None
        return has_letters
