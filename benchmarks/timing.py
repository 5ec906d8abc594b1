"""Fair timing."""

import gc
import time

from spacy_indic_hmm import corpus


def hdtb(corpora, part):
    return list(corpus.read(corpora / "hindi-hdtb/ssf" / part))


def fresh(sentences):
    """New strings, as a reader or tokenizer would give: none has had its hash computed."""
    return ["\n".join(words).split("\n") for words in sentences]


def best_times(jobs, make_input, turns=15, clock=time.process_time):
    """Each job's least time. They take turns, so that a busy spell slows all alike."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(turns):
        for name, job in jobs.items():
            given = make_input()
            gc.collect()
            gc.freeze()  # Or a job would pay for walking the other systems' models.
            start = clock()
            result = job(given)
            best[name] = min(best[name], clock() - start)
            del result
            gc.unfreeze()
    return best
