"""Chunks between their encodings, NLTK's trees, SSF and (( )) brackets."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from nltk import Tree

from spacy_indic_hmm.corpus import Sentence, read_string
from spacy_indic_hmm.corpus.bio import grouped
from spacy_indic_hmm.corpus.chunks import Chunk, convert, decode, encode
from spacy_indic_hmm.corpus.formats.brackets import from_brackets, to_brackets
from spacy_indic_hmm.corpus.formats.ssf import write_ssf
from spacy_indic_hmm.errors import IndicHmmError

ROOT = "S"


def chunks_to_tree(leaves: Iterable[Any], chunks: Iterable[Chunk], root: str = ROOT) -> Tree:
    """Group `leaves` under `chunks`, which are in order and do not overlap."""
    return grouped(Tree, root, list(leaves), chunks)


def with_chunks(tree: Tree, chunks: Iterable[tuple[int, int, str]]) -> Tree:
    """Group a tree's loose leaves. `chunks` count in all its leaves, and end at any subtree."""
    owners = {place: chunk for chunk in chunks for place in range(chunk[0], chunk[1])}
    keyed, place = [], 0
    for child in tree:
        keyed.append((None if isinstance(child, Tree) else owners.get(place), child))
        place += len(child.leaves()) if isinstance(child, Tree) else 1
    children = []
    for chunk, group in groupby(keyed, itemgetter(0)):
        members = [child for _, child in group]
        children += [Tree(chunk[2], members)] if chunk else members
    return Tree(tree.label(), children)


def tree_to_chunks(tree: Tree) -> list[Chunk]:
    """Give the subtrees just below the root as spans of its leaves."""
    if not isinstance(tree, Tree):
        raise IndicHmmError(f"Expected an nltk.Tree of chunks, but got a {type(tree).__name__}.")
    chunks = []
    start = 0
    for child in tree:
        size = len(child.leaves()) if isinstance(child, Tree) else 1
        if isinstance(child, Tree) and size:
            chunks.append(Chunk(start, start + size, child.label()))
        start += size
    return chunks


def sentence_to_tree(sentence: Sentence) -> Tree:
    """Give a tree of (word, tag) leaves, or of words if the sentence has no tags."""
    tags = sentence.tags or sentence.upos
    leaves = zip(sentence.words, tags, strict=True) if tags else sentence.words
    return chunks_to_tree(leaves, decode(sentence.chunks or ()))


def tree_to_sentence(tree: Tree) -> Sentence:
    chunks = tree_to_labels(tree)
    pairs = [(leaf, None) if isinstance(leaf, str) else leaf for leaf in tree.leaves()]
    tags = [pair[1] for pair in pairs]
    return Sentence([pair[0] for pair in pairs], tags if any(tags) else None, chunks=list(chunks))


def convert_chunk_labels(
    labels: Sequence[str | None], source: str, target: str, *, strict: bool = False
) -> list[str]:
    """Respell one sentence's chunk labels, as from "bio" to "strt-cnt"."""
    return convert(labels, source, target, strict)


def tree_to_labels(tree: Tree, encoding: str = "bio", *, labelled: bool = True) -> list[str]:
    """Give one chunk label for each leaf."""
    return encode(tree_to_chunks(tree), len(tree.leaves()), encoding, labelled=labelled)


def labels_to_tree(
    tokens: Sequence[Any],
    labels: Sequence[str | None],
    encoding: str = "bio",
    *,
    strict: bool = False,
) -> Tree:
    """Group `tokens`, words or (word, tag) pairs, as `labels` say."""
    if len(tokens) != len(labels):
        raise IndicHmmError(f"Got {len(tokens)} tokens and {len(labels)} labels. Give one a token.")
    return chunks_to_tree(tokens, decode(labels, encoding, strict))


def tree_to_brackets(tree: Tree) -> str:
    return to_brackets(tree_to_sentence(tree))


def brackets_to_tree(text: str) -> Tree:
    """Read ((राम ने)) ((खाया)), or with tags and labels ((राम_NNP ने_PSP))_NP."""
    return sentence_to_tree(from_brackets(text))


def trees_to_ssf(trees: Iterable[Tree]) -> str:
    return "".join(write_ssf(map(tree_to_sentence, trees)))


def ssf_to_trees(text: str) -> list[Tree]:
    return list(map(sentence_to_tree, read_string(text, "ssf")))
