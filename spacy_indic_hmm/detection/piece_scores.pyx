# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The script of each piece of text, and its score in every language. Each type is scored once."""

from libc.string cimport memset

from spacy_indic_hmm.detection.plain_pieces cimport quick_words_in
from spacy_indic_hmm.detection.word_scores cimport MOST_PROFILES, STEPS
from spacy_indic_hmm.estimators.hashing.keys cimport empty_table

from spacy_indic_hmm.detection.words import SCRIPTS
from spacy_indic_hmm.errors import IndicHmmError

cdef enum:
    MOST_TYPES = 130_000
    LONGEST_PIECE = 200

cdef dict SCRIPT_NUMBERS = {code: number for number, code in enumerate(SCRIPTS)}


cdef class PieceScores:
    """A cache of bounded size. A piece is a token, or the text between two blanks.

    `table_of` gives the `Table` of a script, or None. It is called when the script is first met.
    """

    def __init__(self, table_of):
        self.table_of, self.keys = table_of, empty_table(MOST_TYPES)
        self.scorers = [False] * len(SCRIPTS)

    cdef WordScorer scorer(self, int script):
        if self.scorers[script] is False:
            table = self.table_of(SCRIPTS[script])
            self.scorers[script] = table and WordScorer(table)
        return self.scorers[script]

    cdef Piece add(self, text) except *:
        if not isinstance(text, str):
            raise IndicHmmError(f"A token must be a str, not {type(text).__name__}.")
        code, words = quick_words_in(str(text)[:LONGEST_PIECE])
        cdef Piece piece = Piece(SCRIPT_NUMBERS[code], len(words), 0)
        cdef WordScorer scorer = self.scorer(piece.script) if words else None
        cdef size_t i, size = padded(scorer.size) if scorer is not None and scorer.size > 1 else 0
        cdef float[MOST_PROFILES] scores
        memset(scores, 0, size * sizeof(float))
        for word in words if size else ():
            scorer.score(word, scores)
        if self.keys.size == self.keys.room:
            self.keys = empty_table(MOST_TYPES)
            self.pieces.clear()
            self.rows.clear()
        piece.row = self.rows.size()
        self.rows.resize(piece.row + size)
        for i in range(size):
            self.rows[piece.row + i] = <int8_t>max(scores[i] * STEPS - 0.5, -127)
        if find(self.keys, quick_hash(text)) < 0:  # Unless another thread was quicker.
            self.keys.add(quick_hash(text))
            self.pieces.push_back(piece)
        return piece
