"""Joining tokens at the marks that belong to a word: abbreviations, initials, a typed visarga."""

import re

from spacy_indic_hmm.text import short_forms as lists
from spacy_indic_hmm.text.abbreviations import (
    URDU_STOP,
    is_abbreviation,
    is_in,
    is_letter_name,
    is_pair,
    is_part,
    is_urdu_letter,
    keeps_its_stop,
    sounds_as_in,
)
from spacy_indic_hmm.text.outline import NATIVE, outline
from spacy_indic_hmm.text.scripts import letter_scripts

ABBREVIATION_SIGN = "\N{DEVANAGARI ABBREVIATION SIGN}"
_JOINING_MARKS = frozenset(".:'’" + ABBREVIATION_SIGN + URDU_STOP)
_number = re.compile(r"^[\d.,]+").sub


def _dotted_end(tokens: list[str], start: int) -> int:
    """Find the end of the abbreviation at `start`, whose next token is a full stop."""
    word, end = tokens[start], start + 2
    following = tokens[end] if end < len(tokens) else ""
    if not following:
        return end if is_abbreviation(word) else start + 1
    is_title = is_in(lists.ALWAYS, word) and len(word) > 1 and is_letter_name(following)
    if (not is_title and is_part(word)) or is_pair(word, following):
        while (
            end < len(tokens) and tokens[end - 1] == "." and _goes_on(tokens[end - 2], tokens[end])
        ):
            end += 2 if tokens[end + 1 : end + 2] == ["."] else 1
    if end > start + 2 or is_abbreviation(word) or keeps_its_stop("", word, following):
        return end
    return start + 1


def _goes_on(part: str, following: str) -> bool:
    return is_part(following) or following == "मी" or is_pair(part, following)


def _urdu_end(tokens: list[str], start: int) -> int:
    """Find the end of the initials at `start`, whose next token is Urdu's full stop."""
    end = start
    while end < len(tokens) and is_urdu_letter(tokens[end]):
        if tokens[end + 1 : end + 2] != [URDU_STOP]:
            end += 1
            break
        end += 2
    return end if end > start + 2 else start + 1


def _measure_end(tokens: list[str], start: int) -> int:
    """Find the end of a number that is glued to its unit, as in 40कि.मी."""
    unit = _number("", tokens[start])
    if tokens[start + 1] != "." or not unit or unit.isascii():
        return start + 1
    rest = [unit, *tokens[start + 1 : start + 4]]
    if len(rest) > 2 and is_pair(unit, rest[2]):
        return start + (4 if rest[3:] == ["."] else 3)
    return start + 2 if is_in(lists.AFTER_A_NUMBER, unit) else start + 1


def _visarga_end(tokens: list[str], start: int) -> int:
    """Find the end of the word at `start`, whose next token is a colon."""
    is_whole = sounds_as_in(lists.SHARED_WITH_VISARGA, tokens[start])
    may_go_on = is_whole or sounds_as_in(lists.SHARED_WITH_INNER_VISARGA, tokens[start])
    if may_go_on and outline("".join(tokens[start + 2 : start + 3])[:1]) == NATIVE:
        return start + 3
    return start + 2 if is_whole else start + 1


def _is_bengali(word: str) -> bool:
    return letter_scripts[word[0]] == "Bengali"


def _word_end(tokens: list[str], start: int) -> int:
    first, mark = tokens[start][0], tokens[start + 1]
    if not first.isalpha():
        return _measure_end(tokens, start) if first.isdecimal() else start + 1
    if mark == URDU_STOP:
        return _urdu_end(tokens, start)
    if mark == ".":
        return _dotted_end(tokens, start)
    if mark == ":":
        return _visarga_end(tokens, start)
    if mark == ABBREVIATION_SIGN:
        end = start + 2
        while tokens[end + 1 : end + 2] == [mark]:
            end += 2
        return end
    # Bengali and Assamese mark a lost vowel with an apostrophe: ক'রে.
    elided = mark in ("'", "’") and start == 0 and len(tokens) > 2 and _is_bengali(tokens[2])
    return start + 3 if elided and _is_bengali(tokens[0]) else start + 1


def rejoin(tokens: list[str]) -> list[str]:
    """Join `tokens` where a punctuation mark is part of a word, as in an abbreviation.

    The tokens must be adjacent in the text, with no whitespace between them.
    """
    if _JOINING_MARKS.isdisjoint(tokens):
        return tokens
    joined, start = [], 0
    while start < len(tokens):
        end = _word_end(tokens, start) if start + 1 < len(tokens) else start + 1
        joined.append("".join(tokens[start:end]))
        start = end
    return joined
