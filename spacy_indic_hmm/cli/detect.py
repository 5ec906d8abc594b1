"""indic-hmm detect"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO

from spacy_indic_hmm.cli import options, streams, tables, texts
from spacy_indic_hmm.corpus import STANDARD_STREAM, Source, list_files, open_output
from spacy_indic_hmm.corpus.sheets.cells import Cell, as_text
from spacy_indic_hmm.corpus.text_column import read_sheet
from spacy_indic_hmm.detection.detector import BUNDLED, BUNDLED_PATH, LanguageDetector
from spacy_indic_hmm.detection.result import Detection, counted
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.progress import track


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm detect` to `parser`, the command's own subparser."""
    texts.add_plain_text_arguments(parser)
    options.add_detector_options(parser)
    streams.add_encoding(parser)
    streams.add_output(parser)
    tables.add_sheet_options(parser, "add columns with the language of this column's text")
    training = parser.add_argument_group("training a detector, which is written to --output")
    training.add_argument(
        "--train",
        metavar="HEADING",
        help="learn from a spreadsheet, with each text's language in this column",
    )
    training.add_argument(
        "--base", metavar="DETECTOR", help=f"add to this file, or to the bundled one: {BUNDLED}"
    )


def run(args: argparse.Namespace) -> None:
    """Find the language of each line or row, or train. `args` is the parsed command line."""
    _check(args)
    if args.train is not None:
        LanguageDetector.train(_labelled(args), base=args.base).save(args.output)
        return
    judge = LanguageDetector.load(args.detector or BUNDLED).judge(args.languages)
    tally = Counter[str]()

    def detect(cell: Cell) -> Detection:
        found = judge.detect(as_text(cell).split())
        tally[found.language] += 1
        return found

    with open_output(args.output) as file:
        _write(file, args, detect)
    if tally.total() > 1:
        unit = "Lines" if args.text_column is None else "Rows"
        print(f"indic-hmm: {counted(tally, unit)}", file=sys.stderr)


def _write(file: IO[bytes], args: argparse.Namespace, detect: Callable[[Cell], Detection]) -> None:
    sources, headings = texts.plain_sources(args), Detection._fields
    if args.text_column is None:
        lines = [args.text] if args.text is not None else _lines(sources)
        rows = ([*detect(line), line] for line in lines)
        tables.write_table(file, args.output, [*headings, "text"], rows)
        return
    for source in sources:
        sheet = read_sheet(source, args.text_column, args.sheet)
        tables.write_with_columns(file, args.output, source, sheet, headings, detect, "hmm_")


def _lines(sources: Iterable[Source]) -> Iterator[str]:
    lines = (line for source in sources for line in tables.lines_of(source))
    return iter(track(lines, "Detecting", "lines"))


def _labelled(args: argparse.Namespace) -> Iterator[tuple[str, str]]:
    """Give the text and the language of each row. A row that lacks either is skipped."""
    for source in texts.plain_sources(args):
        sheet = read_sheet(source, args.text_column, args.sheet)
        column = sheet.place_of(args.train)
        for row in sheet.rows:
            pair = as_text(row.cells[sheet.column]), as_text(row.cells[column])
            if all(map(str.strip, pair)):
                yield pair


def _check(args: argparse.Namespace) -> None:
    paths, is_training = texts.text_paths(args), args.train is not None
    if args.text_column is None and (args.sheet or is_training):
        raise IndicHmmError(f"{'--train' if is_training else '--sheet'} needs --text-column.")
    if args.text_column is not None and not is_training and len(list_files(paths)) != 1:
        raise IndicHmmError("--text-column takes one file at a time.")
    if is_training and (args.output == STANDARD_STREAM or args.languages or args.detector):
        raise IndicHmmError("--train needs --output, and takes no --languages or --detector.")
    if args.base and not is_training:
        raise IndicHmmError("--base needs --train. To use a detector, name it with --detector.")
    tables.refuse_old_workbook(tables.suffix_of(args.output))
    detectors = [BUNDLED_PATH, *map(Path, filter(None, [args.detector, args.base]))]
    streams.protect_inputs(args.output, [*paths, *filter(Path.is_file, detectors)])
