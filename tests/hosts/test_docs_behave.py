"""A Doc from our pipelines behaves like any other: merged, copied, stored or sent elsewhere."""

import gc
import json
import pickle
from importlib.metadata import version

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example
from spacy.vocab import Vocab

import spacy_indic_hmm
from spacy_indic_hmm import IndicHmmError

TEXT = "राम कुमार ने कल  अपनी नई किताब मेरे छोटे भाई को दी। अब वह दिल्ली में है।"
NOUN_CHUNKS = ["राम कुमार", "अपनी नई किताब", "मेरे छोटे भाई", "वह", "दिल्ली"]
ROOTS = ["कुमार", "किताब", "भाई", "वह", "दिल्ली"]


@pytest.fixture(scope="module")
def hi():
    return spacy_indic_hmm.load("hi")


@pytest.fixture(scope="module")
def mixed():
    return spacy_indic_hmm.load("hi_en")


def texts(spans):
    return [span.text for span in spans]


def groups(doc):
    return {key: [(s.start, s.end, s.label_) for s in group] for key, group in doc.spans.items()}


def stored(doc, vocab, **options):
    content = DocBin(docs=[doc], **options).to_bytes()
    return next(DocBin(**options).from_bytes(content).get_docs(vocab))


def copies(doc):
    yield doc.copy()
    yield stored(doc, doc.vocab)
    yield Doc(doc.vocab).from_bytes(doc.to_bytes())
    yield Doc(doc.vocab).from_json(doc.to_json())
    yield Doc.from_docs([doc])


@pytest.mark.parametrize("exclude", [[], ["parser"]])
def test_a_noun_chunks_root_is_its_head(exclude):
    doc = spacy_indic_hmm.load("hi", exclude=exclude)(TEXT)
    for one in doc, *copies(doc), pickle.loads(pickle.dumps(doc)):
        assert texts(one.noun_chunks) == NOUN_CHUNKS
        assert [chunk.root.text for chunk in one.noun_chunks] == ROOTS
    assert doc.has_annotation("DEP") == (not exclude)
    assert len(list(doc.sents)) == 2


def test_a_later_parse_decides_the_root(hi):
    doc = hi("नई किताब")
    doc[1].head, doc[1].dep_, doc[0].dep_ = doc[0], "dep", "ROOT"
    assert doc[:].root.text == "नई"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("mera phone kharab hai", ["mera phone"]),
        ("ye phone mera hai", ["ye phone"]),
        ("aapki battery abhi yahan hai", ["aapki battery"]),
        ("my phone is here", ["my phone"]),
        ("आपकी किताब आज यहाँ ऊपर है", ["आपकी किताब"]),
        ("mere paas naya phone hai", ["naya phone"]),
    ],
)
def test_possessives_join_their_noun_and_adverbs_are_left_out(mixed, text, wanted):
    assert texts(mixed(text).noun_chunks) == wanted


def test_noun_chunks_can_be_merged():
    nlp = spacy_indic_hmm.load("hi")
    nlp.add_pipe("hmm_merge_noun_chunks")
    doc = nlp(TEXT)
    assert [(token.text, token.pos_) for token in doc[4:6]] == [
        ("अपनी नई किताब", "NOUN"),
        ("मेरे छोटे भाई", "NOUN"),
    ]
    assert [(len(chunk), chunk.text) for chunk in doc.noun_chunks] == [(1, x) for x in NOUN_CHUNKS]


@given(
    start=st.integers(0, 9), length=st.integers(2, 4), is_read=st.booleans(), splits=st.booleans()
)
def test_span_groups_follow_any_retokenizing(mixed, start, length, is_read, splits):
    doc = mixed("mera naya phone is very slow yaar. battery bhi  jaldi khatam hoti hai")
    before = mixed(doc.text) if not is_read else doc.copy()
    assert not is_read or groups(doc) == groups(before)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start : start + length])
    if splits:
        with doc.retokenize() as retokenizer:
            retokenizer.split(doc[-1], [doc[-1].text[:1], doc[-1].text[1:]], [(doc[-1], 0)] * 2)
    merged = range(doc[start].idx, doc[start].idx + len(doc[start]))
    for key, group in doc.spans.items():
        assert not group.has_overlap
        now = {(span.start_char, span.end_char, span.label_) for span in group}
        for span in before.spans[key]:
            is_apart = span.end_char <= merged.start or span.start_char >= merged.stop
            assert not is_apart or (span.start_char, span.end_char, span.label_) in now
    assert all(groups(copy) == groups(doc) for copy in copies(doc))


