"""indic-hmm convert, and what every command shares: output files, pipes and locales."""

import gzip
import json
import os
import stat
import subprocess
import sys

import pytest

from spacy_indic_hmm.cli.main import main
from spacy_indic_hmm.files import atomic_write

COLUMNS = "राम\tNNP\tB-NP\nने\tPSP\tI-NP\nखाया\tVM\tB-VGF\n\n"
COMMAND = [sys.executable, "-m", "spacy_indic_hmm", "convert"]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "in.txt").write_text(COLUMNS, encoding="utf-8")
    return tmp_path / "in.txt"


@pytest.fixture
def convert(capsys):
    def run(*args, status=0):
        assert main(["convert", *map(str, args)]) == status
        return capsys.readouterr()

    return run


def test_standard_input_and_the_note_on_lost_layers(cli):
    done = cli("convert", "--to", "word/TAG", stdin=COLUMNS)
    assert done.stdout == "राम/NNP ने/PSP खाया/VM\n"
    assert done.stderr == "indic-hmm: Left out, as the slash output cannot hold them: chunks.\n"


def test_version(cli):
    assert cli("--version").stdout.startswith("indic-hmm 0.")


def test_chunk_encodings(convert, path):
    options = path, "--chunk-encoding", "strt-cnt", "--to"
    assert json.loads(convert(*options, "jsonl").out)["chunks"] == ["STRT-NP", "CNT-NP", "STRT-VGF"]
    assert convert(*options, "columns", "--no-chunk-labels").out.split()[2::3] == [
        "STRT",
        "CNT",
        "STRT",
    ]
    assert "cannot be written in strt-cnt" in convert(*options, "ssf", status=1).err


def test_tagsets(convert, path):
    assert convert(path, "--tagset", "bis", "--to", "slash").out.split()[0] == "राम/N_NNP"
    assert convert(path, "--tagset", "upos", "--to", "columns").out.startswith("राम\tPROPN\tB-NP\n")
    assert "\tPROPN\tNNP\t" in convert(path, "--tagset", "upos").out
    path.write_text("a\tK1\nb\tK2\n")
    assert "--from-tagset" in convert(path, "--tagset", "upos", status=1).err
    assert "K1 (1)" in convert(path, "--tagset", "upos", "--from-tagset", "iiit").err


def test_the_suffix_chooses_the_format(convert, path):
    output = path.with_name("out.jsonl.gz")
    convert(path, "--output", output)
    assert json.loads(gzip.decompress(output.read_bytes()))["tags"] == ["NNP", "PSP", "VM"]


def test_an_input_is_never_overwritten(convert, path):
    link = path.with_name(".link")
    link.symlink_to(path)
    for source, output in (path, path), (path, link), (path.parent, path):
        assert "would overwrite" in convert(source, "--output", output, status=1).err
    with path.open() as stdin:
        assert subprocess.run([*COMMAND, "-o", path], stdin=stdin, check=False).returncode == 1
    assert path.read_text(encoding="utf-8") == COLUMNS


def test_a_failed_run_leaves_the_output_alone(convert, path):
    output, bad = path.with_name("out"), path.with_name("bad")
    output.write_text("precious")
    bad.write_text('{"words": [')
    assert "bad:1:" in convert(path, bad, "--output", output, status=1).err
    assert output.read_text() == "precious"
    assert len(list(path.parent.iterdir())) == 3


def test_atomic_write_keeps_mode_and_links(path):
    path.chmod(0o640)
    link = path.with_name("link")
    link.symlink_to(path)
    with atomic_write(link) as file:
        file.write(b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o640)
    assert link.is_symlink()


def test_devices_as_output(convert, path):
    convert(path, "--output", os.devnull)
    assert stat.S_ISCHR(os.stat(os.devnull).st_mode)  # noqa: PTH116
    log = path.with_name("log")
    log.write_text("first\n")
    with log.open("a") as stdout:
        command = [*COMMAND, path, "--to", "columns", "--output", "/dev/stdout"]
        subprocess.run(command, stdout=stdout, check=True)
    assert log.read_text(encoding="utf-8") == "first\n" + COLUMNS


def test_a_pipe_closed_early_is_quiet(path):
    path.write_text(COLUMNS * 5000, encoding="utf-8")
    with subprocess.Popen([*COMMAND, path], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert run.stdout.readline() == b"# sent_id = 1\n"
        run.stdout.close()
        assert run.stderr.read() == b""
    assert run.returncode == 141


def test_an_ascii_locale(cli, path):
    named = path.rename(path.with_name("हिंदी.txt"))
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    env = {**os.environ, **plain, "PYTHONIOENCODING": "ascii"}
    assert cli("convert", named, "--to", "columns", env=env).stdout == COLUMNS
    assert cli("convert", "--to", "columns", stdin=COLUMNS, env=env).stdout == COLUMNS
    assert "नहीं.txt: no such file" in cli("convert", "नहीं.txt", env=env, ok=False).stderr
