"""Put names into sentences of an Indian language, in its script and with the right case endings."""

import re
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, cycle, groupby
from random import Random

import regex

from spacy_indic_hmm.catalogue.lexicons import GENDERS, KIND
from spacy_indic_hmm.corpus import Sentence, chunks, features
from spacy_indic_hmm.model.transliteration import transliterate
from spacy_indic_hmm.recipes.synthetic.scripts import IN_DEVANAGARI
from spacy_indic_hmm.recipes.tokens import Token, one_of, tokens_of
from spacy_indic_hmm.text.declension import declined, likely_case

SLOTS = ("MAN", "WOMAN", "SURNAME", "PLACE", "ORG")
_is_devanagari = re.compile("[ऀ-ॿ]").match
_ENTITIES = {"MAN": "PER", "WOMAN": "PER", "PERSON": "PER", "PLACE": "LOC", "ORG": "ORG"}
_KINDS = {"PER": "PERSON", "LOC": "PLACE", "ORG": "ORG"}
_slot = re.compile(r"\{([A-Z]+)(?::(\w+))?\}").fullmatch
_SWAPPED, _WITH_SURNAME, _SURNAME_ALONE, _WITH_MIDDLE_NAME = 0.6, 0.45, 0.08, 0.15
_COMMON_NOUN, _AFTER_PERSON = 0.3, 0.3
_INVENTED = 0.6
"""Listed names recur, so without invented names a model would seldom meet a new one."""
_NEW_STEM, _MOST_DRAWS = 0.3, 10
"""Few places change their stem, and those are the hardest to know, so they get more draws."""
_HELD_OUT = 20
"""One in so many of the names in other scripts is never drawn, and is left for tests."""
_WITH_POSTPOSITIONS = ("hi", "pa", "ur")


def is_held_out(name: str) -> bool:
    return not zlib.crc32(name.lower().encode()) % _HELD_OUT


def person_before_place(example: list[Token], random: Random) -> list[Token]:
    """Put a slot for a person before some slots for a place, since no capital parts the two."""
    tokens: list[Token] = []
    for token in example:
        is_free = not (tokens and _slot(tokens[-1].word))
        if is_free and token.word.startswith("{PLACE") and random.random() < _AFTER_PERSON:
            tokens.append(token._replace(word=random.choice(["{MAN}", "{WOMAN}", "{PERSON}"])))
        tokens.append(token)
    return tokens


