"""Train the parser's network by gradient descent, on the states that the parser itself reaches."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.estimators.parsing import backward
from spacy_indic_hmm.estimators.parsing.network import SPARE_ROWS, MoveScorer
from spacy_indic_hmm.estimators.parsing.oracle import Steps, explore
from spacy_indic_hmm.estimators.parsing.transitions import SLOTS, ArcRules
from spacy_indic_hmm.estimators.parsing.weights import Floats, Layers
from spacy_indic_hmm.progress import track

_WORDS_PER_STEP = 100, 1_000
_STEPS_PER_PASS = 200
"""A small corpus gets smaller batches, within the range above."""
_WARM_UP = 0.02
_STRAYING = 0.7
"""By the end, the parser follows its own moves in this share of the sentences."""
_DECAY = 0.03
_MASKED = 0.3
_COMMON_WORDS_NOISE = 0.25
_UNTAGGED = 0.1
"""The share of sentences that are shown only UD tags, as when other code has tagged the text."""


class Treebank(NamedTuple):
    """Sentences, as arrays with an entry for each word. -1 is a missing value."""

    starts: NDArray[np.int64]
    """Each sentence's first word, and then the last one's end."""
    features: NDArray[np.int32]
    """The rows of the table of vectors that are summed: the UD tag's, the tag's, and the word's."""
    facts: NDArray[np.uint32]
    heads: NDArray[np.int32]
    """Counted from 0 within the sentence, whose length stands for the root."""
    relations: NDArray[np.int32]

    def select(self, sentences: NDArray[np.intp]) -> "Treebank":
        lengths = self.starts[sentences + 1] - self.starts[sentences]
        starts = np.concatenate([[0], lengths.cumsum()])
        words = np.repeat(self.starts[sentences] - starts[:-1], lengths) + np.arange(starts[-1])
        return Treebank(starts, *(column[words] for column in self[1:]))


class Schedule(NamedTuple):
    """How long and how fast to learn, and the source of randomness."""

    passes: int
    rate: float
    dropout: float
    tag_noise: float
    open_classes: list[int]
    """The rows of the UD tags that a tagger confuses, and that `tag_noise` swaps."""
    random: np.random.Generator


def learn(
    treebank: Treebank, grammar: ArcRules, vectors: Floats, layers: Layers, schedule: Schedule
) -> None:
    """Fit `layers` and the table of `vectors` to `treebank`, in place."""
    batches = list(_batches(treebank.starts, schedule))
    of_vectors, of_layers = _Adam(vectors), list(map(_Adam, layers))
    for number, sentences in enumerate(track(batches, "parser", "steps")):
        batch = _thinned(_mistagged(treebank.select(sentences), schedule), schedule)
        done = number / len(batches)
        strays = schedule.random.random(len(sentences)) < _STRAYING * min(2 * done, 1)
        mask = _mask((len(batch.heads), vectors.shape[1]), schedule.random)
        inputs = backward.gather(vectors, batch.features) * mask
        errors, found = gradients(batch, grammar, inputs, layers, strays)
        rate = schedule.rate * min((done + 1 / len(batches)) / _WARM_UP, 1 - done)
        for optimizer, gradient in zip(of_layers, found, strict=True):
            optimizer.step(gradient, rate)
        of_vectors.step_rows(batch.features, errors * mask, rate)


