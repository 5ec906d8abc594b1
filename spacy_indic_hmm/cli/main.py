"""Choose the command, and turn what goes wrong into one line and an exit status."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.progress import progress_bars

# Each is a module here with `add_arguments(parser)` and `run(args)`. Only the chosen one is
# imported, which keeps start-up short.
COMMANDS = {
    "tag": "label text, corpora or spreadsheets",
    "train": "train a model on labelled corpora",
    "evaluate": "score a model, or another tool's output, against gold labels",
    "convert": "rewrite corpora in another format, tagset or chunk encoding",
    "models": "list the bundled models, or print a model's card",
    "build": "train models from recipes",
    "experiment": "run a grid of settings from a config file",
    "annotate": "export text to a spreadsheet for tagging, and import the result",
    "next-word": "predict the next word",
    "align": "link the words of English sentences to their translations (experimental)",
    "project": "carry English trees over to their translations (experimental)",
    "induce": "learn a parser from tag sequences (experimental)",
    "parse": "parse with an induced model (experimental)",
}


def build_parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="indic-hmm",
        description="Tags, word languages and phrase chunks for Indian languages.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            module = importlib.import_module(f"{__package__}.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    args = build_parser(argv[0] if argv else None).parse_args(argv)
    try:
        with progress_bars():
            args.run(args)
    except (IndicHmmError, OSError) as error:
        print(f"indic-hmm: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
