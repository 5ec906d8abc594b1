import io
import pickle
import unicodedata
import zipfile
from dataclasses import replace
from functools import cache

import pytest
from helpers import annotated, predicted
from hypothesis import given
from hypothesis import strategies as st

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train


def lemmas(model, text):
    words, upos = zip(*(token.split("/") for token in text.split()), strict=True)
    return " ".join(predicted(model, "lemmas", [list(words)], upos=[list(upos)])[0])


def test_a_corpus_with_both_layers_trains_both(inflected, method):
    model = train(inflected, method=method)
    assert list(model) == ["tagger", "morphologizer", "lemmatizer"]
    for copy in (
        model,
        storage.from_bytes(storage.to_bytes(model)),
        pickle.loads(pickle.dumps(model)),
    ):
        batch = annotated(copy, [s.words for s in inflected])
        assert batch.rows("lemmas") == [s.lemmas for s in inflected]
        assert batch.rows("feats") == [s.feats for s in inflected]


def test_the_tag_decides_between_two_lemmas(inflected):
    assert lemmas(train(inflected), "की/ADP की/VERB") == "का करना"


def test_edits_carry_over_to_unseen_words(inflected):
    found = lemmas(train(inflected), "मुलाक़ातें/NOUN पकौड़े/NOUN सजाया/VERB पेड़/NOUN")
    assert found == unicodedata.normalize("NFC", "मुलाक़ात पकौड़ा सजाना पेड़")


def test_what_does_not_inflect_is_its_own_lemma(inflected):
    text = "'/PUNCT १२/NUM @Ravi/NOUN 😀/NOUN www.x.in/NOUN े/NOUN Zomato/PROPN"
    assert lemmas(train(inflected), text) == " ".join(x.split("/")[0] for x in text.split())


def test_the_next_word_decides_where_the_tag_cannot():
    corpus = [
        Sentence(["के", "लिए"], upos=["ADP", "ADP"], lemmas=["के", "लिए"]),
        *[Sentence(["के", "घर"], upos=["ADP", "NOUN"], lemmas=["का", "घर"])] * 2,
    ] * 4
    model = train(corpus, tasks=["lemmatizer"])
    assert lemmas(model, "के/ADP साथ/ADP के/ADP लोग/NOUN के/ADP") == "के साथ का लोग का"


def test_junk_in_a_corpus_never_becomes_a_lemma():
    words, upos = ["वह", "पड़ा", "है", "'"], ["PRON", "VERB", "AUX", "PUNCT"]
    corpus = [Sentence(words, upos=upos, lemmas=["pre", "पड", "है", "SINGLE_QUOTE"])]
    assert lemmas(train(corpus), "वह/PRON पड़ा/VERB है/AUX '/PUNCT") == "वह पड़ना है '"


def test_a_corpus_without_tags_gives_a_lemmatizer_that_needs_none(inflected):
    model = train([Sentence(s.words, lemmas=s.lemmas) for s in inflected])
    assert predicted(model, "lemmas", [["लड़के", "रातें"]]) == [["लड़का", "रात"]]


def test_tags_of_any_known_tagset_serve_and_none_is_an_error(inflected):
    model = train(inflected, tasks=["lemmatizer"])
    assert predicted(model, "lemmas", [["की", "की"]], tags=[["PSP", "VM"]]) == [["का", "करना"]]
    with pytest.raises(IndicHmmError, match="Run a tagger first"):
        predicted(model, "lemmas", [["की", "की"]])


def test_a_task_alone_falls_back_on_its_models_tagger(inflected):
    model, first = train(inflected), inflected[4]
    assert predicted(model, "lemmas", [first.words]) == [first.lemmas]
    assert predicted(model, "feats", [first.words]) == [first.feats]


def test_features_fit_whatever_class_a_word_is_given(inflected):
    inflected[0].feats[2] = "Gender=Masc|VerbForm=Fin"
    model, words = train(inflected), ["आया", "लड़के", "।"]
    [feats] = predicted(model, "feats", [words], upos=[["NOUN", "CCONJ", "PUNCT"]])
    assert "Case=" in feats[0]
    assert "Aspect" not in feats[0]
    assert feats[1:] == ["_", "_"]


def test_more_bundles_than_states_are_told_apart_by_word():
    words = [f"w{a}{b}" for a in "abcdefghij" for b in "abcdefghij"]
    corpus = [Sentence([word], upos=["NOUN"], feats=[f"Case={word.title()}"]) for word in words] * 5
    found = predicted(train(corpus), "feats", [[word] for word in words])
    assert found == [sentence.feats for sentence in corpus[: len(words)]]


def test_adapting_keeps_the_old_and_learns_the_new(inflected):
    base = train(inflected)
    new = Sentence(["गईं", "लड़के"], upos=["VERB", "NOUN"], lemmas=["जाना", "बालक"])
    new.feats = ["Gender=Fem|Tense=Past", "Case=Voc"]
    with pytest.warns(match="Case=Voc"):
        model = train([replace(new)] * 30, base=base)
    assert lemmas(model, "गईं/VERB लड़के/NOUN कमरे/NOUN दवातें/NOUN") == "जाना बालक कमरा दवात"
    assert predicted(model, "feats", [new.words, inflected[3].words]) == [
        new.feats,
        inflected[3].feats,
    ]


@given(st.lists(st.text(min_size=1), min_size=1, max_size=5))
def test_a_lemma_is_never_empty(words):
    for tag in "NOUN", "VERB":
        [found] = predicted(_hindi(), "lemmas", [words], upos=[[tag] * len(words)])
        assert all(found)


@cache
def _hindi():
    return storage.load("hi", ["lemmatizer"])


@pytest.mark.parametrize("table", ["words", "suffixes"])
def test_a_damaged_lemma_table_is_refused_on_loading(inflected, table):
    content, damaged = storage.to_bytes(train(inflected, tasks=["lemmatizer"])), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(damaged, "w") as new:
        for name in old.namelist():
            is_target = name == f"lemmatizer/{table}.values"
            new.writestr(
                name, old.read(name).replace(b"1\0", b"x\0") if is_target else old.read(name)
            )
    with pytest.raises(IndicHmmError, match=f"damaged.*table of {table}"):
        storage.from_bytes(damaged.getvalue())
