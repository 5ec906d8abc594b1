"""The language of each word, as an NLTK `TaggerI`."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Self

from nltk_ext.sequence import SequenceTagger
from nltk_ext.wrapper import as_list, batches, unwrapped, unzip_all
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.tasks import languages, task, training


class LanguageTagger(SequenceTagger):
    task = "langid"
    _task: languages.LanguageIdentifier

    @classmethod
    def train(cls, sentences: Iterable[Iterable[tuple[str, str | None]]], **options: Any) -> Self:
        """Learn from sentences of (word, language). docs/training.md lists the options."""
        corpus = [Sentence(words, langs=langs) for words, langs in unzip_all(sentences, "language")]
        return cls(training.train(corpus, tasks=["langid"], **unwrapped(options)))

    def tag(self, tokens: Iterable[str]) -> list[tuple[str, str]]:
        return self.tag_sents([tokens])[0]

    def tag_sents(self, sentences: Iterable[Iterable[str]]) -> list[list[tuple[str, str]]]:
        decode, labels = self._task.ruled.decode, self._task.ruled.names
        return [
            pairs for batch in batches(sentences) for pairs in decode(batch).named(labels, batch)
        ]

    def tag_with_confidence(self, tokens: Iterable[str]) -> list[tuple[str, str, float]]:
        """(word, language, probability)."""
        words, labeller = as_list(tokens), self._task.ruled
        paths = labeller.decode([words])
        chances = task.confidence(labeller, paths, [words], (), None)
        return list(zip(words, paths.named(labeller.names)[0], chances[0], strict=True))

    def runs(self, tokens: Iterable[str]) -> list[tuple[int, int, str]]:
        """(start, end, language) of each stretch in one language."""
        return languages.language_runs(language for _, language in self.tag(tokens))

    def code_mixing_index(self, tokens: Iterable[str]) -> float:
        """The percentage of words outside the main language, not counting names and symbols."""
        return languages.code_mixing_index(language for _, language in self.tag(tokens))

    def _advice(self, gold: Counter[str]) -> str | None:
        if not super()._advice(gold):
            return None
        unknown = ", ".join(str(label) for label in gold if label not in self.labels)
        return (
            f"The model lacks the gold labels {unknown}. Rename them to {', '.join(self.labels)}."
        )
