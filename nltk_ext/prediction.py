"""Next-word prediction over NLTK's sentences."""

from collections.abc import Collection, Iterable
from typing import Any

from nltk_ext.wrapper import Wrapper, as_list, unzip
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.evaluation.next_word import Guesses
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.model import storage as models
from spacy_indic_hmm.next_word import storage
from spacy_indic_hmm.next_word.predictor import Predictor

WordOrPair = str | tuple[str, str | None]


class WordPredictor:
    """A Kneser-Ney trigram model that can also use the tags of the words so far.

    Make one with `train` or `load`. `predictor` is the trained model that this class wraps.
    """

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor

    @classmethod
    def train(
        cls,
        sentences: Iterable[Iterable[WordOrPair]],
        *,
        use_tags: bool | None = None,
        content_only: bool = False,
        content_tags: Collection[str] | None = None,
        tagger: Wrapper | StrPath | None = None,
    ) -> "WordPredictor":
        """Learn from `sentences`, each a list of words or of (word, tag) pairs.

        `tagger` tags the sentences first: it is one of this package's taggers, a bundled model's
        name or a model file's path. `use_tags` says whether the previous word's tag is part of the
        context. By default it is, if there are tags. With `content_only`, only content words are
        predicted, from the content words before them. `content_tags` lists the tags of content
        words, by default those of nouns, verbs, adjectives and adverbs. See docs/next-word.md.
        """
        predictor = Predictor.train(
            map(_sentence, sentences),
            use_tags=use_tags,
            content_only=content_only,
            content_tags=content_tags.split() if isinstance(content_tags, str) else content_tags,
            tagger=None if tagger is None else _model(tagger),
        )
        return cls(predictor)

    @classmethod
    def load(cls, path: StrPath) -> "WordPredictor":
        """Read the predictor that `save` or `indic-hmm next-word train` wrote to `path`."""
        return cls(storage.load(path))

    def save(self, path: StrPath) -> None:
        """Write the predictor to the file at `path`, which will hold words of the training text."""
        storage.save(self._predictor, path)

    def predict(
        self, tokens: Iterable[WordOrPair], k: int = 5, *, prefix: str = "", rerank: bool = False
    ) -> list[tuple[str, float]]:
        """Give the `k` likeliest words to follow `tokens`, with their probabilities.

        Only words that start with `prefix` are considered. `rerank` favours English words that
        WordNet finds similar to the recent content words. Any tags in `tokens` are ignored, as the
        tagger that gave them may have seen the next word.
        """
        return self._predictor.predict(_sentence(tokens).words, k, prefix=prefix, rerank=rerank)

    def accuracy(
        self,
        sentences: Iterable[Iterable[WordOrPair]],
        k: int = 5,
        *,
        similar: bool = False,
        rerank: bool = False,
    ) -> float:
        """Give the share of the words in `sentences` that were among the `k` words suggested.

        With `similar`, a suggested WordNet synonym of a content word also counts. `rerank` is as in
        `predict`. A predictor of content words is scored on content words only.
        """
        text = (_sentence(tokens).words for tokens in sentences)
        return Guesses.of(self._predictor, text, k, rerank=rerank).outcome(k, similar=similar).score

    def __getstate__(self) -> bytes:
        return storage.to_bytes(self._predictor)

    def __setstate__(self, state: bytes) -> None:
        self._predictor = storage.from_bytes(state)


def _sentence(tokens: Iterable[Any]) -> Sentence:
    words, tags = unzip([(t, None) if isinstance(t, str) else t for t in as_list(tokens)])
    if not all(isinstance(word, str) for word in words):
        raise IndicHmmError(f"Every word must be a string, but got {words!r:.60}.")
    return Sentence(words, tags).select([i for i, word in enumerate(words) if word.strip()])


def _model(tagger: Wrapper | StrPath) -> Model:
    return tagger.one_model() if isinstance(tagger, Wrapper) else models.load(tagger, ["tagger"])
