"""What a single line break means.

Chat, lists and headlines have one item a line, while wrapping breaks prose wherever the next word
does not fit. So a break ends a sentence unless three things hold: wrapping at one width explains
the lengths of the lines, the words read as prose, and the lines above are not plainly separate
items. The last is measured as "doubt": a count that rises with each line that is left unjoined,
and falls after wrapped lines. A blank line resets it.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from spacy_indic_hmm.text import prose
from spacy_indic_hmm.text.rules import TextRules

_NARROWEST, _WIDEST = 20, 130
_SLACK = 0.8
"""Lines set in a proportional font, or measured in bytes, fill their width only roughly."""
_CHARACTERS_A_SIGN = 300
"""Prose has a full stop, or a break inside a phrase, at least this often."""
_CHANCE_FIT = 3
"""Up to this many lines often look wrapped at one width by chance."""
_OPEN_END, _MOST_DOUBT = 3, 24
"""An unjoined line adds 1 to the doubt, or `_OPEN_END` if it has no sentence-final mark."""
_MOST_EVIDENCE_A_LINE = 2 * _OPEN_END
"""A short run of lines is not even examined if it could not outweigh the doubt at this rate."""
_MOST_LINES, _MOST_LINES_JOINED = 200, 2000


def group_lines(lines: Iterable[str], rules: TextRules) -> Iterator[list[str]]:
    """Group consecutive `lines`, so that no sentence crosses from one group into the next.

    Every line is in exactly one group. `rules.line_breaks` says which lines may be joined.
    """
    if rules.line_breaks == "end":
        return ([line] for line in lines)
    return _paragraphs(lines) if rules.line_breaks == "join" else _guess(lines)


def _paragraphs(lines: Iterable[str]) -> Iterator[list[str]]:
    """Group lines by paragraph.

    To bound memory, a very long paragraph is cut: after a full stop, if one comes in time.
    """
    group: list[str] = []
    for line in lines:
        group.append(line)
        text = line.rstrip()
        may_cut = (
            len(group) >= _MOST_LINES
            and prose.ends_in_full_stop(text)
            and not prose.may_run_on(text)
        )
        if not text or may_cut or len(group) == _MOST_LINES_JOINED:
            yield group
            group = []
    if group:
        yield group


def _guess(lines: Iterable[str]) -> Iterator[list[str]]:
    doubt = last_width = 0
    for run in _runs(lines):
        may_wrap = len(run) > 1 and len(run) * _MOST_EVIDENCE_A_LINE >= doubt
        for group, width, overflow in _stretches(run) if may_wrap else ((run, 0, 0),):
            if width and _is_wrapped(group, width, overflow, doubt, last_width):
                doubt = max(-_MOST_DOUBT, min(0, doubt) - _OPEN_END * len(group))
                last_width = width
                yield group
                continue
            for line in group:
                if not line:
                    doubt = 0
                elif doubt < _MOST_DOUBT:
                    doubt += 1 if prose.last_mark(line) else _OPEN_END
                yield [line]


def _runs(lines: Iterable[str]) -> Iterator[list[str]]:
    """Give runs of lines, of which all but the last may run on into the next."""
    run: list[str] = []
    for line in map(str.rstrip, lines):
        may_be_wrapped = 0 < len(line) <= _WIDEST
        if run and (not may_be_wrapped or prose.begins_an_item(line, run[-1])):
            yield run
            run = []
        run.append(line)
        if len(run) == _MOST_LINES or not (may_be_wrapped and prose.may_run_on(line)):
            yield run
            run = []
    if run:
        yield run


def _stretches(run: list[str]) -> list[tuple[list[str], int, int]]:
    """Cut a run, from its end, into the longest stretches that could be wrapped at one width.

    Each stretch comes with its width, or 0 for a single line, and with its overflow: the least
    length that any of its lines would have if the next line's first word were added.
    """
    stretches = []
    end = len(run)
    while end:
        start, width, overflow = end - 1, 0, 0
        if start and prose.has_final_mark(run[start]):
            start, width, overflow = _stretch_up(run, start)
        stretches.append((run[start:end], width if end - start > 1 else 0, overflow))
        end = start
    return stretches[::-1]


def _stretch_up(run: list[str], start: int) -> tuple[int, int, int]:
    """Extend a stretch upwards from line `start`, and give its first line, width and overflow.

    Go on while there is a width that holds every line, but leaves (roughly) no line room for the
    next word.
    """
    width, overflow = max(len(run[start]), _NARROWEST), 2 * _WIDEST
    while start:
        line, following = run[start - 1], run[start]
        own = len(line) + 1 + len(following.split(None, 1)[0])
        wider = len(line) if len(line) > width else width
        least = own if own < overflow else overflow
        if least <= wider * _SLACK or (own <= wider and prose.break_sign(line, following) < 0):
            break
        start, width, overflow = start - 1, wider, least
    return start, width, overflow


def _fits_in_bytes(lines: list[str]) -> bool:
    """Whether greedy wrapping by bytes, as `fold -s` does it, makes exactly these lines."""
    encoded = [line.encode(errors="replace") for line in lines]
    width = max(map(len, encoded))
    return all(len(line) + len(then.split(None, 1)[0]) >= width for line, then in pairwise(encoded))


def _is_wrapped(lines: list[str], width: int, overflow: int, doubt: int, last_width: int) -> bool:
    """Whether the evidence that these lines are wrapped outweighs the doubt from the lines above.

    `exact` means that greedy wrapping makes these very lines, and `is_familiar` that the last
    wrapped stretch had about the same width. `signs` counts the signs of prose: full stops in
    mid-line, and line breaks inside phrases.
    """
    if prose.is_roman_chat(lines):
        return False
    needed = sum(map(len, lines)) / _CHARACTERS_A_SIGN
    exact = width < overflow or _fits_in_bytes(lines)
    is_familiar = width * _SLACK <= last_width < overflow / _SLACK
    full_stop = prose.ends_in_full_stop(lines[-1])
    if exact and full_stop and is_familiar and doubt <= 0 and needed <= 2:
        return True  # The usual case in wrapped text, so skip the slower checks.
    stops = prose.count_inner_stops(lines)
    signs = stops + sum(map(prose.break_sign, lines, lines[1:]))
    if (signs + stops + exact * (len(lines) - 1) + 1) * _OPEN_END < doubt:
        return False
    # A paragraph's last line is mostly short, while headlines are all of a length.
    ragged = exact and len(lines[-1]) < width * _SLACK
    if full_stop:
        convincing = exact and (is_familiar or (ragged and len(lines) > _CHANCE_FIT))
        return needed <= signs + (exact or is_familiar or signs > 0) + convincing
    # A headline may be a question too, so a final ? or ! counts half. A last line without any final
    # mark counts against wrapping.
    return needed <= signs + (ragged / 2 if prose.last_mark(lines[-1]) else -1)
