"""What spaCy's users do by habit works on our pipelines too."""

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example

import spacy_indic_hmm
from spacy_indic_hmm.corpus.docs import to_doc
from spacy_indic_hmm.model import bundled, storage

ALL = ["tagger", "chunker", "morphologizer", "lemmatizer", "ner", "parser"]
TEXT = "मेरा दोस्त राहुल गांधी नई दिल्ली के बड़े बाज़ार में भारतीय स्टेट बैंक की शाखा देखने गया।"


@pytest.fixture(scope="module")
def hi():
    return spacy_indic_hmm.load("hi")


def labels(doc):
    return [(t.tag_, t.pos_, str(t.morph), t.morph.to_dict(), t.lemma_, t.ent_type_) for t in doc]


@pytest.mark.parametrize("first", ["राम ने 150 CC बाइक ली।", "राम PER LOC Case Gender Masc NNP _SP"])
def test_a_label_that_a_memory_zone_met_as_a_word_outlives_it(hi, first):
    nlp, text = spacy_indic_hmm.load("hi"), "राम और  सीता दिल्ली गए।"
    for texts in [f"{first} {text}"], [text], [text]:
        with nlp.memory_zone():
            assert [labels(x) for x in nlp.pipe(texts)] == [labels(x) for x in hi.pipe(texts)]
    assert labels(nlp(text)) == labels(hi(text))


@pytest.mark.parametrize(
    ("options", "running"),
    [
        ({"exclude": ["parser", "ner"]}, ALL[:-2]),
        ({"disable": ["tok2vec", "lemmatizer", "hmm_ner"]}, [*ALL[:3], "parser"]),
        ({"disable": ["tagger", "parser"]}, ALL[2:-1]),
        ({"enable": "ner"}, ["ner"]),
        ({"enable": ["tok2vec", "parser"]}, [*ALL[:2], "parser"]),
        ({"exclude": ALL}, []),
    ],
)
def test_components_go_by_spacys_names_too(options, running):
    nlp = spacy_indic_hmm.load("hi", **options)
    assert nlp.pipe_names == [f"hmm_{task}" for task in running]
    assert bool(nlp("राम दिल्ली गया।").ents) == ("ner" in running)
    assert len(nlp.component_names) == len(running if "exclude" in options else ALL)


@pytest.mark.parametrize(
    ("name", "word"), [("hi", "किताबें"), ("ta", "புத்தகம்"), ("ml", "അവന്\u200d"), ("ur", "کِتاب")]
)
def test_letters_with_their_marks_are_alphabetic(name, word, tmp_path):
    nlp = spacy_indic_hmm.load(name, enable="tagger")
    nlp.to_disk(tmp_path)
    for one in nlp, spacy.load(tmp_path):
        assert [t.is_alpha for t in one(f"{word} १२ 4G । 😀")] == [True] + [False] * 4


@pytest.mark.parametrize("span", [None, (0, 1), (1, 3), (2, 4), (3, 7), (7, 9)])
def test_merging_noun_chunks_keeps_every_entity(hi, span):
    doc = hi(TEXT)
    if span:
        doc.ents = [Span(doc, *span, "OWN")]
    before, length = [(x.text, x.label_) for x in doc.ents], len(doc)
    merged = spacy.blank("hi").add_pipe("hmm_merge_noun_chunks")(doc)
    assert [(x.text, x.label_) for x in merged.ents] == before != []
    assert len(merged) < length


def test_an_overwritten_entity_leaves_no_ids():
    nlp = spacy_indic_hmm.load("hi", overwrite=True)
    doc = nlp.make_doc("राम दिल्ली गया।")
    doc.ents = [Span(doc, 1, 3, "FILM", kb_id="Q1", span_id="film-1")]
    assert {(t.ent_id_, t.ent_kb_id_) for t in nlp(doc)} == {("", "")}
    assert [x.label_ for x in doc.ents] == ["PER", "LOC"]


@pytest.mark.filterwarnings("ignore:.*W109")
def test_a_spans_root_is_the_same_in_any_process(hi):
    def roots(doc):
        return [span.root.text for span in (*doc.spans["chunks"], *doc.ents, doc[0:2])]

    wanted = roots(hi(TEXT))
    assert wanted[-1] == "दोस्त"
    stored = DocBin().from_bytes(DocBin(docs=[hi(TEXT)]).to_bytes()).get_docs(hi.vocab)
    assert [roots(doc) for doc in (*hi.pipe([TEXT] * 2, n_process=2), *stored)] == [wanted] * 3
    assert Doc(hi.vocab).from_bytes(hi.make_doc(TEXT).to_bytes()).user_span_hooks == {}


@pytest.mark.filterwarnings("ignore:.*W118")
def test_spacy_explains_every_bundled_label(hi):
    tasks = [storage.describe(name)["tasks"] for name in bundled.names()]
    names = "tagger", "chunker", "ner"
    found = {x for own in tasks for name in names if name in own for x in own[name]["labels"]}
    assert sorted(label for label in found if not spacy.explain(label)) == []
    assert spacy.explain("PSP") == "postposition"
    assert spacy.explain("NN") == "noun, singular or mass"


def test_a_pipeline_has_the_licences_of_its_models(hi, toy, tmp_path):
    licences = {name: storage.describe(name)["licence"] for name in ("hi", "hi_open")}
    assert hi.meta["license"] == licences["hi"]
    nlp = spacy.blank("hi", meta={"license": "MIT"})
    nlp.add_pipe("hmm_tagger", config={"pretrained": "hi_open"})
    nlp.add_pipe("hmm_ner")
    assert nlp.meta["license"] == f"MIT AND {licences['hi_open']} AND {licences['hi']}"
    for base, wanted in ("hi", licences["hi"]), (None, ""):
        nlp = spacy.blank("hi")
        nlp.add_pipe("hmm_tagger", config={"base": base})
        examples = [Example(doc, doc) for doc in (to_doc(one, nlp.vocab) for one in toy)]
        nlp.initialize(examples.copy)
        nlp.to_disk(tmp_path)
        assert nlp.meta["license"] == spacy.load(tmp_path).meta["license"] == wanted


def test_a_second_tagger_overwrites_tags_that_a_chunker_has_read():
    nlp = spacy.blank("hi")
    nlp.add_pipe("hmm_chunker")
    nlp.add_pipe("hmm_tagger", config={"pretrained": "hi_open"})
    words, tags = ["वह", "घर", "गया"], ["PRP", "NN", "VM"]
    [doc] = nlp.pipe([spacy.tokens.Doc(nlp.vocab, words, tags=tags)])
    assert [token.tag_ for token in doc] == ["PRON", "NOUN", "VERB"]
