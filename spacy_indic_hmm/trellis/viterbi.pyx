# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""The best path through each sentence."""

from libc.float cimport DBL_MAX
from libc.math cimport INFINITY
from libc.stdint cimport int32_t
from libc.stdlib cimport free, realloc

from spacy_indic_hmm.trellis.lattice cimport Candidate, Lattice, Transitions, step_score
from spacy_indic_hmm.trellis.paths cimport Paths

cdef enum:
    BLOCK = 4


cdef struct Node:
    double score
    size_t back
    int32_t state
    int32_t label


cdef struct Store:  # Not a vector, which would clear every node first.
    Node* nodes
    size_t size


def viterbi(Lattice lattice not None, Transitions model not None, double beam=INFINITY):
    """Give the best path of each sentence in `lattice`, under the transition scores of `model`.

    A partial path is dropped if its log score is more than `beam` below the best at that token. A
    beam of 0 is greedy decoding.
    """
    model.check(lattice)
    cdef Paths paths = Paths.__new__(Paths)
    cdef Store store = Store(NULL, 0)
    cdef size_t s
    cdef double score
    paths.complete = True
    try:
        with nogil:
            paths.sentences = lattice.sentences
            paths.labels.resize(lattice.sentences.back())
            for s in range(lattice.sentences.size() - 1):
                score = decode(lattice, model, s, beam, &store, paths.labels.data())
                paths.totals.push_back(score)
                paths.complete &= score > -INFINITY
    finally:
        free(store.nodes)
    return paths


cdef double decode(
    Lattice lattice, Transitions model, size_t sentence, double beam,
    Store* store, int32_t* labels,
) except? 1 nogil:
    cdef size_t first = lattice.sentences[sentence], last = lattice.sentences[sentence + 1]
    cdef size_t live = 0, fresh = 1, n_before = 1, used, token, node, n_candidates
    cdef const Candidate* candidates
    cdef bint is_plain = model.is_first_order and not lattice.has_conditions
    if first == last:
        return 0
    grow(store, 1)
    store.nodes[0] = Node(0, 0, model.start, model.n_labels)
    for token in range(first, last):
        n_candidates = lattice.tokens[token + 1] - lattice.tokens[token]
        grow(store, BLOCK + fresh + n_candidates * min(fresh - live, n_before))
        candidates = lattice.candidates.data() + lattice.tokens[token]
        if is_plain and token + 1 < last:
            used = extend_plain(store.nodes, live, fresh, model, candidates, n_candidates, beam)
        else:
            used = extend(store.nodes, live, fresh, model, candidates, n_candidates)
            if token + 1 == last:
                for node in range(fresh, used):
                    store.nodes[node].score += model.scores[store.nodes[node].state, model.n_labels]
                beam = 0
            used = prune(store.nodes, fresh, used, beam)
        live, fresh, n_before = fresh, used, n_candidates
        if live == fresh:
            return -INFINITY
    node = live
    for token in range(last, first, -1):
        labels[token - 1] = model.outputs[store.nodes[node].label]
        node = store.nodes[node].back
    return store.nodes[live].score


cdef inline int grow(Store* store, size_t size) except -1 nogil:
    cdef void* larger
    if store.size < size:
        size = max(2 * size, <size_t>256)
        larger = realloc(store.nodes, size * sizeof(Node))
        if larger == NULL:
            with gil:
                raise MemoryError
        store.nodes, store.size = <Node*>larger, size
    return 0


cdef inline size_t extend_plain(
    Node* nodes, size_t live, size_t fresh, Transitions model,
    const Candidate* candidates, size_t n_candidates, double beam,
) noexcept nogil:
    """Do `extend` and `prune` at once for a first-order model, whose states are its labels.

    Candidates are taken BLOCK at a time, the last one repeated to fill its block, because a loop of
    varying length is mispredicted at nearly every token.
    """
    cdef Node* new = nodes + fresh
    cdef const Candidate* block[BLOCK]
    cdef double scores[BLOCK]
    cdef size_t backs[BLOCK]
    cdef int32_t labels[BLOCK]
    cdef const float* row
    cdef double best = -INFINITY, score, least
    cdef size_t kept = 0, first = 0, k, n
    while first < n_candidates:
        for k in range(BLOCK):
            block[k] = candidates + min(first + k, n_candidates - 1)
            scores[k], backs[k] = -INFINITY, live
        for n in range(live, fresh):
            row = &model.scores[nodes[n].state, 0]
            for k in range(BLOCK):
                score = nodes[n].score + row[block[k].label]
                backs[k] += (n - backs[k]) & -<size_t>(score > scores[k])
                scores[k] = max(scores[k], score)
        for k in range(BLOCK):
            score = scores[k] + block[k].score
            new[first + k].score, new[first + k].back = score, backs[k]
            best = max(best, score)
        first += BLOCK
    least, first = max(best - beam, -DBL_MAX), 0
    while first < n_candidates:
        for k in range(BLOCK):  # Read first: a read may have to wait for any earlier write.
            scores[k], backs[k] = new[first + k].score, new[first + k].back
            labels[k] = candidates[min(first + k, n_candidates - 1)].label
        for k in range(BLOCK):
            new[kept].score, new[kept].back = scores[k], backs[k]
            new[kept].state = new[kept].label = labels[k]
            kept += (scores[k] >= least) & (first + k < n_candidates)
        first += BLOCK
    return fresh + kept


cdef inline size_t extend(
    Node* nodes, size_t live, size_t fresh, Transitions model,
    const Candidate* candidates, size_t n_candidates,
) noexcept nogil:
    """Append the best path into each state of the next token, and give the new number of nodes.

    The previous token's nodes run from `live` up to `fresh`.
    """
    cdef size_t used = fresh, c, n
    cdef Node best
    cdef int32_t state
    cdef double score
    for c in range(n_candidates):
        best = Node(-INFINITY, 0, -1, candidates[c].label)
        # Nodes are grouped by label, so the nodes that lead to the same state are adjacent.
        for n in range(live, fresh):
            state = model.successors[nodes[n].label, best.label]
            if state != best.state:
                if best.score > -INFINITY:
                    nodes[used] = best
                    used += 1
                best.state, best.score = state, -INFINITY
            score = nodes[n].score + step_score(
                &model.scores[nodes[n].state, 0], nodes[n].label, candidates[c]
            )
            best.back += (n - best.back) * (score > best.score)  # No branch to mispredict.
            best.score = max(best.score, score)
        if best.score > -INFINITY:
            nodes[used] = best
            used += 1
    return used


cdef inline size_t prune(Node* nodes, size_t start, size_t end, double beam) noexcept nogil:
    cdef double best = -INFINITY
    cdef size_t kept = start, n
    for n in range(start, end):
        best = max(best, nodes[n].score)
    for n in range(start, end):
        nodes[kept] = nodes[n]
        kept += (nodes[n].score >= best - beam) & (nodes[n].score > -INFINITY)
    return kept
