"""Recipes, and the catalogue of corpora that they draw on. docs/models.md describes both."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, PositiveInt, model_validator

from spacy_indic_hmm.corpus import LAYERS
from spacy_indic_hmm.corpus.tagsets import TAGSETS
from spacy_indic_hmm.errors import IndicHmmError, at_place
from spacy_indic_hmm.estimators.options import choose, refuse_unknown
from spacy_indic_hmm.model.training import check_options
from spacy_indic_hmm.tasks import TASKS
from spacy_indic_hmm.toml_files import TomlTable, read_toml

Terms = Literal["open", "share-alike", "non-commercial", "none stated"]
TERMS = get_args(Terms)
STEPS = (
    *("label", "harmonise", "doubt-languages", "untag-indian", "bare-chunks"),
    *("romanize", "mix-scripts", "switch", "shorten", "chat"),
)
WITHOUT_NEUTRAL = "languages without names and symbols"


def measures() -> dict[str, str]:
    """By name, the layer of each measure: accuracy under a layer's title, or F1 for spans."""
    layers = [LAYERS[task.layer] for task in TASKS.values()]
    whole = {f"{x.role} F1" if x.kind == "spans" else x.title: x.name for x in layers}
    return (
        whole | dict.fromkeys(["UPOS", "ADJ F1", "PROPN F1"], "upos") | {WITHOUT_NEUTRAL: "langs"}
    )


def _among(what: str, choices: Callable[[], Collection[str]]) -> AfterValidator:
    """`choices` is a function because tasks may be registered after this module is imported."""

    def checked(value: str) -> str:
        choose(what, value, choices())
        return value

    return AfterValidator(checked)


Tagset = Annotated[str, _among("tagset", lambda: TAGSETS)]


class CatalogueEntry(TomlTable):
    """A corpus: who made it, on what terms, and the files of each of its `parts`."""

    name: str
    makers: str
    licence: str
    terms: Terms
    parts: dict[str, list[str]]
    reader: Literal["corpus", "text", "parallel", "brown", "cmtet", "spellings"] = "corpus"
    tagset: Tagset | None = None
    language: str | None = None
    """If the files give none. Words in roman letters are then taken to be English."""
    covers: dict[str, list[str]] = {}
    """The other UD tags that one of its tags stands for."""


class Data(TomlTable):
    """Text for `tasks` to learn from: a `share` of these `parts`, after these `steps`."""

    parts: list[str]
    tasks: list[Annotated[str, _among("A task", lambda: [*TASKS, "vectors"])]]
    steps: list[Annotated[str, _among("A step", lambda: STEPS)]] = []
    share: float = Field(1.0, gt=0, le=1)
    standard: bool = False
    """Whether its tags set the conventions that later data is harmonised with."""


class Test(TomlTable):
    """Text to score on. If the recipe trains on it, a model without it is scored."""

    name: str
    parts: list[str]
    measures: list[Annotated[str, _among("A measure", measures)]]
    folds: PositiveInt = 1

    @property
    def tasks(self) -> list[str]:
        """Those that it scores. UPOS comes with the tags."""
        layers = {measures()[name].replace("upos", "tags") for name in self.measures}
        return [name for name, task in TASKS.items() if task.layer in layers]


class Spelling(TomlTable):
    """The parts that the romanizer learns from: word `lists`, and text in each script."""

    lists: list[str] = []
    native: list[str] = []
    roman: list[str] = []


class Recipe(TomlTable):
    """How to build one model, and score it."""

    name: str
    language: str
    description: str
    corpora: dict[str, CatalogueEntry]
    data: list[Data]
    tagset: Tagset = "upos"
    test: list[Test] = []
    never: list[str] = []
    """Parts whose sentences are not learned, even where another part repeats them."""
    spelling: Spelling = Spelling()
    teacher: list[str] = []
    """The parts that the tagger of the step "label" learns from."""
    options: dict[str, dict[str, Any]] = {}
    """Training options, by task."""
    most_features: dict[str, PositiveInt] = {}
    """By task. The features with the smallest weights are pruned."""
    name_penalty: float = 0.0
    """Taken off the score of the language `ne`: treebanks mark more names than people do."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        refuse_unknown([*self.options, *self.most_features], TASKS)
        for task, options in self.options.items():
            check_options([task], options)
        if not self.tasks:
            raise IndicHmmError(f"No data is given for any of {', '.join(TASKS)}.")
        self._check_references()
        return self

    def _check_references(self) -> None:
        if not self.teacher and any("label" in data.steps for data in self.data):
            raise IndicHmmError('The step "label" needs a teacher: name the parts to learn from.')
        for test in self.test:
            if missing := {*test.tasks} - {*self.tasks}:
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

    def corpus_of(self, part: str) -> CatalogueEntry:
        """A part is named "corpus/part"."""
        known = [f"{key}/{name}" for key, corpus in self.corpora.items() for name in corpus.parts]
        choose("A part", part, known)
        return self.corpora[part.partition("/")[0]]

    def files_of(self, part: str) -> list[str]:
        return self.corpus_of(part).parts[part.partition("/")[2]]


def read_recipe(path: Path) -> Recipe:
    """The model is named after the file. `corpora` is a table, or the path of a file of one."""
    table = read_toml(path)
    if isinstance(table.get("corpora"), str):
        table["corpora"] = read_toml(path.parent / table["corpora"])
    with at_place(str(path)):
        return Recipe.of(table | {"name": path.stem})
