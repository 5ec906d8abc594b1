"""indic-hmm tag"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path, PurePath

from spacy_indic_hmm.cli import options, streams, tables, texts
from spacy_indic_hmm.cli.options import flag
from spacy_indic_hmm.corpus import LAYERS, STANDARD_STREAM, format_of_path, list_files
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import bundled
from spacy_indic_hmm.routing.router import CHOICES
from spacy_indic_hmm.tagging import phrases
from spacy_indic_hmm.tagging.job import Job, Output
from spacy_indic_hmm.tagging.language_column import summary
from spacy_indic_hmm.tagging.request import Request
from spacy_indic_hmm.tagging.streaming import tag_sources
from spacy_indic_hmm.tagging.workers import Workers, rare_collections
from spacy_indic_hmm.tasks import Parser

_PHRASE_FORMATS = ("csv", "tsv", "xlsx", "jsonl")
_CLASHES = {
    "nbest": ("confidence", "keep_tags", "text_column"),
    "text_column": ("text", "input_format", "columns", "line_buffered", "keep_tags"),
    "scheduler": ("text", "jobs", "line_buffered"),
    "line_buffered": ("jobs",),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm tag` to `parser`, the command's own subparser."""
    texts.add_text_arguments(parser)
    parser.add_argument(
        "--model",
        "-m",
        default=bundled.AUTO,
        help="a bundled model's name, or a model file (default: auto, a model for each text)",
    )
    routing = parser.add_argument_group("how auto chooses a model")
    options.add_detector_options(routing)
    routing.add_argument(
        "--commercial", action="store_true", help="use only models that allow commercial use"
    )
    _add_label_options(parser.add_argument_group("labels"))
    options.add_decoding_options(parser)
    streams.add_input_options(parser)
    streams.add_output_options(parser, more=[phrases.FORMAT])
    _add_sheet_options(parser.add_argument_group("spreadsheets (CSV, TSV and xlsx, in and out)"))
    _add_process_options(parser.add_argument_group("processes"))


def _add_label_options(group: argparse._ActionsContainer) -> None:
    options.add_tasks_option(group, "all of the model's tasks")
    options.add_settings(group)
    group.add_argument(
        "--nbest", type=options.positive, metavar="N", help="give the N best tag sequences"
    )
    group.add_argument(
        "--keep-tags",
        action="store_true",
        help="keep the input's tags and other labels, and decode the other words around them",
    )
    group.add_argument(
        "--overwrite-languages",
        action="store_true",
        help="predict word languages even where the input has them",
    )


def _add_sheet_options(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--text-column", metavar="HEADING", help="the column to tag, or a key of JSON Lines"
    )
    group.add_argument("--sheet", help="which sheet of a workbook, if several have that column")
    group.add_argument(
        "--wide", action="store_true", help="write a row for each input row, not for each word"
    )


def _add_process_options(group: argparse._ActionsContainer) -> None:
    group.add_argument("--jobs", "-j", type=options.positive, metavar="N", help="use N processes")
    group.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        help="tag on this Dask cluster, writing one file per input into the folder --output",
    )
    group.add_argument(
        "--line-buffered",
        action="store_true",
        help="tag each line as it arrives (the default when the input is a terminal)",
    )


def run(args: argparse.Namespace) -> None:
    """Label text, corpora or a spreadsheet. `args` is the parsed command line."""
    _check(args)
    job = _job(args)
    workers = Workers(job.request, 1 if job.input.line_buffered else args.jobs or 1)
    if args.nbest and "tags" not in workers.model.writes:
        raise IndicHmmError("--nbest needs a task that gives tags.")
    if args.nbest and args.model == bundled.AUTO:
        raise IndicHmmError("--nbest needs a --model by name, such as hi_en.")
    if job.output.phrases:
        phrases.check(workers.model)
    if args.scheduler:
        _run_on_cluster(job, args, workers)
    else:
        with rare_collections():
            tag_sources(job, texts.open_text(args, job.input), args.output, workers)
    if text := summary(workers.model, "Texts" if args.text_column is None else "Rows"):
        print(f"indic-hmm: {text}", file=sys.stderr)


