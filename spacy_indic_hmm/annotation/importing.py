"""Turn annotated sheets back into sentences, however the rows were sorted or split into files."""

import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from spacy_indic_hmm.annotation import keys
from spacy_indic_hmm.annotation.keys import Key
from spacy_indic_hmm.corpus import CorpusError, CorpusWarning, Labels, Sentence, Source
from spacy_indic_hmm.corpus.sheets.cells import as_text, heading_key
from spacy_indic_hmm.corpus.tagsets import UPOS
from spacy_indic_hmm.corpus.text_column import Sheet, read_sheet
from spacy_indic_hmm.corpus.tidying import visible

_SHOWN_OF_A_KIND = 25
_KINDS = {
    "missing": "Missing rows. Copy them back from the exported sheet",
    "doubled": "Doubled rows. Keep one of each",
    "key": "Rows without a valid key. Delete them, or restore the last column",
    "word": "Changed words. Undo the edit or the sorting of one column, or pass --edited-words",
    "tag": "Wrong tags. Correct them, or name the tagset with --tags",
    "untagged": "Rows without a tag. Tag them, or pass --allow-untagged",
}


@dataclass(frozen=True)
class Rules:
    """What an import accepts: these `tags`, words without a tag, and words that were edited."""

    tags: Sequence[str] | None = None
    """The allowed tags. By default, the tags that the sheet was exported with."""
    allow_untagged: bool = False
    edited_words: bool = False


class _Token(NamedTuple):
    key: Key
    word: str
    tag: str | None
    place: str


def import_sheets(sources: Iterable[Source], rules: Rules, sheet: str | None) -> list[Sentence]:
    """Give the sentences in the annotated files `sources`, or raise one error for all faulty rows.

    `rules` say which tags and edits are accepted. `sheet` names the worksheet to read in a
    workbook. If it is None, the worksheet with the key column is read. The error lists up to 25
    rows for each kind of fault.
    """
    importer = _Importer(rules)
    for source in sources:
        importer.add(source.name, read_sheet(source, keys.HEADING, sheet, shuffled=True))
    return importer.sentences()


class _Importer:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._exports: dict[tuple[str, int], list[_Token]] = defaultdict(list)
        self._faults: dict[str, list[str]] = defaultdict(list)
        self._restored: list[str] = []
        self._allowed: dict[str, None] = {}

    def add(self, name: str, sheet: Sheet) -> None:
        word_column, tag_column = (_column(name, sheet, heading) for heading in ("word", "tag"))
        tags = self._rules.tags or keys.tags_in(sheet.headings[sheet.column])
        if not tags:
            raise CorpusError(
                f"{name}: the key's heading has lost its tags. Give them with --tags."
            )
        self._allowed |= dict.fromkeys(tags)
        spellings = _spellings(tags)
        for number, cells in sheet.rows:
            place, text = f"{name} row {number}", as_text(cells[sheet.column])
            if key := keys.parse_key(text):
                word = self._word(key, as_text(cells[word_column]), place)
                tag = self._tag(key, visible(as_text(cells[tag_column])), spellings, place)
                self._exports[key.export, key.total].append(_Token(key, word, tag, place))
            elif not text.startswith(keys.HEADING) and (cells[word_column] or cells[tag_column]):
                self._faults["key"].append(f"{place}: {as_text(cells[word_column])!r:.40}")

    def _word(self, key: Key, cell: str, place: str) -> str:
        if _plain(cell) == _plain(key.word):
            return key.word
        if self._rules.edited_words and cell.strip():
            return cell.strip()
        if _may_be_converted(key.word):
            self._restored.append(f"{place}, {cell!r:.40} to {key.word!r:.40}")
        else:
            self._faults["word"].append(f"{place}: {cell!r:.40} was {key.word!r:.40}")
        return key.word

    def _tag(self, key: Key, cell: str, spellings: dict[str, str], place: str) -> str | None:
        tag = spellings.get(cell) or spellings.get(cell.casefold())
        if cell and not tag:
            self._faults["tag"].append(f"{place}: {cell!r:.40} for {key.word!r:.40}")
        elif not cell and not self._rules.allow_untagged:
            self._faults["untagged"].append(f"{place}: {key.word!r:.40}")
        return tag

    def sentences(self) -> list[Sentence]:
        for (_, total), tokens in self._exports.items():
            tokens.sort(key=lambda token: token.key.token)
            self._faults["missing"] += _gaps(tokens, total)
            self._faults["doubled"] += _doubles(tokens)
        if any(self._faults.values()):
            raise CorpusError(self._report())
        if not self._exports:
            raise CorpusError("The sheet has no rows below its headings.")
        if self._restored:
            message = f"Put back words that had been converted: {len(self._restored):,}, "
            warnings.warn(f"{message}first at {self._restored[0]}.", CorpusWarning, stacklevel=3)
        is_upos, is_alone = self._allowed.keys() <= set(UPOS), len(self._exports) == 1
        return [
            _sentence(list(tokens), is_upos, str(number) if is_alone else None)
            for export in self._exports.values()
            for number, tokens in groupby(export, lambda token: token.key.sentence)
        ]

    def _report(self) -> str:
        lines = ["Nothing was imported."]
        for kind, summary in _KINDS.items():
            if faults := self._faults[kind]:
                lines += [f"{summary}:", *(f"  {fault}" for fault in faults[:_SHOWN_OF_A_KIND])]
            if len(faults) > _SHOWN_OF_A_KIND:
                lines.append(f"  and {len(faults) - _SHOWN_OF_A_KIND:,} more")
            if faults and kind == "tag":
                lines.append(f"  The tags are {' '.join(self._allowed)}")
        return "\n".join(lines)


