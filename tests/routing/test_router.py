"""`auto` in spaCy and NLTK."""

import pickle
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

import spacy_indic_hmm
from nltk_ext import (
    EntityChunker,
    HMMChunker,
    HMMTagger,
    LanguageDetector,
    LanguageTagger,
    Lemmatizer,
    ne_chunk,
    pos_tag,
    pos_tag_sents,
    word_tokenize,
)
from spacy_indic_hmm import IndicHmmError
from spacy_indic_hmm.archive import ModelFileError
from spacy_indic_hmm.model import bundled, storage
from spacy_indic_hmm.routing.router import Router

pytestmark = pytest.mark.filterwarnings("error::spacy_indic_hmm.IndicHmmWarning")
pipeline = cache(spacy_indic_hmm.load)

# Model-written: a text, its language, and the model that must get it.
ROUTES = [
    ("सीता ने दिल्ली में किताबें खरीदीं।", "hi", "hi"),
    ("pudhu phone la charge seekiram theendhu pogudhu", "ta", "ta_en"),
    ("माझा भाऊ पुण्यात राहतो.", "mr", "mr"),
    ("Zomato wale ne khana bahut der se diya", "hi", "hi_en"),
    ("The parcel from Amazon arrived broken.", "en", "hi_en"),
    ("میرے بھائی نے نئی گاڑی خریدی۔", "ur", "ur"),
    ("majha bhau Punyat rahto ani tithech kaam karto", "mr", "mr_en"),
    ("என் தம்பி புதிய கார் வாங்கினான்.", "ta", "ta"),
    ("maru parcel haju sudhi aavyu nathi", "gu", "gu_en"),
]
SPANISH = "Mi hermano Carlos compró 2 coches en Madrid."
NEPALI = "मेरो भाइ काठमाडौंमा बस्छ र त्यहीँ काम गर्छ।"
TEXTS = [*(text for text, _, _ in ROUTES), SPANISH, "", NEPALI, " ", "👍"]


def labels(doc):
    tokens = [(t.text, t.tag_, t.pos_, t.lemma_ or t.text, str(t.morph)) for t in doc]
    spans = doc.ents, doc.spans["chunks"], doc.noun_chunks
    return tokens, [[(x.text, x.label_, x.root.text) for x in some] for some in spans]


def everything(nlp, **options):
    docs = nlp.pipe(TEXTS, **options)
    return [(doc._.language, [t._.lang for t in doc], labels(doc)) for doc in docs]


@pytest.fixture(scope="module")
def expected():
    return everything(pipeline())


@pytest.mark.parametrize(("text", "language", "model"), ROUTES)
def test_a_text_gets_the_labels_of_its_model(text, language, model):
    doc, named = pipeline()(text), pipeline(model)(text)
    assert (doc._.language, labels(doc)) == (language, labels(named))
    confidence = [token._.tag_confidence for token in named]
    assert [token._.tag_confidence for token in doc] == pytest.approx(confidence)
    assert language in {token._.lang for token in doc}


def test_mixed_batches_keep_their_order(expected):
    assert expected == everything(pipeline(), batch_size=1) == everything(pipeline(), batch_size=4)
    assert [row[0] for row in expected] == [
        *(x for _, x, _ in ROUTES),
        "und",
        "und",
        "ne",
        "und",
        "und",
    ]


@pytest.mark.parametrize("text", [SPANISH, NEPALI])
def test_an_unserved_language_gets_no_invented_labels(text):
    doc = pipeline()(text)
    assert {t.pos_ for t in doc if t.is_alpha} == {"X"}
    assert {t._.lang for t in doc if t.is_alpha} == {"und"}
    assert doc[-1].pos_ == "PUNCT"
    assert all(t.lemma_ == t.text and not t.morph for t in doc)
    assert (doc.ents, list(doc.noun_chunks)) == ((), [])


@pytest.mark.parametrize("other", [1, 2, 4, 7])
def test_a_sentence_in_another_script_or_language_gets_its_own_model(other):
    first, (text, _, model) = " ".join([ROUTES[0][0]] * 3), ROUTES[other]
    doc = pipeline()(f"{first} {text}")
    assert doc._.language == "hi"
    assert [t.tag_ for t in doc] == [
        t.tag_ for x in (pipeline("hi")(first), pipeline(model)(text)) for t in x
    ]


def test_a_short_or_english_sentence_stays_with_its_text():
    text = f"Super! {ROUTES[1][0]}. Please do not buy this product from them."
    assert labels(pipeline()(text)) == labels(pipeline("ta_en")(text))


