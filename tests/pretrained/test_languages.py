"""The models of the languages other than Hindi, on the paths that users call."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import spacy

import spacy_indic_hmm
from nltk_ext import HMMChunker, pos_tag, word_tokenize
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.recipes.definition.reading import read_recipe
from spacy_indic_hmm.recipes.fitting import scoring
from spacy_indic_hmm.recipes.preparing.library import Library

RECIPES = Path(__file__).parents[2] / "configs/models"
model, pipeline = cache(storage.load), cache(spacy_indic_hmm.load)

# "My brother bought a new car."
BOUGHT = {
    "bn": ("আমার ভাই নতুন গাড়ি কিনেছে।", "আমার ভাই", "নতুন গাড়ি"),
    "gu": ("મારા ભાઈએ નવી ગાડી ખરીદી.", "મારા ભાઈએ", "નવી ગાડી"),
    "kn": ("ನನ್ನ ಅಣ್ಣ ಹೊಸ ಕಾರು ಖರೀದಿಸಿದ.", "ನನ್ನ ಅಣ್ಣ", "ಹೊಸ ಕಾರು"),
    "ml": ("എന്റെ സഹോദരൻ പുതിയ കാർ വാങ്ങി.", "എന്റെ സഹോദരൻ", "പുതിയ കാർ"),
    "mr": ("माझ्या भावाने नवीन गाडी घेतली.", "माझ्या भावाने", "नवीन गाडी"),
    "or": ("ମୋ ଭାଇ ନୂଆ ଗାଡ଼ି କିଣିଲା।", "ମୋ ଭାଇ", "ନୂଆ ଗାଡ଼ି"),
    "pa": ("ਮੇਰੇ ਭਰਾ ਨੇ ਨਵੀਂ ਗੱਡੀ ਖਰੀਦੀ।", "ਮੇਰੇ ਭਰਾ", "ਨਵੀਂ ਗੱਡੀ"),
    "ta": ("என் தம்பி புதிய கார் வாங்கினான்.", "என் தம்பி", "புதிய கார்"),
    "te": ("మా అన్నయ్య కొత్త కారు కొన్నాడు.", "మా అన్నయ్య", "కొత్త కారు"),
    "ur": ("میرے بھائی نے نئی گاڑی خریدی۔", "میرے بھائی", "نئی گاڑی"),
}
CONTENT = ["PRON", "NOUN", "ADJ", "NOUN", "VERB"]


def content(tags):
    return [tag for tag in tags if tag not in ("ADP", "PUNCT")]


def stock(code):
    nlp = spacy.blank(code)
    nlp.add_pipe("hmm_tagger")
    nlp.add_pipe("hmm_chunker")
    return nlp


@pytest.mark.parametrize("make", [pipeline, stock])
@pytest.mark.parametrize("code", BOUGHT)
def test_spacy(code, make):
    text, *phrases = BOUGHT[code]
    doc = make(code)(text)
    assert doc.lang_ == code
    assert content(token.pos_ for token in doc) == CONTENT
    assert [chunk.text for chunk in doc.noun_chunks] == phrases


@pytest.mark.parametrize("code", BOUGHT)
def test_nltk(code):
    text, *phrases = BOUGHT[code]
    words, chunker = word_tokenize(text), HMMChunker.load(code)
    assert content(tag for _, tag in pos_tag(words, lang=code, tagset="upos")) == CONTENT
    found = chunker.noun_phrases(chunker.parse(pos_tag(words, lang=code)))
    assert [" ".join(word for word, _ in phrase) for phrase in found] == phrases


def test_the_command_opens_only_the_model_that_it_is_asked_for():
    script = (
        "import sys\n"
        "sys.addaudithook(lambda e, a: e == 'open' and '.hmm' in str(a[0]) and print(a[0]))\n"
        "from spacy_indic_hmm.cli.main import main\n"
        "main(['tag', '--model', 'or', '--text', sys.argv[1]])"
    )
    command = [sys.executable, "-c", script, BOUGHT["or"][0]]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.decode().splitlines()
    assert {Path(line).name for line in lines if line.endswith(".hmm")} == {
        "or.hmm",
        "detector.hmm",
    }
    assert any("ନୂଆ" in line and "ADJ" in line for line in lines)


@pytest.mark.parametrize(("code", "text"), [("pa", "ਉਹ ਆਇਆ,ਗਿਆ."), ("or", "ସେ ଆସିଲା,ଗଲା.")])
def test_the_languages_that_spacy_lacks_are_tokenized_saved_and_loaded(code, text, tmp_path):
    stock(code).to_disk(tmp_path)
    script = (
        "import spacy, sys\n"
        "print(*[(t.pos_, t.is_stop) for t in spacy.load(sys.argv[1])(sys.argv[2])][::2])"
    )
    done = subprocess.run([sys.executable, "-c", script, tmp_path, text], capture_output=True)
    assert done.stdout.decode().strip() == "('PRON', True) ('PUNCT', False) ('PUNCT', False)"


def test_a_marathi_pronoun_is_not_taken_for_the_hindi_adverb_that_it_resembles():
    assert [chunk.text for chunk in pipeline("mr")("तो घरी गेला.").noun_chunks] == ["तो", "घरी"]
    chunker = HMMChunker.load("mr")
    tree = chunker.parse(pos_tag(["तो", "गेला", "."], lang="mr"))
    assert [phrase[0][0] for phrase in chunker.noun_phrases(tree)] == ["तो"]


@cache
def library(corpora):
    return Library(read_recipe(RECIPES / "mr.toml"), corpora)


@pytest.mark.parametrize(
    ("name", "part", "floor"),
    [
        ("bn", "indian-bn/dev", 87.5),
        ("gu", "gujtb/dev", 84),
        ("kn", "kasthuri/dev", 87.5),
        ("ml", "malayalam-ufal/dev", 80),
        ("mr", "cmupan/dev", 92),
        ("mr", "indian-mr/dev", 91.5),
        ("or", "odtb/dev", 86),
        ("pa", "puntb/dev", 85),
        ("ta", "ttb/dev", 78.5),
        ("te", "telugu-ltrc/dev", 90.5),
        ("ur", "udtb/dev", 92.5),
        ("bn_en", "chat-dev/bn", 93),
        ("mr_en", "chat-dev/mr", 90),
        ("te_en", "chat-dev/te", 91),
    ],
)
def test_upos_on_held_out_text(corpora, name, part, floor):
    gold = library(corpora).examples(part)
    assert scoring.measure("UPOS", gold, scoring.predict(model(name), gold)) >= floor


@pytest.mark.parametrize(("name", "part"), [("mr", "cmupan/dev"), ("ur", "udtb/dev")])
def test_noun_chunks_start_in_the_right_places(corpora, name, part):
    gold, nlp = library(corpora).examples(part), pipeline(name)
    docs = [nlp(spacy.tokens.Doc(nlp.vocab, e.words)) for e in gold]
    wanted = {(n, i) for n, e in enumerate(gold) for i, x in enumerate(e.chunks) if x == "B-NP"}
    ours = {(n, chunk.start) for n, doc in enumerate(docs) for chunk in doc.noun_chunks}
    nominal = ("NOUN", "PROPN", "PRON")
    naive = {(n, t.i) for n, doc in enumerate(docs) for t in doc if t.pos_ in nominal}
    f1 = [200 * len(found & wanted) / (len(found) + len(wanted)) for found in (ours, naive)]
    assert f1[0] > f1[1] + 20


FLOORS = {
    "lemmas of nouns, verbs and adjectives": 90,
    "dictionary forms that stay whole": 97,
    "entity F1": 77,
}
FEATURE_FLOORS = {"precision of all features": 94.5, "coverage of all features": 80}


@pytest.mark.parametrize("name", [*BOUGHT, "hi", "hi_open"])
def test_lemmas_entities_and_features_of_everyday_sentences(corpora, name):
    gold = library(corpora).examples(f"annotated/{name[:2]}-dev")
    found = scoring.predict(model(name), gold)
    for measure, floor in (FLOORS | (FEATURE_FLOORS if found[0].feats else {})).items():
        assert scoring.measure(measure, gold, found) >= floor, measure
