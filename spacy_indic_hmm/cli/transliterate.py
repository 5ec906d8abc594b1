"""indic-hmm transliterate"""

import argparse
import os
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO

from spacy_indic_hmm.cli import options, streams, texts
from spacy_indic_hmm.corpus import (
    Source,
    byte_order_mark,
    list_files,
    open_output,
    open_sources,
)
from spacy_indic_hmm.corpus.sheets import writing
from spacy_indic_hmm.corpus.sheets.cells import Cell, distinct_headings
from spacy_indic_hmm.corpus.text_column import read_sheet
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import bundled
from spacy_indic_hmm.model.transliteration import NATIVE, ROMAN, Direction
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.spelling.letters import has_native, has_roman
from spacy_indic_hmm.text.tokens import tokenize

_TABLES = (*writing.FORMATS, "jsonl")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm transliterate` to `parser`, the command's own subparser."""
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="text files or folders (default: standard input)"
    )
    parser.add_argument("--text", help="a text, instead of files")
    parser.add_argument(
        "--to",
        default=NATIVE,
        metavar="LANGUAGE",
        help="a language such as hi, or roman (default: the script of --model)",
    )
    parser.add_argument(
        "--model",
        "-m",
        "--lang",
        help="a language, or a transliterator's file (default with --to roman: by the text)",
    )
    parser.add_argument(
        "--keep-english", action="store_true", help="leave English words in roman letters"
    )
    parser.add_argument("--lexicon", metavar="FILE", help="spellings that must be used")
    parser.add_argument(
        "--nbest",
        type=options.positive,
        metavar="N",
        help="write a table instead: each word, and its N best spellings out of context",
    )
    streams.add_encoding(parser)
    streams.add_output(parser)
    sheets = parser.add_argument_group("spreadsheets (CSV, TSV, xlsx and JSON Lines, in and out)")
    sheets.add_argument(
        "--text-column", metavar="HEADING", help="add a column with this column's text respelt"
    )
    sheets.add_argument("--sheet", help="which sheet of a workbook, if several have that column")


def run(args: argparse.Namespace) -> None:
    """Respell text, or a spreadsheet's column. `args` is the parsed command line."""
    paths = texts.text_paths(args)
    _check(args, paths)
    direction = Direction(args.to, args.model, args.lexicon, keep_english=args.keep_english)
    sources = (
        open_sources(paths, encoding=args.encoding)
        if paths
        else [Source.of_text("--text", args.text)]
    )
    with open_output(args.output) as file:
        if args.text_column is not None:
            for source in sources:
                _write_sheet(file, source, direction, args)
        elif args.nbest:
            rows = (row for x in sources for row in _candidates(x, direction, args.nbest))
            headings = ["word", *map(str, range(1, args.nbest + 1))]
            _write_table(file, args, "tsv", headings, rows, marked=False)
        else:
            for source in sources:
                _write_text(file, source, direction)


def _check(args: argparse.Namespace, paths: list[str]) -> None:
    if args.to == NATIVE and args.model is None:
        raise IndicHmmError("Say which way: --to hi, or another language, or --to roman.")
    if args.to not in (NATIVE, ROMAN, args.model) and args.model is not None:
        raise IndicHmmError("With --model, give --to roman or leave --to out.")
    if args.text_column is None and args.sheet:
        raise IndicHmmError("--sheet needs --text-column.")
    if args.text_column is not None and (args.nbest or len(list_files(paths)) != 1):
        raise IndicHmmError("--text-column takes one file at a time, and no --nbest.")
    suffix, is_table = _suffix(args.output), args.nbest or args.text_column is not None
    if suffix in ("xls", "xlsm", "ods") or (suffix in _TABLES and not is_table):
        raise IndicHmmError(
            f"{suffix} cannot be written. Write a .txt file or, with --text-column or --nbest, "
            f"one of {', '.join(_TABLES)}."
        )
    named = (x for x in (args.to, args.model) if x and not bundled.transliterator_for(x))
    files = [x for x in named if x not in (NATIVE, ROMAN)] + [args.lexicon] * bool(args.lexicon)
    streams.protect_inputs(args.output, [*paths, *filter(os.path.exists, files)])


def _suffix(path: str) -> str:
    return PurePath(path.lower().removesuffix(".gz")).suffix.lstrip(".")


def _lines(source: Source) -> Iterator[str]:
    if source.is_sheet:
        raise IndicHmmError(f"{source.name} is a table. Name the column with --text-column.")
    return source.lines()


def _write_text(file: IO[bytes], source: Source, direction: Direction) -> None:
    is_terminal = file.isatty()
    for line in track(_lines(source), "Transliterating", "lines"):
        file.write(f"{direction(line)}\n".encode())
        if is_terminal:
            file.flush()


def _candidates(source: Source, direction: Direction, n: int) -> Iterator[list[Cell]]:
    is_word = has_native if direction.is_to_roman else has_roman
    for line in _lines(source):
        tasks = direction.tasks_for(line)
        for word in filter(is_word, tokenize(line)[0]):
            found = (task.candidates(word, n) for task in tasks)
            if spellings := next((own for own in found if own != [word]), None):
                yield [word, *spellings, *[None] * (n - len(spellings))]


def _write_sheet(
    file: IO[bytes], source: Source, direction: Direction, args: argparse.Namespace
) -> None:
    """Write the sheet with a new last column. Cells that are not text are copied into it."""
    sheet = read_sheet(source, args.text_column, args.sheet)
    name = f"{sheet.headings[sheet.column]}_{ROMAN if direction.is_to_roman else NATIVE}"
    headings = [*sheet.headings, *distinct_headings([name], taken=sheet.headings, prefix="new_")]
    cells = (row.cells for row in track(sheet.rows, "Transliterating", "rows"))
    rows = ([*x, direction(c) if isinstance(c := x[sheet.column], str) else c] for x in cells)
    own = _suffix(source.name) if _suffix(source.name) in ("tsv", "jsonl") else "csv"
    marked = sheet.is_workbook or sheet.has_byte_order_mark
    _write_table(file, args, own, headings, rows, marked=marked)


def _write_table(
    file: IO[bytes],
    args: argparse.Namespace,
    default: str,
    headings: list[str],
    rows: Iterator[list[Cell]],
    *,
    marked: bool,
) -> None:
    format = _suffix(args.output) if _suffix(args.output) in _TABLES else default
    marked |= bool(byte_order_mark(args.output, format))
    writing.write_table(file, format, headings, rows, marked=marked)
