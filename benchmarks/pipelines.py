"""The bundled models through spaCy and NLTK, on short messages.

python benchmarks/pipelines.py, with $INDIC_HMM_CORPORA set.

The "floor" is the time of the least work that any spaCy pipeline must do: making a Doc from ready
words, `Doc(nlp.vocab, words=words)`, for the same messages. A time "in floors" is a multiple of it.
"""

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

MESSAGES = 3000
MORPHOLOGY = ["hmm_morphologizer", "hmm_lemmatizer"]
TEXTS = {"hi": "hi-commonvoice.txt.gz", "hi_en": "hi-trac-facebook.txt.gz"}


def messages(corpora, name):
    with gzip.open(corpora / "raw-text" / TEXTS[name], "rt", encoding="utf-8") as file:
        lines = (line.strip() for line in file if 4 <= len(line.split()) <= 30)
        return list(islice(lines, MESSAGES))


def consume(items):
    deque(items, maxlen=0)


def spacy_jobs(nlp, texts, words):
    from spacy.tokens import Doc

    return {
        "floor": lambda _: consume(Doc(nlp.vocab, words=one) for one in words),
        "pipe": lambda _: consume(nlp.pipe(texts)),
        "pipe, without lemmas and features": lambda _: consume(nlp.pipe(texts, disable=MORPHOLOGY)),
        "pipe, without entities": lambda _: consume(nlp.pipe(texts, disable=["hmm_ner"])),
        "pipe, reading `noun_chunks`": lambda _: consume(
            list(d.noun_chunks) for d in nlp.pipe(texts)
        ),
        'pipe, reading `spans["chunks"]`': lambda _: consume(
            list(d.spans["chunks"]) for d in nlp.pipe(texts)
        ),
        "`nlp(text)`": lambda _: consume(map(nlp, texts)),
    }


def in_floors(name, texts):
    """Time the pipeline `name`, as multiples of what spaCy takes to make Docs from ready words."""
    import spacy_indic_hmm

    nlp = spacy_indic_hmm.load(name)
    words = [[token.text for token in doc] for doc in nlp.pipe(texts)]
    times = best_times(spacy_jobs(nlp, texts, words), list, turns=9)
    floor = times.pop("floor")
    print(f"{name}: making Docs handles {sum(map(len, words)) / floor / 1e6:.2f}M tokens a second.")
    figures = [Figure(f"`{name}` {job}, over making Docs", t / floor) for job, t in times.items()]
    for title, text in ("first pass", texts), ("new words", scrambled(words)):
        cold = min((first_pass(name, text) for _ in range(3)), key=lambda pair: pair[0])
        figures.append(Figure(f"`{name}` pipe, {title}, over making its Docs", cold[0] / cold[1]))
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
    start = time.process_time()
    consume(nlp.pipe(texts))
    ours = time.process_time() - start
    words, vocab = [[t.text for t in doc] for doc in nlp.pipe(texts)], spacy.blank(nlp.lang).vocab
    start = time.process_time()
    consume(Doc(vocab, words=one) for one in words)
    return ours, time.process_time() - start


def over_tag(name, texts):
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
        "`Lemmatizer.lemmatize`": lambda text: [lemmatizer.lemmatize(one) for one in text],
    }
    times = best_times(jobs, lambda: fresh(words))
    tag = times.pop("`tag`")
    print(f"{name}: `tag` labels {sum(map(len, words)) / tag / 1e6:.2f}M tokens a second.")
    return [Figure(f"`{name}` {job}, time over `tag`'s", t / tag) for job, t in times.items()]


def measure(corpora):
    texts = {name: messages(corpora, name) for name in TEXTS}
    return [x for job in (in_floors, over_tag) for name in TEXTS for x in job(name, texts[name])]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print_figures(measure(Path(os.environ["INDIC_HMM_CORPORA"])))
