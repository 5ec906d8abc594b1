# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""From words and their tags to trees, by the best move at each step."""

from libc.stdint cimport int32_t, uint32_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.memory import aligned, aligned_zeros

from spacy_indic_hmm.estimators.column cimport Column, numbered_column
from spacy_indic_hmm.estimators.crf.word_cache cimport WordCache, WordRows
from spacy_indic_hmm.estimators.features.template_struct cimport REACH
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch
from spacy_indic_hmm.estimators.parsing.kernels cimport TILE_ROWS, embed
from spacy_indic_hmm.estimators.parsing.network cimport MoveScorer
from spacy_indic_hmm.estimators.parsing.transitions cimport (
    N_FEATURES, N_MOVES, SHIFT, ArcRules, State, best_move,
)
from spacy_indic_hmm.trellis.paths cimport Paths

cdef enum:
    LONGEST_PIECE = 1000  # A longer sentence is parsed in pieces, so that memory stays bounded.
    LEAST_GROUP = 24  # Short sentences are encoded together, up to about this many words.
    MOST_ROWS = LONGEST_PIECE + LEAST_GROUP + TILE_ROWS

cdef tuple WORD_NUMBERS = tuple(range(LONGEST_PIECE + 1))


cdef struct Token:
    int32_t slot, upos, tag


cdef class ParseSpace:
    """The memory that one thread parses in."""

    cdef State state
    cdef float[:, ::1] rows
    cdef float[::1] hidden, scores

    def __init__(self, MoveScorer network, ArcRules grammar):
        self.state = State(grammar, LONGEST_PIECE)
        self.rows = aligned_zeros((MOST_ROWS, network.stride), "f")
        self.hidden = aligned_zeros((network.hidden,), "f")
        self.scores = aligned_zeros((network.n_scores,), "f")


cdef class Lookup:
    """Numbers the labels of a column by `function`, and remembers the last names that it met."""

    cdef object function
    cdef tuple names
    cdef vector[int32_t] numbers

    def __init__(self, function):
        self.function = function

    cdef int fill(self, vector[int32_t]& found, Column column, size_t n_tokens) except -1:
        cdef size_t token
        found.resize(n_tokens)
        if column is None:
            return 0
        column.number()
        if column.labels is not self.names:
            numbers = list(map(self.function, column.labels))
            self.numbers, self.names = numbers, column.labels
        # No Python code runs from here on, so no other thread can interfere.
        for token in range(n_tokens):
            found[token] = self.numbers.at(column.numbers.labels.at(token))
        return 0


cdef class TreeDecoder:
    """Parses with `network`, within `grammar`, and names the result by `relations`.

    A word's vector is its row from `words` plus two rows of `classes`. `upos_row` and `tag_row`
    give the row for a UD tag and for a tag, or 0. `facts_of` gives a UD tag's facts in `grammar`.
    """

    cdef MoveScorer network
    cdef ArcRules grammar
    cdef WordRows words
    cdef const float[:, ::1] classes
    cdef Lookup upos, tags, facts
    cdef tuple relations
    cdef list idle

    def __init__(
        self, MoveScorer network not None, ArcRules grammar not None, tuple relations not None,
        WordRows words not None, classes, upos_row, tag_row, facts_of,
    ):
        self.network, self.grammar, self.relations = network, grammar, relations
        self.words, self.classes, self.idle = words, aligned(classes), []
        self.upos, self.tags, self.facts = Lookup(upos_row), Lookup(tag_row), Lookup(facts_of)
        if not (
            network.n_relations == len(relations) == grammar.bars.size()
            and network.width == words.weights.width == <size_t>self.classes.shape[1]
            and words.offsets.size() == 1
        ):
            raise ValueError("the parser's parts do not fit each other")

    def parse(self, list sentences not None, Column upos, Column tags):
        """Give the columns of heads and relations for `sentences`. Either input may be None."""
        cdef Paths heads = unlabelled(sentences), relations = heads.copy()
        cdef vector[Token] tokens
        cdef vector[int32_t] facts
        cdef WordCache cache = self.read(sentences, heads.labels.size(), upos, tags, tokens)
        self.facts.fill(facts, upos, tokens.size())
        cdef ParseSpace space = self.workspace()
        cdef vector[size_t] starts = piece_starts(heads.sentences)
        cdef size_t first = 0, end, piece
        with nogil:
            while first + 1 < starts.size():
                end = first + 1
                while end + 1 < starts.size() and starts[end] - starts[first] < LEAST_GROUP:
                    end += 1
                self.fill_rows(space, cache, &tokens[starts[first]], starts[end] - starts[first])
                self.network.encode(&space.rows[0, 0], &starts[first], end - first)
                for piece in range(first, end):
                    space.state.start(
                        <uint32_t*>&facts[starts[piece]], starts[piece + 1] - starts[piece]
                    )
                    self.run(space, &space.rows[starts[piece] - starts[first], 0])
                    store(space.state, heads, relations, starts[piece])
                first = end
        self.idle.append(space)
        numbers = join_pieces(heads, relations, facts, self.grammar)
        return numbered_column(heads, numbers), numbered_column(relations, self.relations)

    cdef ParseSpace workspace(self):
        return self.idle.pop() if self.idle else ParseSpace(self.network, self.grammar)

    cdef WordCache read(
        self, list sentences, size_t n_tokens, Column upos, Column tags, vector[Token]& tokens
    ):
        """Fill `tokens`, and give the cache that their slots are in."""
        cdef vector[int32_t] slots, upos_rows, tag_rows
        cdef WordCache cache = self.words.look_up(sentences, n_tokens, slots)
        cdef size_t place = 0, token = 0
        self.upos.fill(upos_rows, upos, n_tokens)
        self.tags.fill(tag_rows, tags, n_tokens)
        tokens.resize(n_tokens)
        for sentence in sentences:
            for _ in range(len(<list>sentence)):
                (&tokens.at(token))[0] = Token(
                    slots.at(place + REACH), upos_rows[token], tag_rows[token]
                )
                place, token = place + 1, token + 1
            place += 2 * REACH
        return cache

    cdef void fill_rows(
        self, ParseSpace space, WordCache cache, const Token* tokens, size_t n
    ) noexcept nogil:
        cdef size_t i
        for i in range(n):
            prefetch(&cache.rows[tokens[i].slot, 0, 0])
            prefetch(&cache.rows[tokens[i].slot, 0, self.network.width - 1])
        for i in range(n):
            embed(
                &space.rows[i, 0], &cache.rows[tokens[i].slot, 0, 0], self.words.weights.scale,
                &self.classes[tokens[i].upos, 0], &self.classes[tokens[i].tag, 0],
                self.network.width,
            )

    cdef void run(self, ParseSpace space, const float* rows) noexcept nogil:
        """Parse the sentence on which the state of `space` has just started."""
        cdef int32_t features[N_FEATURES]
        cdef float scores[N_MOVES]
        cdef float* hidden = &space.hidden[0]
        cdef int valid, move
        while not space.state.is_final():
            valid, move = space.state.valid_moves(), SHIFT
            if valid != 1 << SHIFT:
                space.state.describe(features)
                self.network.perceive(hidden, rows, features)
                self.network.score_moves(scores, hidden)
                move = best_move(scores, valid)
            if move == SHIFT:
                space.state.shift()
            else:
                self.network.score_relations(&space.scores[0], hidden, move)
                space.state.attach(move, space.state.best_relation(move, &space.scores[0]))
        space.state.finish()


