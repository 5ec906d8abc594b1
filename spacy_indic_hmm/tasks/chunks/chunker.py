"""The phrase chunker."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import chain, product
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import Labels, Sentence, chunks, layer_of
from spacy_indic_hmm.corpus.chunks import OUTSIDE
from spacy_indic_hmm.corpus.tagsets import TAGSETS, detect_tagset, map_tags, possible_upos
from spacy_indic_hmm.corpus.tagsets.tables import FOREIGN_TAGS
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.dataset import Dataset
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.estimators.options import Options, TypedOptions, option
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks import feature_sets
from spacy_indic_hmm.tasks.batch import Batch, regroup
from spacy_indic_hmm.tasks.chunks import chunk_scheme, phrases
from spacy_indic_hmm.tasks.chunks.chunk_scheme import ChunkScheme
from spacy_indic_hmm.tasks.jackknife import held_out_labels
from spacy_indic_hmm.tasks.sequence import NOISY_RATE, SequenceTask, options_for
from spacy_indic_hmm.tasks.task import TrainingSet
from spacy_indic_hmm.text.keys import TextKeys

# Input is refused if a larger share of its tags belong to another tagset, or are unknown. Tagsets
# have tag names in common, and a corpus may have a stray tag, so neither limit can be 0.
_MOST_FOREIGN = 0.2
_MOST_UNKNOWN = 0.5


@dataclass(frozen=True)
class ChunkerSettings(TypedOptions):
    """What the chunker does to its chunks once they are decoded."""

    join_genitives: bool = option(False, "join a genitive noun chunk to the noun chunk after it")


@dataclass(eq=False)
class Chunker(SequenceTask):
    """Groups tagged words into phrases.

    `tags` are the POS tags that it was trained with, and `own_tagset` names their tagset. If the
    model's tagger was adapted to another tagset, `equals` maps each new tag to one of `tags`.
    """

    name = "chunker"
    requires = ("tags",)
    optional = ("langs",)
    writes = ("chunks",)
    options = (Options, ChunkScheme)

    scheme: ChunkScheme
    tags: frozenset[str]
    own_tagset: str | None
    equals: Mapping[str, str] = field(default_factory=dict)
    settings: ChunkerSettings = field(default=ChunkerSettings(), kw_only=True)

    def __post_init__(self) -> None:
        self._names = tuple(map(chunk_scheme.bare, self.labeller.labels))
        self.narrow(optional=self.optional if len(self.labeller.columns) > 1 else ())

    @classmethod
    def train(cls, training_set: TrainingSet, base: Self | None) -> Self:
        old = base.labeller if base else None
        options = options_for(training_set, old, NOISY_RATE)
        scheme = (base.scheme if base else ChunkScheme.usual(options.method)).updated(
            training_set.options
        )
        if base and scheme != replace(base.scheme, tag_errors=scheme.tag_errors):
            raise IndicHmmError("A base chunker keeps its own encoding, observation and states.")
        training_set = replace(
            training_set, sentences=[s for s in training_set.sentences if any(s.chunks or ())]
        )
        gold = _training_tags(training_set)
        gold = base._as_own(Column.of_rows(gold)).rows() if base else gold
        counts = Counter(filter(None, chain.from_iterable(gold)))
        if not counts:
            raise IndicHmmError("A chunker learns from tagged words, but the corpus has no tags.")
        if base:
            base._check_tags(Column.of_rows(gold))
        rows = _training_rows(training_set, gold, with_errors=scheme.tag_errors and not base)
        data = Dataset(
            [scheme.observe(sentence.words, tags) for sentence, tags in rows],
            [scheme.states(sentence.chunks or [], tags) for sentence, tags in rows],
            training_set.keys,
            # With this label every sentence has a well-formed path, however small the corpus.
            old.labels if old else (OUTSIDE,),
            _columns(training_set, rows, options, old),
        )
        labeller = Labeller.train(
            data, options, feature_sets.CHUNKER, old, grammar=scheme.grammar()
        )
        if base:
            return cls(labeller, scheme, base.tags.union(counts), base.tagset, base.equals)
        return cls(labeller, scheme, frozenset(counts), detect_tagset(counts))

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        meta, arrays = super().to_parts()
        own = {"scheme": asdict(self.scheme), "tags": sorted(self.tags), "tagset": self.tagset}
        return meta | own | ({"equals": self.equals} if self.equals else {}), arrays

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> Self:
        scheme, tags = ChunkScheme().updated(meta["scheme"]), frozenset(meta["tags"])
        labeller, equals = cls.read_labeller(meta, arrays, keys), dict(meta.get("equals", {}))
        return cls(labeller, scheme, tags, meta["tagset"], equals)

    def reading(self, equals: Mapping[str, str]) -> Self:
        """Give a copy that reads a new tagset. `equals` maps each new tag to a tag read so far."""
        return replace(self, equals={new: self.equals.get(old, old) for new, old in equals.items()})

    def _as_own(self, tags: Column) -> Column:
        if not self.equals:
            return tags
        return Column.of_rows([[self.equals.get(tag, tag) for tag in row] for row in tags.rows()])

    @classmethod
    def labels_in(cls, meta: Mapping[str, Any]) -> tuple[str, ...]:
        return chunk_scheme.phrase_labels(meta["labels"])

    @property
    def labels(self) -> tuple[str, ...]:
        return chunk_scheme.phrase_labels(self.labeller.labels)

    @property
    def tagset(self) -> str | None:
        return self.own_tagset

    def predict(self, batch: Batch) -> None:
        tags = (
            self._as_own(batch.found["tags"]) if "tags" in batch.found else self._given_tags(batch)
        )
        found = self.decode(batch.words, tags, *map(batch.found.__getitem__, self.optional))
        if self.settings.join_genitives:
            joined = map(self._join_genitives, found.rows(), batch.words, tags.rows())
            found = Column.of_rows(list(joined))
        elif self.scheme.label_on != "every":
            found = Column.of_rows([chunks.convert(row, "bio", "bio") for row in found.rows()])
        else:
            table, names = self._bio_table
            found = Column(found.paths.by_pairs(table), names)
        batch.found["chunks"] = _without_strange(found, batch) if batch.strange_words else found

    def decode(self, sentences: list[list[str]], tags: Column, *languages: Column) -> Column:
        """Label `sentences` of words that have these `tags`, in the scheme's encoding, not BIO.

        A chunker that reads word `languages` needs that column too.
        """
        if self.scheme.observation != "word":
            sentences = list(map(self.scheme.observe, sentences, tags.rows()))
        paths = self.labeller.decode(sentences, (*languages, tags) if self.labeller.columns else ())
        return Column(paths, self._names)

    def _given_tags(self, batch: Batch) -> Column:
        """Read each word's tag or its UPOS, whichever the chunker knows, and mend misspelt tags."""
        first = batch.given.get("tags") or batch.given.get("upos")
        first = first or Column.of_rows([[None] * len(words) for words in batch.words])
        if (column := self._as_own(first)).has_only(self.tags):
            return column
        known = Memo(self._known_tag).__getitem__
        rows = [
            tags
            if self.tags.issuperset(tags)
            else list(map(known, zip(words, tags, upos, strict=True)))
            for words, tags, upos in zip(
                batch.words, column.rows(), batch.given.get("upos", first).rows(), strict=True
            )
        ]
        self._check_tags(column := Column.of_rows(rows))
        return column

    def _known_tag(self, token: tuple[Any, ...]) -> str | None:
        word, *labels = token
        present, tagset = [str(label) for label in labels if label], self.tagset
        mended = map_tags([word] * len(present), present, tagset, tagset) if tagset else []
        fallback = present[-1 if self.tagset == "upos" else 0] if present else None
        return next((tag for tag in (*present, *mended) if tag in self.tags), fallback)

    @cached_property
    def _bio_table(self) -> tuple[NDArray[np.int32], tuple[str, ...]]:
        """A table from (previous label, label) to a BIO label's number, and the BIO labels.

        The pair is enough only if every token's label includes its phrase label.
        """
        numbers: dict[str, int] = {}
        number: Memo[tuple[str, str], int] = Memo(
            lambda pair: numbers.setdefault(chunks.convert(pair, "bio", "bio")[1], len(numbers))
        )
        pairs = product((*self._names, OUTSIDE), self._names)
        return np.fromiter(map(number.__getitem__, pairs), np.int32).reshape(
            -1, len(self._names)
        ), tuple(numbers)

    def upos(self, words: Iterable[str], tags: Iterable[str | None]) -> Labels:
        """Give the UPOS of each of `words`, from its tag in `tags` and the chunker's tagset."""
        return [phrases.word_class(*pair, self.tagset) for pair in zip(words, tags, strict=True)]

    def _join_genitives(self, labels: Labels, words: list[str], tags: Labels) -> list[str]:
        joined = phrases.join_genitives(chunks.decode(labels), words, self.upos(words, tags))
        return chunks.encode(joined, len(words))

    def _check_tags(self, tags: Column) -> None:
        """Raise an error if too many tags are missing, or belong to another tagset."""
        counts = Counter(
            dict(zip(tags.names, np.bincount(tags.paths.array()).tolist(), strict=True))
        )
        if counts[None] + counts[""] > _MOST_UNKNOWN * counts.total():
            raise IndicHmmError("The chunker needs tagged words. Run a tagger first.")
        # Every tagger may give X, to a word in a script that it never learned.
        known = {*self.tags, FOREIGN_TAGS.get(self.tagset or "", "X")}
        unknown = [t for t in counts if t and t not in known and not _is_in(t, self.tagset)]
        foreign = [tag for tag in unknown if any(_is_in(tag, tagset) for tagset in TAGSETS)]
        shares = [
            sum(counts[tag] for tag in some) / (counts.total() or 1) for some in (foreign, unknown)
        ]
        if shares[0] > _MOST_FOREIGN or shares[1] > _MOST_UNKNOWN:
            raise IndicHmmError(
                f"The chunker was trained on another tagset ({self.tagset or 'its own'}), and does "
                f"not know {', '.join(map(str, unknown[:5]))}. Use the tagger of the same model, "
                "or map the tags (nltk_ext.map_tags, indic-hmm convert --tagset)."
            )


