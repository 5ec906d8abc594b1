"""The flags of training and decoding. Each is the Python option of the same name.

None has a default here: what is not given is left to the base model, or to the estimator.
"""

import argparse
from typing import Any

from spacy_indic_hmm.corpus.chunks import ENCODINGS, PLACEMENTS
from spacy_indic_hmm.estimators.options import CHOICES, DECODING, NAMES, Options
from spacy_indic_hmm.tasks import chunk_scheme
from spacy_indic_hmm.tasks.model import TASKS

_TRAINING = ("tasks", "layer", "base", "lexicon", "unlabelled", *NAMES, *chunk_scheme.NAMES)
_HELP = {
    "method": "how scores are learned",
    "ngram": "generative: the number of tags in a transition",
    "smoothing": "generative: of the transitions",
    "epsilon": "generative: the count that add-epsilon smoothing adds",
    "features": "discriminative: a feature set, or templates parted by spaces",
    "passes": "discriminative: passes over the corpus",
    "rate": "discriminative: the learning rate",
    "dropout": "discriminative: the share of features left out at each step",
    "seed": "of the random choices in training",
}


def comma_list(text: str) -> list[str]:
    return text.replace(",", " ").split()


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def add_tasks_option(group: argparse._ActionsContainer, default: str) -> None:
    group.add_argument(
        "--tasks",
        type=comma_list,
        metavar="NAMES",
        help=f"some of {','.join(TASKS)} (default: {default})",
    )


def add_decoding_options(parser: argparse.ArgumentParser) -> None:
    """Add --lexicon, --decoder and --beam, which also apply to a trained model."""
    group = parser.add_argument_group("decoding")
    group.add_argument(
        "--lexicon", metavar="FILE", help="words or phrases, each with the tag that it must get"
    )
    group.add_argument("--decoder", choices=CHOICES["decoder"], help="(default: the model's own)")
    group.add_argument(
        "--beam", type=float, help="drop paths that fall this far behind; inf drops none"
    )


def add_training_options(parser: argparse.ArgumentParser) -> None:
    """Add a flag for every option of `tasks.training.train`, those of decoding included."""
    group = parser.add_argument_group("training")
    add_tasks_option(group, "all that the corpus has labels for")
    group.add_argument(
        "--layer",
        choices=("tags", "upos"),
        help="which of a corpus's two tag columns to learn (default: its own tags)",
    )
    group.add_argument("--base", metavar="MODEL", help="adapt this bundled model or file")
    group.add_argument(
        "--unlabelled", action="append", metavar="FILE", help="text for word vectors; repeatable"
    )
    for name, summary in _HELP.items():
        default = getattr(Options, name)
        group.add_argument(
            f"--{name}",
            type=type(default),
            choices=CHOICES.get(name),
            help=f"{summary} (default: {default})",
        )
    group.add_argument(
        "--weights",
        type=comma_list,
        metavar="B,S,T",
        help="generative: the shares of bigram, skip-gram and trigram (default: estimated)",
    )
    _add_chunking_options(parser)
    add_decoding_options(parser)


def _add_chunking_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("chunking (default: the best scheme for the method)")
    group.add_argument(
        "--chunk-encoding", metavar="SCHEME", help=", ".join([*ENCODINGS, chunk_scheme.PHRASE])
    )
    group.add_argument("--label-on", choices=PLACEMENTS, help="the words that carry the label")
    group.add_argument(
        "--observation",
        type=str.lower,
        choices=chunk_scheme.OBSERVATIONS,
        help="what the chunker sees of each word",
    )
    for flag, summary in (
        ("--labelled", "learn the labels of chunks as well as their boundaries"),
        ("--pos-in-states", "make the word's tag part of each state"),
        ("--tag-errors", "also learn from tags as a tagger gets them wrong"),
    ):
        group.add_argument(flag, action=argparse.BooleanOptionalAction, help=summary)


def training_options(args: argparse.Namespace) -> dict[str, Any]:
    """The flags that were given, as keywords for `train`."""
    return _given(args, _TRAINING)


def decoding_options(args: argparse.Namespace) -> dict[str, Any]:
    """The flags that were given, as keywords for `Model.with_decoding`."""
    return _given(args, DECODING)


def _given(args: argparse.Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(args, name, None)) is not None}
