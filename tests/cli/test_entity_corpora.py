"""Corpora of entities, in the shapes in which they are published and exported."""

import json
from pathlib import Path

import pytest

from spacy_indic_hmm.corpus import CorpusError, CorpusWarning, read, read_string
from spacy_indic_hmm.corpus.chunks import decode
from spacy_indic_hmm.model import storage

FILES = Path(__file__).parent / "inputs" / "entity-files"
RAVI = "Ravi Kumar ne Delhi chhoda", "Ravi Kumar/PER, Delhi/LOC"
RAM = "राम कुमार दिल्ली गया ।"
SHARMA = "रवि शर्मा कल पटना गया ।"
SHAHID = "شاہد اقبال کل ملتان گئے ۔", "شاہد اقبال/PERSON, ملتان/LOCATION"
RINA = "রিনা দাস এখন খুলনায় থাকেন ।", "রিনা দাস/PER, খুলনায়/LOC"
FIRST_SENTENCES = {
    "blank-for-outside.csv": (f"{RAVI[0]} .", RAVI[1]),
    "columns-entities-without-prefix.tsv": SHAHID,
    "csv-other-as-outside.csv": ("amit verma kal indore gaya tha", "amit verma/Per, indore/Loc"),
    "doccano.jsonl": (RAM, "राम कुमार/PER, दिल्ली/LOC"),
    "evaluate-long-labels.conll": (SHARMA, "रवि शर्मा/PERSON, पटना/LOCATION"),
    "heading-says-tag.csv": RAVI,
    "inline-entity-tags.txt": SHAHID,
    "jsonl-ner-key.jsonl": (SHARMA, "रवि शर्मा/PER, पटना/LOC"),
    "jsonl-text-and-bilou.jsonl": RINA,
    "labelstudio.json": (RAM, "राम कुमार/PER"),
    "lower-case.txt": RAVI,
    "multiconer-columns.conll": RINA,
    "prodigy.jsonl": (RAM, "राम कुमार/PER"),
    "product-labels.txt": ("surf excel 1kg pack", "surf excel/BRAND, 1kg/SIZE"),
    "slashes.txt": RAVI,
    "sparse.conllu": (RAM, "राम कुमार/PER, दिल्ली/LOC"),
    "ssf-ne-attribute.ssf": (SHARMA, "रवि शर्मा/NEP, पटना/NEL"),
    "wikiann-prefix.txt": (RAM, "राम कुमार/PER, दिल्ली/LOC"),
    "word-tag-entity.txt": RAVI,
}


def shown(words, labels):
    return ", ".join(f"{' '.join(words[a:b])}/{kind}" for a, b, kind in decode(labels))


def entities_in(text):
    return [shown(sentence.words, sentence.entities) for sentence in read_string(text)]


@pytest.mark.parametrize("name", FIRST_SENTENCES)
def test_each_is_read_as_entities_and_trains_a_recognizer(run, name):
    records = run("convert", FILES / name, "--to", "jsonl").records()
    words, labels = records[0]["words"], records[0]["entities"]
    assert (" ".join(words), shown(words, labels)) == FIRST_SENTENCES[name]
    assert all(all(record["entities"]) and "chunks" not in record for record in records)
    run("train", FILES / name, "-o", "m.hmm")
    has_tags = name == "word-tag-entity.txt"
    assert list(storage.load("m.hmm")) == ["tagger"] * has_tags + ["ner"]


def test_adapting_leaves_the_tagger_alone_and_takes_person_for_per(run):
    done = run("train", FILES / "evaluate-long-labels.conll", "--base", "hi", "-o", "m.hmm")
    assert "unadapted: tagger, chunker, morphologizer, lemmatizer, parser." in done.err
    assert storage.holds(Path("m.hmm"), storage.load("hi", ["tagger"])["tagger"])
    assert sorted(storage.describe("m.hmm")["tasks"]["ner"]["labels"]) == ["LOC", "ORG", "PER"]


def test_evaluate_takes_person_for_per(run):
    done = run("evaluate", FILES / "evaluate-long-labels.conll", "-m", "hi", "--json")
    assert json.loads(done.out)["entities"]["f1"] == 1
    assert "unknown" not in done.err


def test_numbers_need_names(run):
    command = "convert", FILES / "integer-labels.jsonl", "--to", "jsonl"
    assert "--labels" in run(*command, ok=False).err
    assert "5 is a number" in run(*command, "--labels", "O,B-PER,I-PER", ok=False).err
    named = run(*command, "--labels", "O,B-PER,I-PER,B-ORG,I-ORG,B-LOC").records()
    assert named[0]["entities"] == ["B-PER", "I-PER", "B-LOC", "O", "O"]


def test_any_label_can_be_renamed(run, save):
    path = save("in.txt", "Ravi\tNNP\tB-NAME\nkal\tNST\tB-DAY\ngaya\tVM\tNONE\n")
    options = "--columns", "word,tag,entity", "--to", "jsonl"
    [record] = run("convert", path, *options, "--labels", "NAME=PER,DAY=O,NONE=O,NST=NN").records()
    assert (record["tags"], record["entities"]) == (["NNP", "NN", "VM"], ["B-PER", "O", "O"])
    assert "PERSON=PER" in run("convert", path, "--labels", "NAME=PER,O", ok=False).err


def test_a_corpus_without_any_outside_word_is_refused(run, save):
    path = save("in.txt", "Ravi\tB-PER\nKumar\tI-PER\n\nPune\tB-LOC\n")
    assert "outside an entity" in run("train", path, "-o", "m.hmm", ok=False).err
    assert not Path("m.hmm").exists()


