"""`indic-hmm tag` as a whole process: start-up, throughput, memory and --jobs.

python benchmarks/command_line.py [--model hi] [--quick]

Times are CPU seconds, the best of several runs, except for --jobs, which needs wall-clock time.
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from nltk.tag import TnT

from spacy_indic_hmm import corpus
from spacy_indic_hmm.text.sentences import split_sentences

SENTENCE = "राम ने कल बाज़ार से एक नई किताब खरीदी।"
MILLION = 1_000_000
# A child's peak memory starts at its parent's, so the command is started by this small launcher.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss)
sys.exit(bool(status))
"""
RSS_UNITS_A_MEGABYTE = 1 << (20 if sys.platform == "darwin" else 10)


class Usage(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


class Figure(NamedTuple):
    name: str
    value: float


def print_figures(figures):
    print("\n| | Measured |\n|---|--:|")
    for name, value in figures:
        print(f"| {name} | {value:.2f} |")


def run_python(*arguments):
    command = [sys.executable, "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    environment = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    for name in "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE":  # Run as users do.
        environment.pop(name, None)
    printed = subprocess.run(command, stdout=subprocess.PIPE, env=environment, check=True).stdout
    cpu, wall, memory = map(float, printed.split())
    return Usage(cpu, wall, memory / RSS_UNITS_A_MEGABYTE)


def run_tag(model, *arguments):
    return run_python("-W", "ignore", "-m", "spacy_indic_hmm", "tag", "--model", model, *arguments)


def start_up(model):
    pairs = [
        (run_tag(model, "--text", SENTENCE), run_python("-c", "import numpy")) for _ in range(9)
    ]
    ours, numpy = map(min, zip(*pairs, strict=True))
    ratio = ours.cpu / numpy.cpu
    return [
        Figure("--text, over `import numpy`", ratio),
        Figure("--text, MB", ours.megabytes),
    ]


def raw_lines(corpora):
    """Give lines of Hindi text that no model has labels for, each with its number of tokens."""
    for path in sorted((corpora / "raw-text").glob("hi-*.gz"), reverse=True):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            for line in file:
                yield line, sum(len(words) for words, _ in split_sentences(line))


def write_text(lines, tokens, path):
    """Write at least `tokens` tokens, repeating `lines` if need be. Return the number written."""
    written = 0
    with path.open("w", encoding="utf-8") as file:
        for line, count in cycle(lines):
            file.write(line)
            if (written := written + count) >= tokens:
                return written
    raise SystemExit("raw-text holds no Hindi text.")


def tnt_timer(corpora):
    """Give a function that times TnT on HDTB's test set, in tokens a second."""
    hdtb = corpora / "hindi-hdtb" / "ssf"
    tagger = TnT()
    tagger.train([list(zip(s.words, s.tags, strict=True)) for s in corpus.read(hdtb / "train")])
    test = [sentence.words for sentence in corpus.read(hdtb / "test")]

    def speed():
        start = time.process_time()
        tagger.tag_sents(test)
        return sum(map(len, test)) / (time.process_time() - start)

    return speed


def on_files(corpora, model, folder, quick):
    lines = list(islice(raw_lines(corpora), 100_000 if quick else None))
    small, large = folder / "small.txt", folder / "large.txt"
    tokens, tnt_speed = write_text(lines, MILLION, small), tnt_timer(corpora)
    runs = [
        (tnt_speed(), run_tag(model, small), run_tag(model, small, "--tasks", "tagger"))
        for _ in range(5)
    ]
    speeds, wholes, taggers = zip(*runs, strict=True)
    tnt, whole = max(speeds), min(wholes)
    ratio = tokens / whole.cpu / tnt
    figures = [
        Figure("1M tokens to CoNLL-U, all tasks, over TnT", ratio),
        Figure("the same, tags only", tokens / min(taggers).cpu / tnt),
        Figure("1M tokens, MB", whole.megabytes),
    ]
    if quick:
        return figures
    tokens = write_text(lines, 10 * MILLION, large)
    alone, paired = run_tag(model, large), run_tag(model, large, "--jobs", 2)
    growth = alone.megabytes / whole.megabytes
    return [
        *figures,
        Figure("10M tokens, all tasks, over TnT", tokens / alone.cpu / tnt),
        Figure("peak memory, 10M tokens over 1M", growth),
        Figure("--jobs 2 over one process, by the clock", alone.wall / paired.wall),
        Figure("--jobs 2, MB of the largest process", paired.megabytes),
    ]


def measure(corpora, model="hi", quick=False):
    """Give a list of `Figure`. `quick` leaves out the runs on 10M tokens."""
    with tempfile.TemporaryDirectory() as folder:
        return start_up(model) + on_files(Path(corpora), model, Path(folder), quick)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="hi")
    parser.add_argument("--quick", action="store_true", help="leave out the runs on 10M tokens")
    args = parser.parse_args()
    corpora = os.environ.get("INDIC_HMM_CORPORA") or sys.exit("Set INDIC_HMM_CORPORA.")
    print_figures(measure(corpora, args.model, args.quick))


if __name__ == "__main__":
    main()
