"""Recipes: how a model or a teacher is made. docs/recipes.md describes them."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, PositiveInt, model_validator

from spacy_indic_hmm.catalogue.catalogue import Catalogue
from spacy_indic_hmm.catalogue.entry import TERMS, CatalogueEntry, Tagset, Terms
from spacy_indic_hmm.corpus.tagsets import UPOS
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import refuse_unknown
from spacy_indic_hmm.model.raw_text import teacher_name
from spacy_indic_hmm.model.training import check_options
from spacy_indic_hmm.recipes.definition.measures import measures
from spacy_indic_hmm.recipes.synthetic.languages import LANGUAGES
from spacy_indic_hmm.tasks import TASKS, tasks_writing
from spacy_indic_hmm.teacher.options import TeacherOptions
from spacy_indic_hmm.toml_files import OneOrMore, TomlTable, among

STEPS = (
    *("label", "harmonise", "doubt-languages", "untag-indian", "bare-chunks", "light-verbs"),
    *("fill", "rename", "mark-names", "transcribe"),
    *("tag", "analyse", "check", "agree"),
    *("entities-from-tags", "doubt-outside", "swap-entities", "mend-entities"),
    *("swap", "transliterate", "front-verb", "glue-stops"),
    *("romanize", "mix-scripts", "switch", "shorten", "chat"),
)
_SLOT_OF_STEP = {"rename": "name", "mark-names": "known"}
Upos = Annotated[str, among("A UD tag", lambda: UPOS)]


class Retagging(TomlTable):
    """These `words` get a `new` UD tag, or a choice of them, where they have an `old` one.

    In raw text they get it everywhere, and a teacher then keeps to it.
    """

    words: str
    new: OneOrMore[Upos]
    old: OneOrMore[Upos] = list(UPOS)
    after: OneOrMore[Upos] = []
    """If given, the tags of which the word before must have one."""


class Data(TomlTable):
    """Text for `tasks` to learn from: a `share` of these `parts`, after these `steps`."""

    parts: list[str]
    tasks: list[Annotated[str, among("A task", lambda: [*TASKS, "vectors"])]]
    steps: list[Annotated[str, among("A step", lambda: STEPS)]] = []
    retag: list[Retagging] = []
    """Applied before the steps, where a corpus's conventions are not the model's."""
    share: float = Field(default=1.0, gt=0, le=1)
    novelty: float = Field(default=0.0, ge=0, le=1)
    """Take a sentence only if this share of its words are in none that was taken before."""
    with_entities: bool = False
    """Take only the sentences that have one, where a corpus overlooks the names in others."""
    times: PositiveInt = 1
    """How often each sentence goes through the steps."""
    standard: bool = False
    """Whether its tags set the conventions that later data is harmonised with."""
    teacher: "Recipe | None" = None
    """For its step "label": this recipe's teacher, in place of the usual one."""

    @cached_property
    def layers(self) -> list[str]:
        return [x.name for name in self.tasks if name in TASKS for x in TASKS[name].scored_layers()]


class Test(TomlTable):
    """Text to score on. If the recipe trains on it, a model without it is scored."""

    name: str
    parts: list[str]
    measures: list[Annotated[str, among("A measure", measures)]]
    folds: PositiveInt = 1
    development: bool = False
    """Whether settings were chosen by its scores, which are then too high for new text."""

    @property
    def tasks(self) -> list[str]:
        """Those that it scores. UPOS comes with the tags."""
        return tasks_writing([measures()[name] for name in self.measures])


class Spelling(TomlTable):
    """The parts that the romanizer learns from: word `lists`, and text in each script."""

    lists: list[str] = []
    native: list[str] = []
    roman: list[str] = []


class Analysis(TomlTable):
    """What the steps "analyse" and "check" go by: a file of `paradigms`, and further `text`."""

    paradigms: str
    text: list[str] = []


