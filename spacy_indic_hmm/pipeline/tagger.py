"""The `hmm_tagger` component."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from spacy.attrs import POS, TAG
from spacy.scorer import Scorer
from spacy.strings import get_string_id
from spacy.tokens import Doc, Token
from spacy.training import Example

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.dataset import Keys
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.pipeline import docs
from spacy_indic_hmm.pipeline.batch import Batch
from spacy_indic_hmm.pipeline.component import Component, claim_extension
from spacy_indic_hmm.tasks import task, upos
from spacy_indic_hmm.tasks.model import Model
from spacy_indic_hmm.tasks.tagger import Tagged, Tagger
from spacy_indic_hmm.tasks.user_files import Lexicon, read_lexicon

_SPACE_TAG, _SPACE_POS = "_SP", "SPACE"
"""As in spaCy's own pipelines."""

_ids: Memo[tuple[str | None, ...], Keys] = Memo(
    lambda labels: np.array([get_string_id(label or "") for label in labels], dtype=np.uint64),
    size=100,
)
# A Doc does not know its pipeline, only its vocabulary. So that and the extension are the key.
_taggers: "WeakValueDictionary[tuple[int, str], TaggerPipe]" = WeakValueDictionary()


class TaggerPipe(Component):
    task = "tagger"
    layers = ("tags", "upos")

    def register(self) -> None:
        name = self.cfg["extension"]
        getter, setter = partial(_confidence, name), partial(docs.set_token_value, name)
        claim_extension(Token, name, getter, setter=setter)
        _taggers[id(self.vocab), name] = self

    def add_lexicon(self, lexicon: Lexicon) -> None:
        """Keep to a word list from now on. It is saved with the pipeline."""
        self.hmm = self.hmm.with_lexicon(read_lexicon(lexicon))

    def configured(self, model: Model) -> Model:
        """A saved model already holds the config's word list, whose file may be gone."""
        source = json.dumps(self.cfg["lexicon"], sort_keys=True, default=str)
        mark = hashlib.sha256(source.encode()).hexdigest()
        if self.cfg["lexicon"] and model.card.get("lexicon_setting") != mark:
            model = model.with_lexicon(read_lexicon(self.cfg["lexicon"]))
            model = replace(model, card=model.card | {"lexicon_setting": mark})
        return super().configured(model)

    @property
    def reads(self) -> tuple[int, ...]:
        return () if self.cfg["overwrite"] else (TAG, POS)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if isinstance(self.cfg["lexicon"], dict):
            _check_config_holds(self.cfg["lexicon"])
        super().to_disk(path, exclude=exclude)

    def read(self, doc: Doc) -> Iterable[Sentence]:
        return docs.from_doc(doc, extension=self.cfg["lang_extension"])

    def tasks_to_train(self, sentences: Sequence[Sentence]) -> list[str]:
        return ["langid", "tagger"] if task.has_layer(sentences, "langs") else ["tagger"]

    def annotate(self, batch: Batch) -> None:
        self.set_annotations(batch, self.predict(batch))

    def predict(self, batch: Batch) -> Tagged:
        tagger: Tagger = self.hmm.need("tagger")
        keep = not self.cfg["overwrite"]
        return tagger.label(
            batch.sentences,
            batch.extension(self.cfg["lang_extension"]) if tagger.langid else None,
            tags=batch.given(TAG) if keep else None,
            upos=batch.given(POS) if keep else None,
            confidence=self.cfg["confidence"],
        )

    def set_annotations(self, batch: Batch, tagged: Tagged) -> None:
        tagger: Tagger = self.hmm.need("tagger")
        for vocab in {doc.vocab for doc in batch.docs}:
            _taggers[id(vocab), self.cfg["extension"]] = self
            for label in (*tagger.names, _SPACE_TAG):
                vocab.strings.add(label, allow_transient=False)  # type: ignore[call-arg]
        layers = {TAG: (_ids[tagger.names][tagged.paths.array()], _SPACE_TAG)}
        if tagger.upos.is_known:
            layers[POS] = _ids[upos.NAMES][tagged.upos_numbers], _SPACE_POS
        values: Any = np.column_stack(
            [self._column(batch, key, *layer) for key, layer in layers.items()]
        )
        attributes: list[int | str] = list(layers)
        for doc, (start, end) in zip(batch.docs, pairwise(batch.edges), strict=True):
            if doc.user_data:
                docs.clear_token_values(doc, self.cfg["extension"])
            if start < end:
                doc.from_array(attributes, values[start:end])
        if tagged.confidence:
            for doc, chances in zip(batch.docs, batch.by_doc(tagged.confidence), strict=True):
                docs.set_token_values(doc, self.cfg["extension"], chances)

    def _column(self, batch: Batch, attribute: int, found: Keys, space: str) -> Keys:
        column = np.full(batch.edges[-1], get_string_id(space), dtype=np.uint64)
        column[batch.kept] = found
        if self.cfg["overwrite"]:
            return column
        return np.where(batch.column(attribute) == 0, column, batch.column(attribute))

    def add_confidence(self, doc: Doc) -> None:
        """Store the probability of the tag that each token now has."""
        batch, tagger = Batch([doc], [TAG]), self.hmm.need("tagger")
        languages = batch.extension(self.cfg["lang_extension"])
        chances = tagger.probability_of(batch.sentences, batch.labels(TAG), languages)
        docs.set_token_values(doc, self.cfg["extension"], batch.by_doc(chances)[0])

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        examples = list(examples)
        return Scorer.score_token_attr(examples, "tag") | Scorer.score_token_attr(
            examples, "pos", missing_values={0}
        )


def _check_config_holds(phrases: Iterable[str]) -> None:
    """A config file would cut these keys or run them together, and the pipeline would not open."""
    for phrase in map(str, phrases):
        if set(phrase) & set("=:\r\n") or phrase != phrase.strip():
            raise IndicHmmError(
                f"A saved spaCy config cannot hold the word list's entry {phrase!r:.60}: it has =, "
                "a colon, a line break or blanks around it. Give the list as a file, or with the "
                "component's add_lexicon."
            )


def _confidence(extension: str, token: Token) -> float | None:
    """Computed for the whole Doc when a token is first asked."""
    if token.tag and not token.is_space and docs.token_value(extension, token) is None:
        pipe = _taggers.get((id(token.vocab), extension))
        if pipe:
            pipe.add_confidence(token.doc)
    value: float | None = docs.token_value(extension, token)
    return value
