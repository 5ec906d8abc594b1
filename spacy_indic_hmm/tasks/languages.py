"""The language of each word, and what follows from it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from spacy_indic_hmm.corpus.sentence import Labels, Sentence
from spacy_indic_hmm.estimators.dataset import Constraints, Dataset
from spacy_indic_hmm.estimators.labeller import Labeller, Recipe
from spacy_indic_hmm.estimators.vectors import WordVectors
from spacy_indic_hmm.tasks import feature_sets, task
from spacy_indic_hmm.tasks.ruled import Punctuation, RuledLabeller

SYMBOLS = "univ"
UNDETERMINED = "und"
"""ISO 639's code, which words get in a script that the model never learned."""
NEUTRAL = frozenset(
    {"univ", "ne", "acro", "undef", "rest", "other", "oth", "o", "n", "r", "mixed", "mix", "m"}
)
"""The labels, in lower case, that public corpora give to words of no one language."""


class LanguageIdentifier:
    def __init__(self, labeller: Labeller) -> None:
        self.labeller, self.labels = labeller, labeller.labels
        symbols = Punctuation([SYMBOLS], [SYMBOLS], SYMBOLS) if SYMBOLS in self.labels else None
        self.ruled = RuledLabeller(labeller, UNDETERMINED, symbols)
        self._masks = {label: labeller.mask([label]) for label in self.labels}
        self._masks = {label.lower(): mask for label, mask in self._masks.items()} | self._masks

    @classmethod
    def train(
        cls,
        sentences: Sequence[Sentence],
        options: Mapping[str, Any],
        vectors: WordVectors | None = None,
        base: "LanguageIdentifier | None" = None,
    ) -> "LanguageIdentifier":
        old = base.labeller if base else None
        words, gold = [s.words for s in sentences], task.layer(sentences, "langs")
        data = Dataset(words, gold, first_labels=old.labels if old else ())
        sets = feature_sets.LANGUAGE_IDENTIFIER
        recipe = Recipe(task.options_for(options, old, task.NOISY_RATE), sets, vectors=vectors)
        return cls(Labeller.train(data, recipe, old))

    def label(
        self, sentences: list[list[str]], given: Sequence[Labels | None] | None = None
    ) -> list[list[str]]:
        """Given labels are kept, apart from those that the model does not know."""
        constraints = self._constraints(task.flatten(given, sentences)) if given else None
        return self.ruled.decode(sentences, (), constraints).named(self.ruled.names)

    def _constraints(self, given: Labels) -> Constraints:
        masks = self._masks
        found = (label and (masks.get(label) or masks.get(str(label).lower())) for label in given)
        return {token: mask for token, mask in enumerate(found) if mask}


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
