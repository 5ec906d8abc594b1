"""NLTK's classes share a model's weights, and open only the tasks that they use."""

import pickle

import pytest

from nltk_ext import EntityChunker, HMMChunker, HMMTagger, Lemmatizer
from spacy_indic_hmm import IndicHmmWarning
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train


def test_classes_share_a_bundled_model_and_open_its_tasks_on_use(monkeypatch, tmp_path):
    opened, load_task = [], storage.load_task
    monkeypatch.setattr(storage, "load_task", lambda *x: opened.append(x[1]) or load_task(*x))
    monkeypatch.setattr("spacy_indic_hmm.model.sharing._in_use", {})
    lemmatizer = Lemmatizer.load("hi")
    assert lemmatizer.lemmatize([("किताबें", "NN")]) == ["किताब"]
    assert opened == ["lemmatizer"]
    assert lemmatizer.lemmatize(["किताबें"]) == ["किताब"]
    tagger, _ = HMMTagger.load("hi"), EntityChunker.load("hi")
    assert opened == ["lemmatizer", "tagger", "ner"]
    tagger.save(tmp_path / "whole.hmm")
    assert list(storage.load(tmp_path / "whole.hmm")) == list(storage.load("hi"))
    assert list(pickle.loads(pickle.dumps(tagger)).model) == list(storage.load("hi"))


def test_a_file_is_shared_until_it_changes(toy, tmp_path):
    storage.save(train(toy), path := tmp_path / "toy.hmm")
    first = HMMTagger.load(path)
    assert HMMChunker.load(path).model["tagger"] is first.model["tagger"]
    HMMTagger.train([[("a", "ONLY")]]).save(path)
    assert HMMTagger.load(path).labels == ("ONLY",)
    assert HMMChunker(first.model).parse([("घर", "NN")]).leaves() == [("घर", "NN")]


def test_each_copy_has_its_own_card_and_warnings():
    first, second = HMMTagger.load("ta"), HMMTagger.load("ta")
    first.card["name"] = "mine"
    assert second.card["name"] == "ta"
    for tagger in first, second:
        with pytest.warns(IndicHmmWarning, match="Greek"):
            tagger.tag(["λόγος"])