class Recipe(TomlTable):
    """How to build one model, and score it."""

    name: str
    language: str
    description: str
    corpora: dict[str, CatalogueEntry]
    folder: Path = Path()
    """That of the file that lists the corpora. A path that begins with ./ starts here."""
    data: list[Data]
    adds: "list[Recipe]" = []
    """Recipes of further tasks, which are trained in turn on top of its own."""
    tagset: Tagset = "upos"
    scripts: list[str] = []
    """Those that it knows, where stray words of others would pass for learned."""
    learn_upos: bool = False
    """Whether a tagger learns from the data which UD tag goes with a word and its tag."""
    test: list[Test] = []
    never: list[str] = []
    """Parts whose sentences are not learned, even where another part repeats them."""
    mixes: Annotated[str, among("A mixed language", lambda: LANGUAGES)] = "hi"
    """The language that steps respell in roman letters, and mix with English."""
    spelling: Spelling = Spelling()
    analysis: Analysis | None = None
    slots: dict[str, list[str]] = {}
    """The word lists for each slot, such as {brand}, that a step fills."""
    terms: Terms | None = None
    """What it claims: no source may have stricter terms, nor may any source of a teacher."""
    teacher: "str | list[str] | Recipe | None" = None
    """For the step "label": a transformer, the parts for a tagger of ours, or another's teacher."""
    teacher_revision: str | None = None
    teacher_layers: int | None = None
    teacher_passes: int | None = None
    teacher_rate: float | None = None
    unlabelled: list[str] = []
    """Parts for the word vectors, and for the teacher to label."""
    options: dict[str, dict[str, Any]] = {}
    """Training options, by task."""
    most_features: dict[str, PositiveInt] = {}
    """By task. The features with the smallest weights are pruned."""
    least_count: dict[str, PositiveInt] = {}
    """By task. A rarer word's labels are left out of its lexicon."""
    hidden_names: float = Field(default=0.0, ge=0, le=1)
    """The share of names whose language `ne` a tagger is not shown, or it would find no others."""
    name_penalty: float = 0.0
    """Taken off the score of the language `ne`: treebanks mark more names than people do."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        refuse_unknown([*self.options, *self.most_features, *self.least_count], TASKS)
        for task, options in self.options.items():
            check_options([task], options)
        if not self.tasks:
            raise IndicHmmError(f"No data is given for any of {', '.join(TASKS)}.")
        TeacherOptions().updated(vars(self))
        self._check_references()
        self._check_terms()
        return self

    def _check_steps(self, data: Data) -> None:
        if "label" in data.steps and not (data.teacher or self.teacher):
            raise IndicHmmError('The step "label" needs a teacher: name a transformer.')
        if data.teacher and "label" not in data.steps:
            raise IndicHmmError('Data with a teacher needs the step "label".')
        for step, slot in _SLOT_OF_STEP.items():
            if step in data.steps and not self.slots.get(slot):
                raise IndicHmmError(f'The step "{step}" needs word lists: set slots.{slot}.')
        for step in {"analyse", "check"}.intersection(data.steps):
            if not self.analysis or "tag" not in data.steps[: data.steps.index(step)]:
                raise IndicHmmError(f'The step "{step}" needs [analysis], and "tag" before it.')
        if "swap" in data.steps and self.slots.keys().isdisjoint(UPOS):
            raise IndicHmmError('The step "swap" needs word lists by UD tag: set slots.PROPN, say.')

    def _check_references(self) -> None:
        for data in self.data:
            self._check_steps(data)
        for other in self.borrowed:
            if not other.teacher:
                raise IndicHmmError(f"The recipe {other.name} has no teacher to lend.")
        for test in self.test:
            if missing := {*test.tasks} - {*self.tasks}:
                raise IndicHmmError(f"The test {test.name!r} needs data for a {min(missing)}.")
        for part in self.parts:
            self.catalogue.corpus_of(part)
        tasks = [task for recipe in (self, *self.adds) for task in recipe.tasks]
        if len(set(tasks)) < len(tasks) or any(other.adds for other in self.adds):
            raise IndicHmmError("Each recipe in `adds` must have tasks of its own, and add none.")

    def _check_terms(self) -> None:
        for source in self.sources if self.terms else ():
            if TERMS.index(source.terms) > TERMS.index(self.terms):
                raise IndicHmmError(
                    f'It claims the terms "{self.terms}", but it or its teacher uses '
                    f'{source.name}, whose terms are "{source.terms}".'
                )

    @cached_property
    def all_data(self) -> list[Data]:
        """`data`, and then `unlabelled`."""
        steps, tasks = (["label"], self.tasks) if self.teacher else ([], [])
        more = Data(parts=self.unlabelled, steps=steps, tasks=[*tasks, "vectors"])
        return [*self.data, more] if self.unlabelled else self.data

    @property
    def borrowed(self) -> list["Recipe"]:
        """The other recipes whose teachers it uses."""
        named = [self.teacher, *(data.teacher for data in self.data)]
        return list({id(other): other for other in named if isinstance(other, Recipe)}.values())

    @property
    def transformers(self) -> list[str]:
        """Those behind its own teacher and the ones that it borrows."""
        own = [self.teacher] if isinstance(self.teacher, str) else []
        others = [name for other in self.borrowed + self.adds for name in other.transformers]
        return list(dict.fromkeys(own + others))

    @property
    def sources(self) -> list[CatalogueEntry]:
        """All that it is made from, even through a teacher."""
        found = list(map(self.catalogue.corpus_of, self.training_parts))
        found += [source for other in self.borrowed + self.adds for source in other.sources]
        if isinstance(name := self.teacher, str):
            unlisted = CatalogueEntry(
                name=teacher_name(name), makers="", licence="none stated", terms=TERMS[-1]
            )
            found.append(
                next((c for c in self.corpora.values() if c.name == unlisted.name), unlisted)
            )
        return list({(source.name, source.terms): source for source in found}.values())

    @property
    def tasks(self) -> list[str]:
        return [task for task in TASKS if any(task in data.tasks for data in self.data)]

    @property
    def training_parts(self) -> list[str]:
        aids = [*self.spelling.lists, *self.spelling.native, *self.spelling.roman]
        aids += [part for parts in self.slots.values() for part in parts]
        aids += self.analysis.text if self.analysis else []
        aids += self.teacher if isinstance(self.teacher, list) else []
        return list(dict.fromkeys([part for data in self.all_data for part in data.parts] + aids))

    @property
    def parts(self) -> list[str]:
        return self.training_parts + self.tested_parts + self.never

    @property
    def tested_parts(self) -> list[str]:
        return [part for test in self.test for part in test.parts]

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.corpora, self.folder)

    @property
    def needs(self) -> list[tuple[Catalogue, str]]:
        """Every part that building it reads, even through another recipe, with its catalogue."""
        others = [need for other in self.borrowed + self.adds for need in other.needs]
        return [(self.catalogue, part) for part in self.parts] + others