def _batches(starts: NDArray[np.int64], schedule: Schedule) -> Iterator[NDArray[np.intp]]:
    lengths = np.diff(starts)
    size = np.clip(starts[-1] // _STEPS_PER_PASS, *_WORDS_PER_STEP)
    for _ in range(schedule.passes):
        order = schedule.random.permutation(len(lengths))
        yield from np.split(order, np.flatnonzero(np.diff(lengths[order].cumsum() // size)) + 1)


def _mistagged(batch: Treebank, schedule: Schedule) -> Treebank:
    """Give some content words another's tags, since a tagger errs more on new text than on its own.

    Like a tagger's mistakes, these fall mostly on rare words.
    """
    features, random = batch.features, schedule.random
    content = np.flatnonzero(np.isin(features[:, 0], schedule.open_classes))
    shares = schedule.tag_noise * np.where(features[content, 2] < 0, 1, _COMMON_WORDS_NOISE)
    chosen = content[random.random(len(content)) < shares]
    features[chosen, :2] = features[random.choice(content, len(chosen)), :2]
    return batch


def _thinned(batch: Treebank, schedule: Schedule) -> Treebank:
    """Leave out some features, so that the parser copes with new words and wrong tags."""
    features, random = batch.features, schedule.random
    shares = np.full(features.shape[1], schedule.dropout, np.float32)
    shares[:2] /= 2
    features[random.random(features.shape, np.float32) < shares] = -1
    lengths = np.diff(batch.starts)
    features[np.repeat(random.random(len(lengths)) < _UNTAGGED, lengths), 1] = -1
    return batch


def _mask(shape: tuple[int, int], random: np.random.Generator) -> Floats:
    """Give the factors of dropout for the values of words' vectors."""
    return (random.random(shape, np.float32) >= _MASKED).astype(np.float32) / (1 - _MASKED)


def gradients(
    batch: Treebank, grammar: ArcRules, vectors: Floats, layers: Layers, strays: NDArray[np.bool_]
) -> tuple[Floats, Layers]:
    """Parse `batch`, and give the loss's gradient for its words' `vectors`, and for `layers`.

    The loss is the negative log probability of the right moves and relations. In the sentences
    that `strays` marks, the parser follows its own moves.
    """
    network, size, starts = MoveScorer(layers), len(batch.heads), batch.starts.astype(np.uintp)
    rows = np.empty((size + SPARE_ROWS, network.stride), np.float32)
    rows[:size, : network.width], rows[size:] = vectors, 0
    steps = explore(network, grammar, rows, starts, *batch[2:], strays.view(np.uint8))
    of_hidden, moves, relations = _of_outputs(steps, layers)
    table = np.zeros((SLOTS * size + len(layers.states), network.hidden), np.float32)
    backward.scatter(table, steps.features[: steps.size], of_hidden)
    errors, encoder = _of_encoder(rows[:size], starts, table[: SLOTS * size], layers)
    return errors, Layers(*encoder, table[SLOTS * size :], moves, relations)


def _of_outputs(steps: Steps, layers: Layers) -> tuple[Floats, Floats, Floats]:
    """Give the gradients of each step's hidden layer, and of the weights of moves and relations."""
    hidden, bits = steps.hidden[: steps.size], 1 << np.arange(len(layers.moves))[:, None]
    scores = layers.moves @ hidden.T
    errors = _softmax(scores, steps.valid[: steps.size] & bits)
    errors -= _softmax(scores, steps.right[: steps.size] & bits)
    of_hidden, of_moves = errors.T @ layers.moves, errors @ hidden
    of_relations, arcs = np.zeros_like(layers.relations), steps.relations[: steps.size]
    for side in (0, 1):
        own = np.flatnonzero((arcs >= 0) & (arcs % 2 == side))
        errors = _softmax(layers.relations[:, side] @ hidden[own].T, True)
        errors[arcs[own] // 2, np.arange(len(own))] -= 1
        of_hidden[own] += errors.T @ layers.relations[:, side]
        of_relations[:, side] = errors @ hidden[own]
    return of_hidden * (hidden > 0), of_moves, of_relations


def _softmax(scores: Floats, allowed: NDArray[np.integer] | bool) -> Floats:
    """Give the probabilities of the `allowed` choices. `scores` has a column for each step."""
    scores = np.where(allowed, scores, np.float32(-np.inf))
    # The floor keeps a probability from becoming a slow, denormal number.
    chances: Floats = np.exp(np.maximum(scores - scores.max(axis=0), -30))
    chances /= chances.sum(axis=0)
    return chances


def _of_encoder(
    rows: Floats, starts: NDArray[np.uintp], of_slots: Floats, layers: Layers
) -> tuple[Floats, tuple[Floats, Floats, Floats]]:
    """Give the gradients of the words' first vectors, and of the gates, mixers and slots."""
    width = len(layers.slots) - 1
    gates, mixers, slots = map(np.empty_like, layers[:3])

    def blocks(first: int, count: int = 1) -> Floats:
        return rows[:, first * width : (first + count) * width]

    top = blocks(4 * len(gates))
    errors = _of_affine(top, of_slots.reshape(len(rows), -1), layers.slots, slots)
    for layer in reversed(range(len(gates))):
        first = 4 * layer
        rectified = errors * (blocks(first + 4) > blocks(first))
        mixed = _of_affine(blocks(first, 2), rectified, layers.mixers[layer], mixers[layer])
        scanned = backward.unscan(blocks(first + 1, 3), mixed[:, width:], starts)
        errors += mixed[:, :width]
        errors += _of_affine(blocks(first), scanned, layers.gates[layer], gates[layer])
    return errors, (gates, mixers, slots)


def _of_affine(inputs: Floats, errors: Floats, weights: Floats, gradient: Floats) -> Floats:
    """Store the `gradient` of `weights`, and give that of `inputs`. `errors` is the output's."""
    gradient[:-1], gradient[-1] = inputs.T @ errors, errors.sum(axis=0)
    return errors @ weights[:-1].T


class _Adam:
    """Updates `weights` in place."""

    def __init__(self, weights: Floats) -> None:
        self._weights = weights.reshape(-1, weights.shape[-1])
        self._moments = np.zeros((len(self._weights), 2, weights.shape[-1]), np.float32)
        self._gradients = np.zeros_like(self._weights)

    def step(self, gradient: Floats, rate: float) -> None:
        self._gradients[:] = gradient.reshape(self._weights.shape)
        self._update(np.arange(len(self._weights)), rate)

    def step_rows(self, rows: NDArray[np.int32], errors: Floats, rate: float) -> None:
        """Update only `rows`. Each line of `errors` is a gradient of the rows on its own line."""
        backward.scatter(self._gradients, rows, errors)
        is_used = np.zeros(len(self._weights) + 1, bool)
        is_used[rows] = True
        self._update(np.flatnonzero(is_used[:-1]), rate)

    def _update(self, rows: NDArray[np.integer], rate: float) -> None:
        own = rows.astype(np.int64)
        backward.adam(self._weights, self._gradients, self._moments, own, rate, _DECAY)
