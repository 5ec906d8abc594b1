"""The parser in spaCy and NLTK."""

import json
import pickle
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from nltk.parse import DependencyEvaluator, DependencyGraph, ParserI
from spacy import displacy
from spacy.cli import app
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc, DocBin
from textacy.extract import subject_verb_object_triples
from typer.testing import CliRunner

import spacy_indic_hmm
from nltk_ext import DependencyParser, pos_tag, word_tokenize
from nltk_ext.graphs import to_graph
from spacy_indic_hmm import IndicHmmError, corpus
from spacy_indic_hmm.cli.main import main

TEXT = "किसान ने नया ट्रैक्टर नहीं खरीदा। मेरी बहन चाय बना रही है।"


@pytest.fixture(scope="module", params=["hi", "auto"])
def nlp(request):
    return spacy_indic_hmm.load(request.param)


def arcs(doc):
    return [(token.head.i, token.dep_) for token in doc]


def structure(doc):
    return [
        (t.head.i, t.dep_, t.n_lefts, t.n_rights, t.left_edge.i, t.right_edge.i, t.is_sent_start)
        for t in doc
    ]


PIECES = st.sampled_from(["राम", "ने", "आम", "खाया", "।", " ", " ", "  ", "\n", "\n\n", "ok", "?"])


@given(st.lists(PIECES, max_size=25).map(" ".join))
def test_a_doc_is_as_spacy_would_build_it_and_keeps_its_sentences(nlp, text):
    doc = nlp(text)
    heads, deps = [t.head.i for t in doc], [t.dep_ for t in doc]
    rebuilt = Doc(nlp.vocab, [t.text for t in doc], heads=heads, deps=deps)
    assert structure(doc) == structure(rebuilt)
    assert [s.text for s in doc.sents] == [s.text for s in nlp.make_doc(text).sents]
    assert all(sum(t.dep_ == "ROOT" for t in sentence) == 1 for sentence in doc.sents)


def test_noun_chunks_are_the_same_without_it_and_then_no_tree_is_set(nlp):
    without = spacy_indic_hmm.load("hi", exclude="parser")(TEXT)
    chunks = [[(x.text, x.root.text) for x in doc.noun_chunks] for doc in (nlp(TEXT), without)]
    assert chunks[0] == chunks[1] != []
    assert not without.has_annotation("DEP")


