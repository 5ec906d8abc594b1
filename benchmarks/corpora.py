"""Time our writers against the conllu and json libraries, and our readers on long sentences."""

import io
import json
import time
from functools import partial

import conllu

from spacy_indic_hmm.corpus import Sentence, read_string, write


def seconds(job, runs=3):
    times = []
    for _ in range(runs):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def sentence_of(length):
    return Sentence(["घर", "में"] * (length // 2), ["NN", "PSP"] * (length // 2))


def written(sentences, format):
    stream = io.BytesIO()
    write(sentences, stream, format, warn=False)
    return stream.getvalue()


def compare_writers():
    sentences = [sentence_of(20)] * 2000
    parsed = conllu.parse(written(sentences, "conllu").decode())
    records = [{"words": one.words, "tags": one.tags} for one in sentences]
    peers = {
        "conllu": lambda: [one.serialize().encode() for one in parsed],
        "jsonl": lambda: [json.dumps(one, ensure_ascii=False).encode() for one in records],
    }
    for format, peer in peers.items():
        ours = seconds(partial(written, sentences, format))
        print(f"write {format}: {seconds(peer) / ours:.1f} times the library's speed")


def measure_growth():
    for format in "underscore", "jsonl", "columns", "conllu":
        texts = [written([sentence_of(size)], format).decode() for size in (100_000, 1_000_000)]
        short, long = (seconds(partial(read_string, text), runs=1) for text in texts)
        print(f"read {format}: 10 times the words take {long / short:.1f} times as long")


if __name__ == "__main__":
    compare_writers()
    measure_growth()
