"""What a single line break means.

Chat, lists and headings have one item a line, while hard-wrapped prose breaks lines anywhere. A
break ends a sentence unless the lines look wrapped: they fill the same width, stop in mid-clause,
and lead to a sentence-final mark.
"""

import re
from collections.abc import Iterable, Iterator

from spacy_indic_hmm.text.abbreviations import is_abbreviation
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.kinds import kind

_NARROWEST, _WIDEST = 20, 130
_NARROWEST_ROMAN = 30
_FULL = 0.8
"""The share of the widest line that a wrapped one would pass with one more word."""
_MOST_LINES = 200
_MOST_LINES_A_SENTENCE = 12

_FINAL_MARKS = frozenset("।॥|৷?!۔؟…")
_sentence_end = re.compile(r"""[।॥|৷?!۔؟]|(?<!\.)\.(?![^\s"'”’)])""").search
_new_item = re.compile(r"\s*(?:[-*•>#@\[]|\d{1,3}[.)]\s|\d\d?[/:]\d|[^\s:]{1,20}:\s)").match
_CLAUSE_ENDS = frozenset(fold("है हैं हूँ था थी थे थीं आहे आहेत hai hain h hu hoon tha thi").split())
_CLAUSE_LINKS = frozenset(
    fold("कि और तो जो जिसे जिसमें जिससे लेकिन पर या तथा क्योंकि तब आणि पण ki aur lekin").split()
)


def _may_run_on(line: str) -> bool:
    line = line.rstrip()
    if not _NARROWEST <= len(line) <= _WIDEST or line[-1] in _FINAL_MARKS:
        return False
    last = line.rsplit(None, 1)[-1]
    if last[-1] == ".":
        return is_abbreviation(last[:-1])
    return kind(last) not in ("emoji", "hashtag", "url") and kind(last[-1]) != "emoji"


def _is_wrapped(line: str, following: str, width: int) -> bool:
    last, first = line.rsplit(None, 1)[-1], following.split(None, 1)[0]
    if len(line) + 1 + len(first) < _FULL * width:
        return False
    return fold(last) not in _CLAUSE_ENDS or fold(first) in _CLAUSE_LINKS


def _is_roman_chat(run: list[str]) -> bool:
    """Whether roman lines are too short for prose, or lack its capital letters."""
    first = run[0].strip()
    if not first.isascii():
        return False
    return max(map(len, run)) < _NARROWEST_ROMAN or (first.islower() and not _sentence_end(first))


def _passages(run: list[str]) -> Iterator[list[str]]:
    """Group a run of lines, of which all but the last may run on into the next."""
    lines = [line.rstrip() for line in run]
    width = max(map(len, lines))
    prose = width <= _WIDEST and not _is_roman_chat(lines)
    starts = [len(run)]
    reach = 0  # How many more lines the nearest sentence end below can be reached from.
    for place in range(len(run) - 1, 0, -1):
        reach = _MOST_LINES_A_SENTENCE if _sentence_end(lines[place]) else reach - 1
        if not (prose and reach > 0 and _is_wrapped(lines[place - 1], lines[place], width)):
            starts.append(place)
            reach = 0
    start = 0
    for end in reversed(starts):
        yield run[start:end]
        start = end


def group_lines(lines: Iterable[str]) -> Iterator[list[str]]:
    """Put every line in one group, such that no sentence crosses from a group into the next."""
    run: list[str] = []
    for line in lines:
        if run and (not line.strip() or _new_item(line)):
            yield from _passages(run)
            run = []
        run.append(line)
        if len(run) == _MOST_LINES or not _may_run_on(line):
            yield from _passages(run) if len(run) > 1 else [run]
            run = []
    if run:
        yield from _passages(run)
