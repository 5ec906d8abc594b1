"""indic-hmm evaluate"""

import argparse
import json
import warnings
from pathlib import Path

from spacy_indic_hmm import corpus
from spacy_indic_hmm.cli import options, streams
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.evaluation import results
from spacy_indic_hmm.evaluation.folds import SPLITS
from spacy_indic_hmm.evaluation.outputs import Predictions
from spacy_indic_hmm.evaluation.report import Report
from spacy_indic_hmm.evaluation.results import Result
from spacy_indic_hmm.evaluation.targets import Target, choose_target
from spacy_indic_hmm.model import Model, storage
from spacy_indic_hmm.tasks import TASKS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm evaluate` to `parser`, the command's own subparser."""
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="the gold files or folders")
    group = parser.add_argument_group("what to score: one system, two systems, or cross-validation")
    for flags, metavar, summary in (
        (("--model", "-m"), "MODEL", "a bundled model's name, or a model file"),
        (("--predicted",), "FILE", "another tool's labels for the same words"),
        (("--trained-on",), "CORPUS", "that tool's training corpus, to find its unknown words"),
    ):
        group.add_argument(*flags, action="append", default=[], metavar=metavar, help=summary)
    group.add_argument(
        "--folds", type=int, metavar="N", help="cross-validate, with the training options below"
    )
    group.add_argument(
        "--split", choices=SPLITS, help="how to split the corpus into folds (default: interleaved)"
    )
    group = parser.add_argument_group("scoring")
    streams.add_tagset_options(group, "map the gold and predicted tags to this tagset")
    group.add_argument(
        "--languages",
        choices=("given", "predicted"),
        default="given",
        help="whether the tagger is given the gold language of each word (default: given)",
    )
    group = parser.add_argument_group("output")
    group.add_argument("--json", action="store_true", help="give JSON instead of tables")
    group.add_argument("--html", metavar="FILE", help="also write a page with example errors")
    streams.add_output(group)
    streams.add_input_options(parser)
    options.add_training_options(parser)


def run(args: argparse.Namespace) -> None:
    """Score against gold labels, and write the report. `args` is the parsed command line."""
    _check_flags(args)
    _protect_inputs(args)
    decoding = options.settings(args, options.DECODING_FLAGS)
    models = [storage.load(name).with_options(**decoding) for name in args.model]
    gold = list(streams.read_corpora(args, args.corpora))
    if not gold:
        raise IndicHmmError("The gold corpus is empty. Give at least one labelled sentence.")
    report = Report(_score(args, gold, models))
    for result in report.results:
        for message in result.warnings:
            prefix = f"{result.name}: " if len(report.results) > 1 else ""
            warnings.warn(prefix + message, IndicHmmWarning, stacklevel=1)
    if args.html:
        from spacy_indic_hmm.evaluation.page import render

        _write(args.html, render(report))
    as_json = args.json and json.dumps(report.to_json(), ensure_ascii=False, indent=2) + "\n"
    if args.html != args.output:
        _write(args.output, as_json or report.to_text())


def _score(args: argparse.Namespace, gold: list[Sentence], models: list[Model]) -> list[Result]:
    asked = Target(args.layer, args.tagset, args.from_tagset)
    given, tasks = args.languages == "given", args.tasks or TASKS
    if args.folds is not None:
        settings, split = options.training_options(args), args.split or SPLITS[0]
        return [
            results.cross_validate(
                gold, args.folds, asked, settings, split=split, given_languages=given
            )
        ]
    reading = {"encoding": args.encoding, "strict": args.strict}
    outputs = [
        Predictions(name, corpus.read(name, **reading), gold, asked) for name in args.predicted
    ]
    training = list(streams.read_corpora(args, args.trained_on))
    taggings = [*map(results.tagging_of, models), *(output.tagging for output in outputs)]
    target = choose_target(gold, list(filter(None, taggings)), asked)
    return [
        results.score_model(name, model, gold, target, tasks=tasks, given_languages=given)
        for name, model in zip(args.model, models, strict=True)
    ] + [output.score(target, tasks, training) for output in outputs]


def _check_flags(args: argparse.Namespace) -> None:
    """Refuse any flag that would have no effect, since the user must have meant something else."""
    systems = len(args.model) + len(args.predicted)
    if systems > 2 or bool(systems) == (args.folds is not None):
        raise IndicHmmError(
            "Give --model MODEL or --predicted FILE, two of these to compare them, or else "
            "--folds N. To cross-validate the adapting of a model, give --folds N --base MODEL."
        )
    for name in args.tasks or ():
        choose("A task", name, TASKS)
    needs = {"split": "folds", "trained_on": "predicted", "from_tagset": "tagset"}
    for name in options.training_options(args).keys() - {"tasks", "layer"}:
        needs[name] = "model" if name in options.DECODING_FLAGS and args.folds is None else "folds"
    for name, other in needs.items():
        if getattr(args, name) not in (None, []) and getattr(args, other) in (None, []):
            raise IndicHmmError(f"{options.flag(name)} applies only with --{other}.")


def _protect_inputs(args: argparse.Namespace) -> None:
    models = [storage.locate(name) for name in filter(None, [*args.model, args.base])]
    sides = [*args.predicted, *args.trained_on, *(args.unlabelled or ()), args.lexicon]
    for output in filter(None, [args.output, args.html]):
        streams.protect_inputs(output, [*args.corpora, *models, *filter(None, sides)])
    if (
        args.html
        and args.output != "-"
        and Path(args.html).resolve() == Path(args.output).resolve()
    ):
        raise IndicHmmError("--html and --output name the same file. Choose two different files.")


def _write(path: str, text: str) -> None:
    with corpus.open_output(path) as file:
        file.write(text.encode(errors="replace"))