def _without_strange(found: Column, batch: Batch) -> Column:
    """Take the words of an unknown language out of the chunks `found` for `batch`."""
    strange, own = batch.strange_words or {}, enumerate(chain.from_iterable(found.rows()))
    labels = (label if strange.get(token, True) else OUTSIDE for token, label in own)
    pairs = zip(found.rows(), regroup(labels, batch.words), strict=True)
    return Column.of_rows([x if x == old else chunks.convert(x, "bio", "bio") for old, x in pairs])


def _is_in(tag: str, tagset: str | None) -> bool:
    return bool(tagset and possible_upos(str(tag), tagset))


def _columns(
    training_set: TrainingSet,
    rows: list[tuple[Sentence, Labels]],
    options: Options,
    base: Labeller | None,
) -> dict[str, list[Labels]]:
    """Give the CRF's input columns. Word languages are read only if its features ask for them."""
    if options.method != "discriminative":
        return {}
    tags = {"tag": [tags for _, tags in rows]}
    is_asked = len(base.columns) > 1 if base else "languages" in str(options.features).split()
    if not (is_asked and "langs" in training_set.earlier):
        return tags
    own = replace(training_set, sentences=[sentence for sentence, _ in rows])
    return {"lang": own.predicted("langs", layer_of(own.sentences, "langs")).rows("langs")} | tags


