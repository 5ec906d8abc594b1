"""indic-hmm transliterate"""

import argparse
import os
from collections.abc import Iterator
from typing import IO

from spacy_indic_hmm.cli import options, streams, tables, texts
from spacy_indic_hmm.corpus import (
    Source,
    list_files,
    open_output,
)
from spacy_indic_hmm.corpus.sheets.cells import Cell
from spacy_indic_hmm.corpus.text_column import read_sheet
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import bundled
from spacy_indic_hmm.model.transliteration import NATIVE, ROMAN, Direction
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.spelling.letters import has_native, has_roman
from spacy_indic_hmm.text.tokens import tokenize


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm transliterate` to `parser`, the command's own subparser."""
    texts.add_plain_text_arguments(parser)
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
    tables.add_sheet_options(parser, "add a column with this column's text respelt")


def run(args: argparse.Namespace) -> None:
    """Respell text, or a spreadsheet's column. `args` is the parsed command line."""
    paths = texts.text_paths(args)
    _check(args, paths)
    direction = Direction(args.to, args.model, args.lexicon, keep_english=args.keep_english)
    sources = texts.plain_sources(args)
    with open_output(args.output) as file:
        if args.text_column is not None:
            for source in sources:
                _write_sheet(file, source, direction, args)
        elif args.nbest:
            rows = (row for x in sources for row in _candidates(x, direction, args.nbest))
            headings = ["word", *map(str, range(1, args.nbest + 1))]
            tables.write_table(file, args.output, headings, rows)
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
    suffix, is_table = tables.suffix_of(args.output), args.nbest or args.text_column is not None
    tables.refuse_old_workbook(suffix)
    if suffix in tables.FORMATS and not is_table:
        raise IndicHmmError(
            f"{suffix} cannot be written. Write a .txt file or, with --text-column or --nbest, "
            f"one of {', '.join(tables.FORMATS)}."
        )
    named = (x for x in (args.to, args.model) if x and not bundled.transliterator_for(x))
    files = [x for x in named if x not in (NATIVE, ROMAN)] + [args.lexicon] * bool(args.lexicon)
    streams.protect_inputs(args.output, [*paths, *filter(os.path.exists, files)])


def _write_text(file: IO[bytes], source: Source, direction: Direction) -> None:
    is_terminal = file.isatty()
    for line in track(tables.lines_of(source), "Transliterating", "lines"):
        file.write(f"{direction(line)}\n".encode())
        if is_terminal:
            file.flush()


def _candidates(source: Source, direction: Direction, n: int) -> Iterator[list[Cell]]:
    is_word = has_native if direction.is_to_roman else has_roman
    for line in tables.lines_of(source):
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

    def respelt(cell: Cell) -> list[Cell]:
        return [direction(cell) if isinstance(cell, str) else cell]

    tables.write_with_columns(file, args.output, source, sheet, [name], respelt, "new_")