def test_spacy_loads_the_package_by_its_name(expected):
    assert everything(spacy.load("spacy_indic_hmm")) == expected
    vocab, config = spacy.blank("xx").vocab, {"components.hmm_router.languages": ["ta"]}
    nlp = spacy.load("spacy_indic_hmm", vocab=vocab, config=config, disable=["parser", "ner"])
    assert nlp.vocab is vocab
    assert [doc._.language for doc in nlp.pipe(TEXTS[:2])] == ["und", "ta"]
    assert not nlp(TEXTS[1]).has_annotation("ENT_IOB")


def test_a_model_opens_only_when_it_is_needed():
    script = (
        "import sys, nltk_ext\n"
        "sys.addaudithook(lambda e, a: e == 'open' and '.hmm' in str(a[0]) and print(a[0]))\n"
        "nltk_ext.pos_tag(sys.argv[1].split(), lang='auto')"
    )
    done = subprocess.run([sys.executable, "-c", script, TEXTS[1]], capture_output=True, text=True)
    assert {Path(line).stem for line in done.stdout.splitlines()} == {"detector", "ta_en"}


def test_commercial_use_gets_only_open_models():
    nlp = spacy_indic_hmm.load(commercial=True)
    assert "non-commercial" in pipeline().meta["license"]
    assert "NC" not in nlp.meta["license"]
    assert labels(nlp(TEXTS[0])) == labels(pipeline("hi_open")(TEXTS[0]))
    assert labels(nlp(TEXTS[3])) == labels(pipeline("hi_en_open")(TEXTS[3]))
    urdu = nlp(TEXTS[5])
    assert (urdu._.language, {t.pos_ for t in urdu}) == ("ur", {"X", "PUNCT"})
    for card in Router.load(commercial=True).cards:
        assert not any("NC" in x["licence"] or "none" in x["licence"] for x in card["corpora"])


def test_every_language_has_a_route_in_both_scripts_and_every_model_a_use():
    usual, commercial = (Router.load(commercial=x).shelf for x in (False, True))
    assert len(usual.routes) == 11 + 10 + 1
    assert {*usual.names, *commercial.names} == set(bundled.names())


@pytest.mark.filterwarnings("ignore:.W109")
def test_processes_pickles_and_bytes_give_the_same(expected):
    assert everything(pipeline(), n_process=2, batch_size=3) == expected
    assert everything(pickle.loads(pickle.dumps(pipeline()))) == expected
    small = spacy_indic_hmm.load(languages=["gu"], lexicon={"parcel": "ORG"})
    copy = spacy_indic_hmm.load(languages=["gu"]).from_bytes(small.to_bytes())
    assert [x.text for x in copy(TEXTS[8]).ents] == ["parcel"]


@pytest.fixture
def saved(tmp_path):
    (words := tmp_path / "words.tsv").write_text("pudhu phone\tORG\n")
    nlp = spacy_indic_hmm.load(languages=["ta"], lexicon=words)
    nlp.to_disk(tmp_path / "saved")
    words.unlink()
    return nlp, tmp_path / "saved"


def test_a_saved_pipeline_keeps_its_word_list_and_its_own_models(saved):
    nlp, folder = saved
    assert everything(spacy.load(folder)) == everything(nlp)
    assert [x.text for x in spacy.load(folder)(TEXTS[1]).ents] == ["pudhu phone"]
    # A later release has other models. Here the saved one differs instead.
    other = replace(storage.load("ta_en"), tasks=storage.load("gu_en").tasks)
    storage.save(other, folder / "hmm_router/ta_en.hmm")
    for copy in (loaded := spacy.load(folder)), pickle.loads(pickle.dumps(loaded)):
        assert "gu" in {token._.lang for token in copy(TEXTS[1])}


@pytest.mark.parametrize("file", ["routes.json", "ta_translit.hmm", "detector.hmm", "lexicon.json"])
def test_a_damaged_pipeline_is_refused_when_it_is_loaded(saved, file):
    path = saved[1] / "hmm_router" / file
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(ModelFileError):
        spacy.load(saved[1])


