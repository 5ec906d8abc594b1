"""Train or adapt a whole model. Every host comes here, so options mean the same in all."""

import os
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, cast

import numpy as np

from spacy_indic_hmm.corpus import LAYERS, Sentence, has_layer, open_sources
from spacy_indic_hmm.corpus.texts import format_without_flags, read_items, sentences_of
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.estimators.options import Options, choose, refuse_unknown
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.model import Model, fingerprints
from spacy_indic_hmm.tasks import TASKS, Batch, Lesson, Task
from spacy_indic_hmm.tasks.tags.lexicon_files import LexiconSource, read_lexicon
from spacy_indic_hmm.text.keys import LATEST, TextKeys

Unlabelled = WordVectors | StrPath | Iterable[StrPath] | Iterable[Sequence[str]]

MODEL_OPTIONS = ("tasks", "layer", "base", "lexicon", "unlabelled")
"""The options of `train` that are no one task's."""


def train(
    sentences: Iterable[Sentence],
    *,
    tasks: Collection[str] | None = None,
    layer: str | None = None,
    base: Model | StrPath | None = None,
    lexicon: LexiconSource | None = None,
    unlabelled: Unlabelled | None = None,
    **options: Any,
) -> Model:
    """Train `tasks`, or else all that the sentences have labels for. See docs/training.md."""
    old = base if isinstance(base, Model) else Model() if base is None else storage.load(base)
    options = {name: value for name, value in options.items() if value is not None}
    check_options(tasks or TASKS, options, MODEL_OPTIONS)
    entries = read_lexicon(lexicon) if lexicon else None
    corpus = _with_target(list(sentences), layer, old)
    names = _chosen(corpus, tasks)
    seed = options.get("seed", Options.seed)
    vectors = None if unlabelled is None else read_vectors(unlabelled, corpus, seed, old.text_keys)
    lessons = {name: Lesson(corpus, _own(name, names, options), vectors=vectors) for name in names}
    model = train_tasks(lessons, old)
    seen = np.union1d(old.fingerprints, fingerprints(corpus))
    model = replace(model, card=_card(corpus, names, old, model), fingerprints=seen)
    return model.with_options(lexicon=entries)


def with_helpers(task: type[Task], corpus: Sequence[Sentence]) -> list[str]:
    """Name a task, and those whose layers it can use if the corpus has labels for them."""
    usable = [layer for layer in task.can_use if has_layer(corpus, layer)]
    return [name for name, other in TASKS.items() if other is task or other.layer in usable]


def train_tasks(
    lessons: Mapping[str, Lesson], base: Model, finish: Callable[[Task], Task] = lambda task: task
) -> Model:
    """Train a task on each lesson, in order, and keep the base's other tasks.

    `finish` changes each new task before the later ones learn from it.
    """
    tasks: dict[str, Task] = {}
    for name, kind in TASKS.items():
        if name in lessons:
            so_far = Model(dict(tasks))
            earlier = {task.layer: partial(_run, so_far.only([n])) for n, task in tasks.items()}
            lesson = replace(lessons[name], keys=base.text_keys, earlier=earlier)
            tasks[name] = finish(kind.train(lesson, base.get(name)))
        elif name in base:
            tasks[name] = base[name]
    return Model(tasks, base.text_keys)


def _run(model: Model, batch: Batch) -> None:
    """`annotate` without its warnings: a corpus may well have stray words in other scripts."""
    for task in model.values():
        task.predict(batch)


def check_options(
    tasks: Iterable[str], options: Mapping[str, Any], others: Collection[str] = ()
) -> None:
    """Refuse, before any work, a name that none of these tasks has or a value out of range."""
    known: list[str] = []
    for name in tasks:
        choose("A task", name, TASKS)
        known += TASKS[name].option_names()
        for typed in TASKS[name].options:
            typed().checked(options)
    refuse_unknown(options, dict.fromkeys([*known, *others]))


def _own(name: str, names: Collection[str], options: Mapping[str, Any]) -> Mapping[str, Any]:
    """`features` are written for one task: of several, the one that gives tags."""
    taggers = [other for other in names if TASKS[other].layer == "tags"]
    return options if not taggers or name in taggers else {**options, "features": None}


def _with_target(corpus: list[Sentence], layer: str | None, base: Model) -> list[Sentence]:
    """Put the tags that are to be learned, a corpus's own or its UPOS, in the layer `tags`."""
    corpus = [sentence for sentence in corpus if sentence.words]
    if not corpus:
        raise IndicHmmError("The corpus is empty. Give at least one labelled sentence.")
    wants_upos = (tagger := base.writer("tags")) and tagger.tagset == "upos"
    takes_upos = has_layer(corpus, "upos") and (wants_upos or not has_layer(corpus, "tags"))
    layer = layer or ("upos" if takes_upos else "tags")
    choose("layer", layer, ("tags", "upos"))
    if layer == "tags":
        return corpus
    return [replace(sentence, tags=sentence.upos, upos=None) for sentence in corpus]


def _chosen(corpus: Sequence[Sentence], tasks: Collection[str] | None) -> list[str]:
    present = [name for name, task in TASKS.items() if has_layer(corpus, task.layer)]
    missing = [LAYERS[TASKS[name].layer].title for name in tasks or () if name not in present]
    if missing or not present:
        raise IndicHmmError(
            f"There is nothing to learn from: the corpus has no {' or '.join(missing) or 'labels'}."
            " Check the file, or name its columns."
        )
    return [name for name in present if not tasks or name in tasks]


def read_vectors(
    unlabelled: Unlabelled, corpus: Iterable[Sentence], seed: int, keys: TextKeys = LATEST
) -> WordVectors:
    """Train vectors on files or on sentences of words, together with the labelled text."""
    if isinstance(unlabelled, WordVectors):
        return unlabelled
    items = [unlabelled] if isinstance(unlabelled, str | os.PathLike) else list(unlabelled)
    are_paths = all(isinstance(item, str | os.PathLike) for item in items)
    text = _words_in(cast("list[StrPath]", items)) if are_paths else cast("list[list[str]]", items)
    return WordVectors.train(chain(text, (sentence.words for sentence in corpus)), seed, keys)


def _words_in(paths: list[StrPath]) -> Iterator[list[str]]:
    for source in open_sources(paths):
        items = read_items(source, format_without_flags(source))
        yield from (sentence.words for sentence in sentences_of(items))


def _card(corpus: Sequence[Sentence], tasks: list[str], old: Model, new: Model) -> dict[str, Any]:
    size = {"sentences": len(corpus), "tokens": sum(len(sentence.words) for sentence in corpus)}
    card: dict[str, Any] = {"trained_on": size}
    if not old:
        return card
    # The base's terms bind the new model. Its scores no longer hold.
    card |= {key: old.card[key] for key in ("language", "licence", "corpora") if key in old.card}
    card["base"] = old.card.get("name") or old.card.get("base") or "an unnamed model"
    for name in filter(old.__contains__, tasks):
        if added := [label for label in new[name].labels if label not in old[name].labels]:
            card.setdefault("added_labels", {})[name] = added
            message = f"The {name} gains labels that its base lacks: {', '.join(added)}."
            warnings.warn(message, IndicHmmWarning, stacklevel=4)
    return card
