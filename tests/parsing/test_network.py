"""The network's gradients, the oracle, and the trees that any weights give."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.tagsets import UPOS
from spacy_indic_hmm.estimators.parsing import learning
from spacy_indic_hmm.estimators.parsing.network import SPARE_ROWS, MoveScorer
from spacy_indic_hmm.estimators.parsing.oracle import explore
from spacy_indic_hmm.estimators.parsing.weights import Layers
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.tasks import Batch
from spacy_indic_hmm.tasks.parsing.grammar import grammar_of

RELATIONS = ["root", "dep", "a", "b"]
GRAMMAR = grammar_of(RELATIONS, [], is_universal=False)
RANDOM = np.random.default_rng(0)


def treebank_of(*trees):
    heads = np.array([head for tree in trees for head in tree], np.int32)
    return learning.Treebank(
        np.cumsum([0, *map(len, trees)]),
        np.arange(len(heads), dtype=np.int32)[:, None],
        np.zeros(len(heads), np.uint32),
        heads,
        (2 + np.arange(len(heads)) % 2).astype(np.int32),
    )


def random_layers():
    layers = Layers.random(2, 32, 32, RANDOM).with_relations(len(RELATIONS))
    return Layers(*(x + RANDOM.normal(0, 0.05, x.shape).astype(np.float32) for x in layers))


def steps_of(batch, vectors, layers):
    network = MoveScorer(layers)
    rows = np.zeros((len(vectors) + SPARE_ROWS, network.stride), np.float32)
    rows[: len(vectors), : network.width] = vectors
    starts, strays = batch.starts.astype(np.uintp), np.zeros(len(batch.starts) - 1, np.uint8)
    return explore(network, GRAMMAR, rows, starts, *batch[2:], strays)


def loss(batch, vectors, layers):
    steps, total = steps_of(batch, vectors, layers), 0.0
    for step in range(steps.size):
        hidden, bits = steps.hidden[step].astype(float), 1 << np.arange(3)
        odds = np.exp(layers.moves @ hidden)
        valid, right = (odds[(own[step] & bits) > 0].sum() for own in (steps.valid, steps.right))
        total += np.log(valid / right)
        if (arc := steps.relations[step]) >= 0:
            odds = np.exp(layers.relations[:, arc % 2] @ hidden)
            total += np.log(odds.sum() / odds[arc // 2])
    return total


@pytest.mark.parametrize("name", ["vectors", *Layers._fields])
def test_a_gradient_is_the_slope_of_the_loss(name):
    batch, layers = treebank_of([2, 0, 5, 2, 3], [1, 2], [3, 2, 3, 4]), random_layers()
    vectors = RANDOM.normal(0, 0.5, (len(batch.heads), 32)).astype(np.float32)
    of_vectors, of_layers = learning.gradients(batch, GRAMMAR, vectors, layers, np.zeros(3, bool))
    weights = vectors if name == "vectors" else getattr(layers, name)
    gradient = of_vectors if name == "vectors" else getattr(of_layers, name)
    size = np.linalg.norm(gradient)
    weights += 2e-4 * gradient / size
    higher = loss(batch, vectors, layers)
    weights -= 4e-4 * gradient / size
    assert size > 0.05
    assert (higher - loss(batch, vectors, layers)) / 4e-4 == pytest.approx(size, rel=0.05)


@pytest.mark.parametrize(
    ("heads", "reachable"),
    [([2, 0, 5, 2, 3], 4), ([4, 4, 4, 4, 5], 4), ([2, 3, 4, 2], 2), ([-1, 2, 4, -1], 1)],
)
def test_the_oracle_makes_every_arc_that_a_projective_tree_can_hold(heads, reachable):
    vectors = RANDOM.normal(0, 0.5, (len(heads), 32)).astype(np.float32)
    steps = steps_of(treebank_of(heads), vectors, random_layers())
    assert (steps.relations[: steps.size] >= 0).sum() >= reachable


@pytest.fixture(scope="module")
def parser(small):
    return storage.load(small)["parser"]


def parsed(parser, sentences, upos):
    parser.predict(batch := Batch(sentences, {"upos": upos}))
    rows = zip(sentences, upos, batch.rows("heads"), batch.rows("deprels"), strict=True)
    return [Sentence(w, upos=u, heads=h, deprels=d) for w, u, h, d in rows]


def check(tree):
    assert tree.is_tree()
    assert [name == "root" for name in tree.deprels] == [head == 0 for head in tree.heads]
    if set(tree.upos) != {"PUNCT"}:
        assert [x == "punct" for x in tree.deprels] == [tag == "PUNCT" for tag in tree.upos]
        assert all(tree.upos[head - 1] != "PUNCT" for head in tree.heads if head)


TOKEN = st.tuples(st.text(min_size=1), st.sampled_from([*UPOS, *["PUNCT"] * 6]))


@given(st.lists(st.lists(TOKEN, min_size=1, max_size=30), min_size=1, max_size=6))
def test_any_words_get_one_tree_whatever_else_is_in_the_batch(parser, sentences):
    words, upos = ([[token[part] for token in one] for one in sentences] for part in (0, 1))
    together = parsed(parser, words, upos)
    for tree in together:
        check(tree)
        assert parsed(parser, [[], tree.words], [[], tree.upos])[1] == tree


@pytest.mark.parametrize("length", [999, 1000, 1001, 2000, 50_000])
@pytest.mark.parametrize("opening", [0, 1000])
def test_a_very_long_sentence_gets_one_tree(parser, treebank, length, opening):
    tokens = [("!", "PUNCT")] * opening
    tokens += [x for one in treebank for x in zip(one.words, one.upos, strict=True)] * 100
    words, upos = map(list, zip(*tokens[:length], strict=True))
    check(parsed(parser, [words], [upos])[0])
