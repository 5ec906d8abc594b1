"""How often the next word is among those suggested."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from spacy_indic_hmm.corpus.layers.outcomes import Outcome
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.next_word.predictor import Predictor
from spacy_indic_hmm.next_word.similarity import wordnet_similarity
from spacy_indic_hmm.progress import track


class Guesses(NamedTuple):
    """The words to predict in each sentence, and the suggestions that were made before each word.

    Both are normalized as in the predictor's vocabulary. `is_content` recognises content words.
    """

    words: list[list[str]]
    suggestions: list[list[list[str]]]
    is_content: Callable[[str], bool]

    @classmethod
    def of(
        cls, predictor: Predictor, sentences: Iterable[list[str]], k: int, *, rerank: bool = False
    ) -> "Guesses":
        """Ask `predictor` for its `k` best suggestions before each word of `sentences`.

        The predictor is shown only the words so far, exactly as in use. `rerank` is as in
        `Predictor.predict`.
        """
        guesses, fold = cls([], [], predictor.reading.is_content), predictor.vocabulary.fold
        for words in track(sentences, "Predicting", "sentences"):
            places = [i for i, word in enumerate(words) if predictor.reading.counts(word)]
            found = (predictor.predict(words[:i], k, rerank=rerank) for i in places)
            guesses.words.append([fold(words[i]) for i in places])
            guesses.suggestions.append([[fold(word) for word, _ in best] for best in found])
        if not any(guesses.words):
            raise IndicHmmError("The test text has no word to predict.")
        return guesses

    def outcome(self, k: int, *, similar: bool = False) -> Outcome:
        """Score a word as right if it is among the first `k` suggestions.

        With `similar`, a content word is also matched by a content word that shares a WordNet
        synset with it.
        """
        matches = self._has_synonym if similar else lambda word, best: word in best
        found = [
            [word if matches(word, best[:k]) else None for word, best in zip(*pair, strict=True)]
            for pair in zip(self.words, self.suggestions, strict=True)
        ]
        return Outcome(self.words, self.words, found)

    def _has_synonym(self, word: str, best: Sequence[str]) -> bool:
        similarity = wordnet_similarity()
        rivals = filter(self.is_content, best) if self.is_content(word) else ()
        return word in best or any(similarity(word, other) == 1 for other in rivals)
