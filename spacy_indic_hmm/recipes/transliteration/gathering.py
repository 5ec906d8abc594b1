"""Read a recipe's corpora into evidence, without the examples that its tests hold out."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from zlib import crc32

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.recipes.transliteration.recipe import (
    SpellingData,
    SpellingTest,
    TransliteratorRecipe,
)
from spacy_indic_hmm.spelling.evidence import Evidence, native_words
from spacy_indic_hmm.spelling.letters import plain_native, plain_roman
from spacy_indic_hmm.spelling.vocabulary import WeightedText

_ENGLISH_WORDS = 12_000
_is_common_english = re.compile("[a-z']*[a-z]|I|I'.+").fullmatch
"""A capital would let in names, which English shares with every language."""


class Gathered:
    """The `evidence` that `recipe` names, and the examples of its `tests`, from under `folder`."""

    def __init__(self, recipe: TransliteratorRecipe, folder: Path) -> None:
        self._recipe, self._folder = recipe, folder
        self.tests = [(test, _held_out(test, self._read(test.parts))) for test in recipe.test]
        self.evidence = Evidence()
        for data in recipe.data:
            tests = (own for test, own in self.tests if set(test.parts) & set(data.parts))
            tested = {tuple(example.words) for own in tests for example in own}
            self._add(data, [x for x in self._read(data.parts) if tuple(x.words) not in tested])

    def _read(self, parts: list[str]) -> list[Sentence]:
        return [x for part in parts for x in self._recipe.catalogue.read_part(part, self._folder)]

    def _add(self, data: SpellingData, examples: list[Sentence]) -> None:
        evidence, rows = self.evidence, [example.words for example in examples]
        match data.use:
            case "pairs":
                pairs = (sorted(row, key=str.isascii) for row in rows if len(row) == 2)
                evidence.add_pairs(((native, roman) for native, roman in pairs), round(data.weight))
            case "sentences":
                evidence.add_sentences(examples, data.weight)
            case "text":
                size = sum(map(len, rows))
                share = min(1, (data.most_words or size) / size)
                evidence.texts.append(WeightedText(rows, data.weight * share))
            case "words":
                evidence.words.update(native_words(" ".join(map(" ".join, rows))))
            case "chat":
                counts = Counter((plain_native(native), roman) for native, roman in rows)
                evidence.chat.update({pair: count / 100 for pair, count in counts.items()})
            case "english":
                evidence.english.update(_common_english(word for row in rows for word in row))


def _held_out(test: SpellingTest, examples: list[Sentence]) -> list[Sentence]:
    """A word is chosen by its hash, so that all of its spellings are held out together."""
    if test.use == "sentences":
        return examples[test.one_in - 1 :: test.one_in]
    return [x for x in examples if not crc32(plain_native(x.words[0]).encode()) % test.one_in]


def _common_english(words: Iterable[str]) -> dict[str, int]:
    return dict(
        Counter(map(plain_roman, filter(_is_common_english, words))).most_common(_ENGLISH_WORDS)
    )
