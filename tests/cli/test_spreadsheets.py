import csv
import datetime
import io
from pathlib import Path

import conllu
import openpyxl
import pytest

from spacy_indic_hmm.corpus.sheets import new_workbooks, workbooks

ROWS = [
    ["id", "comment", "city"],
    ["007", "राम घर गया।\nवह गया", "Pune, MH"],
    ["8", "", "NA"],
    ["9", "42", "-3.5"],
]
RISKY = ["=1+1", "+SUM(A1)", "-A1", "@cmd", "\t=1", "#N/A", "a;=1", "_x0041_", "bell\x07"]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def save_workbook(name, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(name)
    return name


@pytest.fixture
def table(tag):
    def table(path, *flags):
        printed = tag(path, "--text-column", "comment", "--to", "csv", *flags).out
        return list(csv.DictReader(io.StringIO(printed.removeprefix("\ufeff"))))

    return table


def test_each_word_has_its_rows_number_and_other_cells(table, save):
    rows = table(save("in.csv", as_csv(ROWS)))
    assert list(rows[0].values()) == [
        *["2", "007", "Pune, MH", "1", "1"],
        *["राम", "hi", "NNP", "PROPN", "B-NP"],
    ]
    assert [(r["row"], r["sentence"], r["word"], r["city"]) for r in rows[5:]] == [
        ("2", "2", "गया", "Pune, MH"),
        ("3", "", "", "NA"),
        ("4", "1", "42", "-3.5"),
    ]


def test_wide_has_a_row_for_each_row(table, save):
    rows = table(save("in.csv", as_csv(ROWS)), "--wide", "--output-columns", "word,tag")
    assert [[row[name] for name in ROWS[0]] for row in rows] == ROWS[1:]
    assert list(rows[0])[-2:] == ["words", "tags"]
    assert rows[0]["tags"].startswith("NNP NN VM SYM PRP")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (as_csv(ROWS, delimiter=";"), "utf-8-sig"),
        (as_csv(ROWS, delimiter="\t"), "utf-16"),
        ("sep=;\n" + as_csv(ROWS, delimiter=";"), "utf-8"),
        (as_csv(ROWS, quoting=csv.QUOTE_ALL).rstrip(), "utf-8"),
        (as_csv([["", *row, ""] for row in ROWS]) + ",,,,\n\n", "utf-8"),
        (as_csv(ROWS).replace("comment", " Comment "), "utf-8"),
    ],
)
def test_files_as_people_save_them(table, save, text, encoding):
    assert table(save("saved.csv", text, encoding)) == table(save("clean.csv", as_csv(ROWS)))


def test_a_title_above_the_headings_shifts_the_row_numbers(table, save):
    rows = table(save("in.csv", "Comment\n\n" + as_csv(ROWS)), "--wide")
    assert [(row["row"], row["id"]) for row in rows] == [("4", "007"), ("5", "8"), ("6", "9")]


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        ('id,comment\n1,"open\n2,"b" c\n3,d\n', ['"open', '"b" c', "d"]),
        ('id\tcomment\n1\t"open\n2\t5"\n', ['"open', '5"']),
        ('id, comment\n1, "a, b" \n2\n', ["a, b ", ""]),
        ('comment\nyes, good\n"no, bad"\n', ["yes, good", "no, bad"]),
        ("id,comment\n1," + "a" * 140_000, ["a" * 140_000]),
    ],
    ids=["stray quotes", "unquoted TSV", "typed", "one column", "long"],
)
def test_careless_quoting_loses_no_row(table, save, text, comments):
    assert [row["comment"] for row in table(save("in.csv", text), "--wide")] == comments


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,comment\n1,a\n2,yes, good\n", "in.csv:3: this row has 3 cells"),
        ("id,remark\n1,a\n", "'id', 'remark'"),
        ("comment,comment\na,b\n", "two columns"),
        ("", "empty"),
        ("PK\x03\x04 and no more", "damaged"),
    ],
)
def test_what_is_ambiguous_is_refused(tag, save, text, cause):
    assert cause in tag(save("in.csv", text), "--text-column", "comment", ok=False).err


def test_a_spreadsheet_is_not_taken_for_prose(tag, save):
    for path in save("in.csv", as_csv(ROWS)), save_workbook("in.xlsx", one=ROWS):
        assert "--text-column" in tag(path, ok=False).err


