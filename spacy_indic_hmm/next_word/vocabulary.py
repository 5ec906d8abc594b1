"""The words that can be predicted, and which of them are content words."""

import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain

import numpy as np

from spacy_indic_hmm.corpus import Sentence, layer_of
from spacy_indic_hmm.corpus.tagsets import detect_tagset, to_upos
from spacy_indic_hmm.text.keys import LATEST
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.masking import stand_in

_STOP_SHARE = 0.9
_CONTENT_UPOS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})
_CONTENT_PREFIXES = ("NN", "NP", "NR", "VB", "VV", "JJ", "AJ", "RB", "AV")
"""For tagsets that have no map to UD's, such as Brown's and the BNC's."""


class Vocabulary:
    """The words that can be suggested, in one spelling each.

    `fold` normalises a word for matching. `spellings` must be sorted by their normalised forms, so
    that words with the same prefix are adjacent.
    """

    def __init__(self, spellings: Sequence[str], fold: Callable[[str], str]) -> None:
        self.spellings, self.fold = list(spellings), fold
        self._folded = list(map(fold, spellings))
        self.ids = {word: number for number, word in enumerate(self._folded)}
        self.hidden = np.flatnonzero([stand_in(word) is not None for word in spellings])
        """Word IDs never to suggest: masked handles, addresses, identifiers and long numbers."""

    @classmethod
    def of(cls, words: Iterable[str]) -> "Vocabulary":
        """Build a vocabulary from `words`, the tokens of a training text.

        Each word keeps its commonest spelling or, in a tie, the spelling in lower case.
        """
        counts = Counter(words)
        ranked = sorted(counts, key=lambda word: (counts[word], word))
        spellings = {LATEST.fold(word): word for word in ranked}
        return cls([spellings[folded] for folded in sorted(spellings)], LATEST.fold)

    def __len__(self) -> int:
        return len(self.spellings)

    def starting(self, prefix: str) -> slice:
        """Give the range of IDs of the words that start with `prefix`, once both are normalised."""
        first = self.fold(prefix)
        last = first + chr(sys.maxunicode)
        return slice(bisect_left(self._folded, first), bisect_left(self._folded, last))


def stops(sentences: Sequence[Sentence]) -> frozenset[str]:
    """Give the punctuation marks, normalised, that nearly always end one of `sentences`."""
    last = Counter(LATEST.fold(sentence.words[-1]) for sentence in sentences)
    every = Counter(LATEST.fold(word) for sentence in sentences for word in sentence.words)
    marks = (word for word in last if kind(word) == "punct")
    return frozenset(mark for mark in marks if last[mark] >= _STOP_SHARE * every[mark])


def function_words(
    sentences: Sequence[Sentence], content_tags: Collection[str] | None
) -> frozenset[str]:
    """Give the words, normalised, that mostly have a function word's tag in `sentences`.

    `content_tags` lists the tags of content words. If it is None, nouns, verbs, adjectives and
    adverbs are content words. Listing words rather than tags lets a model without a tagger
    recognise function words too.
    """
    votes = Counter[str]()
    words = [word for sentence in sentences for word in sentence.words]
    tags, upos = (list(chain.from_iterable(layer_of(sentences, n))) for n in ("tags", "upos"))
    tagset = detect_tagset(tags)
    for (word, tag, value), count in Counter(zip(words, tags, upos, strict=True)).items():
        if content_tags:
            is_content = tag in content_tags or value in content_tags
        elif value or tagset:
            is_content = (value or to_upos(word, tag, tagset or "")) in _CONTENT_UPOS
        else:
            is_content = str(tag).upper().startswith(_CONTENT_PREFIXES)
        if tag or value:
            votes[LATEST.fold(word)] += count if is_content else -count
    return frozenset(word for word, vote in votes.items() if vote < 0 and not kind(word))
