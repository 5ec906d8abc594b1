"""Convert chunks between per-token labels, NLTK's trees, SSF and (( )) brackets."""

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
    """Group `leaves` into a tree labelled `root`, with a subtree for each of `chunks`.

    The chunks must be in order, and must not overlap.
    """
    return grouped(Tree, root, list(leaves), chunks)


def with_chunks(tree: Tree, chunks: Iterable[tuple[int, int, str]]) -> Tree:
    """Give a copy of `tree` in which the leaves directly under the root are grouped into `chunks`.

    A chunk is (start, end, label), counted over all the leaves of the tree. Existing subtrees stay
    as they are, and split any chunk that spans them.
    """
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
    """Give the subtrees just below the root of `tree` as (start, end, label) spans of leaves."""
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
    """Give the chunk tree of `sentence`. Its leaves are (word, tag), or words if it has no tags."""
    tags = sentence.tags or sentence.upos
    leaves = zip(sentence.words, tags, strict=True) if tags else sentence.words
    return chunks_to_tree(leaves, decode(sentence.chunks or ()))


def tree_to_sentence(tree: Tree) -> Sentence:
    """Give the words, the chunks and any tags of the chunk tree `tree`, as a `Sentence`."""
    chunks = tree_to_labels(tree)
    pairs = [(leaf, None) if isinstance(leaf, str) else leaf for leaf in tree.leaves()]
    tags = [pair[1] for pair in pairs]
    return Sentence([pair[0] for pair in pairs], tags if any(tags) else None, chunks=list(chunks))


def convert_chunk_labels(
    labels: Sequence[str | None], source: str, target: str, *, strict: bool = False
) -> list[str]:
    """Convert one sentence's chunk `labels` from the encoding `source` to the encoding `target`.

    Encodings have names such as "bio" and "strt-cnt". Ill-formed labels are repaired, or with
    `strict` refused.
    """
    return convert(labels, source, target, strict)


def tree_to_labels(tree: Tree, encoding: str = "bio", *, labelled: bool = True) -> list[str]:
    """Give a chunk label for each leaf of `tree`, in the chunk `encoding`.

    If `labelled` is false, the labels mark only boundaries: B instead of B-NP.
    """
    return encode(tree_to_chunks(tree), len(tree.leaves()), encoding, labelled=labelled)


def labels_to_tree(
    tokens: Sequence[Any],
    labels: Sequence[str | None],
    encoding: str = "bio",
    *,
    strict: bool = False,
) -> Tree:
    """Group `tokens`, words or (word, tag) pairs, into a tree by their chunk `labels`.

    Ill-formed labels are repaired. With `strict`, labels that are ill-formed in the chunk
    `encoding` are refused.
    """
    if len(tokens) != len(labels):
        raise IndicHmmError(
            f"Got {len(tokens)} tokens and {len(labels)} labels. Give one label per token."
        )
    return chunks_to_tree(tokens, decode(labels, encoding, strict))


def tree_to_brackets(tree: Tree) -> str:
    """Write the chunk tree `tree` as one line, such as ((राम_NNP ने_PSP))_NP."""
    return to_brackets(tree_to_sentence(tree))


def brackets_to_tree(text: str) -> Tree:
    """Read one sentence from `text`: ((राम ने)) ((खाया)), or with labels ((राम_NNP ने_PSP))_NP."""
    return sentence_to_tree(from_brackets(text))


def trees_to_ssf(trees: Iterable[Tree]) -> str:
    """Write chunk `trees`, one for each sentence, as text in Shakti Standard Format (SSF)."""
    return "".join(write_ssf(map(tree_to_sentence, trees)))


def ssf_to_trees(text: str) -> list[Tree]:
    """Read a chunk tree for each sentence of `text`, which is in Shakti Standard Format (SSF)."""
    return list(map(sentence_to_tree, read_string(text, "ssf")))
