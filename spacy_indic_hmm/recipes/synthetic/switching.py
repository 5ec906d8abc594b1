"""Put English words into the sentences of an Indian language, and keep their labels true."""

import re
from functools import cache
from random import Random

from spacy_indic_hmm.recipes.synthetic.languages import HINDI, Language
from spacy_indic_hmm.recipes.synthetic.vocabulary import TagCounts
from spacy_indic_hmm.recipes.tokens import Token, choices

# The chance that a word of each class is English, in a sentence that switches freely.
_SWITCHING = {"NOUN": 0.6, "ADJ": 0.5, "ADV": 0.15, "INTJ": 0.3, "CCONJ": 0.2}
_NOUN_OR_VERB = frozenset({"NOUN", "VERB"})
_SHORTEST_STEM = 3
_DETACHED = 0.3
"""The share of native nouns and names whose ending is written apart."""


def switch(vocabulary: TagCounts, example: list[Token], random: Random) -> list[Token]:
    """Replace some content words of `example`, picked with `random`, with English words.

    The English words come from `vocabulary`. Only their word class has to suit the sentence, since
    a tagger does not see meaning.
    """
    language, freedom, switched = vocabulary.language, random.random(), []
    for place, token in enumerate(example):
        upos = token.upos if isinstance(token.upos, str) and token.lang == language.code else ""
        stem, *ending = detached(token, language)
        if random.random() < freedom * _SWITCHING.get(upos, 0):
            verb = _next_verb(example, place) if upos in ("NOUN", "ADJ") and not ending else ""
            if english := _english(vocabulary, token, verb, random):
                switched += [english, *ending]
                continue
        switched += [stem, *ending] if ending and random.random() < _DETACHED else [token]
    return switched


def _english(vocabulary: TagCounts, token: Token, verb: str, random: Random) -> Token | None:
    """Draw an English word to replace `token`. `verb` is the verb that follows it, if any.

    An English verb stands where the noun of a conjunct verb would: "reply karo".
    """
    does, becomes = (
        re.match(x, verb) for x in (vocabulary.language.do, vocabulary.language.become)
    )
    is_conjunct = (token.upos == "NOUN" and does) or ((does or becomes) and random.random() < 0.5)
    word = vocabulary.english("VERB" if is_conjunct else str(token.upos), random)
    if not word or (is_conjunct and word.endswith(("ed", "s"))):
        return None
    return token._replace(word=word, lang="en", upos=_NOUN_OR_VERB if is_conjunct else token.upos)


def detached(token: Token, language: Language) -> list[Token]:
    """Split a noun `token` from an ending that `language` lists, or else give the token alone."""
    endings = _endings(language.postpositions, language.particles)
    for ending, alone, upos in endings if token.upos in ("NOUN", "PROPN") else ():
        if token.word.endswith(ending) and len(token.word) >= len(ending) + _SHORTEST_STEM:
            stem = token.word.removesuffix(alone if ending.endswith(alone) else ending)
            inner = token.chunk and f"I{token.chunk[1:]}"
            arc = token.arc and token.arc.dependent("case" if upos == "ADP" else "dep")
            return [token._replace(word=stem), Token(alone, upos, language.code, inner, arc=arc)]
    return [token]


@cache
def _endings(postpositions: str, particles: str) -> list[tuple[str, str, str]]:
    """List each ending, the longest first, with its spelling as a separate word and its UD tag."""
    rows = [
        (entry.split(":")[0], entry.split(":")[-1], upos)
        for entries, upos in ((postpositions, "ADP"), (particles, "PART"))
        for entry in entries.split()
    ]
    return sorted(rows, key=lambda row: -len(row[0]))


def _next_verb(example: list[Token], place: int) -> str:
    """The verb that follows a word, past any particles. Empty if the word has modifiers."""
    if (example[place].chunk or "").startswith("I"):
        return ""
    end = _past_particles(example, place)
    return example[end].word if end < len(example) and "VERB" in choices(example[end].upos) else ""


def _past_particles(example: list[Token], place: int) -> int:
    """Give the index of the first non-particle after `place`, or else the length of `example`."""
    later = range(place + 1, len(example))
    return next((index for index in later if example[index].upos != "PART"), len(example))


def light_verbs(example: list[Token], _: Random, language: Language = HINDI) -> list[Token]:
    """In `example`, put the noun of a conjunct verb in the verb's chunk.

    In "fix karo", "fix" is part of the verb, and not a noun phrase. `language` gives the forms of
    the verb "do".
    """
    tokens = list(example)
    for place, token in enumerate(example):
        verb = _next_verb(example, place) if token.chunk and "NOUN" in choices(token.upos) else ""
        if verb and (token.upos == _NOUN_OR_VERB or re.match(language.do, verb, re.IGNORECASE)):
            end = _past_particles(example, place)
            label = (example[end].chunk or "")[2:]
            for inner in range(place, end + 1) if label.startswith("VG") else ():
                tokens[inner] = tokens[inner]._replace(chunk=f"{'BI'[inner > place]}-{label}")
    return tokens
