"""Predict the next word from the two words before it and, optionally, the last word's tag."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.corpus import Sentence, has_layer
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.dataset import Keys
from spacy_indic_hmm.estimators.hashing.keys import hash_text, hash_texts
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.model import Model, training
from spacy_indic_hmm.next_word.kneser_ney import Chain, Contexts, KneserNey
from spacy_indic_hmm.next_word.similarity import wordnet_similarity
from spacy_indic_hmm.next_word.vocabulary import Vocabulary, function_words, stops
from spacy_indic_hmm.tasks import Tagger
from spacy_indic_hmm.text.keys import LATEST, TextKeys
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.masking import stand_in

# Columns count back from the predicted word: word1 is the previous word, ending1 its last two
# characters and tag1 its tag. These discounts gave the best top-five accuracy on development text.
_WORD_CHAIN: Chain = {
    ("word1", "word2"): 0.8,
    ("word1",): 0.8,
    ("word2",): 0.97,
    ("ending1",): 0.97,
}
_TAG_CHAIN: Chain = {
    ("word1", "word2"): 0.8,
    ("word1",): 0.8,
    ("tag1", "word2"): 0.97,
    ("tag1", "ending1"): 0.97,
    ("tag1",): 0.8,
}

_UNWRITTEN = "Unwritten"
"""A placeholder for the next word, so that the last word is not tagged as ending the sentence."""
_START = np.uint64(hash_text(None))
_ENDING = 2
_LONGEST_CONTEXT = 100
_RERANKED = 30
_SIMILAR_TO = 5
"""Candidates are compared with this many of the latest content words."""
_SIMILARITY_WEIGHT = 2.0


@dataclass(frozen=True)
class Reading:
    """Turns the words so far into the model's contexts, the same way in training and prediction."""

    function_words: frozenset[str]
    stops: frozenset[str]
    """The punctuation marks after which a new sentence starts."""
    content_only: bool
    tagger: Model | None
    """Generative and greedy, so that a word's tag depends on no word after it."""
    keys: TextKeys = LATEST

    @property
    def chain(self) -> Chain:
        return _TAG_CHAIN if self.tagger else _WORD_CHAIN

    def is_content(self, word: str) -> bool:
        """Whether `word` is a content word.

        Known function words are not, nor are numbers, punctuation, emoji, hashtags, or tokens that
        are masked for privacy, such as addresses.
        """
        return (
            not kind(word)
            and not stand_in(word)
            and self.keys.fold(word) not in self.function_words
        )

    def counts(self, word: str) -> bool:
        """Whether `word` is predicted and used as context: any word, unless `content_only`."""
        return not self.content_only or self.is_content(word)

    def columns(self, sentences: Sequence[list[str]]) -> Contexts:
        """Give the context of each word in `sentences` that `counts` accepts, one row for each.

        Each sentence gets one more row, for the word that would follow it. The tag column holds the
        tag of the word just before, even if `counts` rejects that word.
        """
        kept = [[*map(self.counts, words), True] for words in sentences]
        counted = [
            [*map(self.keys.fold, compress(*pair))] for pair in zip(sentences, kept, strict=True)
        ]
        columns = {
            "word1": (word1 := _before(counted)),
            "word2": np.where(word1 == _START, _START, np.roll(word1, 1)),
            "ending1": _before([word[-_ENDING:] for word in words] for words in counted),
        }
        if self.tagger:
            labeller = self.tagger.need(Tagger).labeller
            paths = labeller.decode([[*words, _UNWRITTEN] for words in sentences])
            tags = _before(tags[:-1] for tags in paths.named(labeller.labels))
            columns["tag1"] = tags[np.fromiter(chain.from_iterable(kept), dtype=bool)]
        return columns


def _before(layer: Iterable[Iterable[str]]) -> Keys:
    return hash_texts(chain.from_iterable([None, *row] for row in layer))


