"""From translations to a parser, on the command line, with the bundled tagger."""

import conllu
import pytest
from nltk import Tree

from nltk_ext.syntax import InducedParser
from spacy_indic_hmm.cli.main import main

FILES = {
    "en.txt": "Ram lives in Delhi .\nSita read a book .\n",
    "hi.txt": "राम दिल्ली में रहता है ।\nसीता ने एक किताब पढ़ी ।\n",
    "words.tsv": "live\tरहना\nread\tपढ़ना\nbook\tकिताब\n",
    "en.mrg": "(ROOT\n  (S (NP (NNP Ram)) (VP (VBZ lives) (PP (IN in) (NP (NNP Delhi)))) (. .)))\n"
    "(S (NP (NNP Sita)) (VP (VBD read) (NP (DT a) (NN book))) (. .))\n",
    "one-line": "0-0\n",
    "links": "0-0 1-3 1-4 2-2 3-1 4-5\n0-0 1-4 2-2 3-3 4-5\n",
}
ENGLISH = [
    "Ram/PROPN/2 lives/VERB/0 in/ADP/4 Delhi/PROPN/2 ./PUNCT/2",
    "Sita/PROPN/2 read/VERB/0 a/DET/4 book/NOUN/2 ./PUNCT/2",
]
HEADS = [[4, 4, 2, 0, 4, 4], [5, 1, 4, 5, 0, 5]]


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    with (tmp_path / "en.conllu").open("w") as file:
        for sentence in ENGLISH:
            for number, token in enumerate(sentence.split(), 1):
                word, upos, head = token.split("/")
                print(number, word, "_", upos, "_", "_", head, "dep", "_", "_", sep="\t", file=file)
            print(file=file)


def heads(text):
    return [[token["head"] for token in sentence] for sentence in conllu.parse(text)]


def test_align(cli):
    learning = "--learn-from", "words.tsv", "--save-lexicon", "saved"
    assert cli("align", "en.txt", "hi.txt", *learning).stdout == FILES["links"]
    assert cli("align", "en.mrg", "hi.txt", "--lexicon", "saved").stdout == FILES["links"]


def test_project_phrases(cli, tmp_path):
    done = cli("project", "en.mrg", "hi.txt", "-", "--trust", "trust", stdin=FILES["links"] + "\n")
    tree = Tree.fromstring(done.stdout.splitlines()[0])
    assert tree[1].label() == "VP"
    assert tree[1][0].leaves() == ["दिल्ली", "में"]
    assert (tmp_path / "trust").read_text() == "1.000\n0.800\n"
    trusted = cli("project", "en.mrg", "hi.txt", "links", "--min-trust", 0.9).stdout
    assert trusted.splitlines() == done.stdout.splitlines()[:1]


def test_project_induce_and_parse(cli, tmp_path):
    cli("project", "en.conllu", "hi.txt", "links", "-o", "hi.conllu")
    assert heads((tmp_path / "hi.conllu").read_text("utf-8")) == HEADS
    learned = cli("induce", "hi.txt", "--guides", "hi.conllu", "--guide-weight", 5, "-o", "parser")
    assert "2 of 2 sentences" in learned.stderr
    text = "गीता मुंबई में रहती है।"
    assert heads(cli("parse", "--model", "parser", stdin=text).stdout) == HEADS[:1]
    brackets = cli("parse", "--model", "parser", "--text", text, "--to", "brackets").stdout
    assert [Tree.fromstring(brackets)] == InducedParser.load("parser").parse_text(text)
    assert (
        heads(cli("parse", "hi.txt", "--model", "parser", "--guides", "hi.conllu").stdout) == HEADS
    )
    assert "at most 100" in cli("parse", "--model", "parser", stdin="घर " * 101, ok=False).stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("align hi.txt en.txt", "English must come first"),
        ("align en.txt hi.txt -o hi.txt", "overwrite"),
        ("project en.mrg hi.txt links -o out --trust out", "two outputs"),
        ("project en.txt hi.txt links", "parse it first"),
        ("project en.mrg hi.txt links --to conllu", "no heads"),
        ("project en.mrg hi.txt one-line", "one for one"),
        ("parse --model links --text घर", "not a model file"),
    ],
)
def test_mistakes_are_named(capsys, command, cause):
    assert main(command.split()) == 1
    assert cause in capsys.readouterr().err
