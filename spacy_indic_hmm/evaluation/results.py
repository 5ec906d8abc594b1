"""Score a model, a file of predictions or a cross-validation against a gold corpus."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from spacy_indic_hmm.corpus import LAYERS, Layer, Sentence, has_layer, layer_of
from spacy_indic_hmm.corpus.layers.layer import Annotation
from spacy_indic_hmm.corpus.layers.outcomes import Outcome
from spacy_indic_hmm.corpus.sentence import has_layer_or_substitute
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.evaluation.folds import folds
from spacy_indic_hmm.evaluation.scores import tagset_advice
from spacy_indic_hmm.evaluation.targets import Tagging, Target, choose_target, count
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.tasks import TASKS, Batch, Task, tasks_writing

_MOST_UNKNOWN_LABELS = 0.02


@dataclass
class Result:
    """The scores of the system `name`, with tags compared as `target` says."""

    name: str
    target: Target
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """By layer title. A task that is also scored on gold input has a second key.

    An example is "chunks_from_gold_tags".
    """
    given_languages: bool = False
    """Whether the tagger was shown the gold languages."""
    folds: list[dict[str, float]] = field(default_factory=list)
    """In a cross-validation, each fold's main scores, under the keys of `outcomes`."""
    warnings: list[str] = field(default_factory=list)

    def warn(self, message: str | None) -> None:
        """Add `message` to the report's warnings, unless it is None or empty."""
        if message:
            self.warnings.append(message)

    def warn_of_overlap(self, seen: int, gold: Sequence[Sentence]) -> None:
        """Warn that `seen` of the `gold` sentences also occur in training, unless `seen` is 0."""
        if seen:
            self.warn(
                f"{seen:,} of the {len(gold):,} test sentences also occur in training, "
                "so the scores may be too high."
            )


def tagging_of(model: Model) -> Tagging | None:
    """Describe the tags that `model` can give, or return None if it has no tagger."""
    tagger = model.writer("tags")
    return Tagging(tagger.labels, tagger.tagset, "upos" in tagger.writes) if tagger else None


def score_model(
    name: str,
    model: Model,
    gold: Sequence[Sentence],
    target: Target,
    *,
    tasks: Collection[str] = TASKS,
    given_languages: bool = True,
) -> Result:
    """Run `model` on the `gold` corpus, and score each of the named `tasks` that both have.

    `name` is what the report calls the model, and `target` says which tags are compared. With
    `given_languages`, a task that can use word languages is shown the corpus's, if it has any.
    """
    result = _predict(Result(name, target), model, gold, tasks, given_languages)
    for task in model.values():
        for layer in task.scored_layers():
            if layer.is_closed and (outcome := result.outcomes.get(layer.title)):
                result.warn(_advice(task, layer, count(outcome.gold), target))
    result.warn_of_overlap(model.seen(gold), gold)
    return result


def cross_validate(
    gold: Sequence[Sentence],
    n: int,
    asked: Target,
    options: Mapping[str, Any],
    *,
    split: str = "interleaved",
    given_languages: bool = True,
) -> Result:
    """Cross-validate on `n` folds of the `gold` corpus, and pool the predictions of all folds.

    `options` are passed to `train`. `asked` is the user's choice of which tags to compare, which
    `choose_target` completes. `split` is as in `folds`, and `given_languages` is as in
    `score_model`.
    """
    parts: list[Result] = []
    seen, tasks = 0, options.get("tasks") or TASKS
    for training, test in track(list(folds(gold, n, split)), "Cross-validating", "folds"):
        model = train(training, **options)
        taggings = list(filter(None, [tagging_of(model)]))
        target = parts[0].target if parts else choose_target(training, taggings, asked)
        parts.append(_predict(Result("", target), model, test, tasks, given_languages))
        seen += model.seen(test)
    result = Result(f"{n}-fold cross-validation", parts[0].target)
    for key in dict.fromkeys(key for part in parts for key in part.outcomes):
        result.outcomes[key] = Outcome.joined([p.outcomes[key] for p in parts if key in p.outcomes])
    result.given_languages = any(part.given_languages for part in parts)
    result.folds = [{key: one.score for key, one in part.outcomes.items()} for part in parts]
    result.warnings = list(dict.fromkeys(warning for part in parts for warning in part.warnings))
    result.warn_of_overlap(seen, gold)
    return result


