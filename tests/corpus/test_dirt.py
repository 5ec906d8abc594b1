"""A file as people save it reads like the clean one."""

import gzip
import io
import re
import unicodedata

import pytest

from spacy_indic_hmm.corpus import (
    CorpusError,
    CorpusWarning,
    Sentence,
    cleaning,
    read,
    source,
    write,
)

pytestmark = pytest.mark.filterwarnings("error")

CORPUS = [
    Sentence(
        ["राम", "ने", "café", "देखा"], ["NNP", "PSP", "NN", "VM"], langs=["hi", "hi", "en", "hi"]
    ),
    Sentence(
        ["#", "_", '"', "NA", "null", ",", ";"],
        ["SYM", "SYM", "SYM", "NN", "NN", "SYM", "SYM"],
        langs=["univ", "univ", "univ", "en", "en", "univ", "univ"],
    ),
]
FORMATS = "conllu", "conllx", "ssf", "ssf-intra", "columns", "csv", "tsv"
ANY_FORMAT = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "crcrlf": lambda text: text.replace("\n", "\r\r\n"),
    "no last newline": str.rstrip,
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "repeated blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n\n \n\n"),
    "repeated spaces": lambda text: text.replace(" ", "  "),
    "repeated tabs": lambda text: text.replace("\t", "\t\t"),
    "padded cells": lambda text: text.replace("\t", " \t "),
    "spaces for tabs": lambda text: text.replace("\t", "    "),
    "some spaces for tabs": lambda text: text.replace("\tPSP", " PSP"),
    "invisible marks": lambda text: text.replace("NNP", "N\u200bNP\u202c").replace(
        "VM", "\u200eVM"
    ),
    "gzip": lambda text: gzip.compress(text.encode()),
}
TABLES = {
    "excel's hint": lambda text: "sep=,\n" + text,
    "upper-case header": lambda text: text.replace("word", "WORD"),
    "repeated header": lambda text: text.replace("\n2", "\n" + text.split("\n")[0] + "\n2", 1),
    "semicolons": lambda text: re.sub(r'(?<!,"),|,(?!",)', ";", text),
}


def clean_text(format):
    stream = io.StringIO()
    write(CORPUS, stream, format, warn=False)
    return stream.getvalue()


@pytest.fixture
def load(tmp_path):
    def load(content, **options):
        path = tmp_path / "corpus"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read(path, **options))

    return load


@pytest.mark.parametrize("change", ANY_FORMAT)
def test_dirt_in_any_format(load, change):
    for format in [*FORMATS, "underscore", "indian", "jsonl"]:
        clean = load(clean_text(format))
        assert [(one.words, one.tags) for one in clean] == [(s.words, s.tags) for s in CORPUS]
        if (change, format) != ("spaces for tabs", "tsv"):  # Its quoting would be left behind.
            assert load(ANY_FORMAT[change](clean_text(format))) == clean, format


@pytest.mark.parametrize("change", TABLES)
def test_dirt_in_tables(load, change):
    assert load(TABLES[change](clean_text("csv"))) == CORPUS


@pytest.mark.parametrize(
    ("title", "format"), [("Tagged words of batch two\n", "columns"), ("Words, batch 2\n\n", "csv")]
)
def test_a_title_is_skipped_and_counted_even_if_strict(load, title, format):
    with pytest.warns(CorpusWarning, match=r"1 title or comment \(skipped; first at .*:1\)"):
        assert load(title + clean_text(format), strict=True) == CORPUS


def test_unquoted_csv_keeps_its_commas_and_quotes(load):
    (sentence,) = load('word,tag\n",SYM\n,,SYM\n1,000,QC\n",SYM\nघर,NN\n')
    assert sentence == Sentence(['"', ",", "1,000", '"', "घर"], ["SYM", "SYM", "QC", "SYM", "NN"])


def test_labels_are_composed_but_words_stay_as_typed(load):
    decomposed = unicodedata.normalize("NFD", "é")
    (sentence,) = load(f"word,tag\n{decomposed},{decomposed}\n")
    assert sentence == Sentence([decomposed], ["é"])


def test_other_encodings_need_naming(load):
    content = "the\tDT\ncafé\tNN\n".encode("cp1252")
    with pytest.raises(CorpusError, match=r"corpus:2: .*--encoding"):
        load(content)
    assert load(content, encoding="cp1252")[0].words == ["the", "café"]


def test_lines_survive_any_block_boundary(load, monkeypatch):
    monkeypatch.setattr(source, "_BLOCK", 3)
    assert load(ANY_FORMAT["crcrlf"](clean_text("columns"))) == CORPUS


@pytest.mark.parametrize("gap", ["\t", " "])
def test_flawed_rows_are_mended_and_summed_up(load, gap):
    text = "a|hi|NN\nb|en|VM\nc|hi\n|en|NN\nd||VM\ne|hi\nf|en|NN\ng|hi|JJ\nh|hi|NN\n".replace(
        "|", gap
    )
    with pytest.warns(CorpusWarning) as caught:
        (sentence,) = load(text)
    assert sentence.words == list("abcdefgh")
    assert sentence.tags[:5] == ["NN", "VM", None, "VM", None]
    assert len(caught) == 1
    assert re.search(r"2 words without.*corpus:3.*1 row without.*corpus:4", str(caught[0].message))
    with pytest.raises(CorpusError, match="corpus:3: a word without a label"):
        load(text, strict=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(b"a\tNN\n" * 99, mtime=0)[:-12], "gzip data is damaged"),
        ("a\tNN\n".encode("utf-16-le"), ":1: a NUL character"),
        (b"PK\x03\x04", "save the sheet as CSV"),
    ],
)
def test_what_is_not_text(load, content, message):
    with pytest.raises(CorpusError, match=message):
        load(content)


def test_limits(load, monkeypatch):
    with pytest.raises(CorpusError, match=":2: the line is over the limit of 32,000,000"):
        load(gzip.compress(b"a\n" + b"x" * 32_000_001, 1))
    with pytest.raises(CorpusError, match=":10001: over the limit of 10,000 different labels"):
        load("".join(f"a\tT{number}\n" for number in range(10_002)), columns="word,tag")
    with pytest.raises(CorpusError, match="label is over the limit"):
        load("a\t" + "N" * 201, columns="word,tag")
    monkeypatch.setattr(cleaning, "MAX_SENTENCE_WORDS", 3)
    with pytest.raises(CorpusError, match=":4: the sentence is over the limit"):
        load("a\tNN\n" * 9 + "\na\tNN\n")


def test_a_huge_word_is_a_word(load):
    word = "क" * 1_000_000
    assert load(f"{word}_NN है_VM\n" + "घर_NN है_VM\n") == [
        Sentence([word, "है"], ["NN", "VM"]),
        Sentence(["घर", "है"], ["NN", "VM"]),
    ]


def test_folders(tmp_path):
    write(CORPUS[1:], tmp_path / "b" / "deep.jsonl.gz")
    write(CORPUS[:1], tmp_path / "a.conllu")
    for name in "README.md", "LICENSE.txt", ".DS_Store":
        (tmp_path / name).write_bytes(b"\xff")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    with pytest.warns(CorpusWarning, match="3 files of other kinds"):
        assert list(read(tmp_path, strict=True)) == CORPUS
    (tmp_path / "notes.txt").write_text("Tagged in March.\n")
    with pytest.warns(CorpusWarning, match="no known format.*notes.txt"):
        assert list(read(tmp_path)) == CORPUS
    with pytest.raises(CorpusError, match="no such file"):
        list(read([tmp_path, tmp_path / "absent"]))
