"""The projective dependency tree with the highest sum of arc scores (Eisner 1996)."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]


def best_tree(scores: Matrix) -> list[int]:
    """Give each word's head, counted from 1, in the best projective tree with a single root.

    `scores[head, dependent]` scores an arc. Dependents count from 0 and heads from 1, and row 0
    scores each word as the root.
    """
    n = scores.shape[1]
    # Indexed [head, far end]. `done` has Eisner's complete spans: a head with all its dependents
    # on one side. `open_` has the incomplete spans: an arc whose dependent has yet to take its
    # own dependents on the far side.
    done, open_ = np.zeros((2, n, n))
    done_split, open_split = np.zeros((2, n, n), int)
    for width in range(1, n):
        starts = np.arange(n - width)
        ends, inner = starts + width, starts[:, None] + np.arange(width)
        halves = done[starts[:, None], inner] + done[ends[:, None], inner + 1]
        for heads, far, middles in (starts, ends, inner + 1), (ends, starts, inner):
            open_[heads, far] = halves.max(axis=1) + scores[heads + 1, far]
            open_split[heads, far] = starts + halves.argmax(axis=1)
            wholes = open_[heads[:, None], middles] + done[middles, far[:, None]]
            done[heads, far] = wholes.max(axis=1)
            done_split[heads, far] = middles[starts, wholes.argmax(axis=1)]
    root = int((scores[0] + done[:, 0] + done[:, -1]).argmax())
    tree, pending = [0] * n, [(root, 0), (root, n - 1)]
    while pending:
        head, end = pending.pop()
        if head != end:
            word = int(done_split[head, end])
            tree[word], split = head + 1, int(open_split[head, word])
            pending += [(word, end), (min(head, word), split), (max(head, word), split + 1)]
    return tree
