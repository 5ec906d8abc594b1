"""The lemmatizer. It looks known words up, and gives other words the likeliest learned edit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, Self

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import Labels, layer_of
from spacy_indic_hmm.corpus.lemmas import with_infinitives
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.hashing.word_memo import WordMemo
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.caution import Caution, is_cautious
from spacy_indic_hmm.tasks.morphology import edits
from spacy_indic_hmm.tasks.morphology.by_type import MOST_TYPES, strings_by_type
from spacy_indic_hmm.tasks.morphology.lemma_counts import (
    LemmaCounts,
    lone_words,
    whole_endings,
)
from spacy_indic_hmm.tasks.morphology.lemma_finder import LemmaFinder, hashed_key
from spacy_indic_hmm.tasks.morphology.suffixes import ANY_TEXT, SuffixTable, pack, pairs_of, unpack
from spacy_indic_hmm.tasks.task import Task, TrainingSet
from spacy_indic_hmm.tasks.through_script import roman_lemma
from spacy_indic_hmm.tasks.transliterator import Transliterator
from spacy_indic_hmm.tasks.word_classes import WordClasses
from spacy_indic_hmm.text.keys import TextKeys
from spacy_indic_hmm.text.variants import clean


@dataclass(eq=False)
class Lemmatizer(Task):
    """Gives each word its lemma, from its part of speech and a `table` of edits (see `edits.pyx`).

    `classes` says which layer has the part of speech. `exceptions` holds other edits for some
    words, chosen by the next word or its class. `spellings` gives the lemmas of roman words by
    their spelling key. `hashed` has the edits of words that are not stored as text, by
    `hashed_key`.
    """

    name = "lemmatizer"
    requires = ("upos",)
    optional = ("langs",)
    writes = ("lemmas",)
    options = (Caution,)

    classes: WordClasses
    table: SuffixTable
    exceptions: dict[str, str]
    spellings: dict[str, str]
    keys: TextKeys
    names: tuple[str, ...]
    """The names of the table's word classes, as `class_name` makes them."""
    hashed: dict[str, str]
    is_cautious: bool = False
    """Whether an unlisted word is cut only to a known lemma, or by an ending that is sure."""
    endings: dict[str, str] = field(default_factory=dict)
    """Whole endings, by which it finds known lemmas in words too long for the table's suffixes."""
    transliterator: Transliterator | None = None

    def __post_init__(self) -> None:
        has_languages = self.transliterator or any(" " in name for name in self.names)
        self.narrow(requires=self.classes.layers, optional=("langs",) if has_languages else ())
        self._finder = LemmaFinder(self)
        lemma_of: Callable[..., Any] = self._finder.lemmas
        if self.transliterator:
            lemma_of = partial(roman_lemma, self.transliterator, lemma_of)
        self._memo = WordMemo(lemma_of, MOST_TYPES)

    def through(self, transliterator: Transliterator) -> Self:
        return replace(self, transliterator=transliterator)

    @classmethod
    def train(cls, training_set: TrainingSet, base: Self | None) -> Self:
        classes, rows = WordClasses.learn(training_set, base.classes if base else None)
        lemmas = with_infinitives(
            training_set.words, rows, layer_of(training_set.sentences, cls.layer)
        )
        counts = LemmaCounts(
            training_set.words, rows, _languages(training_set, base), lemmas, training_set.keys
        )
        cautious = is_cautious(training_set.options, base)
        entries, lexicon = counts.inflections(keeps_rare=cautious), counts.lexicon()
        table = SuffixTable.learn(entries, base.table if base else None, edits.reach)
        lone = lone_words(training_set.words, lemmas)
        unlisted = {key: edit for key, edit in lexicon.items() if key.partition("\t")[2] in lone}
        words = counts.dictionary_forms() | table.words | lexicon
        table.words = {key: edit for key, edit in words.items() if key not in unlisted}
        hashed = (base.hashed if base else {}) | {hashed_key(k): v for k, v in unlisted.items()}
        kept = {k: v for k, v in base.exceptions.items() if k not in lexicon} if base else {}
        spellings = (base.spellings if base else {}) | counts.spellings()
        names = tuple(sorted({*(base.names if base else ()), *(name for name, _ in entries)}))
        exceptions = kept | counts.exceptions()
        endings = (base.endings if base else {}) | (whole_endings(entries) if cautious else {})
        keys = training_set.keys
        return cls(classes, table, exceptions, spellings, keys, names, hashed, cautious, endings)

    def predict(self, batch: Batch) -> None:
        columns = self.classes.read(batch, self.name), *map(batch.found.__getitem__, self.optional)
        rows = strings_by_type(self._memo, batch.words, *columns)
        batch.found[self.layer] = Column.of_rows(rows)

    def compacted(self, is_common: Callable[[str], bool]) -> Self:
        """Give a copy that lists common words' lemmas, and only the forms that it cannot guess."""
        items = ((*key.split("\t"), edit) for key, edit in self.table.words.items())
        entries = [(name, word, edit, edits.applied(edit, word)) for name, word, edit in items]
        needed = {(name, lemma.lower()) for name, word, _, lemma in entries if is_common(word)}
        words = {f"{x}\t{word}": edit for x, word, edit, _ in entries if (x, word) in needed}
        smaller = replace(self, table=self.table.with_words(words), hashed={})
        for _ in range(2):  # An entry that is added may mislead the look-up of another.
            for name, word, edit, lemma in entries:
                is_wanted = is_common(word) or (not word.isascii() and (name, lemma) in needed)
                if is_wanted and smaller._finder.lemma(name, word) != lemma:
                    words[f"{name}\t{word}"] = edit
        return smaller

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        meta = {
            "labels": self.labels,
            "names": self.names,
            "options": {"cautious": True} if self.is_cautious else {},
            "classes": asdict(self.classes),
        }
        more = pack("exceptions", self.exceptions) | pack("spellings", self.spellings)
        more |= pack("hashed", self.hashed) if self.hashed else {}
        more |= pack("endings", self.endings) if self.endings else {}
        return meta, self.table.to_arrays() | more

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> Self:
        exceptions = unpack("exceptions", arrays, pairs_of(ANY_TEXT, edits.PATTERN))
        hashed = unpack("hashed", arrays, edits.PATTERN) if "hashed.keys" in arrays else {}
        table, spellings = (
            SuffixTable.from_arrays(arrays, edits.PATTERN),
            unpack("spellings", arrays),
        )
        classes, names = WordClasses(**meta["classes"]), tuple(map(str, meta["names"]))
        cautious = is_cautious(meta["options"], None)
        endings = unpack("endings", arrays) if "endings.keys" in arrays else {}
        return cls(classes, table, exceptions, spellings, keys, names, hashed, cautious, endings)

    @property
    def labels(self) -> tuple[str, ...]:
        """The parts of speech that the lemmatizer has learned."""
        return tuple(sorted({name.partition(" ")[0] for name in self.names} - {""}))

    def knows(self, words: Sequence[str]) -> list[bool]:
        listed = {key.partition("\t")[2] for key in self.table.words}
        names, edit_of = self.names if self.hashed else (), self._finder.edit_of
        return [
            word in listed or any(edit_of(f"{name}\t{word}") for name in names)
            for word in map(str.lower, map(clean, words))
        ]


def _languages(training_set: TrainingSet, base: Lemmatizer | None) -> list[Labels]:
    """Give the training words' languages, or None for each if the lemmatizer will not read them."""
    given = layer_of(training_set.sentences, "langs")
    if "langs" not in training_set.earlier or (base and not base.optional):
        return [[None] * len(row) for row in given]
    return given if all(map(all, given)) else training_set.predicted("langs", given).rows("langs")
