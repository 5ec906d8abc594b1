"""Our labels as a spaCy vocabulary holds them."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import MorphAnalysis

from spacy_indic_hmm.corpus import Layer
from spacy_indic_hmm.corpus.features import NO_FEATURES
from spacy_indic_hmm.memo import Memo

_FOR_WHITESPACE = {"TAG": "_SP", "POS": "SPACE"}
"""As in spaCy's own pipelines. A blank's lemma is the blank."""


def keys_in(vocab: Any, layer: Layer, labels: tuple[str | None, ...]) -> tuple[int | None, ...]:
    """Add labels to a vocabulary. Give their keys, then that for whitespace: None for its own."""
    if layer.doc == "LEMMA":  # These are as many as words, so a memory zone should free them.
        return *map(vocab.strings.add, labels), None
    memo = _memo(vocab, _lasting_key)
    return *map(memo.__getitem__, labels), memo[_FOR_WHITESPACE.get(layer.doc)]


def analyses_in(vocab: Any, labels: tuple[str | None, ...]) -> tuple[Any, ...]:
    """Give a MorphAnalysis for each bundle of features, and then one for whitespace."""
    return tuple(map(_memo(vocab, _analysis).__getitem__, (*labels, NO_FEATURES)))


def _lasting_key(vocab: Any, label: str | None) -> int:
    """Add a label for good, so that it outlives a memory zone."""
    return int(vocab.strings.add(label, allow_transient=False)) if label else 0


def _analysis(vocab: Any, feats: str | None) -> Any:
    return MorphAnalysis.from_id(vocab, vocab.morphology.add(feats) if feats else 0)


def _memo(vocab: Any, make: Callable[[Any, str | None], Any]) -> Memo[str | None, Any]:
    """It lives as long as the vocabulary's strings."""
    if vocab.cfg.get(make, [None])[0] is not vocab.strings:
        vocab.cfg[make] = vocab.strings, Memo(lambda label: make(vocab, label))
    memo: Memo[str | None, Any] = vocab.cfg[make][1]
    return memo
