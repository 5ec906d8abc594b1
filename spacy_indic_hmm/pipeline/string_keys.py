"""The keys under which a spaCy vocabulary holds our labels."""

from functools import partial
from typing import Any

from spacy_indic_hmm.corpus import Layer
from spacy_indic_hmm.memo import Memo

_FOR_WHITESPACE = {"TAG": "_SP", "POS": "SPACE", "MORPH": "_"}
"""As in spaCy's own pipelines. A blank's lemma is the blank."""


def keys_in(vocab: Any, layer: Layer, labels: tuple[str | None, ...]) -> tuple[int | None, ...]:
    """Add labels to a vocabulary. Give their keys, then that for whitespace: None for its own."""
    if layer.doc == "LEMMA":  # These are as many as words, so a memory zone should free them.
        return *map(vocab.strings.add, labels), None
    memo = _lasting(vocab, is_morph=layer.doc == "MORPH")
    return *map(memo.__getitem__, labels), memo[_FOR_WHITESPACE.get(layer.doc)]


def _lasting(vocab: Any, *, is_morph: bool) -> Memo[str | None, int]:
    """Adds each label for good, so that it outlives a memory zone."""
    if vocab.cfg.get((__name__, is_morph), [None])[0] is not vocab.strings:
        add = (
            vocab.morphology.add if is_morph else partial(vocab.strings.add, allow_transient=False)
        )
        vocab.cfg[__name__, is_morph] = vocab.strings, Memo(lambda x: add(x) if x else 0)
    memo: Memo[str | None, int] = vocab.cfg[__name__, is_morph][1]
    return memo
