"""Recipes: how a model or a teacher is made. docs/recipes.md describes them."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, PositiveInt, model_validator

from spacy_indic_hmm.catalogue.catalogue import Catalogue
from spacy_indic_hmm.catalogue.entry import TERMS, CatalogueEntry, Tagset, Terms, check_terms
from spacy_indic_hmm.corpus.tagsets import UPOS
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import refuse_unknown
from spacy_indic_hmm.model import bundled, storage
from spacy_indic_hmm.model.raw_text import teacher_name
from spacy_indic_hmm.model.training import check_options
from spacy_indic_hmm.recipes.definition.measures import measures
from spacy_indic_hmm.recipes.synthetic.languages import LANGUAGES
from spacy_indic_hmm.recipes.synthetic.scripts import IN_DEVANAGARI
from spacy_indic_hmm.tasks import TASKS, tasks_writing
from spacy_indic_hmm.teacher.options import TeacherOptions
from spacy_indic_hmm.toml_files import OneOrMore, TomlTable, among

STEPS = (
    *("label", "harmonise", "doubt-languages", "untag-indian", "bare-chunks", "light-verbs"),
    *("chunks-from-tags", "join-compounds", "fill", "rename", "mark-names", "transcribe"),
    *("tag", "analyse", "check", "agree", "agree-with-subjects", "finite-last"),
    *("inflect", "drop-inflected", "fill-names", "swap-names", "swap-proper-nouns"),
    *("entities-from-tags", "doubt-outside", "swap-entities", "mend-entities"),
    *("person-before-place", "swap", "transliterate", "to-native", "front-verb", "glue-stops"),
    *("romanize", "mix-scripts", "switch", "shorten", "vary", "chat"),
    *("harmonise-trees", "clauses-as-objects", "flatten", "crop", "tag-afresh", "punjabi-words"),
)
_SLOT_OF_STEP = {"rename": "name", "mark-names": "known"}
_DRAW_NAMES = {"fill-names", "swap-names", "swap-proper-nouns"}
Upos = Annotated[str, among("A UD tag", lambda: UPOS)]


class Retagging(TomlTable):
    """A rule: `words` that have an `old` UD tag get the `new` tag, or choice of tags, instead.

    `words` are separated by spaces. In a sentence without UD tags, `old` is ignored, and a
    transformer that then labels the sentence keeps to the new tag.
    """

    words: str
    new: OneOrMore[Upos]
    old: OneOrMore[Upos] = list(UPOS)
    after: OneOrMore[Upos] = []
    """If given, the rule applies only where the previous word has one of these UD tags."""


class Data(TomlTable):
    """Training text for `tasks`: a `share` of the sentences of `parts`, put through `steps`."""

    parts: list[str]
    tasks: list[Annotated[str, among("A task", lambda: [*TASKS, "vectors"])]]
    steps: list[Annotated[str, among("A step", lambda: STEPS)]] = []
    retag: list[Retagging] = []
    """Rules applied before the steps, where a corpus's conventions differ from the model's."""
    share: float = Field(default=1.0, gt=0, le=1)
    novelty: float = Field(default=0.0, ge=0, le=1)
    """Take a sentence only if at least this share of its words are in no sentence taken before."""
    with_entities: bool = False
    """Take only sentences with an entity, for a corpus that overlooks entities in the rest."""
    with_words: str = ""
    """If given, take only sentences that have one of these words, which are parted by spaces."""
    times: PositiveInt = 1
    """How many times each sentence goes through the steps, giving one example each time."""
    standard: bool = False
    """Whether this data's tags set the conventions that later data is harmonised with."""
    teacher: "Recipe | None" = None
    """Another recipe, whose teacher does this data's step "label" in place of the usual one."""

    @cached_property
    def layers(self) -> list[str]:
        """The layers of labels that `tasks` learn from this data."""
        return [x.name for name in self.tasks if name in TASKS for x in TASKS[name].scored_layers()]


class Test(TomlTable):
    """Text to score a model on. If the recipe trains on the text, each fold is held out in turn."""

    name: str
    parts: list[str]
    measures: list[Annotated[str, among("A measure", measures)]]
    folds: PositiveInt = 1
    development: bool = False
    """Whether settings were chosen on this test, so that its scores are too high for new text."""

    @property
    def tasks(self) -> list[str]:
        """The tasks that this test scores. A measure of UPOS scores the tagger."""
        return tasks_writing([measures()[name] for name in self.measures])


