import random
import zipfile
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from nltk import DependencyGraph, Tree
from nltk.parse import ParserI

from nltk_ext.syntax import InducedParser
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.syntax.induction.grammar import induce
from spacy_indic_hmm.syntax.induction.options import FIRST_SIDES, METHODS, InductionOptions
from spacy_indic_hmm.syntax.storage import load_grammar, save_grammar


def tokens(tags):
    return [(tag.lower(), tag) for tag in tags.split()]


def toy_corpus(size=80):
    """A verb-final language with postpositions."""
    choose = random.Random(0).choice
    nouns = ["N", "A N", "D N", "D A N"]
    return [
        " ".join([choose(nouns), *[f"{choose(nouns)} P"] * choose([0, 1]), choose(["V", "V X"])])
        for _ in range(size)
    ]


SENTENCES = [tokens(tags) for tags in toy_corpus()]
RECORDS = [Sentence(tags.lower().split(), tags.split()) for tags in toy_corpus()]


def chain(sentence, step):
    """A guide in which each word hangs from its neighbour."""
    size = len(sentence)
    rows = (f"{w} {t} {(i + step) % (size + 1)}" for i, (w, t) in enumerate(sentence, 1))
    return DependencyGraph("\n".join(rows))


def heads(graph):
    return [graph.nodes[address]["head"] for address in range(1, len(graph.nodes))]


@pytest.fixture(scope="module")
def parser():
    return InducedParser.train(SENTENCES, method="dmv+ccm", passes=10)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("first_side", FIRST_SIDES)
@pytest.mark.parametrize("guided", [False, True])
def test_the_objective_never_falls(method, first_side, guided):
    guides = [chain(s, 1) if guided and n % 2 else None for n, s in enumerate(SENTENCES)]
    options = {"method": method, "first_side": first_side, "passes": 25}
    gains = np.diff(InducedParser.train(SENTENCES, guides=guides, **options).objectives)
    assert gains.min() > -1e-8
    assert gains.sum() > 1


@pytest.mark.parametrize("method", METHODS)
def test_the_default_favours_neither_side(method):
    mirrored = [Sentence(s.words[::-1], s.tags[::-1]) for s in RECORDS]
    ours, theirs = (
        induce(corpus, InductionOptions(method, passes=5)) for corpus in (RECORDS, mirrored)
    )
    if ours.dmv:  # The root, tag 0, stands on the left in both.
        np.testing.assert_allclose(ours.dmv.attach[1:], theirs.dmv.attach[1:, ::-1])
        np.testing.assert_allclose(ours.dmv.order, theirs.dmv.order[:, ::-1])
    assert ours.objectives == pytest.approx(theirs.objectives)


def test_it_is_an_nltk_parser_of_binary_trees(parser):
    sentence = tokens("D A N A N P V X")
    assert isinstance(parser, ParserI)
    [tree] = parser.parse_all(sentence)
    assert tree == parser.parse_one(sentence) == next(next(parser.parse_sents([sentence])))
    assert tree.pos() == sentence
    assert all(len(node) == 2 for node in tree.subtrees(lambda node: node.height() > 2))


@pytest.mark.parametrize("step", [1, -1])
def test_guides_steer_training(step):
    guides = [chain(sentence, step) for sentence in SENTENCES]
    parser = InducedParser.train(SENTENCES, guides=guides, method="dmv", passes=5)
    unseen = tokens("D A N D N P V X")
    assert heads(parser.parse_dependencies(unseen)) == heads(chain(unseen, step))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "guide", ["(X (D d) (X (N n) (V v)) (X x))", "(X (X (D d) (N n)) (X (V v) (X x)))"]
)
def test_brackets_steer_parsing(method, guide):
    parser = InducedParser.train(
        SENTENCES, method=method, first_side="left", guide_weight=20, passes=1
    )
    guide = Tree.fromstring(guide)
    found = [node.leaves() for node in parser.parse_one(guide.pos(), guide).subtrees()]
    assert all(node.leaves() in found for node in guide.subtrees())


@pytest.mark.parametrize("step", [1, -1])
def test_dependencies_steer_parsing_across_punctuation(step):
    parser = InducedParser.train(SENTENCES, passes=3, guide_weight=20)
    sentence = tokens("D N , V")
    found = heads(parser.parse_dependencies(sentence, chain(sentence, step)))
    assert found[:2] + found[3:] == ([2, 4, 0] if step == 1 else [0, 1, 2])


@pytest.mark.parametrize("tags", ['" D , N - A N ( P ) V X . "', "N", ". !", "D NEW V"])
def test_punctuation_and_unseen_tags_get_a_place(parser, tags):
    sentence = tokens(tags)
    assert parser.parse_one(sentence).pos() == sentence
    found = heads(parser.parse_dependencies(sentence))
    assert Sentence(tags.split(), heads=found).is_tree()
    arcs = sorted(sorted(arc) for arc in enumerate(found, 1))
    assert not any(a < c < b < d for (a, b), (c, d) in combinations(arcs, 2))


@pytest.mark.parametrize("method", METHODS)
def test_saving_and_loading(method, tmp_path):
    grammar = induce(RECORDS, InductionOptions(method, passes=3))
    save_grammar(grammar, tmp_path / "parser")
    loaded = load_grammar(tmp_path / "parser")
    assert (loaded.options, loaded.objectives) == (grammar.options, grammar.objectives)
    assert loaded.parse(RECORDS) == grammar.parse(RECORDS)


def test_damaged_files_are_refused(tmp_path):
    grammar = induce(RECORDS, InductionOptions(passes=1))
    grammar.tags.append("MORE")
    save_grammar(grammar, tmp_path / "parser")
    zipfile.ZipFile(tmp_path / "empty", "w").close()
    for name in "parser", "empty":
        with pytest.raises(IndicHmmError, match="damaged"):
            InducedParser.load(tmp_path / name)


def test_the_length_limit(parser):
    longest = tokens("D A N P " * 25 + ".")
    assert parser.parse_one(longest).pos() == longest
    with pytest.raises(IndicHmmError, match=r"has 101 words.* at most 100"):
        parser.parse(tokens("N") + longest)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max_words": 101}, "from 1 to 100"),
        ({"max_words": 1}, "no sentence"),
        ({"method": "pcfg"}, "dmv"),
        ({"passes": 0}, "from 1 to"),
        ({"guide_weight": float("nan")}, "from 0"),
        ({"pases": 3}, "pases"),
        ({"guides": [None]}, "one for each"),
        ({"guides": [Tree.fromstring("(S (N other))")] * 80}, "other words"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(IndicHmmError, match=cause):
        InducedParser.train(SENTENCES, **options)


def test_another_tagset_is_refused(parser):
    with pytest.raises(IndicHmmError, match="tagset"):
        parser.parse(tokens("DET NOUN VERB"))
    with pytest.raises(IndicHmmError, match="3 of these 9 words"):
        InducedParser.train(SENTENCES * 2, passes=1).parse(tokens("D A N PSP D A N PSP VM"))


def test_ccm_has_no_heads():
    with pytest.raises(IndicHmmError, match="no heads"):
        InducedParser.train(SENTENCES, method="ccm", passes=1).parse_dependencies(SENTENCES[0])


def test_a_file_of_format_1_parses_as_it_did():
    saved = InducedParser.load(Path(__file__).with_name("format-1.parser"))
    expected = Tree.fromstring(
        "(X (X (D d) (A a)) (X (N n) (X (A a) (X (N n) (X (P p) (X (V v) (X x)))))))"
    )
    assert saved.parse_one(expected.pos()) == expected
