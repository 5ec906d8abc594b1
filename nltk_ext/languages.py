"""The language of each word, as an NLTK `TaggerI`."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Self

from nltk_ext.sequence import SequenceTagger
from nltk_ext.wrapper import as_list, unzip_all
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.tasks import LanguageIdentifier, code_mixing


class LanguageTagger(SequenceTagger):
    """Gives each word its language. Make one with `load` or `train`."""

    task = LanguageIdentifier

    @classmethod
    def train(cls, sentences: Iterable[Iterable[tuple[str, str | None]]], **options: Any) -> Self:
        """Learn from `sentences` of (word, language). docs/training.md lists the `options`."""
        corpus = [Sentence(words, langs=langs) for words, langs in unzip_all(sentences, "language")]
        return cls._trained(corpus, options)

    def tag_with_confidence(self, tokens: Iterable[str]) -> list[tuple[str, str, float]]:
        """Give (word, language, probability) for each of `tokens`, the words of one sentence."""
        batch = self._annotated([as_list(tokens)])
        [chances] = self._task.ruled.confidence(batch, batch.found["langs"])
        return list(zip(batch.words[0], batch.rows("langs")[0], chances, strict=True))

    def runs(self, tokens: Iterable[str]) -> list[tuple[int, int, str]]:
        """Give (start, end, language) for each single-language stretch of the sentence `tokens`."""
        return code_mixing.language_runs(language for _, language in self.tag(tokens))

    def code_mixing_index(self, tokens: Iterable[str]) -> float:
        """Give the percentage of the sentence `tokens` that is outside its main language.

        Named entities, symbols and mixed words are not counted.
        """
        return code_mixing.code_mixing_index(language for _, language in self.tag(tokens))

    def _advice(self, gold: Counter[str]) -> str | None:
        if not super()._advice(gold):
            return None
        unknown = ", ".join(str(label) for label in gold if label not in self.labels)
        return (
            f"The model lacks the gold labels {unknown}. Rename them to {', '.join(self.labels)}."
        )
