"""Convert between NLTK's `Tree` and `DependencyGraph`, and our `Phrase` and `Sentence`."""

from collections.abc import Iterable

from nltk.parse import DependencyGraph
from nltk.tree import Tree

from nltk_ext.graphs import from_graph, tagged_sentence
from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.syntax.brackets import tidy
from spacy_indic_hmm.syntax.trees import UNLABELLED, Phrase

WordsOrPairs = Iterable[str] | Iterable[tuple[str, str]]
"""Words, or (word, tag) pairs."""


def to_sentence(tokens: WordsOrPairs) -> Sentence:
    """Make a `Sentence` of `tokens`. If every tag is a UPOS tag, the tags fill `upos` too."""
    if isinstance(tokens, str):
        raise IndicHmmError("Expected a list of tokens, but got a str. Tokenise it first.")
    pairs = [(token, None) if isinstance(token, str) else token for token in tokens]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise IndicHmmError("Expected each token to be a word or a (word, tag) pair.")
    tags: Labels = [tag for _, tag in pairs]
    return tagged_sentence([word for word, _ in pairs], tags, tags)


def to_record(tree: Tree | DependencyGraph | Sentence) -> Phrase | Sentence:
    """Convert `tree`: a `Tree` to a `Phrase`, and a `DependencyGraph` to a `Sentence`."""
    if isinstance(tree, Sentence):
        return tree
    if isinstance(tree, DependencyGraph):
        return from_graph(tree)
    if isinstance(tree, Tree) and (phrase := _to_phrase(tree)):
        return phrase
    raise IndicHmmError(
        "Expected a Tree with words, or a DependencyGraph. "
        "For a spaCy Doc, pass spacy_indic_hmm.pipeline.trees.parsed_sentence(doc)."
    )


def _to_phrase(node: Tree | tuple[str, str] | str) -> Phrase | None:
    if isinstance(node, str):
        return Phrase(UNLABELLED, word=node)
    if isinstance(node, tuple):  # As chunkers write their leaves.
        return Phrase(node[1], word=node[0])
    if len(node) == 1 and isinstance(node[0], str):
        return tidy(Phrase(str(node.label()), word=node[0]))
    return tidy(Phrase(str(node.label()), tuple(filter(None, map(_to_phrase, node)))))


def to_tree(phrase: Phrase) -> Tree:
    """Convert `phrase` to an NLTK `Tree`, in which each word is the only child of its tag."""
    return Tree(phrase.label, [to_tree(child) for child in phrase.children] or [phrase.word])
