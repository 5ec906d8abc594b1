"""Readers of dictionaries and lists of names. Each entry is a sentence, with its tag and lemma."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.tasks.morphology.lemma_finder import is_long
from spacy_indic_hmm.text.variants import with_atomic_letters

KIND = "kind"
"""The layer in which a gazetteer's entry says what it names, such as WOMAN or PLACE."""
GENDERS = {"MAN": "Masc", "WOMAN": "Fem"}

_WIKTIONARY_TAGS = {"noun": "NOUN", "verb": "VERB", "adj": "ADJ", "adv": "ADV", "name": "PROPN"}
_is_no_lemma = re.compile(
    r"\b(?:form|spelling|plural|participle|inflection|singular|tense|case|gerund|infinitive|"
    r"imperative|oblique|vocative|\w+ative|genitive|conjugation|stem|misspelling) of\b",
    re.IGNORECASE,
).search
_MLMORPH_TAGS = {"verbs": "VERB", "adjectives": "ADJ", "person-names": "PROPN", "places": "PROPN"}


def _entry(word: str, upos: str, lemma: str | None = None, gender: str = "") -> Sentence:
    word = normalize("NFC", with_atomic_letters(word))
    feats: list[str | None] | None = [f"Gender={gender}"] if gender else None
    return Sentence([word], upos=[upos], lemmas=[lemma or word], feats=feats)


def dictionary(lines: Iterable[str]) -> Iterator[Sentence]:
    """On each line a UD tag, perhaps with a gender as in NOUN:Fem, and then words that have it."""
    for label, *words in map(str.split, filter(str.strip, lines)):
        upos, _, gender = label.partition(":")
        yield from (_entry(word, upos, gender=gender) for word in words)


def gazetteer(lines: Iterable[str]) -> Iterator[Sentence]:
    """On each line a kind of name, a tab, and names with commas between them."""
    for kind, names in (line.split("\t") for line in lines if line.strip()):
        for words in filter(None, map(str.split, names.split(","))):
            each = f"Gender={GENDERS[kind]}" if kind in GENDERS else None, "PROPN", kind
            feats, upos, kinds = ([label] * len(words) for label in each)
            yield Sentence(words, upos=upos, lemmas=[*words], feats=feats, more={KIND: kinds})


def wiktionary_headwords(lines: Iterable[str]) -> Iterator[Sentence]:
    """On each line a headword, its part of speech, its forms and a gloss. Give only the lemmas."""
    for word, part, _, gloss in (x for line in lines if len(x := line.split("\t")) == 4):
        if part in _WIKTIONARY_TAGS and word.isidentifier() and not _is_no_lemma(gloss):
            # Telugu headwords have a classical ending, which nobody writes now.
            modern = re.sub("(?<=..)ము$", "ం", word) if part == "noun" else word
            # The shortest entries are letters and old roots, which would pass for lemmas.
            if is_long(modern):
                yield _entry(modern, _WIKTIONARY_TAGS[part])


def mlmorph(lines: Iterable[str], name: str) -> Iterator[Sentence]:
    """A word on each line of the file called `name`, which says what class the words are of."""
    upos = _MLMORPH_TAGS.get(name.partition(".")[0], "NOUN")
    return (_entry(word, upos) for word in map(str.strip, lines) if word.isidentifier())
