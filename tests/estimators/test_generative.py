import math
from itertools import product

import numpy as np
import pytest
from helpers import annotated, predicted

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.estimators.dataset import Dataset
from spacy_indic_hmm.estimators.hmm import ngrams
from spacy_indic_hmm.estimators.options import Options
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.text.keys import LATEST
from spacy_indic_hmm.trellis.lattice import Lattice
from spacy_indic_hmm.trellis.viterbi import viterbi


def tagger(text, **options):
    pairs = [[token.split("/") for token in line.split()] for line in text.split(",")]
    sentences = [Sentence([w for w, _ in s], [t for _, t in s]) for s in pairs]
    return train(sentences, **{"method": "generative", **options})


def tags(model, text):
    return " ".join(predicted(model, "tags", [text.split()])[0])


def test_a_sentence_probability_matches_the_worked_example():
    model = tagger("a/X b/Y, a/X a/X", ngram=2, smoothing="add-epsilon", epsilon=1)
    # Rows are X, Y and the start; columns X, Y and the end. Words are a, b and the unknown.
    steps = np.array([[2, 2, 2], [1, 1, 2], [3, 1, 1]]) / [[6], [4], [5]]
    emits = np.array([[4, 1, 1], [1, 2, 1]]) / [[6], [4]]
    total = sum(
        steps[2, first] * emits[first, 0] * steps[first, last] * emits[last, 1] * steps[last, 2]
        for first, last in product(range(2), repeat=2)
    )
    assert model["tagger"].log_probability(annotated(model, [["a", "b"]])) == pytest.approx(
        math.log(total), abs=1e-5
    )


@pytest.mark.parametrize(
    ("ngram", "expected"), [(1, "A M P|B M P"), (2, "A M P|B M P"), (3, "A M P|B M Q")]
)
def test_only_a_trigram_model_sees_two_tags_back(ngram, expected):
    model = tagger(",".join(["a/A m/M x/P"] * 9 + ["b/B m/M x/Q"] * 6), ngram=ngram)
    assert f"{tags(model, 'a m x')}|{tags(model, 'b m x')}" == expected


def test_a_skip_gram_sees_past_a_pair_of_tags():
    text = ",".join(["a/A m/M x/P"] * 9 + ["b/B n/N x/Q"] * 6 + ["b/B m/M y/R"])
    assert tags(tagger(text, weights=(0.1, 0.9, 0)), "b m x") == "B M Q"
    assert tags(tagger(text, weights=(1, 0, 0)), "b m x") == "B M P"


def test_a_tiny_corpus_does_not_overrule_what_a_word_always_was():
    model = tagger(",".join(["ram/NNP ghar/NN gaya/VM, vah/PRP so/VM gaya/VAUX"] * 10), ngram=2)
    assert tags(model, "vah ghar gaya") == "PRP NN VM"


def test_the_start_and_the_end_of_a_sentence_count():
    model = tagger(",".join(["x/FIRST x/MID x/MID x/LAST"] * 5), ngram=2)
    assert tags(model, "x x x x x") == "FIRST MID MID MID LAST"


@pytest.mark.parametrize("method", ["generative", "conditional"])
def test_an_unknown_word_is_tagged_by_its_suffix(method):
    text = "करेगा/V, चलेगा/V, सुनेगा/V, लड़कियों/N, नदियों/N, गलियों/N"
    model = tagger(text, method=method)
    assert (tags(model, "पढ़ेगा"), tags(model, "कहानियों")) == ("V", "N")


def test_the_conditional_model_ties_a_word_to_the_tag_before():
    # No HMM can learn this: each tag and each word is as common after A as after B.
    text = ",".join(["a/A x/P, a/A y/Q, b/B x/Q, b/B y/P"] * 5)
    model = tagger(text, method="conditional")
    found = [tags(model, words) for words in ("a x", "a y", "b x", "b y")]
    assert found == ["A P", "A Q", "B Q", "B P"]


@pytest.mark.parametrize(
    "given",
    [{}, {"ngram": 2}, {"ngram": 1}, {"smoothing": "skipgram"}, {"smoothing": "add-epsilon"}],
)
def test_the_probabilities_of_all_tag_sequences_sum_to_one(given):
    gold = [["A"], ["B"], ["A"], ["A", "B"], ["B"], ["A"], ["B", None, "A"]] * 3
    counts = ngrams.count_trigrams(Dataset([["w"] * len(tags) for tags in gold], gold, LATEST))
    options = Options(method="generative").updated(given)
    model = ngrams.transitions(counts, 2, options, None)
    total = 0
    for length in range(1, 14):
        paths = np.array(list(product(range(2), repeat=length)))
        scores = np.where(np.eye(2)[paths.ravel()], 0, -np.inf)
        total += np.exp(
            viterbi(Lattice.from_scores(scores, [length] * len(paths), 1), model).scores
        ).sum()
    # What is missing is the empty sentence, which only a unigram estimate allows.
    assert (0.55 if given.get("ngram") == 1 else 0.7) < total <= 1 + 1e-5


def test_deleted_interpolation_trusts_what_predicts_held_out_tags():
    def weights(gold):
        data = Dataset([["w"] * len(tags) for tags in gold], gold, LATEST)
        counts = ngrams._Ngrams(ngrams.count_trigrams(data), len(data.labels), 3)
        return ngrams._weights(counts, Options())

    # Five votes a trigram. Only (A M P) and (B M Q) beat their bigram; ties go to the shorter.
    # The unigram and the bigram start with 20 each.
    np.testing.assert_allclose(
        weights([["A", "M", "P"], ["B", "M", "Q"]] * 5), np.array([20, 50, 0, 10]) / 80
    )
