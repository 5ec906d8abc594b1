# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Find the sentences of a batch that are plainly in a language which a model does not know."""

from libc.stdint cimport int8_t

from spacy_indic_hmm.detection.judge cimport Candidates, Finding, Judge
from spacy_indic_hmm.detection.piece_scores cimport Piece, piece_of
from spacy_indic_hmm.detection.word_scores cimport MOST_PROFILES, STEPS

cdef enum:
    LEAST_WORDS = 3
    # An English word scores this much more in English than in a language that only borrows it.
    ENGLISH_LEAD = STEPS // 2

cdef float MOST_KNOWN = 0.02  # The chance that a stranger is in one of the model's languages.


def strangers(Judge judge not None, list sentences not None, known):
    """Give (index, variety, number of words) for each of `sentences` that is in another language.

    A variety is a pair of a language and a script, and `known` is the set of the model's.
    """
    cdef float[MOST_PROFILES] chances
    cdef Finding found
    cdef list places = [], varieties
    cdef Py_ssize_t place, i
    cdef float chance
    for place in range(len(sentences)):
        found = judge.find(<list?>sentences[place], chances)
        if found.words >= LEAST_WORDS and (variety := judge.variety(found)) not in known:
            varieties, chance = judge.candidates(found.script).varieties, 0
            for i in range(len(varieties)):
                chance += chances[i] if varieties[i] in known else 0
            if chance <= MOST_KNOWN:
                places.append((place, variety, found.words))
    return places


def word_kinds(Judge judge not None, list words not None):
    """Say of each of a sentence's `words` whether it is English. Give None if it has no language.

    Only a language that the detector can name is taken to be mixed with English.
    """
    cdef float[MOST_PROFILES] chances
    cdef Finding found = judge.find(words, chances)
    cdef bint is_mixed = found.language != judge.candidates(found.script).undetermined
    return [is_english(judge, word, found, is_mixed) for word in words]


cdef is_english(Judge judge, word, Finding found, bint is_mixed):
    cdef Piece piece = piece_of(judge.scores, word)
    cdef Candidates own = judge.candidates(piece.script)
    if not piece.words:
        return None
    if not is_mixed or own.english < 0:
        return False
    if piece.script != found.script:
        return True
    cdef size_t start = piece_of(judge.scores, word).row
    cdef const int8_t* row = judge.scores.rows.data() + start
    return best_score(own, row, own.english) >= best_score(own, row, found.language) + ENGLISH_LEAD


cdef int best_score(Candidates candidates, const int8_t* row, int language) noexcept:
    """Give the highest score in `row` among the profiles of one `language`."""
    cdef int best = -128
    cdef size_t i
    for i in range(candidates.numbers.size()):
        if candidates.numbers[i] == language:
            best = max(best, row[i])
    return best
