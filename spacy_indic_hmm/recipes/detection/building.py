"""Train a language detector, and score it for its card."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean
from typing import Any

from spacy_indic_hmm.detection import learning
from spacy_indic_hmm.detection.detector import LanguageDetector
from spacy_indic_hmm.detection.learning import Counts
from spacy_indic_hmm.detection.table import NAMES, Table
from spacy_indic_hmm.detection.words import LATIN
from spacy_indic_hmm.recipes.cards import credits
from spacy_indic_hmm.recipes.detection.gathering import GatheredWords, Text
from spacy_indic_hmm.recipes.detection.recipe import DetectorRecipe, DetectorTest, Tier
from spacy_indic_hmm.text.languages import ENGLISH, UNDETERMINED

_NAMES = "names"
_SMALLEST = learning.Sizes(ngrams=3_000, words=2_000, order=4)
"""For a script with one language, whose profile matters only when a user adds another."""


def build_detector(recipe: DetectorRecipe, folder: Path) -> LanguageDetector:
    """Build the detector of `recipe` from the corpora in `folder`."""
    data = GatheredWords(recipe, folder)
    tables = tables_of(recipe, data.counts)
    detector, scores, sizes = LanguageDetector.of(tables, {}), {}, {}
    for test, texts, left_out in data.tests():
        size = sum(map(len, texts.values()))
        sizes[test.name] = {"sentences": size + left_out, "left out": left_out}
        about = f"{test.name}, {'development set' if test.development else 'held out'}"
        own = {x: _accuracy(detector, recipe, test, x, some) for x, some in texts.items()}
        scores[f"mean of {len(own)} languages, {about}, {size:,} texts"] = fmean(own.values())
        scores[f"worst, {min(own, key=own.__getitem__)}, {about}"] = min(own.values())
    card: dict[str, Any] = {"scores": {name: round(x, 2) for name, x in scores.items()}}
    return LanguageDetector.of(tables, credits(recipe) | card | {"tests": sizes})


def tables_of(recipe: DetectorRecipe, counts: Mapping[tuple[str, str], Counts]) -> dict[str, Table]:
    """Give each script's table, from the `counts` of words by language and script."""
    by_script: dict[str, dict[str, Counts]] = defaultdict(dict)
    for (language, script), own in counts.items():
        by_script[script][language] = own
    if ENGLISH in by_script.get(LATIN, ()):
        by_script[LATIN] = _english_apart(recipe, by_script[LATIN])
    return {
        script: Table.joined([_learn(x, recipe.tier_of[x], own[x], len(own)) for x in sorted(own)])
        for script, own in by_script.items()
    }


def _english_apart(recipe: DetectorRecipe, counts: Mapping[str, Counts]) -> dict[str, Counts]:
    """Take the English words out of the languages that mix with English.

    Those words are added to English, for they show how it is used in India.
    """
    english, apart = defaultdict(float, counts[ENGLISH]), dict(counts)
    total = sum(english.values())
    for language in counts.keys() - {ENGLISH, _NAMES}:
        apart[language] = learning.without_english(
            counts[language], lambda word: counts[ENGLISH].get(word, 0) / total
        )
    for language in sorted(counts.keys() - {ENGLISH, _NAMES}):
        for word, count in counts[language].items() if recipe.tier_of[language].is_named else ():
            if word not in apart[language]:
                english[word] += count
    return apart | {ENGLISH: english}


def _learn(language: str, tier: Tier, counts: Counts, n_languages: int) -> Table:
    sizes = learning.Sizes(tier.ngrams, tier.words, tier.order) if n_languages > 1 else _SMALLEST
    return learning.learn(_answer(language, tier), counts, sizes, tier.prior)


def _answer(language: str, tier: Tier | None) -> str:
    if language == _NAMES:
        return NAMES
    return language if tier and tier.is_named else UNDETERMINED


def _accuracy(
    detector: LanguageDetector,
    recipe: DetectorRecipe,
    test: DetectorTest,
    language: str,
    texts: list[Text],
) -> float:
    """Give the percentage of `texts` in `language` that `test` counts as right."""
    found = [detector.judge().detect(text).language for text in texts]
    if test.not_taken_for:
        return 100 * fmean(answer not in test.not_taken_for for answer in found)
    return 100 * found.count(_answer(language, recipe.tier_of.get(language))) / len(found)
