"""A model together with what its user asks of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.tasks import storage
from spacy_indic_hmm.tasks.model import TASKS
from spacy_indic_hmm.tasks.tagger import Tagged, Tagger

T = TypeVar("T")

BATCH_WORDS = 4000
"""Enough to hide the cost of a call, and little enough to stay in the processor's cache."""


@dataclass(frozen=True)
class Request:
    """Plain values, so that another process can build the same `Labelling`. See docs/cli.md."""

    model: str
    tasks: Sequence[str] | None = None
    lexicon: Mapping[str, str] | None = None
    decoding: Mapping[str, Any] = field(default_factory=dict)
    tagset: str | None = None
    confidence: bool = False
    keep_tags: bool = False
    overwrite_languages: bool = False
    nbest: int | None = None


class Labelling:
    def __init__(self, request: Request) -> None:
        for name in request.tasks or ():
            choose("A task", name, TASKS)
        model = storage.load(request.model, request.tasks or TASKS)
        model = model.with_decoding(**request.decoding)
        self.model = model.with_lexicon(request.lexicon) if request.lexicon else model
        self.request, self.tasks = request, request.tasks or model.tasks
        asked = request.tagset or request.confidence or request.nbest
        for name in {*self.tasks, *["tagger"] * bool(asked)} - set(model.tasks):
            storage.load(request.model).need(name)
            raise IndicHmmError("--tagset, --confidence and --nbest need tagger among --tasks.")
        if request.tagset:
            self._tagger.in_tagset([], Tagged([], [], None), request.tagset)  # Fails early.

    @property
    def _tagger(self) -> Tagger:
        tagger: Tagger = self.model.need("tagger")
        return tagger

    @property
    def roles(self) -> list[str]:
        """The columns of a table that `label` fills."""
        tags = "tagger" in self.tasks
        tagset = tags and (self.request.tagset or self._tagger.tagset)
        filled = {
            "lang": "langid" in self.tasks,
            "tag": tags,
            "upos": tags and self._tagger.upos.is_known and tagset != "upos",
            "chunk": "chunker" in self.tasks,
            "confidence": self.request.confidence,
        }
        return [role for role, is_filled in filled.items() if is_filled]

    def label(self, batch: Sequence[Sentence]) -> None:
        """Fill in the sentences, in place."""
        self._label_languages(batch)
        self._label_rest(batch, self.request.keep_tags)

    def alternatives(self, sentence: Sentence) -> list[tuple[Sentence, float]]:
        """Copies with each of the best tag sequences, and the log probability of each."""
        self._label_languages([sentence])
        best = self._tagger.nbest(sentence.words, self.request.nbest or 1, sentence.langs)
        copies = [replace(sentence, tags=list(tags), upos=None, chunks=None) for tags, _ in best]
        self._label_rest(copies, keep=True)
        return [(copy, score) for copy, (_, score) in zip(copies, best, strict=True)]

    def _label_languages(self, batch: Sequence[Sentence]) -> None:
        if "langid" in self.tasks:
            for sentence in batch if self.request.overwrite_languages else ():
                sentence.langs = None
            self.model.label(batch, tasks=["langid"])

    def _label_rest(self, batch: Sequence[Sentence], keep: bool) -> None:
        if "tagger" not in self.tasks:
            unchunked = [s for s in batch if not (keep and s.chunks)]
            self.model.label(unchunked, tasks={"chunker"} & set(self.tasks))
            return
        words = [sentence.words for sentence in batch]
        tagged = self._tag(batch, words, keep)
        tagset = self.request.tagset
        shown: Sequence[Any] = (
            self._tagger.in_tagset(words, tagged, tagset) if tagset else tagged.tags
        )
        has_upos = self._tagger.upos.is_known
        for place, sentence in enumerate(batch):
            tags, upos = shown[place], tagged.upos[place] if has_upos else sentence.upos
            if keep:
                tags = tags if self.request.nbest else _filled(sentence.tags, tags)
                upos = upos and _filled(sentence.upos, upos)
            sentence.tags, sentence.upos = tags, upos
            sentence.confidence = tagged.confidence[place] if tagged.confidence else None
        if self.model.chunker and "chunker" in self.tasks:
            # The chunker knows the model's own tags, whatever tagset is shown.
            found: Sequence[Any] = self.model.chunker.bio(words, tagged.tags)
            for sentence, chunks in zip(batch, found, strict=True):
                sentence.chunks = sentence.chunks if keep and sentence.chunks else chunks

    def _tag(self, batch: Sequence[Sentence], words: list[list[str]], keep: bool) -> Tagged:
        has_languages = not self.request.overwrite_languages or "langid" in self.tasks
        return self._tagger.label(
            words,
            _layer(batch, "langs") if has_languages else None,
            tags=_layer(batch, "tags") if keep else None,
            upos=_layer(batch, "upos") if keep else None,
            confidence=self.request.confidence,
        )


def _layer(batch: Sequence[Sentence], name: str) -> list[Labels | None] | None:
    layer = [getattr(sentence, name) for sentence in batch]
    return layer if any(layer) else None


def _filled(given: Labels | None, found: Labels) -> Labels:
    return [old or new for old, new in zip(given, found, strict=True)] if given else found


def batches(items: Iterable[tuple[T, int]], size: int = BATCH_WORDS) -> Iterator[list[T]]:
    """Group items, each of which comes with its weight, until a group weighs `size`."""
    batch: list[T] = []
    total = 0
    for item, weight in items:
        batch.append(item)
        total += weight
        if total >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
