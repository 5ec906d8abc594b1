from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from helpers import predicted

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.crf.descent import Trainer
from spacy_indic_hmm.estimators.crf.extraction import Extractor
from spacy_indic_hmm.estimators.dataset import Dataset
from spacy_indic_hmm.estimators.features import templates as notation
from spacy_indic_hmm.estimators.features.attributes import CorpusFacts
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.text.keys import LATEST
from spacy_indic_hmm.trellis.lattice import Lattice, Transitions
from spacy_indic_hmm.trellis.posteriors import posteriors


def test_one_update_follows_the_gradient_of_the_likelihood():
    rng = np.random.default_rng(0)
    weights, steps = (rng.normal(size=shape).astype(np.float32) / 2 for shape in [(3, 3), (4, 4)])
    masks = np.array([[1, 0, 0], [0, 1, 1], [1, 1, 1]], dtype=np.uint8)  # One label, two, any.

    def expected_counts(allowed):
        emitted, stepped = np.zeros((3, 3)), np.zeros((4, 4))
        for path in product(*map(np.flatnonzero, allowed)):
            cells = (3, *path), (*path, 3)
            mass = np.exp(weights[range(3), path].sum() + steps[cells].sum())
            emitted[range(3), path] += mass
            np.add.at(stepped, cells, mass)
        return emitted / emitted[0].sum(), stepped / emitted[0].sum()

    gold, free = expected_counts(masks), expected_counts(np.ones((3, 3)))
    new_weights, new_steps = weights.copy(), steps.copy()
    tokens = np.arange(3, dtype=np.int32)
    # With this much damping, AdaGrad's step is the plain gradient.
    arrays = tokens[:, None].copy(), tokens, masks, np.array([0, 3]), new_weights, new_steps
    Trainer(*arrays, np.full(3, 1e6), rate=1000, dropout=0, seed=0).learn(np.array([0]))
    np.testing.assert_allclose(new_weights - weights, gold[0] - free[0], atol=5e-3)
    np.testing.assert_allclose(new_steps - steps, gold[1] - free[1], atol=5e-3)


def test_tagging_sums_the_same_features_as_training(toy):
    labeller = train(toy, tasks=["chunker"])["chunker"].labeller
    model, sample = labeller.estimator, [*toy[:25], Sentence([], []), *toy[:5]]
    words, tags = [s.words for s in sample], [s.tags for s in sample]
    lexicon = CorpusFacts(model.labelled, model.unlabelled, model.arrays["commonest"].item())
    extractor = Extractor(Dataset(words, tags, LATEST, columns={"tag": tags}), lambda _: lexicon)
    templates = notation.parse(model.setup.templates, model.setup.columns)
    keys, rows = extractor.features(templates, model.arrays["keys"])
    weights = np.zeros((len(keys) + 1, len(labeller.labels)))
    saved = model.arrays["weights"][:, : len(labeller.labels)] * model.arrays["scale"]
    weights[: len(saved)] = saved
    by_numpy = Lattice.from_scores(weights[rows].sum(axis=1), list(map(len, words)))
    compiled = model.lattice(words, (Column.of_rows(tags),), None, np.inf)
    totals = [posteriors(lattice, model.transitions)[1] for lattice in (by_numpy, compiled)]
    np.testing.assert_allclose(*totals, rtol=1e-5)


@pytest.mark.parametrize("n_labels", [3, 16, 17, 70])
def test_the_margin_keeps_just_the_labels_near_the_best(n_labels):
    words = [f"क{'ख' * n}" for n in range(n_labels)]
    corpus = [Sentence([word], [f"T{n}"]) for n, word in enumerate(words)] * 3
    model = train(corpus)["tagger"].labeller.estimator
    free = Transitions.first_order(np.zeros((n_labels + 1,) * 2))
    whole, near = (
        posteriors(model.lattice([words * 3], (), None, margin), free)[0] for margin in (np.inf, 1)
    )
    assert whole.all()
    assert ((near > 0) == (np.log(whole / whole.max(axis=1, keepdims=True)) >= -1)).all()


def test_sets_of_tags_narrow_each_other_down():
    gold = [["A"], ["B"], ["C"], *[[frozenset("AB")], [frozenset("BC")]] * 10]
    sentences = list(map(Sentence, map(list, "abc" + "x" * 20), gold))
    assert predicted(train(sentences), "tags", [["x"]]) == [["B"]]


def test_features_are_configurable():
    sentences = [Sentence(["x", "m", "m", last], [last, "M", "M", "L"]) for last in "ab" * 10]

    def first_tags(features):
        tagger = train(sentences, features=features)
        return {s[0] for s in predicted(tagger, "tags", [sentence.words for sentence in sentences])}

    assert len(first_tags("stanford")) == 1
    assert first_tags("stanford word[3]") == {"a", "b"}


@pytest.mark.parametrize("bad", ["stanfrod", "word[9]", "colour[0]", "word[0]+", "suffix9[0]", ""])
def test_a_bad_feature_is_named(toy, bad):
    with pytest.raises(IndicHmmError, match=r"feature|offsets"):
        train(toy, features=bad)


def test_the_seed_decides_the_file(toy):
    first, again, other = (storage.to_bytes(train(toy, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_unlabelled_text_tags_words_that_the_corpus_lacks():
    pytest.importorskip("sklearn")
    rng = np.random.default_rng(0)
    words = ["".join(rng.choice(list("कखगचजटडतदनपबमरलस"), 4)) for _ in range(80)]
    tags = dict(zip(words, "NV" * 40, strict=True))
    around = {"N": ("the", "of"), "V": ("to", "it")}
    text = [[around[tags[w]][0], w, around[tags[w]][1]] for w in words * 30]
    corpus = [Sentence([word], [tags[word]]) for word in words[:60]]
    tagger = train(corpus, unlabelled=text)
    assert [s[0] for s in predicted(tagger, "tags", [[w] for w in words[60:]])] == list("NV" * 10)


def test_threads_share_a_tagger_while_its_cache_turns_over(toy):
    content = storage.to_bytes(train(toy, tasks=["tagger"]))
    texts = [[[f"क{n}ख{part}", "घर", "गया"] for n in range(40_000)] for part in range(3)]
    alone = [predicted(storage.from_bytes(content), "tags", text) for text in texts]
    shared = storage.from_bytes(content)

    def in_pieces(text):
        return [
            s
            for at in range(0, len(text), 500)
            for s in predicted(shared, "tags", text[at : at + 500])
        ]

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(in_pieces, texts)) == alone
