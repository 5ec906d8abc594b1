"""The command's other outputs, `evaluate` and merging, each as a multiple of `nlp.pipe`'s time.

python benchmarks/outputs.py, with $INDIC_HMM_CORPORA set.

The commands run in this process, so imports are not timed. Each opens its model and meets every
word for the first time, so `nlp.pipe` is timed likewise, with loading and on its first pass.
"""

import csv
import os
import tempfile
import warnings
from contextlib import chdir
from functools import partial
from pathlib import Path

from command_line import Figure, print_figures
from pipelines import consume, texts_of
from timing import best_times

import spacy_indic_hmm
from spacy_indic_hmm.cli.main import main

N_TEXTS = 5000
COMMANDS = {
    "`tag` to CoNLL-U": "tag -m hi in.txt -o gold.conllu",
    "`tag`, CSV to CSV": "tag -m hi in.csv --text-column text -o out.csv",
    "`tag`, CSV to xlsx": "tag -m hi in.csv --text-column text -o out.xlsx",
    "`tag` to a DocBin": "tag -m hi in.txt -o out.spacy",
    "`evaluate`": "evaluate -m hi gold.conllu -o out.txt",
    "`evaluate --html`": "evaluate -m hi gold.conllu -o out.txt --html out.html",
}


def write_inputs(texts):
    Path("in.txt").write_text("\n".join(texts), encoding="utf-8")
    with Path("in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])


def run(command, _):
    if main(command.split()):
        raise SystemExit(f"indic-hmm {command} failed.")


def pipe(added, texts):
    nlp = spacy_indic_hmm.load("hi")
    for name in added:
        nlp.add_pipe(name)
    consume(nlp.pipe(texts))


def measure(corpora):
    texts = texts_of(corpora, "hi-dakshina.txt.gz", range(12, 31), N_TEXTS)
    jobs = {title: partial(run, command) for title, command in COMMANDS.items()}
    jobs["`nlp.pipe` with `hmm_merge_noun_chunks`"] = partial(pipe, ["hmm_merge_noun_chunks"])
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_inputs(texts)
        times = best_times({"pipe": partial(pipe, []), **jobs}, lambda: texts, turns=3)
    return [Figure(f"{title}, over `nlp.pipe`", times[title] / times["pipe"]) for title in jobs]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print_figures(measure(Path(os.environ["INDIC_HMM_CORPORA"])))
