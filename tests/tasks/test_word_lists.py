import pytest
import spacy
from helpers import annotated, predicted
from hypothesis import given
from hypothesis import strategies as st

import spacy_indic_hmm
from nltk_ext import HMMTagger
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.tasks.tags.lexicon import Lexicon
from spacy_indic_hmm.text.keys import LATEST


@pytest.fixture
def model(toy, method):
    return train(toy, tasks=["tagger"], method=method)


def tags(model, text):
    return predicted(model, "tags", [["घर"], text.split()])[1]


def test_a_phrase_is_matched_whole_and_by_its_key(model):
    listed = model.with_options(lexicon={"Accha phone": "CC", "नया फोन": "QC PSP"})
    assert tags(listed, "राम achha PHONE नया \u095eोन")[1:] == ["CC", "CC", "QC", "PSP"]
    assert tags(listed, "नया घर") == tags(model, "नया घर")


@pytest.mark.parametrize("name", ["hi", "hi_en"])
def test_an_entry_does_not_capture_another_word(name):
    listed = storage.load(name).with_options(
        lexicon=dict.fromkeys(["Kia", "Jio", "Flipkart"], "PROPN")
    )
    words = ["maine", "kaam", "kiya", "tum", "jiyo", "KIA", "jio", "flipkaart"]
    assert set(listed["tagger"].lexicon.constraints([words])) == {5, 6, 7}


def test_two_spellings_of_one_key_keep_their_own_tags(model):
    assert tags(model.with_options(lexicon={"Kia": "NNP", "kiya": "VM"}), "kia Kiya") == [
        "NNP",
        "VM",
    ]


def test_the_longest_match_comes_first(model):
    listed = model.with_options(lexicon={"a": "QC", "a b": "CC", "b c d": "PSP", "d": "JJ"})
    assert tags(listed, "a b c d") == ["QC", "PSP", "PSP", "PSP"]
    assert tags(listed, "a b d") == ["CC", "CC", "JJ"]


phrases = st.lists(st.sampled_from("kpt"), min_size=1, max_size=4).map(" ".join)


@given(st.sets(phrases, max_size=12), st.lists(st.lists(st.sampled_from("kptd")), max_size=3))
def test_matching_agrees_with_trying_every_span(entries, sentences):
    listed = Lexicon(
        {e: e.replace(" ", "") for e in entries}, LATEST, lambda tag: (tag.encode(), None), bool
    )
    words, expected = [word for sentence in sentences for word in sentence], {}
    owners = [number for number, sentence in enumerate(sentences) for _ in sentence]
    for length in (4, 3, 2, 1):
        for start in range(len(words) - length + 1):
            span, phrase = range(start, start + length), " ".join(words[start : start + length])
            is_free = owners[start] == owners[span[-1]] and expected.keys().isdisjoint(span)
            if phrase in entries and is_free:
                expected |= dict.fromkeys(span, phrase.replace(" ", "").encode())
    assert listed.constraints(sentences) == expected


def test_an_entry_of_invisible_characters_does_no_harm(model):
    assert tags(model.with_options(lexicon={"\u200b": "CC", "a": "QC"}), "a") == ["QC"]


def test_an_entry_matches_as_the_tokenizer_cuts_it(model):
    assert tags(model.with_options(lexicon={"yahoo! mail": "CC"}), "yahoo ! mail") == ["CC"] * 3


def test_a_upos_chooses_among_the_models_tags_and_is_kept(model):
    found = annotated(
        model.with_options(lexicon={"घर": "PROPN", "।": "SYM", "आए": "intj"}), [["घर", "आए"]]
    )
    assert (found.rows("tags")[0][0], found.rows("upos")) == ("NNP", [["PROPN", "INTJ"]])


def test_a_list_is_added_to_and_saved(model):
    listed = model.with_options(lexicon={"घर": "CC", "राम": "CC"}).with_options(
        lexicon={"राम": "QC"}
    )
    assert tags(storage.from_bytes(storage.to_bytes(listed)), "राम घर") == ["QC", "CC"]


@pytest.mark.parametrize("entries", [{"घर": "BRAND"}, {"": "NN"}, {"a b c": "NN NN"}, {"a": None}])
def test_a_bad_entry_is_refused(toy, entries):
    with pytest.raises(IndicHmmError, match="word list"):
        train(toy, tasks=["tagger"], lexicon=entries)


def entities(doc):
    return [(entity.text, entity.label_) for entity in doc.ents]


def test_the_tagger_and_the_recognizer_match_the_same_spellings(tmp_path):
    brands = {"Bata": "ORG", "Kia": "ORG", "Zivame": "B-SHOP"}
    text, wanted = "humein bataa do, usne kuch nahi keeya, zivaame se", [("zivaame", "SHOP")]
    whole = spacy_indic_hmm.load("hi_en", lexicon=brands)
    parts = spacy.blank("xx")
    parts.add_pipe("hmm_ner", config={"lexicon": brands})
    HMMTagger.load("hi_en", lexicon=brands).save(tmp_path / "shop.hmm")
    spacy_indic_hmm.load(tmp_path / "shop.hmm").to_disk(tmp_path / "pipeline")
    for nlp in whole, parts, spacy.load(tmp_path / "pipeline"):
        assert entities(nlp(text)) == wanted


def test_a_model_without_a_recognizer_still_marks_listed_entities(tmp_path):
    storage.save(storage.load("kn", ["tagger", "chunker"]), path := tmp_path / "tags.hmm")
    with pytest.warns(match="no entity recognizer"):
        nlp = spacy_indic_hmm.load(path, lexicon={"ಬಾಟಾ": "ORG"}, exclude=["parser"])
    nlp.to_disk(tmp_path / "pipeline")
    for one in nlp, spacy.load(tmp_path / "pipeline"):
        assert entities(one("ಬಾಟಾ ಚಪ್ಪಲಿ good.")) == [("ಬಾಟಾ", "ORG")]
    assert list(storage.load("kn", ["tagger"]).with_options(lexicon={"x": "ORG"})) == ["tagger"]


def test_an_entitys_label_is_kept_whole_or_refused():
    listed = {"surf excel": "B-work of art", "tata salt": "B-ITEM I-ITEM"}
    doc = spacy_indic_hmm.load("hi_en", lexicon=listed)("surf excel aur tata salt lao")
    assert entities(doc) == [("surf excel", "work of art"), ("tata salt", "ITEM")]
    with pytest.raises(IndicHmmError, match="one entity of one kind"):
        storage.load("hi_en").with_options(lexicon={"ravi delhi": "B-PER B-LOC"})
