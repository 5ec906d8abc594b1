"""Lemmas and morphological features for tagged text, from paradigms and the text's own forms.

Most words can be cut into a stem and an ending in several ways, called readings. The right stem is
the one that other words of the text share: कमरों belongs with कमरा and कमरे, not with कमर.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain
from random import Random

from spacy_indic_hmm.corpus import features
from spacy_indic_hmm.corpus.features import AGREEMENT
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.recipes.morphology.agreement import without
from spacy_indic_hmm.recipes.morphology.dictionary import Dictionary
from spacy_indic_hmm.recipes.morphology.paradigms import Paradigm, Paradigms, Segmentation, plain
from spacy_indic_hmm.recipes.tokens import Token, choices, one_of
from spacy_indic_hmm.tasks.morphology.edits import can_join
from spacy_indic_hmm.tasks.morphology.lemma_finder import is_long
from spacy_indic_hmm.text.kinds import kind

Type = tuple[str, str]
"""A word and its UPOS."""
Stem = tuple[Paradigm, str]

# The weights of a reading's score, from a log-linear model of the Hindi and Marathi treebanks.
_OF_SUPPORT, _OF_LEMMA_SHARE, _OF_PARADIGM, _OF_ENDING, _OF_BARE_WORD = 3.5, 0.75, 0.25, 0.85, 1.0
_OF_LONE_FORM, _OF_SHORTFALL, _GREATEST_SHORTFALL = 0.4, 0.4, 3
_LONGEST_ENDING = 6
_GIVEN_LEMMA, _GIVEN_WORD = 3.0, 0.5
"""The weights of a lemma that the corpus gives: if it differs from the word, and if it does not.

A lemma that is the word itself counts for less, since the annotation may just be unfinished.
"""
_CLEAR_LEAD = 1.5
_SETTLED = 2
_CLEAR_ENDING = 2
_VERBS = ("VERB", "AUX")
_LEAST_STEMS, _LAST_RESORT = 3, 0.01
_SHORTEST_ENDINGS, _FORMS = 250, 20
"""The step "inflect" gives a word `_FORMS` of its table's shortest endings, and as many others."""