def _check(args: argparse.Namespace) -> None:
    def is_given(name: str) -> bool:
        return getattr(args, name) not in (None, False)

    for name, others in _CLASHES.items():
        for other in filter(is_given, others if is_given(name) else ()):
            raise IndicHmmError(f"{flag(name)} does not go with {flag(other)}. Drop one.")
    for name in filter(is_given, () if is_given("text_column") else ("sheet", "wide")):
        raise IndicHmmError(f"{flag(name)} needs --text-column.")
    paths = texts.text_paths(args)
    if args.scheduler and args.output == STANDARD_STREAM:
        raise IndicHmmError("--scheduler needs --output, the folder to write to.")
    if is_given("text_column") and not args.scheduler and len(list_files(paths)) > 1:
        raise IndicHmmError("--text-column takes one file at a time, so that rows can be joined.")
    lists = filter(None, [args.lexicon, args.abbreviations])
    models = Request(args.model, choices={"detector": args.detector}).files()
    streams.protect_inputs(args.output, [*paths, *filter(Path.exists, models), *lists])


def _job(args: argparse.Namespace) -> Job:
    keeps_trees = args.keep_tags or Parser.name not in (args.tasks or ())
    keeps = {"langs": not args.overwrite_languages} | dict.fromkeys(Parser.writes, keeps_trees)
    keep = [layer for layer in LAYERS if keeps.get(layer, args.keep_tags)]
    choices = {name: getattr(args, name) for name in CHOICES}
    request = Request(args.model, args.tasks, options.settings(args), keep, args.nbest, choices)
    is_typed = texts.text_paths(args) == [STANDARD_STREAM] and sys.stdin and sys.stdin.isatty()
    output = _output(args)
    reading = replace(
        texts.input_options(args),
        text_column=args.text_column,
        sheet=args.sheet,
        line_buffered=args.line_buffered or bool(is_typed and not output.phrases),
    )
    return Job(request, reading, output)


def _output(args: argparse.Namespace) -> Output:
    if (args.output_format or "").lower() != phrases.FORMAT:
        return Output(_format(args), args.output_columns, args.chunk_encoding, args.wide)
    for name in ("wide", "nbest", "output_columns", "line_buffered"):
        if getattr(args, name):
            raise IndicHmmError(f"--to {phrases.FORMAT} does not go with {flag(name)}. Drop one.")
    suffix = tables.suffix_of(args.output)
    tables.refuse_old_workbook(suffix)
    if suffix not in _PHRASE_FORMATS and (suffix == "json" or format_of_path(args.output)):
        raise IndicHmmError(
            f"--to {phrases.FORMAT} writes {', '.join(_PHRASE_FORMATS)}, and no {suffix}. "
            "Give the output one of those suffixes."
        )
    return Output(suffix if suffix in _PHRASE_FORMATS else "csv", phrases=True)


def _format(args: argparse.Namespace) -> str:
    asked = (args.output_format or PurePath(args.output).suffix.lstrip(".")).lower()
    tables.refuse_old_workbook(asked)
    if asked == "xlsx" and args.text_column is None:
        raise IndicHmmError("xlsx is written only with --text-column. Write csv instead.")
    if args.text_column is not None:
        own = next(map(format_of_path, args.files), None)
        args.default_format = own if own == "tsv" or (own == "jsonl" and not args.wide) else "csv"
    format = asked if asked == "xlsx" else streams.output_format(args)
    if format in ("xlsx", "docbin") and args.output == STANDARD_STREAM and sys.stdout.isatty():
        raise IndicHmmError(f"{format} is binary. Name a file with --output.")
    return format


def _run_on_cluster(job: Job, args: argparse.Namespace, workers: Workers) -> None:
    """The files' counts by language are added to the tally of `workers`."""
    from spacy_indic_hmm.tagging.cluster import tag_on_cluster

    counts: Counter[str] = Counter()
    for report in tag_on_cluster(job, texts.text_paths(args), args.output, args.scheduler):
        counts[report.status] += 1
        if workers.tally is not None:
            workers.tally.update(report.tally)
        print(report.status, report.input, report.output, sep="\t", flush=True)
        if report.message:
            print(f"indic-hmm: {report.input}: {report.message}", file=sys.stderr)
    totals = ", ".join(f"{counts[name]:,} {name}" for name in ("tagged", "skipped", "failed"))
    if counts["failed"]:
        raise IndicHmmError(f"Files: {totals}. Run the command again to retry those that failed.")
    print(f"Files: {totals}.", file=sys.stderr)
