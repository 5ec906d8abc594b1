from collections.abc import Callable

from spacy_indic_hmm.spelling.ngrams import Ngrams

MOST_READINGS: int

class Readings:
    def __init__(self, choices: list[tuple[str, float, int]]) -> None: ...

class ContextDecoder:
    def __init__(
        self, bigrams: Ngrams, weight: float, readings: Callable[[str], Readings], most_types: int
    ) -> None: ...
    def decode(self, words: list[str]) -> list[str]: ...
