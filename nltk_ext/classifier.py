"""Pimpale and Patel's classifier over eight features, as an NLTK `TaggerI`."""

from collections.abc import Iterable
from typing import Any, Self

from nltk.tag.api import TaggerI

from nltk_ext.span_parser import TaggedWords
from nltk_ext.tagger import Languages
from nltk_ext.wrapper import as_list, unzip_all
from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.evaluation import scores
from spacy_indic_hmm.experiments import classifier as core
from spacy_indic_hmm.model.raw_text import Unlabelled
from spacy_indic_hmm.tasks.batch import fitted


class ClassifierTagger(TaggerI):
    """A baseline that never sees the word that it tags. For real work, use `HMMTagger`."""

    def __init__(self, tagger: core.ClassifierTagger) -> None:
        """Wrap `tagger`, which is already trained. Users call `train` instead."""
        self._tagger = tagger

    @classmethod
    def train(
        cls,
        tagged_sents: Iterable[TaggedWords],
        *,
        languages: Iterable[Languages],
        classifier: Any = "decision-tree",
        unlabelled: Unlabelled | None = None,
        seed: int = 0,
    ) -> Self:
        """Learn from `tagged_sents`, sentences of (word, tag), and each word's `languages`.

        `classifier` is "decision-tree", "random-forest", "naive-bayes", "mlp" or a scikit-learn
        classifier. `unlabelled` is text for word vectors, which help to guess the tags of unknown
        words to the right. `seed` seeds the vectors and a classifier that is given by name.
        """
        sentences = [Sentence(words, tags) for words, tags in unzip_all(tagged_sents)]
        layer = fitted(_layer(languages), [sentence.words for sentence in sentences])
        for sentence, labels in zip(sentences, layer, strict=True):
            sentence.langs = labels
        return cls(core.ClassifierTagger.train(sentences, classifier, unlabelled, seed))

    def tag(
        self, tokens: Iterable[str], languages: Languages | None = None
    ) -> list[tuple[str, str]]:
        """Tag the sentence `tokens`. The words' `languages` are predicted unless given."""
        return self.tag_sents([tokens], None if languages is None else [languages])[0]

    def tag_sents(
        self, sentences: Iterable[Iterable[str]], languages: Iterable[Languages] | None = None
    ) -> list[list[tuple[str, str]]]:
        """Tag each of `sentences`. `languages`, if given, has a row of languages per sentence."""
        words = [as_list(tokens) for tokens in as_list(sentences, "a list of sentences")]
        tags = self._tagger.label(words, None if languages is None else _layer(languages))
        return [list(zip(*both, strict=True)) for both in zip(words, tags, strict=True)]

    def accuracy(
        self, gold: Iterable[TaggedWords], languages: Iterable[Languages] | None = None
    ) -> float:
        """Give the share of right tags on `gold`, which holds sentences of (word, tag).

        A token without a gold tag does not count. `languages` is as in `tag_sents`.
        """
        sentences = unzip_all(gold)
        tagged = self.tag_sents([words for words, _ in sentences], languages)
        found = ([tag for _, tag in pairs] for pairs in tagged)
        return scores.accuracy((tags for _, tags in sentences), found)


def _layer(languages: Iterable[Languages]) -> list[Labels]:
    return [as_list(labels, "a language for each word") for labels in languages]