class Analyser:
    """Analyses words by a language's `paradigms`, and by the forms that occur in a tagged `text`.

    Where `text` has lemmas, they count as evidence too. With a `dictionary`, a word gets no lemma
    that neither the dictionary nor the text shows to be a word. `unset` names, by UD tag, the
    features to leave out.
    """

    def __init__(
        self,
        paradigms: Paradigms,
        text: Iterable[list[Token]],
        dictionary: Dictionary | None = None,
        unset: Mapping[str, str] | None = None,
    ) -> None:
        self._unset = unset or {}
        self._paradigms, self._dictionary = paradigms, dictionary or Dictionary()
        self._readings, self._analysis = cache(paradigms.readings), cache(self._analysed)
        self._any_features = cache(self._of_any_reading)
        self._given: dict[Type, Counter[str]] = defaultdict(Counter)
        self._forms: dict[Stem, Counter[str]] = defaultdict(Counter)
        tokens = Counter((t.word, t.upos, t.lemma) for t in chain.from_iterable(text))
        for (word, upos, lemma), count in tokens.items():
            if isinstance(upos, str) and not word.isascii():
                self._given[word := plain(word), upos].update(
                    {plain(lemma): count} if lemma else {}
                )
                for reading in self._readings(word, upos):
                    self._forms[reading[:2]][word] += count
        self._words = {word for word, _ in self._given}
        self._support = {
            stem: sum(1 + math.log(count) for count in forms.values())
            for stem, forms in self._forms.items()
        }
        self._sizes = Counter(
            paradigm
            for (paradigm, stem), forms in self._forms.items()
            if len(forms) >= min(len(paradigm.forms), 2) and stem + paradigm.ending in forms
        )

    def analyse(self, example: list[Token], _: Random) -> list[Token]:
        """Give each word of `example` a lemma and morphological features.

        Of the features that the paradigms allow, a word gets those nearest to any that it has.
        """
        return [self._mended(token, trusts=False) for token in example]

    def check(self, example: list[Token], _: Random) -> list[Token]:
        """As `analyse`, but for an `example` from a treebank whose labels are trusted.

        A word keeps its morphological features unless its ending shows another verb form or another
        person. A word that often has a lemma in the analyser's text keeps the lemma that it has
        here, whichever corpus `example` comes from.
        """
        return [self._mended(token, trusts=True) for token in example]

    def _mended(self, token: Token, *, trusts: bool) -> Token:
        lemma, possible, is_settled = self._analysis(token.word, token.upos)
        if trusts and possible:
            gender = self._dictionary.gender(plain(lemma or token.word), str(token.upos))
            possible = _with_gender(self._any_features(token.word, str(token.upos)), gender)
        lemma = token.lemma if trusts and (is_settled or not lemma) else lemma
        feats = _nearest(token.feats, possible, trusts)
        return token._replace(
            lemma=lemma, feats=without(feats, self._unset.get(str(token.upos), ""))
        )

    def _analysed(self, word: str, upos: Gold) -> tuple[str | None, frozenset[str], bool]:
        """Give the lemma, the possible features, and whether the text often lemmatises the word."""
        if not isinstance(upos, str) or (word.isascii() and not kind(word)):
            return None, frozenset(), False
        readings, given = self._readings(plain(word), upos), self._given[plain(word), upos]
        support = {one: self._support.get(one[:2], 1.0) for one in readings}
        if not readings:
            return None, frozenset(), False
        best = self._best(plain(word), upos, readings, support)
        # Of two paradigms with one lemma, such as those of each gender, the text may rule one out.
        own = [one for one in readings if one.lemma == best.lemma]
        gender = self._dictionary.gender(best.lemma, upos)
        least = -math.inf if gender else max(map(support.__getitem__, own)) - _CLEAR_LEAD
        kept = (x for x in readings if x.paradigm.stems or (x in own and support[x] >= least))
        feats = _with_gender(frozenset(chain.from_iterable(one.feats for one in kept)), gender)
        # The paradigms lack a reading for some nouns that only look inflected, such as सरसों.
        is_listed = upos not in _VERBS and self._dictionary.is_everyday(plain(word), upos)
        lemma = word if is_listed or best.lemma == plain(word) else best.lemma
        is_settled = given.total() >= _SETTLED
        if is_settled or is_listed or self._is_word(best, upos):
            return lemma, feats, is_settled
        return self._without_a_stem(word, upos), feats, False

    def _without_a_stem(self, word: str, upos: str) -> str | None:
        """Give the lemma of a word whose own class has no stem for it.

        Such a verb is often a noun joined to a form of "be". Else it stays whole, which teaches the
        lemmatizer how far to trust its ending.
        """
        if upos not in _VERBS:
            return None
        nouns = (x.lemma for x in self._readings(plain(word), "NOUN"))
        listed = (x for x in nouns if any(self._dictionary.has(x, tag) for tag in ("NOUN", "ADJ")))
        return max(listed, key=len, default=word)

    def _best(
        self, word: str, upos: str, readings: list[Segmentation], support: dict[Segmentation, float]
    ) -> Segmentation:
        """A listed lemma beats any other, and an everyday word is its own lemma."""
        listed = [one for one in readings if self._dictionary.has(one.lemma, upos)]
        everyday = [one for one in listed if self._dictionary.is_everyday(one.lemma, upos)]
        # Large dictionaries also list inflected forms, and rare words that look like such forms.
        clear = [x for x in everyday if len(x.ending) >= _CLEAR_ENDING or upos in _VERBS]
        whole = [one for one in listed if one.lemma == word]
        rivals = [x for x in whole if x in everyday] or clear or whole or listed or readings
        if upos == "PROPN":  # The last vowel of many names only looks like an inflection.
            rivals = [x for x in rivals if x.lemma == word or _is_syllable(x.ending)] or rivals
        given, most = self._given[word, upos], max(support.values())
        return max(rivals, key=lambda x: self._score(x, given, support[x], most))

    def _is_word(self, reading: Segmentation, upos: str) -> bool:
        """Whether the dictionary or the text shows that the lemma of `reading` exists."""
        if (
            not self._dictionary
            or reading.paradigm.stems
            or self._dictionary.has(reading.lemma, upos)
        ):
            return True
        forms = self._forms.get(reading[:2], Counter())
        if upos in _VERBS:  # A verb's dictionary form is seldom used, but it has several stems.
            stems = {form[len(reading.stem) :][:1] for form in forms}
            return len(stems) >= _LEAST_STEMS and reading.paradigm.odds > _LAST_RESORT
        is_attested = reading.lemma in self._words and is_long(reading.lemma)
        return is_attested and (len(forms) > 1 or len(reading.paradigm.forms) < 9)

    def drop_inflected(self, example: list[Token], _: Random) -> list[Token]:
        """Take the lemma from `example`, a dictionary's entry, if it is a form of another entry."""
        found = ((x, self._analysis(x.word, x.upos)[0] or x.word) for x in example)
        return [x if lemma == x.word else x._replace(lemma=None) for x, lemma in found]

    def inflect(self, example: list[Token], random: Random) -> list[Token]:
        """Turn `example`, a dictionary's entry, into some of its forms, which text may lack.

        Of the tables that suit the lemma, the one that the text supports best is used. An irregular
        word gets more forms, since no other word can teach them.
        """
        entry, forms = example[0], []
        tables = self._paradigms.of_lemma(plain(entry.word), str(entry.upos))
        best = sorted(tables, key=lambda x: (self._support.get(x, 0), len(x[0].ending), x[0].odds))
        for paradigm, stem in [x for x in tables if x[0].stems] or best[-1:]:
            endings = sorted(paradigm.forms, key=len)
            short, long = endings[:_SHORTEST_ENDINGS], endings[_SHORTEST_ENDINGS:]
            some = short + long if paradigm.stems else _some(short, random) + _some(long, random)
            forms += [stem + x for x in some if can_join(stem, x)]
        own = (x for x in forms if self._is_form_of(x, entry.word, str(entry.upos)))
        return [entry._replace(feats=None), *(Token(x, entry.upos, lemma=entry.word) for x in own)]

    def _is_form_of(self, form: str, lemma: str, upos: str) -> bool:
        """Whether `form` is no other entry, nor likelier a form of another everyday word."""
        likeliest = self._analysis(form, upos)[0] or lemma
        is_others = plain(likeliest) != plain(lemma) and self._dictionary.is_everyday(
            likeliest, upos
        )
        return not (is_others or self._dictionary.has(form, upos))

    def _of_any_reading(self, word: str, upos: str) -> frozenset[str]:
        return frozenset(chain.from_iterable(x.feats for x in self._readings(plain(word), upos)))

    def _score(
        self, reading: Segmentation, given: Counter[str], support: float, most: float
    ) -> float:
        """Score a `reading`. `given` counts the lemmas that the text gives the word.

        `support` says how well the text attests the reading's stem, and `most` is the highest
        support among the word's readings.
        """
        forms = self._forms.get(reading[:2], Counter())
        is_bare = reading.ending == reading.paradigm.ending
        return (
            _OF_SUPPORT * support / most
            - _OF_SHORTFALL * min(most - support, _GREATEST_SHORTFALL)
            + _OF_LEMMA_SHARE * math.log((forms[reading.lemma] + 0.5) / (forms.total() + 1))
            + _OF_PARADIGM * math.log1p(self._sizes[reading.paradigm])
            + math.log(reading.paradigm.odds)
            + _OF_ENDING * min(len(reading.ending), _LONGEST_ENDING)
            + _OF_BARE_WORD * is_bare
            - _OF_LONE_FORM * (len(forms) <= 1 and not is_bare)
            + (_GIVEN_WORD if is_bare else _GIVEN_LEMMA)
            * given[reading.lemma]
            / (given.total() or 1)
        )


