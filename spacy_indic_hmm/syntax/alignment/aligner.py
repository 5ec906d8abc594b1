"""Link words by dictionary, by sound, and then by their neighbours.

The steps are those of Aswani and Gaizauskas (2005), "A hybrid approach to align sentences and
words in English-Hindi parallel corpora". The scoring is ours.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.syntax.alignment import function_words as closed
from spacy_indic_hmm.syntax.alignment.lexicon import Translations, stemmed
from spacy_indic_hmm.syntax.alignment.neighbours import Neighbours
from spacy_indic_hmm.syntax.alignment.pharaoh import Links
from spacy_indic_hmm.syntax.alignment.sound import likeness
from spacy_indic_hmm.syntax.trees import MAX_WORDS, check_length
from spacy_indic_hmm.text.folding import fold

Matrix = NDArray[np.float64]

# Link strengths, on the lexicon's scale of 0 to 1. The error rate is flat around these values.
_SAME_WORD = 0.3
_SAME_SOUND = 0.4
_WEAKEST = 0.005
_WEAKEST_FOR_FUNCTION_WORDS = 0.05
_WEAKEST_TO_SHARE = 0.05

_LEAST_LIKENESS = 0.75
_SUPPORT_WHEN_ALONE = 0.1
_OFF_DIAGONAL = 0.2
_ROUNDS = 3


def align(english: Sequence[str], hindi: Sequence[str], lexicon: Translations) -> Links:
    """Link the tokens of an `english` sentence to the tokens of its translation `hindi`.

    `lexicon` says which words translate each other, and may be empty. Gives (English, Hindi)
    positions, counted from 0.
    """
    for words in english, hindi:
        check_length(words, MAX_WORDS, "alignment")
    if not english or not hindi:
        return set()
    ours, theirs = [fold(word) for word in english], [fold(word) for word in hindi]
    strengths = _strengths(english, theirs, lexicon)
    is_function = np.logical_or.outer(
        [word in closed.ENGLISH for word in ours], [word in closed.HINDI for word in theirs]
    )
    scores = _in_context(strengths)
    scores[scores < np.where(is_function, _WEAKEST_FOR_FUNCTION_WORDS, _WEAKEST)] = 0
    links = _shared(_best_first(scores), (strengths >= _WEAKEST_TO_SHARE) & ~is_function)
    return Neighbours(ours, theirs, links).complete()


def _strengths(english: Sequence[str], hindi: Sequence[str], lexicon: Translations) -> Matrix:
    english_stems, hindi_stems = stemmed((english, hindi))
    strengths = np.array(
        [[lexicon.strength(a, b) for b in hindi_stems] for a in english_stems], float
    )
    for i, a in enumerate(map(fold, english)):
        for j, b in enumerate(hindi):
            if a == b or (a, b) in closed.PAIRS:
                strengths[i, j] = max(strengths[i, j], _SAME_WORD)
            elif a in closed.ARTICLES or a == "to" or b in closed.POSTPOSITIONS:
                # These function words co-occur with every word, so `Neighbours` links them later.
                strengths[i, j] = 0
            elif a not in closed.ENGLISH and b not in closed.HINDI:
                alike = likeness(english[i], b)
                if alike >= _LEAST_LIKENESS:
                    strengths[i, j] = max(strengths[i, j], _SAME_SOUND * alike**4)
    return strengths


def _in_context(strengths: Matrix) -> Matrix:
    """Favour links near other likely links: phrases move, but their words move together."""
    rows, columns = strengths.shape
    apart = np.subtract.outer((np.arange(rows) + 0.5) / rows, (np.arange(columns) + 0.5) / columns)
    plain: Matrix = strengths * (1 - abs(apart) * _OFF_DIAGONAL)
    scores = plain
    for _ in range(_ROUNDS):
        rivals = scores.sum(axis=0) + scores.sum(axis=1, keepdims=True) - scores
        support = _nearness(rows) @ (scores / (rivals + _WEAKEST)) @ _nearness(columns)
        scores = plain * (_SUPPORT_WHEN_ALONE + support)
    return scores


def _nearness(size: int) -> Matrix:
    """Weigh each pair of positions: 1 if they are adjacent, halved for each word between them."""
    distances = abs(np.subtract.outer(np.arange(size), np.arange(size)))
    return np.where(distances > 0, 0.5 ** (distances - 1), 0)


def _best_first(scores: Matrix) -> Links:
    """Link words one to one, best score first (competitive linking). Overwrites `scores`."""
    links: Links = set()
    while scores.any():
        i, j = divmod(int(scores.argmax()), scores.shape[1])
        links.add((i, j))
        scores[i] = scores[:, j] = 0
    return links


def _shared(links: Links, allowed: NDArray[np.bool_]) -> Links:
    """Let an unlinked word share its neighbour's partner, as in cauliflower, फूल गोभी."""
    english, hindi = {i for i, _ in links}, {j for _, j in links}
    beside = {(i + step, j) for i, j in links for step in (-1, 1) if i + step not in english}
    beside |= {(i, j + step) for i, j in links for step in (-1, 1) if j + step not in hindi}
    return links | (beside & {(i, j) for i, j in np.argwhere(allowed).tolist()})
