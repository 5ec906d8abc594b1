"""ILCI's files, sentences in cells, other separators, XML, and tables without breaks."""

import csv
from pathlib import Path

import openpyxl
import pytest

INPUTS = Path(__file__).parent / "inputs"
CELLS = "मुलगा/N_NN आला/V_VM ./RD_PUNC\nआई/N_NN ,/RD_PUNC बाबा/N_NN गेले/V_VM ./RD_PUNC\n"


@pytest.fixture
def convert(run):
    return lambda *args, to="slash", ok=True: run("convert", *args, "--to", to, ok=ok)


@pytest.mark.parametrize(
    ("name", "first", "n_words", "ids"),
    [
        ("ilci-sentence-ids.txt", "છોકરો/N_NN", 9, ["GRD001", "GRD002"]),
        ("ilci-square-chunks.txt", "ছোট/JJ", 9, ["KTD001", "KTD002"]),
        ("sentence-per-cell.csv", "मुलगा/N_NN", 8, [None, None]),
        ("bar-tags.txt", "नदी/NN", 7, [None, None]),
        ("angle-tags.txt", "केटा/NN", 10, [None, None]),
        ("word-elements.xml", "पानी/NN", 7, ["1", "2"]),
    ],
)
def test_words_tags_and_ids(convert, name, first, n_words, ids):
    done = convert(INPUTS / name, to="jsonl")
    records = done.records()
    assert f"{records[0]['words'][0]}/{records[0]['tags'][0]}" == first
    assert sum(len(record["words"]) for record in records) == n_words
    assert all(tag.isupper() for record in records for tag in record["tags"])
    assert ([record.get("id") for record in records], done.err) == (ids, "")


def test_square_chunks(convert):
    first, second = convert(INPUTS / "ilci-square-chunks.txt", to="jsonl").records()
    assert first["chunks"] == ["B-NP", "I-NP", "B-NP", "B-VGF", "B-BLK"]
    assert second["chunks"] == ["B-NP", "B-VGF", "I-VGF", "B-BLK"]


def test_a_suffix_is_a_word_without_a_space(convert):
    assert convert(INPUTS / "angle-tags.txt", to="text").out.startswith("केटाले भात खायो")


def test_a_workbook_reads_as_its_csv_does(convert, tag):
    book = openpyxl.Workbook()
    for row in csv.reader((INPUTS / "sentence-per-cell.csv").read_text("utf-8").splitlines()):
        book.active.append(row)
    book.save("in.xlsx")
    assert convert("in.xlsx").out == convert(INPUTS / "sentence-per-cell.csv").out == CELLS
    assert len(tag("in.xlsx", "--to", "jsonl").records()) == 2


@pytest.mark.parametrize(
    "text",
    [
        'ID,Value\ns1,{0}\ns2,"{1}"\n',
        "ID;Value\ns1;{0}\ns2;{1}\n",
        '"{0}"\n"{1}"\n',
        "Value\n{0}\n{1}\n",
        '{0},"{1}"\n',
        "ID\tValue\nhealth_1\t{0}\nID\tValue\nhealth_2\t{1}\n",
        "Health corpus\nPart one\nID\tValue\nh1\t{0}\nh2\t{1}\n",
        "h1 {0}\nh2 {1}\n",
        "<s>{0}</s>\n<sentence id='2'> {1} </sentence>\n",
    ],
)
def test_sentences_in_cells_of_many_shapes(convert, save, text):
    assert convert(save("in", text.format(*CELLS.splitlines()))).out == CELLS


def test_other_cells_are_counted(convert, save):
    done = convert(save("in.csv", "id,topic,sentence\n1,farming,शेत/NN आहे/VM\n"))
    assert done.out == "शेत/NN आहे/VM\n"
    assert "1 cell that is no word or label (skipped; first at in.csv:2)" in done.err


@pytest.mark.parametrize("attribute", ["pos", "ctag", "tag", "type", 'pos="SUBST" c5'])
def test_the_attribute_that_holds_the_tag(convert, save, attribute):
    text = f'<s><w {attribute}="NN1">R&amp;D </w><c {attribute}="PUN">.</c></s>'
    assert convert(save("in.xml", text)).out == "R&D/NN1 ./PUN\n"


def test_xml_keeps_bare_words_and_counts_its_header(convert, save):
    done = convert(save("in.xml", '<t>\n<h>Title</h>\n<s>घर <w pos="VM">गया</w></s></t>'))
    assert done.out == "घर/ गया/VM\n"
    assert "1 title or comment" in done.err


@pytest.mark.parametrize(
    "text", ["<t>\n<s><w>a</w>\n</t>", '<t/>\n\n<!DOCTYPE t [<!ENTITY a "b">]><w>&a;</w>']
)
def test_xml_that_is_broken_or_declares_entities_is_refused(convert, save, text):
    assert "in.xml:3: this is not well-formed XML" in convert(save("in.xml", text), ok=False).err


def test_a_table_without_breaks_is_cut_at_its_marks(convert, save):
    done = convert(save("in.txt", "डॉ NNP\n. SYM\nराव NNP\nआए VM\n। SYM\n" * 700))
    assert done.out == "डॉ/NNP ./SYM राव/NNP आए/VM ।/SYM\n" * 700
    assert "1 file without sentence breaks" in done.err
    assert not convert(save("in.txt", "राव NNP\nआए VM\n। SYM\n")).err


def test_another_mark_can_be_named(convert):
    assert "--sentence-end" in convert(INPUTS / "no-blank-lines.txt").err
    done = convert(INPUTS / "no-blank-lines.txt", "--sentence-end", "*")
    assert (len(done.out.splitlines()), done.err) == (4, "")


@pytest.mark.parametrize("flags", [[], ["--columns", "word,tag"]])
def test_an_odd_first_row_is_a_word(convert, flags):
    assert convert(INPUTS / "first-row-dropped.tsv", *flags).out.startswith("@ram/mention phone/")


def test_upos_in_lower_case_is_upos(convert):
    rows = convert(INPUTS / "lower-case-upos.conllu", to="conllu").out.splitlines()[2:5]
    assert [row.split("\t")[3:5] for row in rows] == [["NOUN", "_"], ["VERB", "_"], ["PUNCT", "_"]]


def test_two_annotators_columns_are_refused_until_one_is_named(run, save):
    path = save("in.csv", "id,ann1,ann2\n1,राम/NNP घर/NN,राम/NN घर/NN\n2,वह/PRP,वह/DEM\n")
    assert "--from slash --columns _,word,_" in run("convert", path, ok=False).err
    done = run("convert", path, "--from", "slash", "--columns", "_,_,word", "--to", "slash")
    assert done.out == "राम/NN घर/NN\nवह/DEM\n"


def test_xml_keeps_its_lemmas(run, save):
    path = save("in.xml", '<s><w pos="NN" lemma="किताब">किताबें</w></s>')
    assert "किताबें\tकिताब\t" in run("convert", path).out
    assert '<w pos="NN" lemma="किताब">' in run("convert", path, "--to", "xml").out