def _column(name: str, sheet: Sheet, heading: str) -> int:
    places = [place for place, cell in enumerate(sheet.headings) if heading_key(cell) == heading]
    if len(places) != 1:
        raise CorpusError(f"{name} must have one column headed {heading!r}, not {len(places)}.")
    return places[0]


def _spellings(tags: Sequence[str]) -> dict[str, str]:
    """Map typed forms to tags. Case is ignored, except for tags that differ only in case."""
    folded = [tag.casefold() for tag in tags]
    loose = {name: tag for name, tag in zip(folded, tags, strict=True) if folded.count(name) == 1}
    return loose | {tag: tag for tag in tags}


def _plain(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip())


def _may_be_converted(word: str) -> bool:
    """Whether opening a CSV file could turn `word` into a number, date, Boolean or formula."""
    is_value = word.lower() in ("true", "false") or any(map(str.isdigit, word))
    return is_value or word.startswith(tuple("=+-@'"))


def _gaps(tokens: Sequence[_Token], total: int) -> Iterator[str]:
    present = {token.key.token: token for token in tokens}
    for before, after in pairwise([0, *present, total + 1]):
        if after - before > 1:
            span = (
                f"token {before + 1}"
                if after - before == 2
                else f"tokens {before + 1} to {after - 1}"
            )
            side, near = ("after", present[before]) if before else ("before", present[after])
            yield f"{span}, {side} {near.word!r:.40} of sentence {near.key.sentence} ({near.place})"


def _doubles(tokens: Sequence[_Token]) -> Iterator[str]:
    for number, group in groupby(tokens, lambda token: token.key.token):
        first, *others = group
        if others:
            places = " and ".join(token.place for token in [first, *others[:3]])
            yield f"token {number}, {first.word!r:.40}: {places}"


def _sentence(tokens: Sequence[_Token], is_upos: bool, name: str | None) -> Sentence:
    tags: Labels = [token.tag for token in tokens]
    words, spaces = [token.word for token in tokens], [token.key.space for token in tokens]
    return Sentence(words, tags, tags if is_upos else None, spaces=spaces, id=name)
