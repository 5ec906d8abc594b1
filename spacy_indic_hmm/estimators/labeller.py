"""A trained estimator with its decoders: words in, labels out, whatever the task."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.crf.discriminative import Discriminative
from spacy_indic_hmm.estimators.dataset import MAX_LABELS, Columns, Constraints, Dataset
from spacy_indic_hmm.estimators.estimator import Estimator, Hints, Setup
from spacy_indic_hmm.estimators.features import templates as notation
from spacy_indic_hmm.estimators.hmm.conditional import Conditional
from spacy_indic_hmm.estimators.hmm.generative import Generative
from spacy_indic_hmm.estimators.options import DECODING, Options
from spacy_indic_hmm.estimators.states import NO_PAIRS, Pairs
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.text.keys import TextKeys
from spacy_indic_hmm.trellis.astar import astar, nbest
from spacy_indic_hmm.trellis.lattice import Lattice
from spacy_indic_hmm.trellis.paths import Paths
from spacy_indic_hmm.trellis.posteriors import posteriors, posteriors_of
from spacy_indic_hmm.trellis.viterbi import viterbi

MayFollow = Callable[[str | None, str | None], bool]
"""Whether the second label may follow the first. None is the edge of the sentence."""

Marks = Mapping[str, Sequence[str]]
"""From a punctuation mark to the labels that are meant for words, but that the corpus gave it."""

MAX_NBEST_TOKENS = 100_000
"""The limit on n times the sentence's length."""

_ESTIMATORS: dict[str, type[Estimator]] = {
    "discriminative": Discriminative,
    "generative": Generative,
    "conditional": Conditional,
}
_POSTERIOR_SLACK = 4.0
"""Posteriors are summed over a lattice whose margin is this much wider than in decoding."""


