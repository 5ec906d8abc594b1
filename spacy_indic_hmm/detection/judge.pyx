# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Add up the scores of a text's words, and choose its language."""

cimport cython
from libc.math cimport expf, sqrtf
from libc.stdint cimport int8_t
from libc.string cimport memset

from spacy_indic_hmm.detection.piece_scores cimport LANES, Piece, expect, padded, piece_of
from spacy_indic_hmm.detection.word_scores cimport MOST_PROFILES, STEPS

from spacy_indic_hmm.detection.result import Detection
from spacy_indic_hmm.detection.table import NAMES
from spacy_indic_hmm.detection.words import LATIN, NO_SCRIPT, SCRIPTS
from spacy_indic_hmm.text.languages import ENGLISH, UNDETERMINED

cdef enum:
    MOST_SCRIPTS = 32
    MOST_WORDS = 10_000_000  # The sums of more words could overflow.

cdef tuple CODES = SCRIPTS
cdef int ROMAN = CODES.index(LATIN), LETTERLESS = CODES.index(NO_SCRIPT)
cdef object new_tuple = tuple.__new__

# Words are not independent evidence, so their sum is scaled by TRUST, and divided by the fourth
# root of their number. That makes the probabilities true on development texts of every length.
cdef float TRUST = 1.1
cdef float SUREST = 0.999  # The text may be in a language that the detector never learned.
cdef float UNWANTED = -7  # Added to the prior of a language that the user did not list.
cdef float NEGLIGIBLE = 10  # A log probability this far below the best counts as none.
# Roman text with this share of its words in another script is in that script's language, unless
# the roman words have this chance of being in another language that is not English.
cdef float LEAST_NATIVE = 0.2, SURE_ROMAN = 0.9


@cython.final
cdef class Candidates:
    """The `profiles` of one `script`. A language that is not `wanted` is named `UNDETERMINED`."""

    def __init__(self, script, profiles, wanted):
        if script == LATIN and wanted is not None and "ur" in wanted:
            wanted = wanted | {"hi"}  # Roman Urdu cannot be told from Hindi.
        names = []
        for language, prior, _ in profiles:
            is_wanted = wanted is None or language in wanted
            names.append(language if is_wanted and language != NAMES else UNDETERMINED)
            prior += 0 if is_wanted or language == UNDETERMINED else UNWANTED
            self.priors.push_back(-1e30 if language == NAMES else prior)
        self.languages = list(dict.fromkeys(names))
        self.varieties = [(language, script) for language in self.languages]
        numbers = {language: number for number, language in enumerate(self.languages)}
        self.numbers = [numbers[name] for name in names]
        self.english, self.undetermined = numbers.get(ENGLISH, -1), numbers.get(UNDETERMINED, -1)

    cdef Finding choose(self, const int32_t* sums, size_t words, float* chances) noexcept:
        """Write each language's probability into `chances`, from the profiles' `sums`."""
        cdef float[MOST_PROFILES] scores
        cdef float scale = TRUST / STEPS / sqrtf(sqrtf(words or 1)), most = -1e38, total = 0
        cdef size_t i, size = self.priors.size()
        cdef int best = self.numbers[0], own
        for i in range(size):
            scores[i], chances[i] = scale * sums[i] + self.priors[i], 0
        for i in range(size):
            most = max(most, scores[i])
        for i in range(size):
            if scores[i] >= most - NEGLIGIBLE:
                own, scores[i] = self.numbers[i], expf(scores[i] - most)
                chances[own] += scores[i]
                total += scores[i]
                best = own if chances[own] > chances[best] else best
        scale = SUREST / total
        for i in range(size):
            chances[i] *= scale
        return Finding(0, best, words, chances[best])


@cython.final
cdef class Judge:
    """Chooses a text's language by `scores`, among those `wanted`, or among all if that is None."""

    def __init__(self, PieceScores scores not None, wanted=None):
        self.scores, self.wanted, self.by_script = scores, wanted, [None] * len(CODES)
        self.last_script = LETTERLESS

    def detect(self, list pieces not None):
        """Give the `Detection` of a text, from its tokens or its `pieces` between blanks."""
        cdef float[MOST_PROFILES] chances
        return self.detection(self.find(pieces, chances))

    def chances(self, list pieces not None, str script):
        """Give each language of `script` with its probability, by the `pieces` in that script."""
        cdef float[MOST_PROFILES] chances
        cdef size_t[MOST_SCRIPTS] counts
        cdef Finding found = self.find_in(pieces, CODES.index(script), counts, chances)
        return {x: chances[i] for i, x in enumerate(self.candidates(found.script).languages)}

    cdef Finding find(self, list pieces, float* chances) except *:
        """Find the script and language of `pieces`, and write the `chances` of its languages."""
        cdef size_t[MOST_SCRIPTS] counts
        # Most texts are in the script of the text before, and then need only this one pass.
        cdef Finding found = self.find_in(pieces, self.last_script, counts, chances)
        cdef int script, native = LETTERLESS
        for script in range(LETTERLESS):
            if script != ROMAN and counts[script] > counts[native]:
                native = script
        self.last_script = script = ROMAN if counts[ROMAN] > counts[native] else native
        if script != found.script:
            found = self.find_in(pieces, script, counts, chances)
        if script == ROMAN and counts[native] >= LEAST_NATIVE * (counts[native] + counts[ROMAN]):
            if found.chance < SURE_ROMAN or self.variety(found)[0] in (ENGLISH, UNDETERMINED):
                return self.find_in(pieces, native, counts, chances)
        return found

    cdef Finding find_in(self, list pieces, int script, size_t* counts, float* chances) except *:
        """Judge by the words in `script`. Also write the `counts` of words in each script."""
        cdef Candidates candidates = self.candidates(script)
        cdef int32_t[MOST_PROFILES] sums
        cdef size_t size = candidates.priors.size(), width = padded(size) if size > 1 else 0
        cdef Piece piece
        memset(counts, 0, MOST_SCRIPTS * sizeof(size_t))
        memset(sums, 0, padded(size) * sizeof(int32_t))
        expect(self.scores, pieces)
        for text in pieces:
            piece = piece_of(self.scores, text)
            counts[piece.script] += piece.words
            if piece.script == script and piece.words and counts[script] < MOST_WORDS:
                add_row(sums, self.scores.rows.data() + piece.row, width)
        cdef Finding found = candidates.choose(sums, counts[script], chances)
        found.script = script
        return found

    cdef Candidates candidates(self, int script):
        if self.by_script[script] is None:
            scorer = self.scores.scorer(script)
            profiles = scorer.profiles if scorer is not None else [(UNDETERMINED, 0, 0)]
            self.by_script[script] = Candidates(CODES[script], profiles, self.wanted)
        return self.by_script[script]

    cdef tuple variety(self, Finding finding):
        """Give the language and the script of `finding`, as a pair that is made only once."""
        return self.candidates(finding.script).varieties[finding.language]

    cdef detection(self, Finding finding):
        cdef double chance = <int>(finding.chance * 1000 + 0.5) / 1000.0 if finding.words else 0.0
        language, script = self.variety(finding)
        return new_tuple(Detection, (language, script, chance))


cdef inline void add_row(int32_t* sums, const int8_t* row, size_t width) noexcept:
    cdef int8_t[LANES] some  # A copy cannot overlap `sums`, so the compiler adds it as a vector.
    cdef size_t start, i
    for start in range(0, width, LANES):
        for i in range(LANES):
            some[i] = row[start + i]
        for i in range(LANES):
            sums[start + i] += some[i]
