"""Score a model, a file of predictions or a cross-validation against a gold corpus."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.corpus.tagsets import map_tags
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.evaluation import outcomes
from spacy_indic_hmm.evaluation.folds import folds
from spacy_indic_hmm.evaluation.outcomes import Outcome
from spacy_indic_hmm.evaluation.scores import tagset_advice
from spacy_indic_hmm.evaluation.targets import Tagging, Target, choose_target, count
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.tasks import task
from spacy_indic_hmm.tasks.chunker import Chunker
from spacy_indic_hmm.tasks.model import TASKS, Model
from spacy_indic_hmm.tasks.training import train

_MOST_UNKNOWN_LANGUAGES = 0.02


@dataclass
class Result:
    name: str
    target: Target
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """Under "languages", "tags", "chunks" and "chunks_from_gold_tags", where each applies."""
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
    tagger = model.tagger
    return Tagging(tagger.labels, tagger.tagset, tagger.upos.is_known) if tagger else None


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
    if "tags" in result.outcomes and model.tagger and not target.tagset:
        tags = count(result.outcomes["tags"].gold)
        result.warn(tagset_advice(tags, model.tagger.labels, model.tagger.tagset))
    if "languages" in result.outcomes and model.langid:
        result.warn(_language_advice(gold, model.langid.labels))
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
    has_languages = task.has_layer(gold, "langs")
    result.given_languages = bool(given and has_languages and model.tagger and model.tagger.langid)
    if model.langid and "langid" in tasks and has_languages:
        result.outcomes["languages"] = outcomes.of_languages(model.langid, gold)
    if model.tagger and "tagger" in tasks and count(wanted := result.target.labels(gold)):
        result.outcomes["tags"] = outcomes.of_tagger(
            model.tagger, result.target, gold, given_languages=given, wanted=wanted
        )
    if model.chunker and "chunker" in tasks and task.has_layer(gold, "chunks"):
        words = [sentence.words for sentence in gold]
        if model.tagger:
            tags = model.tagger.label(words, [s.langs for s in gold] if given else None).tags
            result.outcomes["chunks"] = outcomes.of_chunks(gold, model.chunker.bio(words, tags))
        try:
            found = model.chunker.bio(words, _gold_tags_for(model.chunker, gold))
            result.outcomes["chunks_from_gold_tags"] = outcomes.of_chunks(gold, found)
        except IndicHmmError as error:
            result.warn(f"Chunks from gold tags are not scored. {error}")
    return result


def _gold_tags_for(chunker: Chunker, gold: Sequence[Sentence]) -> list[Labels]:
    """The layer that the chunker knows best, with old or stray spellings put right."""

    def known(layer: list[Labels]) -> int:
        return sum(n for tag, n in count(layer).items() if tag in chunker.tags)

    layer = max((task.layer(gold, name) for name in ("tags", "upos")), key=known)
    layer = layer if count(layer) else task.layer(gold, "upos")
    chunker.check_tags(layer)
    for index, tags in enumerate(layer):
        if chunker.tagset and not chunker.tags.issuperset(tags):
            standard = map_tags(gold[index].words, tags, chunker.tagset, chunker.tagset)
            pairs = zip(tags, standard, strict=True)
            layer[index] = [old if old in chunker.tags else new or old for old, new in pairs]
    return layer


def _language_advice(gold: Sequence[Sentence], labels: Sequence[str]) -> str | None:
    counts, known = count(task.layer(gold, "langs")), {label.lower() for label in labels}
    unknown = [label for label, _ in counts.most_common() if label.lower() not in known]
    share = sum(counts[label] for label in unknown) / counts.total()
    if share <= _MOST_UNKNOWN_LANGUAGES:
        return None
    return (
        f"{share:.0%} of the gold languages are unknown to the model ({', '.join(unknown[:4])}), "
        f"so it cannot get them right. Rename them to its own: {', '.join(labels)}."
    )