class NativeNames:
    """Draws names for text in `language` from its `gazetteer`, and from `lists` in other scripts.

    `lists` has some lists for each of `SLOTS`. Their names are transliterated, but Hindi and
    Marathi take only listed spellings, so that no transliterator's terms reach their models. A name
    that is one of the `common` nouns is dropped. With `held_out`, `lists` give only the names that
    are kept from training.
    """

    def __init__(
        self,
        language: str,
        gazetteer: Sequence[Sentence],
        lists: Mapping[str, Sequence[Sequence[Sentence]]],
        common: Collection[str] = (),
        *,
        held_out: bool = False,
    ) -> None:
        self._language, self._common, self._held_out = language, common, held_out
        loans = self._spelt(_nouns_of(chain.from_iterable(lists.get("LOAN", ()))), "LOAN")
        self._nouns = [_shuffled(x) for x in ([[noun] for noun in sorted(common)], loans) if x]
        own = {slot: [x.words for x in gazetteer if x.get(KIND)[0] == slot] for slot in SLOTS}
        spelt = {x: [own[x], *(self._spelt(one, x) for one in lists.get(x, ()))] for x in SLOTS}
        self._draws = {x: [_shuffled(one) for one in some if one] for x, some in spelt.items()}
        self._bare = {name[-1] for some in spelt.values() for one in some for name in one}

    def _spelt(self, entries: Sequence[Sentence], slot: str) -> list[list[str]]:
        names = (self._spelling(x) for x in entries if slot in (x.get(KIND) or [slot]))
        return [name.split() for name in names if name and name not in self._common]

    def _spelling(self, entry: Sentence) -> str | None:
        """A gazetteer's `entry` is a name's words. Any other is its roman and Devanagari forms."""
        first, *others = [" ".join(entry.words)] if entry.get(KIND) else entry.words
        if self._language in IN_DEVANAGARI:
            native = (x for x in (first, *others) if _is_devanagari(x))
            return next(native, None) if is_held_out(first) == self._held_out else None
        roman = transliterate(first, "roman") if entry.get(KIND) else first
        is_usable = re.fullmatch("[A-Za-z ]{3,}", roman) and is_held_out(roman) == self._held_out
        return transliterate(roman, self._language) if is_usable else None

    def fill(self, example: list[Token], random: Random) -> list[Token]:
        """Replace each slot of `example`, such as {WOMAN} or {PLACE:Loc}, with a name.

        Some get a common noun instead, or a model would learn the sentences and not the words. Half
        of those nouns are English, from the lists for LOAN, since a loan looks much like a name.
        """
        filled: list[Token] = []
        for token in example:
            if not (slot := _slot(token.word)):
                filled.append(token)
            elif self._nouns and random.random() < _COMMON_NOUN:
                *_, noun = next(random.choice(self._nouns))
                word = self._declined(noun, slot[2], random)
                filled.append(Token(word, "NOUN", token.lang, entity=chunks.OUTSIDE))
            else:
                filled += self._name(token, slot[1], slot[2], random)
        return filled

    def swap_entities(self, example: list[Token], random: Random) -> list[Token]:
        """Replace some entities of `example` with other names of their kind and case."""
        tokens = list(example)
        labels = [x if isinstance(x := token.entity, str) else None for token in example]
        for start, end, kind in reversed(chunks.decode(labels)):
            if kind in _KINDS and not example[start].word.isascii() and random.random() < _SWAPPED:
                case = self._case_of(example[end - 1].word)
                tokens[start:end] = self._name(example[start], _KINDS[kind], case, random)
        return tokens

    def swap_proper_nouns(self, example: list[Token], random: Random) -> list[Token]:
        """Replace some runs of proper nouns in `example` with names of any kind, for a tagger."""
        tokens: list[Token] = []
        for is_name, run in groupby(example, lambda x: x.upos == "PROPN" and not x.word.isascii()):
            old = list(run)
            if is_name and random.random() < _SWAPPED:
                kind = random.choice(["PERSON", "PERSON", "PLACE", "PLACE", "ORG"])
                old = self._name(old[0], kind, self._case_of(old[-1].word), random)
            tokens += old
        return tokens

    def _case_of(self, word: str) -> str | None:
        return None if word in self._bare else likely_case(word, self._language)

    def _name(self, old: Token, slot: str, case: str | None, random: Random) -> list[Token]:
        """Give the tokens of a new name for `slot`, in `case`, in the place of the token `old`."""
        kind = random.choice(list(GENDERS)) if slot == "PERSON" else slot
        lemmas = self._draw(kind, random)
        if kind == "PLACE" and case and not self._held_out and random.random() < _NEW_STEM:
            lemmas = self._with_new_stem(case, random) or lemmas
        if slot == "PERSON" and (chance := random.random()) < _WITH_SURNAME:
            middle = self._draw("MAN", random) if random.random() < _WITH_MIDDLE_NAME else []
            lemmas = [*lemmas, *middle] * (chance > _SURNAME_ALONE) + self._draw("SURNAME", random)
        words = [*lemmas[:-1], self._declined(lemmas[-1], case, random)]
        gender = GENDERS.get(kind) if len(lemmas) == 1 and slot != "PERSON" else None
        return [
            Token(
                word,
                "PROPN",
                old.lang,
                lemma=lemma,
                feats=self._features(case if word != lemma else None, gender),
                entity=f"{'BI'[place > 0]}-{_ENTITIES[slot]}",
            )
            for place, (word, lemma) in enumerate(zip(words, lemmas, strict=True))
        ]

    def _with_new_stem(self, case: str, random: Random) -> list[str] | None:
        """Look for a place whose stem may change in `case`, as अकोला does in अकोल्यात."""
        for *start, last in (self._draw("PLACE", random) for _ in range(_MOST_DRAWS)):
            if not all(x.startswith(last) for x in declined(last, self._language).get(case, ())):
                return [*start, last]
        return None

    def _declined(self, word: str, case: str | None, random: Random) -> str:
        forms = declined(word, self._language).get(case or "")
        return random.choice(forms) if forms else word

    def _features(self, case: str | None, gender: str | None) -> str | frozenset[str] | None:
        """Before a postposition, a name without an ending is oblique."""
        cases = [case] if case else ["Nom", *["Acc"] * (self._language in _WITH_POSTPOSITIONS)]
        own = {"Number": "Sing"} | ({"Gender": gender} if gender else {})
        return one_of(features.spell(own | {"Case": one}) for one in cases)

    def _draw(self, slot: str, random: Random) -> list[str]:
        """The language's own list gets half of the draws."""
        first, *others = self._draws[slot]
        if not others or random.random() < 0.5:
            return next(first)
        *start, last = next(random.choice(others))
        if not self._held_out and random.random() < _INVENTED:
            last = _blend(next(random.choice(others))[0], last)
        return [*start, last]


def _blend(first: str, second: str) -> str:
    """Invent a name from the start of the name `first` and the end of the name `second`."""
    start, end = (regex.findall(r"\X", x) for x in (first, second))
    return "".join(start[: (len(start) + 1) // 2] + end[len(end) // 2 :])


def _nouns_of(entries: Iterable[Sentence]) -> list[Sentence]:
    """Give the entries of word lists as they are, and each noun of tagged text as an entry."""
    listed, counts = [], Counter[str]()
    for entry in entries:
        listed += [] if entry.upos else [entry]
        counts.update(x.word for x in tokens_of(entry) if x.upos == "NOUN" and x.word.islower())
    return listed + [Sentence([noun]) for noun, count in counts.items() if count > 1]


def _shuffled(names: list[list[str]]) -> Iterator[list[str]]:
    return cycle(Random(0).sample(names, len(names)))
