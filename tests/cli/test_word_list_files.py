import openpyxl
import pytest

from spacy_indic_hmm.corpus import CorpusError
from spacy_indic_hmm.tasks.tags.lexicon_files import read_lexicon

ENTRIES = {"tag": "NOUN", "surf excel": "PROPN", "फ़ोन": "NOUN"}


@pytest.mark.parametrize(
    "text",
    [
        "tag\tNOUN\nsurf excel\tPROPN\nफ़ोन\tNOUN",
        "# brands, mostly\ntag NOUN\n\nsurf  excel PROPN \nफ़ोन NOUN\n",
        "\ufeffOur list\r\nBrand;Tag\r\ntag;NOUN\r\nsurf excel;PROPN\u200b\r\nफ़ोन;NOUN\r\n;\r\n",
        'id,POS,Word,note\n1,NOUN,tag,\n2,PROPN,"surf\nexcel",a soap\n3,NOUN,फ़ोन\n',
        ",tag,NOUN,\n,surf excel,PROPN,\n,फ़ोन,NOUN,\n",
        "PROPN,surf excel\nNOUN,फ़ोन\nNOUN,tag\n",
        "NOUN,tag\nPROPN,surf excel\nNOUN,फ़ोन\n",
        '{"tag": "NOUN", "surf excel": "PROPN", "फ़ोन": "NOUN"}',
    ],
)
def test_a_list_as_people_save_it(save, text):
    assert read_lexicon(save("list.txt", text)) == ENTRIES


def test_a_list_in_a_workbook():
    book = openpyxl.Workbook()
    for row in [("word", "tag"), *ENTRIES.items(), (1100, "PROPN")]:
        book.active.append(row)
    book.save("list.xlsx")
    assert read_lexicon("list.xlsx") == ENTRIES | {"1100": "PROPN"}


@pytest.mark.parametrize(
    "text", ["a,X\nsurf excel,\n", "a,X\nb,c,X\n", "a X\na NOUN\n", "word,tag\n,X\n"]
)
def test_a_faulty_row_is_named(save, text):
    with pytest.raises(CorpusError, match=r"list\.txt:2: "):
        read_lexicon(save("list.txt", text))
