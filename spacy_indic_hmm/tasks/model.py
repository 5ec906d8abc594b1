"""A model: one task or several, and the card that says where they came from."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from spacy_indic_hmm.corpus.chunks import encode
from spacy_indic_hmm.corpus.sentence import Sentence, completed
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.dataset import Keys
from spacy_indic_hmm.estimators.keys import hash_texts
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.tasks.chunker import Chunker
from spacy_indic_hmm.tasks.languages import LanguageIdentifier
from spacy_indic_hmm.tasks.tagger import Layer, Tagger
from spacy_indic_hmm.tasks.task import given_layer, set_layer

TASKS = ("langid", "tagger", "chunker")
"""In the order in which they run."""

_SHORTEST_FINGERPRINTED = 4
"""Shorter sentences recur by chance."""


@dataclass(frozen=True, eq=False)
class Model:
    langid: LanguageIdentifier | None = None
    tagger: Tagger | None = None
    chunker: Chunker | None = None
    card: dict[str, Any] = field(default_factory=dict)
    fingerprints: Keys = field(default_factory=lambda: np.zeros(0, dtype=np.uint64))
    """Hashes of the training sentences, for telling when a test set is not held out."""

    @property
    def tasks(self) -> tuple[str, ...]:
        return tuple(name for name in TASKS if getattr(self, name))

    @property
    def labellers(self) -> dict[str, Labeller]:
        return {name: getattr(self, name).labeller for name in self.tasks}

    def need(self, name: str) -> Any:
        """Give one of `TASKS`, or say that the model lacks it."""
        if name not in self.tasks:
            raise IndicHmmError(
                f"The model {self.card.get('name', 'given')} has no {name}, only: "
                f"{', '.join(self.tasks)}. `indic-hmm models` lists what the bundled ones have."
            )
        return getattr(self, name)

    def only(self, name: str) -> "Model":
        """A copy with one task, and the language identifier if that is a tagger which needs it."""
        langid = self.tagger.langid if self.tagger and name == "tagger" else None
        tasks: dict[str, Any] = {"langid": langid, "tagger": None, "chunker": None}
        return replace(self, **tasks | {name: self.need(name)})

    def with_lexicon(self, entries: Mapping[str, str]) -> "Model":
        """A copy whose tagger keeps to these entries, besides any that it had."""
        old: Tagger = self.need("tagger")
        merged = {phrase: tag for phrase, tag in old.lexicon.items() if phrase not in entries}
        return replace(
            self, tagger=Tagger(old.labeller, old.upos, self.langid, merged | {**entries})
        )

    def with_decoding(self, **options: Any) -> "Model":
        """A copy with another `decoder` or `beam`."""
        if not any(value is not None for value in options.values()):
            return self
        new = {name: old.with_decoding(options) for name, old in self.labellers.items()}
        langid = self.langid and LanguageIdentifier(new["langid"])
        tagger, chunker = self.tagger, self.chunker
        return replace(
            self,
            langid=langid,
            tagger=tagger and Tagger(new["tagger"], tagger.upos, langid, tagger.lexicon),
            chunker=chunker
            and Chunker(new["chunker"], chunker.scheme, chunker.tags, chunker.tagset),
        )

    def label(
        self,
        sentences: Sequence[Sentence],
        *,
        tasks: Collection[str] = TASKS,
        confidence: bool = False,
    ) -> None:
        """Fill in a batch of sentences, in place. Languages that they have are used and kept."""
        if self.langid and "langid" in tasks:
            words, given = [s.words for s in sentences], given_layer(sentences, "langs")
            for sentence, found in zip(sentences, self.langid.label(words, given), strict=True):
                sentence.langs = completed(sentence.langs, found)
        own_tags = None
        if self.tagger and "tagger" in tasks:
            own_tags = self.tag(sentences, confidence=confidence)
        if self.chunker and "chunker" in tasks:
            self.chunk(sentences, own_tags)

    def tag(
        self,
        sentences: Sequence[Sentence],
        *,
        tags: Layer = None,
        upos: Layer = None,
        tagset: str | None = None,
        confidence: bool = False,
    ) -> list[list[str]]:
        """Tag in place, around any `tags` and `upos`. Whatever `tagset`, give the model's tags."""
        tagger: Tagger = self.need("tagger")
        words, languages = [s.words for s in sentences], given_layer(sentences, "langs")
        found = tagger.label(words, languages, tags=tags, upos=upos, confidence=confidence)
        shown = tagger.in_tagset(words, found, tagset) if tagset else found.tags
        set_layer(sentences, "tags", shown)
        set_layer(sentences, "confidence", found.confidence or [None] * len(words))
        if tagger.upos.is_known:
            set_layer(sentences, "upos", found.upos)
        return found.tags

    def chunk(
        self,
        sentences: Sequence[Sentence],
        own_tags: list[list[str]] | None = None,
        *,
        join_genitives: bool = False,
    ) -> None:
        """Chunk in place, from what `tag` gave or else from the sentences' tags."""
        chunker: Chunker = self.need("chunker")
        words = [sentence.words for sentence in sentences]
        tags: list[Any] = own_tags or [s.tags or s.upos or [None] * len(s.words) for s in sentences]
        if not own_tags:
            chunker.check_tags(tags)
        if join_genitives:
            joined = map(chunker.join_genitives, chunker.chunk(words, tags), words, tags)
            set_layer(sentences, "chunks", list(map(encode, joined, map(len, words))))
        else:
            set_layer(sentences, "chunks", chunker.bio(words, tags))

    def seen(self, sentences: Iterable[Sentence]) -> int:
        """How many of these sentences, of four words or more, the model was trained on."""
        return int(np.isin(fingerprints(sentences), self.fingerprints).sum())


def fingerprints(sentences: Iterable[Sentence]) -> Keys:
    long = (s.words for s in sentences if len(s.words) >= _SHORTEST_FINGERPRINTED)
    return hash_texts(map(" ".join, long))
