"""The morphologizer, which predicts morphological features (UD's FEATS).

The agreement features are decided in context, and all the others by the word or its ending.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Set
from dataclasses import asdict, dataclass, replace
from itertools import chain
from typing import Any, Self

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import Labels, features, layer_of
from spacy_indic_hmm.corpus.features import AGREEMENT, NO_FEATURES
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.dataset import Columns, Dataset, Gold
from spacy_indic_hmm.estimators.hashing.word_memo import WordMemo
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.estimators.options import Options
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks import feature_sets
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.caution import Caution, is_cautious
from spacy_indic_hmm.tasks.morphology.by_type import MOST_TYPES, strings_by_type
from spacy_indic_hmm.tasks.morphology.feature_finder import ANY_STATE, FeatureFinder, table_key
from spacy_indic_hmm.tasks.morphology.lemma_counts import lone_words
from spacy_indic_hmm.tasks.morphology.settled import LONG_CONTEXT, Counts, with_settled
from spacy_indic_hmm.tasks.morphology.suffixes import SuffixTable
from spacy_indic_hmm.tasks.sequence import NOISY_RATE, SequenceTask, options_for
from spacy_indic_hmm.tasks.task import TrainingSet
from spacy_indic_hmm.tasks.word_classes import WordClasses
from spacy_indic_hmm.text.keys import TextKeys
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.masking import is_identifier
from spacy_indic_hmm.text.variants import clean

_MOST_STATES = 48
"""More states slow decoding. Rarer bundles share one state, and are told apart by the word."""
_RARE = "rare"
_IN_NOUN_PHRASES = frozenset({"ADJ", "CCONJ", "DET", "NOUN", "NUM", "PART", "PROPN", "PUNCT"})
_phrase_classes: Memo[tuple[str | None, ...], tuple[bytes, tuple[str | None, ...]]] = Memo(
    lambda names: (bytes(name in _IN_NOUN_PHRASES for name in names), (*names, "")), size=100
)


@dataclass(eq=False)
class Morphologizer(SequenceTask):
    """Gives each word its morphological features, in two steps.

    First the labeller picks a state, which is a bundle of gender, number, person and case. Then
    `table` gives all the features, from the word, its state and its part of speech, which is read
    as `classes` says. The table holds only what the corpus has with each part of speech, so the
    features always suit it.
    """

    name = "morphologizer"
    requires = ("upos",)
    writes = ("feats",)
    features, rate = feature_sets.MORPHOLOGIZER, NOISY_RATE
    options = (Options, Caution)

    classes: WordClasses
    table: SuffixTable
    values: tuple[str, ...]
    is_cautious: bool = False
    """Whether a word's ending outranks the labeller, and a noun's gender is never a guess."""

    def __post_init__(self) -> None:
        self.narrow(requires=self.classes.layers)
        finder = FeatureFinder(
            self.table, self.labeller.keys.fold, self.labeller.scripts, self.is_cautious
        )
        self._memo = WordMemo(finder.features, MOST_TYPES)

    @classmethod
    def train(cls, training_set: TrainingSet, base: Self | None) -> Self:
        classes, rows = WordClasses.learn(training_set, base.classes if base else None)
        old, analyses = base.labeller if base else None, _analyses(training_set, classes, rows)
        states = _States(analyses, old.labels if old else ())
        options = options_for(training_set, old, cls.rate)
        has_column = classes.layer and options.method == "discriminative"
        gold = [list(map(states.of.__getitem__, row)) for row in analyses]
        columns = [column.rows() for column in _columns(Column.of_rows(rows))] if has_column else []
        named = dict(zip(cls.column_roles(), columns, strict=False))
        data = Dataset(training_set.words, gold, training_set.keys, states.names, named)
        labeller = Labeller.train(data, options, cls.features, old)
        entries = _entries(training_set, rows, analyses, states)
        cautious, old_table = is_cautious(training_set.options, base), base.table if base else None
        if cautious:
            table = SuffixTable.learn(entries, old_table, context=LONG_CONTEXT)
            table = with_settled(table, _counts(training_set, rows, analyses))
        else:
            table = SuffixTable.learn(entries, old_table)
        unlisted = _lone_keys(training_set)
        table = _without_guessable(table, lambda x: x not in unlisted and not is_identifier(x))
        values = {item for feats in set(entries.values()) for item in feats.split("|")}
        values = values.union(base.values if base else ()) - {NO_FEATURES}
        return cls(labeller, classes, table, tuple(sorted(values)), cautious)

    def predict(self, batch: Batch) -> None:
        classes = self.classes.read(batch, self.name)
        paths = self.labeller.decode(
            batch.words, _columns(classes) if self.labeller.columns else ()
        )
        rows = strings_by_type(
            self._memo, batch.words, classes, Column(paths, self.labeller.labels)
        )
        batch.found[self.layer] = Column.of_rows(rows)

    def compacted(self, is_common: Callable[[str], bool]) -> Self:
        """Give a copy that lists only common words, and only the suffixes that change a guess."""
        return replace(self, table=_without_guessable(self.table.decisive(), is_common))

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        meta, arrays = super().to_parts()
        own: dict[str, Any] = {"classes": asdict(self.classes), "values": self.values}
        own |= {"cautious": True} if self.is_cautious else {}
        return meta | own, arrays | self.table.to_arrays()

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> Self:
        own = {k: v for k, v in arrays.items() if not k.startswith(("words.", "suffixes."))}
        labeller, classes = cls.read_labeller(meta, own, keys), WordClasses(**meta["classes"])
        return cls(
            labeller,
            classes,
            SuffixTable.from_arrays(arrays),
            tuple(meta["values"]),
            is_cautious(meta, None),
        )

    @classmethod
    def column_roles(cls) -> list[str]:
        return ["tag", "head"]

    @classmethod
    def labels_in(cls, meta: Mapping[str, Any]) -> tuple[str, ...]:
        return tuple(meta["values"])

    @property
    def labels(self) -> tuple[str, ...]:
        """Each morphological feature with each of its values, such as Case=Nom."""
        return self.values


class _States:
    """The labeller's states: `first`, which are a base's, then the commonest agreement bundles.

    `of` maps a word's gold morphological features to its state, or to a set of possible states.
    """

    def __init__(self, analyses: list[list[Gold]], first: tuple[str, ...]) -> None:
        counts: dict[str, float] = defaultdict(float)
        for gold, count in Counter(chain.from_iterable(analyses)).items():
            for feats in _choices(gold):
                counts[features.only(feats, AGREEMENT)] += count / len(_choices(gold))
        commonest = sorted(counts, key=lambda name: (-counts[name], name))[: _MOST_STATES - 1]
        self.names = tuple(dict.fromkeys([*first, *commonest, _RARE]))
        self.of: Memo[Gold, Any] = Memo(self._of)

    def _of(self, gold: Gold) -> Gold:
        bundles = (features.only(feats, AGREEMENT) for feats in _choices(gold))
        names = frozenset(name if name in self.names else _RARE for name in bundles)
        return next(iter(names)) if len(names) == 1 else names or None


def _columns(classes: Column) -> Columns:
    """Give each word's class, and the class after its noun phrase, whose postposition sets case."""
    skipped, names = _phrase_classes[classes.names]
    return classes, Column(classes.paths.following(skipped, len(skipped)), names)


