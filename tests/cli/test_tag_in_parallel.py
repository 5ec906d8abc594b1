import multiprocessing
import os
import shutil
import subprocess
import sys
import time
from functools import partial
from itertools import count, islice
from pathlib import Path

import pytest

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.tagging import inputs
from spacy_indic_hmm.tagging.job import Job
from spacy_indic_hmm.tagging.request import Request
from spacy_indic_hmm.tagging.streaming import _labelled
from spacy_indic_hmm.tagging.workers import Workers


def numbered_text(start, lines):
    return "".join(f"राम {n} घर गया। वह school गया था।\n" for n in range(start, start + lines))


@pytest.mark.parametrize("flags", ["--to conllu", "--to jsonl --confidence", "--to csv"])
def test_jobs_give_the_output_of_one_process(tag, save, corpus, monkeypatch, flags):
    monkeypatch.setattr(inputs, "_BATCH_WORDS", 50)
    files = [save("a.txt", numbered_text(0, 200)), corpus, save("b.txt", numbered_text(200, 50))]
    assert tag(*files, "--jobs", 2, *flags.split()).out == tag(*files, *flags.split()).out != ""


def test_jobs_keep_a_spreadsheets_rows_in_order(tag, save):
    save("in.csv", "text\n" + numbered_text(0, 3000))
    flags = ["in.csv", "--text-column", "text", "--wide"]
    assert tag(*flags, "--jobs", 2).out == tag(*flags).out


def test_workers_read_only_a_little_ahead_and_a_killed_one_is_an_error(model):
    numbers = count()
    others = set(multiprocessing.active_children())
    workers = Workers(request := Request(str(model)), 2)
    results = workers.map(partial(_labelled, Job(request)), ([str(n)] for n in numbers))
    assert [batch[0].words for batch in islice(results, 30)] == [[str(n)] for n in range(30)]
    assert next(numbers) <= 40
    (set(multiprocessing.active_children()) - others).pop().kill()
    with pytest.raises(IndicHmmError, match="killed"):
        list(islice(results, 100_000))


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster


def outcomes(printed):
    rows = (line.split("\t") for line in printed.splitlines())
    return {name: (status, Path(output)) for status, name, output in rows}


def test_a_cluster_survives_a_killed_worker(tag, save, model, cluster):
    names = [str(save(f"in/{n}/text.txt", numbered_text(n * 10**5, 6000))) for n in range(4)]
    command = [sys.executable, "-m", "spacy_indic_hmm", "tag", "-m", model, "in", "-o", "out"]
    command += ["--scheduler", cluster.scheduler_address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as client:
        busy = []
        while not busy:
            assert client.poll() is None, "no worker was caught at work"
            time.sleep(0.005)
            if list(Path("out").glob(".*/*/.*.tmp")):
                workers = list(cluster.scheduler.workers.values())
                busy = [w for w in workers if any("tag_file" in t.key for t in list(w.processing))]
        os.kill(cluster.workers[busy[0].name].pid, 9)
        found = outcomes(client.communicate(timeout=120)[0])
    assert client.returncode == 0
    assert busy[0].address not in cluster.scheduler.workers
    for name in names:
        assert found[name][1].read_text(encoding="utf-8") == tag(name).out
    assert len([path for path in Path("out").rglob("*") if path.suffix != ".done"]) == 5


def test_a_second_run_does_only_what_is_left(run, tag, save, model, cluster):
    def statuses(*more, ok=True):
        done = run("tag", "-m", "m.hmm", "-o", "out", "--scheduler", address, *more, ok=ok)
        return {name: status for name, (status, _) in outcomes(done.out).items()}, done

    address = cluster.scheduler_address
    shutil.copy(model, "m.hmm")
    save("a/x.txt", "राम घर गया।")
    save("b/x.txt", "वह गया।")
    Path("bad.txt").write_bytes(b"\xff\xff")
    found, done = statuses("a", "bad.txt", ok=False)
    assert found == {"a/x.txt": "tagged", "bad.txt": "failed"}
    assert "--encoding" in done.err
    assert statuses("b")[0] == {"b/x.txt": "tagged"}
    assert statuses("a", "b")[0] == {"a/x.txt": "skipped", "b/x.txt": "skipped"}
    save("a/x.txt", "सीता घर")
    found, done = statuses("a", "b")
    assert found == {"a/x.txt": "tagged", "b/x.txt": "skipped"}
    assert outcomes(done.out)["a/x.txt"][1].read_text(encoding="utf-8") == tag("a").out
    assert statuses("b", "--confidence")[0] == {"b/x.txt": "tagged"}
    assert "within the input" in statuses(".", ok=False)[1].err
