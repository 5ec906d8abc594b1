"""Turn a corpus's trees into a parser's inventory and weights."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import Labels, layer_of
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.dataset import MAX_LABELS, Keys
from spacy_indic_hmm.estimators.features import templates
from spacy_indic_hmm.estimators.features.attributes import describer
from spacy_indic_hmm.estimators.hashing.keys import KeyTable, combine
from spacy_indic_hmm.estimators.options import Options
from spacy_indic_hmm.estimators.parsing import learning
from spacy_indic_hmm.estimators.parsing.options import ParserOptions
from spacy_indic_hmm.estimators.parsing.transitions import ArcRules
from spacy_indic_hmm.estimators.parsing.weights import Layers, grown, in_eight_bits, in_floats
from spacy_indic_hmm.tasks.parsing import grammar
from spacy_indic_hmm.tasks.task import TrainingSet

_FEATURES = "spelling[0] skeleton[0] shape[0] suffix1:5[0] prefix3[0]"
_DEPTH, _WIDTH, _HIDDEN = 2, 64, 64
_LEAST_COUNT = 2
_PASSES, _ENOUGH_WORDS = (12, 200), 500_000
"""By default, training goes on until it has met this many words, within the range of epochs."""
_ADAPTING = 0.5
"""A base model is adapted with this share of the default rate and epochs, so it forgets less."""
_VECTOR_STEP = 0.04
"""The words' vectors are rounded to this step, which halves their size and costs little."""
_OPEN_CLASSES = ("NOUN", "PROPN", "ADJ", "VERB", "ADV")
_LEAST_UNIVERSAL = 0.95
_MOST_UNSPECIFIED = 0.1
"""Where a larger share of relations is `dep`, that stands for an unknown relation."""


@dataclass(frozen=True)
class Inventory:
    """The labels that a parser knows, in the order of its weights."""

    relations: list[str] = field(default_factory=list)
    upos: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    is_universal: bool = True
    """Whether the relations are UD's, and so keep to its rules."""
    features: str = _FEATURES
    unruled: list[str] = field(default_factory=list)
    """The relations that follow the training corpus where it breaks UD's rules."""

    def grammar(self) -> ArcRules:
        return grammar.grammar_of(self.relations, self.unruled, is_universal=self.is_universal)

    def class_rows(self) -> tuple[dict[str | None, int], dict[str | None, int]]:
        """Number the UD tags and the tags, by their rows in a table whose row 0 stays empty."""
        upos: dict[str | None, int] = {x: row for row, x in enumerate(self.upos, 1)}
        return upos, {x: row for row, x in enumerate(self.tags, 1 + len(upos))}


def trained(
    training_set: TrainingSet,
    upos: Sequence[Labels],
    tags: Sequence[Labels],
    base: tuple[Inventory, Arrays] | None,
) -> tuple[Inventory, Arrays]:
    """Learn the trees of `training_set`, with these `upos` and `tags`, perhaps from `base`."""
    options = ParserOptions().updated(training_set.options)
    random = np.random.default_rng(
        Options().updated({"seed": training_set.options.get("seed")}).seed
    )
    heads, relations = (layer_of(training_set.sentences, x) for x in ("heads", "deprels"))
    relations = _informative(relations)
    old = base[0] if base else Inventory()
    inventory = _extended(old, heads, relations, upos, tags)
    known = base[1]["keys"] if base else np.zeros(0, np.uint64)
    keys, words = _word_features(training_set, inventory, known, options.parser_vectors)
    n_classes = 1 + len(inventory.upos) + len(inventory.tags)
    vectors = np.zeros((n_classes + len(keys), _WIDTH), np.float32)
    if base:
        layers = Layers(*(in_floats(name, base[1]) for name in Layers._fields))
        vectors = _inherited(old, base[1], inventory, len(keys))
    else:
        layers = Layers.random(_DEPTH, _WIDTH, _HIDDEN, random)
        # A network learns nothing from inputs that are all zero, so without tags, words are drawn.
        drawn, spread = (vectors[1:n_classes], 0.3) if n_classes > 1 else (vectors[1:], 0.05)
        drawn[:] = random.normal(0, spread, drawn.shape)
    layers = layers.with_relations(len(inventory.relations))
    treebank = _treebank(inventory, heads, relations, upos, tags, words, n_classes)
    if not options.strict_trees:
        broken = grammar.often_broken(inventory.relations, treebank)
        inventory = replace(inventory, unruled=sorted({*old.unruled, *broken}))
    schedule = _schedule(training_set, inventory, random, is_adapting=bool(base))
    learning.learn(treebank, inventory.grammar(), vectors, layers, schedule)
    arrays = {"keys": keys} | in_eight_bits("words", vectors[n_classes:], _VECTOR_STEP)
    for name, weights in {"classes": vectors[:n_classes], **layers._asdict()}.items():
        arrays |= in_eight_bits(name, weights)
    return inventory, arrays


def _informative(relations: list[Labels]) -> list[Labels]:
    """Drop the relations that say nothing, as a tool writes them where it knows only the head."""
    counts = Counter(chain.from_iterable(relations))
    if counts.keys() <= {None, grammar.ROOT, grammar.UNSPECIFIED, grammar.PUNCTUATION}:
        return [[None] * len(row) for row in relations]
    if counts[grammar.UNSPECIFIED] > _MOST_UNSPECIFIED * counts.total():
        return [[None if x == grammar.UNSPECIFIED else x for x in row] for row in relations]
    return relations


