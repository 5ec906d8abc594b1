"""Respell the tokens of sentences. Each word type is decoded once."""

from collections.abc import Callable, Mapping
from functools import cached_property

from spacy_indic_hmm.corpus.formats.joining import composed
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.spelling.context import MOST_READINGS, ContextDecoder, Readings
from spacy_indic_hmm.spelling.english import EnglishFinder
from spacy_indic_hmm.spelling.forced import ForcedSpellings, listed_form
from spacy_indic_hmm.spelling.letters import has_native, plain_native, plain_roman, split_roman
from spacy_indic_hmm.spelling.speller import Scored
from spacy_indic_hmm.spelling.tables import Tables

_MOST_TYPES = 130_000
_MARGIN = 6.0
"""Context never makes up for a larger difference between two spellings' scores."""
_CONTEXT_WEIGHT = 0.8


class Respeller:
    """Respells tokens by `tables`. `forced` maps roman words to spellings that overrule them."""

    def __init__(self, tables: Tables, forced: Mapping[str, str]) -> None:
        self._tables, self._speller = tables, tables.speller
        self._natives = ForcedSpellings(forced.items(), listed_form)
        backwards = [(native, roman) for roman, native in reversed(list(forced.items()))]
        self._romans = ForcedSpellings([x for x in backwards if has_native(x[0])], plain_native)
        self._roman_of: Memo[str, str] = Memo(self._best_roman, _MOST_TYPES)

    def check(self, *, keep_english: bool) -> None:
        """Raise an error if `keep_english` is asked for, but the tables have no English words."""
        if keep_english and not self._tables.english:
            raise IndicHmmError(
                "This transliterator knows no English words to keep. Train it with a bundled one "
                "as its base, or put the words in a word list, each with itself as its spelling."
            )

    def to_native(self, sentences: list[list[str]], *, keep_english: bool) -> list[list[str]]:
        """Give each token of `sentences` in the native script, as its neighbours suggest.

        With `keep_english`, English words stay as they are.
        """
        self.check(keep_english=keep_english)
        found = list(map(self._context.decode, sentences))
        if keep_english:
            rows = zip(sentences, found, self.english.find(sentences), strict=True)
            found = [list(map(self._kept_if_english, *row)) for row in rows]
        return self._natives.with_phrases(sentences, found)

    def to_roman(self, sentences: list[list[str]]) -> list[list[str]]:
        """Give each token of `sentences` in roman letters."""
        found = [list(map(self._roman_of.__getitem__, tokens)) for tokens in sentences]
        return self._romans.with_phrases(sentences, found)

    def natives(self, token: str, most: int) -> Scored:
        """Give from 1 to `most` ways to write `token` in the native script, best first."""
        if forced := self._natives.get(token):
            return [(forced, 0)]
        return _combined(split_roman(token), self._natives_of_word, most)

    def romans(self, token: str, most: int) -> Scored:
        """Give from 1 to `most` ways to write `token` in roman letters, best first."""
        if forced := self._romans.get(token):
            return [(forced, 0)]
        return _combined(self._speller.script.split(token), self._romans_of_word, most)

    def _best_roman(self, token: str) -> str:
        if not isinstance(token, str):
            raise IndicHmmError(f"A token must be a str, not {type(token).__name__}.")
        return token if token.isascii() else self.romans(str(token), 1)[0][0]

    def _natives_of_word(self, word: str, most: int) -> Scored:
        forced = self._natives.get(plain := plain_roman(word))
        return [(forced, 0)] if forced else self._speller.natives(plain, most)

    def _romans_of_word(self, word: str, most: int) -> Scored:
        forced = self._romans.get(plain := plain_native(word))
        return [(forced, 0)] if forced else self._speller.romans(plain, most)

    def _kept_if_english(self, token: str, native: str, is_english: bool) -> str:
        return composed(token) if is_english and not self._natives.get(token) else native

    def _readings(self, token: str) -> Readings:
        found, class_of = self.natives(token, MOST_READINGS), self._tables.bigrams.class_of
        least = found[0][1] - _MARGIN
        return Readings([(x, score, class_of(x)) for x, score in found if score >= least])

    @cached_property
    def _context(self) -> ContextDecoder:
        bigrams = self._tables.bigrams.ngrams
        return ContextDecoder(bigrams, _CONTEXT_WEIGHT, self._readings, _MOST_TYPES)

    @cached_property
    def english(self) -> EnglishFinder:
        return EnglishFinder(self._tables.english)


def _combined(parts: list[str], spell: Callable[[str, int], Scored], most: int) -> Scored:
    """Join a token's `parts` again, with those at odd places respelt by `spell`.

    Only the last word varies, so that the work is linear in a token's length.
    """
    if len(parts) == 1:
        return [(composed(parts[0]), 0)]
    *before, word, after = parts
    if before == [""] and not after:
        return spell(word, most) or [(composed(word), 0)]
    before[1::2] = [(spell(x, 1) or [(x, 0)])[0][0] for x in before[1::2]]
    start = "".join(before)
    return [(composed(start + x + after), score) for x, score in spell(word, most) or [(word, 0)]]
