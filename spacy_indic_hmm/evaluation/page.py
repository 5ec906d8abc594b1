"""The report as one web page, with no scripts and no external files."""

from bisect import bisect
from collections import Counter, defaultdict
from heapq import nlargest
from importlib.resources import files
from itertools import accumulate, chain
from typing import Any, NamedTuple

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
            totals[gold] += n
            totals.setdefault(predicted, 0)
        listed = (
            row[side] for row in report.confusion_rows(outcome) for side in ("gold", "predicted")
        )
        by_count = [label for label, _ in totals.most_common()]
        shown = set(list(dict.fromkeys([*listed, *by_count]))[:MOST_LABELS])
        self.columns = [label for label in by_count if label in shown]
        self.rows = [label for label in self.columns if totals[label]]
        self.hidden = len(totals) - len(shown)
        worst = max((n for (gold, predicted), n in counts.items() if gold != predicted), default=1)
        examples = _examples(outcome, shown)
        self.cells = {}
        for number, ((gold, predicted), n) in enumerate(counts.items()):
            if gold in shown and predicted in shown:
                share = n / totals[gold]
                heat = share if gold == predicted else (n / worst) ** 0.5
                self.cells[gold, predicted] = HeatCell(
                    number, n, share, heat, examples[gold, predicted]
                )


def _examples(outcome: Outcome, shown: set[Any]) -> dict[tuple[str, str], list[Excerpt]]:
    """Choose the excerpts for each cell: its commonest words first, before any word is repeated."""
    tokens: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    layers = map(chain.from_iterable, (outcome.gold, outcome.predicted, outcome.words))
    for token, key in enumerate(zip(*layers, strict=True)):
        tokens[key].append(token)
    by_cell: dict[tuple[str, str], list[list[int]]] = defaultdict(list)
    for (gold, predicted, _), own in tokens.items():
        if gold in shown and (predicted or NO_LABEL) in shown:
            by_cell[gold, predicted or NO_LABEL].append(own)
    starts, examples = [0, *accumulate(map(len, outcome.words))], {}
    for (gold, predicted), by_word in by_cell.items():
        most = _EXAMPLES_IF_RIGHT if gold == predicted else _EXAMPLES
        words = nlargest(most, by_word, key=len)
        chosen = [found[turn] for turn in range(most) for found in words if turn < len(found)]
        places = ((bisect(starts, token) - 1, token) for token in chosen[:most])
        examples[gold, predicted] = [_example(outcome, s, token - starts[s]) for s, token in places]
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
