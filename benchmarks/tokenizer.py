"""The tokenizer's accuracy on a treebank's raw text, its speed, and its growth with input size.

python benchmarks/tokenizer.py [TREEBANK.conllu]
"""

import os
import subprocess
import sys
import time
from itertools import accumulate, pairwise
from pathlib import Path

import conllu
import spacy

from spacy_indic_hmm.pipeline.tokenizer import Tokenizer
from spacy_indic_hmm.text.sentences import sentence_ends, split_sentences

GROWTH = {
    "tokens, no punctuation": lambda size: "राम घर " * (size // 2),
    "distinct tokens": lambda size: " ".join(f"w{number}" for number in range(size)),
    "letters in one token": lambda size: "a" * size,
    "characters of a.a.a.": lambda size: "a." * (size // 2),
    "flag letters": lambda size: "🇮🇳" * (size // 2),
}
START_UP = """
import time
start = time.process_time()
from spacy_indic_hmm.text.sentences import split_sentences
split_sentences("राम घर गया।")
print(time.process_time() - start)
"""


def seconds(function, *args):
    start = time.process_time()
    function(*args)
    return time.process_time() - start


def surface_words(sentence):
    """Give the tokens as written: a multiword token such as 1-2 replaces the words in its range."""
    words, covered = [], 0
    for token in sentence:
        if isinstance(token["id"], int):
            words += [token["form"]] * (token["id"] > covered)
        elif token["id"][1] == "-":
            words.append(token["form"])
            covered = token["id"][2]
    return words


def f1(gold, found):
    """Compare spans of characters, whitespace aside, as the CoNLL 2018 shared task does."""
    gold, found = (
        set(pairwise(accumulate((len("".join(unit.split())) for unit in units), initial=0)))
        for units in (gold, found)
    )
    return 200 * len(gold & found) / (len(gold) + len(found))


def report_accuracy(name, gold, found):
    tokens = f1(*([word for words in side for word in words] for side in (gold, found)))
    sentences = f1(*(map("".join, side) for side in (gold, found)))
    print(f"{name}: token F1 {tokens:.2f}, sentence F1 {sentences:.2f}")


def report_speed(text, stock):
    words = [word for sentence in split_sentences(text) for word in sentence.words]
    peer = min(seconds(stock, text) for _ in range(5))
    for name, function, argument in [
        ("split_sentences", split_sentences, text),
        ("our spaCy tokenizer", Tokenizer(stock.vocab), text),
        ("sentence_ends", sentence_ends, words),
    ]:
        best = min(seconds(function, argument) for _ in range(5))
        print(
            f"{name}: {len(words) / best / 1e6:.1f}M tokens/s, {peer / best:.1f}x spaCy's tokenizer"
        )
    start_up = subprocess.check_output([sys.executable, "-c", START_UP], text=True)
    print(f"import and first sentence: {float(start_up) * 1000:.0f} ms")


def main():
    if len(sys.argv) > 1:
        path = Path(sys.argv[1])
    else:
        path = Path(os.environ["INDIC_HMM_CORPORA"], "hindi-pud", "hi_pud-ud-test.conllu")
    treebank = conllu.parse(path.read_text(encoding="utf-8"))
    text = " ".join(sentence.metadata["text"] for sentence in treebank)
    gold = [surface_words(sentence) for sentence in treebank]
    first_pass = seconds(split_sentences, text)
    stock = spacy.blank("hi")
    stock.add_pipe("sentencizer")
    report_accuracy("ours", gold, [sentence.words for sentence in split_sentences(text)])
    report_accuracy("spaCy", gold, [[t.text for t in span] for span in stock(text).sents])
    print(f"first pass, nothing cached: {sum(map(len, gold)) / first_pass / 1e6:.1f}M tokens/s")
    report_speed(text, stock.tokenizer)
    for name, make in GROWTH.items():
        small, large = (seconds(split_sentences, make(size)) for size in (100_000, 1_000_000))
        print(f"100,000 and 1,000,000 {name}: {small:.3f} s, {large:.3f} s")


if __name__ == "__main__":
    main()