class Spelling(TomlTable):
    """The parts that the romanizer learns from: word `lists`, and text in each script."""

    lists: list[str] = []
    native: list[str] = []
    roman: list[str] = []


class Analysis(TomlTable):
    """Input for the steps "analyse" and "check": a file of `paradigms`, and further `text`.

    `text` names parts that show which word forms exist. The parts of `dictionary` list the lemmas
    of everyday words, and those of `headwords` list more lemmas, less reliably.
    """

    paradigms: str
    text: list[str] = []
    dictionary: list[str] = []
    headwords: list[str] = []
    unset: dict[Upos, str] = {}
    """By UD tag, the features that no word gets, such as "Person Mood=Ind"."""


class Borrowing(TomlTable):
    """The `tasks` that a model takes from the bundled `model`, and does not store again.

    With `transliterates`, the tasks get roman words in the native script.
    """

    model: Annotated[str, among("A bundled model", bundled.names)]
    tasks: list[Annotated[str, among("A task", lambda: TASKS)]]
    transliterates: bool = False


class Recipe(TomlTable):
    """How to build one model, and score it."""

    name: str
    language: str
    description: str
    corpora: dict[str, CatalogueEntry]
    folder: Path = Path()
    """The folder of the file that lists the corpora. A path that begins with ./ starts here."""
    data: list[Data]
    adds: "list[Recipe]" = []
    """Recipes of further tasks, which are trained in turn on top of this recipe's tasks."""
    tagset: Tagset = "upos"
    scripts: list[str] = []
    """The scripts that the model supports.

    List them when the corpus has a few words in other scripts, which would otherwise count as
    learned.
    """
    learn_upos: bool = False
    """Whether a tagger learns from the data which UD tag goes with a word and its tag."""
    test: list[Test] = []
    never: list[str] = []
    """Parts whose sentences are not learned, even where another part repeats them."""
    mixes: Annotated[str, among("A mixed language", lambda: LANGUAGES)] = "hi"
    """The language that steps respell in roman letters, and mix with English."""
    spelling: Spelling = Spelling()
    spoken: list[str] = []
    """Parts of tagged roman chat, whose words the step "vary" draws."""
    names: list[str] = []
    """Gazetteers in Indian scripts, from which steps draw names for text in their languages."""
    borrows: Borrowing | None = None
    analysis: Analysis | None = None
    slots: dict[str, list[str]] = {}
    """The word lists for each slot, such as {brand}, that a step fills."""
    terms: Terms | None = None
    """The model's claimed terms of use. No source, even a teacher's, may have stricter terms."""
    teacher: "str | list[str] | Recipe | None" = None
    """What labels text in the step "label".

    A string names a transformer to fine-tune. A list names the parts to train this package's own
    tagger on. A recipe stands for that recipe's teacher.
    """
    teacher_revision: str | None = None
    teacher_layers: int | None = None
    teacher_passes: int | None = None
    teacher_rate: float | None = None
    unlabelled: list[str] = []
    """Parts of raw text, to train word vectors on and for any teacher to label."""
    options: dict[str, dict[str, Any]] = {}
    """Training options, by task."""
    most_features: dict[str, PositiveInt] = {}
    """By task: how many CRF features to keep. The features with the smallest weights are pruned."""
    least_count: dict[str, PositiveInt] = {}
    """By task: how often a word must occur in training to stay in the task's lexicon."""
    hidden_names: float = Field(default=0.0, ge=0, le=1)
    """The share of names whose language label `ne` is hidden from the tagger in training.

    Otherwise the tagger would find only the names that the language identifier has marked.
    """
    name_penalty: float = 0.0
    """Subtracted from the score of `ne`, the language label of names.

    Treebanks mark more words as names than people who label languages do.
    """

    @model_validator(mode="after")
    def _check(self) -> Self:
        refuse_unknown([*self.options, *self.most_features, *self.least_count], TASKS)
        for task, options in self.options.items():
            check_options([task], options)
        if not self.tasks:
            raise IndicHmmError(f"No data is given for any of {', '.join(TASKS)}.")
        TeacherOptions().updated(vars(self))
        self._check_references()
        check_terms(self.terms, self.sources)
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
        if not self.names and (steps := _DRAW_NAMES.intersection(data.steps)):
            raise IndicHmmError(f'The step "{min(steps)}" needs names to draw: set names.')
        if "vary" in data.steps and not self.spoken:
            raise IndicHmmError('The step "vary" needs words to draw: set spoken.')
        if "swap" in data.steps and self.slots.keys().isdisjoint(UPOS):
            raise IndicHmmError('The step "swap" needs word lists by UD tag: set slots.PROPN, say.')

    def _check_references(self) -> None:
        for data in self.data:
            self._check_steps(data)
        for other in self.borrowed:
            if not other.teacher:
                raise IndicHmmError(f"The recipe {other.name} has no teacher to lend.")
        lent = self.borrows.tasks if self.borrows else []
        for test in self.test:
            if missing := {*test.tasks} - {*self.tasks, *lent}:
                raise IndicHmmError(f"The test {test.name!r} needs data for a {min(missing)}.")
        for part in self.parts:
            self.catalogue.corpus_of(part)
        tasks = [task for recipe in (self, *self.adds) for task in recipe.tasks]
        if both := set(lent).intersection(tasks):
            raise IndicHmmError(f"The {min(both)} is both borrowed and trained. Drop one.")
        if len(set(tasks)) < len(tasks) or any(other.adds for other in self.adds):
            raise IndicHmmError("Each recipe in `adds` must have tasks of its own, and add none.")

    @cached_property
    def all_data(self) -> list[Data]:
        """`data`, followed by an entry for the `unlabelled` parts if there are any."""
        steps, tasks = (["label"], self.tasks) if self.teacher else ([], [])
        more = Data(parts=self.unlabelled, steps=steps, tasks=[*tasks, "vectors"])
        return [*self.data, more] if self.unlabelled else self.data

    @property
    def borrowed(self) -> list["Recipe"]:
        """The other recipes whose teachers this recipe uses."""
        named = [self.teacher, *(data.teacher for data in self.data)]
        return list({id(other): other for other in named if isinstance(other, Recipe)}.values())

    @property
    def transformers(self) -> list[str]:
        """The transformers behind every teacher that this recipe or an added recipe uses."""
        own = [self.teacher] if isinstance(self.teacher, str) else []
        others = [name for other in self.borrowed + self.adds for name in other.transformers]
        return list(dict.fromkeys(own + others))

    @property
    def sources(self) -> list[CatalogueEntry]:
        """Every corpus and transformer that the model is made from, even through a teacher."""
        found = list(map(self.catalogue.corpus_of, self.training_parts))
        found += [source for other in self.borrowed + self.adds for source in other.sources]
        found += self.catalogue.credited_by(map(storage.describe, self._bundled))
        if isinstance(name := self.teacher, str):
            unlisted = CatalogueEntry(
                name=teacher_name(name), makers="", licence="none stated", terms=TERMS[-1]
            )
            found.append(
                next((c for c in self.corpora.values() if c.name == unlisted.name), unlisted)
            )
        return list({(source.name, source.terms): source for source in found}.values())

    @property
    def _bundled(self) -> list[str]:
        """The bundled models that lend tasks to this model, or that spell words for it."""
        lent, language = self.borrows, LANGUAGES[self.mixes]
        transliterates = not language.orthography or (lent and lent.transliterates)
        names = [lent and lent.model, transliterates and bundled.transliterator_for(self.mixes)]
        steps = {step for data in self.data for step in data.steps}
        draws_names = steps & _DRAW_NAMES and self.language not in IN_DEVANAGARI
        if draws_names or steps & {"transliterate", "to-native"}:
            names.append(bundled.transliterator_for(self.language))
        return [name for name in names if isinstance(name, str)]

    @property
    def tasks(self) -> list[str]:
        return [task for task in TASKS if any(task in data.tasks for data in self.data)]

    @property
    def training_parts(self) -> list[str]:
        aids = [*self.spelling.lists, *self.spelling.native, *self.spelling.roman, *self.spoken]
        aids += self.names
        aids += [part for parts in self.slots.values() for part in parts]
        if own := self.analysis:
            aids += [*own.text, *own.dictionary, *own.headwords]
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
        """Every part that a build reads, even through another recipe, with the part's catalogue."""
        others = [need for other in self.borrowed + self.adds for need in other.needs]
        return [(self.catalogue, part) for part in self.parts] + others