cdef Paths unlabelled(list sentences):
    cdef Paths paths = Paths.__new__(Paths)
    paths.sentences.assign(1, 0)
    for sentence in sentences:
        paths.sentences.push_back(paths.sentences.back() + len(<list?>sentence))
    paths.labels.resize(paths.sentences.back())
    paths.totals.resize(len(sentences))
    paths.complete = True
    return paths


cdef vector[size_t] piece_starts(const vector[size_t]& sentences) except *:
    """Give the first word of each piece that is not empty, and then the end of the last."""
    cdef vector[size_t] starts
    cdef size_t s, start
    for s in range(sentences.size() - 1):
        start = sentences[s]
        while start < sentences[s + 1]:
            starts.push_back(start)
            start += LONGEST_PIECE
    starts.push_back(sentences.back())
    return starts


cdef inline void store(State state, Paths heads, Paths relations, size_t first) noexcept nogil:
    cdef int32_t i, head
    for i in range(state.length):
        head = state.words[i].head
        heads.labels[first + i] = head + 1 if head < state.length else 0
        relations.labels[first + i] = state.words[i].relation


cdef tuple join_pieces(
    Paths heads, Paths relations, const vector[int32_t]& facts, ArcRules grammar
):
    """Hang the pieces of each long sentence from one root. Give the numbers that heads may be."""
    cdef size_t s, start, length, longest = 0
    for s in range(heads.totals.size()):
        start, length = heads.sentences[s], heads.sentences[s + 1] - heads.sentences[s]
        longest = max(longest, length)
        if length > LONGEST_PIECE:
            join(&heads.labels[start], &relations.labels[start], &facts[start], length, grammar)
    return WORD_NUMBERS if longest <= LONGEST_PIECE else tuple(range(longest + 1))


cdef void join(
    int32_t* heads, int32_t* relations, const int32_t* facts, size_t length, ArcRules grammar
) noexcept:
    """The sentence's root is the first root of a piece that can be a head."""
    cdef vector[size_t] roots
    cdef size_t i, root
    for i in range(length):
        if heads[i]:
            heads[i] += i - i % LONGEST_PIECE
        else:
            roots.push_back(i)
    root = roots[0]
    for i in roots:
        if facts[root] & grammar.leaf and not facts[i] & grammar.leaf:
            root = i
    for i in roots:
        if i != root:
            heads[i], relations[i] = root + 1, grammar.first_relation(facts[i])
    for i in range(length):
        if heads[i] and facts[heads[i] - 1] & grammar.leaf:  # A piece had nothing but leaves.
            heads[i] = root + 1
