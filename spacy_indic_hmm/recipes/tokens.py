"""Tokens and examples, the form in which a build holds sentences.

A token's label may be a choice: a frozenset of labels, any one of which may be the right one.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from spacy_indic_hmm.corpus import LAYERS, Sentence
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.memo import Memo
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

    def get(self, layer: str) -> Any:
        """Give the token's label in the layer named `layer`, or None if it has no such label."""
        role = LAYERS[layer].role
        return getattr(self, role) if role in self._fields else dict(self.more).get(layer)

    def only(self, layers: Collection[str]) -> "Token":
        """Give a copy that keeps only the word and its labels in `layers`."""
        own = {LAYERS[x].role: self.get(x) for x in _OWN_LAYERS if x in layers}
        return Token(self.word, **own, more=tuple(x for x in self.more if x[0] in layers))


Example = list[Token]
"""A sentence, as a list of tokens."""


def one_of(labels: Iterable[str | None]) -> Gold:
    """Make a choice of the non-empty `labels`: a frozenset, a lone label itself, or else None."""
    distinct = frozenset(label for label in labels if label)
    return next(iter(distinct)) if len(distinct) == 1 else distinct or None


def choices(gold: Gold) -> Set[str]:
    """Give the set of labels that `gold` allows, which is empty if `gold` is None."""
    return {gold} if isinstance(gold, str) else gold or frozenset()


def with_layers(example: Example, layers: Mapping[str, Sequence[Any]]) -> Example:
    """Copy `example` with new labels. `layers` maps a layer's name to a label for each word."""
    words, *own, more = zip(*example, strict=True)
    columns = [layers.get(name, old) for name, old in zip(_OWN_LAYERS, own, strict=True)]
    for name in layers.keys() - set(_OWN_LAYERS):
        pairs = zip(more, layers[name], strict=True)
        more = tuple(tuple(sorted((dict(old) | {name: new}).items())) for old, new in pairs)
    return list(map(Token, words, *columns, more))


def words_of(examples: Iterable[Example]) -> list[list[str]]:
    """Give the words of each of `examples`, without their labels."""
    return [[token.word for token in example] for example in examples]


def as_sentence(example: Example, layers: Sequence[str]) -> Sentence:
    """Turn `example` into a `Sentence` that has only `layers`. A choice of labels stays a set."""
    sentence = Sentence([token.word for token in example])
    for layer in layers:
        sentence.set(layer, [token.get(layer) for token in example])
    return sentence


def as_sentences(examples: Iterable[Example], layers: Sequence[str]) -> list[Sentence]:
    """Turn `examples` into sentences with `layers`. Skip any with no label in the first layer."""
    sentences = (as_sentence(example, layers) for example in examples)
    return [sentence for sentence in sentences if any(sentence.get(layers[0]))]


def text_key(example: Example) -> str | None:
    """Give a key that `example` shares with its copies in other corpora: its folded words, joined.

    Punctuation and numbers are ignored. A sentence so short that it could recur by chance gets
    None.
    """
    words = [_folded[token.word] for token in example if token.word.isidentifier()]
    return "".join(words) if len(words) >= _SHORTEST_KEY else None
