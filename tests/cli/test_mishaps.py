"""Full disks, closed terminals and sentences that are too long."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "spacy_indic_hmm"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and signals")


def with_little_room():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))


@linux_only
@pytest.mark.parametrize("output", ["out.conllu", "out.csv", "out.jsonl.gz", "out.xlsx"])
@pytest.mark.parametrize("rows", [200, 2000])
def test_a_full_disk_names_the_file(cli, save, model, output, rows):
    save("in.csv", "text\n" + "".join(f"राम {n**3} घर गया।\n" for n in range(rows)))
    arguments = "tag", "-m", model, "in.csv", "--text-column", "text", "-o", output
    done = cli(*arguments, ok=False, preexec_fn=with_little_room)
    assert done.stderr.startswith(f"indic-hmm: {output}")
    assert len(done.stderr.splitlines()) == 1
    assert os.listdir() == ["in.csv"]  # noqa: PTH208


@linux_only
@pytest.mark.parametrize("arguments", ["models", "tag -m hi --text घर"])
def test_a_full_standard_output_is_named(arguments):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, *arguments.split()], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (
        1,
        b"indic-hmm: standard output: No space left on device.\n",
    )


@linux_only
@pytest.mark.parametrize(
    ("prefix", "name", "status", "left"),
    [([], "SIGTERM", 143, []), ([], "SIGHUP", 129, []), (["nohup"], "SIGHUP", 0, ["out.conllu"])],
)
def test_a_signal_leaves_no_draft(model, prefix, name, status, left):
    command = [*prefix, *COMMAND, "tag", "-m", model, "-o", "out.conllu"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not list(Path().iterdir()):
            time.sleep(0.02)
        process.send_signal(getattr(signal, name))
    assert (process.returncode, [path.name for path in Path().iterdir()]) == (status, left)


def test_a_long_sentence_is_refused_with_its_line(tag, run, save):
    save("long.txt", "राम घर गया।\n\n" + "घर " * 300 + "\n")
    save("short.txt", "a\nb\nc\n")
    save("trees.txt", "(S (NN a))\n\n(S\n" + "(NN a) " * 300 + ")")
    run("induce", save("tagged.txt", "घर/NN गया/VM\n"), "-o", "parser")
    assert "long.txt:3: " in tag("long.txt", "--nbest", 1000, ok=False).err
    assert "long.txt:3: " in run("parse", "long.txt", "--model", "parser", ok=False).err
    assert "long.txt:3: " in run("align", "short.txt", "long.txt", ok=False).err
    assert "trees.txt:3: " in run("project", "trees.txt", "short.txt", "short.txt", ok=False).err
