"""The weights of the parser's network: how they start, grow and are stored."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.estimators.parsing.transitions import ROWS_PER_RELATION, SLOTS, STATE_ROWS

Floats = NDArray[np.float32]

_MOVES = 3
_LARGEST = 127


class Layers(NamedTuple):
    """The network above the words' vectors. The last row of a matrix is its bias.

    The encoder is a stack of simple recurrent units (Lei and others 2018), which run both ways. A
    parser's state is scored as by Kiperwasser and Goldberg (2016), with one hidden layer.
    """

    gates: Floats
    """For each recurrent layer: from a word's vector to its offers and gates."""
    mixers: Floats
    """For each recurrent layer: from a word's vector and memory to a change of the vector."""
    slots: Floats
    """From a word's last vector to what it adds to the hidden layer, from each slot of a state."""
    states: Floats
    """What each other feature of a state adds to the hidden layer."""
    moves: Floats
    relations: Floats
    """For each relation, the weights of the hidden layer under the moves LEFT and RIGHT."""

    @classmethod
    def random(cls, depth: int, width: int, hidden: int, random: np.random.Generator) -> Self:
        """Give `depth` untrained layers for vectors of `width`, with no relations yet."""

        def matrices(*shape: int) -> Floats:
            drawn = random.standard_normal(shape, np.float32) / np.float32(shape[-2] ** 0.5)
            drawn[..., -1, :] = 0
            return drawn

        gates = matrices(depth, width + 1, 2 * width)
        # Some units start by remembering only the next word, and others many words.
        gates[:, -1, width:] = np.tile(np.linspace(-1.5, 1.5, width // 2), 2)
        return cls(
            gates,
            matrices(depth, 2 * width + 1, width),
            matrices(width + 1, SLOTS * hidden) / np.float32(2),
            *(
                np.zeros(x, np.float32)
                for x in [(STATE_ROWS, hidden), (_MOVES, hidden), (0, 2, hidden)]
            ),
        )

    def with_relations(self, count: int) -> "Layers":
        """Give a copy with room for `count` relations. Those that it has keep their weights."""
        states = grown(self.states, STATE_ROWS + ROWS_PER_RELATION * count)
        longer = self._replace(states=states, relations=grown(self.relations, count))
        return Layers(*map(np.copy, longer))


def grown(table: Floats, height: int) -> Floats:
    """Give `table` with rows of zeros added, up to `height`."""
    return np.concatenate([table, np.zeros((height - len(table), *table.shape[1:]), np.float32)])


def in_eight_bits(name: str, weights: Floats, least_step: float = 0) -> Arrays:
    """Give `weights` as whole numbers of a step, which is stored too, under the array's `name`.

    A larger `least_step` makes the weights coarser, and a file smaller.
    """
    step = np.float32(max(np.abs(weights).max(initial=0) / _LARGEST, least_step) or 1)
    return {name: np.rint(weights / step).astype(np.int8), f"{name}.step": np.array([step])}


def in_floats(name: str, arrays: Arrays) -> Floats:
    """Undo `in_eight_bits` for the weights that `arrays` has under `name`."""
    weights: Floats = arrays[name].astype(np.float32) * np.float32(arrays[f"{name}.step"].item())
    if not np.isfinite(weights).all():
        raise ValueError("some weights are not numbers")
    return weights
