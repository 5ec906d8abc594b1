"""What a layer has where no model predicts it: only what can be told from a token's characters."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from spacy_indic_hmm.corpus.chunks import OUTSIDE
from spacy_indic_hmm.corpus.features import NO_FEATURES
from spacy_indic_hmm.corpus.tagsets import map_tags
from spacy_indic_hmm.corpus.tagsets.words import SYMBOLS, is_punctuation
from spacy_indic_hmm.detection.words import LATIN, words_in
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks import languages
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.languages import ENGLISH, NATIVE_SCRIPTS, UNDETERMINED
from spacy_indic_hmm.text.scripts import first_script

Blank = Callable[[list[list[str]]], list[list[Any]]]
"""From sentences of words to each sentence's values in one layer."""

_SAME = {"chunks": OUTSIDE, "entities": OUTSIDE, "feats": NO_FEATURES, "confidence": 1.0}


def blank_for(layer: str, language: str, tagset: str | None) -> Blank:
    """Give the values of `layer` for text in `language`, which is "und" if no model serves it.

    Tags are UD's, or those of `tagset`.
    """
    if layer in _SAME:
        return lambda sentences: [[_SAME[layer]] * len(words) for words in sentences]
    if layer == "lemmas":
        return lambda sentences: [words.copy() for words in sentences]
    own = tagset if layer == "tags" else None
    by_word = _word_languages(language) if layer == "langs" else _tags(own)
    look_up = by_word.__getitem__
    return lambda sentences: [list(map(look_up, words)) for words in sentences]


@cache
def _tags(tagset: str | None) -> Memo[str, str | None]:
    return Memo(lambda word: map_tags([word], [_upos(word)], "upos", tagset or "upos")[0])


def _upos(word: str) -> str:
    if is_punctuation(word):
        return "PUNCT"
    if kind(word) == "number":
        return "NUM"
    return "SYM" if kind(word) in ("punct", "emoji") and word in SYMBOLS else "X"


@cache
def _word_languages(language: str) -> Memo[str, str]:
    return Memo(partial(_word_language, language))


def _word_language(language: str, word: str) -> str:
    """In one of our languages in its own script, the words in roman letters are English."""
    if not (word.isidentifier() or (first_script(word) and not kind(word))):
        return languages.SYMBOLS
    if language not in NATIVE_SCRIPTS:
        return UNDETERMINED
    script = words_in(word)[0]
    return {NATIVE_SCRIPTS[language]: language, LATIN: ENGLISH}.get(script, UNDETERMINED)
