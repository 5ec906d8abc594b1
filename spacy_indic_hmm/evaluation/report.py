"""Results as JSON and as tables. The text and the web page show the same tables."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import fmean, stdev
from typing import Any

from spacy_indic_hmm.corpus.layers.outcomes import Outcome
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.evaluation.bootstrap import SAMPLES, Difference, paired_bootstrap
from spacy_indic_hmm.evaluation.results import Result
from spacy_indic_hmm.evaluation.tables import Figures, markdown, percent

COMPARISON = f"The second system less the first, by a paired bootstrap of {SAMPLES:,} samples"

_CONFUSIONS_SHOWN = 10


class Report:
    """Presents `results`: those of one system, or of two systems that are compared."""

    def __init__(self, results: Sequence[Result]) -> None:
        self.results = results
        for result in results:
            if not result.outcomes:
                raise IndicHmmError(
                    f"There is nothing to score: {result.name} gives no kind of label that the "
                    f"gold corpus has. {' '.join(result.warnings) or 'Check the columns of both.'}"
                )
        if len(results) == 2 and not self._shared():
            raise IndicHmmError("The two systems have no task in common. Score each alone.")

    @cached_property
    def differences(self) -> dict[str, Difference]:
        first, second = self.results[0].outcomes, self.results[-1].outcomes
        return {key: paired_bootstrap(first[key], second[key]) for key in self._shared()}

    def _shared(self) -> list[str]:
        first, *others = self.results
        return [key for key in first.outcomes if others and key in others[0].outcomes]

    def comparison_rows(self) -> list[Figures]:
        return [
            {
                "task": _heading(key),
                "first": percent(self.results[0].outcomes[key].score),
                "second": percent(self.results[1].outcomes[key].score),
                "difference": percent(gap.difference),
                "95% interval": f"{100 * gap.low:.2f} to {100 * gap.high:.2f}",
                "p": f"{gap.p_value:.4f}",
            }
            for key, gap in self.differences.items()
        ]

    def to_json(self) -> dict[str, Any]:
        systems = list(map(_result_json, self.results))
        if len(systems) == 1:
            return systems[0]
        comparison = {key: gap._asdict() for key, gap in self.differences.items()}
        return {"systems": systems, "comparison": comparison}

    def to_text(self) -> str:
        blocks = [block for result in self.results for block in _result_text(result)]
        if self.differences:
            blocks += [f"# {COMPARISON}", markdown(self.comparison_rows())]
        return "\n\n".join(blocks) + "\n"


def _heading(key: str) -> str:
    return "Word languages" if key == "languages" else key.replace("_", " ").capitalize()


def title(result: Result, key: str) -> str:
    """Give the heading for the outcome `key` of `result`, noting any tagset or gold languages."""
    notes = []
    if key == "tags" and (result.target.tagset or result.target.layer == "upos"):
        notes.append(result.target.tagset or "upos")
    if key in ("tags", "chunks") and result.given_languages:
        notes.append("given gold languages")
    return ", ".join([_heading(key), *notes])


def summary_rows(result: Result) -> list[Figures]:
    """Give the summary table of `result`: a row for each main measure of each task."""
    return [
        {"task": title(result, key), "measure": name, "%": percent(share) if n else None, "of": n}
        for key, outcome in result.outcomes.items()
        for name, share, n in outcome.headlines()
    ]


def fold_rows(result: Result) -> list[Figures]:
    """Give a row for each task of `result`: each fold's score, their mean and standard deviation.

    There are no rows unless the result is from cross-validation.
    """
    rows: list[Figures] = []
    for key in result.outcomes if result.folds else ():
        found = {f"fold {n}": fold[key] for n, fold in enumerate(result.folds, 1) if key in fold}
        spread = stdev(found.values()) if len(found) > 1 else 0.0
        shares = found | {"mean": fmean(found.values()), "sd": spread}
        rows.append({"task": _heading(key)} | {name: percent(x) for name, x in shares.items()})
    return rows


def label_rows(outcome: Outcome) -> list[Figures]:
    """Give the table of precision, recall and F1 for each label of `outcome`."""
    return [
        {
            "label": label or "(boundaries)",
            "precision": percent(matches.precision),
            "recall": percent(matches.recall),
            "F1": percent(matches.f1),
            "in gold": matches.gold,
        }
        for label, matches in outcome.listed.items()
    ]


def confusion_rows(outcome: Outcome, most: int | None = _CONFUSIONS_SHOWN) -> list[Figures]:
    """Give the errors of `outcome`, commonest first: up to `most` rows, or all if that is None."""
    errors = [(pair, n) for pair, n in outcome.confusion.items() if pair[0] != pair[1]]
    errors.sort(key=lambda error: (-error[1], error[0]))
    return [{"gold": a, "predicted": b, "count": n} for (a, b), n in errors[:most]]


def _result_text(result: Result) -> Iterator[str]:
    yield f"# {result.name}"
    yield markdown(summary_rows(result))
    if result.folds:
        yield markdown(fold_rows(result))
    for key, outcome in result.outcomes.items():
        yield f"## {title(result, key)}"
        yield from map(markdown, filter(None, [label_rows(outcome), confusion_rows(outcome)]))


def _result_json(result: Result) -> dict[str, Any]:
    words = next(iter(result.outcomes.values())).words
    return {
        "system": result.name,
        "sentences": len(words),
        "words": sum(map(len, words)),
        "layer": result.target.layer,
        "tagset": result.target.tagset,
        "given_languages": result.given_languages,
        **{key: _outcome_json(outcome) for key, outcome in result.outcomes.items()},
        **({"folds": result.folds} if result.folds else {}),
        "warnings": result.warnings,
    }


def _outcome_json(outcome: Outcome) -> dict[str, Any]:
    return outcome.to_json() | {"confusions": confusion_rows(outcome, None)}
