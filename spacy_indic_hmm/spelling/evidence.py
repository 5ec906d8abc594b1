"""What a transliterator learns from."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.spelling.letters import LONGEST_WORD, plain_native, plain_roman, split_roman
from spacy_indic_hmm.spelling.pair_model import Pair
from spacy_indic_hmm.spelling.vocabulary import WeightedText
from spacy_indic_hmm.text.tokens import tokenize


@dataclass(frozen=True)
class Evidence:
    """All words but those of `texts` are as `plain_native` and `plain_roman` give them."""

    pairs: Counter[Pair] = field(default_factory=Counter)
    """How often each native word was seen with each roman spelling."""
    texts: list[WeightedText] = field(default_factory=list)
    """Native text."""
    words: set[str] = field(default_factory=set)
    """Native words from dictionaries, which say nothing of how common a word is."""
    chat: dict[Pair, float] = field(default_factory=dict)
    """The probability of a word's spellings in chat."""
    english: Counter[str] = field(default_factory=Counter)
    """The counts of English words."""

    def add_pairs(self, spellings: Iterable[tuple[str, str]], count: int = 1) -> None:
        """Count the words of each (native, roman) text in `spellings`, `count` times each."""
        for (native, roman), times in Counter(spellings).items():
            for pair in word_pairs(native, roman):
                self.pairs[pair] += max(count, 1) * times

    def add_sentences(self, sentences: Iterable[Sentence], weight: float = 1) -> None:
        """Learn from roman `sentences` with the layer native_words: the pairs, and the text.

        The text counts `weight` times.
        """
        rows = [(x.words, natives) for x in sentences if (natives := x.get("native_words"))]
        pairs = (pair for romans, natives in rows for pair in zip(natives, romans, strict=True))
        self.add_pairs((native, roman) for native, roman in pairs if native)
        texts = (" ".join(filter(None, natives)) for _, natives in rows)
        self.texts.append(WeightedText([tokenize(text)[0] for text in texts], weight))

    def size(self) -> dict[str, int]:
        """Give the counts for a card's `trained_on`."""
        tokens = sum(len(sentence) for text in self.texts for sentence in text.sentences)
        return {"pairs": len(self.pairs), "unlabelled tokens": tokens}


def word_pairs(native: str, roman: str) -> list[Pair]:
    """Pair the words of the texts `native` and `roman`, if the two have equally many."""
    natives = native_words(native)
    romans = [plain_roman(word) for piece in roman.split() for word in split_roman(piece)[1::2]]
    pairs = zip(natives, romans, strict=True) if len(natives) == len(romans) else ()
    return [pair for pair in pairs if max(map(len, pair)) <= LONGEST_WORD]


def native_words(text: str) -> list[str]:
    """Give the words of `text` that are not in roman letters, in their plain form."""
    return list(_native_word().findall(plain_native(text)))


@cache
def _native_word() -> Any:
    import regex  # Only training pays for this import.

    return regex.compile(r"[\p{L}--\p{Latin}][[\p{L}\p{M}]--\p{Latin}]*", regex.VERSION1)
