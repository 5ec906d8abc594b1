"""The language of each word, and what follows from it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.tasks import feature_sets
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.ruled import Punctuation, RuledLabeller
from spacy_indic_hmm.tasks.sequence import NOISY_RATE, SequenceTask

SYMBOLS = "univ"
UNDETERMINED = "und"
"""ISO 639's code, which words get in a script that the model never learned."""
NEUTRAL = frozenset(
    {"univ", "ne", "acro", "undef", "rest", "other", "oth", "o", "n", "r", "mixed", "mix", "m"}
)
"""The labels, in lower case, that public corpora give to words of no one language."""


@dataclass(eq=False)
class LanguageIdentifier(SequenceTask):
    """Gives each word its language, in context."""

    name, layer = "langid", "langs"
    features, rate = feature_sets.LANGUAGE_IDENTIFIER, NOISY_RATE

    def __post_init__(self) -> None:
        symbols = Punctuation([SYMBOLS], [SYMBOLS], SYMBOLS) if SYMBOLS in self.labels else None
        self.ruled = RuledLabeller(self.labeller, UNDETERMINED, symbols)

    def predict(self, batch: Batch) -> None:
        given = Column.of_rows(batch.given[self.layer]) if self.layer in batch.given else None
        if given is None or not set(given.names) <= set(self.ruled.names):
            given = self.ruled.decode(batch, (), self.constraints(batch))
        batch.found[self.layer] = given


def language_runs(languages: Iterable[str | None]) -> list[tuple[int, int, str]]:
    """(start, end, language) of each stretch in one language. Names and symbols do not end one."""
    runs: list[tuple[int, int, str]] = []
    for index, language in enumerate(languages):
        if language and language.lower() not in NEUTRAL:
            start = runs.pop()[0] if runs and runs[-1][2] == language else index
            runs.append((start, index + 1, language))
    return runs


def code_mixing_index(languages: Iterable[str | None]) -> float:
    """The percentage of words outside the main language, not counting names and symbols.

    This is the index of Das and Gambäck (2014): 0 for one language, 50 for two in equal parts.
    """
    counts = Counter(label for label in languages if label and label.lower() not in NEUTRAL)
    return 100 * (1 - max(counts.values()) / counts.total()) if counts else 0.0