def _predict(
    result: Result, model: Model, gold: Sequence[Sentence], tasks: Collection[str], given: bool
) -> Result:
    """Add each task's outcomes to `result`: from the words alone, and from gold input layers."""
    optional = [layer for task in model.values() for layer in task.optional]
    hints = [layer for layer in optional if given and has_layer(gold, layer)]
    result.given_languages = bool(hints)
    wanted = cache(partial(result.target.labels, gold))
    scored = [task for name, task in model.items() if name in tasks and _any(wanted(task.layer))]
    complete = [task for task in scored if all(map(model.writer, task.requires))]
    # The tasks that read other tasks' output share one run of those.
    later = [task for task in complete if task.requires and set(hints).isdisjoint(task.writes)]
    needed = {name for task in later for name in model.leading_to(task.name)}
    joint = cache(lambda: _annotated(model.only(needed), gold, hints))
    for task in scored:
        is_complete = task in complete
        if task in later:
            result.outcomes |= _compared(joint(), task, wanted)
        elif is_complete:
            own = model.leading_to(task.name)
            own = own.with_options(tagset=result.target.tagset) if task.layer == "tags" else own
            result.outcomes |= outcomes_of(own, task, gold, wanted, hints)
        has_inputs = all(has_layer_or_substitute(gold, layer) for layer in task.requires)
        if task.requires and (has_inputs or not is_complete):
            _add_from_gold(result, model, task, gold, hints)
    return result


def _add_from_gold(
    result: Result, model: Model, task: Task, gold: Sequence[Sentence], hints: Collection[str]
) -> None:
    """Score `task` alone, on the gold labels of the layers that it requires."""
    inputs = "_and_".join(dict.fromkeys(TASKS[x].layer for x in tasks_writing(task.requires)))
    try:
        found = outcomes_of(model.only([task.name]), task, gold, partial(layer_of, gold), hints)
    except IndicHmmError as error:
        title = LAYERS[task.layer].title.capitalize()
        result.warn(f"{title} from gold {inputs} are not scored. {error}")
    else:
        suffix = f"_from_gold_{inputs or '_and_'.join(task.requires)}"
        result.outcomes |= {title + suffix: outcome for title, outcome in found.items()}


def outcomes_of(
    model: Model, task: Task, gold: Sequence[Sentence], wanted: Annotation, hints: Collection[str]
) -> dict[str, Outcome]:
    """Run `model` on the `gold` sentences, and score the layers of `task`, by their titles.

    `wanted` gives the gold labels of a layer. `hints` names the gold layers that the model is
    shown as input, though never a layer that is being scored.
    """
    shown = [layer for layer in hints if layer not in task.writes]
    return _compared(_annotated(model, gold, shown), task, wanted)


def _annotated(model: Model, gold: Sequence[Sentence], shown: Collection[str]) -> Batch:
    model.annotate(batch := model.batch_of(gold, shown))
    return batch


def _any(rows: Sequence[Sequence[Any]]) -> bool:
    return any(map(any, rows))


def _compared(batch: Batch, task: Task, wanted: Annotation) -> dict[str, Outcome]:
    return {
        layer.title: layer.compare(batch.words, wanted, batch.rows).with_known(task.knows)
        for layer in task.scored_layers()
        if _any(wanted(layer.name))
    }


def _advice(task: Task, layer: Layer, gold: Counter[str], target: Target) -> str | None:
    """If a low score would come from gold labels that the model lacks, say what to do."""
    if layer.name == "tags":
        return None if target.tagset else tagset_advice(gold, task.labels, task.tagset)
    unknown, share = layer.unknown_labels(gold, task.labels)
    if share <= _MOST_UNKNOWN_LABELS:
        return None
    return (
        f"{share:.0%} of the gold {layer.title} are unknown to the model "
        f"({', '.join(unknown[:4])}), so it cannot get them right. "
        f"Rename them to the model's labels, with --labels {unknown[0]}=...: "
        f"{', '.join(task.labels)}."
    )
