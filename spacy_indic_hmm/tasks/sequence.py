"""The base class of tasks that are built on one sequence labeller, as most tasks are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import LAYERS, layer_of
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.dataset import Dataset
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.estimators.options import DECODING, Options, TypedOptions
from spacy_indic_hmm.tasks import feature_sets
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.task import Task, TrainingSet
from spacy_indic_hmm.text.keys import TextKeys

NOISY_RATE = 0.05
"""A lower learning rate, for noisy input: code-mixed text, or tags with a tagger's errors."""


@dataclass(eq=False)
class SequenceTask(Task):
    """Gives each word a label, from the words alone. A subclass needs only `name` and `layer`."""

    features: ClassVar[Mapping[str, str]] = feature_sets.TAGGER
    """The named sets of feature templates that the option `features` chooses from."""
    rate: ClassVar[float | None] = None
    """The task's default learning rate, or None for the default in `Options`."""
    options: ClassVar[tuple[type[TypedOptions], ...]] = (Options,)

    labeller: Labeller
    settings: TypedOptions = field(default=TypedOptions(), kw_only=True)

    @classmethod
    def train(cls, training_set: TrainingSet, base: Self | None) -> Self:
        old = base.labeller if base else None
        gold = layer_of(training_set.sentences, cls.layer)
        data = Dataset(training_set.words, gold, training_set.keys, old.labels if old else ())
        options = options_for(training_set, old, cls.rate)
        return cls(Labeller.train(data, options, cls.features, old, vectors=training_set.vectors))

    def predict(self, batch: Batch) -> None:
        paths = self.labeller.decode(batch.words, (), self.constraints(batch))
        batch.found[self.layer] = Column(paths, self.labeller.labels)

    def constraints(self, batch: Batch) -> dict[int, bytes]:
        """Give the masks that hold the decoder to the labels that are given in `batch`.

        The keys are token indices in the batch. A given label that the model lacks is ignored.
        """
        if self.layer not in batch.given:
            return {}
        masks = {label: self.labeller.mask([label]) for label in self.labeller.labels}
        spell = str.lower if LAYERS[self.layer].ignores_case else str
        loose = {spell(label): mask for label, mask in masks.items()}
        found = ((t, masks.get(x) or loose.get(spell(str(x)))) for t, x in batch.tokens(self.layer))
        return {token: mask for token, mask in found if mask}

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        return self.labeller.to_parts()

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> Self:
        return cls(cls.read_labeller(meta, arrays, keys))

    @classmethod
    def read_labeller(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> Labeller:
        """Rebuild the saved labeller, and check that the task can supply its input columns.

        `meta`, `arrays` and `keys` are as for `from_parts`.
        """
        if list(meta["columns"]) not in (
            [],
            roles := cls.column_roles(),
            roles[len(cls.optional) :],
        ):
            raise ValueError("a task has columns that it cannot be given")
        return Labeller.from_parts(meta, arrays, keys)

    @classmethod
    def column_roles(cls) -> list[str]:
        """Name the input columns, such as "tag", that feature templates may use beside words."""
        return [LAYERS[name].role for name in (*cls.optional, *cls.requires)]

    @property
    def labels(self) -> tuple[str, ...]:
        return self.labeller.labels

    @classmethod
    def setting_names(cls) -> tuple[str, ...]:
        return *DECODING, *super().setting_names()

    def configured(self, options: Mapping[str, Any]) -> Self:
        labeller, settings = self.labeller.with_decoding(options), self.settings.updated(options)
        return replace(self, labeller=labeller, settings=settings)

    def knows(self, words: Sequence[str]) -> list[bool]:
        return self.labeller.estimator.knows(words)


def options_for(training_set: TrainingSet, base: Labeller | None, rate: float | None) -> Options:
    """Apply the user's options in `training_set` to the options of `base`, or to the defaults.

    `rate` replaces the default learning rate of a CRF that is trained from scratch.
    """
    # A base that was trained on millions of words made fewer passes than a small corpus needs.
    start = replace(base.options, passes=max(base.options.passes, Options.passes)) if base else None
    options = (start or Options()).updated(training_set.options)
    has_own_rate = base or options.method != "discriminative" or training_set.options.get("rate")
    return replace(options, rate=rate) if rate and not has_own_rate else options
