"""The report as one web page, with no scripts and no external files."""

from collections import Counter, defaultdict
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from spacy_indic_hmm.corpus.layers.matches import NO_LABEL
from spacy_indic_hmm.corpus.layers.outcomes import Outcome
from spacy_indic_hmm.evaluation import report

MOST_LABELS = 50
_EXAMPLES = 8
_EXAMPLES_IF_RIGHT = 3
_CONTEXT = 12
"""Words shown on either side."""
_LONGEST_WORD = 80


class Excerpt(NamedTuple):
    """A `word` in its context, and whether it was `unknown` to the model."""

    before: str
    word: str
    after: str
    unknown: bool


class HeatCell(NamedTuple):
    """One pair of gold and predicted labels: how many `words` have it, and some `examples`."""

    number: int
    """Identifies the cell in the page's links."""
    words: int
    share: float
    """`words` as a share of all the words with this gold label."""
    heat: float
    """The strength of the cell's colour, from 0 to 1."""
    examples: list[Excerpt]


class HeatMap:
    """The confusion matrix of `outcome`, laid out for the page.

    It shows at most `MOST_LABELS` labels: the labels in the commonest errors, and then the
    commonest labels. `hidden` counts the labels that are left out.
    """

    def __init__(self, outcome: Outcome) -> None:
        counts = outcome.confusion
        totals = Counter[str]()
        for (gold, predicted), n in counts.items():
            totals.update({gold: n})
            totals.update({predicted: 0})
        listed = (
            row[side] for row in report.confusion_rows(outcome) for side in ("gold", "predicted")
        )
        by_count = [label for label, _ in totals.most_common()]
        shown = set(list(dict.fromkeys([*listed, *by_count]))[:MOST_LABELS])
        self.columns = [label for label in by_count if label in shown]
        self.rows = [label for label in self.columns if totals[label]]
        self.hidden = len(totals) - len(shown)
        worst = max((n for (gold, predicted), n in counts.items() if gold != predicted), default=1)
        examples = _examples(outcome)
        self.cells = {}
        for number, ((gold, predicted), n) in enumerate(counts.items()):
            if gold in shown and predicted in shown:
                share = n / totals[gold]
                heat = share if gold == predicted else (n / worst) ** 0.5
                self.cells[gold, predicted] = HeatCell(
                    number, n, share, heat, examples[gold, predicted]
                )


def _examples(outcome: Outcome) -> dict[tuple[str, str], list[Excerpt]]:
    """Choose the excerpts for each cell: its commonest words first, before any word is repeated."""
    places: dict[tuple[str, str], dict[str, list[tuple[int, int]]]] = defaultdict(dict)
    for s, sentence in enumerate(zip(outcome.words, outcome.gold, outcome.predicted, strict=True)):
        for i, (word, gold, predicted) in enumerate(zip(*sentence, strict=True)):
            if gold:
                places[gold, predicted or NO_LABEL].setdefault(word, []).append((s, i))
    examples = {}
    for (gold, predicted), by_word in places.items():
        most = _EXAMPLES_IF_RIGHT if gold == predicted else _EXAMPLES
        words = sorted(by_word.values(), key=len, reverse=True)[:most]
        chosen = [found[turn] for turn in range(most) for found in words if turn < len(found)]
        examples[gold, predicted] = [_example(outcome, *place) for place in chosen[:most]]
    return examples


def _example(outcome: Outcome, sentence: int, index: int) -> Excerpt:
    words, start, end = outcome.words[sentence], max(index - _CONTEXT, 0), index + 1 + _CONTEXT
    before = ["…"] * (start > 0) + words[start:index]
    after = words[index + 1 : end] + ["…"] * (end < len(words))
    unknown = bool(outcome.known and not outcome.known[sentence][index])
    return Excerpt(_joined(before), _joined([words[index]]), _joined(after), unknown)


def _joined(words: list[str]) -> str:
    return " ".join(w if len(w) <= _LONGEST_WORD else f"{w[:_LONGEST_WORD]}…" for w in words)


def render(findings: report.Report) -> str:
    """Give the HTML of the page for the report `findings`."""
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string((files(__package__) / "page.html").read_text("utf-8"))
    return template.render(findings=findings, report=report, HeatMap=HeatMap)
