"""The recognizer of named entities."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import chain
from typing import Any, Self

import numpy as np

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import Labels, chunks, entities, layer_of
from spacy_indic_hmm.corpus.chunks import OUTSIDE
from spacy_indic_hmm.corpus.labels import sure
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.dataset import Constraints, Dataset, Keys
from spacy_indic_hmm.estimators.features.attributes import describer
from spacy_indic_hmm.estimators.hashing.keys import KeyTable
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.estimators.options import Options
from spacy_indic_hmm.tasks import feature_sets
from spacy_indic_hmm.tasks.batch import Batch, regroup
from spacy_indic_hmm.tasks.caution import Caution, is_cautious
from spacy_indic_hmm.tasks.chunks.chunk_scheme import ChunkScheme, phrase_labels
from spacy_indic_hmm.tasks.ruled import Punctuation, RuledLabeller, taught_marks
from spacy_indic_hmm.tasks.sequence import SequenceTask, options_for
from spacy_indic_hmm.tasks.tags.lexicon import LANGUAGE, Lexicon, saved
from spacy_indic_hmm.tasks.task import TrainingSet
from spacy_indic_hmm.tasks.through_script import with_native_names
from spacy_indic_hmm.tasks.transliterator import Transliterator
from spacy_indic_hmm.tasks.word_classes import WordClasses
from spacy_indic_hmm.text.keys import TextKeys

_SCHEME = ChunkScheme("bioes")
_OUTSIDE_PENALTY = 0.5
"""Taken off the score of O, unless training is cautious: a small corpus gives low recall."""
_TO_BIO = str.maketrans("SE", "BI")


@dataclass(eq=False)
class EntityRecognizer(SequenceTask):
    """Finds named entities.

    `classes` says which part-of-speech layer it reads, if training had any. The phrases in
    `lexicon`, the user's word list, are labelled as the list says.
    """

    name = "ner"
    requires = ("upos",)
    writes = ("entities",)
    features, learns_from_predictions = feature_sets.ENTITY_RECOGNIZER, True
    options = (Options, Caution)

    classes: WordClasses
    lexicon: Lexicon | None = None
    taggers_words: Keys = field(default_factory=lambda: np.zeros(0, np.uint64))
    """The hashes of the words that the model's tagger knows, kept only with a word list.

    A known word is never taken for another spelling of an entry. The recognizer has its own copy of
    the hashes so that it matches the same words as the tagger, even when it is loaded alone.
    """
    transliterator: Transliterator | None = None

    def __post_init__(self) -> None:
        self.narrow(requires=self.classes.layers)
        marks = _punctuation(self.labeller)
        self._ruled = RuledLabeller(self.labeller, OUTSIDE, marks, keeps_strays=True)
        self._names = tuple(x[0].translate(_TO_BIO) + x[1:] for x in self._ruled.names)
        self._outside = self.labeller.mask([OUTSIDE]) or b""

    @classmethod
    def train(cls, training_set: TrainingSet, base: Self | None) -> Self:
        training_set = replace(
            training_set, sentences=[s for s in training_set.sentences if any(s.entities or ())]
        )
        old = base.labeller if base else None
        options = options_for(training_set, old, cls.rate)
        classes, rows = WordClasses(), list[Labels]()
        if options.method == "discriminative" and (not base or base.classes.layer):
            classes, rows = WordClasses.learn(training_set, base.classes if base else None)
        gold = [_SCHEME.states(row, row) for row in _gold(training_set, base)]
        columns = {"tag": rows} if classes.layer else {}
        data = Dataset(training_set.words, gold, training_set.keys, _states(gold, old), columns)
        labeller = Labeller.train(
            data,
            options,
            cls.features,
            old,
            grammar=_SCHEME.grammar(),
            vectors=training_set.vectors,
        )
        marks = taught_marks(training_set.words, gold, _punctuation(labeller), old)
        if not base:
            labeller = labeller if is_cautious(training_set.options, None) else _bolder(labeller)
            return cls(labeller.with_marks(marks), classes)
        adapted = cls(labeller.with_marks(marks), classes, taggers_words=base.taggers_words)
        return adapted._with_entries(base.entries, base.lexicon.language if base.lexicon else None)

    def predict(self, batch: Batch) -> None:
        """Given labels outrank the word list. The decoder finds entities among the other words."""
        given = dict(batch.tokens(self.layer)) if self.layer in batch.given else {}
        fixed = self._listed(batch.words, given) | given if self.lexicon else given
        columns = (self.classes.read(batch, self.name),) if self.labeller.columns else ()
        constraints = dict.fromkeys(fixed, self._outside) if fixed else None
        found = self._decoded(batch, columns, constraints)
        if fixed:
            own = enumerate(chain.from_iterable(found.rows()))
            found = Column.of_rows(regroup((fixed.get(*pair) for pair in own), batch.words))
        if fixed or batch.foreign_scripts:  # Fixed labels and foreign words can split an entity.
            found = Column.of_rows(list(map(_well_formed, found.rows())))
        if given:  # Or `Batch.column` would return only the given spans, and drop the rest.
            batch.given[self.layer] = found
        batch.found[self.layer] = found

    def _decoded(
        self, batch: Batch, columns: tuple[Column, ...], constraints: Constraints
    ) -> Column:
        if not (self.transliterator and columns):
            return Column(self._ruled.decode(batch, columns, constraints).paths, self._names)
        words, nameless = with_native_names(self.transliterator, batch.words, *columns)
        if len(nameless) == len(words):
            return Column.of_rows([[OUTSIDE] * len(one) for one in words])
        rows = self._ruled.decode(Batch(words), columns, constraints).paths.named(self._names)
        for place in nameless:
            rows[place] = [OUTSIDE] * len(words[place])
        return Column.of_rows(list(map(_well_formed, rows)))

    def through(self, transliterator: Transliterator) -> Self:
        return replace(self, transliterator=transliterator)

    def _listed(self, words: list[list[str]], given: Mapping[int, str]) -> dict[int, str]:
        """Give BIO labels, by token, for the word list's matches that overlap no given label."""
        return {
            token: f"{'I' if token > start else 'B'}-{label}"
            for start, end, label in (self.lexicon.spans(words) if self.lexicon else ())
            if given.keys().isdisjoint(range(start, end))
            for token in range(start, end)
        }

    @classmethod
    def setting_names(cls) -> tuple[str, ...]:
        return *super().setting_names(), "lexicon"

    def configured(self, options: Mapping[str, Any]) -> Self:
        """The entries of the option `lexicon` are added to any that the recognizer has."""
        new, recognizer = options.get("lexicon"), super().configured(options)
        if not new:
            return recognizer
        kept = {phrase: label for phrase, label in self.entries.items() if phrase not in new}
        words = options.get("taggers_words", self.taggers_words)
        return replace(recognizer, taggers_words=words)._with_entries(
            kept | new, options.get(LANGUAGE)
        )

    @classmethod
    def untrained(cls, keys: TextKeys) -> Self:
        """Give a recognizer that finds only a word list's entries, matched by the text `keys`."""
        data = Dataset([["."]], [[OUTSIDE]], keys)
        meta, arrays = Labeller.train(data, Options(passes=1), cls.features).to_parts()
        return cls(Labeller.from_parts(meta | {"scripts": None}, arrays, keys), WordClasses())

    @property
    def entries(self) -> dict[str, str]:
        return self.lexicon.entries if self.lexicon else {}

    def _with_entries(self, entries: Mapping[str, str], language: str | None) -> Self:
        if not entries:
            return self
        keys, known = self.labeller.keys, KeyTable(self.taggers_words)

        def tagger_knows(word: str) -> bool:
            return bool(known.find(describer(keys).word_keys([word]))[0] >= 0)

        is_word = tagger_knows if len(self.taggers_words) else self.labeller.estimator.has_seen
        lexicon = Lexicon(
            entries, keys, lambda x: (b"", x), is_word, whole_labels=True, language=language
        )
        return replace(self, lexicon=lexicon)

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        meta, arrays = super().to_parts()
        arrays |= {"taggers_words": self.taggers_words} if len(self.taggers_words) else {}
        return meta | {"classes": asdict(self.classes)} | saved(self.lexicon), arrays

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> Self:
        own = {name: array for name, array in arrays.items() if name != "taggers_words"}
        recognizer = cls(cls.read_labeller(meta, own, keys), WordClasses(**meta["classes"]))
        recognizer.taggers_words = arrays.get("taggers_words", recognizer.taggers_words)
        return recognizer._with_entries(meta["lexicon"], meta.get(LANGUAGE))

    @classmethod
    def labels_in(cls, meta: Mapping[str, Any]) -> tuple[str, ...]:
        return phrase_labels(meta["labels"])

    @property
    def labels(self) -> tuple[str, ...]:
        return phrase_labels(self.labeller.labels)

    @classmethod
    def column_roles(cls) -> list[str]:
        return ["tag"]


