"""Convert between NLTK's `DependencyGraph` and our `Sentence`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from nltk.parse import DependencyGraph

from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.corpus.tagsets import UPOS

_EMPTY = "_"


def tagged_sentence(words: list[str], tags: Labels, coarse: Labels) -> Sentence:
    """Make a sentence of `words` and `tags`, with the `coarse` tags as UPOS if they are UD's."""
    is_upos = all(tag in UPOS for tag in coarse)
    return Sentence(words, tags if any(tags) else None, coarse if is_upos else None)


def from_graph(graph: DependencyGraph) -> Sentence:
    """Give the words, tags and tree of `graph`."""
    nodes = [node for _, node in sorted(graph.nodes.items()) if node["word"] is not None]
    tags, coarse, relations = (
        [None if node[key] == _EMPTY else node[key] or None for node in nodes]
        for key in ("tag", "ctag", "rel")
    )
    sentence = tagged_sentence(
        [node["word"] for node in nodes], tags if any(tags) else coarse, coarse
    )
    sentence.heads = [node["head"] for node in nodes]
    if any(relations):
        sentence.deprels = ["root" if name == "ROOT" else name for name in relations]
    return sentence


def to_graph(sentence: Sentence) -> DependencyGraph:
    """Convert `sentence`, which must have heads, to a `DependencyGraph`."""
    blank: list[Any] = [None] * len(sentence.words)
    tags, upos = sentence.tags or sentence.upos or blank, sentence.upos or blank
    return graph_of(sentence.words, tags, upos, sentence.heads or blank, sentence.deprels or blank)


def graph_of(
    words: Sequence[str], tags: Labels, upos: Labels, heads: Sequence[Any], relations: Labels
) -> DependencyGraph:
    """Give the graph of one sentence, from a value for each word in each layer.

    The graph is built node by node, because NLTK's text formats cannot hold every word.
    """
    graph = DependencyGraph()
    graph.top_relation_label, nodes = "root", graph.nodes
    rows = zip(words, tags, upos, heads, relations, strict=True)
    for address, (word, tag, coarse, head, relation) in enumerate(rows, 1):
        nodes[address] = {
            "address": address,
            "word": word,
            "lemma": _EMPTY,
            "ctag": coarse or _EMPTY,
            "tag": tag or _EMPTY,
            "feats": _EMPTY,
            "head": head,
            "deps": defaultdict(list),
            "rel": relation,
        }
    for address, head in enumerate(heads, 1):
        nodes[head]["deps"][relations[address - 1]].append(address)
        if head == 0:
            graph.root = nodes[address]
    return graph
