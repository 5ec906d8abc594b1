"""Score a model, a file of predictions or a cross-validation against a gold corpus."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy_indic_hmm.corpus import LAYERS, Sentence, has_layer
from spacy_indic_hmm.corpus.entities import usual_name
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.evaluation.folds import folds
from spacy_indic_hmm.evaluation.outcomes import LabelRows, Outcome, compare
from spacy_indic_hmm.evaluation.scores import tagset_advice
from spacy_indic_hmm.evaluation.targets import Tagging, Target, choose_target, count
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.tasks import TASKS, Task

_MOST_UNKNOWN_LABELS = 0.02


@dataclass
class Result:
    """The scores of the system `name`, with tags compared as `target` says."""

    name: str
    target: Target
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """By layer title. A task that reads a layer also has a key such as "chunks_from_gold_tags"."""
    given_languages: bool = False
    """Whether the tagger was shown the gold languages."""
    folds: list[dict[str, float]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def warn(self, message: str | None) -> None:
        if message:
            self.warnings.append(message)

    def warn_of_overlap(self, seen: int, gold: Sequence[Sentence]) -> None:
        if seen:
            self.warn(
                f"{seen:,} of the {len(gold):,} test sentences also occur in training, "
                "so the scores may be too high."
            )


def tagging_of(model: Model) -> Tagging | None:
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
    """Score those of `tasks` that the model has and the corpus has labels for."""
    result = _predict(Result(name, target), model, gold, tasks, given_languages)
    for task in model.values():
        if (outcome := result.outcomes.get(LAYERS[task.layer].title)) and _has_closed_set(task):
            result.warn(_advice(task, count(outcome.gold), target))
    result.warn_of_overlap(model.seen(gold), gold)
    return result


def _has_closed_set(task: Task) -> bool:
    return LAYERS[task.layer].kind == "labels" or task.layer == "entities"


def cross_validate(
    gold: Sequence[Sentence],
    n: int,
    asked: Target,
    options: Mapping[str, Any],
    *,
    split: str = "interleaved",
    given_languages: bool = True,
) -> Result:
    """Train with `options` on all folds but one, in turn, and pool the predictions."""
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
    used = [layer for task in model.values() for layer in task.uses]
    hints = [layer for layer in used if given and has_layer(gold, layer)]
    result.given_languages = bool(hints)
    for task in (task for name, task in model.items() if name in tasks):
        wanted, title = result.target.labels(gold, task.layer), LAYERS[task.layer].title
        if not count(wanted):
            continue
        if not task.needs or model.writer(task.needs[0]):
            own = model.leading_to(task.name)
            own = own.with_options(tagset=result.target.tagset) if task.layer == "tags" else own
            result.outcomes[title] = outcome_of(own, task, gold, wanted, hints)
        has_tags = has_layer(gold, "tags") or has_layer(gold, "upos")
        for read in task.needs[: has_tags or not task.finds_tags]:
            try:
                outcome = outcome_of(model.only([task.name]), task, gold, wanted, hints)
                result.outcomes[f"{title}_from_gold_{read}"] = outcome
            except IndicHmmError as error:
                result.warn(f"{title.capitalize()} from gold {read} are not scored. {error}")
    return result


def outcome_of(
    model: Model, task: Task, gold: Sequence[Sentence], wanted: LabelRows, hints: Collection[str]
) -> Outcome:
    """Run the model, and compare one task's labels. It sees the gold's other `hints` layers."""
    batch = model.batch_of(gold, [layer for layer in hints if layer != task.layer])
    model.annotate(batch)
    return compare(LAYERS[task.layer], batch.words, wanted, batch.rows(task.layer), task.knows)


def _advice(task: Task, gold: Counter[str], target: Target) -> str | None:
    """Say so if a low score would come from labels that the model lacks."""
    if task.layer == "tags":
        return None if target.tagset else tagset_advice(gold, task.labels, task.tagset)
    if LAYERS[task.layer].kind == "spans":
        gold = Counter({x[2:]: count for x, count in gold.items() if x.startswith("B-")})
    spell = usual_name if task.layer == "entities" else str.lower
    known = set(map(spell, task.labels))
    unknown = [label for label, _ in gold.most_common() if spell(label) not in known]
    share = sum(gold[label] for label in unknown) / (gold.total() or 1)
    if share <= _MOST_UNKNOWN_LABELS:
        return None
    return (
        f"{share:.0%} of the gold {LAYERS[task.layer].title} are unknown to the model "
        f"({', '.join(unknown[:4])}), so it cannot get them right. "
        f"Rename them to its own, with --labels {unknown[0]}=...: {', '.join(task.labels)}."
    )
