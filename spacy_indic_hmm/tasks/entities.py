"""The recognizer of named entities."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from itertools import chain
from typing import Any, Self

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import Labels, chunks, layer_of
from spacy_indic_hmm.corpus.chunks import OUTSIDE
from spacy_indic_hmm.corpus.sentence import sure
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.dataset import Dataset
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.tasks import feature_sets
from spacy_indic_hmm.tasks.batch import Batch, regroup
from spacy_indic_hmm.tasks.chunks.chunk_scheme import ChunkScheme, phrase_labels
from spacy_indic_hmm.tasks.ruled import Punctuation, RuledLabeller
from spacy_indic_hmm.tasks.sequence import SequenceTask, options_for
from spacy_indic_hmm.tasks.tags.lexicon import Lexicon
from spacy_indic_hmm.tasks.task import Lesson
from spacy_indic_hmm.tasks.word_classes import WordClasses
from spacy_indic_hmm.text.keys import TextKeys

_SCHEME = ChunkScheme("bioes")
_OUTSIDE_PENALTY = 0.5
"""Names are rare, and corpora overlook some, so the likeliest labels find too few of them."""
_TO_BIO = str.maketrans("SE", "BI")


@dataclass(eq=False)
class EntityRecognizer(SequenceTask):
    """Finds names. It sees words' `classes` if training had any, and keeps to a `lexicon`."""

    name, layer, reads, finds_tags = "ner", "entities", ("tags", "upos"), True
    features = feature_sets.ENTITY_RECOGNIZER

    classes: WordClasses
    lexicon: Lexicon | None = None

    def __post_init__(self) -> None:
        # A mark may stand within an entity or end one, but opens none.
        marks = Punctuation([OUTSIDE], [x for x in self.labeller.labels if x[0] in "OIE"], OUTSIDE)
        self._ruled = RuledLabeller(self.labeller, OUTSIDE, marks, keeps_strays=True)
        self._names = tuple(x[0].translate(_TO_BIO) + x[1:] for x in self._ruled.names)
        self._outside = self.labeller.mask([OUTSIDE]) or b""

    @classmethod
    def train(cls, lesson: Lesson, base: Self | None) -> Self:
        lesson = replace(lesson, sentences=[s for s in lesson.sentences if any(s.entities or ())])
        old = base.labeller if base else None
        options = options_for(lesson, old, cls.rate)
        classes, rows = WordClasses(), list[Labels]()
        if options.method == "discriminative" and (not base or base.classes.layer):
            classes, rows = WordClasses.learn(lesson, base.classes if base else None)
        gold = [_SCHEME.states(row, row) for row in sure(layer_of(lesson.sentences, cls.layer))]
        if not base and set(chain.from_iterable(gold)) <= {None, OUTSIDE}:
            raise IndicHmmError("There is nothing to learn from: the corpus has no entities.")
        columns = {"tag": rows} if classes.layer else {}
        data = Dataset(lesson.words, gold, lesson.keys, _states(gold, old), columns)
        labeller = Labeller.train(
            data, options, cls.features, old, grammar=_SCHEME.grammar(), vectors=lesson.vectors
        )
        return cls(labeller if base else _bolder(labeller), classes)._with_entries(
            base.entries if base else {}
        )

    def predict(self, batch: Batch) -> None:
        """Given labels outrank the word list. The decoder finds its own among the other words."""
        given = dict(batch.tokens(self.layer)) if self.layer in batch.given else {}
        fixed = self._listed(batch.words, given) | given if self.lexicon else given
        columns = (self.classes.read(batch, self.name),) if self.labeller.columns else ()
        constraints = dict.fromkeys(fixed, self._outside)
        found = Column(self._ruled.decode(batch, columns, constraints).paths, self._names)
        if fixed:
            own = enumerate(chain.from_iterable(found.rows()))
            found = Column.of_rows(regroup((fixed.get(*pair) for pair in own), batch.words))
        if fixed or batch.foreign_scripts:  # Either may have cut into an entity.
            found = Column.of_rows(list(map(_well_formed, found.rows())))
        if given:  # They are in place, and so are the labels between them.
            batch.given[self.layer] = found.rows()
        batch.found[self.layer] = found

    def _listed(self, words: list[list[str]], given: Mapping[int, str]) -> dict[int, str]:
        """Give the labels of the listed phrases that no given label touches."""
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
        """The entries of `lexicon` come on top of any that the recognizer has."""
        new = options.get("lexicon") or {}
        kept = {phrase: label for phrase, label in self.entries.items() if phrase not in new}
        return super().configured(options)._with_entries(kept | new if new else {})

    @property
    def entries(self) -> dict[str, str]:
        return self.lexicon.entries if self.lexicon else {}

    def _with_entries(self, entries: Mapping[str, str]) -> Self:
        if not entries:
            return self
        keys, has_seen = self.labeller.keys, self.labeller.estimator.has_seen
        return replace(self, lexicon=Lexicon(entries, keys, lambda x: (b"", x), has_seen))

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        meta, arrays = super().to_parts()
        return meta | {"classes": asdict(self.classes), "lexicon": self.entries}, arrays

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> Self:
        labeller = cls.read_labeller(meta, arrays, keys)
        return cls(labeller, WordClasses(**meta["classes"]))._with_entries(meta["lexicon"])

    @classmethod
    def labels_in(cls, meta: Mapping[str, Any]) -> tuple[str, ...]:
        return phrase_labels(meta["labels"])

    @property
    def labels(self) -> tuple[str, ...]:
        return phrase_labels(self.labeller.labels)

    @property
    def needs(self) -> tuple[str, ...]:
        return self.reads if self.classes.layer else ()


def _well_formed(row: list[str]) -> list[str]:
    return row if row.count(OUTSIDE) == len(row) else chunks.convert(row, "bio", "bio")


def _states(gold: list[Labels], base: Labeller | None) -> tuple[str, ...]:
    """Every kind of entity may have any length, whatever lengths the corpus happens to show."""
    kinds = phrase_labels(filter(None, set(chain.from_iterable(gold))))
    states = (f"{mark}-{kind}" for kind in kinds for mark in "SBIE")
    return tuple(dict.fromkeys([*(base.labels if base else [OUTSIDE]), *states]))


def _bolder(labeller: Labeller) -> Labeller:
    if labeller.options.method != "discriminative":
        return labeller
    meta, arrays = labeller.to_parts()
    arrays["transitions"] = arrays["transitions"].copy()
    arrays["transitions"][:, labeller.labels.index(OUTSIDE)] -= _OUTSIDE_PENALTY
    return Labeller.from_parts(meta, arrays, labeller.keys)
