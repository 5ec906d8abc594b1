"""The script that a word is written in."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.text.outline import unicode_pattern
from spacy_indic_hmm.text.script_names import INDIC_BLOCKS, OUR_NAMES, SCRIPTS

_FIRST_INDIC, _BLOCK = 0x900, 128
# A model has learned a script from this many different words, or from this share of its tokens.
_ENOUGH_WORDS, _ENOUGH_SHARE = 100, 0.005


def _script_of(character: str) -> str | None:
    if not character.isalpha() or unicodedata.category(character) == "Lm":
        return None
    plain = unicodedata.normalize("NFKC", character)[0]  # Bold and full-width letters are Latin.
    script = _script_property(plain) if plain.isalpha() else None
    return script and OUR_NAMES.get(script, script.replace("_", " "))


def _script_property(letter: str) -> str | None:
    """The commonest letters are known by their block, which spares the start-up of `regex`."""
    if letter.isascii():
        return "Latin"
    if (block := (ord(letter) - _FIRST_INDIC) // _BLOCK) in range(len(INDIC_BLOCKS)):
        return INDIC_BLOCKS[block]
    if "\N{ARABIC LETTER HAMZA}" <= letter <= "\N{ARABIC LETTER AE}":
        return "Arabic"
    patterns = ((script, unicode_pattern(rf"\p{{Script={script}}}")) for script in SCRIPTS)
    return next((script for script, pattern in patterns if pattern.match(letter)), None)


letter_scripts: Memo[str, str | None] = Memo(_script_of)
"""From a character to its script's name, such as "Devanagari", or None if it is not a letter."""


def first_script(word: str) -> str | None:
    """Give the script of the first letter in `word`, or None if the word has no letter."""
    return next(filter(None, map(letter_scripts.__getitem__, word)), None)


def common_scripts(word_counts: Iterable[tuple[str, int]]) -> tuple[str, ...]:
    """Give the scripts that a corpus has enough of for a model to learn them.

    `word_counts` pairs each distinct word with its frequency. A few stray words in a script are not
    enough.
    """
    types, tokens = Counter[str](), Counter[str]()
    for word, count in word_counts:
        if count and (script := first_script(word)):
            types[script] += 1
            tokens[script] += count
    enough = _ENOUGH_SHARE * tokens.total()
    return tuple(sorted(s for s in types if types[s] >= _ENOUGH_WORDS or tokens[s] >= enough))


def is_alphabetic(word: str) -> bool:
    """Like `str.isalpha`, but the letters of `word` may have vowel signs, viramas and joiners."""
    return word.isalpha() or (word[:1].isalpha() and all(map(_is_of_words.__getitem__, word)))


_is_of_words: Memo[str, bool] = Memo(
    lambda character: unicodedata.category(character)[0] in "LM" or character in "\u200c\u200d"
)