def test_the_dependency_matcher_and_subtrees(nlp):
    matcher, doc = DependencyMatcher(nlp.vocab), nlp(TEXT)
    below = [
        {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": name, "RIGHT_ATTRS": {"DEP": name}}
        for name in ("nsubj", "obj")
    ]
    matcher.add("clause", [[{"RIGHT_ID": "verb", "RIGHT_ATTRS": {"POS": "VERB"}}, *below]])
    found = [[" ".join(t.text for t in doc[i].subtree) for i in x[1:]] for _, x in matcher(doc)]
    assert found == [["किसान ने", "नया ट्रैक्टर"], ["मेरी बहन", "चाय"]]


@pytest.mark.parametrize("component", ["merge_noun_chunks", "hmm_merge_noun_chunks"])
def test_merged_noun_chunks_keep_their_relations(component):
    (nlp := spacy_indic_hmm.load("hi")).add_pipe(component)
    doc = nlp(TEXT)
    found = {(token.text, token.dep_, token.head.text) for token in doc}
    assert {("नया ट्रैक्टर", "obj", "खरीदा"), ("मेरी बहन", "nsubj", "बना")} <= found
    assert len(list(doc.sents)) == 2


def test_displacy_draws_every_arc(nlp):
    doc = nlp(TEXT)
    drawn = displacy.parse_deps(doc, {"collapse_punct": False})["arcs"]
    assert len(drawn) == len(doc) - 2
    assert ">nsubj<" in displacy.render(doc, jupyter=False)


def test_textacys_triples():
    (nlp := spacy_indic_hmm.load()).add_pipe("hmm_textacy_labels")
    found = [[" ".join(map(str, x)) for x in one] for one in subject_verb_object_triples(nlp(TEXT))]
    assert found == [["किसान", "नहीं खरीदा", "ट्रैक्टर"], ["बहन", "बना रही", "चाय"]]


def test_trees_survive_saving_and_other_processes(tmp_path):
    nlp = spacy_indic_hmm.load("hi", enable="parser")
    nlp.to_disk(tmp_path)
    [stored] = DocBin(docs=[doc := nlp(TEXT)]).get_docs(nlp.vocab)
    others = [spacy.load(tmp_path)(TEXT), stored, *nlp.pipe([TEXT], n_process=2)]
    assert [structure(other) for other in others] == [structure(doc)] * 3


def test_it_runs_alone_in_a_blank_pipeline(nlp):
    blank = spacy.blank("hi")
    blank.add_pipe("hmm_parser")
    doc = blank(Doc(blank.vocab, [token.text for token in nlp(TEXT)]))
    assert arcs(doc) == arcs(nlp(TEXT))


def test_another_parsers_tree_stays_unless_it_is_to_be_overwritten(nlp):
    def theirs(vocab):
        words = ["राम", "ने", "आम", "खाया"]
        return Doc(vocab, words, heads=[0, 0, 1, 2], deps=["ROOT", "a", "b", "c"])

    for name, overwrite in ("auto", None), ("hi", False), ("auto", True), ("hi", None):
        own = spacy_indic_hmm.load(name, **({} if overwrite is None else {"overwrite": overwrite}))
        is_kept = (name, overwrite) in [("auto", None), ("hi", False)]
        assert (arcs(own(theirs(own.vocab))) == arcs(theirs(own.vocab))) == is_kept


@pytest.mark.filterwarnings("ignore")
def test_text_that_no_model_reads_gets_no_relations(nlp):
    doc = nlp("Это очень хороший телефон.")
    assert [token.dep_ for token in doc] == ["dep", "dep", "dep", "ROOT", "punct"]


def test_spacy_train(treebank, tmp_path):
    corpus.write(treebank, path := tmp_path / "train.conllu")
    config = Path(__file__).parents[2] / "configs/parser.cfg"
    command = ["train", config, "-o", tmp_path, "--paths.train", path, "--paths.dev", path]
    assert CliRunner().invoke(app, list(map(str, command)), catch_exceptions=False).exit_code == 0
    scores = json.loads((tmp_path / "model-best/meta.json").read_text("utf-8"))["performance"]
    assert 0.85 < scores["dep_las"] <= scores["dep_uas"]
    assert spacy.load(tmp_path / "model-best")(treebank[0].text())[0].dep_ == "nsubj"


@pytest.mark.parametrize("name", ["hi", "auto", "hi_en"])
def test_the_three_interfaces_give_the_same_tree(name, capfd):
    text = "मेरी बहन ने नया फ़ोन खरीदा।"
    graph = DependencyParser.load(name).parse_one(words := word_tokenize(text))
    from_nltk = [(graph.nodes[n]["head"], graph.nodes[n]["rel"]) for n in range(1, len(words) + 1)]
    main(["tag", "-m", name, "--text", text])
    [sentence] = corpus.read_string(capfd.readouterr().out)
    doc = spacy_indic_hmm.load(name)(text)
    from_spacy = [((t.head.i + 1) * (t.head != t), t.dep_.lower()) for t in doc]
    assert from_nltk == from_spacy == list(zip(sentence.heads, sentence.deprels, strict=True))


def test_it_is_a_parser_of_nltk():
    parser, words = DependencyParser.load("hi"), ["राम", "ने", "आम", "खाया"]
    graph = parser.parse_one(words)
    assert isinstance(parser, ParserI)
    assert str(graph.tree()) == "(खाया (राम ने) आम)"
    assert (("खाया", "VERB"), "nsubj", ("राम", "PROPN")) in graph.triples()
    others = [*parser.parse(pos_tag(words)), *pickle.loads(pickle.dumps(parser)).parse_all(words)]
    others += [next(one) for one in parser.parse_sents(iter([words, pos_tag(words)]))]
    others.append(DependencyGraph(graph.to_conll(10), top_relation_label="root"))
    assert DependencyEvaluator(others, [graph] * 5).eval() == (1, 1)
    assert parser.parse_one([]).root is None
    with pytest.raises(IndicHmmError, match="word_tokenize"):
        parser.parse_one("राम ने आम खाया")


def test_it_trains_on_graphs_and_saves(treebank, tmp_path):
    graphs = list(map(to_graph, treebank))
    DependencyParser.train(graphs, parser_passes=30).save(tmp_path / "my.hmm")
    parser = DependencyParser.load(tmp_path / "my.hmm")
    found = [parser.parse_one(sentence.words) for sentence in treebank]
    assert DependencyEvaluator(found, graphs).eval()[0] > 0.85
    with pytest.raises(IndicHmmError, match="DependencyGraph"):
        DependencyParser.train([["राम"]])
