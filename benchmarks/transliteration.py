"""The Hindi transliterator beside indic-transliteration's rules, and beside our own tagger.

python benchmarks/transliteration.py, with $INDIC_HMM_CORPORA set.
"""

import os
import time
import warnings
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import fmean

from indic_transliteration import sanscript
from timing import best_times, fresh

from nltk_ext import Analyzer, HMMTagger, Transliterator, word_tokenize
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.spelling.pair_files import read_pairs

TURNS = 5
peer_to_native = partial(sanscript.transliterate, _from="optitrans", _to="devanagari")
peer_to_roman = partial(sanscript.transliterate, _from="devanagari", _to="optitrans")


def first_pass(make, run, data):
    """Time `run` on a newly loaded model, which has set itself up but has decoded no word."""
    times = []
    for _ in range(TURNS):
        run(model := make(), [["a"], ["अ"]])
        given, start = fresh(data), time.process_time()
        run(model, given)
        times.append(time.process_time() - start)
    return min(times)


def ours():
    return Transliterator(storage.load("hi_translit"))  # `load` would share its caches.


def tagger():
    return HMMTagger(storage.load("hi_en"))


def print_accuracy(pairs):
    spellings, own = defaultdict(set), ours()
    for native, roman, _ in pairs:
        spellings[native].add(roman)
    systems = {
        "ours": (own.transliterate, partial(own.transliterate, to="roman")),
        "indic-transliteration": (peer_to_native, peer_to_roman),
    }
    for name, (to_native, to_roman) in systems.items():
        right = fmean(to_native(roman).removesuffix("्") == native for native, roman, _ in pairs)
        attested = fmean(to_roman(word).lower() in spellings[word] for word in spellings)
        print(f"{name}: {right:.1%} to native, {attested:.1%} to roman")


def print_speed(title, sentences):
    own, tags, analyzer = ours(), tagger(), Analyzer("hi")
    texts, size = list(map(" ".join, sentences)), sum(map(len, sentences))
    natives = list(map(own.transliterate, texts))
    jobs = {
        "tagger": tags.tag_sents,
        "tokens": own.transliterate_sents,
        "text": lambda _: list(map(own.transliterate, texts)),
        "peer": lambda _: list(map(peer_to_native, texts)),
        "text to roman": lambda _: [own.transliterate(text, "roman") for text in natives],
        "peer to roman": lambda _: list(map(peer_to_roman, natives)),
        "analyzer": lambda _: list(map(analyzer, texts)),
    }
    times = best_times(jobs, lambda: fresh(sentences), TURNS)
    times["tagger, first pass"] = first_pass(tagger, HMMTagger.tag_sents, sentences)
    times["tokens, first pass"] = first_pass(ours, Transliterator.transliterate_sents, sentences)
    print(f"{title}, thousands of tokens a second:")
    print(*(f"  {name}: {size / seconds / 1000:.0f}" for name, seconds in times.items()), sep="\n")


def main():
    corpora = Path(os.environ["INDIC_HMM_CORPORA"])
    pairs = list(read_pairs(corpora / "romanisation/hi.translit.sampled.test.tsv"))
    print_accuracy(pairs)
    tweets = (corpora / "romanised-text/hi-phinc.txt").read_text("utf-8").splitlines()
    print_speed("Tweets", list(filter(None, map(word_tokenize, tweets))))
    words = sorted({roman for _, roman, _ in pairs}, key=hash)
    print_speed("Distinct words", [words[start : start + 15] for start in range(0, len(words), 15)])


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main()
