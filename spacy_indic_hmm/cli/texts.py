"""The text that a command labels: files, standard input or --text."""

import argparse
from collections.abc import Iterable, Iterator

from spacy_indic_hmm.corpus import STANDARD_STREAM, TEXT, Source, format_name, open_sources
from spacy_indic_hmm.corpus.guessing.roles import parse_roles
from spacy_indic_hmm.corpus.problems import Flaws
from spacy_indic_hmm.corpus.relabelling import parse_labels
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.tagging.job import Input
from spacy_indic_hmm.text.rules import LINE_BREAKS, TextRules


def add_text_arguments(parser: argparse.ArgumentParser) -> None:
    """Add to `parser` the input files, --text, and the flags of `add_rule_options`."""
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="raw text or corpora, as files or folders (default: standard input); "
        "for lines that are already tokenized, add --from tokens",
    )
    parser.add_argument("--text", help="raw text, instead of files")
    add_rule_options(parser)


def add_plain_text_arguments(parser: argparse.ArgumentParser) -> None:
    """Add to `parser` the input files and --text, for a command that reads no corpus format."""
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="text files or folders (default: standard input)"
    )
    parser.add_argument("--text", help="a text, instead of files")


def plain_sources(args: argparse.Namespace) -> Iterable[Source]:
    """Open the input that the flags of `add_plain_text_arguments` name in `args`."""
    if paths := text_paths(args):
        return open_sources(paths, encoding=args.encoding)
    return [Source.of_text("--text", args.text)]


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    """Add to `parser` the flags that say how to split raw text into sentences and tokens."""
    group = parser.add_argument_group("raw text")
    group.add_argument(
        "--line-breaks",
        choices=LINE_BREAKS,
        default="guess",
        help="whether a single line break ends a sentence, or joins wrapped lines (default: guess)",
    )
    group.add_argument(
        "--abbreviations", metavar="FILE", help="your own abbreviations, which keep their full stop"
    )


def rules(args: argparse.Namespace) -> TextRules:
    """Make the rules for splitting text from --line-breaks and --abbreviations in `args`."""
    sources = open_sources(args.abbreviations) if args.abbreviations else ()
    return TextRules(args.line_breaks, [line for source in sources for line in source.lines()])


def text_paths(args: argparse.Namespace) -> list[str]:
    """Give the input paths in `args`: none with --text, and standard input if no file is named."""
    if args.text is not None and args.files:
        raise IndicHmmError("Give either files or --text, with the whole text in quotes.")
    return [] if args.text is not None else args.files or [STANDARD_STREAM]


def input_options(args: argparse.Namespace) -> Input:
    """Gather from `args` the flags of `streams.add_input_options` and `add_rule_options`."""
    is_raw = args.text is not None and not args.columns
    format = format_name(args.input_format) if args.input_format else TEXT if is_raw else None
    return Input(
        format,
        args.columns,
        args.encoding,
        args.strict,
        args.sentence_end,
        rules(args),
        labels=args.labels,
    )


def open_text(args: argparse.Namespace, reading: Input) -> Iterator[Source]:
    """Give a `Source` for the --text in `args`, or else one for each input file.

    `reading`, from `input_options`, says how to open the files.
    """
    if args.text is None:
        yield from reading.open(text_paths(args))
        return
    roles = parse_roles(args.columns) if args.columns else None
    names, flaws = parse_labels(args.labels) if args.labels else None, Flaws(args.strict)
    yield Source.of_text(
        "--text",
        args.text,
        columns=roles,
        sentence_end=args.sentence_end,
        labels=names,
        flaws=flaws,
    )
    flaws.warn()