def test_a_copy_follows_its_own_merges_and_edits_are_kept(hi):
    doc = hi(TEXT).copy()
    doc.spans["chunks"].attrs["mine"] = 1
    doc.spans["chunks"][0] = Span(doc, 0, 3, "MINE")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    group = doc.spans["chunks"]
    assert (group[0].text, group[0].label_, group.attrs) == ("राम कुमार ने", "MINE", {"mine": 1})
    assert len(hi(TEXT).spans["chunks"]) == len(group)


def test_merged_entities_come_back_from_other_processes():
    nlp = spacy_indic_hmm.load("hi")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PER", "pattern": "राम कुमार"}])
    nlp.add_pipe("merge_entities")
    [doc, _] = nlp.pipe([TEXT] * 2, n_process=2)
    assert (groups(doc), texts(doc.noun_chunks)) == (groups(nlp(TEXT)), NOUN_CHUNKS)
    assert doc.spans["chunks"][0].text == "राम कुमार ने"


def test_other_languages_get_no_noun_chunks_of_ours():
    assert spacy.blank("pl").vocab.get_noun_chunks is None


@pytest.mark.parametrize("language", ["hi", "xx"])
def test_noun_chunks_from_sourced_components_in_other_processes(hi, language):
    nlp = spacy.blank(language)
    for name in hi.pipe_names:
        nlp.add_pipe(name, source=hi)
    [doc] = nlp.pipe(["नई किताब दिल्ली में है"], n_process=2)
    assert texts(doc.noun_chunks) == ["नई किताब", "दिल्ली"]


def test_noun_chunks_of_a_sentence_and_on_a_fresh_vocabulary(hi):
    doc = hi(TEXT)
    assert [x for s in doc.sents for x in texts(s.as_doc().noun_chunks)] == NOUN_CHUNKS
    assert texts(stored(doc, spacy_indic_hmm.load("hi").vocab).noun_chunks) == NOUN_CHUNKS
    with pytest.raises(NotImplementedError, match="hmm_chunker"):
        list(spacy.blank("hi")(TEXT).noun_chunks)


@Language.component("all_nouns")
def all_nouns(doc):
    for token in doc:
        token.tag_, token.pos_ = "NN", "NOUN"
    return doc


