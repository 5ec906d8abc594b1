"""The public corpora read with no option, and agree with counts made another way."""

import csv
import gzip
import io
import re
from itertools import islice

import conllu
import pytest

from spacy_indic_hmm.corpus import TEXT, detect, open_sources, read, write

pytestmark = pytest.mark.filterwarnings("ignore::spacy_indic_hmm.corpus.CorpusWarning")


def text_of(path):
    content = path.read_bytes()
    return (gzip.decompress(content) if path.suffix == ".gz" else content).decode("utf-8-sig")


def in_ssf(text):
    words = re.findall(r"^[\d.]+\t([^\t\n]+)\t", text, re.MULTILINE)
    return text.count("<Sentence"), [word for word in words if word not in ("((", "NULL")]


def in_blocks(text, pattern):
    blocks = [re.findall(pattern, block, re.MULTILINE) for block in re.split(r"\n\s*\n", text)]
    return sum(map(bool, blocks)), [word for block in blocks for word in block]


def in_conll(text):
    return in_blocks(text, r"^\d+\t(?!NULL\t)([^\t]+)")


def in_columns(text):
    return in_blocks(text, r"^\ufeff*(\S+)")


def in_csv(text):
    rows = list(csv.DictReader(io.StringIO(text)))
    return len({row["id"] for row in rows}), [row["sentence"] for row in rows]


def in_indian(text):
    lines = [line for line in text.splitlines() if line.strip() and line[0] != "<"]
    words = [re.sub("_[!-^]*$", "", token) for line in lines for token in line.split()]
    return len(lines), [word for word in words if word]


@pytest.mark.parametrize(
    ("pattern", "count", "layers"),
    [
        ("hindi-hdtb/ssf/dev/*", in_ssf, "tags chunks"),
        ("hindi-hdtb/ssf/train/*2520628*", in_ssf, "tags chunks"),
        ("hindi-hdtb/ssf-*-sample/*", in_ssf, "tags chunks"),
        ("hindi-hdtb/conll/dev*", in_conll, "tags chunks heads"),
        ("telugu-ltrc/*.ssf", in_ssf, "tags chunks"),
        ("telugu-ltrc/*.conll", in_conll, "tags chunks heads"),
        ("*/*dev.conllu", in_conll, "upos heads"),
        ("icon2015/*/*_T*.txt", in_columns, "tags langs"),
        ("icon2015/test/*EN.txt", in_columns, "langs"),
        ("icon2016/*/WA*.txt", in_columns, "tags langs"),
        ("hinglish-singh2018/dev.tsv", in_columns, "tags langs"),
        ("hinglish-sharma2016/dataset.txt", in_columns, "tags langs chunks"),
        ("hinglid/validation.txt", in_columns, "langs"),
        ("melid/lid_eval.csv", in_csv, "langs"),
        ("nltk_data/corpora/conll2000/test.txt", in_columns, "tags chunks"),
        ("nltk_data/corpora/indian/*.pos", in_indian, "tags"),
    ],
)
def test_words_and_sentences_agree(corpora, pattern, count, layers):
    paths = sorted(corpora.glob(pattern))
    assert paths
    for path in paths:
        sentences = list(read(path))
        words = [word for sentence in sentences for word in sentence.words]
        assert (len(sentences), words) == count(text_of(path)), path
        assert all(getattr(sentences[0], layer) for layer in layers.split()), path


def test_a_treebank_passes_through_unchanged(corpora):
    path = corpora / "marathi-ufal/mr_ufal-ud-train.conllu"
    stream = io.StringIO()
    write(read(path), stream, "conllu")
    assert stream.getvalue() == text_of(path)


def test_hdtb_becomes_conllu_with_whole_trees(corpora):
    stream = io.StringIO()
    write(read(corpora / "hindi-hdtb/conll/dev.conll.gz"), stream, "conllu")
    sentences = list(islice(conllu.parse_incr(io.StringIO(stream.getvalue())), 400))
    assert sum(len(one.to_tree().to_list()) for one in sentences) == sum(map(len, sentences))


def test_raw_text_is_text(corpora):
    folders = [corpora / "raw-text", corpora / "romanised-text"]
    assert {detect(source) for source in open_sources(folders)} == {TEXT}
