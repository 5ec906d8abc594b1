"""A stranger can find out what a build needs, and whether their copies are the right ones."""

import gzip
from pathlib import Path

import pytest

from spacy_indic_hmm.catalogue.catalogue import Catalogue, check_files, checksum
from spacy_indic_hmm.cli.main import main

CATALOGUE = Catalogue.read(Path(__file__).parents[2] / "configs" / "corpora.toml")
TEXT = "नया_JJ घर_NN देखो_VM\nलाल_JJ आम_NN लाओ_VM\n".encode()
CORPORA = """
[own]
name = "Own"
makers = "us"
licence = "MIT"
terms = "open"
tagset = "iiit"
source = "https://example.org/own"
parts.all = ["own.txt"]
checksums.all = "{}"
"""
RECIPE = """
language = "hi"
description = "A model."
corpora = "corpora.toml"
data = [{ parts = ["own/all"], tasks = ["tagger"] }]
"""
EXPERIMENT = """
kind = "grid"
catalogue = "corpora.toml"
folds = 2
corpora.mine.train = "own/all"
"""


def test_every_public_corpus_has_a_source_and_checksums():
    for part in CATALOGUE.parts:
        corpus = CATALOGUE.corpus_of(part)
        if corpus.makers != "this project":
            assert corpus.source, part
            assert corpus.checksums.keys() == corpus.parts.keys(), part


def test_the_checksums_are_those_of_the_corpora(corpora):
    check_files([(CATALOGUE, part) for part in CATALOGUE.parts], corpora)


def test_a_checksum_ignores_gzip_and_line_ends_but_not_text(tmp_path):
    copies = {"a": TEXT, "b.gz": gzip.compress(TEXT), "c": TEXT.replace(b"\n", b"\r\n"), "d": b"x"}
    for name, content in copies.items():
        (tmp_path / name).write_bytes(content)
    a, b, c, d = (checksum([tmp_path / name]) for name in copies)
    assert a == b == c != d


def test_build_lists_all_that_is_missing_with_its_sources(tmp_path, capfd):
    assert main(["build", "kn", "ur", "--corpora", str(tmp_path), "-o", str(tmp_path / "out")])
    message = capfd.readouterr().err
    # Those of both models, of an added recipe, and of a teacher.
    for text in (
        "kn-bible.txt.gz",
        "ur_udtb-ud-dev",
        "Urdu-train.txt",
        "UD_Tamil-MWTT",
        "our copy",
    ):
        assert text in message
    assert message.count("en_ewt-ud-dev") == 1
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("command", ["build my.toml -o out", "experiment grid.toml"])
def test_a_changed_corpus_is_refused_unless_the_user_accepts_it(
    tmp_path, monkeypatch, capfd, command
):
    monkeypatch.chdir(tmp_path)
    Path("own.txt").write_bytes(TEXT)
    Path("corpora.toml").write_text(CORPORA.format(checksum([Path("own.txt")])))
    Path("my.toml").write_text(RECIPE)
    Path("grid.toml").write_text(EXPERIMENT)
    arguments = [*command.split(), "--corpora", "."]
    assert main(arguments) == 0
    Path("own.txt").write_bytes(TEXT * 2)
    assert main(arguments) != 0
    message = capfd.readouterr().err
    assert all(text in message for text in ("differs: own.txt", "https://example.org/own"))
    assert main([*arguments, "--skip-checksums"]) == 0
