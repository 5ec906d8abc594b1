"""The spellings that a user's word list forces, in one direction."""

from collections.abc import Callable, Iterable

from spacy_indic_hmm.corpus.formats.joining import composed
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.text.tokens import tokenize


def listed_form(token: str) -> str:
    """Give the form in which a roman `token` is looked up in a word list."""
    return composed(token).lower()


class ForcedSpellings:
    """`entries` pair a word or phrase with its spelling. Tokens are compared by their `key`."""

    def __init__(self, entries: Iterable[tuple[str, str]], key: Callable[[str], str]) -> None:
        self._key, self._words = key, dict[str, str]()
        self._phrases: dict[tuple[str, ...], list[str]] = {}
        for text, spelling in entries:
            self._words[key(text)] = composed(spelling)
            tokens, spellings = tokenize(text)[0], tokenize(composed(spelling))[0]
            if len(tokens) == len(spellings) > 1:
                self._phrases[tuple(map(key, tokens))] = spellings
            elif len(tokens) > 1 and text.isascii():
                raise IndicHmmError(
                    f"The word list spells {text!r:.60} as {spelling!r:.60}, but a phrase needs "
                    "one spelling for each of its words and punctuation marks."
                )
        self._lengths = sorted(set(map(len, self._phrases)), reverse=True)

    def get(self, token: str) -> str | None:
        """Give the spelling that `token` must have, if there is one."""
        return self._words.get(self._key(token)) if self._words else None

    def with_phrases(self, sentences: list[list[str]], found: list[list[str]]) -> list[list[str]]:
        """Give `found`, the spellings of `sentences`, after writing listed phrases over them."""
        for tokens, spellings in zip(sentences, found, strict=True) if self._phrases else ():
            keys, start = tuple(map(self._key, tokens)), 0
            while start < len(keys):
                matches = (self._phrases.get(keys[start : start + n]) for n in self._lengths)
                phrase = next(filter(None, matches), spellings[start : start + 1])
                spellings[start : (start := start + len(phrase))] = phrase
        return found
