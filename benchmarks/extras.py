"""The rest of `compare.py`: single calls, spaCy, threads, word lists and the chunker."""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from command_line import Figure
from taggers import fit_crf, load_crf
from timing import best_times, fresh, hdtb

from spacy_indic_hmm.model import bundled, training
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.trellis.viterbi import viterbi

LISTED = 100_000
GRAMS = [(start, size) for size in (1, 2, 3) for start in range(6 - size)]


def one_at_a_time(tagger, words):
    jobs = {"one": lambda text: [tagger.tag(s) for s in text], "all": tagger.tag_sents}
    times = best_times(jobs, lambda: fresh(words))
    return Figure("`tag`, a sentence a call, over `tag_sents`", times["all"] / times["one"])


def over_docs(model, cnn, words):
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.load(cnn)
    pipes = {"ours": nlp.add_pipe("hmm_tagger", config={"pretrained": str(model)})}
    pipes["cnn"] = nlp.get_pipe("tagger")
    jobs = {name: lambda docs, pipe=pipe: list(pipe.pipe(docs)) for name, pipe in pipes.items()}
    times = best_times(jobs, lambda: [Doc(nlp.vocab, sentence) for sentence in words], turns=7)
    return Figure("`hmm_tagger` over spaCy's CNN, ready Docs", times["cnn"] / times["ours"])


def two_threads(labeller, words):
    model = labeller.estimator
    lattice = model.lattice(words * 10, (), None, labeller.options.beam)

    def on(threads):
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda _: viterbi(lattice, model.transitions), range(8)))

    jobs = {threads: lambda _, threads=threads: on(threads) for threads in (1, 2)}
    times = best_times(jobs, list, clock=time.perf_counter)
    return Figure("Viterbi, two threads over one", times[1] / times[2])


def with_word_list(tagger, train, words):
    """Time a word list of words tagged only NNP in `train`, filled up with made-up phrases."""
    rng, vocabulary = random.Random(0), sorted({word for s in train for word in s.words})
    names = {w for s in train for w, tag in zip(s.words, s.tags, strict=True) if tag == "NNP"}
    others = {w for s in train for w, tag in zip(s.words, s.tags, strict=True) if tag != "NNP"}
    entries = dict.fromkeys(sorted(names - others), "PROPN")
    while len(entries) < LISTED:
        entries[" ".join(rng.choices(vocabulary, k=rng.randint(2, 3)))] = "PROPN"
    jobs = {"listed": tagger.with_lexicon(entries).tag_sents, "plain": tagger.tag_sents}
    times = best_times(jobs, lambda: fresh(words))
    cost = 100 * (1 - times["plain"] / times["listed"])
    return Figure(f"% of speed lost to a list of {LISTED:,} entries", cost)


def chunk_features(sentence):
    """Unigrams and bigrams of words, and up to trigrams of tags, within two places."""
    words, tags = (["<s>", "<s>", *layer, "</s>", "</s>"] for layer in sentence)
    return [
        [f"t{at}{n}={'|'.join(tags[i + at : i + at + n])}" for at, n in GRAMS]
        + [f"w{at}{n}={'|'.join(words[i + at : i + at + n])}" for at, n in GRAMS if n < 3]
        for i in range(len(sentence[0]))
    ]


def bio(model, words, tags):
    model.annotate(batch := Batch(words, {"tags": tags}))
    return batch.rows("chunks")


def chunking(train, test):
    chunker, tags = training.train(train, tasks=["chunker"]), [s.tags for s in test]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "crf"
        # Only CRFsuite's tagging speed is wanted, and more iterations do not change that.
        features = (chunk_features((s.words, s.tags)) for s in train)
        fit_crf(features, [s.chunks for s in train], path, iterations=15)
        crf = load_crf(path, chunk_features)
        jobs = {
            "ours": lambda words: bio(chunker, words, tags),
            "crf": lambda words: crf(zip(words, tags, strict=True)),
        }
        times = best_times(jobs, lambda: fresh(s.words for s in test), turns=7)
    return Figure("chunk labels, over CRFsuite", times["crf"] / times["ours"])


def pruning_cost(tagger, test):
    gold = [list(zip(s.words, s.tags, strict=True)) for s in test]
    exact = tagger.with_decoding(beam=float("inf")).accuracy(gold)
    return Figure("points lost to the beam", 100 * (exact - tagger.accuracy(gold)))


def measure(model, cnn, corpora, test):
    from nltk_ext import HMMTagger

    tagger, words, train = HMMTagger.load(model), [s.words for s in test], hdtb(corpora, "train")
    size = sum(path.stat().st_size for path in bundled.FOLDER.glob("*.hmm")) / 1e6
    return [
        one_at_a_time(tagger, words),
        over_docs(model, cnn, words),
        two_threads(tagger.model["tagger"].labeller, words),
        with_word_list(tagger, train, words),
        chunking(train, test),
        pruning_cost(tagger, test),
        Figure("bundled models, MB", size),
    ]
