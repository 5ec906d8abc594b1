"""Learn a language's profile from the words of its texts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import exp, log

import numpy as np

from spacy_indic_hmm.detection.table import STEP, Profile, Table
from spacy_indic_hmm.detection.word_scores import EDGE, ngram_key, word_key
from spacy_indic_hmm.detection.words import LATIN, words_in
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.spelling.ngrams import Ngrams

Counts = dict[str, float]
"""How often each plain word occurs."""

_FREQUENCY_POWER = 0.3
"""Spellings matter for rare words, so a common word counts for little more than a rare one."""
_DISCOUNT = 0.5
_LOAN_BIAS, _LOAN_BY_LENGTH = -3.0, 1.3
"""The longer an English word, the less likely that another language has it by chance."""

_words_in = Memo(words_in, 500_000)


@dataclass(frozen=True)
class Sizes:
    """A profile keeps about this many `ngrams`, of up to `order` characters, and `words`."""

    ngrams: int = 12_000
    words: int = 12_000
    order: int = 5


def count_words(texts: Iterable[Iterable[str]]) -> dict[str, Counter[str]]:
    """Count the words of `texts`, which are lists of tokens, by script.

    Only the words in a text's main script count, since the others are seldom in its language.
    """
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for tokens in texts:
        found: dict[str, list[str]] = defaultdict(list)
        for script, words in map(_words_in.__getitem__, tokens):
            found[script] += words
        weights = {x: len(words) * (1 if x == LATIN else 2) for x, words in found.items() if words}
        if weights:
            counts[script := max(weights, key=weights.__getitem__)].update(found[script])
    return counts


def without_english(counts: Mapping[str, float], english: Callable[[str], float]) -> Counts:
    """Take out of `counts` the uses of each word that are English.

    `english` gives a word's frequency in English. Mixed text would otherwise teach that its English
    words are a sign of its language.
    """
    total, own = sum(counts.values()), {}
    for word, count in counts.items():
        likeness = exp(_LOAN_BIAS + _LOAN_BY_LENGTH * len(word))
        if (left := count - total * english(word) * likeness) > 0:
            own[word] = left
    return own


def frequencies_in(table: Table, language: str) -> Callable[[str], float]:
    """Give the function from a word to its frequency in `language`, or 0, as `table` lists it."""
    own = np.isin(table.owners, [n for n, x in enumerate(table.profiles) if x.language == language])
    listed = dict(zip(table.keys[own].tolist(), np.exp(STEP * table.weights[own]), strict=True))
    return lambda word: float(listed.get(word_key(word), 0))


def learn(language: str, counts: Mapping[str, float], sizes: Sizes, prior: float = 0) -> Table:
    """Give the table of one profile: `language`, whose words have `counts`, with this `prior`."""
    unseen, weights = _spelling_weights(counts, sizes)
    total = sum(counts.values())
    for word in sorted(counts, key=lambda word: (-counts[word], len(word), word))[: sizes.words]:
        count = counts[word] - _DISCOUNT * min(counts[word], 1)
        weights[word_key(word)] = log(count / total)
    return Table.of(Profile(language, prior, round(unseen, 3)), weights)


def _spelling_weights(counts: Mapping[str, float], sizes: Sizes) -> tuple[float, dict[int, float]]:
    """Learn a character n-gram model, and give the score of an unseen character and the weights.

    An n-gram's weight is what it adds to the score that its suffix would have given, plus the
    back-off weight that the next character pays. So the weights of all a word's n-grams sum to its
    log probability, and one pass scores a word in every language.
    """
    alphabet = [EDGE, *sorted(set("".join(counts)))]
    numbers = {character: number for number, character in enumerate(alphabet)}
    model = Ngrams.train(
        [[numbers[character] for character in word] for word in counts],
        len(alphabet) + 1,  # The last symbol stands for any unseen character.
        sizes.order,
        sizes.ngrams,
        [count**_FREQUENCY_POWER if count > 1 else count for count in counts.values()],
    )
    unseen = float(model.scores[len(alphabet) + 1])
    backed_off = model.backoffs[model.parents] + model.scores[model.suffixes]
    weights = model.scores - np.where(model.parents, backed_off, unseen) + model.backoffs
    texts = [""]
    for parent, symbol in zip(model.parents[1:].tolist(), model.symbols[1:].tolist(), strict=True):
        texts.append(texts[parent] + (alphabet[symbol] if symbol < len(alphabet) else "\0"))
    return unseen, dict(zip(map(ngram_key, texts[1:]), weights[1:].tolist(), strict=True))
