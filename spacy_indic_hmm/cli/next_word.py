"""indic-hmm next-word"""

import argparse
import json
import sys
from collections.abc import Iterator

from spacy_indic_hmm import corpus
from spacy_indic_hmm.cli import streams, texts
from spacy_indic_hmm.cli.options import comma_list, positive
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.texts import sentences_of
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.evaluation.next_word import Guesses
from spacy_indic_hmm.evaluation.tables import markdown, percent
from spacy_indic_hmm.files import atomic_write
from spacy_indic_hmm.model import storage as models
from spacy_indic_hmm.next_word import storage
from spacy_indic_hmm.next_word.predictor import Predictor
from spacy_indic_hmm.tagging.inputs import read_batches
from spacy_indic_hmm.text.tokens import tokenize


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm next-word` to `parser`, the command's own subparser."""
    actions = parser.add_subparsers(dest="action", required=True)
    train = actions.add_parser("train", help="learn from text or from a tagged corpus")
    predict = actions.add_parser("predict", help="suggest the next word, or complete one")
    evaluate = actions.add_parser(
        "evaluate", help="measure how often the actual next word is suggested"
    )
    for action in (train, evaluate):
        action.add_argument("corpora", nargs="+", metavar="CORPUS", help="corpora or plain text")
        action.set_defaults(text=None)
        texts.add_rule_options(action)
        streams.add_input_options(action)
    for action in (predict, evaluate):
        action.add_argument(
            "--model", "-m", required=True, metavar="FILE", help="a model made by next-word train"
        )
        action.add_argument(
            "--top", "-k", type=positive, default=5, help="how many words to suggest (default: 5)"
        )
        action.add_argument(
            "--rerank",
            action="store_true",
            help="favour words similar to the recent content words (English WordNet)",
        )
        action.add_argument("--json", action="store_true", help="give a line of JSON")
    _add_training(train)
    predict.add_argument(
        "text", nargs="*", help="the words so far (default: each line of standard input)"
    )
    predict.add_argument("--prefix", default="", help="what has been typed of the next word")
    evaluate.add_argument(
        "--similar", action="store_true", help="also give credit for synonyms (English WordNet)"
    )


def _add_training(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--output",
        "-o",
        required=True,
        metavar="FILE",
        help="the model to write, such as words.hmm",
    )
    parser.add_argument(
        "--use-tags",
        action=argparse.BooleanOptionalAction,
        help="use part-of-speech tags (default: if the text has any)",
    )
    parser.add_argument("--tagger", metavar="MODEL", help="tag the text with this model first")
    parser.add_argument(
        "--content-only",
        action="store_true",
        help="predict only nouns, verbs, adjectives and adverbs",
    )
    parser.add_argument(
        "--content-tags", type=comma_list, metavar="TAGS", help="the tags of content words"
    )


def run(args: argparse.Namespace) -> None:
    """Train, use or evaluate a next-word model, as `args`, the parsed command line, asks."""
    {"train": _train, "predict": _predict, "evaluate": _evaluate}[args.action](args)


def _sentences(args: argparse.Namespace) -> Iterator[Sentence]:
    reading = texts.input_options(args)
    for batch in read_batches(reading.open(args.corpora), reading):
        yield from sentences_of(batch, reading.rules)


def _train(args: argparse.Namespace) -> None:
    taggers = [models.locate(args.tagger)] if args.tagger else []
    streams.protect_inputs(
        args.output, [*args.corpora, *taggers, *filter(None, [args.abbreviations])]
    )
    if args.output == "-":
        raise IndicHmmError("A model is binary. Name a file with --output.")
    with atomic_write(args.output) as file:
        predictor = Predictor.train(
            _sentences(args),
            use_tags=args.use_tags,
            content_only=args.content_only,
            content_tags=args.content_tags,
            tagger=models.load(args.tagger, ["tagger"]) if args.tagger else None,
        )
        file.write(storage.to_bytes(predictor))
    tags = "with" if predictor.reading.tagger else "without"
    print(
        f"Saved {args.output}: {len(predictor.vocabulary):,} words, {tags} tags.", file=sys.stderr
    )


def _predict(args: argparse.Namespace) -> None:
    predictor = storage.load(args.model)
    typed = (line for source in corpus.open_sources("-") for line in source.lines())
    for number, text in enumerate([" ".join(args.text)] if args.text else typed):
        best = predictor.predict(
            tokenize(text)[0], args.top, prefix=args.prefix, rerank=args.rerank
        )
        if args.json:
            print(json.dumps(dict(best), ensure_ascii=False), flush=True)
        else:
            lines = "".join(f"{word}\t{share:.4g}\n" for word, share in best)
            print("\n" * bool(number) + lines, end="", flush=True)


def _evaluate(args: argparse.Namespace) -> None:
    text = (sentence.words for sentence in _sentences(args))
    guesses = Guesses.of(storage.load(args.model), text, args.top, rerank=args.rerank)
    shares = {f"top {k}": guesses.outcome(k).score for k in (1, args.top)}
    if args.similar:
        shares[f"top {args.top} or similar"] = guesses.outcome(args.top, similar=True).score
    size = {"words": sum(map(len, guesses.words))}
    if args.json:
        print(json.dumps(size | {name.replace(" ", "_"): x for name, x in shares.items()}))
    else:
        print(markdown([size | {name: percent(x) for name, x in shares.items()}]))
