import csv
from pathlib import Path

import openpyxl
import pytest


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def test_text_and_files_go_both_ways(run):
    write("chat.txt", "kal  milte hain!\n\n@ravi ok\n")
    run("transliterate", "--to", "hi", "chat.txt", "-o", "hindi.txt")
    assert Path("hindi.txt").read_text("utf-8") == "कल  मिलते हैं!\n\n@ravi ओके\n"
    assert run("transliterate", "--to", "roman", "--text", "कमल நான்").out == "kamal naan\n"


def test_the_best_spellings_are_a_table(run):
    out = run("transliterate", "--to", "hi", "--text", "kamal, 12", "--nbest", 2).out
    assert out == "word\t1\t2\nkamal\tकमल\tकमाल\n"


def test_a_sheet_gains_a_column_and_its_texts_stay_text(run):
    write("in.csv", 'id,text,stars\n007,"kal\nmilte hain",5\n8,=kal+1,4\n9,,3\n')
    run("transliterate", "--to", "hi", "in.csv", "--text-column", "text", "-o", "out.csv")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["id", "text", "stars", "text_native"],
            ["007", "kal\nmilte hain", "5", "कल\nमिलते हैं"],
            ["8", "'=kal+1", "4", "'=कल+1"],
            ["9", "", "3", ""],
        ]
    run("transliterate", "--to", "hi", "in.csv", "--text-column", "text", "-o", "out.xlsx")
    cell = openpyxl.load_workbook("out.xlsx").active["D3"]
    assert (cell.value, cell.data_type) == ("=कल+1", "s")


def test_a_model_is_adapted_or_given_a_word_list(run):
    write("pairs.tsv", "kamal\tकमाल\n")
    options = "--tasks", "transliterator", "--base", "hi"
    run("train", "pairs.tsv", *options, "-o", "adapted.hmm")
    run("train", "--lexicon", "pairs.tsv", *options, "-o", "listed.hmm")
    for name in "adapted.hmm", "listed.hmm":
        assert run("transliterate", "-m", name, "--text", "kamal\nghar").out == "कमाल\nघर\n"
        assert "hi_translit" in run("models", name).out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--text", "kal"], "Say which way"),
        (["--to", "hi", "in.csv"], "Name the column"),
        (["--to", "hi", "--text", "=kal", "-o", "out.csv"], "csv cannot be written"),
        (["--to", "hi", "in.csv", "--text-column", "a", "-o", "in.csv"], "overwrite the input"),
        (["--to", "hi", "--text", "kal", "--lexicon", "none.csv"], "none.csv"),
        (["--to", "hi", "-m", "ta", "--text", "kal"], "With --model"),
    ],
)
def test_a_mistake_is_named(run, args, cause):
    write("in.csv", "a\nkal\n")
    assert cause in run("transliterate", *args, ok=False).err
    assert [path.name for path in Path().iterdir()] == ["in.csv"]


def test_a_model_without_a_transliterator_is_refused(run, model):
    assert "has no transliterator" in run("transliterate", "-m", model, "--text", "a", ok=False).err
