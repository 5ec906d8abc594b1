"""What align, project, induce and parse have in common."""

import argparse
import os
from collections.abc import Iterable, Sequence, Sized

from spacy_indic_hmm import corpus
from spacy_indic_hmm.cli import streams
from spacy_indic_hmm.corpus import Sentence, format_of_path
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.syntax.brackets import to_brackets
from spacy_indic_hmm.syntax.trees import Phrase


def add_tree_output(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--to", choices=["conllu", "brackets"], help=f"dependencies or phrases (default: {default})"
    )
    streams.add_output(parser)


def add_tagger(parser: argparse.ArgumentParser, default: str | None, described: str) -> None:
    parser.add_argument(
        "--tagger",
        default=default,
        metavar="MODEL",
        help=f"tags the sentences that have no tags (default: {described})",
    )
    add_retag(parser)


def add_retag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--retag", action="store_true", help="tag those that have tags too")


def add_guides(parser: argparse.ArgumentParser, use: str) -> None:
    parser.add_argument(
        "--guides",
        nargs="+",
        default=[],
        metavar="TREES",
        help=f"projected trees, as CoNLL-U or brackets: {use}",
    )


def tree_format(args: argparse.Namespace) -> str | None:
    """Give the format that --to or the output's suffix asks for."""
    return args.to or ("conllu" if format_of_path(args.output) == "conllu" else None)


def protect(outputs: Sequence[str | None], inputs: Sequence[str]) -> None:
    """Refuse outputs that would overwrite an input or each other."""
    named = [output for output in outputs if output]
    if len(set(map(os.path.realpath, named))) < len(named):
        raise IndicHmmError(f"two outputs would go to {named[0]}: choose another file for one")
    for output in named:
        streams.protect_inputs(output, inputs)


def check_in_step(first: Sized, second: Sized, names: tuple[str, str]) -> None:
    if len(first) != len(second):
        raise IndicHmmError(
            f"{names[0]} has {len(first)} sentences but {names[1]} has {len(second)}: "
            "they must match one for one"
        )


def write_lines(lines: Iterable[str], path: str) -> None:
    with corpus.open_output(path) as file:
        file.writelines(f"{line}\n".encode() for line in lines)


def write_trees(trees: Sequence[Sentence | Phrase], path: str) -> None:
    """The trees are all of one kind."""
    if phrases := [tree for tree in trees if isinstance(tree, Phrase)]:
        write_lines(map(to_brackets, phrases), path)
    else:
        corpus.write((tree for tree in trees if isinstance(tree, Sentence)), path, "conllu")
