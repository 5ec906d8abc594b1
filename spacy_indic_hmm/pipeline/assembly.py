"""A whole pipeline from one model."""

import os
from collections.abc import Mapping
from typing import Any

import spacy
from spacy.language import Language

from spacy_indic_hmm.estimators.options import refuse_unknown
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.tasks.tags.lexicon_files import read_lexicon

_OPTIONS = ("lexicon", "confidence", "overwrite", "join_genitives", "decoder", "beam")


def assemble(name: StrPath, options: Mapping[str, Any]) -> Language:
    refuse_unknown(options, _OPTIONS)
    model = storage.load(name)
    if options.get("lexicon"):
        model = model.with_options(lexicon=read_lexicon(options["lexicon"]))
    nlp = _blank(str(model.card.get("language") or "xx"))
    for task in model:
        factory = f"hmm_{task}"
        settings = nlp.get_factory_meta(factory).default_config or ()
        own = {k: v for k, v in options.items() if k in settings and k != "lexicon"}
        component: Any = nlp.add_pipe(factory, config={"pretrained": os.fspath(name), **own})
        component.hmm = model
    nlp.meta["license"] = model.card.get("licence", "")
    return nlp


def _blank(language: str) -> Language:
    # The card is data, and spaCy would import a module of whatever name it gives.
    known = language.isalpha() and len(language) <= 3
    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy_indic_hmm.Tokenizer.v1"}}}
    try:
        return spacy.blank(language if known else "xx", config=config)
    except ImportError:  # spaCy has no Punjabi, for one.
        return spacy.blank("xx", config=config)
