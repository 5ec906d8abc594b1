"""The user's own choices about tokens and sentences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.text.folding import fold

LINE_BREAKS = ("guess", "end", "join")


@dataclass(frozen=True, init=False)
class TextRules:
    """What a single line break means, and which words keep a full stop besides the built-in ones.

    With `line_breaks="end"` every line break ends a sentence, with "join" only a blank line does,
    and "guess" joins the lines that look hard-wrapped. `abbreviations` are written with or without
    the last full stop, and one string may hold several, separated by whitespace.
    """

    line_breaks: str
    abbreviations: tuple[str, ...]

    def __init__(self, line_breaks: str = "guess", abbreviations: Iterable[str] = ()) -> None:
        if line_breaks not in LINE_BREAKS:
            choices = ", ".join(LINE_BREAKS)
            raise IndicHmmError(f"line_breaks must be one of {choices}, but got {line_breaks!r}.")
        object.__setattr__(self, "line_breaks", line_breaks)
        object.__setattr__(self, "abbreviations", _checked(abbreviations))

    @cached_property
    def _spellings(self) -> frozenset[str]:
        """The folded abbreviations. A dotted one is also written without its last full stop."""
        words = [fold(word) for word in self.abbreviations]
        return frozenset([word + "." for word in words] + [word for word in words if "." in word])

    @cached_property
    def _prefixes(self) -> frozenset[str]:
        """The beginnings of the abbreviations, up to each place beside punctuation.

        Those are the places where a tokenizer may split an abbreviation.
        """
        return frozenset(
            word[:end]
            for word in self._spellings
            for end in range(1, len(word))
            if not ("a" + word[end - 1 : end + 1]).isidentifier()
        )

    def abbreviation_spans(self, tokens: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Give the start and end of each run of `tokens` that spells one of the abbreviations."""
        reached = 0
        for start, token in enumerate(tokens):
            if start < reached:
                continue
            spelt, end = fold(token), start + 1
            while spelt in self._prefixes and end < len(tokens):
                spelt, end = spelt + fold(tokens[end]), end + 1
                if spelt in self._spellings:
                    reached = end
            if reached > start:
                yield start, reached


def _checked(abbreviations: object) -> tuple[str, ...]:
    """Give the distinct abbreviations in order, without their last full stops."""
    if isinstance(abbreviations, str | bytes) or not isinstance(abbreviations, Iterable):
        abbreviations = [abbreviations]
    words = set()
    for entry in abbreviations:
        if not isinstance(entry, str):
            raise IndicHmmError(f"abbreviations must be strings, but got {entry!r}.")
        for word in entry.split():
            if not any(map(str.isalnum, word)):
                raise IndicHmmError(f"An abbreviation needs a letter or a digit, unlike {word!r}.")
            words.add(word.rstrip("."))
    return tuple(sorted(words))


DEFAULT_RULES = TextRules()
