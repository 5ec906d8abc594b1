import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.matcher import PhraseMatcher

TEXT = "\ufeffडॉ. राव  आए।वे achha\tबोले।\r\n\r\nX NOUN"


def blank(**options):
    tokenizer = {"@tokenizers": "spacy_indic_hmm.Tokenizer.v1", **options}
    return spacy.blank("hi", config={"nlp": {"tokenizer": tokenizer}})


@pytest.fixture(scope="module")
def nlp():
    return blank()


def described(doc):
    return [(token.text_with_ws, token.norm_, token.is_sent_start) for token in doc]


def test_sentences_and_blanks(nlp):
    assert [[t.text for t in span if not t.is_space] for span in nlp(TEXT).sents] == [
        ["डॉ.", "राव", "आए", "।"],
        ["वे", "achha", "बोले", "।"],
        ["X", "NOUN"],
    ]


@given(st.text() | st.text(" \n\u00a0\u200b\ufeffक।."))
def test_the_doc_spells_its_input(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    assert "".join(span.text_with_ws for span in doc.sents) == text


def test_norms_bring_spellings_together(nlp):
    matcher = PhraseMatcher(nlp.vocab, attr="NORM")
    matcher.add("good", [nlp("accha nahi")])
    assert len(matcher(nlp("Achha nhi hai, acha nahiii"))) == 2


@pytest.mark.parametrize(("norms", "norm"), [(True, "accha"), (False, "achha")])
def test_copies_keep_the_option(norms, norm, tmp_path):
    nlp = blank(norms=norms)
    nlp.to_disk(tmp_path)
    from_bytes = blank(norms=norms).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)), from_bytes):
        assert described(copy(TEXT)) == described(nlp(TEXT))
        assert copy("achha")[0].norm_ == norm


@pytest.mark.parametrize("abbreviations", [["तह.", "झ.फु"], "तह. झ.फु"])
def test_copies_keep_the_rules(nlp, abbreviations, tmp_path):
    own = blank(line_breaks="join", abbreviations=abbreviations)
    own.to_disk(tmp_path)
    text = "तह. रामपुर\nदूर है।"
    for copy in (own, spacy.load(tmp_path), pickle.loads(pickle.dumps(own))):
        assert [span.text for span in copy(text).sents] == [text]
    assert len(list(nlp(text).sents)) == 3


def test_a_config_saved_without_the_rules_loads(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    config = nlp.config.copy()
    config["nlp"]["tokenizer"] = {"@tokenizers": "spacy_indic_hmm.Tokenizer.v1", "norms": True}
    config.to_disk(tmp_path / "config.cfg")
    assert described(spacy.load(tmp_path)(TEXT)) == described(nlp(TEXT))


def test_two_processes(nlp):
    docs = nlp.pipe([TEXT] * 4, n_process=2, batch_size=1)
    assert list(map(described, docs)) == [described(nlp(TEXT))] * 4


def test_norms_after_a_memory_zone(nlp):
    with nlp.memory_zone():
        nlp("zabardast")
    assert nlp("zabardast")[0].norm_ == "zabardast"
