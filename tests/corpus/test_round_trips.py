"""What a format holds comes back as it was written."""

import io
import json
from dataclasses import replace

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_indic_hmm.chunk_encodings import ENCODINGS
from spacy_indic_hmm.corpus import FORMATS, CorpusWarning, Sentence, read, read_string, write
from spacy_indic_hmm.corpus.chunks import convert
from spacy_indic_hmm.errors import IndicHmmError

pytestmark = pytest.mark.filterwarnings("ignore::spacy_indic_hmm.corpus.CorpusWarning")

AWKWARD = [
    *("#", "_", '"', '""', "NA", "null", "NULL", "((", "))", "(", ",", ";", "|", "7", "word"),
    *("a/b", "a_b", "a\\b", "<b>", "<fs", "=1+1", "'=x", "@ram", "1,000"),
]
WORDS = st.sampled_from(AWKWARD) | st.text("कखाि़्‍ab1'\"#_/\\,()<😀", min_size=1, max_size=5)
ORDINARY = Sentence(
    ["राम", "office", "गया", "।"],
    tags=["N_NNP", "N_NN", "V_VM", "RD_PUNC"],
    upos=["PROPN", "NOUN", "VERB", "PUNCT"],
    langs=["hi", "en", "hi", "univ"],
    chunks=["B-NP", "B-NP", "B-VGF", "I-VGF"],
    heads=[3, 3, 0, 3],
    deprels=["nsubj", "obl", "root", "punct"],
    confidence=[1.0, 0.5, 0.9375, 0.25],
    spaces=[True, True, False, True],
)


@st.composite
def sentences(draw):
    words = draw(st.lists(WORDS, min_size=1, max_size=5))

    def layer(*values):
        return [values[0], *(draw(st.sampled_from(values)) for _ in words[1:])]

    return Sentence(
        words,
        tags=layer("N_NN", "PSP", "V_VM_VF", None),
        upos=layer("NOUN", "ADP", None),
        langs=layer("hi", "en", None),
        chunks=convert(layer("B-NP", "I-NP", "B-VGF", "O"), "bio", "bio"),
        heads=[0, *(draw(st.integers(1, before)) for before in range(1, len(words)))],
        deprels=layer("root", "obj"),
        confidence=layer(0.5, 1.0, 0.0625),
        spaces=layer(False, True),
    )


def written(corpus, format, **options):
    stream = io.StringIO()
    write(corpus, stream, format, **options)
    return stream.getvalue()


def held(sentence, format):
    lost = (name for name in sentence.layers() if name not in FORMATS[format].holds)
    return replace(sentence, **dict.fromkeys(lost))


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"text", "docbin", "entity-tags"}))
@settings(max_examples=30)
@given(corpus=st.lists(sentences(), max_size=3))
def test_text_formats(format, corpus):
    corpus = [ORDINARY, ORDINARY, *corpus]
    text = written(corpus, format)
    expected = [held(sentence, format) for sentence in corpus]
    assert read_string(text, format) == expected
    if format != "tokens":
        assert read_string(text) == expected


@settings(max_examples=10)
@given(corpus=st.lists(sentences(), max_size=3))
def test_docbin(tmp_path_factory, corpus):
    path = tmp_path_factory.mktemp("docbin") / "corpus.spacy"
    write(corpus, path)
    assert list(read(path)) == corpus


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_chunk_encoding_is_read_as_bio(encoding):
    (sentence,) = read_string(written([ORDINARY], "columns", chunk_encoding=encoding))
    assert sentence.chunks == ORDINARY.chunks


@settings(max_examples=30)
@given(st.lists(sentences(), min_size=1, max_size=3))
def test_the_conllu_package_parses_our_conllu(corpus):
    parsed = conllu.parse(written(corpus, "conllu"))
    assert [[token["form"] for token in one] for one in parsed] == [one.words for one in corpus]
    assert [one.metadata["text"] for one in parsed] == [one.text() for one in corpus]


def test_conllu_has_valid_upos_and_one_line_a_word():
    sentence = Sentence(["a\tb", "c\nd", "e"], upos=["CONJ", "nonsense", None])
    rows = [line.split("\t") for line in written([sentence], "conllu").splitlines()[2:-1]]
    assert [(row[1], row[3]) for row in rows] == [("a b", "CCONJ"), ("c d", "_"), ("e", "_")]


def test_jsonl_has_null_for_a_missing_label():
    sentence = Sentence(["a", "b"], tags=["NN", None], confidence=[0.5, 1.0])
    record = {"words": ["a", "b"], "tags": ["NN", None], "confidence": [0.5, 1.0]}
    assert json.loads(written([sentence], "jsonl")) == record


def test_a_spreadsheet_does_not_run_words():
    text = written([Sentence(["=1+1", "@ram", "-", "+91"])], "csv")
    assert text.split()[1:] == ["1,'=1+1", "1,'@ram", "1,-", "1,+91"]


def test_sentences_of_one_id_stay_apart():
    corpus = [replace(ORDINARY, id="s"), replace(ORDINARY, id="s")]
    assert read_string(written(corpus, "csv")) == corpus


def test_a_conversion_names_what_it_leaves_out():
    with pytest.warns(CorpusWarning, match="UPOS, languages, heads, relations, confidence"):
        written([ORDINARY], "ssf")
    with pytest.warns(CorpusWarning, match="blanks inside words"):
        assert written([Sentence(["New Delhi"], ["NNP"])], "slash") == "New_Delhi/NNP\n"


@pytest.mark.parametrize("format", ["csv", "columns"])
def test_a_table_stops_rather_than_drop_a_late_layer(format):
    corpus = [Sentence(["a"], ["NN"])] * 1000 + [Sentence(["a"], ["NN"], langs=["en"])]
    with pytest.raises(IndicHmmError, match=r"Sentence 1,001 .* --output-columns word,tag,lang"):
        written(corpus, format)
    assert written(corpus, format, columns="word,tag,lang").rstrip().endswith("en")


@pytest.mark.filterwarnings("error")
def test_a_lossless_conversion_is_silent():
    assert written([Sentence(["घर"], upos=["NOUN"])], "underscore") == "घर_NOUN\n"


def test_a_layer_of_the_wrong_length_is_refused():
    with pytest.raises(IndicHmmError, match="2 words, but 1 tags"):
        written([Sentence(["a", "b"], ["NN"])], "conllu")


@given(st.lists(st.text(min_size=1), min_size=1, max_size=4), st.floats(0, 1))
def test_compiled_jsonl_agrees_with_json(words, probability):
    record = json.loads(written([Sentence(words, confidence=[probability] * len(words))], "jsonl"))
    assert record["words"] == words
    assert record["confidence"][0] == pytest.approx(probability, abs=0.000051)


@given(sentences())
def test_compiled_conllu_agrees_with_the_treebank_writer(sentence):
    bare = replace(sentence, heads=None, deprels=None)
    unattached = replace(bare, heads=[None] * len(bare.words))
    assert written([bare], "conllu") == written([unattached], "conllu")
