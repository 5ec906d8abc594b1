"""Text to tokens.

Whitespace always separates tokens. So the text is first split at whitespace into pieces, and the
tokens of a piece can be cached.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial

from spacy_indic_hmm.text.abbreviations import (
    URDU_STOP,
    depends_on_neighbours,
    keeps_its_stop,
    keeps_its_urdu_stop,
)
from spacy_indic_hmm.text.pieces import split_piece
from spacy_indic_hmm.text.rules import DEFAULT_RULES, TextRules
from spacy_indic_hmm.text.scanning import cut_text

_STOPS = (".", URDU_STOP)
_LONGEST_REMEMBERED = 40


def tokenize(text: str, rules: TextRules = DEFAULT_RULES) -> tuple[list[str], list[bool]]:
    """Give the tokens of `text`, and whether whitespace or the end of the text follows each.

    The abbreviations in `rules` keep their full stops, as the built-in ones do.
    """
    return cut_text(text, partial(_cut_by, rules) if rules.abbreviations else _cut)


def _split(piece: str) -> tuple[tuple[str, ...], bool]:
    """Give a piece's tokens, and whether its last word may keep a full stop in some contexts."""
    cut = split_piece(piece)
    ends_in_stop = len(cut) > 1 and cut[-1] in _STOPS and piece.endswith(cut[-2] + cut[-1])
    return cut, ends_in_stop and depends_on_neighbours(cut[-2])


_remembered_split = lru_cache(maxsize=50_000)(_split)


def _cut(pieces: list[str], place: int) -> tuple[str, ...]:
    piece = pieces[place]
    cut, unsettled = (
        _remembered_split(piece) if len(piece) <= _LONGEST_REMEMBERED else _split(piece)
    )
    return _settle_stop(cut, pieces, place) if unsettled else cut


def _cut_by(rules: TextRules, pieces: list[str], place: int) -> Sequence[str]:
    """Join the user's abbreviations last, so that the cache of pieces serves all rules."""
    cut = _cut(pieces, place)
    joined: list[str] = []
    done = 0
    for start, end in rules.abbreviation_spans(cut):
        # An invisible character may stand between the tokens, and a token is a part of the text.
        if (word := "".join(cut[start:end])) in pieces[place]:
            joined += [*cut[done:start], word]
            done = end
    return [*joined, *cut[done:]]


def _settle_stop(cut: tuple[str, ...], pieces: list[str], place: int) -> tuple[str, ...]:
    """Join a piece's last full stop to its word, if the context shows an abbreviation."""
    word, stop = cut[-2:]
    before = pieces[place - 1] if place else ""
    after = pieces[place + 1] if place + 1 < len(pieces) else ""
    keeps = keeps_its_stop if stop == "." else keeps_its_urdu_stop
    return (*cut[:-2], word + stop) if keeps(before, word, after) else cut


def find_tokens(text: str, words: Iterable[str]) -> Iterator[tuple[int, int]]:
    """Give the start and end offsets in `text` of each of `words`, its tokens in order."""
    end = 0
    for word in words:
        start = text.index(word, end)
        end = start + len(word)
        yield start, end
