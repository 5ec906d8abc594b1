"""Helpers that time several systems under the same conditions."""

import gc
import time

from spacy_indic_hmm import corpus


def hdtb(corpora, part):
    return list(corpus.read(corpora / "hindi-hdtb/ssf" / part))


def fresh(sentences):
    """Copy `sentences` into new strings, as a tokenizer would give them: with no cached hashes."""
    return ["\n".join(words).split("\n") for words in sentences]


def best_times(jobs, make_input, turns=15, clock=time.process_time):
    """Give each job's shortest time. Jobs take turns, so that a busy machine slows all alike."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(turns):
        for name, job in jobs.items():
            given = make_input()
            gc.collect()
            gc.freeze()  # Or garbage collection in a job would scan the other systems' models.
            start = clock()
            result = job(given)
            best[name] = min(best[name], clock() - start)
            del result
            gc.unfreeze()
    return best