def _gold(training_set: TrainingSet, base: EntityRecognizer | None) -> list[Labels]:
    """Give the corpus's entity labels, with types renamed to the base's: PERSON to PER, say."""
    rows = sure(layer_of(training_set.sentences, EntityRecognizer.layer))
    labels = set(chain.from_iterable(rows))
    if not base and labels <= {None, OUTSIDE}:
        raise IndicHmmError("There is nothing to learn from: the corpus has no entities.")
    if OUTSIDE not in labels:
        raise IndicHmmError(
            "No word of the corpus is outside an entity, so the model would take every word for "
            "one. Label the other words O or, if they have another label, rename it: --labels "
            "NONE=O. For a list of names, use --lexicon. For phrase chunks, pass --columns with "
            "chunk for their column."
        )
    names = entities.equal_kinds(rows, base.labels if base else ())
    return [entities.renamed(row, names) for row in rows] if names else rows


def _punctuation(labeller: Labeller) -> Punctuation:
    """A punctuation mark may be inside an entity or end one, but may not begin one."""
    return Punctuation([OUTSIDE], [x for x in labeller.labels if x[0] in "OIE"], OUTSIDE)


def _well_formed(row: list[str]) -> list[str]:
    return row if chunks.is_bio(row) else chunks.convert(row, "bio", "bio")


def _states(gold: list[Labels], base: Labeller | None) -> tuple[str, ...]:
    """Give all BIOES states of every entity type, whatever lengths the corpus happens to show."""
    kinds = phrase_labels(filter(None, set(chain.from_iterable(gold))))
    states = (f"{mark}-{kind}" for kind in kinds for mark in "SBIE")
    return tuple(dict.fromkeys([*(base.labels if base else [OUTSIDE]), *states]))


def _bolder(labeller: Labeller) -> Labeller:
    """Lower a CRF's score for every transition into O, so that it finds more entities."""
    if labeller.options.method != "discriminative":
        return labeller
    meta, arrays = labeller.to_parts()
    arrays["transitions"] = arrays["transitions"].copy()
    arrays["transitions"][:, labeller.labels.index(OUTSIDE)] -= _OUTSIDE_PENALTY
    return Labeller.from_parts(meta, arrays, labeller.keys)
