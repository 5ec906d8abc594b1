"""Which words are abbreviations or initials, alone or between their neighbours."""

import re
from functools import cache, lru_cache

from spacy_indic_hmm.text import short_forms as lists
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.outline import MARK, NATIVE, outline

URDU_STOP = "\N{ARABIC FULL STOP}"
_LONGEST = 14
_DEVANAGARI, _BLOCK, _SINHALA = 0x900, 0x80, 0xD80
# The Indic blocks are laid out alike, so a list in Devanagari can serve them all.
_TO_DEVANAGARI = {code: chr(_DEVANAGARI + code % _BLOCK) for code in range(_DEVANAGARI, _SINHALA)}
_SAME_SOUND = str.maketrans("ऎॆऒॊ\u0929", "एेओोन")
# Malayalam's final consonants have two encodings, and Gurmukhi's addak is often left out.
_SAME_SPELLING = str.maketrans({"ൺ": "ണ്", "ൻ": "ന്", "ർ": "ര്", "ൽ": "ല്", "ൾ": "ള്", "ੱ": None})
_VIRAMAS = "".join(map(chr, range(ord("्"), _SINHALA, _BLOCK)))
_SYLLABLES = (NATIVE + MARK, NATIVE + MARK + MARK)
_CAPITALISED = frozenset(lists.CAPITALISED.split())
_conjunct = re.compile("(?:[क-ह]्){1,2}[क-ह][ा-ौ]?ं?").fullmatch


def _spelling(word: str) -> str:
    return fold(word).translate(_SAME_SPELLING).rstrip(_VIRAMAS)


@lru_cache(maxsize=8192)
def _short_keys(word: str) -> tuple[str, str]:
    spelling = _spelling(word)
    return spelling, spelling.translate(_TO_DEVANAGARI).translate(_SAME_SOUND)


def _keys(word: str) -> tuple[str, str]:
    """Give a word's look-up key in its own script, and in Devanagari for the SHARED lists."""
    return _short_keys(word) if len(word) <= _LONGEST else ("", "")


@cache
def _listed(words: str) -> frozenset[str]:
    """Lists are folded on first use, which keeps the import quick."""
    return frozenset(map(_spelling, words.split()))


def is_in(words: str, word: str) -> bool:
    """Whether `word` is in `words`, a list from `short_forms.py`, ignoring case and encoding."""
    return _keys(word)[0] in _listed(words)


def sounds_as_in(shared: str, word: str) -> bool:
    """Whether `word`, rewritten in Devanagari, is in `shared`: a SHARED list of `short_forms`."""
    return _keys(word)[1] in _listed(shared)


def is_letter_name(word: str) -> bool:
    """Whether `word` spells out the name of a letter, as बी does for B."""
    return sounds_as_in(lists.SHARED_LETTER_NAMES, word) or is_in(lists.LETTER_NAMES, word)


def _is_also_a_word(word: str) -> bool:
    return sounds_as_in(lists.SHARED_ALSO_WORDS, word) or is_in(lists.ALSO_WORDS, word)


def is_pair(first: str, second: str) -> bool:
    """Whether `first` and `second` are the two parts of a dotted unit, such as कि.मी."""
    return f"{_keys(first)[1]}.{_keys(second)[1]}" in _listed(lists.SHARED_PAIRS)


def may_be_initial(word: str) -> bool:
    """Whether `word` can be an initial, given that another initial stands beside it."""
    if not word[:1].isalpha() or is_in(lists.LAST_WORDS, word):
        return False
    key = _keys(word)[1]
    is_syllable = len(key) == 1 or outline(key) in _SYLLABLES
    return is_syllable or is_letter_name(word) or _is_also_a_word(word)


def is_abbreviation(word: str) -> bool:
    """Whether a full stop after `word` is part of the word, whatever the context."""
    return len(word) <= _LONGEST and _is_abbreviation(word)


@lru_cache(maxsize=8192)
def _is_abbreviation(word: str) -> bool:
    if _is_also_a_word(word):
        return False
    if len(word) == 1 and word.isalpha():
        # In chat, "h." and "k." are whole words at the end of a sentence.
        return word != "I" and not word.islower()
    return is_in(lists.ALWAYS, word) or is_letter_name(word) or word in _CAPITALISED


def _is_initial(piece: str) -> bool:
    return piece.endswith(".") and may_be_initial(piece[:-1]) and not piece.islower()


def depends_on_neighbours(word: str) -> bool:
    """Whether the context decides if `word` keeps a full stop, so `keeps_its_stop` is needed."""
    beside_a_number = is_in(lists.BEFORE_A_NUMBER, word) or is_in(lists.AFTER_A_NUMBER, word)
    return beside_a_number or may_be_initial(word) or is_pair(word, "मी")


def keeps_its_stop(before: str, word: str, after: str) -> bool:
    """Whether a full stop after `word` is part of the word in this context.

    `before` and `after` are the text on either side, up to the next whitespace, or "" for none.
    """
    if after[:1].isdecimal() and is_in(lists.BEFORE_A_NUMBER, word):
        return True
    if before[-1:].isdecimal() and is_in(lists.AFTER_A_NUMBER, word):
        return True
    if is_pair(word, after.rstrip(".,")) or (before.endswith(".") and is_pair(before[:-1], word)):
        return True
    titled = before.endswith(".") and is_abbreviation(before[:-1])
    return _is_initial(word + ".") and (titled or _is_initial(before) or _is_initial(after))


def is_urdu_initials(word: str) -> bool:
    """Whether `word` is names of letters, each with Urdu's full stop: ایم۔ or پی۔ایچ۔ڈی۔"""
    return word.endswith(URDU_STOP) and all(map(is_urdu_letter, word[:-1].split(URDU_STOP)))


def is_urdu_letter(word: str) -> bool:
    """Whether `word` can be the name of a letter, even if it is also an ordinary word."""
    return is_in(lists.LETTER_NAMES, word) or is_in(lists.ALSO_WORDS, word)


def keeps_its_urdu_stop(before: str, word: str, after: str) -> bool:
    """Whether Urdu's full stop after `word` is part of the word, as in a row of initials.

    That needs initials in the text just `before` or `after` the word. Anywhere else the stop ends
    the sentence, even after letter names such as ٹی وی.
    """
    return is_urdu_letter(word) and (is_urdu_initials(before) or is_urdu_initials(after))


def is_part(word: str) -> bool:
    """Whether `word` can be one part of a dotted abbreviation without spaces, such as Ph.D."""
    return len(word) <= _LONGEST and _is_part(word)


@lru_cache(maxsize=8192)
def _is_part(word: str) -> bool:
    if may_be_initial(word) or sounds_as_in(lists.SHARED_DEGREES, word):
        return True
    return bool(_conjunct(_keys(word)[1])) and not is_in(lists.LAST_WORDS, word)
