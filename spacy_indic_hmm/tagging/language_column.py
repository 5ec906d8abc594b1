"""The languages that `auto` finds: as a table's column, and as a summary."""

from collections import Counter
from collections.abc import Sequence

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.sheets.cells import Cell
from spacy_indic_hmm.detection.result import counted
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.routing.router import Router
from spacy_indic_hmm.text.languages import UNDETERMINED


def text_headings(model: Annotator) -> list[str]:
    """Give the headings of the columns in which `model` describes a whole text."""
    return ["language"] if isinstance(model, Router) else []


def text_cells(model: Annotator, sentences: Sequence[Sentence]) -> list[Cell]:
    """Give the cells under `text_headings` for the text of the labelled `sentences`."""
    if not isinstance(model, Router):
        return []
    return [(sentences and sentences[0].text_language) or UNDETERMINED]


def summary(model: Annotator, unit: str) -> str:
    """Give `counted` for the texts that `model` has routed, and say which it could not label.

    A single text that has its labels needs no summary.
    """
    if not (isinstance(model, Router) and model.tally):
        return ""
    tally = Counter[str]()
    for (language, _), count in model.tally.items():
        tally[language] += count
    unserved = {x: n for x, n in model.tally.items() if x not in model.shelf.routes}
    names, total = sorted({language for language, _ in unserved}), sum(unserved.values())
    lacking = f" Not labelled, for lack of a model: {total:,} ({', '.join(names)})."
    return counted(tally, unit) + lacking * bool(unserved) if unserved or tally.total() > 1 else ""
