"""The speed of every bundled model as a multiple of `hi`'s, each on text of its own language.

python benchmarks/bundled.py, with $INDIC_HMM_CORPORA set.
"""

import gzip
import os
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

from pipelines import consume
from timing import best_times, fresh

import spacy_indic_hmm
from nltk_ext import HMMTagger, word_tokenize
from spacy_indic_hmm.corpus import read
from spacy_indic_hmm.model import bundled, storage

AFTER_TAGS = ["hmm_chunker", "hmm_morphologizer", "hmm_lemmatizer", "hmm_ner"]
TOKENS = 50_000
TURNS = 5
TEXTS = {
    "ur": "raw-text/ur-ntrex.txt.gz",
    "hi_en": "romanised-text/hi-phinc.txt",
    "bn_en": "romanised-text/bn-banglatlit.txt",
    "hi_en_open": "romanised-text/hi-phinc.txt",
    "gu_en": "romanised-comments/codemixed-dialog/gu.txt.gz",
    "kn_en": "romanised-comments/dravidiancodemix/kn-offensive-all.tsv.gz",
    "ml_en": "romanised-comments/dravidiancodemix/ml-offensive-all.tsv.gz",
    "ta_en": "romanised-comments/dravidiancodemix/ta-sentiment-2020.tsv.gz",
    "mr_en": "melid/lid_train.csv",
    "te_en": "telugu-english-cmtet/codemix_sentiment_data.txt",
}
"""The text to time each model on. Models that are not listed are timed on news."""


def lines_of(path):
    if path.suffix == ".csv":
        return (" ".join(sentence.words) for sentence in read(path))
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    lines = content.decode().splitlines()
    if ".tsv" in path.suffixes:
        return (text for line in lines if (text := max(line.split("\t"), key=len)).isascii())
    # CMTET has a line of labels after each line of text.
    return (line[5:] for line in lines if line[3:4] == ":") if "cmtet" in str(path) else lines


def text_for(name, corpora):
    texts, size = [], 0
    for line in lines_of(corpora / TEXTS.get(name, f"raw-text/{name[:2]}-news.txt.gz")):
        if size < TOKENS and 0 < len(words := word_tokenize(line)) <= 60:
            texts.append(line)
            size += len(words)
    return texts


def jobs_of(name, texts, words, file):
    """Give a job for each interface. The command's job includes start-up, and runs every task."""
    tagger = HMMTagger.load(name)
    nlp = spacy_indic_hmm.load(name, exclude=AFTER_TAGS)
    file.write_text("\n".join(texts), encoding="utf-8")
    command = [Path(sys.executable).with_name("indic-hmm"), "tag", "-m", name, file]
    return {
        "NLTK": lambda _: tagger.tag_sents(fresh(words)),
        "spaCy": lambda _: consume(nlp.pipe(texts)),
        "command": lambda _: subprocess.run(command, capture_output=True, check=True),
    }


def first_pass(name, words):
    tagger, given = HMMTagger(storage.load(name)), fresh(words)  # `load` shares its caches.
    start = time.perf_counter()
    tagger.tag_sents(given)
    return time.perf_counter() - start


def speeds(corpora, folder):
    """Tokens a second, by model and interface."""
    texts = {name: text_for(name, corpora) for name in bundled.names()}
    words = {name: list(map(word_tokenize, some)) for name, some in texts.items()}
    jobs = {
        (name, interface): job
        for name, some in texts.items()
        for interface, job in jobs_of(name, some, words[name], folder / f"{name}.txt").items()
    }
    times = best_times(jobs, list, TURNS, time.perf_counter)
    for name in texts:
        times[name, "NLTK, first pass"] = min(first_pass(name, words[name]) for _ in range(TURNS))
    return {key: sum(map(len, words[key[0]])) / seconds for key, seconds in times.items()}


def main():
    with tempfile.TemporaryDirectory() as folder:
        found = speeds(Path(os.environ["INDIC_HMM_CORPORA"]), Path(folder))
    interfaces = [interface for name, interface in found if name == "hi"]
    print("hi, M tokens a second:", *(f"{x} {found['hi', x] / 1e6:.2f};" for x in interfaces))
    print("", *interfaces, sep="\t")
    for name in bundled.names():
        print(name, *(f"{found[name, x] / found['hi', x]:.2f}" for x in interfaces), sep="\t")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main()
