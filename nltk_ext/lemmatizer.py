"""The lemmatizer, for NLTK's lists of tokens."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, Self

from nltk_ext.wrapper import Tokens, Wrapper, as_list, batches, words_and_tags
from spacy_indic_hmm import tasks
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError


class Lemmatizer(Wrapper):
    """Gives each word its dictionary form. Make one with `load` or `train`."""

    task = tasks.Lemmatizer

    @classmethod
    def train(cls, sentences: Iterable[Iterable[Sequence[str | None]]], **options: Any) -> Self:
        """Learn from `sentences` of (word, tag, lemma), or of (word, lemma).

        docs/training.md lists the `options`. If the sentences have tags and there is no `base`
        model, a tagger is trained too, so that untagged words can be lemmatized.
        """
        corpus = list(map(_sentence, as_list(sentences, "sentences of (word, tag, lemma)")))
        return cls._trained(corpus, options)

    def lemmatize(self, tokens: Tokens) -> list[str]:
        """Give the lemmas of `tokens`, a sentence of (word, tag) pairs or of untagged words.

        The model tags untagged words first.
        """
        return self._lemmas([as_list(tokens)])[0]

    def lemmatize_sents(self, sentences: Iterable[Tokens]) -> list[list[str]]:
        """Give the lemmas of each of `sentences`, as `lemmatize` does."""
        return list(chain.from_iterable(map(self._lemmas, batches(sentences))))

    def _lemmas(self, sentences: list[list[Any]]) -> list[list[str]]:
        words, tags = words_and_tags(sentences)
        self._own.annotate(batch := tasks.Batch(words, {"tags": tags}))
        return batch.rows(self.task.layer)


def _sentence(items: Any) -> Sentence:
    if isinstance(items, Sentence):
        return items
    rows = as_list(items, "a list of (word, tag, lemma)")
    if not all(isinstance(row, tuple | list) and len(row) in (2, 3) for row in rows):
        raise IndicHmmError(f"Expected a sentence of (word, tag, lemma), but got {rows!r:.60}.")
    tags = [row[1] if len(row) == 3 else None for row in rows]
    return Sentence([row[0] for row in rows], tags, lemmas=[row[-1] for row in rows])