def _training_tags(training_set: TrainingSet) -> list[Labels]:
    """Give each word one tag: the corpus's, or the tagger's if that is missing or ambiguous."""
    if not training_set.sentences:
        raise IndicHmmError("There is nothing to learn from: the corpus has no chunks.")
    rows = layer_of(training_set.sentences, "tags")
    gold: list[Labels] = [[tag if isinstance(tag, str) else None for tag in row] for row in rows]
    is_whole = "tags" not in training_set.earlier or all(map(all, gold))
    return gold if is_whole else training_set.predicted("tags", gold).rows("tags")


def _training_rows(
    training_set: TrainingSet, gold: list[Labels], *, with_errors: bool
) -> list[tuple[Sentence, Labels]]:
    """Pair each sentence with its tags.

    `with_errors` adds a third of the mistagged sentences again with their predicted tags, so that
    the chunker learns to survive a tagger's errors.
    """
    sentences = training_set.sentences
    if not with_errors:
        return list(zip(sentences, gold, strict=True))
    predicted = held_out_labels(training_set, gold, feature_sets.TAGGER)
    rows = []
    for index, (sentence, right, guessed) in enumerate(
        zip(sentences, gold, predicted, strict=True)
    ):
        rows.append((sentence, right))
        if guessed and guessed != right and index % 3 == 0:
            rows.append((sentence, list(guessed)))
    return rows
