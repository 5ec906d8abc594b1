"""The lemma of one word: listed in the lemmatizer's tables, or else guessed from its ending."""

import re

from spacy_indic_hmm.estimators.hashing.keys cimport hash_text
from spacy_indic_hmm.tasks.morphology.edits cimport applied, fits, reach
from spacy_indic_hmm.text.plain_words cimport QuickFold

from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks.morphology.edits import BARE, SAME
from spacy_indic_hmm.tasks.morphology.lemma_counts import (
    SHORTEST_WHOLE_ENDING,
    class_name,
    inflects,
)
from spacy_indic_hmm.text.variants import clean, with_urdu_letters

cdef double KNOWN_LEMMA = 30.0  # Multiplies the probability of an edit that gives a known lemma.
# A word that the table lacks under its own UPOS is looked up under this related one.
cdef dict KIN = {"AUX": "VERB", "VERB": "AUX", "PROPN": "NOUN", "DET": "PRON", "PRON": "DET"}
cdef tuple NOMINALS = ("NOUN", "PROPN", "ADJ", "ADV")
# A tagger confuses some classes. For each, the groups in which a cautious look-up seeks the lemma.
cdef dict TRIED = {
    "NOUN": (("NOUN", "PROPN"), ("VERB", "AUX"), ("ADJ",)),
    "PROPN": (("PROPN", "NOUN"), ("NOUN", "PROPN")),
    "VERB": (("VERB", "AUX"), ("NOUN", "PROPN"), ("ADJ",)),
    "AUX": (("AUX", "VERB"), ("VERB", "AUX")),
}
cdef object NON_JOINER = re.compile("(?<=[\u0c4d\u0ccd])\u200c")
cdef double LEAST_IN_OTHER_CLASS = 0.2, SURE_ENDING = 0.85
cdef Py_ssize_t SHORTEST_UNKNOWN_STEM = 3


cpdef str hashed_key(str key):
    """Give the form in which a model stores the `key` of a word that it must not hold as text."""
    return f"{hash_text(key):x}"


cpdef bint is_long(str lemma) except -1:
    """Whether `lemma` has two letters or more. One letter is mostly an initial or an ending."""
    return sum([letter.isalpha() for letter in lemma]) > 1


cdef str with_non_joiners(str word, str lemma):
    """Put back the non-joiners in the stem of `word`: Kannada and Telugu spell loans with them."""
    cdef Py_ssize_t place
    for match in NON_JOINER.finditer(word):
        place = match.start()
        if lemma.startswith(word[:place] + word[place + 1:place + 2]) and place < len(lemma):
            lemma = f"{lemma[:place]}{match[0]}{lemma[place:]}"
    return lemma


cdef class LemmaFinder:
    """Looks words up in the tables of `lemmatizer`. A `name` here is that of a word class."""

    cdef object table, respell, names, kin, native_names
    cdef dict words, exceptions, spellings, hashed, endings
    cdef QuickFold fold
    cdef bint needs_tag, is_cautious

    def __init__(self, lemmatizer):
        self.table, self.words = lemmatizer.table, lemmatizer.table.words
        self.exceptions, self.spellings = lemmatizer.exceptions, lemmatizer.spellings
        self.hashed, self.names = lemmatizer.hashed, lemmatizer.names
        self.fold, self.respell = lemmatizer.keys.fold, lemmatizer.keys.respell
        self.needs_tag, self.kin = bool(lemmatizer.classes.layer), Memo(self.classes_like)
        self.is_cautious, self.endings = lemmatizer.is_cautious, lemmatizer.endings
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
        if self.is_cautious and not is_plain:
            whole = with_urdu_letters(whole)
        lemma = self.lemma(name, whole, whole if self.is_cautious else word)
        if self.is_cautious and not is_plain:
            lemma = with_non_joiners(word, lemma)
        others = self.exceptions.get(f"{name}\t{whole.lower()}")
        if not others:
            return word if lemma == word else lemma  # One string less to keep.
        items = others.split("\t")
        return {None: lemma, **dict(zip(items[::2], [applied(x, whole) for x in items[1::2]]))}

    cpdef lemma(self, str name, str word, otherwise=""):
        """Give the usual lemma of `word` in the class `name`, or else `otherwise` or the word."""
        if lemma := self.listed(name, word):
            return lemma
        if word.isascii():
            lemma = self.guessed(name, word.lower())
            return lemma if lemma and lemma.isascii() else otherwise or word
        lemma = self.sure(name, word) if self.is_cautious else self.guessed(name, word.lower())
        return lemma or otherwise or word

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

    cdef sure(self, str name, str word):
        """Give a known lemma, or what a sure ending leaves, or None to leave the word whole."""
        cdef tuple classes = TRIED.get(name, ((name,),))
        cdef bint is_nominal = self.is_among(NOMINALS, word)
        if is_nominal and name != "VERB" and name != "AUX":
            return None
        cdef double least = 0
        for group in classes:
            if lemma := self.known(group, word, least):
                return lemma
            if is_nominal:
                return None
            least = LEAST_IN_OTHER_CLASS
        cdef dict chances = self.table.guess(name, word)
        edit = max(chances, key=chances.get, default=SAME)
        has_stem = len(word) - reach(edit) >= SHORTEST_UNKNOWN_STEM
        is_sure = chances.get(edit, 0) >= SURE_ENDING and has_stem and fits(edit, word)
        return applied(edit, word) if is_sure else None

    cdef known(self, tuple classes, str word, double least):
        """Give the likeliest lemma that is in one of `classes`, by the endings of the first."""
        if least and (edit := self.words.get(f"{classes[0]}\t{word}")):
            return applied(edit, word)
        cdef dict chances = self.table.guess(classes[0], word)
        cdef double chance, most = max(least, chances.get(SAME, 0) / KNOWN_LEMMA)
        best = None
        for edit, chance in chances.items():
            if chance > most and edit != SAME and self.is_stem(classes, applied(edit, word)):
                best, most = applied(edit, word), chance
        return best or self.before_whole_ending(classes, word)

    cdef before_whole_ending(self, tuple classes, str word):
        """Give the lemma in one of `classes` that the shortest possible long ending leaves."""
        cdef Py_ssize_t kept
        for kept in range(len(word) - <Py_ssize_t>SHORTEST_WHOLE_ENDING, 1, -1):
            if (added := self.endings.get(f"{classes[0]}\t{word[kept:]}")) is not None:
                for ending in added.split("\t"):
                    if self.is_stem(classes, word[:kept] + ending):
                        return word[:kept] + ending
        return None

    cdef bint is_stem(self, tuple classes, str lemma) except -1:
        """Whether an unlisted word may be cut to `lemma`. Of one letter, only a verb may be."""
        return self.is_among(classes, lemma) and (classes[0] not in NOMINALS or is_long(lemma))

    cdef bint is_among(self, tuple classes, str lemma) except -1:
        for name in classes:
            if self.edit_of(f"{name}\t{lemma}") in BARE:
                return True
        return False

    cdef bint is_lemma(self, str name, str lemma) except -1:
        if self.edit_of(f"{name}\t{lemma}") in BARE:
            return True
        cdef list kin = self.kin[name]
        return len(kin) and self.edit_of(f"{kin[0]}\t{lemma}") in BARE
