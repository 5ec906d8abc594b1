"""Functions with the signatures of NLTK's own, on the bundled models."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from nltk import Tree

from nltk_ext.entities import EntityChunker
from nltk_ext.span_parser import TaggedWords
from nltk_ext.tagger import HMMTagger
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.model import bundled

_ISO_639_2 = {"hin": "hi", "mar": "mr", "tel": "te"}
"""NLTK names languages by these."""


def pos_tag(
    tokens: Iterable[str], tagset: str | None = None, lang: str = "hi"
) -> list[tuple[str, Any]]:
    """Tag one sentence with the bundled model `lang`, which is loaded once."""
    tagger: HMMTagger = _bundled(HMMTagger, lang)
    return tagger.tag(tokens, tagset)


def pos_tag_sents(
    sentences: Iterable[Iterable[str]], tagset: str | None = None, lang: str = "hi"
) -> list[list[tuple[str, Any]]]:
    tagger: HMMTagger = _bundled(HMMTagger, lang)
    return tagger.tag_sents(sentences, tagset)


def ne_chunk(tagged_tokens: TaggedWords, binary: bool = False, lang: str = "hi") -> Tree:
    """Group the names of one tagged sentence. With `binary`, all have the label NE."""
    return _relabelled(_bundled(EntityChunker, lang).parse(tagged_tokens), binary)


def ne_chunk_sents(
    tagged_sentences: Iterable[TaggedWords], binary: bool = False, lang: str = "hi"
) -> list[Tree]:
    trees = _bundled(EntityChunker, lang).parse_sents(tagged_sentences)
    return [_relabelled(tree, binary) for tree in trees]


def _relabelled(tree: Tree, binary: bool) -> Tree:
    if not binary:
        return tree
    return Tree(tree.label(), [Tree("NE", x) if isinstance(x, Tree) else x for x in tree])


@cache
def _bundled(kind: Any, lang: str) -> Any:
    if lang in _ISO_639_2:
        return _bundled(kind, _ISO_639_2[lang])
    choose("lang", lang, bundled.names())
    return kind.load(lang)
