"""Lemmas and morphological features for tagged text, from paradigms and the text's own forms.

Most words can be cut into a stem and an ending in several ways, called readings. The right stem is
the one that other words of the text share: कमरों belongs with कमरा and कमरे, not with कमर.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain
from random import Random

from spacy_indic_hmm.corpus import features
from spacy_indic_hmm.corpus.features import AGREEMENT
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.recipes.morphology.paradigms import Paradigm, Paradigms, Segmentation, plain
from spacy_indic_hmm.recipes.tokens import Token, choices, one_of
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


class Analyser:
    """Analyses words by a language's `paradigms`, and by the forms that occur in a tagged `text`.

    Where `text` has lemmas, they count as evidence too.
    """

    def __init__(self, paradigms: Paradigms, text: Iterable[list[Token]]) -> None:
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
            possible = self._any_features(token.word, str(token.upos))
        lemma = token.lemma if trusts and (is_settled or not lemma) else lemma
        return token._replace(lemma=lemma, feats=_nearest(token.feats, possible, trusts))

    def _analysed(self, word: str, upos: Gold) -> tuple[str | None, frozenset[str], bool]:
        """Give the lemma, the possible features, and whether the text often lemmatises the word."""
        if not isinstance(upos, str) or (word.isascii() and not kind(word)):
            return None, frozenset(), False
        readings, given = self._readings(plain(word), upos), self._given[plain(word), upos]
        support = {one: self._support.get(one[:2], 1.0) for one in readings}
        if not readings:
            return None, frozenset(), False
        most, rivals = max(support.values()), readings
        if upos == "PROPN":  # The last vowel of many names only looks like an inflection.
            rivals = [
                x for x in readings if x.lemma == plain(word) or _is_syllable(x.ending)
            ] or rivals
        lemma = max(rivals, key=lambda x: self._score(x, given, support[x], most)).lemma
        # Of two paradigms with one lemma, such as those of each gender, the text may rule one out.
        least = max(support[one] for one in readings if one.lemma == lemma) - _CLEAR_LEAD
        kept = (
            x for x in readings if x.paradigm.stems or (x.lemma == lemma and support[x] >= least)
        )
        feats = frozenset(chain.from_iterable(one.feats for one in kept))
        return word if lemma == plain(word) else lemma, feats, given.total() >= _SETTLED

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
    return all(possible.get(name) == given.get(name) for name in names)
