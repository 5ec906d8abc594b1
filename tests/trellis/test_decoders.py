"""Every kernel against the enumeration of all paths."""

from itertools import product

import numpy as np
import pytest

from spacy_indic_hmm.trellis.astar import astar, nbest
from spacy_indic_hmm.trellis.lattice import Lattice, Transitions
from spacy_indic_hmm.trellis.posteriors import posteriors
from spacy_indic_hmm.trellis.viterbi import viterbi

N = 4
NAMES = tuple(range(N))
LENGTHS = [3, 0, 1, 5, 2]


def random_model(rng, order):
    """A model, and its scores as a plain table over (two back, previous, next)."""
    successors = np.tile(np.arange(N), (N + 1, 1))
    if order == 2:  # Half of the contexts get a state of their own.
        own = rng.random((N + 1, N)) < 0.5
        successors[own] = N + 1 + np.arange(own.sum())
    scores = rng.normal(size=(max(successors.max(), N) + 1, N + 1)).astype(np.float32) * 2
    scores[:, 1:N][rng.random((len(scores), N - 1)) < 0.2] = -np.inf
    table = scores[np.column_stack([successors, np.full(N + 1, N)])]
    return Transitions(scores, successors, N), table.astype(float)


def all_paths(emissions, table):
    scored = []
    for path in product(range(N), repeat=len(emissions)):
        padded = [N, N, *path, N]
        score = sum(float(row[label]) for row, label in zip(emissions, path, strict=True))
        score += sum(table[tuple(padded[i : i + 3])] for i in range(len(path) + 1)) if path else 0
        if score > -np.inf:
            scored.append((score, list(path)))
    return sorted(scored, reverse=True)


@pytest.fixture(params=list(product([1, 2], range(6))))
def problem(request):
    order, seed = request.param
    rng = np.random.default_rng(seed)
    model, table = random_model(rng, order)
    emissions = rng.normal(size=(sum(LENGTHS), N)).astype(np.float32)
    sentences = np.split(emissions, np.cumsum(LENGTHS)[:-1])
    return model, emissions, sentences, table


@pytest.mark.parametrize("decode", [viterbi, astar])
def test_the_best_path_is_found(problem, decode):
    model, emissions, sentences, table = problem
    best = [all_paths(sentence, table)[0] for sentence in sentences]
    paths = decode(Lattice.from_scores(emissions, LENGTHS), model)
    assert paths.named(NAMES) == [path for _, path in best]
    assert paths.scores == pytest.approx([score for score, _ in best])


def test_the_n_best_come_in_order(problem):
    model, _, sentences, table = problem
    for sentence in sentences:
        best = all_paths(sentence, table)[:20]
        paths = nbest(Lattice.from_scores(sentence, [len(sentence)]), model, 20)
        assert paths.named(NAMES) == [path for _, path in best]
        assert paths.scores == pytest.approx([score for score, _ in best])


def test_posteriors_sum_over_all_paths(problem):
    model, emissions, sentences, table = problem
    found, totals = posteriors(Lattice.from_scores(emissions, LENGTHS), model)
    expected = []
    for sentence, total in zip(sentences, totals, strict=True):
        paths = all_paths(sentence, table)
        assert total == pytest.approx(np.logaddexp.reduce([score for score, _ in paths]))
        expected.append(sum(np.exp(score - total) * np.eye(N)[path] for score, path in paths))
    np.testing.assert_allclose(found, np.concatenate(expected), atol=1e-6)


def test_a_beam_of_zero_is_greedy(problem):
    model, emissions, _, table = problem
    path = [N, N]
    for row in emissions[:-1]:
        path.append(int(np.argmax(table[path[-2], path[-1], :N] + row)))
    found = viterbi(Lattice.from_scores(emissions, [len(emissions)]), model, 0)
    assert found.array().tolist()[:-1] == path[2:]


@pytest.mark.parametrize("beam", [0.3, 1])
def test_the_first_order_short_cut_prunes_as_the_general_way_does(beam):
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(N + 1, N + 1))
    lattice = Lattice.from_scores(rng.normal(size=(400, N)), [100] * 4)
    # The same model, with its states numbered backwards.
    general = Transitions(scores[::-1], np.tile(N - np.arange(N), (N + 1, 1)), 0)
    found = [
        viterbi(lattice, m, beam).named(NAMES) for m in (Transitions.first_order(scores), general)
    ]
    assert found[0] == found[1] != viterbi(lattice, general).named(NAMES)


def test_a_long_sentence_does_not_underflow():
    length = 50_000
    lattice = Lattice.from_scores(np.tile([-900, -900 + np.log(3)], (length, 1)), [length])
    model = Transitions.first_order(np.zeros((3, 3)))
    assert viterbi(lattice, model).array().all()
    np.testing.assert_allclose(posteriors(lattice, model)[0][:, 1], 0.75, atol=1e-3)


def test_a_thousand_labels():
    emissions = np.random.default_rng(0).normal(size=(6, 1000))
    model = Transitions.first_order(np.zeros((1001, 1001)))
    found = viterbi(Lattice.from_scores(emissions, [6]), model)
    assert found.array().tolist() == emissions.argmax(axis=1).tolist()


@pytest.mark.parametrize("decode", [viterbi, astar])
def test_a_sentence_without_a_path_is_reported(decode):
    scores = np.zeros((2, 2))
    scores[0, 0] = -np.inf
    lattice = Lattice.from_scores(np.zeros((4, 1)), [1, 2, 1])
    paths = decode(lattice, Transitions.first_order(scores))
    assert (paths.complete, paths.dead_ends()) == (False, [1])


@pytest.mark.parametrize("decode", [viterbi, astar])
def test_a_candidate_may_depend_on_the_label_before(decode):
    lattice = Lattice(2)
    lattice.add_token([(0, -1, 0), (1, -1, -1)])
    lattice.add_token([(0, 0, -5), (0, 1, -3), (1, 0, -6)])
    lattice.end_sentence()
    paths = decode(lattice, Transitions.first_order(np.zeros((3, 3))))
    assert (paths.named((0, 1)), paths.scores) == ([[1, 0]], [-4])


def test_tables_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match="out of range"):
        Transitions(np.zeros((2, 2)), [[0], [2]], 0)
    with pytest.raises(ValueError, match="different labels"):
        viterbi(Lattice(3), Transitions.first_order(np.zeros((2, 2))))
    with pytest.raises(ValueError, match="add up"):
        Lattice.from_scores(np.zeros((2, 2)), [3])
