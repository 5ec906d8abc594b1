"""Put listed words into labelled sentences, so that a model meets words that no text has."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from random import Random

from spacy_indic_hmm.model import transliteration
from spacy_indic_hmm.recipes.synthetic.scripts import transliterated
from spacy_indic_hmm.recipes.tokens import Token

_SWAPPED = 0.7
_SHORTEST_STEM = 2
_LONGEST_ENDING = 7
_FUNCTION_WORDS = ("ADP", "AUX", "PRON")
_BARE_WILL_DO = ("PROPN", "ADJ")
"""Words of these tags often have no ending, so an uninflected listed word may replace them."""


class Swapper:
    """Replaces words with listed words of the same UD tag.

    `lists` maps a UD tag to its words. Words in Devanagari are transliterated into the script of
    `language`, a language code.
    """

    def __init__(self, lists: Mapping[str, Sequence[str]], language: str) -> None:
        self._classes = {
            upos: _WordClass([transliterated(x, language) for x in words])
            for upos, words in lists.items()
        }

    def swap(self, example: list[Token], random: Random) -> list[Token]:
        """Replace words of `example`, picked with `random`. Labels and ASCII words are kept."""
        return [self._swapped(t) if random.random() < _SWAPPED else t for t in example]

    def _swapped(self, token: Token) -> Token:
        words = self._classes.get(str(token.upos))
        if not words or token.word.isascii():
            return token
        bare = next(words.all) if token.upos in _BARE_WILL_DO else token.word
        return token._replace(word=words.inflected_like(token.word) or bare)


class _WordClass:
    """The listed words of one UD tag. Two words that end alike are taken to inflect alike."""

    def __init__(self, words: Sequence[str]) -> None:
        shuffled = Random(0).sample(words, len(words))
        self.all = cycle(shuffled)
        self._endings = dict(map(_stem_and_ending, shuffled))
        stems = defaultdict(list)
        for stem, ending in self._endings.items():
            stems[ending].append(stem)
        self._stems: dict[str, Iterator[str]] = {key: cycle(some) for key, some in stems.items()}

    def inflected_like(self, word: str) -> str | None:
        """If `word` has a listed stem, put its ending on another stem: पुण्यात becomes ठाण्यात."""
        shortest = max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING)
        for length in range(len(word), shortest - 1, -1):
            ending = self._endings.get(word[:length])
            if ending is not None and (not ending or _stem_and_ending(word[: length + 1])[1]):
                return next(self._stems[ending]) + word[length:]
        return None


def _stem_and_ending(word: str) -> tuple[str, str]:
    """The ending is a last vowel sign or virama, which inflection may change."""
    has_sign = unicodedata.category(word[-1]).startswith("M")
    return (word[:-1], word[-1]) if has_sign else (word, "")


def transliterate(example: list[Token], language: str) -> list[Token]:
    """Write the Devanagari words of `example` in the script of `language`, a language code.

    Hindi shares its names, and many nouns and adjectives, with languages that have less text. Its
    function words lose their tags, except in its closest kin: में is Gujarati for "I".
    """
    untagged = () if language in ("pa", "ur") else _FUNCTION_WORDS
    own = (x._replace(upos=None, tag=None) if x.upos in untagged else x for x in example)
    return [token._replace(word=transliterated(token.word, language)) for token in own]


def to_native(example: list[Token], language: str) -> list[Token]:
    """Write the roman words of `example` in the script of `language`, a language code."""
    spelt = (transliteration.transliterate(token.word, language) for token in example)
    return [token._replace(word=word) for token, word in zip(example, spelt, strict=True)]
