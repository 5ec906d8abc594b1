from collections.abc import Set

from spacy_indic_hmm.detection.judge import Judge
from spacy_indic_hmm.detection.result import Variety

def strangers(
    judge: Judge, sentences: list[list[str]], known: Set[Variety]
) -> list[tuple[int, Variety, int]]: ...
def word_kinds(judge: Judge, words: list[str]) -> list[bool | None]: ...
