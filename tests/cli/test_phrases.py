import csv
import io
import json
from pathlib import Path

import pandas as pd
import pytest
from seqeval.metrics import f1_score

from spacy_indic_hmm.corpus import read, write

SHEET = "id,comment\n=1,Samsung ke phones bekar hain\nB,\nC,मुझे इन गानों की धुन पसंद है। राहुल गांधी आए।\n"


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def cells(row, *headings):
    return tuple(row[heading] for heading in headings)


def test_a_row_for_each_noun_phrase_and_entity(run, save):
    sheet = save("in.csv", SHEET)
    found = rows(
        run("tag", "-m", "hi_en", sheet, "--text-column", "comment", "--to", "phrases").out
    )
    short = [cells(row, "row", "phrase", "label", "head", "lemma") for row in found]
    assert short[:3] == [
        ("2", "Samsung", "NP", "Samsung", "samsung"),
        ("2", "Samsung", "ORG", "Samsung", "samsung"),
        ("2", "phones", "NP", "phones", "phone"),
    ]
    assert ("4", "इन गानों", "NP", "गानों", "गाना") in short
    assert short[-1] == ("4", "राहुल गांधी", "PER", "गांधी", "राहुल गांधी")
    assert cells(found[0], "id", "upos") == ("'=1", "PROPN")
    assert cells(found[-1], "id", "sentence", "position") == ("C", "2", "1")


def test_the_suffix_chooses_the_kind_of_table(run, save):
    command = "tag", "-m", "hi_en", save("in.csv", SHEET), "--text-column", "comment"
    for name in "out.xlsx", "out.tsv", "out.csv":
        run(*command, "--to", "phrases", "-o", name)
    tables = pd.read_excel("out.xlsx"), pd.read_csv("out.tsv", sep="\t"), pd.read_csv("out.csv")
    assert len({tuple(table.lemma) for table in tables}) == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_plain_text_is_traced_to_its_line(run, save, jobs):
    text = save("in.txt", "delivery slow hai\n\nflipkart se mangaya tha\n")
    found = rows(run("tag", "-m", "hi_en", text, "--to", "phrases", "--jobs", jobs).out)
    assert {cells(row, "row", "file", "lemma") for row in found} == {
        ("1", "in.txt", "delivery"),
        ("3", "in.txt", "flipkart"),
    }


def test_what_cannot_give_phrases_is_refused(run):
    command = "tag", "--text", "phone mast hai", "--to", "phrases"
    assert "chunker or ner" in run(*command, "-m", "bn_en", "--tasks", "tagger", ok=False).err
    assert "--nbest" in run(*command, "-m", "hi_en", "--nbest", 2, ok=False).err


def test_a_task_that_reads_tags_runs_alone_on_raw_text(run):
    done = run("tag", "-m", "hi", "--tasks", "lemmatizer", "--text", "लड़के आए", "--to", "jsonl")
    [record] = done.records()
    assert (record["lemmas"], "tags" in record) == (["लड़का", "आना"], False)


def test_entities_are_scored_as_seqeval_scores_them(run, named):
    write(named, "gold.txt", "columns")
    run("tag", "-m", "hi_en", "gold.txt", "-o", "found.jsonl")
    done = run("evaluate", "gold.txt", "-m", "hi_en", "--json")
    wanted = f1_score([s.entities for s in named], [s.entities for s in read("found.jsonl")])
    assert 0 < json.loads(done.out)["entities"]["f1"] == pytest.approx(wanted)
    assert "DRUG" in done.err


def test_lemmas_and_features_are_scored(run, inflected):
    write(inflected, "gold.conllu")
    run("train", "gold.conllu", "-o", "my.hmm")
    inflected[0].lemmas[0], inflected[0].feats[1] = "बालक", "Gender=Masc|Number=Sing"
    write(inflected[:2], "test.conllu")
    report = json.loads(run("evaluate", "test.conllu", "-m", "my.hmm", "--json").out)
    assert report["lemmas"]["accuracy"] == report["features"]["accuracy"] == 5 / 6
    assert report["features"]["agreement"] == report["features"]["labels"]["Case"]["f1"] == 1
    assert "बालक" in run("evaluate", "test.conllu", "-m", "my.hmm", "--html", "x.html").out


def phrases_of(run, save, *comments, model="hi_en"):
    sheet = save("in.csv", "id,comment\n" + "".join(f"{n},{x}\n" for n, x in enumerate(comments)))
    return rows(run("tag", "-m", model, sheet, "--text-column", "comment", "--to", "phrases").out)


def test_a_row_without_a_phrase_is_kept(run, save):
    found = phrases_of(run, save, "phone mast", "bahut accha", "", "👍")
    assert [cells(row, "id", "phrase") for row in found] == [
        ("0", "phone"),
        *((number, "") for number in "123"),
    ]


def test_a_name_loses_only_its_case_ending(run, save):
    found = phrases_of(run, save, "वह नई दिल्ली में रहता है।", "Tata Motors ka news")
    assert [row["lemma"] for row in found if row["label"] != "NP"] == ["नई दिल्ली", "tata motors"]
    assert "motor" not in [row["lemma"] for row in found]
    found = phrases_of(run, save, "तो मुंबईत राहतो.", model="mr")
    assert ("मुंबईत", "LOC", "मुंबई") in [cells(row, "phrase", "label", "lemma") for row in found]


def test_markup_is_no_phrase(run, save):
    found = phrases_of(run, save, "phones acche<br>battery &amp; camera <b>bekar</b><br />")
    assert [row["phrase"] for row in found] == ["phones", "battery", "camera"]


@pytest.mark.parametrize("options", [[], ["--text-column", "text"]])
def test_json_records_keep_their_keys_and_may_lack_a_text(run, save, options):
    path = save("in.jsonl", '{"id": 1}\n{"id": "R17", "stars": 1, "text": "battery bekar hai"}\n')
    run("tag", "-m", "hi_en", path, *options, "--to", "phrases", "-o", "out.jsonl")
    found = [json.loads(line) for line in Path("out.jsonl").read_text("utf-8").splitlines()]
    assert [cells(row, "id", "stars", "phrase") for row in found] == [
        (1, None, None),
        ("R17", 1, "battery"),
    ]


def test_a_suffix_of_another_format_is_refused(run):
    command = "tag", "-m", "hi_en", "--text", "phone mast", "--to", "phrases", "-o", "out.conllu"
    assert "csv, tsv, xlsx, jsonl" in run(*command, ok=False).err


@pytest.mark.parametrize("model", ["hi_en", "auto"])
def test_a_row_says_what_is_said(run, save, model):
    comments = "charger not working", "otp nahi aa raha", "accha camera par battery bekar"
    found = phrases_of(run, save, *comments, "Battery drains fast", model=model)
    assert [cells(row, "head", "said") for row in found] == [
        ("charger", "not working"),
        ("otp", "nahi aa raha"),
        ("camera", "accha"),
        ("battery", "bekar"),
        ("Battery", "drains fast"),
    ]
    assert {row["relation"] for row in found if row["head"] != "camera"} == {"nsubj"}


def test_a_compound_keeps_its_whole_lemma(run, save):
    found = phrases_of(run, save, "delivery boy rude tha", "the delivery boys were late")
    assert [row["lemma"] for row in found] == ["delivery boy"] * 2


def test_without_the_parser_nothing_is_said(run):
    command = "tag", "-m", "hi_en", "--text", "phone mast hai", "--to", "phrases"
    [row] = rows(run(*command, "--tasks", "tagger,chunker").out)
    assert cells(row, "phrase", "relation", "said") == ("phone", "", "")
