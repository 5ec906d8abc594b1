"""Limits, errors that name file and line, and the summary of what was mended."""

import warnings
from collections import Counter

from spacy_indic_hmm.errors import IndicHmmError

MAX_LINE_CHARACTERS = 32_000_000
MAX_SENTENCE_WORDS = 2_000_000
MAX_LABELS = 10_000
MAX_LABEL_CHARACTERS = 200
MAX_DOCBIN_BYTES = 1 << 30


class CorpusError(IndicHmmError):
    """A file that cannot be understood."""


class CorpusWarning(UserWarning):
    """Rows were mended or skipped in reading, or layers were left out in writing."""


NO_TAG = "word without a label", "words without a label", "kept unlabelled"
NO_WORD = "row without a word", "rows without a word", "skipped"
EXTRA_CELLS = "row with extra cells", "rows with extra cells", "extra cells ignored"
BAD_CHUNKS = "sentence with ill-formed chunks", "sentences with ill-formed chunks", "repaired"
UNCLOSED = "sentence with an unclosed ((", "sentences with an unclosed ((", "closed at the end"
NOT_A_CORPUS = "file in no known format", "files in no known format", "skipped"

Flaw = tuple[str, str, str]
"""Its name, the plural, and what we do about it."""


class Flaws:
    """Counts the flaws of one reading, or with `strict` refuses the first."""

    def __init__(self, strict: bool = False) -> None:
        self._strict = strict
        self._counts: Counter[Flaw] = Counter()
        self._first: dict[Flaw, str] = {}

    def note(self, flaw: Flaw, place: str) -> None:
        if self._strict:
            raise CorpusError(f"{place}: a {flaw[0]}. Correct it, or read without --strict.")
        self._counts[flaw] += 1
        self._first.setdefault(flaw, place)

    def summary(self) -> str:
        parts = [
            f"{count:,} {flaw[count > 1]} ({flaw[2]}; first at {self._first[flaw]})"
            for flaw, count in self._counts.items()
        ]
        return f"Read {', '.join(parts)}." if parts else ""

    def warn(self) -> None:
        """Give the summary as one warning, if there is anything to say."""
        if summary := self.summary():
            warnings.warn(summary, CorpusWarning, stacklevel=3)
