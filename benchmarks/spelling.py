"""How many spelling variants `normalize` brings together, and how many words it confuses.

python benchmarks/spelling.py
"""

import os
import time
from collections import Counter, defaultdict
from pathlib import Path

from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.keys import normalize

CORPORA = Path(os.environ["INDIC_HMM_CORPORA"])


def rows(path):
    return map(str.split, (CORPORA / path).read_text(encoding="utf-8").splitlines())


def dakshina():
    for native, roman, count in rows("romanisation/hi.translit.sampled.dev.tsv"):
        yield native, roman, int(count)


def sharma():
    for row in rows("hinglish-sharma2016/dataset.txt"):
        if len(row) == 5 and row[1] == "hi" and row[0].isascii() and row[0].isalpha():
            yield row[2], row[0].lower(), 1


def report(name, attested):
    spellings = defaultdict(Counter)
    for native, roman, count in attested:
        spellings[fold(native)][roman] += count
    variants, by_key = Counter(), defaultdict(Counter)
    for counts in spellings.values():
        (usual, _), *others = counts.most_common()
        by_key[normalize(usual)][usual] += counts.total()
        for other, count in others:
            variants[normalize(other) == normalize(usual)] += count
    confused = sum(counts.total() - max(counts.values()) for counts in by_key.values())
    total = sum(counts.total() for counts in by_key.values())
    words = [roman for counts in spellings.values() for roman in counts] * 20
    start = time.process_time()
    list(map(normalize, words))
    each = (time.process_time() - start) / len(words)
    print(
        f"{name}: variants merged {variants[True] / variants.total():.1%}, "
        f"false merges {confused / total:.1%}, {each * 1e6:.1f} microseconds a word"
    )


if __name__ == "__main__":
    report("Dakshina dev", dakshina())
    report("Sharma 2016", sharma())
