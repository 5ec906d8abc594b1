"""The settings of each component's config. spaCy checks a config against these types."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from spacy.language import Language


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


@dataclass(eq=False, repr=False)
class LabellerConfig(ComponentConfig):
    """The options of docs/training.md. None leaves one to the model, or to its default."""

    method: str | None = None
    ngram: int | None = None
    smoothing: str | None = None
    epsilon: float | None = None
    weights: Any = None
    features: Any = None
    passes: int | None = None
    rate: float | None = None
    dropout: float | None = None
    seed: int | None = None
    decoder: str | None = None
    beam: float | None = None
    unlabelled: Any = None
    teacher: str | None = None
    teacher_layers: int | None = None
    teacher_passes: int | None = None
    teacher_rate: float | None = None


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
class ChunkerConfig(LabellerConfig):
    """Chunks go in `doc.spans[spans_key]`, and a chunk's head is `span._.<extension>`.

    `join_genitives` chunks an owner with what it owns. docs/chunking.md has the other options.
    """

    chunk_encoding: str | None = None
    labelled: bool | None = None
    label_on: str | None = None
    observation: str | None = None
    pos_in_states: bool | None = None
    tag_errors: bool | None = None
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
