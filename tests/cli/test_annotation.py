import csv
import json
import random
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

from spacy_indic_hmm.corpus.tagsets import UPOS

TEXT = "राम घर गया। वह accha घर था।\nxyz qqq achha zzz\nराम घर गया।"
RISKY = [
    "=1+1",
    "007",
    "1-2",
    "1e5",
    "TRUE",
    "'tis",
    "-",
    "@a",
    "+91",
    '"',
    ",",
    "#N/A",
    "3/4",
    "NA",
]


def read_rows(path):
    return [list(row) for row in openpyxl.load_workbook(path).worksheets[0].values]


def as_records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def save_csv(rows, name="done.csv", **dialect):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return name


@pytest.fixture
def export(run):
    def export(*flags, name="sheet.xlsx"):
        run("annotate", "export", "-o", name, *flags)
        return read_rows(name)

    return export


@pytest.fixture
def rows(export, model):
    """In the order of the text, so that rows[n] is token n."""
    return export("--text", TEXT, "--model", model, "--in-order")


@pytest.fixture
def take(run):
    return lambda *args, ok=True: run("annotate", "import", "--to", "jsonl", *args, ok=ok)


def test_like_words_are_together_with_their_context(export):
    records = as_records(export("--text", TEXT))
    words = [record["word"] for record in records]
    assert sorted(record["token"] for record in records) == list(range(1, 18))
    assert words[words.index("घर") :][:3] == ["घर"] * 3
    assert words[words.index("accha") + 1] == "achha"
    record = records[words.index("accha")]
    assert [record[name] for name in ("sentence", "before", "after", "tag")] == [
        *[2, "वह", "घर था ।", None]
    ]


@pytest.mark.parametrize(("flags", "tags"), [([], UPOS), (["--tags", "N,V"], ("N", "V"))])
def test_the_tag_column_has_a_drop_down(export, flags, tags):
    export("--text", TEXT, *flags)
    book = openpyxl.load_workbook("sheet.xlsx")
    [rule] = book.worksheets[0].data_validations.dataValidation
    assert (rule.type, str(rule.sqref), book.worksheets[0]["F1"].value) == ("list", "F2:F18", "tag")
    sheet, cells = rule.formula1.split("!")
    assert tuple(cell.value for [cell] in book[sheet][cells]) == tags


def test_a_model_suggests_and_picks_the_least_certain(export, model, rows):
    first = as_records(rows)[0]
    assert (first["tag"], first["suggested"]) == ("NNP", "NNP")
    assert 0.5 < first["confidence"] <= 1
    flags = ["--text", TEXT, "--model", model, "--least-certain"]
    assert {row[1] for row in export(*flags, 1, name="one.xlsx")[1:]} == {3}
    assert {row[1] for row in export(*flags, 9, name="all.xlsx")[1:]} == {1, 2, 3}


def test_export_replaces_a_sheet_only_by_force(run, rows):
    command = ["annotate", "export", "--text", "घर", "-o", "sheet.xlsx"]
    assert "--force" in run(*command, ok=False).err
    assert read_rows("sheet.xlsx") == rows
    run(*command, "--force")
    assert len(read_rows("sheet.xlsx")) == 2


def test_import_restores_the_order_however_rows_and_columns_were_moved(take, tag, rows):
    tagged = tag("--text", TEXT, "--to", "jsonl").records()
    clean = take("sheet.xlsx").records()
    for name in "words", "tags", "spaces":
        assert [record[name] for record in clean] == [record[name] for record in tagged]
    moved = [["note", *reversed(row)] for row in rows]
    random.Random(0).shuffle(moved)
    assert take(save_csv(moved, delimiter=";")).records() == clean
    parts = save_csv(rows[:6], "a.csv"), save_csv(rows[:1] + rows[6:], "b.csv")
    assert take(*parts).records() == clean


def test_corrections_make_a_corpus_that_trains(run, rows):
    rows[2][5] = " nnp\u200b "
    run("annotate", "import", save_csv(rows), "-o", "done.conllu")
    assert run("convert", "done.conllu", "--to", "slash").out.startswith("राम/NNP घर/NNP गया/VM")
    run("train", "done.conllu", "-o", "m.hmm")


def test_every_faulty_row_is_named_at_once(take, rows):
    rows[1][5], rows[2][5], rows[3][3] = "NUON", None, "आया"
    faulty = [*rows[:5], *rows[6:-4], rows[4], [None, None, None, "नया", None, "JJ"]]
    report = take(save_csv(faulty), "-o", "out.jsonl", ok=False).err
    for line in [
        "token 5, after '।' of sentence 1",
        "tokens 14 to 17,",
        "token 4, '।': done.csv row 5 and done.csv row 14",
        "done.csv row 15: 'नया'",
        "done.csv row 4: 'आया' was 'गया'",
        "done.csv row 2: 'NUON' for 'राम'",
        "done.csv row 3: 'घर'",
    ]:
        assert line in report
    assert not Path("out.jsonl").exists()


def test_faults_can_be_allowed(take, rows):
    rows[1][5], rows[2][5], rows[3][3] = "NST", None, "आया"
    flags = ["--tagset", "iiit", "--allow-untagged", "--edited-words"]
    first = take(save_csv(rows), *flags).records()[0]
    assert (first["words"][2], first["tags"][:2]) == ("आया", ["NST", None])


def test_another_spreadsheet_is_refused(take):
    assert "no column" in take(save_csv([["word", "tag"], ["a", "X"]]), ok=False).err


@pytest.fixture
def risky(export, model, save):
    text = save("risky.jsonl", json.dumps({"words": RISKY}))
    return export(text, "--model", model, "--in-order")


def test_words_that_a_spreadsheet_converted_are_put_back(take, risky):
    risky[1][3], risky[2][3], risky[3][3] = 2, 7, "01-Feb"
    done = take(save_csv(risky))
    assert done.records()[0]["words"] == RISKY
    assert "converted: 3" in done.err


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice (soffice) on the PATH")
def test_words_stay_text_through_libreoffice(take, risky, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    for target in "xlsx", "csv:Text - txt - csv (StarCalc):44,34,76":
        command = ["soffice", profile, "--headless", "--convert-to", target, "--outdir", "saved"]
        subprocess.run([*command, "sheet.xlsx"], check=True, capture_output=True, timeout=180)
    assert [row[3] for row in read_rows("saved/sheet.xlsx")[1:]] == RISKY
    assert openpyxl.load_workbook("saved/sheet.xlsx").worksheets[0].data_validations.count == 1
    for name in "saved/sheet.xlsx", "saved/sheet.csv":
        assert take(name) == take("sheet.xlsx")
    assert take("sheet.xlsx").records()[0]["words"] == RISKY
