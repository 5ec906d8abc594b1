"""Workbooks that we write, as other readers see them."""

import datetime
import io

import openpyxl
import pandas
import pytest

from spacy_indic_hmm.corpus.sheets.writing import write_table

ROW = [
    *("<a & b>", " padded ", "=1+1", "007", "two\nlines", "घर", None, 12, -0.5, True),
    datetime.datetime(2024, 2, 29, 13, 5),
    datetime.time(9, 30),
    datetime.timedelta(hours=30),
]


@pytest.fixture
def content():
    write_table(file := io.BytesIO(), "xlsx", [f"c{n}" for n in range(len(ROW))], [ROW, ROW])
    return file


@pytest.mark.parametrize("read_only", [False, True])
def test_every_kind_of_cell_comes_back(content, read_only):
    sheet = openpyxl.load_workbook(content, read_only=read_only).active
    _, *rows = sheet.iter_rows()
    assert [[cell.value for cell in row] for row in rows] == [ROW, ROW]
    assert (rows[0][2].data_type, rows[0][2].number_format) == ("s", "@")


def test_pandas_reads_every_row_and_column(content):
    assert pandas.read_excel(content).shape == (2, len(ROW))
