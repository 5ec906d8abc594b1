from collections.abc import Collection

from spacy_indic_hmm.tasks.morphology.suffixes import SuffixTable
from spacy_indic_hmm.text.plain_words import QuickFold

ANY_STATE: str
SETTLED: str

def table_key(word: str, fold: QuickFold) -> str: ...

class FeatureFinder:
    def __init__(
        self,
        table: SuffixTable,
        fold: QuickFold,
        scripts: Collection[str] | None,
        is_cautious: bool,
    ) -> None: ...
    def features(self, word: str, tag: str | None, state: str) -> str: ...
