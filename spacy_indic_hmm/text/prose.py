"""Clues in words and punctuation to whether lines are running prose, or one item a line."""

import re
from collections.abc import Sequence
from functools import lru_cache

from spacy_indic_hmm.text.abbreviations import depends_on_neighbours, is_abbreviation
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.marks import FINAL_MARKS

_FINAL_MARKS = frozenset(FINAL_MARKS)
_NOT_FULL_STOPS = frozenset("?!؟…")
_CLOSERS = frozenset("\"'”’»)]")
_NARROWEST_ROMAN = 30
_WORD = 20
"""This many characters are enough to hold any abbreviation."""

_tail = re.compile(r"""(?:["'”’»)]|\[\d+\])+$""").sub
_bullet = re.compile(r"\s*(?:[-*•>#@\[]|\d{1,3}[.)]\s|\d\d?[/:]\d)").match
_speaker = re.compile(r"\s*[^\s:]{1,20}:\s").match
_other_mark = re.compile("[|?!؟]").search
# Question marks and bars are left out: headlines have those in mid-line too.
_inner_stops = re.compile(r"[।॥৷۔᱾꯫.](?<![.\d\s]\.)(?<!^.)(?![.A-Za-z\d])(?=.*\w)").finditer


def _words(text: str) -> frozenset[str]:
    return frozenset(fold(text).split())


_CLAUSE_ENDS = _words("है हैं हूँ था थी थे थीं आहे आहेत hai hain h hu hoon tha thi")
_CLAUSE_LINKS = _words("कि और तो जो जिसे जिसमें जिससे लेकिन पर या तथा क्योंकि तब आणि पण ki aur lekin")
_NEVER_LAST = _words(
    "a an the of in on at to by for from with and or but that as is was when if than into "
    "ka ke ki ko ne aur के ने कि और या एवं तथा आणि व এবং ও અને ਅਤੇ ଏବଂ மற்றும் మరియు ಮತ್ತು اور کہ"
)
_NEVER_FIRST = _words("का की के को ने में से है हैं था थी थे आहे ਦਾ ਦੇ ਦੀ ਨੂੰ ਨੇ ਹੈ છે کا کی کے کو نے سے ہے")


def _may_be_short(before_stop: str) -> bool:
    words = before_stop.rpartition(".")[2].rsplit(None, 1)
    return bool(words) and _may_keep_a_stop(words[-1])


@lru_cache(maxsize=8192)
def _may_keep_a_stop(word: str) -> bool:
    word = word.lstrip("\"'“‘(")
    return is_abbreviation(word) or depends_on_neighbours(word)


def may_run_on(line: str) -> bool:
    """Whether a sentence can go on after `line`, which must not be empty or end in whitespace."""
    if line[-1] in _FINAL_MARKS:
        return line[-1] in ".۔" and _may_be_short(line[-_WORD:-1])
    last = line.rsplit(None, 1)[-1]
    if last.isidentifier():
        return True
    if last.startswith(("#", "http")):
        return False
    return last[-1].isalpha() or last[-1] == "," or "emoji" not in (kind(last), kind(last[-1]))


def begins_an_item(line: str, previous: str) -> bool:
    """Whether `line` opens with a bullet, an item's number, a time or a speaker's name.

    A speaker ("Asha: ...") counts only if the `previous` line opens with a speaker too.
    """
    return bool(_bullet(line) or (":" in previous and _speaker(line) and _speaker(previous)))


def last_mark(line: str) -> str:
    """Give the sentence-final mark that ends `line`, or "" if there is none.

    Closing quotes, brackets and citations after the mark are ignored.
    """
    last = line[-1:]
    if last in _CLOSERS:
        last = _tail("", line[-_WORD:])[-1:]
    return last if last in _FINAL_MARKS else ""


def ends_in_full_stop(line: str) -> bool:
    """Whether `line` ends in a full stop or a danda. ?, ! and an ellipsis do not count."""
    mark = last_mark(line)
    return bool(mark) and mark not in _NOT_FULL_STOPS and not line.endswith("..")


def has_final_mark(line: str) -> bool:
    """Whether `line` has a sentence-final mark, at its end or in the middle."""
    return bool(last_mark(line) or _other_mark(line)) or count_inner_stops([line]) > 0


def count_inner_stops(lines: Sequence[str]) -> int:
    """Count the full stops and dandas that end a sentence in the middle of one of the `lines`.

    The count is capped at the number of lines.
    """
    text = "\n".join(lines)
    stops = [
        stop[0] != "." or not _may_be_short(text[max(0, stop.start() - _WORD) : stop.start()])
        for stop in _inner_stops(text)
    ]
    return min(sum(stops), len(lines))


def break_sign(line: str, following: str) -> int:
    """Judge the break between `line` and the `following` line by the words on either side.

    Give 1 for a break inside a phrase, -1 for one that looks like the end of an item, or else 0.
    """
    last, first = line.rsplit(None, 1)[-1], following.split(None, 1)[0]
    last_key, first_key = fold(last), fold(first)
    if last_key in _NEVER_LAST or first_key in _NEVER_FIRST:
        return 1
    if last_key in _CLAUSE_ENDS:
        return 0 if first_key in _CLAUSE_LINKS else -1
    is_capitalised = first[0].isupper() and not (last[-1] in ",." or last.istitle())
    return -1 if is_capitalised else 0


def is_roman_chat(lines: Sequence[str]) -> bool:
    """Whether `lines` are in roman letters, and too short for prose or without its capitals."""
    if not lines[0].isascii():
        return False
    uncased = lines[0].islower() and not count_inner_stops(lines[:-1])
    return uncased or max(map(len, lines)) < _NARROWEST_ROMAN
