"""The part-of-speech tagger as an NLTK `TaggerI`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Self

from nltk_ext.sequence import SequenceTagger
from nltk_ext.wrapper import ListKeeper, as_list, batches, unzip_all
from spacy_indic_hmm.corpus import Labels, Sentence, has_layer
from spacy_indic_hmm.corpus.tagsets import UPOS
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.routing.router import Router
from spacy_indic_hmm.tasks import Batch, Tagger

Languages = Iterable[str | None]


class HMMTagger(SequenceTagger, ListKeeper):
    """Gives each word its part of speech. Make one with `load` or `train`, or wrap a `model`."""

    task = Tagger

    def __init__(self, model: Annotator) -> None:
        super().__init__(model)
        own = self._own
        self._variants: Memo[tuple[str | None, bool], Annotator] = Memo(
            lambda asked: own.with_options(tagset=asked[0], confidence=asked[1])
        )

    @classmethod
    def train(
        cls,
        tagged_sents: Iterable[Iterable[tuple[str, str | None]]],
        *,
        languages: Iterable[Languages] | None = None,
        **options: Any,
    ) -> Self:
        """Learn from `tagged_sents`, sentences of (word, tag).

        `languages` holds, for each sentence of code-mixed text, the language of each word.
        docs/training.md lists the `options`.
        """
        sentences = [Sentence(words, tags) for words, tags in unzip_all(tagged_sents)]
        if languages is not None:
            for sentence, labels in zip(sentences, _one_each(languages, sentences), strict=True):
                sentence.langs = labels
        if languages is not None and not has_layer(sentences, "langs"):
            raise IndicHmmError("There is nothing to learn from: the corpus has no languages.")
        return cls._trained(sentences, options)

    @property
    def tagset(self) -> str | None:
        return self._own.tagset

    def tag(
        self, tokens: Iterable[str], tagset: str | None = None, languages: Languages | None = None
    ) -> list[tuple[str, Any]]:
        """Give (word, tag) for each of `tokens`, the words of one sentence.

        `tagset` is "upos", "universal" or another tagset of docs/tagsets.md, and by default the
        model's own. `languages` holds each word's language, or the pairs that a `LanguageTagger`
        gives. A tagger that was trained with languages predicts any that are missing.
        """
        if languages is not None:
            return self._one(tokens, languages, tagset).pairs("tags")[0]
        batch = Batch([tokens if type(tokens) is list else as_list(tokens)], None, ())
        (self._own if tagset is None else self._variants[tagset, False]).annotate(batch)
        return batch.pairs("tags")[0]

    def tag_sents(
        self,
        sentences: Iterable[Iterable[str]],
        tagset: str | None = None,
        languages: Iterable[Languages] | None = None,
    ) -> list[list[tuple[str, Any]]]:
        """Tag each of `sentences`. `tagset` is as in `tag`; `languages` has a row per sentence."""
        given = None
        if languages is not None:
            sentences = as_list(sentences, "a list of sentences")
            given = _one_each(languages, sentences)
        tagged: list[list[tuple[str, Any]]] = []
        for words in batches(sentences):
            own = given and given[len(tagged) : len(tagged) + len(words)]
            self._variants[tagset, False].annotate(batch := Batch(words, {"langs": own}, ()))
            tagged += batch.pairs("tags")
        return tagged

    def tag_with_confidence(
        self, tokens: Iterable[str], tagset: str | None = None, languages: Languages | None = None
    ) -> list[tuple[str, Any, float]]:
        """Give (word, tag, probability) for each of `tokens`.

        `tagset` and `languages` are as in `tag`. The probability is always that of the model's own
        tag, before any mapping to `tagset`.
        """
        batch = self._one(tokens, languages, tagset, confidence=True)
        return list(zip(*batch.words, *batch.rows("tags"), *batch.rows("confidence"), strict=True))

    def nbest(
        self, tokens: Iterable[str], n: int = 5, languages: Languages | None = None
    ) -> list[tuple[list[tuple[str, str]], float]]:
        """Give up to `n` of the likeliest taggings of the sentence `tokens`, best first.

        Each tagging comes with the natural logarithm of its probability given the words.
        `languages` is as in `tag`.
        """
        batch = self._one(tokens, languages)
        found = self._task.nbest(batch, n)
        return [(list(zip(*batch.words, tags, strict=True)), score) for tags, score in found]

    def log_probability(self, tokens: Iterable[str], languages: Languages | None = None) -> float:
        """Give the natural logarithm of the probability of the sentence `tokens`.

        The model must be generative. `languages` is as in `tag`.
        """
        tagger: Tagger = self._task
        return tagger.log_probability(self._one(tokens, languages))

    def _tagged_like(
        self, sentences: list[list[str]], gold: Counter[str]
    ) -> tuple[list[list[tuple[str, Any]]], str | None]:
        """As in `indic-hmm evaluate`, gold UD tags are compared with the model's UPOS."""
        has_others = self.tagset not in (None, "upos") and gold.keys() - self.labels
        if (has_others or isinstance(self.model, Router)) and gold.keys() <= {*UPOS}:
            return self.tag_sents(sentences, "upos"), None
        return super()._tagged_like(sentences, gold)

    def _one(
        self,
        tokens: Iterable[str],
        languages: Languages | None,
        tagset: str | None = None,
        confidence: bool = False,
    ) -> Batch:
        given = None if languages is None else {"langs": [_labels(languages)]}
        self._variants[tagset, confidence].annotate(batch := Batch([as_list(tokens)], given, ()))
        return batch


def _labels(languages: Iterable[Any] | None) -> Labels | None:
    """Take labels, or the (word, label) pairs that a `LanguageTagger` gives."""
    if languages is None:
        return None
    if isinstance(languages, str):
        raise IndicHmmError(f"Give one language for each word, not the string {languages!r:.40}.")
    return [item[-1] if isinstance(item, tuple) else item for item in languages]


def _one_each(languages: Iterable[Languages], sentences: Sequence[object]) -> list[Labels | None]:
    layer = list(map(_labels, languages))
    if len(layer) != len(sentences):
        raise IndicHmmError(
            f"There are {len(sentences)} sentences, but languages for {len(layer)}."
        )
    return layer
