"""The language of each word."""

from dataclasses import dataclass

from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.tasks import feature_sets
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.ruled import Punctuation, RuledLabeller
from spacy_indic_hmm.tasks.sequence import NOISY_RATE, SequenceTask

SYMBOLS = "univ"
UNDETERMINED = "und"
"""ISO 639's code, which words get in a script that the model never learned."""


@dataclass(eq=False)
class LanguageIdentifier(SequenceTask):
    """Gives each word its language, in context."""

    name, layer = "langid", "langs"
    features, rate = feature_sets.LANGUAGE_IDENTIFIER, NOISY_RATE

    def __post_init__(self) -> None:
        symbols = Punctuation([SYMBOLS], [SYMBOLS], SYMBOLS) if SYMBOLS in self.labels else None
        self.ruled = RuledLabeller(self.labeller, UNDETERMINED, symbols)

    def predict(self, batch: Batch) -> None:
        given = Column.of_rows(batch.given[self.layer]) if self.layer in batch.given else None
        if given is None or not set(given.names) <= set(self.ruled.names):
            given = self.ruled.decode(batch, (), self.constraints(batch))
        batch.found[self.layer] = given
