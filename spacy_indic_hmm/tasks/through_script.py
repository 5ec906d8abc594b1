"""Let a task that learned only a native script read roman words, by way of a transliterator."""

from collections.abc import Callable
from typing import Any

from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.spelling.letters import has_native
from spacy_indic_hmm.tasks.transliterator import Transliterator

_INFLECTED = frozenset({"NOUN", "PROPN", "PRON", "ADJ", "VERB", "AUX"})
_NOT_NATIVE = frozenset({"en", "univ", "und"})
_ENGLISH = 0.8
_SHORTEST_STEM = 3
"""In roman letters. Anything shorter is a fragment, unless it is a pronoun."""


def roman_lemma(
    transliterator: Transliterator,
    lemma_of: Callable[[str, str | None], Any],
    word: str,
    upos: str | None,
    language: str | None,
) -> Any:
    """Give the lemma of `word` in the word's own script. `lemma_of` lemmatizes native words.

    A word that is its own lemma keeps its spelling, so a wrong transliteration does it no harm.
    So does a word whose lemma would be no known word, as happens with spoken forms.
    """
    if language in _NOT_NATIVE or not (word.isascii() and word.isalpha()):
        lemma = _sure(lemma_of(word, upos))
        return lemma if has_native(word) or not has_native(lemma) else word.lower()
    if upos not in _INFLECTED:
        return word.lower()
    [[native]] = transliterator.to_native([[word]])
    lemma = _sure(lemma_of(native, upos))
    if lemma == native or not (upos == "PROPN" or transliterator.knows([lemma])[0]):
        return word if upos == "PROPN" else word.lower()
    if upos == "PROPN":
        return _without_ending(word, transliterator.candidates(lemma, 4))
    [[roman]] = transliterator.to_roman([[lemma]])
    return roman if upos == "PRON" or len(roman) >= _SHORTEST_STEM else word.lower()


def _sure(lemma: Any) -> str:
    """Of lemmas that depend on the next word, give the usual one."""
    return str(lemma[None] if isinstance(lemma, dict) else lemma)


def _without_ending(name: str, stems: list[str]) -> str:
    """A name is never respelt: it is cut only if it begins with one of `stems`."""
    fitting = (x for x in stems if len(x) >= _SHORTEST_STEM and name.lower().startswith(x))
    return name[: len(next(fitting, name))]


def with_native_names(
    transliterator: Transliterator, sentences: list[list[str]], upos: Column
) -> tuple[list[list[str]], list[int]]:
    """Respell in the native script those `sentences` in which `upos` shows a proper noun.

    Give all the sentences, and the indices of those with no proper noun. Transliteration is slow,
    and would seldom find an entity there.
    """
    respelt, nameless = list(sentences), []
    for place, tags in enumerate(upos.rows()):
        if "PROPN" in tags:
            [respelt[place]] = transliterator.to_native([sentences[place]])
        else:
            nameless.append(place)
    return respelt, nameless


def native_unless_english(
    transliterator: Transliterator, sentences: list[list[str]]
) -> list[list[str]]:
    """Respell `sentences` in the native script, except those that are English."""
    found = transliterator.respeller.english.find(sentences)
    rows = zip(sentences, transliterator.to_native(sentences), found, strict=True)
    return [own if sum(flags) >= _ENGLISH * len(own) else native for own, native, flags in rows]
