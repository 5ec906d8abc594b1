from itertools import combinations, product

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from nltk import CFG, ChartParser, DependencyGraph, Tree, ViterbiParser
from nltk.translate import Alignment
from spacy.tokens import Doc

from nltk_ext.syntax import (
    WordAligner,
    extract_cfg,
    extract_pcfg,
    project_dependencies,
    project_tree,
)
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.pipeline.trees import parsed_sentence, project_doc
from spacy_indic_hmm.syntax.brackets import read_brackets, to_brackets
from spacy_indic_hmm.syntax.projection import dependencies, phrases
from spacy_indic_hmm.syntax.projection.eisner import best_tree
from spacy_indic_hmm.syntax.trees import phrase_from_heads

ENGLISH = Tree.fromstring("(S (NP (NNP Alignment)) (VP (VBZ is) (NP (JJ difficult) (NN problem))))")
TRANSLATIONS = {
    "संरेखण कठिन समस्या है": "(S (NP (NNP संरेखण)) (VP (NP (JJ कठिन) (NN समस्या)) (VBZ है)))",
    "संरेखण समस्या कठिन है": "(S (NP (NNP संरेखण)) (VP (NP (NN समस्या) (JJ कठिन)) (VBZ है)))",
}
HINDI = [("राम", "PROPN"), ("दिल्ली", "PROPN"), ("में", "ADP"), ("रहता", "VERB"), ("है", "AUX")]
LINKS = Alignment.fromstring("0-0 1-3 1-4 2-2 3-1")


def projected(english, hindi, links):
    tree, trust = project_tree(Tree.fromstring(english), hindi.split(), Alignment.fromstring(links))
    return tree.pformat(margin=999), trust


def heads(graph):
    return [graph.nodes[address]["head"] for address in range(1, len(graph.nodes))]


def test_alignment_is_difficult_problem():
    aligner = WordAligner.train(
        dictionary={"alignment": "संरेखण", "difficult": "कठिन", "problem": "समस्या"}
    )
    trees = []
    for text, expected in TRANSLATIONS.items():
        words = text.split()
        tree, trust = project_tree(ENGLISH, words, aligner.align(ENGLISH.leaves(), words))
        assert (tree, trust) == (Tree.fromstring(expected), 1)
        trees.append(tree)
    rules = CFG.fromstring("S -> NP VP\nVP -> NP VBZ\nNP -> JJ NN | NN JJ | NNP").productions()
    assert {rule for rule in extract_cfg(trees).productions() if rule.is_nonlexical()} == set(rules)
    for tree in trees:
        assert list(ChartParser(extract_cfg(trees)).parse(tree.leaves())) == [tree]
        [best] = ViterbiParser(extract_pcfg(trees)).parse(tree.leaves())
        assert best.prob() == pytest.approx(1 / 2 * 1 / 4)
    assert list(ChartParser(extract_cfg(trees, words=False)).parse(["NNP", "NNP", "VBZ"]))


def test_a_grammar_covers_trees_with_different_roots():
    trees = [Tree.fromstring("(S (V जाओ))"), Tree.fromstring("(NP (N घर))")]
    parser = ViterbiParser(extract_pcfg(trees))
    assert [next(parser.parse(tree.leaves())).prob() for tree in trees] == [0.5, 0.5]
    with pytest.raises(IndicHmmError, match="no trees"):
        extract_cfg([])


def test_unaligned_words():
    english = "(S (NP (PRP I)) (VP (VBD saw) (NP (DT the) (NN man))))"
    assert projected(english, "मैंने कल आदमी को देखा", "0-0 1-4 3-2") == (
        "(S (NP (PRP मैंने)) (X कल) (VP (NP (NN आदमी) (X को)) (VBD देखा)))",
        pytest.approx(3 / 5),
    )


def test_many_to_one_links():
    english = "(S (NP (NN cauliflower)) (VP (MD will) (VP (VB grow))))"
    assert projected(english, "फूल गोभी उगेगी", "0-0 0-1 1-2 2-2") == (
        "(S (NP (NN फूल) (NN गोभी)) (VP (VP (VB उगेगी))))",
        1,
    )


def test_crossing_links():
    english = "(S (A (T a) (T b)) (B (T c) (T d)))"
    assert projected(english, "c a d b", "0-1 1-3 2-0 3-2") == (
        "(S (T c) (T a) (T d) (T b))",
        pytest.approx(1 / 3),
    )
    english = "(S (T a) (B (T b) (T c) (T d)))"
    assert projected(english, "d a b c", "0-1 1-2 2-3 3-0")[0] == "(S (T d) (T a) (B (T b) (T c)))"


def crosses(tree):
    arcs = [sorted((word, head)) for word, head in enumerate(tree, 1)]
    return any(a < c < b < d or c < a < d < b for (a, b), (c, d) in combinations(arcs, 2))


