"""Put listed spoken words into roman chat, so that a few sentences can teach many words."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.recipes.tokens import Token, tokens_of

_VARIED = 0.4
_FIXED = ("PUNCT", "PROPN", "AUX", "ADP", "PART", "CCONJ", "SCONJ")
"""Words of these classes hold a sentence together, or are left to the step "rename"."""


class SpokenWords:
    """The words of the tagged `examples`, by language and UD tag."""

    def __init__(self, examples: Iterable[Sentence]) -> None:
        words: dict[tuple[str | None, Gold], set[str]] = defaultdict(set)
        for example in examples:
            for token in tokens_of(example):
                words[token.lang, token.upos].add(token.word)
        self._words = {key: sorted(some) for key, some in words.items() if key[1] not in _FIXED}

    def vary(self, example: list[Token], random: Random) -> list[Token]:
        """Replace words of `example`, picked with `random`, with others of their language and tag.

        The result is seldom good sense, but a tagger does not see meaning.
        """
        return [
            token._replace(word=random.choice(words))
            if (words := self._words.get((token.lang, token.upos))) and random.random() < _VARIED
            else token
            for token in example
        ]
