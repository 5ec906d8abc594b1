"""A compound's tags have states of their own, which no caller sees."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from helpers import annotated, predicted

from spacy_indic_hmm.archive import ModelFileError
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.estimators.states import States
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train

# After NNC, a ends a compound and b does not. Elsewhere it is the other way round.
ROWS = ["x/NNC a/NN", "x/NNC b/NNP", "y/JJ a/NNP", "y/JJ b/NN"]
ONE_WORD = "word[0]"


@pytest.fixture(scope="module")
def corpus():
    pairs = [zip(*(token.split("/") for token in row.split()), strict=True) for row in ROWS * 100]
    return [Sentence(list(words), list(tags)) for words, tags in pairs]


@pytest.fixture(scope="module")
def model(corpus):
    return train(corpus, features=ONE_WORD, dropout=0)


def tags(model, corpus):
    return predicted(model, "tags", [sentence.words for sentence in corpus[:4]])


def test_each_sequence_of_labels_has_one_path():
    states = States(3, np.array([[0, 0], [0, 1], [2, 1]], dtype=np.int32))
    allowed, edge = states.allowed(None), len(states)
    paths = [p for p in product(range(edge), repeat=3) if allowed[(edge, *p), (*p, edge)].all()]
    found = sorted(tuple(states.labels[list(path)]) for path in paths)
    assert found == list(product(range(3), repeat=3))


def test_a_head_start_changes_no_paths_total():
    states = States(3, np.array([[0, 1]], dtype=np.int32))
    scores = np.random.default_rng(0).normal(size=(5, 5)).astype(np.float32)
    lent = states.with_head_start(scores)
    assert lent[2, 0] > scores[2, 0]
    for path in product(range(4), repeat=3):
        steps = (4, *path), (*path, 4)
        assert lent[steps].sum() == pytest.approx(scores[steps].sum(), abs=1e-5)


@pytest.mark.parametrize("decoder", ["viterbi", "astar", "greedy"])
def test_a_word_may_behave_otherwise_within_a_compound(corpus, model, decoder):
    assert tags(model.with_options(decoder=decoder), corpus) == [s.tags for s in corpus[:4]]


def test_one_state_a_tag_cannot_learn_that(corpus):
    plain = [replace(s, tags=[tag.replace("NNC", "X") for tag in s.tags]) for s in corpus]
    assert tags(train(plain, features=ONE_WORD, dropout=0), plain) != [s.tags for s in plain[:4]]


def test_the_n_best_and_the_probabilities_are_of_tags(model):
    labels, best = model["tagger"].labels, model["tagger"].nbest(annotated(model, [["x", "a"]]), 99)
    assert sorted(tuple(path) for path, _ in best) == sorted(product(labels, repeat=2))
    summed = sum(np.exp(s) * np.eye(4)[list(map(labels.index, path))] for path, s in best)
    batch = annotated(model, [["x", "a"]] * 4)
    found = model["tagger"].confidence_in(batch, [[label] * 2 for label in labels])
    np.testing.assert_allclose(np.transpose(found), summed, atol=1e-3)


def test_a_word_list_reaches_both_states_of_a_tag(corpus, model):
    assert tags(model.with_options(lexicon={"b": "NN"}), corpus)[1::2] == [
        ["NNC", "NN"],
        ["JJ", "NN"],
    ]


def test_they_are_saved_and_outlive_new_tags(corpus, model):
    base = storage.from_bytes(storage.to_bytes(model))
    with pytest.warns(UserWarning, match="AA"):
        adapted = train([Sentence(["z"], ["AA"])], base=base, rate=1e-6)
    assert tags(adapted, corpus) == tags(base, corpus) == [s.tags for s in corpus[:4]]
    assert adapted["tagger"].labels == (*base["tagger"].labels, "AA")


@pytest.mark.parametrize("pairs", [[[0, 4]], [[-1, 0]], [0, 1], [[0, 1], [1, 1]]])
def test_a_file_with_bad_states_is_refused(model, pairs, monkeypatch):
    monkeypatch.setitem(model["tagger"].labeller.estimator.arrays, "pairs", np.array(pairs, "i4"))
    with pytest.raises(ModelFileError, match="damaged"):
        storage.from_bytes(storage.to_bytes(model))
