# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""Beam search over a joint n-gram model of graphones (Bisani and Ney 2008), in either direction.

A graphone is a piece of a native word with the roman letters that spell it. The model is an HMM
whose state is the last few graphones. The search reads one side of each, and writes the other.
"""

import numpy as np

from libc.math cimport INFINITY, exp, log1p
from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t
from libcpp.algorithm cimport nth_element, sort
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.keys cimport mix
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch
from spacy_indic_hmm.spelling.automaton cimport EDGE, Arc, Automaton, first_arc
from spacy_indic_hmm.spelling.word_trie cimport NOWHERE, WordTrie, child_of

from spacy_indic_hmm.spelling.letters import is_mark


cdef extern from "Python.h":
    str PyUnicode_FromKindAndData(int kind, const void* data, Py_ssize_t size)


cdef float MARGIN = 8  # A guess this far behind the best, in log probability, is dropped.
cdef float IN_VOCABULARY = 3  # The head start of a guess with which some known word begins.
cdef float SKIPPED_MARK = -12  # The score for passing over a sign that no graphone has there.


cdef struct Guess:
    float rank  # `score`, plus any head start.
    float score
    int32_t state
    int32_t before  # The guess that this one extends, as an index into `kept`.
    int32_t node  # Where the output leads in the vocabulary.
    uint16_t graphone
    uint16_t matched  # How many characters of the output begin a known word.


cdef struct Output:
    float rank, score
    int32_t guess
    uint64_t key


ctypedef fused Ranked:
    Guess
    Output


cdef inline bint is_better(const Ranked& a, const Ranked& b) noexcept nogil:
    return a.rank > b.rank


cdef class PairDecoder:
    """Reads and writes by `ngrams`, in which symbol s reads `reads[s]` and writes `writes[s]`.

    `beam` guesses are kept at each letter. With a `vocabulary`, an output's rank is its log
    probability, plus `by_length` for each character, plus its entry in `boosts` if it is a known
    word, or else `by_match` for each character with which a known word begins.
    """

    cdef Automaton model
    cdef WordTrie pieces, vocabulary
    cdef vector[Py_UCS4] letters  # What the graphones write, one after another.
    cdef vector[uint32_t] starts
    cdef const float[::1] boosts
    cdef float by_length, by_match
    cdef size_t beam
    # The buffers of a search. It holds the GIL and runs no Python code, so threads may share them.
    cdef vector[vector[Guess]] stacks  # By the number of characters read.
    cdef vector[float] floors  # For each stack, the least rank that is worth adding.
    cdef vector[Guess] kept
    cdef vector[Output] outputs
    cdef vector[uint64_t] seen  # For each graphone, the last `visit` that took it.
    cdef uint64_t visit

    def __init__(
        self, ngrams, reads, writes, size_t beam, WordTrie vocabulary=None, boosts=(),
        float by_length=0, float by_match=0,
    ):
        self.pieces, self.vocabulary = WordTrie(sorted(set(reads))), vocabulary or WordTrie([])
        self.model = Automaton(ngrams, np.array([self.pieces.number(piece) for piece in reads]))
        self.beam, self.by_length, self.by_match = beam, by_length, by_match
        self.boosts = np.ascontiguousarray(boosts, np.float32)
        if len(boosts) != len(self.vocabulary.words) or len(reads) != len(writes):
            raise ValueError("the tables of a transliterator do not fit each other")
        cdef Py_UCS4 letter
        self.starts.push_back(0)
        for text in writes:
            for letter in <str?>text:
                self.letters.push_back(letter)
            self.starts.push_back(self.letters.size())
        self.seen.resize(len(reads))

    def decode(self, str word not None, size_t most):
        """Give up to `most` outputs for `word`, best first: (text, rank, log probability).

        The probability is that of the word and the output together, summed over alignments.
        """
        cdef vector[char] marks = [] if word.isascii() else [is_mark[x] for x in list(word)]
        cdef size_t place, n = len(word)
        marks.resize(n)
        self.stacks.resize(max(self.stacks.size(), n + 2))
        self.floors.assign(n + 2, -INFINITY)
        self.kept.clear()
        for place in range(n + 2):
            self.stacks[place].clear()
        self.stacks[0].push_back(Guess(0, 0, self.model.start, NOWHERE, 0, EDGE, 0))
        for place in range(n + 1):
            self.extend(word, place, place < n and marks[place])
        self.gather(self.stacks[n + 1])
        # Making Python objects may let another thread in, so the results are copied out first.
        cdef vector[Output] best = self.outputs
        cdef vector[vector[Py_UCS4]] texts
        for place in range(min(most, best.size())):
            texts.push_back(self.written(best[place].guess))
        return [
            (as_str(texts[place]), best[place].rank, best[place].score)
            for place in range(texts.size())
        ]

    cdef int extend(self, str word, Py_ssize_t place, bint may_skip) except -1:
        """Extend the best guesses that have read `place` characters, by each piece from there."""
        cdef size_t first = self.kept.size(), g
        cdef int32_t node = 0
        cdef Py_ssize_t end
        self.keep_best(place)
        if place == len(word):
            for g in range(first, self.kept.size()):
                self.follow(g, self.pieces.nodes[0].word, place + 1)
        for end in range(place + 1, len(word) + 1):
            node = child_of(self.pieces, node, word[end - 1])
            if node == NOWHERE:
                break
            for g in range(first, self.kept.size() if self.pieces.nodes[node].word >= 0 else 0):
                self.follow(g, self.pieces.nodes[node].word, end)
        for g in range(first, self.kept.size() if may_skip else 0):
            self.add(g, place + 1, SKIPPED_MARK, self.kept[g].state, EDGE)
        return 0

    cdef int keep_best(self, Py_ssize_t place) except -1:
        """Move a stack's best guesses to `kept`. Only the contenders are looked up as words."""
        cdef vector[Guess]* stack = &self.stacks[place]
        cdef size_t i, n = 0
        for i in range(stack.size()):
            stack[0][n] = stack[0][i]
            n += stack[0][i].rank >= self.floors[place]
        if n > 2 * self.beam:
            nth_element(
                stack.begin(), stack.begin() + 2 * self.beam, stack.begin() + n, is_better[Guess]
            )
            n = 2 * self.beam
        for i in range(n):
            self.look_up(&stack[0][i])
        sort(stack.begin(), stack.begin() + n, is_better[Guess])
        for i in range(min(n, self.beam)):
            if stack[0][i].rank >= stack[0][0].rank - MARGIN - IN_VOCABULARY:
                self.kept.push_back(stack[0][i])
                prefetch(&self.model.arcs[self.model.states[stack[0][i].state].first_arc])
        return 0

    cdef inline void look_up(self, Guess* guess) noexcept:
        cdef uint32_t i
        for i in range(self.starts[guess.graphone], self.starts[guess.graphone + 1]):
            if guess.node != NOWHERE:
                guess.node = child_of(self.vocabulary, guess.node, self.letters[i])
                guess.matched += guess.node != NOWHERE
        guess.rank = guess.score + IN_VOCABULARY * (guess.node != NOWHERE)

    cdef inline int follow(self, size_t g, int32_t piece, Py_ssize_t end) except -1:
        """Extend guess `g` by each graphone that reads `piece`, backing off for unseen ones."""
        cdef int32_t state = self.kept[g].state
        cdef float backoff = 0, rank = self.kept[g].rank
        cdef const Arc* arc
        cdef const Arc* last
        self.visit += 1
        while rank + backoff >= self.floors[end]:
            arc = first_arc(self.model, state, piece)
            last = self.model.arcs.data() + self.model.states[state + 1].first_arc
            while arc < last and arc.label == piece:
                if rank + backoff + arc.score < self.floors[end]:
                    break
                if self.seen[arc.symbol] != self.visit:
                    self.seen[arc.symbol] = self.visit
                    self.add(g, end, backoff + arc.score, arc.target, arc.symbol)
                arc += 1
            if not state:
                break
            backoff += self.model.states[state].backoff
            state = self.model.states[state].suffix
        return 0

    cdef inline int add(
        self, size_t g, Py_ssize_t end, float gain, int32_t state, uint16_t graphone
    ) except -1:
        cdef Guess guess = self.kept[g]
        guess.rank, guess.score = guess.rank + gain, guess.score + gain
        guess.state, guess.before, guess.graphone = state, g, graphone
        self.stacks[end].push_back(guess)
        self.floors[end] = max(self.floors[end], guess.score - MARGIN)
        return 0

    cdef int gather(self, vector[Guess]& ends) except -1:
        """Sum the guesses that write the same text into `outputs`, and rank those."""
        cdef Output output
        cdef size_t i
        cdef int32_t g, length, word
        cdef uint32_t at
        self.outputs.clear()
        for end in ends:
            output, g, length = Output(0, end.score, end.before, 0), end.before, 0
            while g != NOWHERE:
                at = self.starts[self.kept[g].graphone + 1]
                while at > self.starts[self.kept[g].graphone]:
                    at, length = at - 1, length + 1
                    output.key = mix(output.key, self.letters[at])
                g = self.kept[g].before
            word = NOWHERE if end.node == NOWHERE else self.vocabulary.nodes[end.node].word
            output.rank = self.boosts[word] if word >= 0 else self.by_match * end.matched
            output.rank += self.by_length * length
            for i in range(self.outputs.size()):
                if self.outputs[i].key == output.key:
                    self.outputs[i].score = log_add(self.outputs[i].score, output.score)
                    break
            else:
                if length:
                    self.outputs.push_back(output)
        for i in range(self.outputs.size()):
            self.outputs[i].rank += self.outputs[i].score
        sort(self.outputs.begin(), self.outputs.end(), is_better[Output])
        return 0

    cdef vector[Py_UCS4] written(self, int32_t g) except *:
        cdef vector[Py_UCS4] text
        cdef uint16_t graphone
        while g != NOWHERE:
            graphone, g = self.kept[g].graphone, self.kept[g].before
            text.insert(
                text.begin(),
                self.letters.begin() + self.starts[graphone],
                self.letters.begin() + self.starts[graphone + 1],
            )
        return text


cdef inline str as_str(const vector[Py_UCS4]& text):
    return PyUnicode_FromKindAndData(4, text.const_data(), text.size())


cdef inline double log_add(double a, double b) noexcept:
    return max(a, b) + log1p(exp(-abs(a - b)))
