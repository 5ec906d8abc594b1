"""Next-word prediction over NLTK's sentences."""

from collections.abc import Collection, Iterable
from typing import Any

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.evaluation.next_word import Guesses
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.tasks import storage as models
from spacy_indic_hmm.tasks.prediction import storage
from spacy_indic_hmm.tasks.prediction.predictor import Predictor

Token = str | tuple[str, str | None]


class WordPredictor:
    """A Kneser-Ney trigram model that can also use the tags of the words so far."""

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor

    @classmethod
    def train(
        cls,
        sentences: Iterable[Iterable[Token]],
        *,
        use_tags: bool | None = None,
        content_only: bool = False,
        content_tags: Collection[str] | None = None,
        tagger: StrPath | None = None,
    ) -> "WordPredictor":
        """Learn from sentences of words or of (word, tag). See docs/next-word.md."""
        predictor = Predictor.train(
            map(_sentence, sentences),
            use_tags=use_tags,
            content_only=content_only,
            content_tags=content_tags.split() if isinstance(content_tags, str) else content_tags,
            tagger=None if tagger is None else models.load(tagger, ["tagger"]),
        )
        return cls(predictor)

    @classmethod
    def load(cls, path: StrPath) -> "WordPredictor":
        return cls(storage.load(path))

    def save(self, path: StrPath) -> None:
        storage.save(self._predictor, path)

    def predict(
        self, tokens: Iterable[Token], k: int = 5, *, prefix: str = "", rerank: bool = False
    ) -> list[tuple[str, float]]:
        """Give the `k` likeliest next words that start with `prefix`, with their probabilities.

        Any tags in `tokens` are ignored, as their tagger may have seen the next word.
        """
        return self._predictor.predict(_sentence(tokens).words, k, prefix=prefix, rerank=rerank)

    def accuracy(
        self,
        sentences: Iterable[Iterable[Token]],
        k: int = 5,
        *,
        similar: bool = False,
        rerank: bool = False,
    ) -> float:
        """The share of words that were among the `k` suggested or, if `similar`, had a synonym."""
        text = (_sentence(tokens).words for tokens in sentences)
        return Guesses.of(self._predictor, text, k, rerank=rerank).outcome(k, similar=similar).score

    def __getstate__(self) -> bytes:
        return storage.to_bytes(self._predictor)

    def __setstate__(self, state: bytes) -> None:
        self._predictor = storage.from_bytes(state)


def _sentence(tokens: Iterable[Any]) -> Sentence:
    if isinstance(tokens, str) or not isinstance(tokens, Iterable):
        raise IndicHmmError(f"Expected a list of words, not {tokens!r:.40}. Use word_tokenize.")
    pairs = [(token, None) if isinstance(token, str) else token for token in tokens]
    for pair in pairs:
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[0], str)):
            raise IndicHmmError(f"Expected a word or (word, tag), not {pair!r:.40}.")
    pairs = [(word, tag) for word, tag in pairs if word.strip()]
    return Sentence([word for word, _ in pairs], tags=[tag for _, tag in pairs])
