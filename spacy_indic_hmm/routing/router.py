"""The router: it stands above the models, and sends each sentence to the model for its language."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, NoReturn, Self

from spacy_indic_hmm.corpus import Labels, completed
from spacy_indic_hmm.detection.detector import BUNDLED, LanguageDetector, Languages
from spacy_indic_hmm.detection.judge import Judge
from spacy_indic_hmm.detection.result import Variety
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.options import Options, choose, refuse_unknown
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.model import Model, bundled, word_lists
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.model.model import setting_names
from spacy_indic_hmm.routing.blanks import Blank, blank_for
from spacy_indic_hmm.routing.shelf import Shelf, routes_for
from spacy_indic_hmm.routing.sorting import picked, put_back, sort_by_variety
from spacy_indic_hmm.tasks import TASKS, Batch, EntityRecognizer, Tagger, Task, tasks_writing
from spacy_indic_hmm.tasks.parsing import trees
from spacy_indic_hmm.text.languages import UNDETERMINED

ROUTED_TASKS = ("langid", "tagger", "chunker", "morphologizer", "lemmatizer", "ner", "parser")
CHOICES = ("languages", "commercial", "detector")
"""The arguments of `Router.load`."""


class _Route(NamedTuple):
    """The `model` for one language and script, and the `blanks` for the layers that it lacks."""

    model: Model
    blanks: dict[str, Blank]
    lacks_parser: bool

    def annotate(self, batch: Batch) -> None:
        self.model.annotate(batch)
        for layer, blank in self.blanks.items():
            rows = blank(batch.words)
            if layer in batch.given:
                given = batch.given.pop(layer).rows()
                rows = [completed(*both) or [] for both in zip(given, rows, strict=True)]
            batch.found[layer] = Column.of_rows(rows)
        if self.lacks_parser:
            trees.set_flat_trees(batch, self._upos(batch))
            trees.keep_given_trees(batch)

    def _upos(self, batch: Batch) -> list[Labels]:
        column = batch.found.get("upos") or batch.given.get("upos")
        return column.rows() if column else blank_for("upos", UNDETERMINED, None)(batch.words)


@dataclass(frozen=True, eq=False)
class Router(Annotator):
    """Runs `tasks`, with `options`, by the models of `shelf`. Each opens when it is first needed.

    `languages` are those that a text may be in, or None for all. If there is a `tally`, the texts
    are counted there by language and script.
    """

    shelf: Shelf
    languages: frozenset[str] | None = None
    tasks: tuple[str, ...] = ROUTED_TASKS
    options: Mapping[str, Any] = field(default_factory=dict)
    tally: Counter[Variety] | None = None
    card: dict[str, Any] = field(default_factory=lambda: {"name": bundled.AUTO, "language": "xx"})

    @classmethod
    def load(
        cls,
        languages: Languages = None,
        commercial: bool = False,
        detector: LanguageDetector | StrPath | None = None,
    ) -> Self:
        """Route among `languages`, or among all, by the bundled `detector` or by the user's own.

        With `commercial`, use only the models whose terms allow commercial use.
        """
        if not isinstance(commercial, bool):
            raise IndicHmmError(f"commercial is True or False, not {commercial!r:.40}.")
        if not isinstance(detector, LanguageDetector):
            detector = LanguageDetector.load(detector or BUNDLED)
        wanted = detector.checked(languages)
        return cls(Shelf(routes_for(wanted, commercial=commercial), detector), wanted)

    def __iter__(self) -> Iterator[str]:
        return iter(self.tasks)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, one.name) for one in fields(self))

    def declarations(self) -> Iterable[type[Task]]:
        return [TASKS[name] for name in self.tasks]

    @property
    def writes(self) -> list[str]:
        layers = (layer for task in self.declarations() for layer in task.writes)
        return [x for x in layers if x != "confidence" or self.options.get("confidence")]

    @property
    def tagset(self) -> None:
        """Each model has its own."""

    def labels_of(self, kind: type[Task]) -> tuple[str, ...]:
        own = (card["tasks"].get(kind.name, {}).get("labels", ()) for card in self.cards)
        return tuple(sorted({label for labels in own for label in labels}))

    @cached_property
    def cards(self) -> list[dict[str, Any]]:
        """The card of each model that a text may go to."""
        return list(map(self.shelf.card, self.shelf.names))

    def need(self, kind: type[Task]) -> NoReturn:
        raise IndicHmmError(
            f"This needs one {kind.name}, but {bundled.AUTO} chooses a model for each text. "
            f"Name a file, or one of {', '.join(bundled.names())}."
        )

    def only(self, names: Collection[str]) -> Self:
        for name in names:
            choose(f"A task of {bundled.AUTO}", name, ROUTED_TASKS)
        return replace(self, tasks=tuple(name for name in ROUTED_TASKS if name in names))

    def predicting(self, layer: str) -> Self | None:
        names = [name for name in tasks_writing([layer]) if name in ROUTED_TASKS]
        return self.only(names) if names else None

    def with_options(self, **options: Any) -> Self:
        refuse_unknown(options, setting_names(TASKS))
        given = {name: v for name, v in options.items() if v is not None and v is not False}
        for name in given.keys() - set(setting_names(self.tasks)):
            takers = [task for task in TASKS if name in TASKS[task].setting_names()]
            raise IndicHmmError(f"The option {name} needs the task {' or '.join(takers)}.")
        if "lexicon" in given:
            given["lexicon"] = {**self.options.get("lexicon", {}), **given["lexicon"]}
        _check(given)
        return replace(self, options={**self.options, **given})

    def counting(self) -> Self:
        """Give a copy with a new `tally`, which shares the models that this router opens."""
        other = replace(self, tally=Counter())
        vars(other)["_routes"] = self._routes
        return other

    def annotate(self, batch: Batch) -> None:
        places, batch.varieties = sort_by_variety(self._judge, batch.words, batch.sizes)
        if self.tally is not None:
            self.tally.update(batch.varieties)
        if len(places) == 1:
            [variety] = places
            batch.sentence_languages = [variety[0]] * len(batch.words)
            self._routes[variety].annotate(batch)
        else:
            self._annotate_apart(batch, places)

    def _annotate_apart(self, batch: Batch, places: Mapping[Variety, list[int]]) -> None:
        own = [task.layer for task in self.declarations()]
        layers = [layer for layer in self.writes if layer in own or batch.wants(layer)]
        rows: dict[str, list[Any]] = {layer: [None] * len(batch.words) for layer in layers}
        batch.sentence_languages = [UNDETERMINED] * len(batch.words)
        for variety, some in places.items():
            self._routes[variety].annotate(part := _part_of(batch, some))
            put_back(batch.sentence_languages, some, [variety[0]] * len(some))
            for layer in layers:
                put_back(rows[layer], some, part.rows(layer))
        for layer in layers:
            batch.found[layer] = Column.of_rows(rows[layer])
            batch.given.pop(layer, None)  # The parts' rows have the given labels already.

    def confidence_in(self, batch: Batch, tags: list[Labels]) -> list[list[float]]:
        rows = [[1.0] * len(words) for words in batch.words]
        for variety, some in sort_by_variety(self._judge, batch.words, batch.sizes)[0].items():
            if Tagger.name in (model := self._routes[variety].model):
                tagger = model.only([Tagger.name])
                put_back(
                    rows, some, tagger.confidence_in(_part_of(batch, some), picked(tags, some))
                )
        return rows

    @cached_property
    def _judge(self) -> Judge:
        return self.shelf.detector.judge(self.languages)

    @cached_property
    def _routes(self) -> Memo[Variety, _Route]:
        return Memo(self._route)

    @cached_property
    def _models(self) -> Memo[str | None, Model]:
        return Memo(self._model)

    def _route(self, variety: Variety) -> _Route:
        model = self._models[name := self.shelf.routes.get(variety)]
        language, tagset = variety[0] if name else UNDETERMINED, self.options.get("tagset")
        missing = [layer for layer in self.writes if layer not in model.writes]
        blanks = {x: blank_for(x, language, tagset) for x in missing if x not in trees.LAYERS}
        return _Route(model, blanks, lacks_parser="heads" in missing)

    def _model(self, name: str | None) -> Model:
        """Open the model `name` with the router's tasks and options. None gives an empty model."""
        model = replace(self.shelf.open(name) if name else Model(), is_routed=True)
        model = model.only([task for task in self.tasks if task in list(model)])
        has_entities = word_lists.check_for_any_model(self.options.get("lexicon", {}))
        if has_entities and EntityRecognizer.name in set(self.tasks).difference(model):
            recognizer = EntityRecognizer.untrained(model.text_keys)
            model = replace(model, tasks={**model, recognizer.name: recognizer})
        taken = setting_names(model)
        return model.with_options(**{k: v for k, v in self.options.items() if k in taken})


def _part_of(batch: Batch, places: list[int]) -> Batch:
    given = {layer: picked(column.rows(), places) for layer, column in batch.given.items()}
    return Batch(picked(batch.words, places), given, batch.wanted)


def _check(options: Mapping[str, Any]) -> None:
    """Refuse bad `options` now, since a model may open only in the middle of a job."""
    word_lists.check_for_any_model(options.get("lexicon", {}))
    Options().updated(options)
    for task in ROUTED_TASKS:
        TASKS[task].settings.updated(options)
