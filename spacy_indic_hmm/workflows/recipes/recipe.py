"""Recipes, and the catalogue of corpora that they draw on. docs/models.md describes both."""

import tomllib
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from spacy_indic_hmm.corpus.tagsets import check_tagset
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import Options, choose, refuse_unknown
from spacy_indic_hmm.tasks import chunk_scheme
from spacy_indic_hmm.tasks.model import TASKS

T = TypeVar("T")

TERMS = ("open", "share-alike", "non-commercial", "none stated")
READERS = ("corpus", "text", "parallel", "brown", "cmtet", "spellings")
STEPS = (
    *("label", "harmonise", "doubt-languages", "untag-indian", "bare-chunks"),
    *("romanize", "mix-scripts", "switch", "shorten", "chat"),
)
MEASURES = {
    "tags": "tagger",
    "UPOS": "tagger",
    "ADJ F1": "tagger",
    "PROPN F1": "tagger",
    "languages": "langid",
    "languages without names and symbols": "langid",
    "chunk F1": "chunker",
}


@dataclass(frozen=True)
class Corpus:
    name: str
    makers: str
    licence: str
    terms: str
    parts: dict[str, list[str]]
    reader: str = "corpus"
    tagset: str | None = None
    language: str | None = None
    """If the files give none. Words in roman letters are then taken to be English."""
    covers: dict[str, list[str]] = field(default_factory=dict)
    """The other UD tags that one of its tags stands for."""

    def __post_init__(self) -> None:
        choose("terms", self.terms, TERMS)
        choose("reader", self.reader, READERS)
        if self.tagset:
            check_tagset(self.tagset)


@dataclass(frozen=True)
class Data:
    """Text to learn from, and what to do to it first."""

    parts: list[str]
    tasks: list[str]
    """Any of `TASKS`, and "vectors"."""
    steps: list[str] = field(default_factory=list)
    share: float = 1.0
    standard: bool = False
    """Whether its tags set the conventions that later data is harmonised with."""

    def __post_init__(self) -> None:
        for task in self.tasks:
            choose("A task", task, (*TASKS, "vectors"))
        for step in self.steps:
            choose("A step", step, STEPS)
        if not 0 < self.share <= 1:
            raise IndicHmmError(f"share must be above 0 and at most 1, not {self.share}.")


@dataclass(frozen=True)
class Test:
    """Text to score on. If the recipe trains on it, a model without it is scored."""

    name: str
    parts: list[str]
    measures: list[str]
    folds: int = 1

    def __post_init__(self) -> None:
        for measure in self.measures:
            choose("A measure", measure, MEASURES)
        if self.folds < 1:
            raise IndicHmmError(f"folds must be 1 or more, not {self.folds}.")


@dataclass(frozen=True)
class Spelling:
    """The parts that the romanizer learns from."""

    lists: list[str] = field(default_factory=list)
    native: list[str] = field(default_factory=list)
    roman: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Recipe:
    name: str
    language: str
    description: str
    corpora: dict[str, Corpus]
    data: list[Data]
    tagset: str = "upos"
    test: list[Test] = field(default_factory=list)
    never: list[str] = field(default_factory=list)
    """Parts whose sentences are not learned, even where another part repeats them."""
    spelling: Spelling = field(default_factory=Spelling)
    teacher: list[str] = field(default_factory=list)
    """The parts that the tagger of the step "label" learns from."""
    options: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Training options, by task."""
    most_features: dict[str, int] = field(default_factory=dict)
    """By task. The features with the smallest weights go."""
    name_penalty: float = 0.0
    """Taken off the score of the language `ne`, which treebanks give more freely than people."""

    def __post_init__(self) -> None:
        check_tagset(self.tagset)
        refuse_unknown([*self.options, *self.most_features], TASKS)
        for task, options in self.options.items():
            own = chunk_scheme.NAMES if task == "chunker" else ()
            Options().updated({name: v for name, v in options.items() if name not in own})
        if not self.tasks:
            raise IndicHmmError(f"No data is given for any of {', '.join(TASKS)}.")
        if min(self.most_features.values(), default=1) < 1:
            raise IndicHmmError("most_features must be 1 or more.")
        self._check_references()

    def _check_references(self) -> None:
        if not self.teacher and any("label" in data.steps for data in self.data):
            raise IndicHmmError('The step "label" needs a teacher: name the parts to learn from.')
        for test in self.test:
            if missing := {MEASURES[measure] for measure in test.measures} - {*self.tasks}:
                raise IndicHmmError(f"The test {test.name!r} needs data for a {min(missing)}.")
        for part in self.parts:
            self.corpus_of(part)

    @property
    def tasks(self) -> list[str]:
        return [task for task in TASKS if any(task in data.tasks for data in self.data)]

    @property
    def training_parts(self) -> list[str]:
        aids = [*self.spelling.lists, *self.spelling.native, *self.spelling.roman, *self.teacher]
        return list(dict.fromkeys([part for data in self.data for part in data.parts] + aids))

    @property
    def parts(self) -> list[str]:
        return self.training_parts + self.tested_parts + self.never

    @property
    def tested_parts(self) -> list[str]:
        return [part for test in self.test for part in test.parts]

    def corpus_of(self, part: str) -> Corpus:
        """A part is named "corpus/part"."""
        known = [f"{key}/{name}" for key, corpus in self.corpora.items() for name in corpus.parts]
        choose("A part", part, known)
        return self.corpora[part.partition("/")[0]]

    def files_of(self, part: str) -> list[str]:
        return self.corpus_of(part).parts[part.partition("/")[2]]


def read_recipe(path: Path) -> Recipe:
    """The model is named after the file. `corpora` is a table, or the path of a file of one."""
    table = _read_toml(path)
    if isinstance(table.get("corpora"), str):
        table["corpora"] = _read_toml(path.parent / table["corpora"])
    try:
        return _record(Recipe, table | {"name": path.stem})
    except IndicHmmError as error:
        raise IndicHmmError(f"{path}: {error}") from None


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise IndicHmmError(f"{path} is not valid TOML in UTF-8: {error}.") from None


def _record(record: type[T], table: Mapping[str, Any]) -> T:
    known = {f.name: f for f in fields(record)}  # type: ignore[arg-type]
    refuse_unknown(table, known)
    for name, wanted in known.items():
        if name not in table and wanted.default is wanted.default_factory is MISSING:
            raise IndicHmmError(f"A {record.__name__.lower()} table lacks {name}.")
    return record(**{name: _value(name, known[name].type, v) for name, v in table.items()})


def _value(name: str, wanted: Any, value: Any) -> Any:
    """Check a value against its field's annotation, and turn tables into records."""
    if wanted is Any:
        return value
    if isinstance(wanted, UnionType):
        return _value(name, get_args(wanted)[0], value)
    is_record = wanted in (Corpus, Data, Test, Spelling)
    outer = dict if is_record else get_origin(wanted) or wanted
    if type(value) is not outer and (type(value), outer) != (int, float):
        raise IndicHmmError(f"{name} must be a {outer.__name__}, not {value!r:.40}.")
    if is_record:
        return _record(wanted, value)
    if outer is list:
        return [_value(name, get_args(wanted)[0], item) for item in value]
    if outer is dict:
        return {key: _value(key, get_args(wanted)[1], item) for key, item in value.items()}
    return value
