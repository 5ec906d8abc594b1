"""The lemmatizer. It looks known words up, and gives other words the likeliest learned edit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import Labels, layer_of
from spacy_indic_hmm.corpus.lemmas import with_infinitives
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.hashing.keys import hash_text
from spacy_indic_hmm.estimators.hashing.word_memo import WordMemo
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.morphology import edits
from spacy_indic_hmm.tasks.morphology.by_type import MOST_TYPES, strings_by_type
from spacy_indic_hmm.tasks.morphology.lemma_counts import (
    LemmaCounts,
    class_name,
    clean,
    inflects,
    lone_words,
)
from spacy_indic_hmm.tasks.morphology.suffixes import ANY_TEXT, SuffixTable, pack, pairs_of, unpack
from spacy_indic_hmm.tasks.task import Task, TrainingSet
from spacy_indic_hmm.tasks.word_classes import WordClasses
from spacy_indic_hmm.text.keys import TextKeys

_KNOWN_LEMMA = 30.0
"""An edit's probability is multiplied by this if the edit gives a known lemma."""
_SHORTEST_STEM = 2
_KIN = {"AUX": "VERB", "VERB": "AUX", "PROPN": "NOUN", "DET": "PRON", "PRON": "DET"}
"""A word that the table lacks under its own UPOS is looked up under this related one."""


