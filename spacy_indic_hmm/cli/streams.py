"""The options for input and output that several commands share."""

import argparse
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_indic_hmm import corpus
from spacy_indic_hmm.chunk_encodings import ENCODINGS
from spacy_indic_hmm.corpus import (
    FORMATS,
    STANDARD_STREAM,
    Inputs,
    Sentence,
    format_name,
    format_of_path,
)
from spacy_indic_hmm.corpus.tagsets import TAGSETS
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath


def add_input_options(parser: argparse.ArgumentParser) -> None:
    """Add to `parser` the flags that say how to read a corpus. Each command adds its own paths."""
    group = parser.add_argument_group("input")
    group.add_argument(
        "--from",
        dest="input_format",
        metavar="FORMAT",
        help=f"{', '.join(FORMATS)} (default: recognised from the content)",
    )
    group.add_argument(
        "--columns",
        metavar="ROLES",
        help="what a table's columns hold, as in word,lang,tag; also upos, chunk, entity, "
        "lemma, feats, sentence and index, or _ to skip one",
    )
    group.add_argument(
        "--sentence-end", metavar="MARK", help="the word that ends each sentence of a table"
    )
    group.add_argument(
        "--labels",
        metavar="NAMES",
        help="rename labels, as in PERSON=PER,MISC=O, or name the numbers 0, 1, 2... that stand "
        "for them, as in O,B-PER,I-PER",
    )
    add_encoding(group)
    group.add_argument(
        "--strict", action="store_true", help="stop at a flawed row instead of mending it"
    )


def add_encoding(group: argparse._ActionsContainer) -> None:
    """Add --encoding, the input's text encoding, to `group`."""
    group.add_argument(
        "--encoding", help="the encoding of input that has no byte-order mark (default: utf-8)"
    )


def add_output(group: argparse._ActionsContainer) -> None:
    """Add --output to `group`, with standard output as its default."""
    summary = "the file to write, gzipped if it ends in .gz (default: standard output)"
    group.add_argument("--output", "-o", default=STANDARD_STREAM, metavar="FILE", help=summary)


def add_tagset_options(group: argparse._ActionsContainer, summary: str) -> None:
    """Add --tagset and --from-tagset to `group`. `summary` is the help text of --tagset."""
    group.add_argument("--tagset", choices=TAGSETS, help=summary)
    group.add_argument(
        "--from-tagset",
        choices=TAGSETS,
        help="the corpus's own tagset (default: recognised from its tags)",
    )


def check_tagset_options(args: argparse.Namespace) -> None:
    """Refuse `args`, the parsed command line, if it has --from-tagset without --tagset."""
    if args.from_tagset and not args.tagset:
        raise IndicHmmError("--from-tagset needs --tagset, the tagset to map to.")


def add_output_options(
    parser: argparse.ArgumentParser, default: str = "conllu", more: Iterable[str] = ()
) -> None:
    """Add --to, --output, --output-columns and --chunk-encoding to `parser`.

    `default` is the format to write when neither --to nor the suffix of --output names one. `more`
    lists formats that this command writes besides the corpus formats.
    """
    formats = ", ".join([*(name for name, one in FORMATS.items() if one.write), *more])
    group = parser.add_argument_group("output")
    group.add_argument(
        "--to",
        dest="output_format",
        metavar="FORMAT",
        help=f"{formats} (default: by the suffix of --output, or else {default})",
    )
    add_output(group)
    group.add_argument(
        "--output-columns", metavar="ROLES", help="the columns of a table, as in word,tag"
    )
    group.add_argument(
        "--chunk-encoding",
        default="bio",
        metavar="SCHEME",
        help=f"{', '.join(ENCODINGS)} (default: bio)",
    )
    parser.set_defaults(default_format=default)


def read_corpora(args: argparse.Namespace, paths: Inputs) -> Iterator[Sentence]:
    """Stream the sentences of the files or folders `paths`, as the input flags in `args` say."""
    return corpus.read(
        paths,
        format=args.input_format,
        columns=args.columns,
        encoding=args.encoding,
        strict=args.strict,
        sentence_end=args.sentence_end,
        labels=args.labels,
    )


def output_format(args: argparse.Namespace) -> str:
    """Give the format that `args` asks for: by --to, else by --output's suffix, else by default."""
    return format_name(args.output_format or format_of_path(args.output) or args.default_format)


def write_results(
    args: argparse.Namespace, sentences: Iterable[Sentence], *, warn: bool = True
) -> None:
    """Write `sentences` as the output flags in `args` say.

    With `warn`, a warning names the annotation layers that the output leaves out.
    """
    format = output_format(args)
    if format == "docbin" and args.output == STANDARD_STREAM and sys.stdout.isatty():
        raise IndicHmmError("A DocBin is binary. Name a file with --output.")
    corpus.write(
        sentences,
        args.output,
        format,
        columns=args.output_columns,
        chunk_encoding=args.chunk_encoding,
        warn=warn,
    )


def protect_inputs(output: StrPath | None, inputs: Inputs) -> None:
    """Refuse to write to `output` if it is one of the files in `inputs`. None is standard output.

    The same file is also recognised behind a link, inside an input folder, or in a shell
    redirection.
    """
    written = _identity(os.fspath(output or STANDARD_STREAM), descriptor=1)
    for path in corpus.list_files(inputs) if written else []:
        if _identity(path, descriptor=0) == written:
            name = "standard input" if path == STANDARD_STREAM else path
            raise IndicHmmError(
                f"The output would overwrite the input {name}. Choose another file."
            )


def _identity(path: str, descriptor: int) -> tuple[int, int] | None:
    try:
        status = os.fstat(descriptor) if path == STANDARD_STREAM else Path(path).resolve().stat()
    except (OSError, RuntimeError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