def _choices(gold: Gold) -> Set[str]:
    return {gold} if isinstance(gold, str) else gold or frozenset()


def _analyses(
    training_set: TrainingSet, classes: WordClasses, rows: list[Labels]
) -> list[list[Gold]]:
    """Give the corpus's morphological features, minus any that a word's UPOS cannot have."""

    def fitted(pair: tuple[Gold, str | None]) -> Gold:
        gold, upos = pair[0], pair[1] if classes.layer == "upos" else None
        found = frozenset(features.fitted(" ".join(x.split()), upos) for x in _choices(gold))
        return next(iter(found)) if len(found) == 1 else found or None

    memo, given = Memo(fitted), layer_of(training_set.sentences, "feats")
    return [[memo[pair] for pair in pairs] for pairs in map(zip, given, rows)]


def _entries(
    training_set: TrainingSet, rows: list[Labels], analyses: list[list[Gold]], states: _States
) -> dict[tuple[str, str], str]:
    """Give each word's commonest morphological features, by state and over all states."""
    counts: dict[tuple[str, str], dict[str, float]] = defaultdict(lambda: defaultdict(float))
    tokens = chain.from_iterable(map(zip, training_set.words, rows, analyses))
    for (word, tag, gold), count in Counter(tokens).items():
        key = table_key(word, training_set.keys.fold)
        for feats in sorted(_choices(gold)):
            for state in states.of[feats], ANY_STATE:
                counts[f"{tag or ''} {state}", key][feats] += count / len(_choices(gold))
    return {key: max(some, key=some.__getitem__) for key, some in counts.items()}


def _counts(training_set: TrainingSet, rows: list[Labels], analyses: list[list[Gold]]) -> Counts:
    counts: dict[tuple[str, str], Counter[Set[str]]] = defaultdict(Counter)
    tokens = chain.from_iterable(map(zip, training_set.words, rows, analyses))
    for (word, tag, gold), count in Counter(tokens).items():
        if gold:
            key = tag or "", table_key(word, training_set.keys.fold)
            counts[key][frozenset(_choices(gold))] += count
    return counts


def _lone_keys(training_set: TrainingSet) -> set[str]:
    """Give the keys that only lone words have. A lone misspelling may have a common word's key."""
    lone = lone_words(training_set.words, layer_of(training_set.sentences, "lemmas"))
    others = {
        x for x in set(chain.from_iterable(training_set.words)) if clean(x).lower() not in lone
    }
    own, shared = (
        {table_key(x, training_set.keys.fold) for x in some if not kind(x)}
        for some in (lone, others)
    )
    return own - shared


def _without_guessable(table: SuffixTable, is_common: Callable[[str], bool]) -> SuffixTable:
    items = ((*key.split("\t"), feats) for key, feats in table.words.items())
    words = {f"{x}\t{w}": f for x, w, f in items if is_common(w) and f != table.best(x, w)}
    return table.with_words(words)
