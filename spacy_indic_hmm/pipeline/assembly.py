"""A whole pipeline from one model."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import spacy
from spacy.language import Language

from spacy_indic_hmm.estimators.options import choose, refuse_unknown
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.tasks import TASKS
from spacy_indic_hmm.tasks.tags.lexicon_files import read_lexicon

_OPTIONS = ("lexicon", "confidence", "overwrite", "join_genitives", "decoder", "beam")
_WITH_STOP_WORDS = ("en", "hi", "mr", "te", "bn", "ta", "kn", "ml", "gu", "ur", "pa", "or")
"""Not Nepali: as a word's language, ne marks a name."""


def assemble(
    name: StrPath,
    exclude: str | Iterable[str],
    disable: str | Iterable[str],
    options: Mapping[str, Any],
) -> Language:
    refuse_unknown(options, [*_OPTIONS, "exclude", "disable"])
    excluded, disabled = _components(exclude), _components(disable)
    card = storage.describe(name)
    tasks = [task for task in card["tasks"] if f"hmm_{task}" not in excluded]
    model = storage.load(name, tasks if excluded else None)
    if options.get("lexicon"):
        model = model.with_options(lexicon=read_lexicon(options["lexicon"]))
    identifiers = [task for task in card["tasks"] if task in TASKS and TASKS[task].layer == "langs"]
    languages = [label for task in identifiers for label in card["tasks"][task]["labels"]]
    nlp = _blank(str(card.get("language") or "xx"), languages)
    for factory in (f"hmm_{task}" for task in model if task in tasks):
        settings = nlp.get_factory_meta(factory).default_config or ()
        own = {k: v for k, v in options.items() if k in settings and k != "lexicon"}
        component: Any = nlp.add_pipe(factory, config={"pretrained": os.fspath(name), **own})
        component.hmm = model
        if factory in disabled:
            nlp.disable_pipe(factory)
    nlp.meta["license"] = card.get("licence", "")
    return nlp


def _components(names: str | Iterable[str]) -> list[str]:
    """As in `spacy.load`, names that are not ours, such as "parser", are passed over."""
    listed = [names] if isinstance(names, str) else list(names)
    for name in listed:
        if name in TASKS or name.startswith("hmm_"):
            choose("A component", name, [f"hmm_{task}" for task in TASKS])
    return listed


def _blank(language: str, word_languages: Iterable[str]) -> Language:
    # The card is data, and spaCy would import a module of whatever name it gives.
    known = language.isalpha() and len(language) <= 3
    tokenizer: dict[str, Any] = {"@tokenizers": "spacy_indic_hmm.Tokenizer.v1"}
    tokenizer["stop_words"] = [code for code in word_languages if code in _WITH_STOP_WORDS]
    config = {"nlp": {"tokenizer": tokenizer}}
    try:
        return spacy.blank(language if known else "xx", config=config)
    except ImportError:  # spaCy has no Assamese, for one.
        return spacy.blank("xx", config=config)
