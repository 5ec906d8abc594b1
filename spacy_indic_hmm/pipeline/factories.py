"""The entry points of our components.

spaCy imports this for every pipeline, so a component's code is imported only when it is added.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import wraps
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import get_lang_class

from spacy_indic_hmm.pipeline import languages, settings

Factory = Callable[..., Any]

_WITHOUT_NOUN_CHUNKS = ("xx", "bn", "gu", "hi", "kn", "ml", "mr", "ne", "ta", "te", "ur")


def factory(name: str, config: Any, **meta: Any) -> Callable[[Factory], Factory]:
    """Give a decorator that registers a function as the spaCy factory called `name`.

    The fields of the dataclass `config` become the factory's settings, with their types and
    defaults. `meta` is passed on to `Language.factory`.
    """
    defaults = {one.name: one.default for one in fields(config) if one.default is not MISSING}

    def register(make: Factory) -> Factory:
        typed: Factory = wraps(config, assigned=(), updated=())(make)
        Language.factory(name, default_config=defaults, func=typed, **meta)
        return typed

    return register


@factory(
    "hmm_langid",
    settings.LanguageConfig,
    assigns=["token._.lang", "doc.spans"],
    default_score_weights={"lang_acc": 1.0},
)
def make_langid(nlp: Language, name: str, **given: Any) -> Any:
    """Make the language identifier called `name` in `nlp`, with the settings `given`."""
    from spacy_indic_hmm.pipeline.langid import LanguagePipe

    return LanguagePipe(nlp, name, **given)


@factory(
    "hmm_tagger",
    settings.TaggerConfig,
    assigns=["token.tag", "token.pos"],
    default_score_weights={"tag_acc": 1.0, "pos_acc": 0.0},
)
def make_tagger(nlp: Language, name: str, **given: Any) -> Any:
    """Make the tagger called `name` in `nlp`, with the settings `given`."""
    from spacy_indic_hmm.pipeline.tagger import TaggerPipe

    return TaggerPipe(nlp, name, **given)


@factory(
    "hmm_chunker",
    settings.ChunkerConfig,
    assigns=["doc.spans"],
    requires=["token.tag"],
    default_score_weights={"spans_chunks_f": 1.0, "spans_chunks_p": 0.0, "spans_chunks_r": 0.0},
)
def make_chunker(nlp: Language, name: str, **given: Any) -> Any:
    """Make the chunker called `name` in `nlp`, with the settings `given`."""
    from spacy_indic_hmm.pipeline.chunker import ChunkerPipe

    return ChunkerPipe(nlp, name, **given)


@factory(
    "hmm_morphologizer",
    settings.MorphologizerConfig,
    assigns=["token.morph"],
    default_score_weights={"morph_acc": 1.0, "morph_per_feat": None},
)
def make_morphologizer(nlp: Language, name: str, **given: Any) -> Any:
    """Make the morphologizer called `name` in `nlp`, with the settings `given`."""
    from spacy_indic_hmm.pipeline.morphology import MorphologizerPipe

    return MorphologizerPipe(nlp, name, **given)


@factory(
    "hmm_lemmatizer",
    settings.LemmatizerConfig,
    assigns=["token.lemma"],
    default_score_weights={"lemma_acc": 1.0},
)
def make_lemmatizer(nlp: Language, name: str, **given: Any) -> Any:
    """Make the lemmatizer called `name` in `nlp`, with the settings `given`."""
    from spacy_indic_hmm.pipeline.morphology import LemmatizerPipe

    return LemmatizerPipe(nlp, name, **given)


@factory(
    "hmm_ner",
    settings.EntityConfig,
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_ner(nlp: Language, name: str, **given: Any) -> Any:
    """Make the entity recognizer called `name` in `nlp`, with the settings `given`."""
    from spacy_indic_hmm.pipeline.ner import EntityPipe

    return EntityPipe(nlp, name, **given)


@factory(
    "hmm_parser",
    settings.ParserConfig,
    assigns=["token.dep", "token.head", "token.is_sent_start", "doc.sents"],
    default_score_weights={"dep_uas": 0.5, "dep_las": 0.5, "dep_las_per_type": None},
)
def make_parser(nlp: Language, name: str, **given: Any) -> Any:
    """Make the dependency parser called `name` in `nlp`, with the settings `given`."""
    from spacy_indic_hmm.pipeline.parser import ParserPipe

    return ParserPipe(nlp, name, **given)


@factory(
    "hmm_transliterator",
    settings.TransliteratorConfig,
    assigns=["token._.native", "token._.roman"],
    default_score_weights={"native_acc": 1.0},
)
def make_transliterator(nlp: Language, name: str, **given: Any) -> Any:
    """Make the transliterator called `name` in `nlp`, with the settings `given`."""
    from spacy_indic_hmm.pipeline.transliterator import TransliteratorPipe

    return TransliteratorPipe(nlp, name, **given)


@factory(
    "hmm_router",
    settings.RouterConfig,
    assigns=[
        *("doc._.language", "token._.lang", "token.tag", "token.pos", "doc.spans", "token.morph"),
        *("token.lemma", "doc.ents", "token.ent_iob", "token.ent_type", "token.dep", "token.head"),
    ],
)
def make_router(nlp: Language, name: str, **given: Any) -> Any:
    """Make the router called `name` in `nlp`, with the settings `given`."""
    from spacy_indic_hmm.pipeline.router import RouterPipe

    return RouterPipe(nlp, name, **given)


@Language.component("hmm_merge_noun_chunks", requires=["doc.spans"], retokenizes=True)
def merge_noun_chunks(doc: Doc) -> Doc:
    """Merge each noun chunk of `doc` into one token, in place."""
    from spacy_indic_hmm.pipeline import noun_chunks

    return noun_chunks.merge_noun_chunks(doc)


@Language.component("hmm_textacy_labels", requires=["token.dep"], assigns=["token.dep"])
def use_textacy_labels(doc: Doc) -> Doc:
    """Rename `obj` in `doc` as `dobj`, and a negation as `neg`. textacy knows only those names."""
    from spacy_indic_hmm.pipeline import parser

    return parser.use_textacy_labels(doc)


def _noun_chunks(doclike: Any) -> Any:
    import spacy_indic_hmm.pipeline.noun_chunks as module  # Quicker than `from`, once loaded.

    return module.noun_chunks(doclike)


# With `source=` and `n_process`, Docs are rebuilt on a vocabulary that no chunker ever sees. That
# vocabulary can get a noun chunk iterator only from the language's defaults, so it is set there.
_language: Any
for _language in (*map(get_lang_class, _WITHOUT_NOUN_CHUNKS), languages.Odia, languages.Punjabi):
    if _language.Defaults is Language.Defaults:  # As for xx. All languages share that base class.
        _language.Defaults = type("Defaults", (Language.Defaults,), {})
    _defaults = _language.Defaults
    _defaults.syntax_iterators = {"noun_chunks": _noun_chunks, **_defaults.syntax_iterators}
