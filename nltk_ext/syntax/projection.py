"""Project English trees onto their translations, and extract grammars from the results."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from nltk.grammar import CFG, PCFG, Nonterminal, Production, induce_pcfg
from nltk.parse import DependencyGraph
from nltk.translate import Alignment
from nltk.tree import Tree

from nltk_ext.graphs import to_graph
from nltk_ext.syntax.conversion import WordsOrPairs, to_record, to_sentence, to_tree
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
    """Project the `english` tree onto the tokens of its translation `hindi`, as a phrase tree.

    `alignment` holds (English, Hindi) positions, counted from 0. English dependencies are first
    converted to phrases. The leaves are exactly the Hindi words, which take the English tags if
    they have none.
    """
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
    """Project the `english` dependencies onto the tokens of `hindi`, as one dependency tree.

    `alignment` holds (English, Hindi) positions, counted from 0. `tagger`, a bundled model's name
    or a model file's path, supplies UPOS tags if the Hindi words lack them. With `rules`,
    head-final rules over those tags vote for arcs alongside the projected ones.
    """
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
    """Make a grammar of the distinct productions in `trees`.

    If `words` is false, the terminals are tags instead of words, so that the grammar can parse the
    tags of any text.
    """
    start, productions = _productions(trees, words)
    return CFG(start, list(dict.fromkeys(productions)))


def extract_pcfg(trees: Iterable[Tree], *, words: bool = True) -> PCFG:
    """Make a grammar of the productions in `trees`, weighted by their relative frequencies.

    If `words` is false, the terminals are tags instead of words.
    """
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
