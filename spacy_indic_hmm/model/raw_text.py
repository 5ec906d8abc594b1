"""What a model learns from text without labels: word vectors, and a teacher's labels."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, cast

from spacy_indic_hmm.corpus import LAYERS, Sentence, has_layer, open_sources
from spacy_indic_hmm.corpus.texts import format_without_flags, read_items, sentences_of
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.tasks import TASKS
from spacy_indic_hmm.teacher.options import TeacherOptions
from spacy_indic_hmm.text.keys import LATEST, TextKeys

Unlabelled = WordVectors | StrPath | Iterable[StrPath] | Iterable[Sequence[str]]


def read_words(unlabelled: Unlabelled) -> Iterator[Sequence[str]]:
    """Yield the sentences of `unlabelled`, which is files of text or sentences of words."""
    if isinstance(unlabelled, WordVectors):
        raise IndicHmmError("A teacher labels text, so `unlabelled` cannot be word vectors.")
    items = [unlabelled] if isinstance(unlabelled, str | os.PathLike) else list(unlabelled)
    if not all(isinstance(item, str | os.PathLike) for item in items):
        yield from cast("list[Sequence[str]]", items)
        return
    for source in open_sources(cast("list[StrPath]", items)):
        found = read_items(source, format_without_flags(source))
        yield from (sentence.words for sentence in sentences_of(found))


def read_vectors(
    unlabelled: Unlabelled, corpus: Iterable[Sentence], seed: int, keys: TextKeys = LATEST
) -> WordVectors:
    """Train word vectors on the text `unlabelled`, together with the words of `corpus`.

    If `unlabelled` is already vectors, give those. `seed` is the random seed, and `keys` are the
    text keys by which the model normalises words.
    """
    if isinstance(unlabelled, WordVectors):
        return unlabelled
    text = chain(read_words(unlabelled), (sentence.words for sentence in corpus))
    return WordVectors.train(text, seed, keys)


def check_teacher(
    teacher: object, options: Mapping[str, Any], *, has_text: bool, has_base: bool
) -> None:
    """Raise an error, before any training, if `teacher` or its `options` cannot work.

    `has_text` and `has_base` say whether the user also gave unlabelled text and a base model.
    """
    own = TeacherOptions().checked(options)
    if teacher is None:
        if own:
            raise IndicHmmError(f"The option {min(own)} needs a `teacher`.")
    elif not teacher or not isinstance(teacher, str | os.PathLike):
        raise IndicHmmError(
            f"teacher must be a name on Hugging Face or a folder, not {teacher!r:.60}."
        )
    elif not has_text:
        raise IndicHmmError("A teacher needs text to label. Name some with `unlabelled`.")
    elif has_base:
        raise IndicHmmError(
            "A teacher knows only the corpus, so it would undo what a base model has learned. "
            "Drop `base` or `teacher`."
        )


def teacher_name(teacher: StrPath) -> str:
    """Name `teacher` for a model's card, without revealing the path of a local folder."""
    return Path(teacher).resolve().name if Path(teacher).is_dir() else os.fspath(teacher)


def taught(
    teacher: StrPath,
    corpus: Sequence[Sentence],
    text: Iterable[Sequence[str]],
    options: Mapping[str, Any],
) -> list[Sentence]:
    """Fine-tune the transformer `teacher` on `corpus`, and give `text` with the teacher's labels.

    `options` are the user's training options, of which `TeacherOptions` apply. The teacher learns
    every teachable layer of the corpus, so that one cached teacher serves every task.
    """
    from spacy_indic_hmm.teacher.teacher import Teacher

    layers = [layer for layer in teachable_layers(TASKS) if has_layer(corpus, layer)]
    if not layers:
        present = [LAYERS[x.layer].title for x in TASKS.values() if has_layer(corpus, x.layer)]
        raise IndicHmmError(
            f"A teacher cannot teach {' or '.join(present)}, and the corpus has no other labels."
        )
    tuned = Teacher(teacher, corpus, layers, TeacherOptions().updated(options))
    return tuned.label([Sentence(list(words)) for words in text])


def teachable_layers(tasks: Collection[str]) -> list[str]:
    """Name the layers of `tasks` that a teacher can learn, with the tasks' main layers first."""
    kinds = [TASKS[name] for name in tasks]
    written = [task.layer for task in kinds] + [name for task in kinds for name in task.writes[1:]]
    return [name for name in written if LAYERS[name].is_teachable]


def interleaved(*texts: Sequence[Sentence]) -> list[Sentence]:
    """Merge `texts` so that each is spread evenly, since jackknifing cuts contiguous folds."""
    placed = [(n / len(text), sentence) for text in texts for n, sentence in enumerate(text)]
    return [sentence for _, sentence in sorted(placed, key=lambda pair: pair[0])]
