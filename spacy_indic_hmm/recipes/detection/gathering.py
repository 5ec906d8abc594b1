"""Read a detector's corpora into counts of words, without the texts that its tests hold out."""

from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from spacy_indic_hmm.detection.learning import Counts, count_words
from spacy_indic_hmm.detection.words import LATIN, words_in
from spacy_indic_hmm.evaluation.overlap import LearnedText
from spacy_indic_hmm.recipes.detection.recipe import DetectorData, DetectorRecipe, DetectorTest
from spacy_indic_hmm.recipes.preparing import cleaning
from spacy_indic_hmm.recipes.synthetic.roman_spellings import LearnedRomanizer

Text = list[str]

_LEAST_SHARE = 0.1
"""A script with a smaller share of a part's words is taken for stray text."""
_MOST_ROMANIZED = 40_000
_ROMANIZERS = {"ne": "hi", "as": "bn"}
"""The transliterator for a language that has none of its own."""


class GatheredWords:
    """The `counts` of words that `recipe` names, by language and script, from under `folder`."""

    def __init__(self, recipe: DetectorRecipe, folder: Path) -> None:
        self._recipe, self._folder, self._read = recipe, folder, cache(recipe.catalogue.read_part)
        self._romanizer = cache(LearnedRomanizer)
        self.counts: dict[tuple[str, str], Counts] = defaultdict(lambda: defaultdict(float))
        self._learned: list[Text] = []
        tests = (self._taken(test, *pair) for test in recipe.test for pair in test.by_language())
        self._held_out = {tuple(text) for texts in tests for text in texts}
        for data in recipe.data:
            for language, part in data.by_language():
                self._add(data, language, part)

    def _texts(self, language: str, part: str) -> list[Text]:
        """A part that labels the language of its words gives only texts with `language` in them."""
        sentences = self._read(part, self._folder)
        return [x.words for x in sentences if not x.langs or language in map(_code, x.langs)]

    def _taken(self, test: DetectorTest, language: str, part: str) -> list[Text]:
        first = 0 if test.development else test.one_in // 2
        return self._texts(language, part)[first :: test.one_in]

    def _add(self, data: DetectorData, language: str, part: str) -> None:
        texts = [text for text in self._texts(language, part) if tuple(text) not in self._held_out]
        self._learned += texts
        by_script = count_words(texts)
        total = sum(counts.total() for counts in by_script.values())
        weight = data.weight * min(1, (data.most_words or total) / total)
        for script, counts in by_script.items():
            if counts.total() >= _LEAST_SHARE * total and not (data.romanize and script == LATIN):
                found = self._romanized(language, counts) if data.romanize else counts
                own = self.counts[_spoken(language, data, script)]
                for word, count in found.items():
                    own[word] += weight * count

    def _romanized(self, language: str, counts: Counter[str]) -> Counts:
        romanizer = self._romanizer(_ROMANIZERS.get(language, language))
        found: Counts = defaultdict(float)
        for word, count in counts.most_common(_MOST_ROMANIZED):
            for spelling, chance in romanizer.chances(word).items():
                if spelling.isascii():
                    for plain in words_in(spelling)[1]:
                        found[plain] += count * chance
        return found

    def tests(self) -> list[tuple[DetectorTest, dict[str, list[Text]], int]]:
        """Give each test with its texts by language, and how many more nearly repeat training."""
        learned, found = LearnedText(self._learned), []
        for test in self._recipe.test:
            texts, left_out = defaultdict[str, list[Text]](list), 0
            for language, part in test.by_language():
                some = [text for text in self._taken(test, language, part) if _suits(test, text)]
                repeats = learned.repeats(some)
                texts[language] += [
                    x for x, is_old in zip(some, repeats, strict=True) if not is_old
                ]
                left_out += sum(repeats)
            found.append((test, dict(texts), left_out))
        return found


def _code(label: str | None) -> str | None:
    return label and (cleaning.language("word", label) or label)


def _spoken(language: str, data: DetectorData, script: str) -> tuple[str, str]:
    """Give the language and script that words count for. Roman Urdu cannot be told from Hindi."""
    script = LATIN if data.romanize else script
    return "hi" if (language, script) == ("ur", LATIN) else language, script


def _suits(test: DetectorTest, text: Text) -> bool:
    scripts = [script for script, words in map(words_in, text) if words]
    return len(scripts) >= test.least_words and (not test.script or {*scripts} == {test.script})