class Labeller:
    """Labels sentences by decoding the scores of a trained `estimator`.

    `options` choose the decoder and the beam, and default to the estimator's own. `marks` is only
    stored and saved here: the task reads it as exceptions to its rule for labelling punctuation.
    """

    def __init__(
        self, estimator: Estimator, options: Options | None = None, marks: Marks | None = None
    ) -> None:
        self.estimator, self.marks = estimator, marks or {}
        self.labels, self.columns = estimator.setup.labels, estimator.setup.columns
        self.keys, self.scripts = estimator.setup.keys, estimator.setup.scripts
        self.options = options = options or estimator.setup.options
        self._margin = options.beam
        self._beam = 0 if options.decoder == "greedy" else options.beam
        self._by_astar = options.decoder == "astar"

    @classmethod
    def train(
        cls,
        data: Dataset,
        options: Options,
        feature_sets: Mapping[str, str],
        base: "Labeller | None" = None,
        *,
        grammar: MayFollow | None = None,
        vectors: WordVectors | None = None,
        pairs: Pairs = NO_PAIRS,
    ) -> "Labeller":
        """Train on the labelled `data`, by the method that `options` names.

        `feature_sets` maps the names that `options.features` may use to their feature templates.
        `base` is a labeller to adapt, which must have the same method. `grammar` says which label
        may follow which. Only a CRF uses `vectors`, which come from unlabelled text, and `pairs`,
        the pairs of labels that get a state of their own (see `states.py`).
        """
        if base and base.options.method != options.method:
            raise IndicHmmError(f"The base model is {base.options.method}, and must stay so.")
        if vectors and options.method != "discriminative":
            raise IndicHmmError('Unlabelled text is used only by method="discriminative".')
        if vectors and base:
            raise IndicHmmError("A base model keeps its own word clusters: drop `unlabelled`.")
        templates = notation.spell_out(options.features, feature_sets)
        if base:
            both = f"{base.estimator.setup.templates} {templates}".split()
            templates = " ".join(dict.fromkeys(both))
        allowed, scripts = _allowed(data.labels, grammar), _scripts(data, base)
        setup = Setup(
            data.labels, options, tuple(data.columns), templates, allowed, data.keys, scripts
        )
        old = base.estimator if base else None
        return cls(_ESTIMATORS[options.method].train(setup, data, old, Hints(vectors, pairs)))

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> "Labeller":
        """Rebuild a labeller from the `meta` and `arrays` that `to_parts` gave.

        `keys` must be the version of the text keys that it was trained with.
        """
        labels, options = tuple(meta["labels"]), Options().updated(meta["options"])
        if not 0 < len(labels) <= MAX_LABELS or not all(isinstance(name, str) for name in labels):
            raise ValueError("the labels are not a list of names")
        columns, allowed = tuple(meta["columns"]), arrays.get("allowed")
        scripts = None if meta.get("scripts") is None else tuple(map(str, meta["scripts"]))
        setup = Setup(labels, options, columns, meta["templates"], allowed, keys, scripts)
        marks = {mark: list(own) for mark, own in meta.get("marks", {}).items()}
        return cls(_ESTIMATORS[options.method](setup, arrays), marks=marks)

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        """Give what a model file stores: the settings for its JSON, and the arrays."""
        setup = self.estimator.setup
        meta = {
            "labels": self.labels,
            "options": asdict(self.options),
            "columns": self.columns,
            "templates": setup.templates,
            "scripts": self.scripts,
        }
        allowed = {} if setup.allowed is None else {"allowed": setup.allowed}
        return meta | ({"marks": self.marks} if self.marks else {}), self.estimator.arrays | allowed

    def with_decoding(self, given: Mapping[str, Any]) -> "Labeller":
        """Give a copy with the decoder and beam in `given`. Other options there are ignored."""
        decoding = {name: given.get(name) for name in DECODING}
        return Labeller(self.estimator, self.options.updated(decoding), self.marks)

    def with_marks(self, marks: Marks) -> "Labeller":
        """Give a copy that stores these `marks` in place of its own."""
        return Labeller(self.estimator, self.options, marks)

    def mask(self, labels: Iterable[str]) -> bytes | None:
        """Give the constraint that allows only `labels`, or None if the model has none of them."""
        wanted = set(labels)
        mask = bytes(label in wanted for label in self.labels)
        return mask if any(mask) else None

    def decode(
        self, sentences: list[list[str]], columns: Columns = (), constraints: Constraints = None
    ) -> Paths:
        """Give the best label sequence for each of `sentences`, which are lists of words.

        `columns` has the input layers that the model was trained with, in the order of
        `self.columns`. `constraints` maps a token's index in the whole batch to a `mask` of the
        labels that it may have.
        """
        model = self.estimator
        lattice = model.lattice(sentences, columns, constraints, self._margin)
        if self._by_astar:
            paths = astar(lattice, model.transitions)
        else:
            paths = viterbi(lattice, model.transitions, self._beam)
        if not paths.complete:
            # Pruning left only labels that may not follow each other.
            batch = _Sentences(sentences, columns, constraints)
            for s in paths.dead_ends():
                paths.replace(s, self._decode_unpruned(batch, s))
        return paths

    def confidence(
        self,
        sentences: list[list[str]],
        chosen: Paths,
        numbers: tuple[int, ...],
        columns: Columns = (),
        constraints: Constraints = None,
    ) -> list[float]:
        """Give the posterior probability of each token's `chosen` label, as one flat list.

        `chosen` may number its labels in its own way: `numbers[label]` is this model's number for
        each, or -1 for a label that the model lacks. `sentences`, `columns` and `constraints` are
        as for `decode`.
        """
        model = self.estimator
        lattice = model.lattice(sentences, columns, constraints, self._margin + _POSTERIOR_SLACK)
        chances = posteriors_of(lattice, model.transitions, chosen, numbers)
        if chances is None:  # Pruning left only labels that may not follow each other.
            lattice = model.lattice(sentences, columns, constraints, math.inf)
            chances = posteriors_of(lattice, model.transitions, chosen, numbers)
        return chances or [0.0] * sum(map(len, sentences))

    def nbest(
        self, words: list[str], n: int, columns: Columns = (), constraints: Constraints = None
    ) -> list[tuple[list[str], float]]:
        """Give up to `n` label sequences for the sentence `words`, best first.

        Each comes with its log probability given the words. `columns` and `constraints` are as for
        `decode`.
        """
        if not isinstance(n, int) or not 1 <= n * max(len(words), 1) <= MAX_NBEST_TOKENS:
            raise IndicHmmError(
                f"Cannot give the {n!r} best for a sentence of {len(words):,} words: n must be 1 "
                f"or more, and n times the words at most {MAX_NBEST_TOKENS:,}."
            )
        lattice = self.estimator.lattice([words], columns, constraints, math.inf)
        paths = nbest(lattice, self.estimator.transitions, n)
        total = float(posteriors(lattice, self.estimator.transitions)[1][0])
        scores = [min(score - total, 0.0) for score in paths.scores]
        return list(zip(paths.named(self.labels), scores, strict=True))

    def log_probability(self, words: list[str], columns: Columns = ()) -> float:
        """Give the natural log of the probability of `words`, summed over all label sequences.

        Only a generative model can. `columns` is as for `decode`.
        """
        if self.options.method != "generative":
            raise IndicHmmError('Only method="generative" gives a sentence a probability.')
        lattice = self.estimator.lattice([words], columns, None, math.inf)
        return float(posteriors(lattice, self.estimator.transitions)[1][0])

    def _decode_unpruned(self, batch: "_Sentences", sentence: int) -> Paths:
        lattice = batch.whole_lattice(self.estimator, sentence)
        for beam in (self._margin, math.inf):
            paths = viterbi(lattice, self.estimator.transitions, beam)
            if paths.complete:
                return paths
        raise IndicHmmError("The model knows no well-formed labels for a sentence like this.")


class _Sentences:
    def __init__(self, sentences: list[list[str]], columns: Columns, constraints: Constraints):
        self._sentences, self._columns, self._constraints = sentences, columns, constraints or {}
        self.starts = [0, *accumulate(map(len, sentences))]

    def whole_lattice(self, estimator: Estimator, s: int) -> Lattice:
        tokens = enumerate(range(self.starts[s], self.starts[s + 1]))
        own = {i: self._constraints[token] for i, token in tokens if token in self._constraints}
        columns = tuple(Column.of_rows([column.rows()[s]]) for column in self._columns)
        return estimator.lattice([self._sentences[s]], columns, own, math.inf)


def _scripts(data: Dataset, base: Labeller | None) -> tuple[str, ...] | None:
    if base is None:
        return data.scripts()
    return None if base.scripts is None else tuple(sorted({*base.scripts, *data.scripts()}))


def _allowed(labels: Sequence[str], grammar: MayFollow | None) -> NDArray[np.bool_] | None:
    if grammar is None:
        return None
    return np.array([[grammar(a, b) for b in (*labels, None)] for a in (*labels, None)])
