"""Functions with the signatures of NLTK's own, on the bundled models."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from nltk import Tree

from nltk_ext.entities import EntityChunker
from nltk_ext.span_parser import TaggedWords
from nltk_ext.tagger import HMMTagger
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.model import bundled


def pos_tag(
    tokens: Iterable[str], tagset: str | None = None, lang: str = "hi"
) -> list[tuple[str, Any]]:
    """Give (word, tag) for each of `tokens`, the words of one sentence.

    `lang` is a bundled model's name, a three-letter code such as "tam", or "auto". A model is
    loaded only once. `tagset`, such as "upos" or "universal", replaces the model's own tagset.
    """
    tagger: HMMTagger = _bundled(HMMTagger, lang)
    return tagger.tag(tokens, tagset)


def pos_tag_sents(
    sentences: Iterable[Iterable[str]], tagset: str | None = None, lang: str = "hi"
) -> list[list[tuple[str, Any]]]:
    """Tag `sentences`, which are lists of words. `tagset` and `lang` are as in `pos_tag`."""
    tagger: HMMTagger = _bundled(HMMTagger, lang)
    return tagger.tag_sents(sentences, tagset)


def ne_chunk(tagged_tokens: TaggedWords, binary: bool = False, lang: str = "hi") -> Tree:
    """Give a tree of the named entities in `tagged_tokens`, one sentence of (word, tag).

    With `binary`, every entity has the label NE. `lang` chooses the bundled model, as in `pos_tag`.
    """
    chunker: EntityChunker = _bundled(EntityChunker, lang)
    tree = chunker.parse(tagged_tokens)
    return _as_binary(tree, chunker.labels) if binary else tree


def ne_chunk_sents(
    tagged_sentences: Iterable[TaggedWords], binary: bool = False, lang: str = "hi"
) -> list[Tree]:
    """Give a tree for each of `tagged_sentences`. `binary` and `lang` are as in `ne_chunk`."""
    chunker: EntityChunker = _bundled(EntityChunker, lang)
    trees = chunker.parse_sents(tagged_sentences)
    return [_as_binary(tree, chunker.labels) for tree in trees] if binary else trees


def _as_binary(tree: Tree, kinds: Collection[str]) -> Tree:
    """Relabel entities as NE. Any phrase chunks that the sentence came with keep their labels."""
    children = (Tree("NE", x) if isinstance(x, Tree) and x.label() in kinds else x for x in tree)
    return Tree(tree.label(), list(children))


@cache
def _bundled(kind: Any, lang: str) -> Any:
    if lang in bundled.BY_THREE_LETTERS:
        return _bundled(kind, bundled.BY_THREE_LETTERS[lang])
    choose("lang", lang, [*bundled.names(), bundled.AUTO])
    return kind.load(lang)
