"""The settings of each component's config. spaCy checks a config against these types."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from spacy.language import Language

from spacy_indic_hmm.estimators.chunk_options import ChunkOptions
from spacy_indic_hmm.estimators.options import Options, TypedOptions
from spacy_indic_hmm.estimators.parsing.options import ParserOptions
from spacy_indic_hmm.teacher.options import TeacherOptions

_Config = TypeVar("_Config")


@dataclass(eq=False, repr=False)
class ComponentConfig:
    """The settings that all components have.

    `pretrained` names the model to run, and `base` the model that training starts from. Each is a
    bundled model's name or a file. `scorer` is a function that replaces the component's default
    scoring.
    """

    nlp: Language
    name: str
    pretrained: str | None = None
    base: str | None = None
    scorer: Callable[..., Any] | None = None


def _with_options(*sets: type[TypedOptions]) -> Callable[[type[_Config]], type[_Config]]:
    """Give a config class a setting for each option of `sets`, with None as its default."""

    def add_settings(config: type[_Config]) -> type[_Config]:
        for one in (one for options in sets for one in fields(options)):
            is_parsed = one.metadata["parse"] and not one.metadata["choices"]
            config.__annotations__[one.name] = Any if is_parsed else type(one.default) | None
            setattr(config, one.name, None)
        return config

    return add_settings


@dataclass(eq=False, repr=False)
@_with_options(Options, TeacherOptions)
class LabellerConfig(ComponentConfig):
    """Adds the options of docs/training.md. None means the model's value, or else the default."""

    unlabelled: Any = None
    teacher: str | None = None


@dataclass(eq=False, repr=False)
class LanguageConfig(LabellerConfig):
    """Languages go in `token._.<extension>`, and runs of one language in `doc.spans[spans_key]`.

    Without `overwrite`, a token that already has a language keeps it.
    """

    overwrite: bool = True
    extension: str = "lang"
    spans_key: str = "languages"


@dataclass(eq=False, repr=False)
class TaggerConfig(LabellerConfig):
    """The tagger's settings.

    `extension` names the token extension for a tag's probability. With `confidence` the probability
    is stored during tagging, and otherwise it is computed when first read. Without `overwrite`, a
    token that already has a tag keeps it. `lexicon` is a word list with tags, as a file or a dict.
    `lang_extension` names the token extension that holds each word's language. `layer` chooses
    which of the corpus's tags to train on: "tags" or "upos".
    """

    lexicon: Any = None
    layer: str | None = None
    overwrite: bool = True
    confidence: bool = False
    extension: str = "tag_confidence"
    lang_extension: str = "lang"


@dataclass(eq=False, repr=False)
@_with_options(ChunkOptions)
class ChunkerConfig(LabellerConfig):
    """Chunks go in `doc.spans[spans_key]`, and a chunk's head is `span._.<extension>`.

    `join_genitives` puts a possessor in one chunk with the possessed noun, as in राम का बेटा.
    docs/chunking.md has the other options.
    """

    join_genitives: bool = False
    extension: str = "chunk_head"
    spans_key: str = "chunks"


@dataclass(eq=False, repr=False)
class MorphologizerConfig(LabellerConfig):
    """Without `overwrite`, a token that already has morphological features keeps them."""

    overwrite: bool = True


@dataclass(eq=False, repr=False)
class LemmatizerConfig(ComponentConfig):
    """Without `overwrite`, a token that already has a lemma keeps it.

    `lang_extension` names the token extension that holds each word's language.
    """

    overwrite: bool = True
    lang_extension: str = "lang"


@dataclass(eq=False, repr=False)
class EntityConfig(LabellerConfig):
    """Without `overwrite`, the entities that a Doc already has are kept.

    `lexicon` is a list of known entities with their types, as a file or a dict.
    """

    lexicon: Any = None
    overwrite: bool = False


@dataclass(eq=False, repr=False)
@_with_options(ParserOptions, TeacherOptions)
class ParserConfig(ComponentConfig):
    """Without `overwrite`, a sentence that already has a tree keeps it.

    docs/parsing.md has the options for training.
    """

    overwrite: bool = True
    seed: int | None = None
    unlabelled: Any = None
    teacher: str | None = None


@dataclass(eq=False, repr=False)
class TransliteratorConfig(ComponentConfig):
    """Spellings go in `token._.<extension>` and `token._.<roman_extension>`.

    With `keep_english`, English words stay in roman letters. `lexicon` is a list of spellings that
    must be used, as a file or a dict.
    """

    lexicon: Any = None
    keep_english: bool = False
    extension: str = "native"
    roman_extension: str = "roman"


@dataclass(eq=False, repr=False)
class RouterConfig:
    """The text's language goes in `doc._.<extension>`, and chunks in `doc.spans[spans_key]`.

    `languages`, `commercial` and `detector` choose the models. `tasks` are those to run, by default
    all. Without `overwrite`, all labels that a Doc has are kept; by default only its entities and
    trees are. The other settings are those of the components for single tasks.
    """

    nlp: Language
    name: str
    languages: list[str] | str | None = None
    commercial: bool = False
    detector: str | None = None
    tasks: list[str] | None = None
    lexicon: Any = None
    overwrite: bool | None = None
    confidence: bool = False
    join_genitives: bool = False
    decoder: str | None = None
    beam: Any = None
    extension: str = "language"
    spans_key: str = "chunks"
