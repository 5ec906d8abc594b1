import numpy as np
import pytest

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.features.attributes import describer
from spacy_indic_hmm.estimators.vectors import embedding, skipgram
from spacy_indic_hmm.estimators.vectors.embedding import NumberedText
from spacy_indic_hmm.text.keys import LATEST


def test_one_pass_of_the_skip_gram_follows_its_gradient():
    rng = np.random.default_rng(0)
    words, contexts = rng.normal(size=(2, 6, 32)).astype(np.float32) / 3
    text = np.array([0, 1, 2, -1, 3, -1, 4, 5], dtype=np.int32)
    noise = rng.integers(6, size=(len(text), skipgram.NOISE_WORDS), dtype=np.int32)
    expected = words.copy(), contexts.copy()
    for at, neighbours in {0: [1], 1: [0, 2], 2: [1], 6: [5], 7: [4]}.items():
        word, others = expected[0][text[at]], [*noise[at], *neighbours]
        chances = 1 / (1 + np.exp(-expected[1][others] @ word))
        weights = [len(neighbours)] * len(noise[at]) + [1] * len(neighbours)
        steps = 1e-3 * np.array(weights) * ((np.arange(len(others)) >= len(noise[at])) - chances)
        change = steps @ expected[1][others]
        np.add.at(expected[1], others, np.outer(steps, word))
        word += change
    skipgram.learn(text, noise, words, contexts, 1e-3)
    np.testing.assert_allclose((words, contexts), expected, atol=1e-5)


def test_a_text_counts_words_by_their_key_and_passes_over_rare_ones():
    text = NumberedText.of([["Ghar", "hai", "once"], [], ["ghar", "hai", "GHAR"]], LATEST)
    assert text.keys.tolist() == describer(LATEST).word_keys(["ghar", "hai"]).tolist()
    assert (text.counts.tolist(), text.ids.tolist()) == ([3, 2], [0, 1, 2, -1, -1, 0, 1, 0, -1])


@pytest.mark.parametrize(
    ("sentences", "message"),
    [([], "too short"), ([["a", "a", "b"]], "too short"), (["a b"], "not strings"), ([[3]], "str")],
)
def test_unusable_text_is_explained(sentences, message):
    with pytest.raises(IndicHmmError, match=message):
        NumberedText.of(sentences, LATEST)


@pytest.mark.parametrize("embed", [embedding.predicted, embedding.counted])
def test_words_with_like_neighbours_get_like_vectors(embed):
    pytest.importorskip("sklearn")
    groups = [[f"{letter}{'x' * n}" for n in range(8)] for letter in "pqr"]
    text = NumberedText.of(
        (
            [f"a{group[0]}", word, f"b{group[0]}"]
            for _ in range(300)
            for group in groups
            for word in group
        ),
        LATEST,
    )
    vectors = embed(text, 16, 0)
    rows = [
        text.keys.tolist().index(key)
        for group in groups
        for key in describer(LATEST).word_keys(group).tolist()
    ]
    similarity, same = vectors[rows] @ vectors[rows].T, np.kron(np.eye(3), np.ones((8, 8))) > 0
    assert similarity[same].min() > similarity[~same].max()
    np.testing.assert_array_equal(vectors, embed(text, 16, 0))
