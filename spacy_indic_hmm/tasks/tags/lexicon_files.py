"""Read a user's word list from a text file, a spreadsheet or JSON."""

import os
from collections.abc import Mapping

from spacy_indic_hmm.corpus import Source, lists, open_sources
from spacy_indic_hmm.corpus.guessing.labels import is_known_tag
from spacy_indic_hmm.corpus.problems import TITLE
from spacy_indic_hmm.corpus.sheets.cells import heading_key
from spacy_indic_hmm.corpus.tidying import visible
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath

LexiconSource = Mapping[str, str] | StrPath

_TAG_HEADINGS = {"tag", "tags", "pos", "upos", "xpos", "label", "pos tag", "part of speech"}
_WORD_HEADINGS = {"word", "words", "phrase", "term", "entry", "token", "name", "text"}
_HEADING_ROWS = 10


def read_lexicon(lexicon: LexiconSource) -> dict[str, str]:
    """Give the entries of `lexicon` as a dict from phrase to tag.

    `lexicon` is such a mapping already, or a file that is a JSON object or has a phrase and its tag
    in each row.
    """
    if isinstance(lexicon, Mapping):
        return dict(lexicon)
    if not isinstance(lexicon, str | os.PathLike):
        raise IndicHmmError('A lexicon is a file or a dict, such as {"surf excel": "PROPN"}.')
    entries: dict[str, str] = {}
    for source in open_sources(lexicon):
        if (own := lists.json_entries(source)) is not None:
            entries |= own
            continue
        for rows in lists.tables(source):
            entries |= _table_entries(source, rows if source.is_workbook else _split(rows))
    return entries


def _table_entries(source: Source, rows: lists.Rows) -> dict[str, str]:
    entries: dict[str, str] = {}
    for line, cells in _pairs(source, rows):
        if len(cells) != 2 or not all(cells):
            cure = "Further columns need a row of headings that has word and tag."
            raise source.error(line, f"expected a word or phrase, then its tag. {cure}")
        phrase, tag = " ".join(cells[0].split()), visible(cells[1])
        if entries.setdefault(phrase, tag) != tag:
            raise source.error(line, f"{phrase!r} is already listed as {entries[phrase]}.")
    return entries


def _pairs(source: Source, rows: lists.Rows) -> lists.Rows:
    """Give each row's line number and cells: the phrase and tag columns if headed, else all."""
    for start, (_, cells) in enumerate(rows[:_HEADING_ROWS], 1):
        if places := _headed_columns(cells):
            for line, _ in rows[: start - 1]:
                source.note(TITLE, line)
            return [(n, ["".join(row[i : i + 1]) for i in places]) for n, row in rows[start:]]
    pairs = [(line, list(filter(None, cells))) for line, cells in rows]
    first, last = (sum(is_known_tag(cells[i]) for _, cells in pairs[:100]) for i in (0, -1))
    return [(line, cells[::-1]) for line, cells in pairs] if first and not last else pairs


def _headed_columns(cells: list[str]) -> tuple[int, int] | None:
    keys = list(map(heading_key, cells))
    tag = next((place for place, key in enumerate(keys) if key in _TAG_HEADINGS), None)
    if tag is None:
        return None
    if named := [place for place, key in enumerate(keys) if key in _WORD_HEADINGS]:
        return named[0], tag
    # With no heading for words, the row may be an entry: "tag" is a word, and POS a Penn tag.
    others = [place for place, key in enumerate(keys) if key and place != tag]
    is_entry = cells[tag] == "POS" or len(others) != 1 or others[0] > tag
    return None if is_entry or is_known_tag(cells[others[0]]) else (others[0], tag)


def _split(rows: lists.Rows) -> lists.Rows:
    """Split the rows that were typed with a space before the tag."""
    return [(line, x[0].rsplit(maxsplit=1) if len(x) == 1 else x) for line, x in rows]
