"""Read pairs of spellings: a transliterator's training data, or a word list for it."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from spacy_indic_hmm.corpus import Source, lists, open_sources
from spacy_indic_hmm.corpus.problems import TITLE
from spacy_indic_hmm.corpus.sheets.cells import heading_key
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.spelling.forced import listed_form
from spacy_indic_hmm.spelling.letters import has_native, has_roman

Pairs = StrPath | Mapping[str, str] | Iterable[StrPath | Sequence[Any]]
"""A file, a dict, or some files or tuples. A pair is in either order, and may have a count."""
Entry = tuple[str, str, int]
"""A native text, its roman spelling, and how often that spelling was seen."""

_is_count = re.compile(r"\d{1,12}(\.\d+)?([eE]\+?0?\d)?").fullmatch
_is_roman_heading = re.compile("roman|romani[sz](ed|ation)|latin|transliteration").fullmatch
_COUNT_HEADINGS = {"count", "counts", "frequency", "freq", "n", "times", "attestations"}
_HEADING_ROWS = 10
_EXPECTED = "expected a word, its spelling in roman letters, and perhaps a count"


def read_pairs(pairs: Pairs) -> Iterator[Entry]:
    """Give the entries of `pairs`."""
    if isinstance(pairs, str | os.PathLike):
        yield from read_pair_files([pairs])
        return
    if not isinstance(pairs, Iterable):
        raise IndicHmmError('Give a file, or pairs such as {"kamal": "कमल"}.')
    for item in pairs.items() if isinstance(pairs, Mapping) else pairs:
        if isinstance(item, str | os.PathLike):
            yield from read_pairs(item)
        elif isinstance(item, tuple | list) and (entry := _entry(item)):
            yield entry
        else:
            raise IndicHmmError(f"In {item!r:.60}: {_EXPECTED}.")


def read_pair_files(paths: Sequence[StrPath], encoding: str | None = None) -> Iterator[Entry]:
    """Give the entries of the files at `paths`, whose text is in `encoding` or else UTF-8."""
    for source in open_sources(paths, encoding=encoding) if paths else ():
        yield from _in_file(source)


def read_spellings(lexicon: Pairs) -> dict[str, str]:
    """Give the word list `lexicon` as a dict from roman words to the spellings they must get."""
    by_form, spellings = dict[str, str](), {}
    for native, roman, _ in read_pairs(lexicon):
        if (listed := by_form.setdefault(listed_form(roman), native)) != native:
            raise IndicHmmError(f"The word list spells {roman!r} both {listed} and {native}.")
        spellings[roman] = native
    return spellings


def _in_file(source: Source) -> Iterator[Entry]:
    if (entries := lists.json_entries(source)) is not None:
        yield from read_pairs(entries)
        return
    for rows in lists.tables(source):
        start = _first_entry(rows)
        for line, _ in rows[: max(start - 1, 0)]:
            source.note(TITLE, line)
        columns = _columns(rows[start - 1][1], rows[start][1]) if 0 < start < len(rows) else None
        for line, cells in rows[start:]:
            own = ["".join(cells[place : place + 1]) for place in columns] if columns else cells
            if not (entry := _entry(own)):
                raise source.error(line, f"{_EXPECTED}.")
            yield entry


def _first_entry(rows: lists.Rows) -> int:
    """Give the number of rows that are titles or headings."""
    start, is_headed = 0, False
    for place, (_, cells) in enumerate(rows[:_HEADING_ROWS], 1):
        is_headed = any(_is_roman_heading(heading_key(cell)) for cell in cells)
        if _entry(cells) and not (is_headed and not start):
            break
        if is_headed or not any(map(has_native, cells)):
            start = place
    return start if start < len(rows) or is_headed else 0


def _columns(headings: list[str], first: list[str]) -> list[int] | None:
    """Find the roman, native and count columns of a wider table, from its `first` entry too."""
    keys = list(map(heading_key, headings))
    natives = [place for place, cell in enumerate(first) if has_native(cell)]
    romans = [place for place, key in enumerate(keys) if _is_roman_heading(key)]
    romans = romans or [place for place, cell in enumerate(first) if has_roman(cell)]
    if len(list(filter(None, keys))) < 3 or len(natives) != 1 or len(romans) != 1:
        return None
    return romans + natives + [place for place, key in enumerate(keys) if key in _COUNT_HEADINGS]


def _entry(row: Sequence[Any]) -> Entry | None:
    """A roman word may be paired with itself, so that a word list keeps it as it is."""
    if not all(isinstance(cell, str | int) for cell in row):
        return None
    cells = [" ".join(words) for cell in row if (words := str(cell).split())]
    if len(cells) == 1:  # Typed with spaces between the columns.
        cells = [" ".join(words) for _, words in groupby(cells[0].split(), _column)]
        cells = cells[0].split() if len(cells) == 1 else cells
    counts = [int(float(cell)) for cell in cells if _is_count(cell)]
    texts = sorted((cell for cell in cells if not _is_count(cell)), key=has_native)
    if len(texts) != 2 or len(counts) > 1 or has_native(texts[0]) or not has_roman(texts[0]):
        return None
    roman, other = texts
    is_pair = has_native(other) or other.lower() == roman.lower()
    return (other, roman, max(counts or [1])) if is_pair else None


def _column(word: str) -> tuple[bool, bool]:
    return has_native(word), has_roman(word)