def _extended(
    old: Inventory,
    heads: Sequence[Sequence[Any]],
    relations: Sequence[Labels],
    upos: Sequence[Labels],
    tags: Sequence[Labels],
) -> Inventory:
    arcs = Counter(zip(chain.from_iterable(heads), chain.from_iterable(relations), strict=True))
    counts = Counter(filter(None, chain.from_iterable(relations)))
    universal = sum(n for x, n in counts.items() if grammar.main_relation(x) in grammar.UNIVERSAL)
    is_universal = old.is_universal and universal >= _LEAST_UNIVERSAL * counts.total()
    roots = (x for (head, x), _ in arcs.most_common() if head == 0 and x and not is_universal)
    first = old.relations or [next(roots, grammar.ROOT), grammar.UNSPECIFIED]
    needed = [grammar.PUNCTUATION] * is_universal
    needed += [grammar.NOMINAL_MODIFIER] * any(grammar.main_relation(x) == "obl" for x in counts)
    names = list(dict.fromkeys([*first, *needed, *sorted(counts)]))
    if len(names) > MAX_LABELS:
        raise IndicHmmError(
            f"The corpus has {len(names):,} different relations, and the limit is {MAX_LABELS:,}."
        )
    own_tags = [] if tags == upos else tags
    return Inventory(
        names, _added(old.upos, upos), _added(old.tags, own_tags), is_universal, old.features
    )


def _added(known: list[str], rows: Sequence[Labels]) -> list[str]:
    return [*known, *sorted(set(filter(None, chain.from_iterable(rows))).difference(known))]


def _word_features(
    training_set: TrainingSet, inventory: Inventory, known: Keys, most: int
) -> tuple[Keys, NDArray[np.int32]]:
    """Give the `known` keys with up to `most` new ones, and each word's rows in them, or -1."""
    numbers: dict[str, int] = {}
    types = [numbers.setdefault(x, len(numbers)) for x in chain.from_iterable(training_set.words)]
    attributes = np.ascontiguousarray(describer(training_set.keys).describe(list(numbers)).T)
    found = np.column_stack(
        [
            combine(template.seed, [attributes[source] for source, _ in template.parts])
            for template in templates.parse(inventory.features, [])
        ]
    ).ravel()
    distinct, places = np.unique(found, return_inverse=True)
    counts = np.bincount(places, np.repeat(np.bincount(types), len(found) // len(numbers)))
    counts[(distinct == 0) | (KeyTable(known).find(distinct) >= 0)] = 0
    best = np.argsort(-counts, kind="stable")[:most]
    keys = np.concatenate(
        [known, distinct[best[counts[best] >= min(_LEAST_COUNT, counts.max() or 1)]]]
    )
    return keys, KeyTable(keys).find(found).astype(np.int32).reshape(len(numbers), -1)[types]


def _inherited(old: Inventory, arrays: Arrays, new: Inventory, n_keys: int) -> NDArray[np.float32]:
    """Give the vectors of a base model, with rows of zeros for what is `new`."""
    classes, cut = in_floats("classes", arrays), 1 + len(old.upos)
    parts = grown(classes[:cut], 1 + len(new.upos)), grown(classes[cut:], len(new.tags))
    return np.concatenate([*parts, grown(in_floats("words", arrays), n_keys)])


def _treebank(
    inventory: Inventory,
    heads: Sequence[Sequence[Any]],
    relations: Sequence[Labels],
    upos: Sequence[Labels],
    tags: Sequence[Labels],
    words: NDArray[np.int32],
    n_classes: int,
) -> learning.Treebank:
    def numbered(rows: Sequence[Labels], numbers: dict[Any, int]) -> NDArray[np.int32]:
        return np.array([numbers.get(x, -1) for x in chain.from_iterable(rows)], np.int32)

    classes = map(numbered, (upos, tags), inventory.class_rows())
    return learning.Treebank(
        np.cumsum([0, *map(len, heads)]),
        np.column_stack([*classes, np.where(words < 0, -1, words + n_classes)]).astype(np.int32),
        np.array(list(map(grammar.facts_of, chain.from_iterable(upos))), np.uint32),
        np.array([_place(head, len(row)) for row in heads for head in row], np.int32),
        numbered(relations, {name: x for x, name in enumerate(inventory.relations)}),
    )


def _place(head: Any, length: int) -> int:
    if head is None:
        return -1
    if not isinstance(head, int | np.integer) or not 0 <= head <= length:
        raise IndicHmmError(f"The head {head!r:.20} is not a word of a sentence of {length} words.")
    return int(head) - 1 if head else length


def _schedule(
    training_set: TrainingSet,
    inventory: Inventory,
    random: np.random.Generator,
    *,
    is_adapting: bool,
) -> learning.Schedule:
    share = _ADAPTING if is_adapting else 1
    options = ParserOptions(parser_rate=share * ParserOptions.parser_rate)
    options = options.updated(training_set.options)
    n_words = sum(map(len, training_set.words))
    passes = options.parser_passes or round(share * np.clip(_ENOUGH_WORDS // n_words, *_PASSES))
    open_classes = [row for tag, row in inventory.class_rows()[0].items() if tag in _OPEN_CLASSES]
    return learning.Schedule(
        passes,
        options.parser_rate,
        options.parser_dropout,
        options.parser_tag_noise,
        open_classes,
        random,
    )