@pytest.mark.parametrize("name", ["hi", "hi_en"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_stream_gets_what_single_calls_do(name, is_edited):
    nlp = spacy_indic_hmm.load(name)
    if is_edited:
        nlp.add_pipe("all_nouns", before="hmm_chunker")
    lines = [TEXT, "", "phone mast hai", " ", "वह आया"] * 25
    assert [doc.to_json() for doc in nlp.pipe(lines)] == [nlp(line).to_json() for line in lines]


def test_confidence_outlives_the_pipeline(hi):
    doc = spacy_indic_hmm.load("hi")(TEXT)
    gc.collect()
    wanted = [token._.tag_confidence for token in spacy_indic_hmm.load("hi", confidence=True)(TEXT)]
    assert [token._.tag_confidence for token in doc] == pytest.approx(wanted)
    assert 0.3 < min(wanted) < 1
    assert stored(hi(TEXT), hi.vocab)._.tag_confidence == pytest.approx(wanted)
    written = json.loads(json.dumps(hi(TEXT).to_json(underscore=["tag_confidence"])))
    assert written["underscore_token"]["tag_confidence"][0]["value"] == pytest.approx(wanted[0])


def test_confidence_that_cannot_be_had_names_the_cure(hi):
    with pytest.raises(IndicHmmError, match="store_user_data"):
        _ = stored(hi(TEXT), Vocab())[0]._.tag_confidence
    with pytest.raises(IndicHmmError, match="Run hmm_tagger"):
        _ = hi.make_doc(TEXT)[0]._.tag_confidence
    kept = stored(spacy_indic_hmm.load("hi", confidence=True)(TEXT), Vocab(), store_user_data=True)
    assert kept[0]._.tag_confidence == pytest.approx(hi(TEXT)[0]._.tag_confidence)


def test_load_excludes_and_disables(mixed):
    later = ["hmm_lemmatizer", "hmm_ner"]
    nlp = spacy_indic_hmm.load("hi_en", exclude=["hmm_langid", "parser"], disable="hmm_chunker")
    assert (nlp.pipe_names, nlp.disabled) == (["hmm_tagger", *later], ["hmm_chunker"])
    nlp.enable_pipe("hmm_chunker")
    assert groups(nlp("main road par"))["chunks"] == groups(mixed("main road par"))["chunks"]
    names = spacy_indic_hmm.load("gu", exclude="hmm_chunker").pipe_names
    assert names == ["hmm_tagger", *later, "hmm_parser"]
    with pytest.raises(IndicHmmError, match="hmm_chunker"):
        spacy_indic_hmm.load("hi", exclude=["hmm_chunks"])


def test_a_component_takes_a_scorer(tmp_path):
    spacy.registry.scorers.register("counting.v1", func=counting_scorer)
    nlp = spacy.blank("hi")
    nlp.add_pipe("hmm_tagger", config={"scorer": {"@scorers": "counting.v1"}})
    nlp.to_disk(tmp_path)
    examples = [Example(nlp.make_doc("घर"), nlp("घर"))]
    assert spacy.load(tmp_path).evaluate(examples)["examples"] == 1


def counting_scorer():
    return lambda examples, **_: {"examples": len(list(examples))}


def test_the_package_knows_its_version():
    assert spacy_indic_hmm.__version__ == version("spacy-indic-hmm")


@pytest.mark.parametrize("has_spare_room", [False, True])
def test_a_long_docs_spans_follow_an_edit_that_keeps_its_length(hi, has_spare_room):
    text = " ".join([TEXT] * 5)
    doc = hi(spacy.blank("hi", vocab=hi.vocab).make_doc(text) if has_spare_room else text)
    length, group = len(doc), doc.spans["chunks"]
    assert doc.spans["chunks"] is group
    wanted = texts(group)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
        [token] = [token for token in doc[:12] if token.text == "किताब"]
        retokenizer.split(token, ["कि", "ताब"], [(token, 0)] * 2)
    assert len(doc) == length
    assert texts(doc.spans["chunks"]) == wanted


def test_words_and_lemmas_come_back_after_a_memory_zone_freed_them():
    nlp, found = spacy_indic_hmm.load("hi"), []
    for _ in range(2):
        with nlp.memory_zone():
            found.append([(x.text, x.lemma_, str(x.morph)) for x in nlp("लड़कियाँ खिलौने लाईं।")])
        assert "खिलौने" not in nlp.vocab.strings
        assert "खिलौना" not in nlp.vocab.strings
    assert found == [[(x.text, x.lemma_, str(x.morph)) for x in nlp("लड़कियाँ खिलौने लाईं।")]] * 2
    assert found[0][1][1] == "खिलौना"


def test_an_edit_between_hand_chained_components_is_seen(hi):
    def as_verbs(docs):
        for doc in docs:
            doc[1].pos_ = "VERB"
            yield doc

    tagged = hi.get_pipe("hmm_tagger").pipe([hi.make_doc("उसके खाते में पैसे हैं")])
    [doc] = hi.get_pipe("hmm_lemmatizer").pipe(as_verbs(tagged))
    assert (hi(doc.text)[1].lemma_, doc[1].lemma_) == ("खाता", "खाना")
