"""Train or adapt a model. spaCy, NLTK and the command line all use this, with the same options."""

import warnings
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from spacy_indic_hmm.corpus import LAYERS, Sentence, has_layer
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.estimators.options import Options, choose, refuse_unknown
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import raw_text, storage
from spacy_indic_hmm.model.model import Model, fingerprints
from spacy_indic_hmm.model.raw_text import Unlabelled
from spacy_indic_hmm.model.tagsets import for_base_tagger, reconciled
from spacy_indic_hmm.tasks import TASKS, Tagger, Task, TrainingSet, tasks_writing
from spacy_indic_hmm.tasks.tags.lexicon_files import LexiconSource, read_lexicon
from spacy_indic_hmm.teacher.options import TeacherOptions
from spacy_indic_hmm.text.keys import TextKeys

MODEL_OPTIONS = (
    "tasks",
    "layer",
    "base",
    "lexicon",
    "unlabelled",
    "teacher",
    *TeacherOptions.names(),
)
"""The options of `train` that belong to the whole model rather than to one task."""


def train(
    sentences: Iterable[Sentence],
    *,
    tasks: Collection[str] | None = None,
    layer: str | None = None,
    base: Model | StrPath | None = None,
    lexicon: LexiconSource | None = None,
    unlabelled: Unlabelled | None = None,
    teacher: StrPath | None = None,
    **options: Any,
) -> Model:
    """Train a model on the labelled `sentences`. docs/training.md describes the options.

    `tasks` names the tasks to train, by default all that the sentences have labels for. `layer`
    says whether the tagger learns the corpus's "tags" or its "upos". `base` is a model to adapt, or
    its name or path. `lexicon` is a word list to save with the model. `unlabelled` is text from
    which to learn word vectors, and `teacher` names a transformer that labels that text as further
    training data. The other `options`, such as `method`, go to the tasks.
    """
    old = base if isinstance(base, Model) else Model() if base is None else storage.load(base)
    options = {name: value for name, value in options.items() if value is not None}
    check_options(tasks or TASKS, options, MODEL_OPTIONS)
    raw_text.check_teacher(teacher, options, has_text=unlabelled is not None, has_base=bool(old))
    entries = read_lexicon(lexicon) if lexicon else None
    corpus = [sentence for sentence in sentences if sentence.words]
    if not corpus:
        raise IndicHmmError("The corpus is empty. Give at least one labelled sentence.")
    corpus = _without_placeholders(corpus)
    if not tasks or Tagger.name in tasks:
        corpus, old = reconciled(corpus, layer, old)
    else:
        corpus = for_base_tagger(corpus, layer, old)
    names = _chosen(corpus, tasks)
    vectors, taught = _from_raw_text(unlabelled, teacher, corpus, options, old.text_keys)
    whole = raw_text.interleaved(corpus, taught) if taught else corpus
    training_sets = {
        name: TrainingSet(whole, _own(name, names, options), vectors=vectors) for name in names
    }
    model = train_tasks(training_sets, old)
    card = {"trained_on": size_of(corpus, taught)} | inherited(names, old, model)
    card |= {"teacher": raw_text.teacher_name(teacher)} if teacher else {}
    seen = np.union1d(old.fingerprints, fingerprints(corpus))
    return replace(model, card=card, fingerprints=seen).with_options(lexicon=entries)


def _from_raw_text(
    unlabelled: Unlabelled | None,
    teacher: StrPath | None,
    corpus: Sequence[Sentence],
    options: Mapping[str, Any],
    keys: TextKeys,
) -> tuple[WordVectors | None, list[Sentence]]:
    """Give word vectors, and the sentences that the teacher has labelled."""
    seed = options.get("seed", Options.seed)
    if unlabelled is None:
        return None, []
    if teacher is None:
        return raw_text.read_vectors(unlabelled, corpus, seed, keys), []
    takes_vectors = Options().updated(options).method == "discriminative"
    text = list(filter(None, raw_text.read_words(unlabelled)))
    if not text:
        raise IndicHmmError("The unlabelled text is empty, so the teacher has nothing to label.")
    vectors = raw_text.read_vectors(text, corpus, seed, keys) if takes_vectors else None
    return vectors, raw_text.taught(teacher, corpus, text, options)


