"""What learning from a teacher (a fine-tuned transformer) gains and costs on a small corpus.

python benchmarks/teacher.py [TRANSFORMER], with $INDIC_HMM_CORPORA set.
Models are trained on the dev file of Marathi CMUPAN, and scored on its test file. The run starts
with an empty cache. Times are CPU seconds, so set OMP_NUM_THREADS=1 to time a single core.
"""

import os
import resource
import sys
import tempfile
import time
import warnings
from dataclasses import replace
from pathlib import Path

from command_line import RSS_UNITS_A_MEGABYTE
from timing import best_times, fresh

from nltk_ext import HMMTagger
from spacy_indic_hmm import corpus
from spacy_indic_hmm.evaluation import scores
from spacy_indic_hmm.model import raw_text, storage
from spacy_indic_hmm.model.training import train


def cmupan(corpora, part):
    sentences = corpus.read(corpora / f"marathi-cmupan/mr_cmupan-ud-{part}.conllu")
    return [replace(s, tags=s.upos, upos=None, chunks=None) for s in sentences]


def timed(job):
    start = time.process_time()
    return job(), time.process_time() - start


def compare(corpora, transformer, cache):
    training, test = cmupan(corpora, "dev"), cmupan(corpora, "test")
    text, words = corpora / "raw-text/mr-news.txt.gz", [sentence.words for sentence in test]
    taught = {"unlabelled": text, "teacher": transformer}
    runs = {
        "corpus alone": {},
        "with vectors": {"unlabelled": text},
        "taught": taught,
        "again": taught,
    }
    trained = {
        name: timed(lambda o=options: train(training, **o)) for name, options in runs.items()
    }
    taggers = {name: HMMTagger(model).tag_sents for name, (model, _) in trained.items()}
    times = best_times(taggers, lambda: fresh(words))
    print("| | Accuracy | Training, s | Model, MB | Tagging time |\n|---|--:|--:|--:|--:|")
    for name, (model, seconds) in trained.items():
        found = [[tag for _, tag in tagged] for tagged in taggers[name](words)]
        accuracy = 100 * scores.accuracy([sentence.tags for sentence in test], found)
        size, relative = len(storage.to_bytes(model)) / 1e6, times[name] / times["corpus alone"]
        print(f"| {name} | {accuracy:.2f} | {seconds:.0f} | {size:.1f} | {relative:.2f} |")
    labelled, seconds = timed(lambda: raw_text.taught(transformer, training, words, {}))
    accuracy = 100 * scores.accuracy([s.tags for s in test], [s.tags for s in labelled])
    print(f"| the teacher | {accuracy:.2f} | | | {seconds / times['corpus alone']:.0f} |")
    print(trained["taught"][0].card["trained_on"])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / RSS_UNITS_A_MEGABYTE
    stored = sum(path.stat().st_size for path in cache.rglob("*")) / 1e6
    print(f"Peak memory {peak:.0f} MB, cache {stored:.0f} MB.")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as os.environ["INDIC_HMM_CACHE"]:
        name = sys.argv[1] if len(sys.argv) > 1 else "FacebookAI/xlm-roberta-base"
        compare(Path(os.environ["INDIC_HMM_CORPORA"]), name, Path(os.environ["INDIC_HMM_CACHE"]))
