"""List the attested spellings that the pair model would get wrong, and chat's short spellings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from heapq import nlargest
from math import exp, log

import numpy as np

from spacy_indic_hmm.spelling.pair_model import Pair
from spacy_indic_hmm.spelling.speller import Speller
from spacy_indic_hmm.spelling.tables import MOST_CHANCE
from spacy_indic_hmm.spelling.vocabulary import STEP

_UNATTESTED = 2.0
"""A pseudo-count for the spellings that a word has, but was not seen with."""
_LEAST_SHARE, _SURE_COUNT = 0.03, 8
"""A spelling with neither this share of a word's uses nor this count is taken for a slip."""
_UNSEEN_WORD = 2e-7
"""The share of text for a word that only the pairs have."""
_SAFE_LEAD, _HOPELESS = 5, -4
"""A word needs no entry if it is this far ahead without one, or this far behind with one."""
_SHORTENED_WORDS = 3_000
_SHORTENINGS = (
    (re.compile(r"(?<=[^aeiou])a(?=[^aeiou])"), 0.06),
    (re.compile(r"(?<=[^aeiou])[aeiu](?=[^aeiou])"), 0.01),
)
"""The vowels that chat leaves out of a common word, and how often: karna, krna; kitna, ktna."""
_LEAST_USUAL_COUNT = 2
_LEAST_USUAL_SHARE = 2e-6
_SURE_CHANCE, _LEAST_CHANCE, _LEAST_RATIO = 0.6, 0.3, 0.2
"""Less likely than the first, a chat spelling needs this ratio to the commonest careful one."""

Listed = dict[str, dict[str, float]]


def corrected(
    speller: Speller,
    pairs: Mapping[Pair, float],
    chat: Mapping[Pair, float],
    most: int,
    base: Speller | None,
) -> Speller:
    """Give `speller` with up to `most` listed spellings, and with the usual ones.

    `pairs` counts attested spellings, and `chat` has the probabilities of further ones. In adapting
    a `base`, its entries are kept, and a spelling's commonest word in `pairs` is made to win.
    """
    totals = defaultdict[str, float](float)
    for (word, _), count in pairs.items():
        totals[word] += count
    chances = {
        (word, roman): count / (totals[word] + _UNATTESTED)
        for (word, roman), count in pairs.items()
        if base or count >= min(_LEAST_SHARE * totals[word], _SURE_COUNT)
        if len(pairs) <= most or count > 1 or speller.vocabulary.trie.number(word) >= 0
    }
    old = base.listed if base else {}
    usual = _usual(speller, pairs, is_adapting=bool(base)) | _usual_in_chat(pairs, chat)
    speller = replace(speller, listed=old, usual={**(base.usual if base else {}), **usual})
    for pair, chance in _shortened(speller) if chat else ():
        chances[pair] = max(chances.get(pair, 0), chance)
    chances |= chat
    words = {word for word, _ in chances}.union(*old.values())
    wider = replace(
        speller, vocabulary=speller.vocabulary.with_words(words, _UNSEEN_WORD, speller.pairs)
    )
    useful = _useful(wider if base else speller, wider, chances, _commonest(pairs) if base else {})
    listed: Listed = defaultdict(dict, {roman: dict(own) for roman, own in old.items()})
    for _, roman, word, chance in nlargest(most, useful):
        listed[roman][word] = round(chance / STEP) * STEP
    kept = {*speller.vocabulary.words}.union(*listed.values())
    return replace(speller, vocabulary=wider.vocabulary.only(kept), listed=dict(listed))


def _useful(
    speller: Speller, wider: Speller, chances: Mapping[Pair, float], winners: Mapping[str, str]
) -> Iterator[tuple[float, str, str, float]]:
    """Yield (worth, roman, word, log probability) for each entry that would change a result.

    `wider` knows all the words of `chances`. `winners` maps a spelling to the word that must win.
    """
    for (word, roman), chance in chances.items():
        scores = dict(speller.natives(roman, 3))
        own, rival = scores.pop(word, -np.inf), max(scores.values(), default=-np.inf)
        prior, score = wider.prior(word), log(chance)
        if winners.get(roman) == word:
            score = min(max(score, rival - prior + _SAFE_LEAD / 2), MOST_CHANCE)
        is_needed = own <= rival + _SAFE_LEAD
        if is_needed and prior + score > max(own + STEP, rival + _HOPELESS):
            worth = chance * exp(wider.vocabulary.frequency(word))
            yield worth * (1 if own < rival else 0.2), roman, word, score


def _commonest(pairs: Mapping[Pair, float]) -> dict[str, str]:
    """Give each roman spelling's commonest word."""
    return {roman: word for word, roman in sorted(pairs, key=pairs.__getitem__)}


def _shortened(speller: Speller) -> Iterator[tuple[Pair, float]]:
    vocabulary = speller.vocabulary
    for number in np.argsort(-vocabulary.frequencies, kind="stable")[:_SHORTENED_WORDS]:
        for roman, _ in speller.romans(word := vocabulary.words[number], 1):
            yield from (((word, vowels.sub("", roman)), chance) for vowels, chance in _SHORTENINGS)


def _usual(speller: Speller, pairs: Mapping[Pair, float], *, is_adapting: bool) -> dict[str, str]:
    """Give the commonest spelling of each common word for which the model would write another."""
    by_word: dict[str, dict[str, float]] = defaultdict(dict)
    for (word, roman), count in pairs.items():
        by_word[word][roman] = count
    usual = {}
    for word, counts in by_word.items():
        best, own = max(counts, key=counts.__getitem__), dict(speller.romans(word, 1))
        is_common = speller.vocabulary.frequency(word) >= log(_LEAST_USUAL_SHARE)
        lead = counts[best] - max((counts.get(roman, 0) for roman in own), default=0)
        if (is_adapting and lead) or (is_common and lead >= _LEAST_USUAL_COUNT) or not own:
            usual[word] = best
    return usual


def _usual_in_chat(pairs: Mapping[Pair, float], chat: Mapping[Pair, float]) -> dict[str, str]:
    """Give each word of `chat` its commonest spelling there, unless careful writers avoid that."""
    most = {word: count for (word, _), count in sorted(pairs.items(), key=lambda item: item[1])}
    common = [
        pair
        for pair, chance in chat.items()
        if chance >= _SURE_CHANCE
        or (chance >= _LEAST_CHANCE and pairs.get(pair, 0) >= _LEAST_RATIO * most.get(pair[0], 0))
    ]
    return dict(sorted(common, key=lambda pair: chat[pair] * (pairs.get(pair, 0) + 1)))
