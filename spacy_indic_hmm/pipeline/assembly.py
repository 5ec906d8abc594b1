"""Build a whole spaCy pipeline from one model, or from the router."""

import os
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

import spacy
from spacy.language import Language
from spacy.util import dict_to_dot, dot_to_dict
from spacy.vocab import Vocab

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose, refuse_unknown
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import bundled, storage
from spacy_indic_hmm.routing.opening import refuse_choices
from spacy_indic_hmm.routing.router import CHOICES, ROUTED_TASKS
from spacy_indic_hmm.tasks import TASKS
from spacy_indic_hmm.tasks.tags.lexicon_files import read_lexicon
from spacy_indic_hmm.text.function_words import FUNCTION_WORDS

Names = str | Iterable[str]

_ROUTER = "hmm_router"
_OPTIONS = ("lexicon", "confidence", "overwrite", "join_genitives", "decoder", "beam")
_TO_LEAVE_OUT = {"tagger": ("tagger", "chunker")}
"""The chunker cannot run without tags."""
_TO_ENABLE = {"parser": ("tagger", "chunker", "parser"), "chunker": ("tagger", "chunker")}
"""In spaCy, noun chunks come from the parser, so enabling "parser" enables our chunker too."""


def assemble(
    name: StrPath,
    exclude: Names,
    disable: Names,
    enable: Names,
    options: Mapping[str, Any],
    vocab: Vocab | bool = True,
    config: Mapping[str, Any] | None = None,
) -> Language:
    """Build the pipeline that `spacy_indic_hmm.load` returns.

    `name` is "auto", a bundled model's name or a model file's path. `exclude`, `disable` and
    `enable` name components, and `vocab` and `config` are as in `spacy.load`. Each of the `options`
    goes to the components that have a setting of that name.
    """
    refuse_unknown(options, [*_OPTIONS, *CHOICES, "exclude", "disable", "enable"])
    excluded, disabled = _tasks(exclude, _TO_LEAVE_OUT), _tasks(disable, _TO_LEAVE_OUT)
    if enable := [enable] if isinstance(enable, str) else list(enable):
        enabled = _tasks(enable, _TO_ENABLE)
        if both := enabled & disabled:
            raise IndicHmmError(f"hmm_{min(both)} is both enabled and disabled. Drop one.")
        disabled = TASKS.keys() - enabled
    parts = _Parts(vocab, dot_to_dict(dict_to_dot(dict(config or {}))))
    if name == bundled.AUTO:
        return _routed(parts, excluded | disabled, options)
    refuse_choices(name, {key: options.get(key) for key in CHOICES})
    return _of_model(parts, name, excluded, disabled, options)


class _Parts(NamedTuple):
    """Makes a pipeline's parts with the user's `vocab`, and with the overrides in `config`."""

    vocab: Vocab | bool
    config: dict[str, Any]

    def blank(self, language: str, word_languages: Iterable[str]) -> Language:
        # The language comes from the model file, and spaCy would import a module of any name.
        known = language.isalpha() and len(language) <= 3
        tokenizer: dict[str, Any] = {"@tokenizers": "spacy_indic_hmm.Tokenizer.v1"}
        tokenizer["stop_words"] = [code for code in word_languages if code in FUNCTION_WORDS]
        config = {key: value for key, value in self.config.items() if key != "components"}
        own = config.get("nlp", {})
        config["nlp"] = own | {"tokenizer": tokenizer | own.get("tokenizer", {})}
        try:
            return spacy.blank(language if known else "xx", vocab=self.vocab, config=config)
        except ImportError:  # spaCy has no Assamese, for one.
            return spacy.blank("xx", vocab=self.vocab, config=config)

    def add(self, nlp: Language, factory: str, settings: Mapping[str, Any]) -> Any:
        overrides = self.config.get("components", {}).get(factory, {})
        return nlp.add_pipe(factory, config={**settings, **overrides})


def _routed(parts: _Parts, left_out: Collection[str], options: Mapping[str, Any]) -> Language:
    """The router is one component, so a disabled task is left out like an excluded one."""
    settings = {key: value for key, value in options.items() if key != "lexicon"}
    if (languages := options.get("languages")) is not None:
        settings["languages"] = [languages] if isinstance(languages, str) else sorted(languages)
    if isinstance(detector := settings.pop("detector", None), str | os.PathLike):
        settings["detector"] = os.fspath(detector)
    settings["tasks"] = [task for task in ROUTED_TASKS if task not in left_out]
    nlp = parts.blank("xx", FUNCTION_WORDS)
    parts.add(nlp, _ROUTER, settings).start(detector, options.get("lexicon"))
    return nlp


def _of_model(
    parts: _Parts,
    name: StrPath,
    excluded: Collection[str],
    disabled: Collection[str],
    options: Mapping[str, Any],
) -> Language:
    card = storage.describe(name)
    if options.get("lexicon"):  # A word list may add a recognizer, but only to a whole model.
        model = storage.load(name).with_options(lexicon=read_lexicon(options["lexicon"]))
    else:
        kept = [task for task in card["tasks"] if task not in excluded]
        model = storage.load(name, kept if excluded else None)
    identifiers = [task for task in card["tasks"] if task in TASKS and TASKS[task].layer == "langs"]
    languages = [label for task in identifiers for label in card["tasks"][task]["labels"]]
    nlp = parts.blank(str(card.get("language") or "xx"), languages)
    for task in (task for task in model if task not in excluded):
        settings = nlp.get_factory_meta(factory := f"hmm_{task}").default_config or ()
        own = {k: v for k, v in options.items() if k in settings and k != "lexicon"}
        parts.add(nlp, factory, {"pretrained": os.fspath(name), **own}).hmm = model
        if task in disabled:
            nlp.disable_pipe(factory)
    return nlp


def _tasks(names: Names, stand_for: Mapping[str, Iterable[str]]) -> set[str]:
    """Give the tasks for component `names`, which may be ours ("hmm_ner") or spaCy's ("ner").

    As in `spacy.load`, other names, such as "tok2vec", are ignored.
    """
    tasks = set[str]()
    for name in [names] if isinstance(names, str) else names:
        if name == _ROUTER:
            tasks.update(TASKS)
        elif name.startswith("hmm_"):
            choose("A component", name, [f"hmm_{task}" for task in TASKS])
        tasks.update(stand_for.get(name, [name.removeprefix("hmm_")]))
    return tasks & TASKS.keys()
