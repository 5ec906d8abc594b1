from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import Tree

from nltk_ext import chunks as trees
from spacy_indic_hmm.chunk_encodings import ENCODINGS
from spacy_indic_hmm.corpus import chunks
from spacy_indic_hmm.corpus.chunks import Chunk, can_follow, decode, encode
from spacy_indic_hmm.errors import IndicHmmError

EXAMPLE = [Chunk(0, 1, "NP"), Chunk(1, 4, "NP"), Chunk(5, 7, "VG")]
SPELLINGS = {
    "bio": "B-NP B-NP I-NP I-NP O B-VG I-VG",
    "iob1": "I-NP B-NP I-NP I-NP O I-VG I-VG",
    "ioe": "E-NP I-NP I-NP E-NP O I-VG E-VG",
    "ioe1": "E-NP I-NP I-NP I-NP O I-VG I-VG",
    "bilou": "U-NP B-NP I-NP L-NP O B-VG L-VG",
    "bioes": "S-NP B-NP I-NP E-NP O B-VG E-VG",
    "strt-cnt": "STRT-NP STRT-NP CNT-NP CNT-NP O STRT-VG CNT-VG",
    "strt-cnt-stp": "STRT-NP STRT-NP CNT-NP STP-NP O STRT-VG STP-VG",
    "strt-stp": "STRT_STP-NP STRT-NP CNT-NP STP-NP O STRT-VG STP-VG",
}
WAYS = [(name, "every") for name in ENCODINGS] + [
    (name, place) for name in ENCODINGS if name[-1] != "1" for place in ("first", "last")
]


@st.composite
def chunkings(draw, labels=("NP", "VG", "ARG1", "A-B")):
    found, length = [], 0
    for size, label in draw(
        st.lists(st.tuples(st.integers(1, 4), st.sampled_from([*labels, None])))
    ):
        found += [] if label is None else [Chunk(length, length + size, label)]
        length += size
    return found, length


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_scheme_spells_the_example(encoding):
    assert encode(EXAMPLE, 7, encoding) == SPELLINGS[encoding].split()


def test_labels_can_be_left_out_or_put_on_one_token():
    assert encode(EXAMPLE, 7, "2-tag", labelled=False)[:5] == ["STRT", "STRT", "CNT", "CNT", "O"]
    assert encode(EXAMPLE, 7, "2-tag", label_on="first")[1:4] == ["STRT-NP", "CNT", "CNT"]
    assert encode(EXAMPLE, 7, "2-tag", label_on="last")[1:4] == ["STRT", "CNT", "CNT-NP"]


def test_end_is_another_spelling_of_stp():
    assert decode(["STRT_END", "STRT", "END"], "4-tag", strict=True) == [Chunk(0, 1), Chunk(1, 3)]


@given(chunkings())
def test_every_scheme_round_trips(chunking):
    spans, length = chunking
    for encoding, place in WAYS:
        labels = encode(spans, length, encoding, label_on=place)
        assert decode(labels, encoding, strict=True, label_on=place) == spans
        bare = encode(spans, length, encoding, labelled=False)
        assert decode(bare, encoding, strict=True) == [span._replace(label="") for span in spans]


@given(chunkings(), st.sampled_from(ENCODINGS), st.sampled_from(ENCODINGS))
def test_any_scheme_converts_to_any(chunking, source, target):
    converted = chunks.convert(encode(*chunking, source), source, target, strict=True)
    assert converted == encode(*chunking, target)


@given(chunkings(labels=("NP", "ARG1", "")))
def test_treebank_names_round_trip(chunking):
    labels = encode(*chunking)
    assert chunks.from_names(chunks.to_names(labels)) == (labels if chunking[0] else None)


@pytest.mark.parametrize(("encoding", "place"), WAYS)
def test_can_follow_allows_exactly_the_well_formed_paths(encoding, place):
    well_formed = {
        tuple(encode(decode(labels), 3, encoding, label_on=place))
        for labels in product(["O", "B-X", "I-X", "B-Y", "I-Y"], repeat=3)
    }
    states = {label for path in well_formed for label in path}
    allowed = {
        path
        for path in product(states, repeat=3)
        if all(can_follow(a, b, encoding, label_on=place) for a, b in pairwise([None, *path, None]))
    }
    assert allowed == well_formed


@pytest.mark.parametrize(
    ("encoding", "labels", "repaired"),
    [
        ("bio", "O I-NP I-NP", "O B-NP I-NP"),
        ("bio", "B-NP I-VG", "B-NP B-VG"),
        ("bio", "B-RBP I-RBp", "B-RBP I-RBP"),
        ("bio", "B-VG N-NP I-NP", "B-VG B-NP I-NP"),
        ("bilou", "B-NP L-NP I-NP", "B-NP I-NP B-NP"),
        ("4-tag", "STRT CNT", "B I"),
    ],
)
def test_ill_formed_labels_are_repaired_or_refused(encoding, labels, repaired):
    assert chunks.convert(labels.split(), encoding, "bio") == repaired.split()
    with pytest.raises(IndicHmmError, match=r"token \d is ill-formed"):
        decode(labels.split(), encoding, strict=True)


@pytest.mark.parametrize("spans", [[(0, 2, ""), (1, 3, "")], [(1, 1, "")], [(2, 4, "")]])
def test_impossible_spans_are_refused(spans):
    with pytest.raises(IndicHmmError, match="overlaps"):
        encode(spans, 3)


@given(chunkings(), st.sampled_from(ENCODINGS))
def test_trees_round_trip_through_labels_brackets_and_ssf(chunking, encoding):
    spans, length = chunking
    words = ["घर", "(", "))", "((", "NULL", "a_b", "\\"]
    leaves = [(words[index % len(words)], "NN") for index in range(length)]
    tree = trees.chunks_to_tree(leaves, spans)
    assert trees.tree_to_chunks(tree) == spans
    assert trees.labels_to_tree(leaves, trees.tree_to_labels(tree, encoding), encoding) == tree
    assert trees.brackets_to_tree(trees.tree_to_brackets(tree)) == tree
    assert trees.ssf_to_trees(trees.trees_to_ssf([tree])) == [tree] * bool(length)


def test_brackets_without_tags_or_labels():
    tree = trees.brackets_to_tree("((sita)) ((ghar mein)) ((hai)) .")
    assert tree == Tree(
        "S", [Tree("", ["sita"]), Tree("", ["ghar", "mein"]), Tree("", ["hai"]), "."]
    )
    assert trees.tree_to_labels(tree, "2-tag") == ["STRT", "STRT", "CNT", "STRT", "O"]
