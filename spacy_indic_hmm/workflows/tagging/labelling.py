"""A model together with what its user asks of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.corpus.sentence import completed
from spacy_indic_hmm.corpus.tagsets import map_tags
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.tasks import storage
from spacy_indic_hmm.tasks.model import TASKS
from spacy_indic_hmm.tasks.tagger import Layer, Tagger
from spacy_indic_hmm.tasks.task import given_layer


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
    join_genitives: bool = False


class Labelling:
    def __init__(self, request: Request) -> None:
        for name in request.tasks or ():
            choose("A task", name, TASKS)
        model = storage.load(request.model, request.tasks or TASKS)
        model = model.with_decoding(**request.decoding)
        self.model = model.with_lexicon(request.lexicon) if request.lexicon else model
        self.request, self.tasks = request, request.tasks or model.tasks
        for name in set(self.tasks) - set(model.tasks):
            storage.load(request.model).need(name)  # The error names all that it has.
        if "tagger" not in self.tasks and (request.tagset or request.confidence or request.nbest):
            raise IndicHmmError("--tagset, --confidence and --nbest need the task tagger.")
        if request.tagset:
            self._tagger.check_mappable(request.tagset)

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
        keep = self.request.keep_tags
        if "tagger" in self.tasks:
            (self._label_around if keep else self._label_rest)(batch)
        elif "chunker" in self.tasks:
            bare = [s for s in batch if not (keep and s.chunks)]
            self.model.chunk(bare, join_genitives=self.request.join_genitives)

    def alternatives(self, sentence: Sentence) -> list[tuple[Sentence, float]]:
        """Copies with each of the best tag sequences, and the log probability of each."""
        self._label_languages([sentence])
        best = self._tagger.nbest(sentence.words, self.request.nbest or 1, sentence.langs)
        copies = [replace(sentence) for _ in best]
        self._label_rest(copies, tags=[list(tags) for tags, _ in best])
        return [(copy, score) for copy, (_, score) in zip(copies, best, strict=True)]

    def _label_languages(self, batch: Sequence[Sentence]) -> None:
        for sentence in batch if self.request.overwrite_languages else ():
            sentence.langs = None
        if "langid" in self.tasks:
            self.model.label(batch, tasks=["langid"])

    def _label_rest(
        self, batch: Sequence[Sentence], tags: Layer = None, upos: Layer = None
    ) -> None:
        """Decode around `tags` and `upos`."""
        request = self.request
        own_tags = self.model.tag(
            batch, tags=tags, upos=upos, tagset=request.tagset, confidence=request.confidence
        )
        if "chunker" in self.tasks:
            self.model.chunk(batch, own_tags, join_genitives=request.join_genitives)

    def _label_around(self, batch: Sequence[Sentence]) -> None:
        given = [replace(sentence) for sentence in batch]
        self._label_rest(batch, list(map(self._own_tags, given)), given_layer(given, "upos"))
        own = set(self._tagger.labels) if self.request.tagset else set()
        for old, new in zip(given, batch, strict=True):
            # Tags of the model's own have just been mapped to the tagset that was asked for.
            new.tags = completed(old.tags and [None if t in own else t for t in old.tags], new.tags)
            new.upos = completed(old.upos, new.upos)
            new.chunks = old.chunks or new.chunks

    def _own_tags(self, sentence: Sentence) -> Labels | None:
        """Given tags may be the model's, UD's, or those of the tagset that was asked for."""
        tagger, tagset = self._tagger, self.request.tagset
        if not sentence.tags or not tagset or tagset == "upos":
            return sentence.tags
        mapped = map_tags(sentence.words, sentence.tags, tagset, tagger.tagset or "upos")
        pairs = zip(sentence.tags, mapped, strict=True)
        return [tag if tag in tagger.labels else other or tag for tag, other in pairs]