def test_a_word_list_holds_in_every_language():
    nlp = spacy_indic_hmm.load(lexicon={"parcel": "B-THING", "Carlos": "PER", "der": "ADV"})
    english, gujarati, spanish, hindi = nlp.pipe([TEXTS[4], TEXTS[8], SPANISH, TEXTS[3]])
    assert [(x.text, x.label_) for x in english.ents] == [("parcel", "THING"), ("Amazon", "ORG")]
    assert [x.text for x in (*gujarati.ents, *spanish.ents)] == ["parcel", "Carlos"]
    assert hindi[5].pos_ == "ADV"


def test_a_rulers_entities_and_given_tags_are_kept():
    nlp = spacy_indic_hmm.load()
    ruler = nlp.add_pipe("entity_ruler", first=True)
    ruler.add_patterns([{"label": "CITY", "pattern": x} for x in ("Madrid", "दिल्ली")])
    found = [[x.label_ for x in doc.ents] for doc in nlp.pipe([SPANISH, TEXTS[0]])]
    assert found == [["CITY"], ["PER", "CITY"]]
    nlp, sentences = spacy_indic_hmm.load(overwrite=False), [x.split() for x in TEXTS[1:3]]
    docs = [Doc(nlp.vocab, x, pos=["INTJ"] + [""] * (len(x) - 1)) for x in sentences]
    assert [(doc[0].pos_, doc[1].pos_) for doc in nlp.pipe(docs)] == [("INTJ", "NOUN")] * 2


def test_the_transliterator_follows_the_language():
    nlp = spacy_indic_hmm.load(enable="tagger")
    nlp.add_pipe("hmm_transliterator")
    texts = ["padam nalla irukku", "ghar kab aaoge", SPANISH]
    assert [doc[0]._.native for doc in nlp.pipe(texts)] == ["படம்", "घर", "Mi"]


def test_a_users_detector_chooses(tmp_path):
    LanguageDetector.train([("zork blat", "ta"), ("quix", "tcy")]).save(tmp_path / "own.hmm")
    spacy_indic_hmm.load(detector=tmp_path / "own.hmm", languages="ta").to_disk(tmp_path / "nlp")
    (tmp_path / "own.hmm").unlink()
    docs = list(spacy.load(tmp_path / "nlp").pipe(["zork blat zork", "quix quix quix quix"]))
    assert [(doc._.language, doc[0].pos_ == "X") for doc in docs] == [("ta", False), ("und", True)]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("auto", {"languages": ["tamil"]}, "A language must be"),
        ("auto", {"lexicon": {"ghar": "NN"}}, "differ in their tagsets"),
        ("auto", {"decoder": "best"}, "decoder must be"),
        ("hi", {"commercial": True}, "helps auto"),
    ],
)
def test_bad_options_are_refused_before_any_text(name, options, message):
    for load in spacy_indic_hmm.load, HMMTagger.load:
        with pytest.raises(IndicHmmError, match=message):
            load(name, **options)


def test_nltk_gives_spacys_labels():
    sentences, docs = list(map(word_tokenize, TEXTS)), list(pipeline().pipe(TEXTS))
    docs = [[token for token in doc if not token.is_space] for doc in docs]
    tagged = pos_tag_sents(sentences, lang="auto")
    assert tagged == [pos_tag(words, lang="auto") for words in sentences]
    assert tagged == [[(t.text, t.tag_) for t in doc] for doc in docs]
    assert pos_tag_sents(sentences, "upos", "auto") == [[(t.text, t.pos_) for t in x] for x in docs]
    lemmas = Lemmatizer.load("auto").lemmatize_sents(sentences)
    assert lemmas == [[token.lemma_ for token in doc] for doc in docs]
    languages = LanguageTagger.load("auto").tag_sents(sentences)
    assert languages == [[(t.text, t._.lang) for t in doc] for doc in docs]
    chunker, entities = HMMChunker.load("auto"), EntityChunker.load("auto")
    assert chunker.parse_sents(tagged)[1] == HMMChunker.load("ta_en").parse(tagged[1])
    assert (
        entities.parse_sents(tagged)[0] == ne_chunk(tagged[0], lang="auto") == ne_chunk(tagged[0])
    )


def test_nltk_scores_auto_by_upos_and_names_what_needs_one_model(tmp_path):
    tagger = pickle.loads(pickle.dumps(HMMTagger.load("auto", languages=["hi", "ta"])))
    assert tagger.accuracy(pos_tag_sents(map(word_tokenize, TEXTS[:2]), "upos", "auto")) == 1
    for call in lambda: tagger.nbest(["घर"]), lambda: tagger.save(tmp_path / "auto.hmm"):
        with pytest.raises(IndicHmmError, match="needs one tagger"):
            call()
