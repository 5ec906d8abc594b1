"""indic-hmm models"""

import argparse
import json
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from spacy_indic_hmm.detection import detector
from spacy_indic_hmm.model import bundled, storage
from spacy_indic_hmm.tasks import Transliterator

_NO_LICENCE = "none stated"
_INDENT = 14
_WIDTH = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indic-hmm models` to `parser`, the command's own subparser."""
    parser.add_argument(
        "models",
        nargs="*",
        metavar="MODEL",
        help="print the cards of these bundled models or files (default: list the bundled models)",
    )
    parser.add_argument(
        "--json",
        action="store_true",
        help="print whole cards, as one JSON object keyed by model name",
    )


def run(args: argparse.Namespace) -> None:
    """List the bundled models, or print model cards. `args` is the parsed command line."""
    names = args.models or [*bundled.names(), *bundled.transliterators(), detector.BUNDLED]
    cards = {name: _describe(name) for name in names}
    if args.json:
        print(json.dumps(_without_infinities(cards), ensure_ascii=False, indent=2))
    elif args.models:
        print("\n\n".join(_card(name, card) for name, card in cards.items()))
    else:
        print(_table(cards))
        print(f"\nFor corpora, scores and labels: indic-hmm models NAME\n{storage.HOW_TO_TRAIN}")


def _describe(name: str) -> dict[str, Any]:
    """A detector's card is shown like a model's, with its languages as the labels of a task."""
    if name != detector.BUNDLED and not detector.is_detector(name):
        return storage.describe(name)
    found = detector.LanguageDetector.load(name)
    return found.card | {"tasks": {"detector": {"labels": found.languages, "options": {}}}}


def _without_infinities(cards: Mapping[str, Any]) -> Any:
    """Turn infinite values, such as an unlimited beam, into strings: JSON has no such number."""
    return json.loads(json.dumps(cards), parse_constant=str)


def _table(cards: Mapping[str, Mapping[str, Any]]) -> str:
    rows = [["model", "language", "tasks", "licence"]]
    for name, card in cards.items():
        licence = card.get("licence") or _NO_LICENCE
        rows.append([name, str(card.get("language", "")), ", ".join(card["tasks"]), str(licence)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _card(name: str, card: Mapping[str, Any]) -> str:
    lines = [str(card.get("name") or name)]
    for heading, value in _entries(card):
        for text in _lines(value):
            start = f"  {heading}".ljust(_INDENT - 1) + " "
            lines += textwrap.wrap(
                text,
                _WIDTH,
                initial_indent=start,
                subsequent_indent=" " * (_INDENT + 2),
                break_long_words=False,
                break_on_hyphens=False,
            )
            heading = ""
    return "\n".join(lines)


def _entries(card: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    yield "about", card.get("description")
    yield "language", card.get("language")
    yield "licence", card.get("licence") or _NO_LICENCE
    yield "base", card.get("base")
    yield "unadapted", ", ".join(_lines(card.get("unadapted"))) or None
    yield "borrows", card.get("borrows")
    yield "teacher", card.get("teacher")
    yield "corpora", card.get("corpora")
    yield "trained on", _size(card.get("trained_on"))
    yield "scores", card.get("scores")
    yield "left out", left_out(card) or None
    yield "added", card.get("added_labels")
    for name, task in card["tasks"].items():
        if name == Transliterator.name:  # It has no labels.
            continue
        labels = " ".join(task["labels"]) or "boundaries only"
        yield name, ": ".join(filter(None, [task["options"].get("method"), labels]))


def left_out(card: Mapping[str, Any]) -> list[str]:
    """Give a line for each test set in a model's `card`, saying how many sentences went unscored.

    A test sentence is left out when it nearly repeats a training sentence.
    """
    tests = card.get("tests")
    return [
        f"{name}: {size.get('left out')} of {size.get('sentences')} sentences nearly repeat what "
        "was learned"
        for name, size in (tests.items() if isinstance(tests, dict) else ())
        if isinstance(size, dict)
    ]


def _size(size: Any) -> Any:
    if isinstance(size, dict) and all(isinstance(count, int) for count in size.values()):
        return ", ".join(f"{count:,} {unit}" for unit, count in size.items())
    return size


def _lines(value: Any) -> list[str]:
    """Give a card's field as lines of text. Users write cards, so a field may be any JSON value."""
    if isinstance(value, dict):
        return [f"{key}: {' '.join(_lines(item))}" for key, item in value.items()]
    if isinstance(value, list):
        return [_corpus(item) if isinstance(item, dict) else str(item) for item in value]
    return [] if value is None else [str(value)]


def _corpus(corpus: Mapping[str, Any]) -> str:
    makers = corpus.get("makers") and f", by {', '.join(_lines(corpus['makers']))}"
    terms = corpus.get("licence") or _NO_LICENCE
    conflict = corpus.get("conflict") and f"; but {corpus['conflict']}"
    return f"{corpus.get('name', 'a corpus')}{makers or ''} ({terms}{conflict or ''})"
