from itertools import product
from random import Random

import pytest

from spacy_indic_hmm import corpus
from spacy_indic_hmm.corpus import Sentence

# A word's last letter decides its labels, and the order of words tells nothing.
LABELS = {"a": ("NOUN", "hi", "B-NP"), "o": ("VERB", "en", "B-VG"), "i": ("ADJ", "hi", "B-JJP")}


def sentences(onsets, count):
    random = Random(0)
    words = list(map("".join, product(onsets, "ue", "lmn", LABELS)))
    rows = (random.sample(words, random.randint(4, 7)) for _ in range(count))
    columns = ((row, *map(list, zip(*(LABELS[w[-1]] for w in row), strict=True))) for row in rows)
    return [Sentence(row, tags, langs=langs, chunks=chunks) for row, tags, langs, chunks in columns]


@pytest.fixture
def gold():
    return sentences("bcdfg", 80)


@pytest.fixture
def unseen():
    """Sentences of other words."""
    return sentences("pqrst", 200)


@pytest.fixture
def options(transformer, teacher_cache):
    return {"teacher": transformer, "teacher_rate": 0.003, "teacher_passes": 10}


@pytest.fixture
def files(gold, unseen, tmp_path):
    corpus.write(gold, tmp_path / "gold.conllu")
    (tmp_path / "raw.txt").write_text("".join(f"{' '.join(s.words)}\n\n" for s in unseen))
    return tmp_path / "gold.conllu", tmp_path / "raw.txt"