@cache
def _with_gender(possible: frozenset[str], gender: str | None) -> frozenset[str]:
    """Keep the `possible` features that have `gender`. If none has it, give it to them all."""
    if not gender:
        return possible
    fitting = frozenset(x for x in possible if f"Gender={gender}" in x)
    return fitting or frozenset(
        features.spell(features.parse(x) | {"Gender": gender}) for x in possible
    )


def _some(endings: list[str], random: Random) -> list[str]:
    return random.sample(endings, min(_FORMS, len(endings)))


def _is_syllable(ending: str) -> bool:
    return len(ending) > 1 or ending.isalpha()


@cache
def _nearest(given: Gold, possible: frozenset[str], trusts: bool) -> Gold:
    if not possible or not isinstance(given, str):
        return one_of(possible or choices(given)) if trusts or possible else None
    own = features.parse(given)
    parsed = {feats: features.parse(feats) for feats in possible}
    if trusts and any(_is_same_form(one, own) for one in parsed.values()):
        return given
    misfits = {
        feats: sum(2 * (own[k] != v) - (own[k] == v) for k, v in one.items() if k in own)
        for feats, one in parsed.items()
    }
    return one_of(x for x, misfit in misfits.items() if misfit == min(misfits.values()))


def _is_same_form(possible: dict[str, str], given: dict[str, str]) -> bool:
    """Compare the features that a word's ending decides. Treebanks differ on those of agreement."""
    names = {*possible, *given} - {*AGREEMENT, "Polite"}
    names |= {"Person"} if possible.get("Person") in ("1", "2") else set()
    # The ending or the dictionary outranks a treebank on these too, where both give them.
    names |= {"Gender", "Number"} & possible.keys() & given.keys()
    return all(possible.get(name) == given.get(name) for name in names)
