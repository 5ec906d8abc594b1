"""The transliterator: each word in the native script, and in roman letters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.spelling.evidence import Evidence
from spacy_indic_hmm.spelling.letters import has_native, plain_native
from spacy_indic_hmm.spelling.respeller import Respeller
from spacy_indic_hmm.spelling.tables import Tables
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.task import Task, TrainingSet
from spacy_indic_hmm.text.keys import TextKeys

MOST_CANDIDATES = 100


@dataclass(frozen=True, eq=False)
class Transliterator(Task):
    """Respells words by its learned `tables`.

    `lexicon` maps roman words and phrases to the spellings that they must get. With `keep_english`,
    English words stay in roman letters.
    """

    name = "transliterator"
    writes = ("native_words", "roman_words")

    tables: Tables
    lexicon: Mapping[str, str] = field(default_factory=dict)
    keep_english: bool = False

    @cached_property
    def respeller(self) -> Respeller:
        return Respeller(self.tables, self.lexicon)

    def choosing(self, lexicon: Mapping[str, str], *, keep_english: bool = False) -> Self:
        """Give a copy that also follows `lexicon`, and keeps English words if `keep_english`."""
        if not lexicon and keep_english <= self.keep_english:
            return self
        keeps = keep_english or self.keep_english
        new = replace(self, lexicon={**self.lexicon, **lexicon}, keep_english=keeps)
        new.respeller.check(keep_english=keeps)
        return new

    @classmethod
    def train(cls, training_set: TrainingSet, base: Self | None) -> Self:
        evidence = Evidence()
        evidence.add_sentences(training_set.sentences)
        return cls.learn(evidence, base)

    @classmethod
    def learn(cls, evidence: Evidence, base: Self | None) -> Self:
        """Learn a transliterator from `evidence`: from scratch, or by adapting `base`."""
        from spacy_indic_hmm.spelling import learning  # Only training pays for its imports.

        tables = learning.learn(evidence, learning.Limits(), base.tables if base else None)
        return replace(base, tables=tables) if base else cls(tables)

    def to_native(self, sentences: list[list[str]]) -> list[list[str]]:
        """Give each token of `sentences` in the native script."""
        return self.respeller.to_native(sentences, keep_english=self.keep_english)

    def to_roman(self, sentences: list[list[str]]) -> list[list[str]]:
        """Give each token of `sentences` in roman letters."""
        return self.respeller.to_roman(sentences)

    def candidates(self, word: str, n: int) -> list[str]:
        """Give from 1 to `n` spellings of `word` in the script that it is not in, best first."""
        if type(n) is not int or not 1 <= n <= MOST_CANDIDATES:
            raise IndicHmmError(f"Ask for 1 to {MOST_CANDIDATES} candidates, not {n!r:.40}.")
        spell = self.respeller.romans if has_native(word) else self.respeller.natives
        return [spelling for spelling, _ in spell(word, n)]

    def predict(self, batch: Batch) -> None:
        for layer, respell in zip(self.writes, (self.to_native, self.to_roman), strict=True):
            if batch.wants(layer):
                batch.found[layer] = Column.of_rows(respell(batch.words))

    def knows(self, words: Sequence[str]) -> list[bool]:
        """Say for each of the native `words` whether it is in the vocabulary."""
        number = self.tables.speller.vocabulary.trie.number
        return [number(plain_native(word)) >= 0 for word in words]

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        meta, arrays = self.tables.to_parts()
        options = {"keep_english": self.keep_english}
        return {"labels": [], "options": options, "lexicon": dict(self.lexicon), **meta}, arrays

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> Self:
        lexicon = {str(roman): str(native) for roman, native in meta["lexicon"].items()}
        return cls(Tables.from_parts(meta, arrays), lexicon, bool(meta["options"]["keep_english"]))

    @property
    def labels(self) -> tuple[str, ...]:
        return ()
