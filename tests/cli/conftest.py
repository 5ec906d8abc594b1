"""The commands are run in this process, in an empty folder, on a model of a few sentences."""

import json
from pathlib import Path
from typing import NamedTuple

import pytest

from spacy_indic_hmm.cli.main import main

_SENTENCES = [
    "राम/hi/NNP/B-NP घर/hi/NN/B-NP गया/hi/VM/B-VGF ।/univ/SYM/B-BLK",
    "सीता/hi/NNP/B-NP ने/hi/PSP/I-NP नया/hi/JJ/B-NP phone/en/NN/I-NP लिया/hi/VM/B-VGF",
    "वह/hi/PRP/B-NP school/en/NN/B-NP गया/hi/VM/B-VGF था/hi/VAUX/I-VGF ।/univ/SYM/B-BLK",
    "नया/hi/JJ/B-NP घर/hi/NN/I-NP अच्छा/hi/JJ/B-JJP है/hi/VM/B-VGF ।/univ/SYM/B-BLK",
]


class Done(NamedTuple):
    out: str
    err: str

    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "small.txt"
    blocks = (sentence.replace(" ", "\n").replace("/", "\t") for sentence in _SENTENCES * 5)
    path.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def model(corpus):
    path = corpus.with_name("small.hmm")
    assert main(["train", str(corpus), "--output", str(path), "--licence", "CC BY-NC 4.0"]) == 0
    return path


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capfd):
    """Run a command. With `ok=False` it must fail."""

    def run(*args, ok=True):
        capfd.readouterr()
        status = main([str(arg) for arg in args])
        done = Done(*capfd.readouterr())
        assert (status == 0) == ok, done.err
        return done

    return run


@pytest.fixture
def tag(run, model):
    return lambda *args, ok=True: run("tag", "--model", model, *args, ok=ok)


@pytest.fixture
def save():
    def save(name, text, encoding="utf-8"):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return save
