"""The part of speech that the morphologizer, lemmatizer and entity recognizer read as input."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Self

from spacy_indic_hmm.corpus import Labels, completed, has_layer, layer_of
from spacy_indic_hmm.corpus.labels import sure
from spacy_indic_hmm.corpus.tagsets import TAGSETS, UPOS, detect_tagset, possible_upos, to_upos
from spacy_indic_hmm.corpus.tagsets.context import sentence_upos
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.tags.upos_rules import UposRules
from spacy_indic_hmm.tasks.task import TrainingSet

_UPOS = frozenset(UPOS)
_VALID = _UPOS | {None}
_rules = cache(UposRules)
_LEAST_KNOWN = 0.5


@dataclass(frozen=True)
class WordClasses:
    """Says where a task gets each word's class, that is, its part of speech.

    `layer` is "upos" where possible, "tags" for a corpus with an unknown tagset, and None for an
    untagged corpus. `tagset` names the tagset of the training corpus's tags, if it is a known one.
    """

    layer: str | None = None
    tagset: str | None = None

    @property
    def layers(self) -> tuple[str, ...]:
        """The layers that a task with these word classes requires."""
        return (self.layer,) if self.layer else ()

    @classmethod
    def learn(cls, training_set: TrainingSet, base: Self | None) -> tuple[Self, list[Labels]]:
        """Choose the layer for `training_set`, and give it with the class of each training word.

        A word's class comes from the corpus, or else from the model's tagger. `base` belongs to the
        task that is being adapted, whose choice of layer is kept.
        """
        tags, upos = (sure(layer_of(training_set.sentences, layer)) for layer in ("tags", "upos"))
        tagset = detect_tagset(chain.from_iterable(tags))
        predicted: dict[str, Column] = {}
        pairs = zip(chain.from_iterable(upos), chain.from_iterable(tags), strict=True)
        if "tags" in training_set.earlier and not all(map(any, pairs)):
            training_set.earlier["tags"](
                batch := Batch(training_set.words, {"tags": tags, "upos": upos})
            )
            predicted = {name: x for name, x in batch.found.items() if any(map(any, x.rows()))}
        if tagset or has_layer(training_set.sentences, "upos") or "upos" in predicted:
            own = cls("upos", tagset)
        else:
            own = cls("tags" if predicted or any(map(any, tags)) else None)
        classes = base or own
        if classes.layer == "upos":
            rows = list(map(_as_upos, training_set.words, tags, upos, [tagset] * len(tags)))
        else:
            rows = tags if classes.layer else [[None] * len(row) for row in tags]
        if classes.layer in predicted:
            rows = [
                completed(*x) or [] for x in zip(rows, predicted[classes.layer].rows(), strict=True)
            ]
        if classes.layer and not any(map(any, rows)):
            raise IndicHmmError("The base model reads tags, but the corpus has none that it knows.")
        return classes, rows

    def read(self, batch: Batch, task: str) -> Column:
        """Give the class of each word of `batch`, from predicted labels or else from given ones.

        If most words have no class, raise an error that names `task`.
        """
        if not self.layer:
            return _blank(batch.words)
        if column := batch.found.get(self.layer):
            return column
        tags = batch.found.get("tags") or batch.given.get("tags")
        column = batch.given.get("upos") if self.layer == "upos" else tags
        if self.layer == "upos":
            if column and column.has_only(_UPOS):
                return column
            if tags and not column and (mapped := self._mapped(batch.words, tags)):
                return mapped
            column = self._mended(batch.words, tags, column)
        _check_coverage(column := column or _blank(batch.words), task)
        return column

    def _mapped(self, words: list[list[str]], tags: Column) -> Column | None:
        """Do quickly what `_mended` does, if all `tags` are spelt as one tagset spells them."""
        if tags.has_only(_UPOS):
            return _rules("upos").convert(words, tags)
        if self.tagset:
            if found := _rules(self.tagset).convert(words, tags):
                return found
            if tags.has_only(_rules(self.tagset)):
                return None
        for tagset in TAGSETS:
            if found := _rules(tagset).convert(words, tags):
                return found
        return None

    def _mended(self, words: list[list[str]], tags: Column | None, upos: Column | None) -> Column:
        """Give valid UPOS from `upos`, which may have gaps and misspellings, and from any tags."""
        tag_rows, upos_rows = ((column or _blank(words)).rows() for column in (tags, upos))
        tagsets = [self._tagset_of(tag_rows)] * len(words)
        return Column.of_rows(list(map(_as_upos, words, tag_rows, upos_rows, tagsets)))

    def _tagset_of(self, tags: list[Labels]) -> str | None:
        """Tags such as NN and JJ fit several tagsets. The tagset seen in training is preferred."""
        counts = Counter(filter(None, chain.from_iterable(tags)))
        if _VALID.issuperset(counts):
            return "upos"
        is_own = self.tagset and all(possible_upos(tag, self.tagset) for tag in counts)
        return self.tagset if is_own else detect_tagset(counts)


def _blank(words: list[list[str]]) -> Column:
    return Column.of_rows([[None] * len(row) for row in words])


def _as_upos(words: list[str], tags: Labels, upos: Labels, tagset: str | None) -> Labels:
    if not _VALID.issuperset(upos):
        upos = [to_upos(word, one, "upos") for word, one in zip(words, upos, strict=True)]
    if all(upos) or not tagset:
        return upos
    return completed(upos, sentence_upos(words, tags, tagset)) or []


def _check_coverage(column: Column, task: str) -> None:
    classes = list(chain.from_iterable(column.rows()))
    if classes.count(None) > _LEAST_KNOWN * len(classes):
        raise IndicHmmError(
            f"The {task} needs words with tags that it knows, such as UD's. Run a tagger first."
        )
