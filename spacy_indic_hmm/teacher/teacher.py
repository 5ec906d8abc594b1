"""The teacher: it learns some layers of labels from a corpus, and predicts them for other text."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from functools import cached_property
from itertools import accumulate, islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.corpus import LAYERS, Sentence, layer_of
from spacy_indic_hmm.corpus.sentence import set_layer
from spacy_indic_hmm.errors import require
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.progress import always_track
from spacy_indic_hmm.teacher.batches import batches
from spacy_indic_hmm.teacher.cache import GUESS, GuessStore, digest, reading, teacher_folder
from spacy_indic_hmm.teacher.options import TeacherOptions
from spacy_indic_hmm.teacher.targets import HeadTargets, LabelTargets, Targets

if TYPE_CHECKING:
    from spacy_indic_hmm.teacher.network import Network

_WORDS_PER_COMMIT = 5_000


class Teacher:
    """A `transformer`, by its name on Hugging Face or its folder, fine-tuned on `corpus`.

    `layers` name the layers to learn, and `options` control the fine-tuning. A word's label in a
    layer may be missing, or a frozenset of the possible labels. Fine-tuning waits until there is a
    sentence to label that the cache lacks.
    """

    def __init__(
        self,
        transformer: StrPath,
        corpus: Sequence[Sentence],
        layers: Sequence[str],
        options: TeacherOptions,
    ) -> None:
        self._transformer, self._options = os.fspath(transformer), options
        rows = zip((s.words for s in corpus), *(layer_of(corpus, x) for x in layers), strict=True)
        # Sorted by hash, so that the same sentences in any order make the same teacher.
        labelled = sorted((row for row in rows if any(map(any, row[1:]))), key=digest)
        self._words, *gold = zip(*labelled, strict=True)
        self._data: dict[str, Targets] = {
            layer: HeadTargets(own) if layer == "heads" else LabelTargets(self._words, own)
            for layer, own in zip(layers, gold, strict=True)
        }
        chosen = {name: value for name, value in asdict(options).items() if value is not None}
        self.folder = teacher_folder(self._transformer, chosen, labelled)

    def label(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Give new sentences with the words of `sentences` and labels in the teacher's layers.

        A label that is given stays. A choice of labels is narrowed to the likeliest, unless none of
        them is among the teacher's three best guesses.
        """
        words = [sentence.words for sentence in sentences]
        guesses, taught = self.guess(words), list(map(Sentence, words))
        for place, (layer, data) in enumerate(self._data.items()):
            labels = iter(data.read(guesses["labels"][:, place], layer_of(sentences, layer)))
            rows = [list(islice(labels, len(row))) for row in words]
            set_layer(taught, layer, map(LAYERS[layer].mend, rows))
        return taught

    def guess(self, sentences: Sequence[Sequence[str]]) -> NDArray[Any]:
        """Give an array of `GUESS`, with a row for each word of `sentences` and a column per layer.

        Each sentence is a list of words. Guesses come from the cache, or are added to it.
        """
        keys = [digest(list(words)) for words in sentences]
        with reading(self.folder, sqlite3.Error), closing(GuessStore(self.folder)) as store:
            words = dict(zip(keys, sentences, strict=True))
            cached = {key: store.get(key) for key in words}
            if new := [(key, words[key]) for key, guesses in cached.items() if guesses is None]:
                self._add_guesses(new, store)
                cached |= {key: store.get(key) for key, _ in new}
        found = b"".join(cached[key] or b"" for key in keys)
        return np.frombuffer(found, GUESS).reshape(-1, len(self._data))

    def _add_guesses(self, new: list[tuple[bytes, Sequence[str]]], store: GuessStore) -> None:
        network, sizes = self._network, [len(words) for _, words in new]
        for batch in always_track(batches(sizes, _WORDS_PER_COMMIT), "labelling", "batches"):
            keys, sentences = zip(*(new[place] for place in batch), strict=True)
            rows = np.split(network.guess(sentences), list(accumulate(map(len, sentences)))[:-1])
            store.add(keys, (row.tobytes() for row in rows))

    @cached_property
    def _network(self) -> "Network":
        for library in ("torch", "transformers"):
            require(library, "A teacher", package="torch transformers")
        from filelock import FileLock

        from spacy_indic_hmm.teacher.finetuning import tuned_network

        # A second run that needs this teacher waits for the first.
        with FileLock(self.folder / "lock"):
            layers = list(self._data.values())
            return tuned_network(self._transformer, self._words, layers, self._options, self.folder)
