"""The working record of a build. Unlike a `Sentence`, it can hold a choice of labels."""

from collections.abc import Iterable, Set
from typing import NamedTuple

from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.text.folding import fold

_SHORTEST_KEY = 4
_folded = Memo(fold, 300_000)


class Token(NamedTuple):
    word: str
    upos: Gold = None
    lang: str | None = None
    chunk: str | None = None
    tag: Gold = None
    """In the tagset of the model that is being built."""


Example = list[Token]


def one_of(labels: Iterable[str | None]) -> Gold:
    distinct = frozenset(label for label in labels if label)
    return next(iter(distinct)) if len(distinct) == 1 else distinct or None


def choices(gold: Gold) -> Set[str]:
    return {gold} if isinstance(gold, str) else gold or frozenset()


def words_of(examples: Iterable[Example]) -> list[list[str]]:
    return [[token.word for token in example] for example in examples]


def text_key(example: Example) -> str | None:
    """What copies of a sentence in different corpora share. None if it could recur by chance."""
    words = [_folded[token.word] for token in example if token.word.isidentifier()]
    return "".join(words) if len(words) >= _SHORTEST_KEY else None
