"""The bundled models through spaCy and NLTK, on sentences and on short messages.

python benchmarks/pipelines.py, with $INDIC_HMM_CORPORA set.

The "floor" is the time of the least work that any spaCy pipeline must do: making a Doc from ready
words, `Doc(nlp.vocab, words=words)`, for the same messages. A time "in floors" is a multiple of it.
"""

import gc
import gzip
import os
import random
import time
import warnings
from collections import deque
from itertools import islice
from pathlib import Path

from command_line import Figure, print_figures
from timing import best_times, fresh

N_TEXTS = 2000
MORPHOLOGY = ["hmm_morphologizer", "hmm_lemmatizer"]
TEXTS = {
    "`hi`": ("hi", "hi-dakshina.txt.gz", range(12, 31)),
    "`hi`, short": ("hi", "hi-commonvoice.txt.gz", range(3, 11)),
    "`hi_en`": ("hi_en", "hi-trac-facebook.txt.gz", range(12, 31)),
    "`ta`": ("ta", "ta-dakshina.txt.gz", range(12, 31)),
}
"""For each column of the results: the model, the file of its texts, and their lengths in words."""


def texts_of(corpora, file, lengths, count=N_TEXTS):
    with gzip.open(corpora / "raw-text" / file, "rt", encoding="utf-8") as lines:
        return list(islice((x.strip() for x in lines if len(x.split()) in lengths), count))


def consume(items):
    deque(items, maxlen=0)


def spacy_jobs(nlp, texts, words):
    from spacy.tokens import Doc

    return {
        "floor": lambda _: consume(Doc(nlp.vocab, words=one) for one in words),
        "pipe": lambda _: consume(nlp.pipe(texts)),
        "pipe, without lemmas and features": lambda _: consume(nlp.pipe(texts, disable=MORPHOLOGY)),
        "pipe, without entities": lambda _: consume(nlp.pipe(texts, disable=["hmm_ner"])),
        "pipe, without trees": lambda _: consume(nlp.pipe(texts, disable=["hmm_parser"])),
        "pipe, reading `noun_chunks`": lambda _: consume(
            list(d.noun_chunks) for d in nlp.pipe(texts)
        ),
        'pipe, reading `spans["chunks"]`': lambda _: consume(
            list(d.spans["chunks"]) for d in nlp.pipe(texts)
        ),
        "`nlp(text)`": lambda _: consume(map(nlp, texts)),
    }


def in_floors(title, name, texts):
    """Time the pipeline `name`, as multiples of what spaCy takes to make Docs from ready words."""
    import spacy_indic_hmm

    nlp = spacy_indic_hmm.load(name)
    words = [[token.text for token in doc] for doc in nlp.pipe(texts)]
    times = best_times(spacy_jobs(nlp, texts, words), list, turns=9)
    floor = times.pop("floor")
    print(f"{title}: Docs are made at {sum(map(len, words)) / floor / 1e6:.2f}M tokens a second.")
    figures = [Figure(f"{title} {job}, over making Docs", t / floor) for job, t in times.items()]
    for kind, text in ("first pass", texts), ("new words", scrambled(words)):
        cold = min((first_pass(name, text) for _ in range(3)), key=lambda pair: pair[0])
        figures.append(Figure(f"{title} pipe, {kind}, over making its Docs", cold[0] / cold[1]))
    return figures


def scrambled(sentences):
    """The same messages with each word's letters shuffled, so that few words recur."""
    rng = random.Random(0)
    return [" ".join("".join(rng.sample(w, len(w))) for w in words) for words in sentences]


def first_pass(name, texts):
    """Time a newly loaded pipeline, and the floor: making Docs with an empty spaCy vocabulary."""
    import spacy
    from spacy.tokens import Doc

    import spacy_indic_hmm

    nlp = spacy_indic_hmm.load(name)
    gc.collect()
    start = time.process_time()
    consume(nlp.pipe(texts))
    ours = time.process_time() - start
    words, vocab = [[t.text for t in doc] for doc in nlp.pipe(texts)], spacy.blank(nlp.lang).vocab
    start = time.process_time()
    consume(Doc(vocab, words=one) for one in words)
    return ours, time.process_time() - start


def over_tag(title, name, texts):
    from nltk_ext import EntityChunker, HMMChunker, HMMTagger, Lemmatizer, word_tokenize

    tagger, chunker, words = (
        HMMTagger.load(name),
        HMMChunker.load(name),
        list(map(word_tokenize, texts)),
    )
    lemmatizer, recognizer = Lemmatizer.load(name), EntityChunker.load(name)
    tagged = tagger.tag_sents(words)
    jobs = {
        "`tag`": lambda text: [tagger.tag(one) for one in text],
        "`tag_sents`": tagger.tag_sents,
        "`tag_with_confidence`": lambda text: [tagger.tag_with_confidence(one) for one in text],
        '`tag(tagset="upos")`': lambda text: [tagger.tag(one, tagset="upos") for one in text],
        "`HMMChunker.parse`": lambda _: [chunker.parse(one) for one in tagged],
        "`EntityChunker.parse`": lambda _: [recognizer.parse(one) for one in tagged],
        "`lemmatize`, words": lambda text: [lemmatizer.lemmatize(one) for one in text],
        "`lemmatize`, pairs": lambda _: [lemmatizer.lemmatize(one) for one in tagged],
    }
    times = best_times(jobs, lambda: fresh(words))
    tag = times.pop("`tag`")
    print(f"{title}: `tag` labels {sum(map(len, words)) / tag / 1e6:.2f}M tokens a second.")
    return [Figure(f"{title} {job}, time over `tag`'s", t / tag) for job, t in times.items()]


def measure(corpora):
    figures = []
    for title, (name, *source) in TEXTS.items():
        texts = texts_of(corpora, *source)
        figures += in_floors(title, name, texts)
        figures += over_tag(title, name, texts)
    return figures


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print_figures(measure(Path(os.environ["INDIC_HMM_CORPORA"])))
