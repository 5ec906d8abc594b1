"""Put listed words into text: names that no corpus has, and words for the slots of templates.

A slot is a name for some word lists. In text it is written in braces, as {brand}.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, groupby
from random import Random
from typing import Any

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.chunks import OUTSIDE
from spacy_indic_hmm.recipes.synthetic.vocabulary import TagCounts
from spacy_indic_hmm.recipes.tokens import Token
from spacy_indic_hmm.text.folding import fold

_RENAMED = 0.5
_TRANSCRIBED = 0.85


class WordLists:
    """The word `lists` of each slot, by the slot's name.

    An entry of a list is a roman spelling, then perhaps a spelling in the native script.
    """

    def __init__(self, lists: Mapping[str, Sequence[Sequence[Sentence]]]) -> None:
        self._draws = {f"{{{slot}}}": list(map(_shuffled, some)) for slot, some in lists.items()}
        entries = [entry.words for some in lists.values() for one in some for entry in one]
        self._words = {
            f"{{{slot}}}": frozenset(fold(entry.words[0]) for one in some for entry in one)
            for slot, some in lists.items()
        }
        self._native = {fold(e[0]): e[1] for e in reversed(entries) if len(e) > 1}

    def expanded(self, text: str) -> set[str]:
        """Give the folded words of `text`, in which a slot stands for all its entries."""
        return {word for one in text.split() for word in self._words.get(one, [fold(one)])}

    def fill(self, example: list[Token], random: Random) -> list[Token]:
        """Replace each slot in `example` with an entry that takes over the slot's labels.

        `random` picks which of the slot's lists the entry comes from.
        """
        return [
            filled
            for token in example
            for filled in (
                labelled_as(token, self._draw(token.word, random))
                if token.word in self._draws
                else [token]
            )
        ]

    def rename(self, vocabulary: TagCounts, example: list[Token], random: Random) -> list[Token]:
        """Replace proper nouns of `example`, picked with `random`, with entries of the slot {name}.

        An entry is not used if `vocabulary` knows it better as a common word.
        """
        tokens: list[Token] = []
        for is_name, run in groupby(example, key=lambda token: token.upos == "PROPN"):
            old = list(run)
            name = self._draw("{name}", random) if is_name and random.random() < _RENAMED else ""
            is_one_phrase = not any((token.chunk or "").startswith("B") for token in old[1:])
            if name and is_one_phrase and not vocabulary.is_everyday(name):
                old = labelled_as(old[0]._replace(lang="ne", tag=None), name)
            tokens += old
        return tokens

    def spellings(self, slot: str) -> set[str]:
        """Give the folded entries, in both scripts, of the `slot` that is named without braces."""
        roman = self._words.get(f"{{{slot}}}", frozenset())
        return {*roman, *(fold(self._native[name]) for name in roman if name in self._native)}

    def name(self, slot: str, random: Random, *, is_native: bool) -> str | None:
        """Draw an entry of `slot` with `random`: in native script if `is_native`, or else roman.

        Give None if there is no such slot, or if the entry lacks that spelling.
        """
        name = self._draw(f"{{{slot}}}", random) if f"{{{slot}}}" in self._draws else ""
        return (self._native.get(fold(name)) if is_native else name) or None

    def mark_names(self, vocabulary: TagCounts, example: list[Token], _: Random) -> list[Token]:
        """Mend a teacher's labels in `example`: mark the words of the slot {known} as names.

        A word is left alone if `vocabulary` knows it as a common word too.
        """
        return [
            token._replace(upos="PROPN", lang="ne")
            if token.upos in ("NOUN", "VERB", "X")
            and fold(token.word) in self._words["{known}"]
            and vocabulary.is_only_name(token.word)
            else token
            for token in example
        ]

    def transcribe(self, example: list[Token], random: Random) -> list[Token]:
        """Give most listed words of `example`, picked with `random`, their native spelling.

        An English word that is respelt becomes a loan, so its language label becomes Hindi.
        """
        return [
            token._replace(word=native, lang="hi" if token.lang == "en" else token.lang)
            if (native := self._native.get(fold(token.word))) and random.random() < _TRANSCRIBED
            else token
            for token in example
        ]

    def _draw(self, slot: str, random: Random) -> str:
        return next(random.choice(self._draws[slot]))


def _shuffled(entries: Sequence[Sentence]) -> Iterator[str]:
    """Go round a list, so that every entry is used before any is repeated."""
    return cycle(Random(0).sample([entry.words[0] for entry in entries], len(entries)))


def labelled_as(token: Token, phrase: str) -> list[Token]:
    """Give the words of `phrase` the labels of `token`, continuing its chunk and its entity."""
    first, *rest = phrase.split()
    inner = token._replace(chunk=_inside(token.chunk), entity=_inside(token.entity))
    return [token._replace(word=first), *(inner._replace(word=word) for word in rest)]


def _inside(label: Any) -> Any:
    return f"I{label[1:]}" if isinstance(label, str) and label != OUTSIDE else label