@dataclass(frozen=True)
class Predictor:
    """Suggests next words from `vocabulary`.

    `reading` turns the words so far into contexts, and `model` gives each word's probability there.
    """

    vocabulary: Vocabulary
    reading: Reading
    model: KneserNey

    @classmethod
    def train(
        cls,
        sentences: Iterable[Sentence],
        *,
        use_tags: bool | None = None,
        content_only: bool = False,
        content_tags: Collection[str] | None = None,
        tagger: Model | None = None,
    ) -> "Predictor":
        """Train a predictor on `sentences`, which a `tagger`, if given, tags first.

        `use_tags` says whether the previous word's tag is part of the context. By default it is, if
        the sentences have tags. With `content_only`, only content words are predicted, from the
        content words before them. `content_tags` lists the tags of content words, by default those
        of nouns, verbs, adjectives and adverbs. Turning on any of these three options needs tags.
        """
        corpus = _prepared(sentences, tagger)
        tagged = has_layer(corpus, "tags") or has_layer(corpus, "upos")
        if (use_tags or content_only or content_tags) and not tagged:
            raise IndicHmmError(
                "Tags and content words need a tagged corpus. Give one, or a tagger such as hi."
            )
        own = _left_to_right_tagger(corpus) if tagged and use_tags is not False else None
        reading = Reading(function_words(corpus, content_tags), stops(corpus), content_only, own)
        text = [sentence.words for sentence in corpus]
        counted = [list(filter(reading.counts, words)) for words in text]
        vocabulary = Vocabulary.of(chain.from_iterable(counted))
        if not vocabulary:
            raise IndicHmmError("No word is a content word. Name their tags with content_tags.")
        ids = [vocabulary.ids[vocabulary.fold(word)] for word in chain.from_iterable(counted)]
        ends = np.cumsum([len(words) + 1 for words in counted]) - 1
        columns = {name: np.delete(keys, ends) for name, keys in reading.columns(text).items()}
        model = KneserNey.train(reading.chain, columns, np.array(ids, np.int32), len(vocabulary))
        return cls(vocabulary, reading, model)

    def predict(
        self, words: Sequence[str], k: int = 5, *, prefix: str = "", rerank: bool = False
    ) -> list[tuple[str, float]]:
        """Give the `k` likeliest words to follow `words`, each with its probability.

        Only words that start with `prefix` are considered, and the probabilities sum to 1 over all
        such words. `rerank` favours candidates that WordNet finds similar to the recent content
        words, and is for English.
        """
        if not isinstance(k, int) or k < 1:
            raise IndicHmmError(f"k must be a whole number from 1 up, not {k!r}.")
        recent = [self._as_stored(word) for word in words[-_LONGEST_CONTEXT:] if word.strip()]
        start = max(
            (i for i, w in enumerate(recent, 1) if self.vocabulary.fold(w) in self.reading.stops),
            default=0,
        )
        span = self.vocabulary.starting(prefix)
        shares = self.model.probabilities(self.reading.columns([recent[start:]]))
        shares[self.vocabulary.hidden] = 0
        shares = shares[span]
        if rerank:
            self._favour_similar(shares, span.start, recent)
        total, spellings = float(shares.sum()), self.vocabulary.spellings
        return [(spellings[span.start + i], float(shares[i]) / total) for i in _best(shares, k)]

    def _as_stored(self, word: str) -> str:
        return word if self.vocabulary.fold(word) in self.vocabulary.ids else stand_in(word) or word

    def _favour_similar(self, shares: NDArray[np.float32], offset: int, recent: list[str]) -> None:
        """Boost the best candidates by their mean similarity to the latest content words."""
        similarity, is_content = wordnet_similarity(), self.reading.is_content
        context = list(filter(is_content, recent))[-_SIMILAR_TO:]
        for index in _best(shares, _RERANKED) if context else ():
            if is_content(word := self.vocabulary.spellings[offset + index]):
                shares[index] *= 1 + _SIMILARITY_WEIGHT * fmean(
                    similarity(word, w) for w in context
                )


def _prepared(sentences: Iterable[Sentence], tagger: Model | None) -> list[Sentence]:
    corpus = [replace(sentence, langs=None) for sentence in sentences if sentence.words]
    if not corpus:
        raise IndicHmmError("The corpus is empty. Give at least one sentence.")
    if tagger:
        tagger.only([Tagger.name]).label(corpus)
    masked = Memo[str, str](lambda word: stand_in(word) or word)
    return [replace(sentence, words=[masked[w] for w in sentence.words]) for sentence in corpus]


def _left_to_right_tagger(corpus: list[Sentence]) -> Model:
    return training.train(corpus, tasks=[Tagger.name], method="generative", decoder="greedy")


def _best(shares: NDArray[np.float32], k: int) -> list[int]:
    """Give the indices of the `k` highest nonzero `shares`. Ties go to the lower index."""
    least = np.partition(shares, -k)[-k] if k < len(shares) else 0
    found = np.flatnonzero((shares >= least) & (shares > 0))
    best: list[int] = found[np.argsort(-shares[found], kind="stable")[:k]].tolist()
    return best