def test_the_users_headings_win(table, save):
    [row] = table(save("in.csv", "row,Tag,comment\nr1,urgent,राम\n"))
    assert [row[name] for name in ("hmm_row", "row", "Tag", "hmm_tag")] == [
        "2",
        "r1",
        "urgent",
        "NNP",
    ]


def test_jsonl_and_conllu_carry_the_row(tag, save):
    command = [save("in.csv", as_csv(ROWS)), "--text-column", "comment", "--to"]
    records = tag(*command, "jsonl").records()
    assert [(r["row"], r["columns"]["id"], len(r["words"])) for r in records] == [
        *[(2, "007", 4), (2, "007", 2), (3, "8", 0), (4, "9", 1)]
    ]
    last = conllu.parse(tag(*command, "conllu").out)[-1].metadata
    assert (last["sent_id"], last["row"], last["columns.city"]) == ("4-1", "4", "-3.5")
    assert "no place" in tag(*command, "slash", ok=False).err


def test_workbooks_keep_their_types(tag):
    day = datetime.datetime(2024, 2, 1)
    rows = [["Survey"], [], ["id", "comment", "day"], ["007", 42.0, day], [8, "=) ok", True]]
    save_workbook("in.xlsx", notes=[["nothing"]], data=rows)
    tag("in.xlsx", "--text-column", "comment", "--wide", "-o", "out.xlsx")
    assert [row[:5] for row in openpyxl.load_workbook("out.xlsx").active.values][1:] == [
        (4, "007", 42, day, "42"),
        (5, 8, "=) ok", True, "=) ok"),
    ]


def test_several_sheets_need_a_choice(tag, table):
    save_workbook("in.xlsx", one=ROWS, two=ROWS[:2])
    assert "--sheet" in tag("in.xlsx", "--text-column", "comment", ok=False).err
    assert len(table("in.xlsx", "--sheet", "two", "--wide")) == 1


def test_text_never_becomes_a_formula(tag, table, save):
    save("in.csv", as_csv([["=heading", "comment"], *([cell, cell] for cell in RISKY)]))
    for layout in [], ["--wide"]:
        printed = tag("in.csv", "--text-column", "comment", *layout).out
        cells = [cell.strip() for row in csv.reader(io.StringIO(printed)) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@")) and len(cell) > 1]
        tag("in.csv", "--text-column", "comment", "-o", "out.xlsx", *layout)
        rows = openpyxl.load_workbook("out.xlsx").active.iter_rows()
        assert {cell.data_type for row in rows for cell in row} == {"s", "n"}
    again = [row["comment"].removeprefix("'") for row in table("out.xlsx", "--wide")]
    assert again == RISKY


def test_a_byte_order_mark_is_given_back(tag, save):
    for encoding in "utf-8", "utf-8-sig":
        printed = tag(save("in.tsv", "comment\nराम\n", encoding), "--text-column", "comment").out
        assert printed.encode().startswith("row\t".encode(encoding))


@pytest.mark.filterwarnings("error")
def test_limits_of_xlsx_are_errors_not_cuts(tag, save, monkeypatch):
    flags = ["--text-column", "comment", "-o", "out.xlsx"]
    assert "32,767" in tag(save("long.csv", "comment\n" + "a" * 40_000), *flags, ok=False).err
    monkeypatch.setattr(new_workbooks, "MAX_ROWS", 3)
    assert "3 rows" in tag(save("in.csv", as_csv(ROWS)), *flags, ok=False).err
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 10_000)
    assert "limit" in tag(save_workbook("in.xlsx", one=ROWS), *flags, ok=False).err
    assert not Path("out.xlsx").exists()


def test_a_duration_stays_in_its_column(table):
    spent = datetime.timedelta(hours=30, minutes=5)
    save_workbook("in.xlsx", one=[["spent", "comment"], [spent, "घर"]])
    [row] = table("in.xlsx")
    assert (row["spent"], row["word"]) == ("30:05:00", "घर")


def test_xlsx_output_stays_within_its_columns(tag, save):
    headings = ["comment", *(f"c{number}" for number in range(new_workbooks.MAX_COLUMNS - 2))]
    save("in.csv", as_csv([headings, ["घर"]]))
    done = tag("in.csv", "--text-column", "comment", "-o", "out.xlsx", ok=False)
    assert "16,384 columns" in done.err
