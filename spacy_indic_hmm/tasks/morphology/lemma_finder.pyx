"""The lemma of one word: listed in the lemmatizer's tables, or else guessed from its ending."""

from spacy_indic_hmm.estimators.hashing.keys cimport hash_text
from spacy_indic_hmm.tasks.morphology.edits cimport applied, fits, reach
from spacy_indic_hmm.text.plain_words cimport QuickFold

from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks.morphology.edits import BARE, SAME
from spacy_indic_hmm.tasks.morphology.lemma_counts import class_name, clean, inflects

cdef double KNOWN_LEMMA = 30.0  # Multiplies the probability of an edit that gives a known lemma.
# A word that the table lacks under its own UPOS is looked up under this related one.
cdef dict KIN = {"AUX": "VERB", "VERB": "AUX", "PROPN": "NOUN", "DET": "PRON", "PRON": "DET"}


cpdef str hashed_key(str key):
    """Give the form in which a model stores the `key` of a word that it must not hold as text."""
    return f"{hash_text(key):x}"


cdef class LemmaFinder:
    """Looks words up in the tables of `lemmatizer`. A `name` here is that of a word class."""

    cdef object table, respell, names, kin, native_names
    cdef dict words, exceptions, spellings, hashed
    cdef QuickFold fold
    cdef bint needs_tag

    def __init__(self, lemmatizer):
        self.table, self.words = lemmatizer.table, lemmatizer.table.words
        self.exceptions, self.spellings = lemmatizer.exceptions, lemmatizer.spellings
        self.hashed, self.names = lemmatizer.hashed, lemmatizer.names
        self.fold, self.respell = lemmatizer.keys.fold, lemmatizer.keys.respell
        self.needs_tag, self.kin = bool(lemmatizer.classes.layer), Memo(self.classes_like)
        self.native_names = Memo(lambda tag: class_name("", tag, None))

    def lemmas(self, str word, tag, language=None):
        """Give the lemma of `word`, which has the part of speech `tag` and perhaps a `language`.

        If the lemma depends on the next token, give a dict, as `strings_by_type` takes it.
        """
        cdef bint is_plain = self.fold.is_plain(word)
        if not (is_plain or inflects(word)) or (self.needs_tag and not tag) or language == "und":
            return word
        name = self.native_names[tag] if is_plain else class_name(word, tag, language)
        cdef str whole = word if is_plain else clean(word)
        lemma = self.lemma(name, whole, word)
        others = self.exceptions.get(f"{name}\t{whole.lower()}")
        if not others:
            return word if lemma == word else lemma  # One string less to keep.
        items = others.split("\t")
        return {None: lemma, **dict(zip(items[::2], [applied(x, whole) for x in items[1::2]]))}

    cpdef lemma(self, str name, str word, otherwise=""):
        """Give the usual lemma of `word` in the class `name`, or else `otherwise` or the word."""
        return self.listed(name, word) or self.guessed(name, word.lower()) or otherwise or word

    cpdef edit_of(self, str key):
        """Give the edit that is listed, as text or by its hash, for a class and word's `key`."""
        edit = self.words.get(key)
        return self.hashed.get(hashed_key(key)) if self.hashed and not edit else edit

    cdef listed(self, str name, str word):
        """Look a word up as it is, then under other spellings, then under related classes."""
        cdef str lower = word.lower(), folded
        if edit := self.edit_of(f"{name}\t{lower}"):
            return applied(edit, word)
        if word.isascii():
            if lemma := self.spellings.get(f"{name}\t{self.respell(lower)}"):
                return lemma
        elif (folded := self.fold(word)) != lower and (edit := self.words.get(f"{name}\t{folded}")):
            is_alike = lower.endswith(folded[len(folded) - reach(edit):])
            return applied(edit, word if is_alike else folded)
        for other in () if name.startswith("PROPN") else self.kin[name]:
            if edit := self.words.get(f"{other}\t{lower}"):
                return applied(edit, word)
        return None

    def classes_like(self, str name):
        """Give the classes that a tagger or a language identifier is apt to confuse with `name`."""
        tag, blank, language = name.partition(" ")
        kin = [f"{KIN[tag]}{blank}{language}"] if tag in KIN else []
        return kin + [x for x in self.names if x != name and x.partition(" ")[0] == tag]

    cdef guessed(self, str name, str word):
        """Give the likeliest lemma by the word's suffix, or None to leave the word unchanged."""
        cdef double chance, score, most = 0
        cdef dict chances = self.table.guess(name, word)
        best = None
        for edit, chance in chances.items():
            if chance * KNOWN_LEMMA > most and fits(edit, word):
                lemma = applied(edit, word)
                score = chance * KNOWN_LEMMA if self.is_lemma(name, lemma) else chance
                if score > most:
                    best, most = None if edit == SAME else lemma, score
        return best

    cdef bint is_lemma(self, str name, str lemma) except -1:
        if self.edit_of(f"{name}\t{lemma}") in BARE:
            return True
        cdef list kin = self.kin[name]
        return len(kin) and self.edit_of(f"{kin[0]}\t{lemma}") in BARE
