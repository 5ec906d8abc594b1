"""The flags of training and decoding. Each flag sets the Python option of the same name.

No flag has a default here, so an option that is not given is left to the base model or to the
estimator.
"""

import argparse
from collections.abc import Iterable
from dataclasses import Field, fields
from typing import Any

from spacy_indic_hmm.estimators.options import DECODING, Options, TypedOptions
from spacy_indic_hmm.model.model import setting_names
from spacy_indic_hmm.tasks import TASKS
from spacy_indic_hmm.teacher.options import TeacherOptions

DECODING_FLAGS = ("lexicon", *DECODING)


def comma_list(text: str) -> list[str]:
    """Split `text`, a flag's value, at commas and whitespace."""
    return text.replace(",", " ").split()


def positive(text: str) -> int:
    """Parse `text`, a flag's value, as a whole number from 1 up."""
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def add_tasks_option(group: argparse._ActionsContainer, default: str) -> None:
    """Add --tasks to `group`. `default` tells the help's reader which tasks run without it."""
    group.add_argument(
        "--tasks",
        type=comma_list,
        metavar="NAMES",
        help=f"one or more of {','.join(TASKS)} (default: {default})",
    )


def add_detector_options(group: argparse._ActionsContainer) -> None:
    """Add --languages and --detector to `group`."""
    group.add_argument(
        "--languages",
        type=comma_list,
        metavar="CODES",
        help="the languages that a text may be in, as in hi,mr,en (default: any)",
    )
    group.add_argument("--detector", metavar="FILE", help="your own language detector")


def add_decoding_options(parser: argparse.ArgumentParser) -> None:
    """Add --lexicon, --decoder and --beam to `parser`. They also apply to a trained model."""
    group = parser.add_argument_group("decoding")
    group.add_argument(
        "--lexicon", metavar="FILE", help="words or phrases, each with the tag that it must get"
    )
    add_flags(group, (one for one in fields(Options) if one.name in DECODING), shows_default=False)


def add_settings(group: argparse._ActionsContainer) -> None:
    """Add to `group` a flag for each run-time setting of a task, such as --confidence.

    The decoding flags are left to `add_decoding_options`.
    """
    for one in _fields_of(type(task.settings) for task in TASKS.values()):
        if one.default is False:
            group.add_argument(flag(one.name), action="store_true", help=one.metadata["help"])
        else:
            add_flags(group, [one], shows_default=True)


def add_training_options(parser: argparse.ArgumentParser) -> None:
    """Add to `parser` a flag for every option of `model.training.train`, decoding included."""
    group = parser.add_argument_group("training")
    add_tasks_option(group, "every task that the corpus has labels for")
    group.add_argument(
        "--layer",
        choices=("tags", "upos"),
        help="which of a corpus's two tag columns to learn (default: its own tags)",
    )
    group.add_argument("--base", metavar="MODEL", help="adapt this bundled model or file")
    group.add_argument(
        "--unlabelled",
        action="append",
        metavar="FILE",
        help="text for word vectors, and for a teacher to label; repeatable",
    )
    add_flags(
        group, (one for one in fields(Options) if one.name not in DECODING), shows_default=True
    )
    teaching = parser.add_argument_group("learning from a teacher")
    teaching.add_argument(
        "--teacher",
        metavar="MODEL",
        help="a transformer to fine-tune: a name on Hugging Face, or a folder",
    )
    add_flags(teaching, fields(TeacherOptions), shows_default=True)
    for own in dict.fromkeys(
        x for task in TASKS.values() for x in task.options if x is not Options
    ):
        names = ", ".join(name for name, task in TASKS.items() if own in task.options)
        add_flags(
            parser.add_argument_group(f"training the {names}"), fields(own), shows_default=False
        )
    add_decoding_options(parser)


def _fields_of(sets: Iterable[type[TypedOptions]]) -> list[Field[Any]]:
    return list({one.name: one for options in sets for one in fields(options)}.values())


def add_flags(
    group: argparse._ActionsContainer, options: Iterable[Field[Any]], shows_default: bool
) -> None:
    """Add to `group` a flag for each of `options`, which are fields of a `TypedOptions` class.

    With `shows_default`, each flag's help ends with the option's default value.
    """
    for one in options:
        rules, default = one.metadata, one.default
        summary = ": ".join(filter(None, [rules["method"], rules["help"]]))
        summary += f" (default: {default})" * (shows_default and default is not None)
        if isinstance(default, bool):
            group.add_argument(flag(one.name), action=argparse.BooleanOptionalAction, help=summary)
        else:
            parse = type(default) if isinstance(default, int | float) else str
            parse = rules["parse"] if rules["parse"] and rules["choices"] else parse
            group.add_argument(flag(one.name), type=parse, choices=rules["choices"], help=summary)


def flag(name: str) -> str:
    """Give the flag for the option `name`: --chunk-encoding for "chunk_encoding"."""
    return "--from" if name == "input_format" else f"--{name.replace('_', '-')}"


def training_options(args: argparse.Namespace) -> dict[str, Any]:
    """Give the training flags that the user set in `args`, as keyword arguments for `train`."""
    own = (name for task in TASKS.values() for name in task.option_names())
    shared = ("tasks", "layer", "base", "lexicon", "unlabelled", "teacher")
    return _given(args, [*shared, *TeacherOptions.names(), *own])


def settings(args: argparse.Namespace, names: Iterable[str] = ()) -> dict[str, Any]:
    """Give the flags that the user set in `args`, as keyword arguments for `Model.with_options`.

    `names` limits the options to look for. The file of --lexicon is read here.
    """
    given = _given(args, names or setting_names(TASKS))
    if "lexicon" in given:
        from spacy_indic_hmm.tasks.tags.lexicon_files import read_lexicon

        given["lexicon"] = read_lexicon(given["lexicon"])
    return given


def _given(args: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(args, name, None)) is not None}


def add_checksums_option(parser: argparse.ArgumentParser) -> None:
    """Add --skip-checksums to `parser`, to allow corpora that differ from the catalogue's."""
    parser.add_argument(
        "--skip-checksums",
        action="store_true",
        help="use the corpora even if they differ from the copies that the catalogue describes",
    )
