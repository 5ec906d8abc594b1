"""Text to tokens. Whitespace always parts them, so each distinct piece is cut only once."""

from collections.abc import Iterable, Iterator

from spacy_indic_hmm.text.abbreviations import depends_on_neighbours, keeps_its_stop
from spacy_indic_hmm.text.pieces import split_piece

_MOST_REMEMBERED = 100_000
_LONGEST_REMEMBERED = 40


class _Cuts(dict[str, tuple[str, ...] | None]):
    """Each piece's tokens, or None if it is one token."""

    def __missing__(self, piece: str) -> tuple[str, ...] | None:
        tokens = split_piece(piece)
        cut = None if tokens == [piece] else tuple(tokens)
        if len(piece) <= _LONGEST_REMEMBERED:
            if len(self) >= _MOST_REMEMBERED:
                self.clear()
            self[piece] = cut
        return cut


_cuts = _Cuts()


def tokenize(text: str) -> tuple[list[str], list[bool]]:
    """Give the tokens, and whether whitespace or the end of the text follows each."""
    pieces = text.split()
    words: list[str] = []
    glued: list[int] = []
    for place, piece in enumerate(pieces):
        cut = _cuts[piece]
        if cut is None:
            words.append(piece)
            continue
        if cut and cut[-1] == ".":
            cut = _settle_stop(cut, pieces, place)
        glued += range(len(words), len(words) + len(cut) - 1)
        words += cut
    spaces = [True] * len(words)
    for place in glued:
        spaces[place] = False
    return words, spaces


def _settle_stop(cut: tuple[str, ...], pieces: list[str], place: int) -> tuple[str, ...]:
    """Give a piece's last full stop back to its word, if the neighbours show it to be short."""
    if len(cut) < 2 or not depends_on_neighbours(word := cut[-2]):
        return cut
    before = pieces[place - 1] if place else ""
    after = pieces[place + 1] if place + 1 < len(pieces) else ""
    if keeps_its_stop(before, word, after) and pieces[place].endswith(word + "."):
        return (*cut[:-2], word + ".")
    return cut


def find_tokens(text: str, words: Iterable[str]) -> Iterator[tuple[int, int]]:
    """Give the start and end in `text` of each of its tokens."""
    end = 0
    for word in words:
        start = text.index(word, end)
        end = start + len(word)
        yield start, end
