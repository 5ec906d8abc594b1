"""The second system of Pimpale and Patel (2015, section 3.2): eight features and any classifier.

F1 to F3 are the languages of the word, the one before and the one after; F4 and F5 the two tags
before; F6 and F7 the likely tags of the two words after; F8 the position. The word itself is not
a feature, so this is only a baseline: expect half of the tags to be right.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from spacy_indic_hmm.corpus import Sentence, has_layer, layer_of
from spacy_indic_hmm.corpus.labels import Rows
from spacy_indic_hmm.errors import IndicHmmError, require
from spacy_indic_hmm.estimators.features.attributes import describer
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.model.raw_text import Unlabelled, read_vectors
from spacy_indic_hmm.tasks import Batch, LanguageIdentifier, TrainingSet
from spacy_indic_hmm.text.keys import LATEST

Features = dict[str, str | float]

CLASSIFIERS: dict[str, tuple[str, str, dict[str, Any]]] = {
    # The scikit-learn classifiers closest to the four WEKA classifiers of the paper. A minimum leaf
    # size stands in for J48's pruning.
    "decision-tree": (
        "tree",
        "DecisionTreeClassifier",
        {"criterion": "entropy", "min_samples_leaf": 10},
    ),
    "random-forest": ("ensemble", "RandomForestClassifier", {"min_samples_leaf": 2}),
    "naive-bayes": ("naive_bayes", "BernoulliNB", {}),
    "mlp": ("neural_network", "MLPClassifier", {"tol": 0.01, "n_iter_no_change": 3}),
}
_EDGE = "<edge>"
word_keys = describer(LATEST).word_keys


class LookAhead:
    """Guesses a word's tag without context, for the features F6 and F7.

    A word gets its commonest tag in the training `sentences`. An unseen word gets the tag of its
    nearest tagged neighbour in `vectors`, if it has a vector, or else the commonest tag of all.
    """

    def __init__(self, sentences: Sequence[Sentence], vectors: WordVectors | None) -> None:
        keys = word_keys([word for sentence in sentences for word in sentence.words]).tolist()
        tags = list(chain.from_iterable(layer_of(sentences, "tags")))
        counts: dict[int, Counter[str]] = defaultdict(Counter)
        for key, tag in zip(keys, tags, strict=True):
            if tag:
                counts[key][tag] += 1
        self.lexicon = {key: seen.most_common(1)[0][0] for key, seen in counts.items()}
        self._tags = (self._of_neighbours(vectors) if vectors else {}) | self.lexicon
        self._commonest = Counter(filter(None, tags)).most_common(1)[0][0]

    def __call__(self, words: Sequence[str]) -> list[str]:
        return [self._tags.get(key, self._commonest) for key in word_keys(words).tolist()]

    def _of_neighbours(self, vectors: WordVectors) -> dict[int, str]:
        tagged = np.flatnonzero([key in self.lexicon for key in vectors.keys.tolist()])
        if not len(tagged):
            return {}
        neighbours = vectors.keys[tagged[vectors.nearest(tagged)]].tolist()
        return dict(
            zip(vectors.keys.tolist(), map(self.lexicon.__getitem__, neighbours), strict=True)
        )


def features(
    languages: Sequence[str], before: Sequence[str | None], likely: Sequence[str], index: int
) -> Features:
    """Give the features F1 to F8 of the word at position `index` in a sentence.

    `languages` holds the language of each word, and `likely` each word's tag from `LookAhead`.
    `before` holds the sentence's tags, of which only those left of `index` are read.
    """

    def at(labels: Sequence[str | None], offset: int) -> str:
        return (labels[index + offset] or "") if 0 <= index + offset < len(labels) else _EDGE

    return {
        "F1": at(languages, 0),
        "F2": at(languages, -1),
        "F3": at(languages, 1),
        "F4": at(before, -1),
        "F5": at(before, -2),
        "F6": at(likely, 1),
        "F7": at(likely, 2),
        # The logarithm changes nothing for a tree, and keeps F8 in scale for other classifiers.
        "F8": math.log1p(index),
    }


class ClassifierTagger:
    """Tags with a scikit-learn `pipeline`. `look_ahead` gives F6 and F7, and `langid` F1 to F3."""

    def __init__(self, pipeline: Any, look_ahead: LookAhead, langid: LanguageIdentifier) -> None:
        self.pipeline, self.look_ahead, self._langid = pipeline, look_ahead, langid

    @classmethod
    def train(
        cls,
        sentences: Sequence[Sentence],
        classifier: Any = "decision-tree",
        unlabelled: Unlabelled | None = None,
        seed: int = 0,
    ) -> "ClassifierTagger":
        """Learn from `sentences`, which need both tags and word languages.

        `classifier` is a name in `CLASSIFIERS`, or a scikit-learn classifier, which is copied.
        `unlabelled` is text for the word vectors of `LookAhead`, or ready vectors. `seed` seeds the
        training of vectors and a classifier that is given by name.
        """
        pipeline = _pipeline(classifier, seed)
        if not has_layer(sentences, "tags") or not has_layer(sentences, "langs"):
            raise IndicHmmError("This tagger learns from words with both a tag and a language.")
        vectors = None if unlabelled is None else read_vectors(unlabelled, sentences, seed)
        langid = LanguageIdentifier.train(TrainingSet(sentences, {"method": "generative"}), None)
        tagger = cls(pipeline, LookAhead(sentences, vectors), langid)
        words, gold = [sentence.words for sentence in sentences], layer_of(sentences, "tags")
        contexts = tagger._contexts(words, layer_of(sentences, "langs"))
        rows = [
            features(languages, tags, likely, index)
            for (languages, likely), tags in zip(contexts, gold, strict=True)
            for index, tag in enumerate(tags)
            if tag
        ]
        pipeline.fit(rows, [tag for tag in chain.from_iterable(gold) if tag])
        return tagger

    def label(self, sentences: list[list[str]], languages: Rows | None = None) -> list[list[str]]:
        """Give the tags of `sentences`, which are lists of words, decoding from left to right.

        `languages` holds a row of word languages for each sentence, and missing languages are
        predicted. The classifier is called once per position, for all the sentences together.
        """
        found: list[list[str]] = [[] for _ in sentences]
        going = list(zip(self._contexts(sentences, languages), found, strict=True))
        for index in range(max(map(len, sentences), default=0)):
            going = [(context, tags) for context, tags in going if index < len(context[0])]
            rows = [features(langs, tags, likely, index) for (langs, likely), tags in going]
            for (_, tags), tag in zip(going, self.pipeline.predict(rows), strict=True):
                tags.append(str(tag))
        return found

    def knows(self, words: Sequence[str]) -> list[bool]:
        """Say for each of `words` whether it had a tag in the training data."""
        return [key in self.look_ahead.lexicon for key in word_keys(words).tolist()]

    def _contexts(
        self, sentences: list[list[str]], languages: Rows | None
    ) -> list[tuple[list[str], list[str]]]:
        self._langid.predict(batch := Batch(sentences, {"langs": languages}))
        filled = batch.found["langs"].rows()
        return list(zip(filled, map(self.look_ahead, sentences), strict=True))


def _pipeline(classifier: Any, seed: int) -> Any:
    """Put a one-hot encoder before `classifier`. The matrix is dense, to suit any classifier."""
    if isinstance(classifier, str):
        choose("classifier", classifier, CLASSIFIERS)
        module, name, settings = CLASSIFIERS[classifier]
        classifier = getattr(_sklearn(module), name)(**settings)
        if "random_state" in classifier.get_params():
            classifier.set_params(random_state=seed % 2**32)
    base = _sklearn("base")
    if not isinstance(classifier, base.BaseEstimator) or not base.is_classifier(classifier):
        raise IndicHmmError(
            f"classifier must be one of {', '.join(CLASSIFIERS)}, or a scikit-learn classifier "
            f"such as LogisticRegression(), not {classifier!r:.60}."
        )
    encoder = _sklearn("feature_extraction").DictVectorizer(dtype=np.float32, sparse=False)
    return _sklearn("pipeline").make_pipeline(encoder, base.clone(classifier))


def _sklearn(module: str) -> Any:
    return require(f"sklearn.{module}", "Tagging with a classifier", package="scikit-learn")
