"""The trigram models of `nltk.lm` as next-word predictors, for comparison."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain, islice
from typing import Any

from spacy_indic_hmm.errors import require

Context = tuple[str, ...]

MODELS: dict[str, tuple[str, dict[str, float]]] = {
    "Kneser-Ney": ("KneserNeyInterpolated", {}),
    "Kneser-Ney, discount 0.75": ("KneserNeyInterpolated", {"discount": 0.75}),
    "Kneser-Ney, discount 0.9": ("KneserNeyInterpolated", {"discount": 0.9}),
    "absolute discounting": ("AbsoluteDiscountingInterpolated", {}),
    "Witten-Bell": ("WittenBellInterpolated", {}),
    "stupid backoff": ("StupidBackoff", {}),
}
"""The other models of `nltk.lm` cannot rank words after a context that they have not seen."""

_START = "<s>"


def train_all(sentences: Sequence[list[str]], k: int) -> dict[str, "NltkPredictor"]:
    """Train each of `MODELS` on `sentences`, as a predictor that suggests `k` words.

    The models share one set of n-gram counts.
    """
    lm = require("nltk.lm", "The comparison")
    padded = [[_START, _START, *words] for words in sentences]
    ngrams = [
        tuple(words[end - n : end])
        for words in padded
        for end in range(3, len(words) + 1)
        for n in (1, 2, 3)
    ]
    shared = {"vocabulary": lm.Vocabulary(chain(*padded)), "counter": lm.NgramCounter([ngrams])}
    predictors = {}
    for name, (kind, settings) in MODELS.items():
        model = getattr(lm, kind)(order=3, **shared, **settings)
        if kind == "KneserNeyInterpolated":
            _tabulate_continuations(model.estimator, ngrams)
        predictors[name] = NltkPredictor(model, k)
    return predictors


class NltkPredictor:
    """Gives the `k` best words of a trained `nltk.lm` `model`."""

    def __init__(self, model: Any, k: int) -> None:
        self.model, self._k = model, k
        model.unmasked_score = cache(model.unmasked_score)  # It recurses to shorter contexts.
        self._rankings: dict[Context, list[str]] = {}

    def suggestions(self, words: list[str]) -> list[list[str]]:
        """Give the best guesses for each of a sentence's `words`, from the two words before it."""
        padded = [_START, _START, *words]
        return [self._ranked(tuple(padded[i : i + 2]))[: self._k] for i in range(len(words))]

    def _ranked(self, context: Context) -> list[str]:
        """Rank the candidates for the word after `context`.

        Words never seen after `context` keep the order that the shorter context gives them, so only
        the first `k` of those words need scoring.
        """
        if context not in self._rankings:
            seen = self.model.context_counts(context)
            others = (w for w in self._ranked(context[1:]) if w not in seen) if context else ()
            self._rankings[context] = sorted(
                [*seen, *islice(others, self._k)],
                key=lambda w: -self.model.unmasked_score(w, context),
            )
        return self._rankings[context]


def _tabulate_continuations(estimator: Any, ngrams: list[Context]) -> None:
    """Precompute Kneser-Ney's continuation counts. NLTK would scan the model for every score."""
    ends = Counter(ngram[1:] for ngram in set(ngrams) if len(ngram) > 1)
    totals = Counter(end[:-1] for end in ends.elements())
    estimator._continuation_counts = lambda word, context=(): (
        ends[*context, word],
        totals[context],
    )
