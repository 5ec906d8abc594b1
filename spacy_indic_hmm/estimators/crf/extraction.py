"""The CRF features of a training set, as row numbers into a table of weights."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.estimators.dataset import Dataset, Keys
from spacy_indic_hmm.estimators.features.attributes import NAMES, CorpusFacts, edges
from spacy_indic_hmm.estimators.features.templates import Template
from spacy_indic_hmm.estimators.hashing.keys import MAX_KEYS, KeyTable, combine

_FOLDS = 10
_LEAST_COUNT = 2
_MOST_WEIGHTS = 150_000_000
_BEFORE, _AFTER = 0, 1


class Extractor:
    """Finds the CRF features of every token in `data`.

    `lexicon_of` takes a mask over the tokens, and gives the `CorpusFacts` (such as each word's
    likeliest label) that are counted from those tokens alone.
    """

    def __init__(
        self, data: Dataset, lexicon_of: Callable[[NDArray[np.bool_]], CorpusFacts]
    ) -> None:
        """Each tenth of the text is described by the lexicon of the other nine.

        That way training meets unknown words, and words with misleading lexicon entries, about as
        often as the model will in new text.
        """
        self._data = data
        self._types = np.empty_like(data.word_ids)
        rows = [edges()]
        folds = np.arange(len(data.word_ids)) * _FOLDS // len(data.word_ids)
        for fold in range(_FOLDS):
            held_out = folds == fold
            words, ids = np.unique(data.word_ids[held_out], return_inverse=True)
            self._types[held_out] = ids + sum(map(len, rows))
            rows.append(data.attributes[words])
            lexicon_of(~held_out).fill(rows[-1])
        self._attributes = np.ascontiguousarray(np.concatenate(rows).T)

    def features(
        self, templates: Sequence[Template], first: Keys
    ) -> tuple[Keys, NDArray[np.int32]]:
        """Apply `templates` to every token. Give the features' keys, and each token's features.

        The keys begin with `first`, the keys of a base model. Each token gets a row of indices into
        the keys, with -1 where a template gave no feature that was kept.
        """
        keys = np.concatenate([first, self._frequent(templates, first)])
        table = KeyTable(keys)
        columns = np.empty((len(templates), len(self._types)), dtype=np.int32)
        for column, template in zip(columns, templates, strict=True):
            found, places = self._keys(template)
            column[:] = table.find(found)[places]
        return keys, np.ascontiguousarray(columns[columns.max(axis=1) >= 0].T)

    def _frequent(self, templates: Sequence[Template], known: Keys) -> Keys:
        table, keys, counts = KeyTable(known), [], []
        for template in templates:
            found, places = self._keys(template)
            distinct, times = np.unique(found[places], return_counts=True)
            least = 1 if template.is_of_one_word and template.parts[0][1] == 0 else _LEAST_COUNT
            wanted = (distinct != 0) & (times >= least) & (table.find(distinct) < 0)
            keys.append(distinct[wanted])
            counts.append(times[wanted])
        room = min(_MOST_WEIGHTS // len(self._data.labels), MAX_KEYS) - len(known)
        # Common features come first, which also keeps their weights together in the cache.
        ranked = np.concatenate(keys)[np.argsort(-np.concatenate(counts), kind="stable")]
        return ranked[np.sort(np.unique(ranked, return_index=True)[1])][: max(room, 0)]

    def _keys(self, template: Template) -> tuple[Keys, NDArray[np.int32] | slice]:
        """The keys that a template makes, and an index that picks out each token's key."""
        if template.is_of_one_word:
            parts = [self._attributes[source] for source, _ in template.parts]
            return combine(template.seed, parts), self._types_at(template.parts[0][1])
        return combine(template.seed, [self._values(*p) for p in template.parts]), slice(None)

    def _types_at(self, offset: int) -> NDArray[np.int32]:
        return self._data.shifted(self._types, offset, _BEFORE, _AFTER)

    def _values(self, source: int, offset: int) -> Keys:
        if source < len(NAMES):
            values: Keys = self._attributes[source][self._types_at(offset)]
            return values
        column = list(self._data.columns.values())[source - len(NAMES)]
        return self._data.shifted(column, offset, *edges()[:, 0])
