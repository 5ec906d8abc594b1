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
"""Its other models cannot rank words after a context that they have not seen."""

_START = "<s>"


def train_all(sentences: Sequence[list[str]], k: int) -> dict[str, "NltkPredictor"]:
    """The models share their counts."""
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
        """The best words at each place in a sentence."""
        padded = [_START, _START, *words]
        return [self._ranked(tuple(padded[i : i + 2]))[: self._k] for i in range(len(words))]

    def _ranked(self, context: Context) -> list[str]:
        """Words not seen here keep the shorter context's order, so only its first can matter."""
        if context not in self._rankings:
            seen = self.model.context_counts(context)
            others = (w for w in self._ranked(context[1:]) if w not in seen) if context else ()
            self._rankings[context] = sorted(
                [*seen, *islice(others, self._k)],
                key=lambda w: -self.model.unmasked_score(w, context),
            )
        return self._rankings[context]


def _tabulate_continuations(estimator: Any, ngrams: list[Context]) -> None:
    """NLTK goes through the whole model for each score. This gives the same counts at once."""
    ends = Counter(ngram[1:] for ngram in set(ngrams) if len(ngram) > 1)
    totals = Counter(end[:-1] for end in ends.elements())
    estimator._continuation_counts = lambda word, context=(): (
        ends[*context, word],
        totals[context],
    )
