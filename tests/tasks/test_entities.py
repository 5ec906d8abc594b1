import pytest
from helpers import annotated, predicted

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train


def entities(model, text, **given):
    return " ".join(predicted(model, "entities", [text.split()], **given)[0])


def test_it_learns_any_labels(named, method):
    model = storage.from_bytes(storage.to_bytes(train(named, method=method)))
    assert (list(model), model["ner"].labels) == (["ner"], ("DRUG", "LOC", "PER"))
    assert predicted(model, "entities", [s.words for s in named]) == [s.entities for s in named]


def test_given_labels_stay_and_the_rest_is_decoded_around_them(named):
    given = [[None, "B-SURNAME", None, None, "O"]]
    found = entities(train(named), "asha rao ne dolo crocin", entities=given)
    assert found == "B-PER B-SURNAME O B-DRUG O"


def test_a_word_list_forces_an_entity_and_is_saved(named):
    model = train(named, lexicon={"kal dawa": "DRUG", "mili": "BRAND", "hai": "NOUN"})
    for one in model, storage.from_bytes(storage.to_bytes(model)):
        assert (
            entities(one, "Kal dawa kal dawa mili hai") == "B-DRUG I-DRUG B-DRUG I-DRUG B-BRAND O"
        )
    assert entities(model, "kal dawa", entities=[[None, "O"]]) == "O O"


def test_one_list_serves_the_tagger_and_the_recognizer():
    entries = {"mast chai": "ORG", "bekar": "B-PRODUCT", "ravi": "NOUN"}
    model = storage.load("hi_en").with_options(lexicon=entries)
    batch = annotated(model, [["mast", "chai", "bekar", "hai", "ravi"]])
    assert batch.rows("upos") == [["PROPN", "PROPN", "PROPN", "AUX", "NOUN"]]
    assert batch.rows("entities")[0][:4] == ["B-ORG", "I-ORG", "B-PRODUCT", "O"]
    with pytest.raises(IndicHmmError, match="OGR"):
        model.with_options(lexicon={"chai": "OGR"})


def test_marks_and_foreign_scripts_open_no_entity(named):
    named += [Sentence(["((", "ne"], entities=["B-LOC", "O"])] * 12
    model = train(named)
    with pytest.warns(match="Tamil"):
        assert entities(model, "((( சென்னை ??? gaya") == "O O O O"
    assert entities(model, "(( ne") == "B-LOC O"  # Unless the corpus teaches that of the mark.


def test_adapting_adds_labels_and_keeps_the_old(named):
    with pytest.warns(match="DRUG"):
        model = train(named, base="hi_en")
    assert entities(model, "pune me crocin milti hai") == "B-LOC O B-DRUG O O"
    assert entities(model, "flipkart se mangaya tha") == "B-ORG O O O"


def test_a_corpus_without_entities_is_refused():
    with pytest.raises(IndicHmmError, match="no entities"):
        train([Sentence(["kal", "aao"], entities=["O", "O"])])
