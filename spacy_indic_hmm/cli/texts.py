"""The text that a command labels: files, standard input or --text."""

import argparse
from collections.abc import Iterable
from io import BufferedReader, BytesIO

from spacy_indic_hmm.corpus import TEXT, Source
from spacy_indic_hmm.corpus.formats.roles import parse_roles
from spacy_indic_hmm.corpus.reading import STANDARD_STREAM
from spacy_indic_hmm.corpus.registry import format_name
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.workflows.tagging.job import Input


def add_text_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="raw text or corpora, as files or folders (default: standard input); "
        "for lines that are already tokenized, add --from tokens",
    )
    parser.add_argument("--text", help="raw text, instead of files")


def text_paths(args: argparse.Namespace) -> list[str]:
    if args.text is not None and args.files:
        raise IndicHmmError("Give either files or --text, with the whole text in quotes.")
    return [] if args.text is not None else args.files or [STANDARD_STREAM]


def input_options(args: argparse.Namespace) -> Input:
    """Gather the flags of `streams.add_input_options`."""
    is_raw = args.text is not None and not args.columns
    format = format_name(args.input_format) if args.input_format else TEXT if is_raw else None
    return Input(format, args.columns, args.encoding, args.strict)


def open_text(args: argparse.Namespace, reading: Input) -> Iterable[Source]:
    if args.text is None:
        return reading.open(text_paths(args))
    roles = parse_roles(args.columns) if args.columns else None
    return [Source("--text", BufferedReader(BytesIO(args.text.encode())), columns=roles)]
