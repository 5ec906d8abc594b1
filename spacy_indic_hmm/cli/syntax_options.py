"""The flags, checks and writers that the commands align, project, induce and parse share."""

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
    """Add --to and --output to `parser`. `default` describes the default format in the help."""
    parser.add_argument(
        "--to", choices=["conllu", "brackets"], help=f"dependencies or phrases (default: {default})"
    )
    streams.add_output(parser)


def add_tagger(parser: argparse.ArgumentParser, default: str | None, described: str) -> None:
    """Add --tagger and --retag to `parser`.

    `default` is the model to use without --tagger, and `described` is how the help describes it.
    """
    parser.add_argument(
        "--tagger",
        default=default,
        metavar="MODEL",
        help=f"the model that tags untagged sentences (default: {described})",
    )
    add_retag(parser)


def add_retag(parser: argparse.ArgumentParser) -> None:
    """Add --retag to `parser`."""
    parser.add_argument(
        "--retag", action="store_true", help="also tag the sentences that already have tags"
    )


def add_guides(parser: argparse.ArgumentParser, use: str) -> None:
    """Add --guides to `parser`. `use` ends the help, saying what the trees are used for."""
    parser.add_argument(
        "--guides",
        nargs="+",
        default=[],
        metavar="TREES",
        help=f"projected trees, as CoNLL-U or brackets: {use}",
    )


def tree_format(args: argparse.Namespace) -> str | None:
    """Give the tree format that --to or the output's suffix in `args` asks for, or else None."""
    return args.to or ("conllu" if format_of_path(args.output) == "conllu" else None)


def protect(outputs: Sequence[str | None], inputs: Sequence[str]) -> None:
    """Refuse paths in `outputs` that would overwrite one of `inputs` or each other.

    None stands for an output that was not asked for.
    """
    named = [output for output in outputs if output]
    if len(set(map(os.path.realpath, named))) < len(named):
        raise IndicHmmError(f"two outputs would go to {named[0]}: choose another file for one")
    for output in named:
        streams.protect_inputs(output, inputs)


def check_in_step(first: Sized, second: Sized, names: tuple[str, str]) -> None:
    """Refuse two parallel files unless their sentences, `first` and `second`, are equally many.

    `names` holds the two files' names, for the error message.
    """
    if len(first) != len(second):
        raise IndicHmmError(
            f"{names[0]} has {len(first)} sentences but {names[1]} has {len(second)}: "
            "they must match one for one"
        )


def write_lines(lines: Iterable[str], path: str) -> None:
    """Write `lines`, each with a newline added, to the file `path` ("-" for standard output)."""
    with corpus.open_output(path) as file:
        file.writelines(f"{line}\n".encode() for line in lines)


def write_trees(trees: Sequence[Sentence | Phrase], path: str) -> None:
    """Write `trees` to the file `path`: phrase trees as brackets, or dependency trees as CoNLL-U.

    The trees must all be of one kind.
    """
    if phrases := [tree for tree in trees if isinstance(tree, Phrase)]:
        write_lines(map(to_brackets, phrases), path)
    else:
        corpus.write((tree for tree in trees if isinstance(tree, Sentence)), path, "conllu")
