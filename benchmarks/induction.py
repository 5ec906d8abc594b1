"""Ten passes of EM for DMV+CCM on the Hindi treebank's short sentences, against training TnT.

python benchmarks/induction.py
"""

import os
import sys
import time
from pathlib import Path

from nltk.tag import TnT

from spacy_indic_hmm import corpus
from spacy_indic_hmm.experiments.syntax.penn import bare_tags
from spacy_indic_hmm.syntax.induction.grammar import induce
from spacy_indic_hmm.syntax.induction.options import MAX_WORDS, InductionOptions

MOST_TIMES_TNT = 5


def seconds(function):
    """The least CPU time of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        function()
        times.append(time.process_time() - start)
    return min(times)


def main():
    treebank = Path(os.environ["INDIC_HMM_CORPORA"], "hindi-hdtb/conll/train.conll.gz")
    sentences = list(corpus.read(treebank))
    pairs = [list(zip(sentence.words, sentence.tags, strict=True)) for sentence in sentences]
    sequences = [[tag for tag in sentence.tags if tag != "SYM"] for sentence in sentences]
    short = [bare_tags(tags) for tags in sequences if 0 < len(tags) <= 10]
    options = InductionOptions("dmv+ccm", passes=10)

    peer = seconds(lambda: TnT().train(pairs))
    ours = seconds(lambda: induce(short, options))
    print(f"TnT on {len(pairs):,} sentences: {peer:.2f} s")
    print(f"DMV+CCM on {len(short):,}, with CCM's own 10 passes first: {ours:.2f} s")
    print(f"ratio: {ours / peer:.2f} (at most {MOST_TIMES_TNT})")

    grammar = induce(short, options)
    tags = [tag for tags in sequences[:100] for tag in tags]
    for length in 25, 50, MAX_WORDS:
        sentence = bare_tags(tags[:length])
        print(f"parsing {length} words: {seconds(lambda s=sentence: grammar.parse([s])):.4f} s")
    return int(ours > MOST_TIMES_TNT * peer)


if __name__ == "__main__":
    sys.exit(main())
