"""English trees carried over to their translations, and the grammars read off them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from nltk.grammar import CFG, PCFG, Nonterminal, Production, induce_pcfg
from nltk.parse import DependencyGraph
from nltk.translate import Alignment
from nltk.tree import Tree

from nltk_ext.syntax.conversion import WordsOrPairs, to_graph, to_record, to_sentence, to_tree
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.syntax.alignment.pharaoh import Links
from spacy_indic_hmm.syntax.projection import dependencies, phrases
from spacy_indic_hmm.syntax.tagging import tagged
from spacy_indic_hmm.syntax.trees import Phrase, phrase_from_heads

_TOP = Nonterminal("TOP")


class Projection(NamedTuple):
    """A projected `tree`, and how far to `trust` it."""

    tree: Tree | DependencyGraph
    trust: float
    """From 0 to 1. It ranks trees, and is not a probability."""


def project_tree(
    english: Tree | DependencyGraph | Sentence, hindi: WordsOrPairs, alignment: Alignment
) -> Projection:
    """Give a tree over exactly the Hindi words. If they have no tags, they take English ones."""
    source = to_record(english)
    source = source if isinstance(source, Phrase) else phrase_from_heads(source)
    phrase, trust = phrases.project_phrase(source, to_sentence(hindi), _links(alignment))
    return Projection(to_tree(phrase), trust)


def project_dependencies(
    english: DependencyGraph | Sentence,
    hindi: WordsOrPairs,
    alignment: Alignment,
    *,
    tagger: StrPath = "hi",
    rules: bool = True,
) -> Projection:
    """Give one dependency tree over the Hindi words. `tagger` supplies UPOS if they lack it."""
    source = to_record(english)
    if isinstance(source, Phrase):
        raise IndicHmmError("A phrase tree has no heads. Use project_tree, or a DependencyGraph.")
    [target] = tagged([to_sentence(hindi)], tagger, "upos")
    tree, trust = dependencies.project_dependencies(source, target, _links(alignment), rules=rules)
    return Projection(to_graph(tree), trust)


def _links(alignment: Alignment) -> Links:
    """NLTK's IBM models link a word to None when it has no partner."""
    return {(i, j) for i, j, *_ in alignment if i is not None and j is not None}


def extract_cfg(trees: Iterable[Tree], *, words: bool = True) -> CFG:
    """Read off each rule once. Without `words`, the terminals are tags, for parsing any text."""
    start, productions = _productions(trees, words)
    return CFG(start, list(dict.fromkeys(productions)))


def extract_pcfg(trees: Iterable[Tree], *, words: bool = True) -> PCFG:
    """Like `extract_cfg`, with each rule's relative frequency."""
    return induce_pcfg(*_productions(trees, words))


def _productions(trees: Iterable[Tree], words: bool) -> tuple[Nonterminal, list[Production]]:
    roots: Counter[Nonterminal] = Counter()
    productions = []
    for tree in trees:
        roots[Nonterminal(tree.label())] += 1
        productions += [
            rule if words or rule.is_nonlexical() else Production(rule.lhs(), [str(rule.lhs())])
            for rule in tree.productions()
        ]
    if not roots:
        raise IndicHmmError("There are no trees to read a grammar off.")
    if len(roots) == 1:
        return next(iter(roots)), productions
    return _TOP, [Production(_TOP, [root]) for root in roots.elements()] + productions
