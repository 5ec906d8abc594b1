from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics.sequence_labeling import precision_recall_fscore_support as seqeval_scores

from spacy_indic_hmm.corpus.layers.outcomes import Outcome
from spacy_indic_hmm.evaluation import scores
from spacy_indic_hmm.evaluation.bootstrap import paired_bootstrap
from spacy_indic_hmm.evaluation.folds import folds
from spacy_indic_hmm.evaluation.tables import markdown

BIO = st.sampled_from(["O", "B-NP", "I-NP", "B-VG", "I-VG"])


@given(st.lists(st.lists(st.tuples(BIO, BIO), min_size=1), min_size=1, max_size=5))
def test_chunk_scores_are_seqevals_even_for_ill_formed_labels(sentences):
    gold, found = ([[pair[side] for pair in row] for row in sentences] for side in (0, 1))
    ours = scores.chunk_score(gold, found)
    theirs = seqeval_scores(gold, found, average="micro", zero_division=0)
    assert (ours.precision, ours.recall, ours.f1, ours.gold) == pytest.approx(theirs)


def test_words_without_gold_do_not_count_but_words_without_a_prediction_do():
    assert scores.accuracy([["A", None, "", "B"]], [["A", "X", "X", None]]) == 0.5
    gold, found = [["B-NP", "O"], [None, None]], [["B-NP", "O"], ["B-NP", "I-NP"]]
    assert scores.chunk_score(gold, found) == (1, 1, 1)


def test_advice_needs_many_unknown_tags_and_names_the_cure():
    labels = ["NN", "PSP", "VM"]
    assert scores.tagset_advice(Counter(NN=95, RDP=5), labels, "iiit") is None
    advice = scores.tagset_advice(Counter(NN=55, PREP=25, VFM=20), labels, "iiit")
    assert all(part in advice for part in ("45%", "PREP", "iiit-old", "map_tags", "--tagset iiit"))
    assert "Train on" in scores.tagset_advice(Counter(sangya=5), labels, "iiit")


def test_folds_test_each_item_once():
    assert [test for _, test in folds(range(7), 3)] == [[0, 3, 6], [1, 4], [2, 5]]
    assert [test for _, test in folds(range(7), 3, "blocks")] == [[0, 1, 2], [3, 4], [5, 6]]
    assert all(sorted(a + b) == list(range(7)) for a, b in folds(range(7), 3))


def test_bootstrap_agrees_with_drawing_sentences_one_by_one():
    rng = np.random.default_rng(0)
    right = rng.random((2, 150, 6)) < np.array([0.80, 0.83])[:, None, None]
    gold = [["A"] * 6] * 150
    first, second = (Outcome(gold, gold, np.where(r, "A", "B").tolist()) for r in right)
    gains = right[1].mean(axis=1) - right[0].mean(axis=1)
    gaps = gains[rng.integers(150, size=(10_000, 150))].mean(axis=1)
    found = paired_bootstrap(first, second)
    assert found.difference == pytest.approx(gains.mean())
    assert [found.low, found.high] == pytest.approx(np.quantile(gaps, [0.025, 0.975]), abs=0.003)
    as_wide = abs(gaps - gains.mean()) >= abs(gains.mean()) - 1e-9
    assert found.p_value == pytest.approx(as_wide.mean(), abs=0.02)
    assert paired_bootstrap(first, first) == (0, 0, 0, 1)


def test_a_table_keeps_its_shape_whatever_its_labels():
    table = markdown([{"label": "a|b\n\x1b", "F": 1.5, "n": 1200}, {"label": "c", "F": 0.25}])
    assert table.splitlines() == [
        "| label  |    F |     n |",
        "| ------ | ---: | ----: |",
        r"| a\|b   | 1.50 | 1,200 |",
        "| c      | 0.25 |       |",
    ]