@pytest.mark.parametrize(
    "text",
    [
        "Ravi\tB_PER\nKumar\tI_PER\ngaya\tO\n",
        "Ravi\tPER-B\nKumar\tPER-I\ngaya\tO\n",
        "Ravi\tB-PER\nKumar\tI-PER\ngaya\t0\n",
        "word,tag,pos\nRavi,B-PER,NNP\nKumar,I-PER,NNP\ngaya,O,VM\n",
        "Ravi_B-PER Kumar_I-PER gaya_O\n",
        '{"tokens": ["Ravi", "Kumar", "gaya"], "tags": ["B-PER", "I-PER", "O"]}',
        '{"tokens": ["Ravi", "Kumar", "gaya"], "gold": ["B-PER", "I-PER", "O"]}',
        '["Ravi Kumar gaya", {"entities": [[0, 10, "PER"]]}]',
        '{"text": "Ravi Kumar gaya", "x": [{"start_offset": 0, "end_offset": 11, "label": "PER"}]}',
        '[\n {"text": "Ravi Kumar",\n  "label": [{"start": 0, "end": 10, "labels": ["PER"]}]}\n]',
        'kal <ENAMEX ID="1" TYPE="PER">Ravi Kumar</ENAMEX> gaya',
        "1\tRavi\t_\t_\tB-PER\t_\t_\t_\t_\t_\n2\tKumar\t_\t_\tI-PER\t_\t_\t_\t_\t_\n",
    ],
)
def test_other_spellings_of_one_entity(text):
    assert entities_in(text) == ["Ravi Kumar/PER"]


def test_a_first_sentence_without_entities_does_not_mislead():
    assert entities_in("kal/O aana/O\nRavi/B-PER gaya/O\n") == ["", "Ravi/PER"]
    rows = [
        f"1\t{word}" + "\t_" * 7 + f"\t{misc}\n\n" for word, misc in [("a", "_"), ("b", "NE=B-X")]
    ]
    assert [s.entities for s in read_string("".join(rows))] == [["O"], ["B-X"]]


def test_own_kinds_without_marks_are_entities_among_many_outside_words():
    assert entities_in("roz\tO\ndolo\tDRUG\n650\tDRUG\nlete\tO\nhain\tO\n") == ["dolo 650/DRUG"]


def test_blanks_stay_unlabelled_in_a_file_that_has_outside_words():
    with pytest.warns(CorpusWarning, match="without a label"):
        [sentence] = read_string("word,entity\nRavi,B-PER\nkal,\ngaya,O\n")
    assert sentence.entities == ["B-PER", None, "O"]


def test_named_columns_outrank_the_values(save):
    [sentence] = read(save("in.txt", "Ravi\tB-PER\ngaya\tO\n"), columns="word,tag")
    assert sentence.layers() == {"tags": ["B-PER", "O"]}


def offsets(text, *spans, **more):
    return json.dumps({"text": text, "label": spans, **more})


def test_a_span_that_cuts_a_token_is_widened_and_counted():
    with pytest.warns(CorpusWarning, match="1 entity that cuts a token"):
        assert entities_in(offsets("तो मुंबईत आहे", [3, 8, "LOC"])) == ["मुंबईत/LOC"]


def test_of_nested_spans_the_longest_is_kept():
    with pytest.warns(CorpusWarning, match="1 entity within another"):
        found = entities_in(offsets("Delhi Metro band", [0, 5, "LOC"], [0, 11, "ORG"]))
    assert found == ["Delhi Metro/ORG"]


@pytest.mark.parametrize("start", [3, 5])
def test_an_emoji_may_count_as_one_character_or_two(start):
    assert entities_in(offsets("😀😀 Pune gaya", [start, start + 4, "LOC"])) == ["Pune/LOC"]


def test_a_text_is_cut_into_sentences_but_never_within_an_entity():
    text = offsets("Yahoo! India band hua. Sab gaye.", [0, 12, "ORG"])
    assert entities_in(text) == ["Yahoo ! India/ORG", ""]


def test_rejected_and_unseen_texts_are_skipped_and_counted():
    lines = offsets("Ravi gaya", [0, 4, "PER"]), offsets("kal", [0, 3, "PER"], answer="reject")
    with pytest.warns(CorpusWarning, match="1 text without an accepted annotation"):
        assert entities_in("\n".join([*lines, offsets("kal aana")])) == ["Ravi/PER", ""]


def test_bad_offsets_and_disagreeing_annotators_are_refused():
    with pytest.raises(CorpusError, match=":1: the entity 0:40 is empty or outside"):
        read_string(offsets("Ravi gaya", [0, 40, "PER"]))
    versions = [{"result": [{"value": {"start": 0, "end": 4, "labels": [x]}}]} for x in "AB"]
    task = {"id": 7, "data": {"text": "Ravi gaya"}, "annotations": versions}
    with pytest.raises(CorpusError, match="task 7 differ"):
        read_string(json.dumps([task]))
    versions[1]["ground_truth"] = True
    assert entities_in(json.dumps([task])) == ["Ravi/B"]


def test_tagging_an_export_keeps_its_annotations_as_other_keys(run):
    record = run("tag", "-m", "hi", FILES / "doccano.jsonl", "--to", "jsonl").records()[0]
    assert record["columns"]["label"][0] == [0, 9, "PER"]
