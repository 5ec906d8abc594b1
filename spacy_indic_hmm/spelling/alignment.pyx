# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Align a word with a roman spelling, letter by letter, by expectation maximisation (EM).

Each native character is spelt by up to four roman letters, or by none. As every alignment of a pair
has the same number of steps, EM has no bias towards long pieces. A consonant is modelled apart
when a sign follows it, since it then has no inherent vowel.
"""

from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable, empty_table, find, mix

from spacy_indic_hmm.spelling.letters import is_mark

cdef enum:
    WIDEST = 4
    N_WIDTHS = WIDEST + 1
    MOST_UNITS = 1_000_000

cdef double[N_WIDTHS] BY_WIDTH = [0.1, 1.0, 0.3, 0.03, 0.003]  # The starting weights.
cdef double UNSEEN = 1e-7  # Times the starting weight, for a unit that EM has never counted.


cdef class LetterAligner:
    """Learns the probability of each unit: the roman letters that spell one native character."""

    cdef KeyTable units
    cdef vector[double] chances, counts
    cdef vector[int32_t] characters
    cdef vector[int32_t] steps  # For the current pair: the unit at (native, roman, width), or -1.
    cdef vector[double] forward, backward
    cdef Py_ssize_t n, m

    def __init__(self, list pairs, int rounds=5):
        """Learn from `pairs` of a native word and a roman spelling, in `rounds` passes."""
        n_steps = sum([N_WIDTHS * len(native) * (len(roman) + 1) for native, roman in pairs])
        self.units = empty_table(min(MOST_UNITS, n_steps))
        for _ in range(rounds):
            for native, roman in pairs:
                self.find_steps(native, roman, True)
                self.count()
            self.normalise()

    cdef int find_steps(self, str native, str roman, bint adds) except -1:
        cdef Py_ssize_t i, j, width
        cdef uint64_t key
        cdef int32_t unit, character
        self.n, self.m = len(native), len(roman)
        self.steps.assign(self.n * (self.m + 1) * N_WIDTHS, -1)
        for i in range(self.n):
            character = 2 * ord(native[i]) + (i + 1 < self.n and is_mark[native[i + 1:i + 2]])
            for j in range(max(0, self.m - WIDEST * (self.n - i)), min(self.m, WIDEST * i) + 1):
                key = mix(1, character)
                for width in range(min(<Py_ssize_t>WIDEST, self.m - j) + 1):
                    key = mix(key, <Py_UCS4>roman[j + width - 1]) if width else key
                    unit = find(self.units, key)
                    if unit < 0 and adds and self.units.size < self.units.room:
                        unit = self.units.add(key)
                        self.chances.push_back(BY_WIDTH[width])
                        self.counts.push_back(0)
                        self.characters.push_back(character)
                    self.steps[self.step(i, j, width)] = unit
        return 0

    cdef inline Py_ssize_t cell(self, Py_ssize_t i, Py_ssize_t j) noexcept:
        return i * (self.m + 1) + j

    cdef inline Py_ssize_t step(self, Py_ssize_t i, Py_ssize_t j, Py_ssize_t width) noexcept:
        return self.cell(i, j) * N_WIDTHS + width

    cdef inline double chance(self, Py_ssize_t i, Py_ssize_t j, Py_ssize_t width) noexcept:
        cdef int32_t unit = self.steps[self.step(i, j, width)]
        return (self.chances[unit] if unit >= 0 else 0) + UNSEEN * BY_WIDTH[width]

    cdef int look_ahead(self, bint only_best) except -1:
        """Fill `backward` with the probability of all ways to the end, or of the best way."""
        cdef Py_ssize_t i, j, width
        cdef double total, own
        self.backward.assign((self.n + 1) * (self.m + 1), 0)
        self.backward[self.cell(self.n, self.m)] = 1
        for i in reversed(range(self.n)):
            for j in range(self.m + 1):
                total = 0
                for width in range(min(<Py_ssize_t>WIDEST, self.m - j) + 1):
                    own = self.chance(i, j, width) * self.backward[self.cell(i + 1, j + width)]
                    total = max(total, own) if only_best else total + own
                self.backward[self.cell(i, j)] = total
        return 0

    cdef int count(self) except -1:
        """Add each unit's expected count in the current pair, by forward-backward."""
        cdef Py_ssize_t i, j, width, end
        cdef int32_t unit
        cdef double own
        self.look_ahead(False)
        if not self.backward[0]:
            return 0
        self.forward.assign(self.backward.size(), 0)
        self.forward[0] = 1 / self.backward[0]
        for i in range(self.n):
            for j in range(self.m + 1):
                for width in range(min(<Py_ssize_t>WIDEST, self.m - j) + 1):
                    own = self.forward[self.cell(i, j)] * self.chance(i, j, width)
                    unit, end = self.steps[self.step(i, j, width)], self.cell(i + 1, j + width)
                    self.forward[end] += own
                    if unit >= 0:
                        self.counts[unit] += own * self.backward[end]
        return 0

    cdef int normalise(self) except -1:
        cdef vector[double] totals
        cdef size_t unit
        for unit in range(self.counts.size()):
            totals.resize(max(totals.size(), <size_t>self.characters[unit] + 1))
            totals[self.characters[unit]] += self.counts[unit]
        for unit in range(self.counts.size()):
            self.chances[unit] = self.counts[unit] / (totals[self.characters[unit]] or 1)
            self.counts[unit] = 0
        return 0

    def graphones(self, str native, str roman):
        """Cut the word `native` and its spelling `roman` into pieces that spell each other.

        A character that no letter spells, such as a virama, joins the piece before it, so that no
        piece is empty. Give None if the two cannot be aligned.
        """
        self.find_steps(native, roman, False)
        self.look_ahead(True)
        if not (self.backward[0] and self.m):
            return None
        cdef list pieces = []
        cdef Py_ssize_t i, j = 0, width, start = 0, roman_start = 0
        for i in range(self.n):
            width = self.best_width(i, j)
            if width and j:
                pieces.append((native[start:i], roman[roman_start:j]))
                start, roman_start = i, j
            j += width
        return [*pieces, (native[start:], roman[roman_start:])]

    cdef Py_ssize_t best_width(self, Py_ssize_t i, Py_ssize_t j) noexcept:
        cdef Py_ssize_t width, best = 0
        cdef double own, most = 0
        for width in range(min(<Py_ssize_t>WIDEST, self.m - j) + 1):
            own = self.chance(i, j, width) * self.backward[self.cell(i + 1, j + width)]
            if own > most * (1 + 1e-9):  # Rounding must not break ties differently in each word.
                best, most = width, own
        return best
