"""A user's own models: trained, adapted, or given a word list, each with a true card."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.tagsets import detect_tagset
from spacy_indic_hmm.errors import IndicHmmWarning
from spacy_indic_hmm.tasks import storage
from spacy_indic_hmm.tasks.model import Model
from spacy_indic_hmm.tasks.training import train
from spacy_indic_hmm.tasks.user_files import read_lexicon


def trained(sentences: Iterable[Sentence], options: Mapping[str, Any]) -> Model:
    """Call `train`, and say if its base model has another tagset than the sentences."""
    if "base" not in options:
        return train(sentences, **options)
    base = storage.load(options["base"])
    if base.tagger and base.tagger.tagset and "tagger" in options.get("tasks", ["tagger"]):
        sentences = _compared(sentences, base.tagger.tagset, options.get("layer"))
    return train(sentences, **{**options, "base": base})


def _compared(sentences: Iterable[Sentence], tagset: str, layer: str | None) -> Iterator[Sentence]:
    corpus = list(sentences)
    has_upos = any(sentence.upos for sentence in corpus)
    takes_upos = layer == "upos" or (layer is None and tagset == "upos" and has_upos)
    own = (tag for s in corpus for tag in (s.upos if takes_upos else s.tags or s.upos) or ())
    if (found := detect_tagset(own)) not in (None, tagset):
        message = f"The corpus's tags look like {found}, but the base model's are {tagset}."
        cure = f"Unless you want both in one model, add --tagset {tagset}."
        warnings.warn(f"{message} {cure}", IndicHmmWarning, stacklevel=2)
    yield from corpus


def amended(base: str, lexicon: str | None = None, **decoding: Any) -> Model:
    """A model with a word list or another decoder, and its weights as they were."""
    model = storage.load(base).with_decoding(**decoding)
    if lexicon:
        model = model.with_lexicon(read_lexicon(lexicon))
    # The scores were measured without these changes.
    card = {key: value for key, value in model.card.items() if key != "scores"}
    return replace(model, card={**card, "base": card.get("name") or Path(base).stem})


def card_with(card: Mapping[str, Any], fields: Mapping[str, str]) -> dict[str, Any]:
    """Add the user's fields. A licence of theirs does not lift the base model's."""
    new = {**card, **fields}
    if card.get("licence") not in (None, new.get("licence")):
        new["licence"] += f"; its base {card.get('base')}: {card['licence']}"
    return new
