"""What is read from a given tree."""

import pytest

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.tagging.statements import Statements


def statements(text):
    rows = [token.split("/") for token in text.split()]
    words, upos, heads, relations = map(list, zip(*rows, strict=True))
    return Statements(Sentence(words, heads=list(map(int, heads)), deprels=relations), upos)


@pytest.mark.parametrize(
    ("tree", "noun", "said"),
    [
        ("fan/NOUN/2/nsubj slow/ADJ/0/root hai/AUX/2/cop", 0, "slow"),
        ("fan/NOUN/2/nsubj tez/ADJ/0/root nahi/PART/2/dep hai/AUX/2/cop", 0, "tez nahi hai"),
        ("tap/NOUN/2/nsubj khul/VERB/0/root hi/PART/2/dep nhi/PART/2/advmod", 0, "khul hi nhi"),
        ("very/ADV/2/advmod good/ADJ/3/amod fan/NOUN/0/root", 2, "very good"),
        ("no/DET/2/det network/NOUN/0/root", 1, "no"),
        ("new/ADJ/2/amod fan/NOUN/4/nsubj is/AUX/4/cop loud/ADJ/0/root", 1, "loud"),
        ("fan/NOUN/4/nsubj and/CCONJ/3/cc tap/NOUN/1/conj broke/VERB/0/root", 2, "broke"),
        ("fan/NOUN/2/nsubj makes/VERB/0/root noise/NOUN/2/obj", 0, "makes noise"),
        ("never/ADV/2/advmod got/VERB/0/root refund/NOUN/2/obj", 2, "never got"),
        ("fan/NOUN/2/nsubj ok/ADJ/0/root tap/NOUN/4/nsubj bad/ADJ/2/conj", 0, "ok"),
        ("fan/NOUN/2/nsubj ok/ADJ/0/root but/CCONJ/4/cc loud/ADJ/2/conj", 0, "ok but loud"),
        ("fan/NOUN/2/nsubj sari/ADJ/3/xcomp illa/AUX/0/root", 0, "sari illa"),
        ("wah/INTJ/0/root fan/NOUN/3/nsubj ok/ADJ/1/conj nahi/PART/1/dep", 1, "ok nahi"),
        ("fan/NOUN/2/nsubj ok/ADJ/0/root no/DET/4/det noise/NOUN/2/parataxis", 0, "ok"),
        ("fan/NOUN/3/nsubj havent/NOUN/3/dep come/VERB/0/root", 0, "havent come"),
        ("neither/CCONJ/2/cc fan/NOUN/3/nsubj works/VERB/0/root", 1, "neither works"),
        ("no/DET/2/det fan/NOUN/0/root or/CCONJ/4/cc tap/NOUN/2/conj", 3, "no"),
        ("no/DET/2/det noise/NOUN/0/root and/CCONJ/4/cc cool/NOUN/2/conj", 3, None),
        ("none/PRON/4/nsubj of/ADP/3/case fans/NOUN/1/nmod work/VERB/0/root", 2, "none work"),
        ("agar/SCONJ/3/mark fan/NOUN/3/nsubj chalta/VERB/0/root", 1, "agar chalta"),
        ("wish/VERB/0/root fan/NOUN/3/nsubj worked/VERB/1/ccomp", 1, "wish worked"),
        ("dont/AUX/2/aux think/VERB/0/root fan/NOUN/4/nsubj ok/ADJ/2/ccomp", 2, "dont think ok"),
        ("I/PRON/2/nsubj think/VERB/0/root fan/NOUN/4/nsubj ok/ADJ/2/ccomp", 2, "ok"),
        ("dont/AUX/2/aux know/VERB/0/root fan/NOUN/4/nsubj broke/VERB/2/ccomp", 2, "broke"),
        ("bus/NOUN/4/nsubj der/NOUN/4/obl se/ADP/2/case aayi/VERB/0/root", 0, "der se aayi"),
        ("bus/NOUN/4/nsubj ghar/NOUN/4/obl se/ADP/2/case aayi/VERB/0/root", 0, "aayi"),
        ("fan/NOUN/4/nsubj bina/ADP/3/case taar/NOUN/4/obl aya/VERB/0/root", 0, "bina taar aya"),
        ("ghar/NOUN/3/obl me/ADP/1/case rakha/VERB/0/root", 0, None),
        ("fan/NOUN/2/dep broke/VERB/0/root", 0, None),
    ],
)
def test_what_is_said(tree, noun, said):
    assert statements(tree).said(noun) == said


def test_a_long_statement_is_cut_but_keeps_its_negation():
    tree = "fan/NOUN/23/nsubj not/PART/23/advmod " + "very/ADV/23/advmod " * 20 + "ok/ADJ/0/root"
    assert statements(tree).said(0) == "not " + "very " * 6 + "ok"


def test_a_chunk_that_runs_on_into_its_predicate_is_about_its_subject():
    tree = statements("app/NOUN/3/nsubj load/NOUN/3/compound hua/VERB/0/root")
    assert [tree.subject_before(1, start) for start in (0, 1)] == [0, 1]
    assert statements("cat/NOUN/3/nsubj milk/NOUN/3/obj piya/VERB/0/root").subject_before(1, 0) == 1
