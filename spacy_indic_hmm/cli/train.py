"""indic-hmm train"""

import argparse
import sys
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy_indic_hmm.cli import options, streams
from spacy_indic_hmm.corpus import STANDARD_STREAM
from spacy_indic_hmm.corpus.conversion import change_tagset
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import atomic_write
from spacy_indic_hmm.model import Model, storage, transliteration
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.spelling.pair_files import read_pair_files
from spacy_indic_hmm.tasks import Transliterator

_CARD_FIELDS = {
    "name": "the model's name (default: the name of the output file)",
    "language": "the model's language, such as hi or hi_en",
    "description": "a line about the model",
    "licence": "the model's licence; a base model's licence is listed too",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm train` to `parser`, the command's own subparser."""
    parser.add_argument(
        "corpora", nargs="*", metavar="CORPUS", help="files or folders, or - for standard input"
    )
    parser.add_argument(
        "--output", "-o", required=True, metavar="FILE", help="the model to write, such as my.hmm"
    )
    streams.add_tagset_options(parser, "first map the corpus's tags to this tagset")
    streams.add_input_options(parser)
    options.add_training_options(parser)
    card = parser.add_argument_group("card")
    for name, summary in _CARD_FIELDS.items():
        flags = ["--licence", "--license"] if name == "licence" else [f"--{name}"]
        card.add_argument(*flags, help=summary)


def run(args: argparse.Namespace) -> None:
    """Train or amend a model, and save it. `args` is the parsed command line."""
    streams.check_tagset_options(args)
    _check_output(args)
    fields = {name: value for name in _CARD_FIELDS if (value := getattr(args, name))}
    # The output is opened first, so that an unwritable path costs no training time.
    with atomic_write(args.output) as file:
        make = _trained if args.corpora else _amended
        model = _transliterator(args) if Transliterator.name in (args.tasks or ()) else make(args)
        card = _card_with(model.card, {"name": Path(args.output).stem, **fields})
        file.write(storage.to_bytes(replace(model, card=card)))
    tasks = (
        name + f" ({len(task.labels)} labels)" * bool(task.labels) for name, task in model.items()
    )
    print(f"Saved {args.output}: {', '.join(tasks)}.", file=sys.stderr)
    if args.corpora and (unadapted := card.get("unadapted")):
        print(f"Kept from the base, unadapted: {', '.join(unadapted)}.", file=sys.stderr)


def _check_output(args: argparse.Namespace) -> None:
    if args.output in (STANDARD_STREAM, "") or args.output.endswith("/"):
        raise IndicHmmError("A model is one binary file. Name it, as in --output my.hmm.")
    base = args.base and storage.locate(args.base)
    others = filter(None, [base, args.lexicon, *(args.unlabelled or ())])
    streams.protect_inputs(args.output, [*args.corpora, *others])
    # `--output *.conllu` would take the first corpus for the output.
    path = Path(args.output)
    is_taken = path.suffix != ".hmm" and path.is_file() and path.stat().st_size
    if is_taken and not _is_model(path):
        raise IndicHmmError(f"{path} exists and is not a model. Choose a name such as my.hmm.")


def _is_model(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, "model.json").exists()


def _transliterator(args: argparse.Namespace) -> Model:
    given = options.training_options(args)
    if extra := sorted(given.keys() - {"tasks", "base", "unlabelled", "lexicon"}):
        raise IndicHmmError(f"A transliterator has no {options.flag(extra[0])}.")
    if len(given.pop("tasks")) > 1:
        raise IndicHmmError("A transliterator learns from its own kind of file. Train it alone.")
    if args.corpora or "unlabelled" in given:
        return transliteration.train(read_pair_files(args.corpora, args.encoding), **given)
    if given.keys() != {"base", "lexicon"}:
        raise IndicHmmError("Name a file of pairs, or give --base and --lexicon.")
    return _unscored(transliteration.choosing(transliteration.load(args.base), args.lexicon), args)


def _trained(args: argparse.Namespace) -> Model:
    sentences = streams.read_corpora(args, args.corpora)
    if args.tagset:
        sentences = change_tagset(sentences, args.tagset, args.from_tagset, strict=args.strict)
    given, corpus = options.training_options(args), list(track(sentences, "Reading", "sentences"))
    return train(corpus, **given)


def _amended(args: argparse.Namespace) -> Model:
    given = options.training_options(args)
    if "base" not in given or len(given) == 1:
        raise IndicHmmError(
            "Name a corpus to train on, or give --base and --lexicon to add a word list to a model."
        )
    if extra := sorted(given.keys() - {"base", *options.DECODING_FLAGS}):
        raise IndicHmmError(f"{options.flag(extra[0])} needs a corpus to train on.")
    model = storage.load(args.base).with_options(**options.settings(args, options.DECODING_FLAGS))
    return _unscored(model, args)


def _unscored(model: Model, args: argparse.Namespace) -> Model:
    """Drop the card's scores, which were measured without the new word list or decoding options."""
    card = {key: value for key, value in model.card.items() if key not in ("scores", "tests")}
    return replace(model, card={**card, "base": card.get("name") or Path(args.base).stem})


def _card_with(card: dict[str, Any], fields: dict[str, str]) -> dict[str, Any]:
    """Add the user's `fields` to `card`. A new licence does not replace the base model's."""
    new = card | fields
    if card.get("licence") not in (None, new.get("licence")):
        new["licence"] += f"; its base {card.get('base')}: {card['licence']}"
    return new
