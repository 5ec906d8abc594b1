"""The working record of a build. Unlike a `Sentence`, it can hold a choice of labels."""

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
    """A word with its labels. A label that is a set stands for any one of its members."""

    word: str
    upos: Gold = None
    lang: str | None = None
    chunk: str | None = None
    tag: Gold = None
    """In the tagset of the model that is being built."""
    lemma: str | None = None
    feats: Gold = None
    entity: Gold = None
    more: tuple[tuple[str, Gold], ...] = ()
    """Its label in each other layer, with the layer's name."""

    def get(self, layer: str) -> Any:
        role = LAYERS[layer].role
        return getattr(self, role) if role in self._fields else dict(self.more).get(layer)

    def only(self, layers: Collection[str]) -> "Token":
        """Drop its labels in the other layers."""
        own = {LAYERS[x].role: self.get(x) for x in _OWN_LAYERS if x in layers}
        return Token(self.word, **own, more=tuple(x for x in self.more if x[0] in layers))


Example = list[Token]


def one_of(labels: Iterable[str | None]) -> Gold:
    distinct = frozenset(label for label in labels if label)
    return next(iter(distinct)) if len(distinct) == 1 else distinct or None


def choices(gold: Gold) -> Set[str]:
    return {gold} if isinstance(gold, str) else gold or frozenset()


def with_layers(example: Example, layers: Mapping[str, Sequence[Any]]) -> Example:
    """Replace the labels of these layers."""
    words, *own, more = zip(*example, strict=True)
    columns = [layers.get(name, old) for name, old in zip(_OWN_LAYERS, own, strict=True)]
    for name in layers.keys() - set(_OWN_LAYERS):
        pairs = zip(more, layers[name], strict=True)
        more = tuple(tuple(sorted((dict(old) | {name: new}).items())) for old, new in pairs)
    return list(map(Token, words, *columns, more))


def words_of(examples: Iterable[Example]) -> list[list[str]]:
    return [[token.word for token in example] for example in examples]


def as_sentence(example: Example, layers: Sequence[str]) -> Sentence:
    """Give these layers of an example. A choice stays a set."""
    sentence = Sentence([token.word for token in example])
    for layer in layers:
        sentence.set(layer, [token.get(layer) for token in example])
    return sentence


def as_sentences(examples: Iterable[Example], layers: Sequence[str]) -> list[Sentence]:
    """Give these layers of the examples that have labels in the first."""
    sentences = (as_sentence(example, layers) for example in examples)
    return [sentence for sentence in sentences if any(sentence.get(layers[0]))]


def text_key(example: Example) -> str | None:
    """What copies of a sentence in different corpora share. None if it could recur by chance."""
    words = [_folded[token.word] for token in example if token.word.isidentifier()]
    return "".join(words) if len(words) >= _SHORTEST_KEY else None
