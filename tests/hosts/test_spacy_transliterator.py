import pickle

import pytest
import spacy
from spacy.training import Example

import spacy_indic_hmm
from nltk_ext import Transliterator
from spacy_indic_hmm import IndicHmmError


def natives(doc):
    return [token._.native for token in doc]


def test_each_token_gets_both_spellings():
    nlp = spacy.blank("hi")
    nlp.add_pipe("hmm_transliterator")
    [doc] = nlp.pipe(["kal कमल ki party hai!"])
    assert natives(doc) == Transliterator.load("hi").transliterate_tokens(t.text for t in doc)
    assert natives(doc)[:2] == ["कल", "कमल"]
    assert [token._.roman for token in doc] == ["kal", "kamal", "ki", "party", "hai", "!"]


def test_the_spellings_join_into_the_text():
    nlp = spacy_indic_hmm.load("hi", exclude="ner")
    nlp.add_pipe("hmm_transliterator")
    doc = nlp(" kal  milte\n\nhain!")
    assert "".join(token._.native + token.whitespace_ for token in doc) == " कल  मिलते\n\nहैं!"


def test_the_language_is_the_pipelines_or_the_named_one():
    nlp = spacy_indic_hmm.load("te_en")
    nlp.add_pipe("hmm_transliterator")
    assert natives(nlp("nenu")) == ["నేను"]
    english = spacy.blank("en")
    english.add_pipe("hmm_transliterator", config={"pretrained": "ta"})
    assert natives(english("naan")) == ["நான்"]
    english.replace_pipe("hmm_transliterator", "hmm_transliterator")
    with pytest.raises(IndicHmmError, match="no bundled model for the language 'en'"):
        english("naan")


def test_settings_outlive_saving_and_pickling(tmp_path):
    (listed := tmp_path / "list.csv").write_text("kamal,कमाल\n", encoding="utf-8")
    nlp = spacy_indic_hmm.load("mr_en")
    nlp.add_pipe("hmm_transliterator", config={"lexicon": str(listed), "keep_english": True})
    nlp.to_disk(tmp_path / "pipeline")
    listed.unlink()
    for own in nlp, spacy.load(tmp_path / "pipeline"), pickle.loads(pickle.dumps(nlp)):
        assert natives(own("kamal khup beautiful aahe")) == ["कमाल", "खूप", "beautiful", "आहे"]


def test_it_is_trained_and_scored_on_docs():
    nlp = spacy.blank("hi")
    nlp.add_pipe("hmm_transliterator", config={"base": "hi"})
    reference = nlp.make_doc("kamal hai")
    reference[0]._.native, reference[1]._.native = "कमाल", "है"
    examples = [Example(nlp.make_doc("kamal hai"), reference)]
    nlp.initialize(lambda: examples)
    assert natives(nlp("kamal")) == ["कमाल"]
    assert nlp.evaluate(examples)["native_acc"] == 1
