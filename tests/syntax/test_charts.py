"""The compiled charts against every tree, listed one by one."""

from collections import Counter
from functools import cache
from math import exp, log, prod

import numpy as np
import pytest

from spacy_indic_hmm.syntax.induction import headed_chart, span_chart

LEFT, RIGHT = STOP, GO = 0, 1
ARCS, VALENCE, ORDER, SPANS = range(4)


@cache
def binary_trees(start, end):
    if end - start == 1:
        return [[(start, end)]]
    return [
        [(start, end), *left, *right]
        for split in range(start + 1, end)
        for left in binary_trees(start, split)
        for right in binary_trees(split, end)
    ]


def dependents(head, side, start, end, taken=0):
    """The ways for `head` to fill start..end outwards: (events, the edges it reaches)."""
    if start == end:
        yield [(VALENCE, head, side, taken, STOP)], []
        return
    for edge in range(start + 1, end + 1) if side == RIGHT else range(start, end):
        near, far = ((start, edge), (edge, end))[:: 1 if side == RIGHT else -1]
        for word, below in headed_trees(*near):
            for rest, edges in dependents(head, side, *far, taken=1):
                taking = [(VALENCE, head, side, taken, GO), (ARCS, head + 1, word)]
                yield [*taking, *below, *rest], [edge, *edges]


@cache
def headed_trees(start, end):
    """Each derivation of DMV's story, as its head and the weights that it uses."""
    trees = []
    for head in range(start, end):
        for left, starts in dependents(head, LEFT, start, head):
            for right, ends in dependents(head, RIGHT, head + 1, end):
                for first, spans in [
                    (LEFT, [(i, head + 1) for i in starts] + [(start, j) for j in ends]),
                    (RIGHT, [(head, j) for j in ends] + [(i, end) for i in starts]),
                ]:
                    nodes = [(SPANS, *span) for span in [(head, head + 1), *spans]]
                    trees.append((head, [(ORDER, head, first), *left, *right, *nodes]))
    return trees


def random_weights(n, size=2):
    random = np.random.default_rng(n)
    shapes = (n + 1, n), (n, 2, 2, 2), (n, 2)
    weights = [random.uniform(0.05, 1, (size, *shape)) for shape in shapes]
    return [*weights, random.normal(size=(size, n + 1, n + 1))]


@pytest.mark.parametrize("n", range(1, 8))
def test_span_chart(n):
    spans = random_weights(n)[SPANS]
    totals, chances = span_chart.expect(spans)
    trees = binary_trees(0, n)
    for s, nodes in enumerate(span_chart.best(spans)):
        weights = [exp(sum(spans[s][span] for span in tree)) for tree in trees]
        expected = np.zeros((n + 1, n + 1))
        for tree, weight in zip(trees, weights, strict=True):
            expected[tuple(zip(*tree, strict=True))] += weight / sum(weights)
        assert totals[s] == pytest.approx(log(sum(weights)))
        np.testing.assert_allclose(chances[s], expected)
        assert set(map(tuple, np.argwhere(nodes))) == set(trees[np.argmax(weights)])


@pytest.mark.parametrize("n", range(1, 6))
@pytest.mark.parametrize("forbidden_first", [None, LEFT, RIGHT])
def test_headed_chart(n, forbidden_first):
    tables = random_weights(n)
    if forbidden_first is not None:
        tables[ORDER][..., forbidden_first] = 0
    totals, *counts = headed_chart.expect(*tables)
    heads, nodes = headed_chart.best(*tables)
    trees = [[(ARCS, 0, head), *events] for head, events in headed_trees(0, n)]
    for s in range(2):
        factors = [table[s] for table in tables[:SPANS]] + [np.exp(tables[SPANS][s])]
        weights = [prod(factors[event[0]][event[1:]] for event in tree) for tree in trees]
        total, uses = sum(weights), Counter()
        for tree, weight in zip(trees, weights, strict=True):
            for event in tree:
                uses[event] += weight / total
        assert totals[s] == pytest.approx(log(total))
        for kind, table in enumerate(counts):
            for place in np.ndindex(table[s].shape):
                assert table[s][place] == pytest.approx(uses[kind, *place])
        best = trees[np.argmax(weights)]
        assert {(h, d) for d, h in enumerate(heads[s])} == {e[1:] for e in best if e[0] == ARCS}
        assert set(map(tuple, np.argwhere(nodes[s]))) == {e[1:] for e in best if e[0] == SPANS}


def test_long_sentences_do_not_underflow():
    n = 60
    arcs, valence, order, spans = random_weights(n, size=1)
    plain, *expected = headed_chart.expect(arcs, valence, order, spans)
    tiny, *counts = headed_chart.expect(arcs * 1e-30, valence, order, spans - 500)
    assert tiny == pytest.approx(plain + n * log(1e-30) - 500 * (2 * n - 1))
    np.testing.assert_allclose(counts[ARCS].sum(axis=1), 1)
    np.testing.assert_allclose(counts[SPANS], expected[SPANS], atol=1e-9)


def test_mismatched_shapes_are_refused():
    arcs, valence, order, spans = random_weights(3)
    with pytest.raises(ValueError, match="shape"):
        headed_chart.expect(arcs, valence[:1], order, spans)
    with pytest.raises(ValueError, match="shape"):
        span_chart.best(arcs)
