"""Convert our labels to the string keys and `MorphAnalysis` objects of a spaCy vocabulary."""

from collections.abc import Callable
from typing import Any

from spacy.symbols import IDS
from spacy.tokens import MorphAnalysis

from spacy_indic_hmm.corpus.features import NO_FEATURES

_FOR_WHITESPACE = {"TAG": "_SP", "POS": "SPACE"}
"""The labels of whitespace tokens, as in spaCy's own pipelines. Their lemma is their own text."""


def keys_in(vocab: Any, attribute: str, labels: tuple[str | None, ...]) -> tuple[int | None, ...]:
    """Add `labels` to `vocab`. Give their keys, and then the key that whitespace gets.

    That last key depends on the token `attribute`. It is None if whitespace keeps its own text.
    """
    if attribute == "LEMMA":  # Lemmas are as many as words, so a memory zone should free them.
        return *map(vocab.strings.add, labels), None
    memo = _memo(vocab, _LabelKeys)
    return *map(memo.__getitem__, labels), memo[_FOR_WHITESPACE.get(attribute)]


def analyses_in(vocab: Any, labels: tuple[str | None, ...]) -> tuple[Any, ...]:
    """Give a MorphAnalysis in `vocab` for each of `labels`, and then an empty one for whitespace.

    Each label is a bundle of morphological features, such as "Case=Nom|Number=Sing".
    """
    return tuple(map(_memo(vocab, _Analyses).__getitem__, (*labels, NO_FEATURES)))


class _LabelKeys(dict[str | None, int]):
    """Maps labels to keys. Each is added to the vocabulary permanently, to outlive a memory zone.

    spaCy cannot do that for a string which the open zone already holds, as it holds the tag CC
    after "150 CC". Such a label is not remembered here, and so is added again each time.
    """

    def __init__(self, vocab: Any) -> None:
        super().__init__({None: 0, "": 0})
        self._vocab = vocab

    def __missing__(self, label: str) -> int:
        strings = self._vocab.strings
        may_be_freed = self._vocab.in_memory_zone and label in strings and label not in IDS
        key = int(strings.add(label, allow_transient=False))
        if not may_be_freed:
            self[label] = key
        return key


class _Analyses(dict[str | None, Any]):
    """Maps bundles of morphological features to analyses, and adds their strings permanently.

    Those strings are the whole bundle, each Name=Value pair, and each name.
    """

    def __init__(self, vocab: Any) -> None:
        self._vocab, self._keys = vocab, _LabelKeys(vocab)

    def __missing__(self, feats: str | None) -> Any:
        vocab, own = self._vocab, _strings_of(self._vocab, feats) if feats else []
        for string in own:
            self._keys[string]
        analysis = MorphAnalysis.from_id(vocab, vocab.morphology.add(feats) if feats else 0)
        if all(string in self._keys for string in own):
            self[feats] = analysis
        return analysis


def _strings_of(vocab: Any, feats: str) -> list[str]:
    items = vocab.morphology.feats_to_dict(feats).items()
    pairs = [f"{name}={value}" for name, value in items]
    return ["|".join(sorted(pairs)) or NO_FEATURES, *pairs, *(name for name, _ in items)]


def _memo(vocab: Any, kind: Callable[[Any], dict[str | None, Any]]) -> dict[str | None, Any]:
    """Give the cache of class `kind` for `vocab`. It is rebuilt if `vocab.strings` is replaced."""
    if vocab.cfg.get(kind, [None])[0] is not vocab.strings:
        vocab.cfg[kind] = vocab.strings, kind(vocab)
    memo: dict[str | None, Any] = vocab.cfg[kind][1]
    return memo
