"""The phrase chunker."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.corpus import chunks
from spacy_indic_hmm.corpus.chunks import OUTSIDE, Chunk
from spacy_indic_hmm.corpus.sentence import Labels, Sentence
from spacy_indic_hmm.corpus.tagsets import TAGSETS, detect_tagset, possible_upos
from spacy_indic_hmm.corpus.tagsets.tables import FOREIGN_TAGS
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.dataset import Dataset
from spacy_indic_hmm.estimators.labeller import Labeller, Recipe
from spacy_indic_hmm.estimators.options import Options
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks import chunk_scheme, feature_sets, phrases, task
from spacy_indic_hmm.tasks.chunk_scheme import ChunkScheme
from spacy_indic_hmm.tasks.folds import held_out_labels
from spacy_indic_hmm.trellis.paths import Paths

# Tags are taken to be of another tagset beyond these shares. Tagsets have names in common, and a
# corpus may have a stray tag, so neither can be 0.
_MOST_FOREIGN = 0.2
_MOST_UNKNOWN = 0.5


class Chunker:
    def __init__(
        self, labeller: Labeller, scheme: ChunkScheme, tags: Collection[str], tagset: str | None
    ) -> None:
        """`tags` are those that it was trained with."""
        self.labeller, self.scheme, self.tags, self.tagset = labeller, scheme, set(tags), tagset
        self._names = tuple(map(chunk_scheme.bare, labeller.labels))
        self.labels = chunk_scheme.phrase_labels(labeller.labels)

    @classmethod
    def train(
        cls,
        sentences: Sequence[Sentence],
        options: Mapping[str, Any],
        base: "Chunker | None" = None,
    ) -> "Chunker":
        old = base.labeller if base else None
        own = {name: options[name] for name in chunk_scheme.NAMES if name in options}
        common = {name: value for name, value in options.items() if name not in own}
        settings = task.options_for(common, old, task.NOISY_RATE)
        scheme = (base.scheme if base else ChunkScheme.usual(settings.method)).updated(own)
        if base and scheme != base.scheme.updated({"tag_errors": scheme.tag_errors}):
            raise IndicHmmError("A base chunker keeps its own encoding, observation and states.")
        sentences = [sentence for sentence in sentences if any(sentence.chunks or ())]
        counts = _count_tags(sentences)
        if base:
            base.check_tags(task.layer(sentences, "tags"))
        rows = _training_rows(sentences, with_errors=scheme.tag_errors and not base)
        tags = [tags for _, tags in rows]
        data = Dataset(
            [scheme.observe(sentence.words, tags) for sentence, tags in rows],
            [scheme.states(sentence.chunks or [], tags) for sentence, tags in rows],
            {"tag": tags} if settings.method == "discriminative" else {},
            # With this label every sentence has a well-formed path, however small the corpus.
            old.labels if old else (OUTSIDE,),
        )
        labeller = Labeller.train(
            data, Recipe(settings, feature_sets.CHUNKER, scheme.grammar()), old
        )
        if base:
            return cls(labeller, scheme, {*base.tags, *counts}, base.tagset)
        return cls(labeller, scheme, counts, detect_tagset(counts))

    def label(self, sentences: list[list[str]], tags: Sequence[Sequence[Any]]) -> list[list[str]]:
        """The decoder's own labels, in the scheme's encoding."""
        return self._decode(sentences, tags).named(self._names)

    def chunk(self, sentences: list[list[str]], tags: Sequence[Sequence[Any]]) -> list[list[Chunk]]:
        return list(map(chunks.decode, self.label(sentences, tags)))

    def bio(self, sentences: list[list[str]], tags: Sequence[Sequence[Any]]) -> list[list[str]]:
        if self.scheme.label_on != "every":
            return [chunks.convert(labels, "bio", "bio") for labels in self.label(sentences, tags)]
        paths, (table, names) = self._decode(sentences, tags), self._bio_table
        return paths.relabelled(table[paths.pairs(len(self._names))]).named(names)

    def _decode(self, sentences: list[list[str]], tags: Sequence[Sequence[Any]]) -> Paths:
        layer = [labels if type(labels) is list else list(labels) for labels in tags]
        observed = list(map(self.scheme.observe, sentences, layer))
        return self.labeller.decode(observed, (layer,) if self.labeller.columns else ())

    @cached_property
    def _bio_table(self) -> tuple[NDArray[np.int32], tuple[str, ...]]:
        """Where every token names its phrase, a label and the one before decide its BIO label."""
        numbers: dict[str, int] = {}
        number: Memo[tuple[str, str], int] = Memo(
            lambda pair: numbers.setdefault(chunks.convert(pair, "bio", "bio")[1], len(numbers))
        )
        pairs = product((*self._names, OUTSIDE), self._names)
        return np.fromiter(map(number.__getitem__, pairs), np.int32), tuple(numbers)

    def upos(self, words: Iterable[str], tags: Iterable[str | None]) -> Labels:
        return [phrases.word_class(*pair, self.tagset) for pair in zip(words, tags, strict=True)]

    def join_genitives(self, spans: list[Chunk], words: list[str], tags: Labels) -> list[Chunk]:
        return phrases.join_genitives(spans, words, self.upos(words, tags))

    def check_tags(self, tags: Sequence[Sequence[str | None]]) -> None:
        """Refuse to guess from missing tags, or from those of another tagset."""
        if self.tags.issuperset(chain.from_iterable(tags)):
            return
        counts = Counter(chain.from_iterable(tags))
        if counts[None] + counts[""] > _MOST_UNKNOWN * counts.total():
            raise IndicHmmError("The chunker needs tagged words. Run a tagger first.")
        # Every tagger may give X, to a word in a script that it never learned.
        known = {*self.tags, FOREIGN_TAGS.get(self.tagset or "", "X")}
        unknown = [t for t in counts if t and t not in known and not _is_in(t, self.tagset)]
        foreign = [tag for tag in unknown if any(_is_in(tag, tagset) for tagset in TAGSETS)]
        shares = [sum(counts[tag] for tag in some) / counts.total() for some in (foreign, unknown)]
        if shares[0] > _MOST_FOREIGN or shares[1] > _MOST_UNKNOWN:
            raise IndicHmmError(
                f"The chunker was trained on another tagset ({self.tagset or 'its own'}), and does "
                f"not know {', '.join(map(str, unknown[:5]))}. Use the tagger of the same model, "
                "or map the tags (nltk_ext.map_tags, indic-hmm convert --tagset)."
            )


def _is_in(tag: str, tagset: str | None) -> bool:
    return bool(tagset and possible_upos(str(tag), tagset))


def _count_tags(sentences: Sequence[Sentence]) -> Counter[str]:
    if not sentences:
        raise IndicHmmError("There is nothing to learn from: the corpus has no chunks.")
    counts = Counter(tag for tags in task.layer(sentences, "tags") for tag in tags if tag)
    if not counts:
        raise IndicHmmError("A chunker learns from tagged words, but the corpus has no tags.")
    return counts


def _training_rows(
    sentences: Sequence[Sentence], *, with_errors: bool
) -> list[tuple[Sentence, Labels]]:
    """Each sentence with its tags. Of those that a tagger errs in, a third recur with its tags."""
    gold = task.layer(sentences, "tags")
    if not with_errors:
        return list(zip(sentences, gold, strict=True))
    words = [sentence.words for sentence in sentences]
    predicted = held_out_labels(words, gold, Recipe(Options(), feature_sets.TAGGER))
    rows = []
    for index, (sentence, right, guessed) in enumerate(
        zip(sentences, gold, predicted, strict=True)
    ):
        rows.append((sentence, right))
        if guessed and guessed != right and index % 3 == 0:
            rows.append((sentence, list(guessed)))
    return rows