def with_helpers(task: type[Task], corpus: Sequence[Sentence]) -> list[str]:
    """Name `task`, and the tasks that write its optional layers if `corpus` has those layers."""
    helpers = tasks_writing([layer for layer in task.optional if has_layer(corpus, layer)])
    return [name for name, other in TASKS.items() if other is task or name in helpers]


def train_tasks(
    training_sets: Mapping[str, TrainingSet],
    base: Model,
    finish: Callable[[Task], Task] = lambda task: task,
) -> Model:
    """Train each task that `training_sets` names on its own set, in running order.

    A task that `base` has is adapted, unless it reads through a transliterator: its weights are for
    another script than the corpus's. The other tasks of `base` are kept as they are. `finish` is
    applied to each new task before the later tasks learn from its predictions.
    """
    tasks: dict[str, Task] = {}
    for name, kind in TASKS.items():
        if name in training_sets:
            runs = {n: Model(dict(tasks)).only([n]).predict for n in tasks}
            earlier = {layer: runs[n] for n, task in tasks.items() for layer in task.writes}
            training_set = replace(training_sets[name], keys=base.text_keys, earlier=earlier)
            old = base.get(name)
            tasks[name] = finish(
                kind.train(training_set, None if old and old.transliterator else old)
            )
        elif name in base:
            tasks[name] = base[name]
    return Model(tasks, base.text_keys)


def check_options(
    tasks: Iterable[str], options: Mapping[str, Any], others: Collection[str] = ()
) -> None:
    """Raise an error, before any training, if `options` has an unknown name or a bad value.

    A name must be a training option of one of the named `tasks`, or be among `others`.
    """
    known: list[str] = []
    for name in tasks:
        choose("A task", name, TASKS)
        known += TASKS[name].option_names()
        for typed in TASKS[name].options:
            typed().checked(options)
    refuse_unknown(options, dict.fromkeys([*known, *others]))


def _own(name: str, names: Collection[str], options: Mapping[str, Any]) -> Mapping[str, Any]:
    """Give the options for the task `name`. If a tagger is trained, only it gets `features`."""
    taggers = [other for other in names if TASKS[other].layer == "tags"]
    return options if not taggers or name in taggers else {**options, "features": None}


def _without_placeholders(corpus: list[Sentence]) -> list[Sentence]:
    """Drop the tags of an entity corpus in which every tag is X, a placeholder in CoNLL-U."""
    tags = {tag for sentence in corpus for tag in (*(sentence.upos or ()), *(sentence.tags or ()))}
    if tags - {None} != {"X"} or not has_layer(corpus, "entities"):
        return corpus
    return [replace(sentence, tags=None, upos=None) for sentence in corpus]


def _chosen(corpus: Sequence[Sentence], tasks: Collection[str] | None) -> list[str]:
    present = [name for name, task in TASKS.items() if has_layer(corpus, task.layer)]
    missing = [LAYERS[TASKS[name].layer].title for name in tasks or () if name not in present]
    if missing or not present:
        raise IndicHmmError(
            f"There is nothing to learn from: the corpus has no {' or '.join(missing) or 'labels'}."
            " Check the file, or name its columns."
        )
    return [name for name in present if not tasks or name in tasks]


def size_of(corpus: Sequence[Sentence], taught: Sequence[Sentence]) -> dict[str, int]:
    """Give a card's `trained_on`: the size of `corpus`, and of the model-labelled text `taught`."""
    own, others = (sum(len(sentence.words) for sentence in some) for some in (corpus, taught))
    size = {"sentences": len(corpus), "tokens": own}
    return size | {"model-labelled tokens": others} if others else size


def inherited(tasks: list[str], old: Model, new: Model) -> dict[str, Any]:
    """Give what the card of `new` says of its base `old`, whose `tasks` were adapted."""
    if not old:
        return {}
    # The base's licence binds the new model too, but the base's scores no longer hold.
    kept = ("language", "licence", "corpora", "teacher")
    card = {key: old.card[key] for key in kept if key in old.card}
    card["base"] = old.card.get("name") or old.card.get("base") or "an unnamed model"
    if unadapted := [name for name in old if name not in tasks]:
        card["unadapted"] = unadapted
    for name in filter(old.__contains__, tasks):
        if added := [label for label in new[name].labels if label not in old[name].labels]:
            card.setdefault("added_labels", {})[name] = added
            message = f"The {name} gains labels that its base lacks: {', '.join(added)}."
            warnings.warn(message, IndicHmmWarning, stacklevel=4)
    return card
