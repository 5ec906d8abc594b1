"""What a single line break means.

Chat, lists and headings have one item a line, while hard-wrapped prose breaks lines anywhere. A
break ends a sentence unless the lines look wrapped: they fill the same width, stop in mid-clause,
lead to a sentence-final mark, and do not stand among lines that plainly end without one.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from spacy_indic_hmm.text.abbreviations import is_abbreviation
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.rules import TextRules

_NARROWEST, _WIDEST = 20, 130
_NARROWEST_ROMAN = 30
_FULL = 0.85
"""The share of the widest line that a wrapped one would pass with one more word."""
_MOST_LINES = 200
_MOST_LINES_A_SENTENCE = 12
_RECENT_LINES, _LEAST_OPEN_ENDS = 20, 3

_FINAL_MARKS = frozenset("।॥|৷?!۔؟…")
_CLOSING_MARKS = _FINAL_MARKS | frozenset(".:\"'”’)")
_sentence_end = re.compile(r"""[।॥|৷?!۔؟]|(?<!\.)\.(?![^\s"'”’)])""").search
_new_item = re.compile(r"\s*(?:[-*•>#@\[]|\d{1,3}[.)]\s|\d\d?[/:]\d|[^\s:]{1,20}:\s)").match
_CLAUSE_ENDS = frozenset(fold("है हैं हूँ था थी थे थीं आहे आहेत hai hain h hu hoon tha thi").split())
_HANGING = frozenset(
    fold(
        "a an the of in on at to by for from with and or but that as is was when if than into "
        "ka ke ki ko ne aur"
    ).split()
)
_CLAUSE_LINKS = frozenset(
    fold("कि और तो जो जिसे जिसमें जिससे लेकिन पर या तथा क्योंकि तब आणि पण ki aur lekin").split()
)


def _may_run_on(line: str) -> bool:
    line = line.rstrip()
    if not _NARROWEST <= len(line) <= _WIDEST or line[-1] in _FINAL_MARKS:
        return False
    last = line.rsplit(None, 1)[-1]
    if last.startswith(("#", "http")):
        return False
    if last[-1] == ".":
        return is_abbreviation(last[:-1])
    return last[-1].isalpha() or "emoji" not in (kind(last), kind(last[-1]))


def _is_wrapped(line: str, following: str, width: int) -> bool:
    last, first = line.rsplit(None, 1)[-1], following.split(None, 1)[0]
    if len(line) + 1 + len(first) < _FULL * width:
        return False
    if fold(last) in _CLAUSE_ENDS:
        return fold(first) in _CLAUSE_LINKS
    # A capital begins a new message, unless the line was plainly cut short.
    return not first[0].isupper() or last in _HANGING or last[-1] in ",." or last.istitle()


def _is_roman_chat(run: list[str]) -> bool:
    """Whether roman lines are too short for prose, or lack its capital letters."""
    first = run[0].strip()
    if not first.isascii():
        return False
    return max(map(len, run)) < _NARROWEST_ROMAN or (first.islower() and not _sentence_end(first))


def _wraps(run: list[str]) -> list[bool]:
    """For each line of a run but the last, whether it looks wrapped into the next."""
    lines = [line.rstrip() for line in run]
    width = max(map(len, lines))
    wraps = [False] * (len(run) - 1)
    if width > _WIDEST or _is_roman_chat(lines):
        return wraps
    reach = 0  # From how many more lines the nearest sentence end below can be reached.
    for place in reversed(range(len(wraps))):
        line, following = lines[place : place + 2]
        reach = _MOST_LINES_A_SENTENCE if _sentence_end(following) else reach - 1
        wraps[place] = reach > 0 and _is_wrapped(line, following, width)
        reach *= wraps[place]
    return wraps


def _runs(lines: Iterable[str]) -> Iterator[list[str]]:
    """Give runs of lines, of which all but the last may run on into the next."""
    run: list[str] = []
    for line in lines:
        if run and (not line.strip() or _new_item(line)):
            yield run
            run = []
        run.append(line)
        if len(run) == _MOST_LINES or not _may_run_on(line):
            yield run
            run = []
    if run:
        yield run


def _paragraphs(lines: Iterable[str]) -> Iterator[list[str]]:
    group: list[str] = []
    for line in lines:
        group.append(line)
        if not line.strip() or len(group) == _MOST_LINES:
            yield group
            group = []
    if group:
        yield group


def group_lines(lines: Iterable[str], rules: TextRules) -> Iterator[list[str]]:
    """Put every line in one group, such that no sentence crosses from a group into the next."""
    if rules.line_breaks == "end":
        return ([line] for line in lines)
    return _paragraphs(lines) if rules.line_breaks == "join" else _guess(lines)


def _guess(lines: Iterable[str]) -> Iterator[list[str]]:
    # For the last lines of this paragraph: whether each ended for good without a final mark.
    recent: deque[bool] = deque(maxlen=_RECENT_LINES)
    for run in _runs(lines):
        if len(run) == 1:
            if last := run[0].rstrip()[-1:]:
                recent.append(last not in _CLOSING_MARKS)
            else:
                recent.clear()
            yield run
            continue
        wraps = [*_wraps(run), False]
        for line, wrapped in zip(run, wraps, strict=True):
            recent.append(not wrapped and line.rstrip()[-1:] not in _CLOSING_MARKS)
        one_a_line = sum(recent) >= max(_LEAST_OPEN_ENDS, sum(wraps))
        start = 0
        for end, wrapped in enumerate(wraps, start=1):
            if one_a_line or not wrapped:
                yield run[start:end]
                start = end