@dataclass(eq=False)
class Lemmatizer(Task):
    """Gives each word its lemma, from its part of speech and a `table` of edits (see `edits.py`).

    `classes` says which layer has the part of speech. `exceptions` holds other edits for some
    words, chosen by the next word or its class. `spellings` gives the lemmas of roman words by
    their spelling key. `hashed` has the edits of words that are not stored as text, by
    `_hashed_key`.
    """

    name = "lemmatizer"
    requires = ("upos",)
    optional = ("langs",)
    writes = ("lemmas",)

    classes: WordClasses
    table: SuffixTable
    exceptions: dict[str, str]
    spellings: dict[str, str]
    keys: TextKeys
    names: tuple[str, ...]
    """The names of the table's word classes, as `class_name` makes them."""
    hashed: dict[str, str]

    def __post_init__(self) -> None:
        has_languages = any(" " in name for name in self.names)
        self.narrow(requires=self.classes.layers, optional=("langs",) if has_languages else ())
        self._memo, self._kin = WordMemo(self._lemmas, MOST_TYPES), Memo(self._classes_like)

    @classmethod
    def train(cls, training_set: TrainingSet, base: Self | None) -> Self:
        classes, rows = WordClasses.learn(training_set, base.classes if base else None)
        lemmas = with_infinitives(
            training_set.words, rows, layer_of(training_set.sentences, cls.layer)
        )
        counts = LemmaCounts(
            training_set.words, rows, _languages(training_set, base), lemmas, training_set.keys
        )
        entries, lexicon = counts.inflections(), counts.lexicon()
        table = SuffixTable.learn(entries, base.table if base else None, edits.reach)
        lone = lone_words(training_set.words, lemmas)
        unlisted = {key: edit for key, edit in lexicon.items() if key.partition("\t")[2] in lone}
        words = counts.dictionary_forms() | table.words | lexicon
        table.words = {key: edit for key, edit in words.items() if key not in unlisted}
        hashed = (base.hashed if base else {}) | {_hashed_key(k): v for k, v in unlisted.items()}
        kept = {k: v for k, v in base.exceptions.items() if k not in lexicon} if base else {}
        spellings = (base.spellings if base else {}) | counts.spellings()
        names = tuple(sorted({*(base.names if base else ()), *(name for name, _ in entries)}))
        exceptions = kept | counts.exceptions()
        return cls(classes, table, exceptions, spellings, training_set.keys, names, hashed)

    def predict(self, batch: Batch) -> None:
        columns = self.classes.read(batch, self.name), *map(batch.found.__getitem__, self.optional)
        rows = strings_by_type(self._memo, batch.words, *columns)
        batch.found[self.layer] = Column.of_rows(rows)

    def _lemmas(
        self, word: str, tag: str | None, language: str | None = None
    ) -> str | dict[str | None, str]:
        if not inflects(word) or (self.classes.layer and not tag):
            return word
        name, whole = class_name(word, tag, language), clean(word)
        lemma = self._lemma(name, whole, word)
        if not (others := self.exceptions.get(f"{name}\t{whole.lower()}")):
            return lemma
        items = others.split("\t")
        lemmas = (edits.applied(edit, whole) for edit in items[1::2])
        return {None: lemma, **dict(zip(items[::2], lemmas, strict=True))}

    def _lemma(self, name: str, word: str, otherwise: str = "") -> str:
        return self._listed(name, word) or self._guessed(name, word.lower()) or otherwise or word

    def _listed(self, name: str, word: str) -> str | None:
        """Look a word up as it is, then under other spellings, then under related classes."""
        words, lower = self.table.words, word.lower()
        if edit := self._edit_of(f"{name}\t{lower}"):
            return edits.applied(edit, word)
        if word.isascii():
            if lemma := self.spellings.get(f"{name}\t{self.keys.respell(lower)}"):
                return lemma
        elif edit := words.get(f"{name}\t{(folded := self.keys.fold(word))}"):
            is_alike = lower.endswith(folded[len(folded) - edits.reach(edit) :])
            return edits.applied(edit, word if is_alike else folded)
        found = (words.get(f"{other}\t{lower}") for other in self._kin[name])
        edit = None if name.startswith("PROPN") else next(filter(None, found), None)
        return edit and edits.applied(edit, word)

    def _edit_of(self, key: str) -> str | None:
        edit = self.table.words.get(key)
        return self.hashed.get(_hashed_key(key)) if self.hashed and not edit else edit

    def _classes_like(self, name: str) -> list[str]:
        """Give the classes that a tagger or a language identifier is apt to confuse with `name`."""
        tag, blank, language = name.partition(" ")
        kin = [f"{_KIN[tag]}{blank}{language}"] if tag in _KIN else []
        return kin + [x for x in self.names if x != name and x.partition(" ")[0] == tag]

    def _guessed(self, name: str, word: str) -> str | None:
        """Give the likeliest lemma by the word's suffix, or None to leave the word unchanged."""
        best, most = None, 0.0
        for edit, chance in self.table.guess(name, word).items():
            if chance * _KNOWN_LEMMA > most and _fits(edit, word):
                lemma = edits.applied(edit, word)
                score = chance * _KNOWN_LEMMA if self._is_lemma(name, lemma) else chance
                if score > most:
                    best, most = None if edit == edits.SAME else lemma, score
        return best

    def _is_lemma(self, name: str, lemma: str) -> bool:
        classes = name, *self._kin[name][:1]
        return any(self._edit_of(f"{x}\t{lemma}") in edits.BARE for x in classes)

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
                if is_wanted and smaller._lemma(name, word) != lemma:
                    words[f"{name}\t{word}"] = edit
        return smaller

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        meta = {
            "labels": self.labels,
            "names": self.names,
            "options": {},
            "classes": asdict(self.classes),
        }
        more = pack("exceptions", self.exceptions) | pack("spellings", self.spellings)
        more |= pack("hashed", self.hashed) if self.hashed else {}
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
        return cls(classes, table, exceptions, spellings, keys, names, hashed)

    @property
    def labels(self) -> tuple[str, ...]:
        """The parts of speech that the lemmatizer has learned."""
        return tuple(sorted({name.partition(" ")[0] for name in self.names} - {""}))

    def knows(self, words: Sequence[str]) -> list[bool]:
        listed = {key.partition("\t")[2] for key in self.table.words}
        return [
            word in listed or any(self._edit_of(f"{name}\t{word}") for name in self.names)
            for word in map(str.lower, map(clean, words))
        ]


def _hashed_key(key: str) -> str:
    return f"{hash_text(key):x}"


def _languages(training_set: TrainingSet, base: Lemmatizer | None) -> list[Labels]:
    """Give the training words' languages, or None for each if the lemmatizer will not read them."""
    given = layer_of(training_set.sentences, "langs")
    if "langs" not in training_set.earlier or (base and not base.optional):
        return [[None] * len(row) for row in given]
    return given if all(map(all, given)) else training_set.predicted("langs", given).rows("langs")


def _fits(edit: str, word: str) -> bool:
    kept = len(word) - edits.reach(edit)
    is_long_enough = kept >= _SHORTEST_STEM or edit in edits.BARE
    return is_long_enough and edits.can_join(word[:kept], edit.partition(" ")[2])
