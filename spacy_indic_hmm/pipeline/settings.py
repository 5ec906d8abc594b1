"""The settings of each component's config. spaCy checks a config against these types."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from spacy.language import Language

from spacy_indic_hmm.estimators.chunk_options import ChunkOptions
from spacy_indic_hmm.estimators.options import Options, TypedOptions
from spacy_indic_hmm.teacher.options import TeacherOptions

_Config = TypeVar("_Config")


@dataclass(eq=False, repr=False)
class ComponentConfig:
    """`pretrained` names the model to run, and `base` the one that training adapts.

    `scorer` replaces the component's own scores.
    """

    nlp: Language
    name: str
    pretrained: str | None = None
    base: str | None = None
    scorer: Callable[..., Any] | None = None


def _with_options(*sets: type[TypedOptions]) -> Callable[[type[_Config]], type[_Config]]:
    """Give a config class a setting for each option of `sets`. Its default is None."""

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
    """The options of docs/training.md. None stands for the model's value or the default."""

    unlabelled: Any = None
    teacher: str | None = None


@dataclass(eq=False, repr=False)
class LanguageConfig(LabellerConfig):
    """Languages go in `token._.<extension>`, and runs of one language in `doc.spans[spans_key]`.

    Without `overwrite`, languages that are set stay.
    """

    overwrite: bool = True
    extension: str = "lang"
    spans_key: str = "languages"


@dataclass(eq=False, repr=False)
class TaggerConfig(LabellerConfig):
    """A tag's probability is `token._.<extension>`, which `confidence` stores at once.

    Without `overwrite`, tags that are set stay. `lexicon` is a word list, and `lang_extension`
    where the words' languages are. `layer` is for training.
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

    `join_genitives` chunks an owner with what it owns. docs/chunking.md has the other options.
    """

    join_genitives: bool = False
    extension: str = "chunk_head"
    spans_key: str = "chunks"


@dataclass(eq=False, repr=False)
class MorphologizerConfig(LabellerConfig):
    """Without `overwrite`, features that are set stay."""

    overwrite: bool = True


@dataclass(eq=False, repr=False)
class LemmatizerConfig(ComponentConfig):
    """Without `overwrite`, lemmas that are set stay. Languages are in `lang_extension`."""

    overwrite: bool = True
    lang_extension: str = "lang"


@dataclass(eq=False, repr=False)
class EntityConfig(LabellerConfig):
    """Entities that are set stay, unless it may `overwrite` them. `lexicon` is a word list."""

    lexicon: Any = None
    overwrite: bool = False
