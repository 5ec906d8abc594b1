"""Limits on input, the errors of reading, and the summary of what a reader mended or skipped."""

import warnings
from collections import Counter
from typing import NamedTuple

from spacy_indic_hmm.errors import IndicHmmError

MAX_LINE_CHARACTERS = 32_000_000
MAX_SENTENCE_WORDS = 2_000_000
MAX_LABELS = 10_000
MAX_LABEL_CHARACTERS = 200
MAX_JSON_ARRAY_CHARACTERS = 256_000_000
MAX_DOCBIN_BYTES = 1 << 30


class CorpusError(IndicHmmError):
    """A file that cannot be understood."""


class CorpusWarning(UserWarning):
    """Rows were mended or skipped in reading, or layers were left out in writing."""


class Flaw(NamedTuple):
    """A kind of defect that a reader mends or skips, and counts in its summary.

    `name` and `plural` describe the defect in the summary, and `remedy` says what the reader did.
    """

    name: str
    plural: str
    remedy: str
    is_fault: bool = True
    """Whether a strict reading raises an error for this flaw."""


NO_TAG = Flaw("word without a label", "words without a label", "kept unlabelled")
NO_WORD = Flaw("row without a word", "rows without a word", "skipped")
EXTRA_CELLS = Flaw("row with extra cells", "rows with extra cells", "extra cells ignored")
BAD_CHUNKS = Flaw("sentence with ill-formed chunks", "sentences with ill-formed chunks", "repaired")
UNCLOSED = Flaw(
    "sentence with an unclosed ((", "sentences with an unclosed ((", "closed at the end"
)
WIDENED = Flaw("entity that cuts a token", "entities that cut a token", "widened to whole tokens")
OVERLAPPING = Flaw("entity within another", "entities within others", "skipped", is_fault=False)
UNPAIRED_TAG = Flaw("line with an unpaired tag", "lines with an unpaired tag", "tag ignored")
NOT_ACCEPTED = Flaw(
    "text without an accepted annotation",
    "texts without an accepted annotation",
    "skipped",
    is_fault=False,
)
NOT_A_CORPUS = Flaw("file in no known format", "files in no known format", "skipped")
OTHER_FILE = Flaw(
    "file of another kind", "files of other kinds", "skipped unless named", is_fault=False
)
OTHER_SHEET = Flaw("other sheet", "other sheets", "skipped", is_fault=False)
TITLE = Flaw("title or comment", "titles or comments", "skipped", is_fault=False)
UNUSED_CELL = Flaw(
    "cell that is no word or label", "cells that are no word or label", "skipped", is_fault=False
)
EMPTY_TEXT = Flaw("row without text", "rows without text", "left out", is_fault=False)
LOST_KEYS = Flaw(
    "object with other keys",
    "objects with other keys",
    "only conllu and jsonl hold them",
    is_fault=False,
)
ELIDED_WORD = Flaw("NULL for an elided word", "NULLs for elided words", "skipped", is_fault=False)
CUT_AT_MARKS = Flaw(
    "file without sentence breaks",
    "files without sentence breaks",
    "cut at sentence-final marks; --sentence-end names another mark",
    is_fault=False,
)


class Flaws:
    """Counts the flaws found in reading. With `strict`, a flaw with `is_fault` raises an error."""

    def __init__(self, strict: bool = False) -> None:
        self._strict = strict
        self._counts: Counter[Flaw] = Counter()
        self._first: dict[Flaw, str] = {}

    def note(self, flaw: Flaw, place: str) -> None:
        """Count one occurrence of `flaw`. `place` says where it was found, as in "file:line"."""
        if self._strict and flaw.is_fault:
            found = f"{'an' if flaw.name[0] in 'aeio' else 'a'} {flaw.name}"
            raise CorpusError(f"{place}: {found}. Correct it, or read without --strict.")
        self._counts[flaw] += 1
        self._first.setdefault(flaw, place)

    def has(self, *flaws: Flaw) -> bool:
        """Say whether any of `flaws` has been noted."""
        return any(flaw in self._counts for flaw in flaws)

    def summary(self) -> str:
        parts = [
            f"{count:,} {flaw.plural if count > 1 else flaw.name} "
            f"({flaw.remedy}; first at {self._first[flaw]})"
            for flaw, count in self._counts.items()
        ]
        return f"Found {', '.join(parts)}." if parts else ""

    def warn(self) -> None:
        """Give the summary as one warning, if there is anything to say."""
        if summary := self.summary():
            warnings.warn(summary, CorpusWarning, stacklevel=3)
