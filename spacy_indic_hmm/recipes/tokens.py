"""A sentence seen word by word, for the steps that insert, move or respell words.

A build holds its text as `Sentence`s, in which a label may be a choice: a frozenset of labels, any
one of which may be the right one.
"""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from itertools import repeat
from typing import Any, NamedTuple

from spacy_indic_hmm.corpus import Sentence, layer_of
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.recipes.arcs import Arc, arcs_of, tree_of
from spacy_indic_hmm.text.folding import fold

_OWN_LAYERS = ("upos", "langs", "chunks", "tags", "lemmas", "feats", "entities")
_SHORTEST_KEY = 4
_folded = Memo(fold, 300_000)


class Token(NamedTuple):
    """A word with its labels. A label that is a set is a choice: any member may be right."""

    word: str
    upos: Gold = None
    lang: str | None = None
    chunk: str | None = None
    tag: Gold = None
    """The part-of-speech tag, in the tagset of the model that is being built."""
    lemma: str | None = None
    feats: Gold = None
    entity: Gold = None
    more: tuple[tuple[str, Gold], ...] = ()
    """A (layer name, label) pair for each layer that has no field above."""
    arc: Arc | None = None


def tokens_of(sentence: Sentence) -> list[Token]:
    """Give each word of `sentence` with its labels."""
    own = (sentence.get(layer) or repeat(None) for layer in _OWN_LAYERS)
    others = sorted((sentence.more or {}).items())
    pairs = (zip(repeat(layer), labels) for layer, labels in others)
    more = zip(*pairs, strict=True) if others else repeat(())
    return list(map(Token, sentence.words, *own, more, arcs_of(sentence)))


def sentence_of(tokens: Sequence[Token]) -> Sentence:
    """Make a sentence of `tokens`, with each layer in which any of them has a label."""
    words, *own, more, arcs = map(list, zip(*tokens, strict=True))
    sentence, layers = Sentence(words), dict(zip(_OWN_LAYERS, own, strict=True))
    for layer in {layer for pairs in more for layer, _ in pairs}:
        layers[layer] = [dict(pairs).get(layer) for pairs in more]
    sentence.heads, sentence.deprels = tree_of(arcs)
    return with_layers(sentence, {name: row for name, row in layers.items() if any(row)})


def one_of(labels: Iterable[str | None]) -> Gold:
    """Make a choice of the non-empty `labels`: a frozenset, a lone label itself, or else None."""
    distinct = frozenset(label for label in labels if label)
    return next(iter(distinct)) if len(distinct) == 1 else distinct or None


def choices(gold: Gold) -> Set[str]:
    """Give the set of labels that `gold` allows, which is empty if `gold` is None."""
    return {gold} if isinstance(gold, str) else gold or frozenset()


def with_layers(sentence: Sentence, layers: Mapping[str, Sequence[Any] | None]) -> Sentence:
    """Copy `sentence` with new labels. `layers` maps a layer's name to a label for each word."""
    copy = replace(sentence)
    for layer, labels in layers.items():
        copy.set(layer, labels)
    return copy


def only_layers(sentence: Sentence, layers: Iterable[str]) -> Sentence:
    """Copy `sentence` with exactly these `layers`, in which a word without a label has None."""
    rows = {layer: layer_of([sentence], layer)[0] for layer in layers}
    return with_layers(Sentence(sentence.words), rows)


def labelled_in(sentences: Iterable[Sentence], layers: Sequence[str]) -> list[Sentence]:
    """Give `only_layers` of those `sentences` that have a label in the first of `layers`."""
    return [only_layers(one, layers) for one in sentences if any(one.get(layers[0]) or ())]


def words_of(sentences: Iterable[Sentence]) -> list[list[str]]:
    """Give the words of each of `sentences`."""
    return [sentence.words for sentence in sentences]


def text_key(sentence: Sentence) -> str | None:
    """Give a key that `sentence` shares with its copies in other corpora: its folded words, joined.

    Punctuation and numbers are ignored. A sentence so short that it could recur by chance gets
    None.
    """
    words = [_folded[word] for word in sentence.words if word.isidentifier()]
    return "".join(words) if len(words) >= _SHORTEST_KEY else None
