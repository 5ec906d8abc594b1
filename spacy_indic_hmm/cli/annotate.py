"""indic-hmm annotate"""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy_indic_hmm.annotation import exporting
from spacy_indic_hmm.annotation.importing import Rules, import_sheets
from spacy_indic_hmm.cli import options, streams, texts
from spacy_indic_hmm.corpus import STANDARD_STREAM, open_sources
from spacy_indic_hmm.corpus.tagsets.tables import TAGSETS, TO_UPOS, UPOS
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import atomic_write
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.tagging.inputs import read_batches
from spacy_indic_hmm.tasks import Tagger


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm annotate` to `parser`, the command's own subparser."""
    steps = parser.add_subparsers(dest="step", required=True, metavar="STEP")
    for name, summary, add in (
        ("export", "write text as a spreadsheet of tokens to tag", _add_export_arguments),
        ("import", "check tagged spreadsheets, and write them as a corpus", _add_import_arguments),
    ):
        add(steps.add_parser(name, help=summary, description=summary))


def _add_export_arguments(parser: argparse.ArgumentParser) -> None:
    texts.add_text_arguments(parser)
    parser.add_argument("--output", "-o", required=True, metavar="FILE.xlsx")
    parser.add_argument("--force", action="store_true", help="replace an existing output")
    parser.add_argument("--model", "-m", help="fill in this model's tags, with their confidence")
    parser.add_argument(
        "--least-certain",
        type=options.positive,
        metavar="N",
        help="only the N sentences that the model is least sure of",
    )
    parser.add_argument(
        "--in-order", action="store_true", help="keep the text's order (default: sort by word)"
    )
    _add_tag_arguments(parser, "the model's tags, or else upos")
    streams.add_input_options(parser)


def _add_import_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheets", nargs="+", metavar="SHEET", help="xlsx, CSV or TSV")
    parser.add_argument("--sheet", help="which sheet of a workbook, if several have tokens")
    streams.add_encoding(parser)
    parser.add_argument(
        "--allow-untagged", action="store_true", help="keep words without a tag, unlabelled"
    )
    parser.add_argument(
        "--edited-words", action="store_true", help="accept changes in the word column"
    )
    _add_tag_arguments(parser, "the tags that the export allowed")
    streams.add_output_options(parser)


def _add_tag_arguments(parser: argparse.ArgumentParser, default: str) -> None:
    group = parser.add_argument_group(f"allowed tags (default: {default})")
    group.add_argument("--tagset", choices=TAGSETS)
    group.add_argument(
        "--tags",
        type=_tag_list,
        default=[],
        metavar="A,B,C",
        help="your own tags, besides any from --tagset or --model",
    )


def _tag_list(text: str) -> list[str]:
    """Split a list of tags. A comma with spaces around it is itself a tag."""
    tags = text.split()
    return tags if "," in tags else options.comma_list(text)


def run(args: argparse.Namespace) -> None:
    """Export or import a spreadsheet, as `args`, the parsed command line, asks."""
    if args.step == "export":
        _export(args)
    else:
        _import(args)


def _export(args: argparse.Namespace) -> None:
    _check_export(args)
    model = args.model and storage.load(args.model, [Tagger.name])
    model = model and model.with_options(tagset=args.tagset, confidence=True)
    own = model.need(Tagger).labels if model and not args.tagset else ()
    tags = _tags(args, own) or UPOS
    if spaced := [tag for tag in tags if len(tag.split()) != 1]:
        raise IndicHmmError(f"The tag {spaced[0]!r} has a blank in it. Rename it in the corpus.")
    reading = texts.input_options(args)
    with atomic_write(args.output) as file:
        batches = read_batches(texts.open_text(args, reading), reading)
        sentences: Iterable[exporting.Numbered] = exporting.suggested(batches, reading.rules, model)
        if args.least_certain:
            sentences = exporting.least_certain(sentences, args.least_certain)
        counts = exporting.export(sentences, list(tags), file, in_order=args.in_order)
    print("Saved {}: {:,} sentences, {:,} tokens.".format(args.output, *counts), file=sys.stderr)


def _check_export(args: argparse.Namespace) -> None:
    if args.least_certain and not args.model:
        raise IndicHmmError("--least-certain needs --model.")
    output = Path(args.output)
    if output.suffix.lower() != ".xlsx":
        raise IndicHmmError("The output must end in .xlsx: CSV cannot keep 007 or 1-2 as text.")
    streams.protect_inputs(output, [*texts.text_paths(args), *filter(None, [args.abbreviations])])
    if output.exists() and not args.force:
        raise IndicHmmError(
            f"{output} exists, and may hold someone's work. Choose another name, or pass --force."
        )


def _import(args: argparse.Namespace) -> None:
    streams.protect_inputs(args.output, args.sheets)
    rules = Rules(_tags(args), args.allow_untagged, args.edited_words)
    sentences = import_sheets(open_sources(args.sheets, encoding=args.encoding), rules, args.sheet)
    streams.write_results(args, sentences, warn=False)
    if args.output != STANDARD_STREAM:
        print(f"Saved {args.output}: {len(sentences):,} sentences.", file=sys.stderr)


def _tags(args: argparse.Namespace, others: Sequence[str] = ()) -> list[str]:
    named = UPOS if args.tagset == "upos" else TO_UPOS[args.tagset] if args.tagset else ()
    return list(dict.fromkeys([*named, *others, *args.tags]))
