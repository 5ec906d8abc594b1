# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The arc-hybrid transition system (Kuhlmann and others 2011), held to a grammar.

SHIFT pushes the buffer's first word onto the stack. LEFT and RIGHT pop the stack's top word, and
attach it to the buffer's first word or to the next word on the stack. Any sequence of valid moves
gives one projective tree, in two moves a word.
"""

cimport cython
from libc.math cimport INFINITY

STATE_ROWS, ROWS_PER_RELATION, SLOTS = CHILDREN + N_CHILDREN, N_CHILDREN, N_SLOTS

cdef enum:
    ROOT_RELATION, UNSPECIFIED

cdef uint64_t ALWAYS = 1ULL << 30, HEAD_IS_AFTER = 1ULL << 31
cdef int32_t[13] BUCKETS = [0, 0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 7]
ANY_WORD, BEFORE_HEAD = ALWAYS, HEAD_IS_AFTER


@cython.final
cdef class ArcRules:
    """Which relation may join which words. Relation 0 is the root's, and 1 is the last resort.

    A word's facts are 30 bits, the lowest three of which the network sees. A relation adds its
    `gifts` to the facts of its head. It is ruled out by any of its `bars`, whose low half tests the
    dependent's facts, ANY_WORD and BEFORE_HEAD, and whose high half tests the head's facts.

    A word with the fact `leaf` is no head. A relation becomes its entry in `adnominal` if its head
    is `nominal` but not `clausal`, and has a relation whose gifts include `argument`.
    """

    def __init__(self, bars, gifts, adnominal, *, leaf, nominal, clausal, argument):
        self.bars, self.gifts, self.adnominal = bars, gifts, adnominal
        self.leaf, self.nominal, self.clausal, self.argument = leaf, nominal, clausal, argument
        if not UNSPECIFIED < len(bars) == len(gifts) == len(adnominal) > max(adnominal):
            raise ValueError("the grammar does not fit its relations")

    cdef int32_t first_relation(self, uint32_t facts) noexcept nogil:
        """Give the first relation that a word with these `facts` may have."""
        cdef int32_t relation
        for relation in range(UNSPECIFIED, <int32_t>self.bars.size()):
            if not self.bars[relation] & (ALWAYS | facts):
                return relation
        return UNSPECIFIED


@cython.final
cdef class State:
    """The parse of one sentence at a time, of at most `longest` words."""

    def __init__(self, ArcRules grammar not None, size_t longest):
        self.grammar = grammar
        self.words.resize(longest + 1)
        self.stack.resize(longest)

    cdef void start(self, const uint32_t* facts, int32_t length) noexcept nogil:
        cdef int32_t i
        self.length, self.last_head = length, -1
        self.front = self.depth = self.stacked_leaves = 0
        for i in range(length + 1):
            self.words[i] = Word(length, ROOT_RELATION, 0, 0, facts[i] if i < length else 0)
            if i < length and not facts[i] & self.grammar.leaf:
                self.last_head = i
        self.leaf = self.grammar.leaf if self.last_head >= 0 else 0

    cdef int32_t top(self, int32_t below) noexcept nogil:
        """Give the word that has `below` words above it on the stack, or else -1."""
        return self.stack[self.depth - 1 - below] if below < self.depth else -1

    cdef bint is_final(self) noexcept nogil:
        return self.front == self.length and self.depth <= 1

    cdef int valid_moves(self) noexcept nogil:
        """Give a bit for each valid move. No leaf may be left on the stack without a head."""
        cdef bint has_front = self.front < self.length
        cdef bint shifts = has_front and not (self.stacked_leaves and self.front >= self.last_head)
        cdef bint left = has_front and self.depth and not self.words[self.front].facts & self.leaf
        cdef bint right = self.depth > 1 and not self.words[self.top(1)].facts & self.leaf
        return shifts << SHIFT | left << LEFT | right << RIGHT

    cdef void describe(self, int32_t* features) noexcept nogil:
        """List the word in each slot, or -1, and then rows of the table of states."""
        cdef int32_t first = self.top(0), second = self.top(1)
        cdef const Word* upper = &self.words[first if first >= 0 else self.length]
        cdef const Word* lower = &self.words[second if second >= 0 else self.length]
        cdef const Word* front = &self.words[self.front]
        features[0], features[1], features[2] = first, second, self.top(2)
        features[3] = self.front if self.front < self.length else -1
        features[4] = DISTANCES + BUCKETS[min(self.front - first, 12)]
        features[5] = DISTANCES + 8 + BUCKETS[min(first - second, 12)]
        features[6] = VALENCIES + (upper.facts & 7)
        features[7] = VALENCIES + 8 + (lower.facts & 7)
        features[8] = VALENCIES + 16 + (front.facts & 7)
        features[9] = CHILDREN + N_CHILDREN * upper.leftmost
        features[10] = CHILDREN + N_CHILDREN * upper.rightmost + 1
        features[11] = CHILDREN + N_CHILDREN * lower.rightmost + 2
        features[12] = CHILDREN + N_CHILDREN * front.leftmost + 3

    cdef int32_t head_for(self, int move) noexcept nogil:
        return self.front if move == LEFT else self.top(1)

    cdef int32_t best_relation(self, int move, const float* scores) noexcept nogil:
        """Give the relation with the best of `scores` that the grammar allows for `move`."""
        cdef uint64_t of_head = self.words[self.head_for(move)].facts
        cdef uint64_t facts = ALWAYS | self.words[self.top(0)].facts | of_head << 32
        cdef int32_t relation, best = UNSPECIFIED
        cdef float score, highest = -INFINITY
        facts |= HEAD_IS_AFTER * (move == LEFT)
        for relation in range(UNSPECIFIED, <int32_t>self.grammar.bars.size()):
            score = scores[relation]
            if score > highest and not self.grammar.bars[relation] & facts:
                best, highest = relation, score
        return best

    cdef void shift(self) noexcept nogil:
        self.stacked_leaves += self.words[self.front].facts & self.leaf != 0
        self.stack[self.depth] = self.front
        self.depth += 1
        self.front += 1

    cdef void attach(self, int move, int32_t relation) noexcept nogil:
        cdef Word* word = &self.words[self.top(0)]
        word.head, word.relation = self.head_for(move), relation
        cdef Word* head = &self.words[word.head]
        head.facts |= self.grammar.gifts[relation]
        if move == LEFT:
            head.leftmost = relation + 1
        else:
            head.rightmost = relation + 1
        self.stacked_leaves -= word.facts & self.leaf != 0
        self.depth -= 1

    cdef void finish(self) noexcept nogil:
        """Apply the one rule that needs the relation of a word's head."""
        cdef int32_t i
        cdef const Word* head
        for i in range(self.length):
            head = &self.words[self.words[i].head]
            if (
                self.grammar.adnominal[self.words[i].relation] != self.words[i].relation
                and head.facts & self.grammar.nominal
                and not head.facts & self.grammar.clausal
                and self.grammar.gifts[head.relation] & self.grammar.argument
            ):
                self.words[i].relation = self.grammar.adnominal[self.words[i].relation]