@given(st.data(), st.integers(1, 9), st.integers(1, 9), st.booleans())
def test_any_links_give_one_tree_over_exactly_the_words(data, m, n, rules):
    order = data.draw(st.permutations(range(m)))
    source = [0] * m
    for place, word in enumerate(order[1:], 1):
        source[word] = data.draw(st.sampled_from([-1, *order[:place]])) + 1
    tags = st.sampled_from(["NOUN", "VERB", "ADP", "AUX", "PUNCT", "ADJ", "CCONJ"])
    english = Sentence(["e"] * m, upos=[data.draw(tags) for _ in range(m)], heads=source)
    hindi = Sentence([f"w{j}" for j in range(n)], upos=[data.draw(tags) for _ in range(n)])
    links = data.draw(st.sets(st.tuples(st.integers(0, m - 1), st.integers(0, n - 1))))
    phrase, trust = phrases.project_phrase(phrase_from_heads(english), hindi, links)
    assert phrase.sentence().words == hindi.words
    assert 0 <= trust <= 1
    tree, trust = dependencies.project_dependencies(english, hindi, links, rules=rules)
    assert tree.is_tree()
    assert not crosses(tree.heads)
    assert 0 <= trust <= 1


@pytest.mark.parametrize("n", range(1, 6))
def test_eisner_against_every_tree(n):
    trees = [
        list(tree)
        for tree in product(range(n + 1), repeat=n)
        if Sentence(["w"] * n, heads=list(tree)).is_tree() and not crosses(tree)
    ]
    for scores in np.random.default_rng(n).normal(size=(10, n + 1, n)):
        assert best_tree(scores) == max(trees, key=lambda tree: scores[tree, range(n)].sum())


@pytest.mark.parametrize("rules", [False, True])
@pytest.mark.parametrize(
    "english",
    [
        "Ram PROPN 2\nlives VERB 0\nin ADP 4\nDelhi PROPN 2",
        "Ram NNP 2\nlives VBZ 0\nin IN 2\nDelhi NNP 3",  # The preposition heads its noun.
    ],
)
def test_dependencies(english, rules):
    graph, trust = project_dependencies(DependencyGraph(english), HINDI, LINKS, rules=rules)
    assert (heads(graph), trust) == ([4, 4, 2, 0, 4], 1)
    assert graph.tree() == Tree("रहता", ["राम", Tree("दिल्ली", ["में"]), "है"])
    assert heads(DependencyGraph(graph.to_conll(10), top_relation_label="root")) == heads(graph)


def test_docs_from_a_spacy_parser():
    vocab = spacy.blank("xx").vocab
    english = Doc(
        vocab,
        words=["Yes", "Ram", "lives", "in", "Delhi"],
        pos=["INTJ", "PROPN", "VERB", "ADP", "PROPN"],
        heads=[0, 2, 2, 2, 3],
        deps=["ROOT", "nsubj", "ROOT", "prep", "pobj"],
    )
    words, upos = map(list, zip(*HINDI, strict=True))
    hindi = Doc(vocab, words=words, pos=upos)
    second = list(english.sents)[1]
    doc, trust = project_doc(second, hindi, LINKS)
    assert ([token.head.i for token in doc], trust) == ([3, 3, 1, 3, 3], 1)
    assert [token.text for token in doc[3].subtree] == words
    assert not hindi.has_annotation("DEP")
    tree = project_tree(parsed_sentence(second), HINDI, LINKS).tree
    assert [child.label() for child in tree] == ["NP", "PP", "VERB", "AUX"]
    with pytest.raises(IndicHmmError, match="parse it first"):
        project_doc(hindi, hindi, [])


def test_bad_input_is_refused():
    with pytest.raises(IndicHmmError, match="count from 0"):
        project_tree(ENGLISH, ["घर"], Alignment([(4, 1)]))
    with pytest.raises(IndicHmmError, match="without words"):
        project_tree(ENGLISH, [], Alignment([]))
    with pytest.raises(IndicHmmError, match="at most 250"):
        project_tree(ENGLISH, ["घर"] * 251, Alignment([]))
    with pytest.raises(IndicHmmError, match="cycle"):
        project_dependencies(Sentence(["a", "b"], heads=[2, 1]), HINDI, Alignment([]))
    with pytest.raises(IndicHmmError, match="no heads"):
        project_dependencies(ENGLISH, HINDI, LINKS)


def test_brackets_in_any_layout():
    text = "( (S (NP-SBJ-1 (-NONE- *))\n (VP (VB go) (-LRB- -LRB-))))(ROOT (NP (NN home)))"
    first, second = read_brackets(text)
    assert first.sentence().words == ["go", "("]
    assert to_brackets(first) == "(S (VP (VB go) (-LRB- -LRB-)))"
    assert to_brackets(second) == "(NP (NN home))"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(S (N a))\n(S (N b)", "line 2: .* never close"),
        ("(S (N a)))", "outside"),
        ("(S (NP the dog))", "tag of its own"),
        ("(S (-NONE- *))", "no words"),
        ("(S " * 1000, "deep"),
    ],
)
def test_bad_brackets_are_refused(text, cause):
    with pytest.raises(IndicHmmError, match=cause):
        list(read_brackets(text))


def test_the_deepest_tree_allowed_is_projected():
    [deep] = read_brackets("(S " * 99 + "(N a)" + ")" * 99)
    tree, _ = phrases.project_phrase(deep, Sentence(["घर"]), {(0, 0)})
    assert to_brackets(tree).count("(S") == 99
