"""The language identifier, which labels each word with its language."""

from dataclasses import dataclass
from typing import Self

from spacy_indic_hmm.corpus import layer_of
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.tasks import feature_sets
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.ruled import Punctuation, RuledLabeller, taught_marks
from spacy_indic_hmm.tasks.sequence import NOISY_RATE, SequenceTask
from spacy_indic_hmm.tasks.task import TrainingSet
from spacy_indic_hmm.text.languages import ENGLISH, UNDETERMINED

SYMBOLS = "univ"


@dataclass(eq=False)
class LanguageIdentifier(SequenceTask):
    """Gives each word its language, in context."""

    name, layer = "langid", "langs"
    features, rate = feature_sets.LANGUAGE_IDENTIFIER, NOISY_RATE

    def __post_init__(self) -> None:
        self.ruled = RuledLabeller(self.labeller, UNDETERMINED, _punctuation(self.labeller))

    @classmethod
    def train(cls, training_set: TrainingSet, base: Self | None) -> Self:
        labeller, gold = (
            super().train(training_set, base).labeller,
            layer_of(training_set.sentences, cls.layer),
        )
        old = base.labeller if base else None
        return cls(
            labeller.with_marks(taught_marks(training_set.words, gold, _punctuation(labeller), old))
        )

    def predict(self, batch: Batch) -> None:
        given = batch.given.get(self.layer)
        if given is None or not given.has_only(self.ruled.names):
            given = self.ruled.decode(batch, (), self.constraints(batch))
        batch.found[self.layer] = given

    def constraints(self, batch: Batch) -> dict[int, bytes]:
        """Among the words of an unknown language, the weights might miss the English ones."""
        given = super().constraints(batch)
        if not (batch.strange_words and (english := self.labeller.mask([ENGLISH]))):
            return given
        return {x: english for x, is_english in batch.strange_words.items() if is_english} | given


def _punctuation(labeller: Labeller) -> Punctuation | None:
    return Punctuation([SYMBOLS], [SYMBOLS], SYMBOLS) if SYMBOLS in labeller.labels else None
