"""The detector beside py3langid and pycld2, and `auto` beside the models that it chooses.

python benchmarks/languages.py, with $INDIC_HMM_CORPORA set.
"""

import os
import subprocess
import sys
import tempfile
import time
import warnings
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import fmean

import py3langid
import pycld2
from bundled import text_for
from pipelines import consume
from timing import best_times, fresh

import spacy_indic_hmm
from nltk_ext import HMMTagger, LanguageDetector, word_tokenize

NATIVE = ["bn", "gu", "hi", "kn", "ml", "mr", "or", "pa", "ta", "te", "ur"]
ROMAN = ["bn_en", "hi_en", "kn_en", "ml_en", "mr_en", "ta_en", "te_en"]
ROWS, TURNS = 400, 5


def cld2(text):
    with suppress(pycld2.error):  # It refuses control characters.
        return pycld2.detect(text, bestEffort=True)[2][0][1]


def compare_detectors(title, texts):
    """`texts` are by model name. The first pass is by a detector that has met no word."""
    detect, every = spacy_indic_hmm.detect_language, list(chain.from_iterable(texts.values()))
    systems = {
        "ours": lambda text: detect(text).language,
        "py3langid": lambda text: py3langid.classify(text)[0],
        "pycld2": cld2,
    }
    jobs = {name: lambda own, f=find: list(map(f, own)) for name, find in systems.items()}
    times = best_times(jobs, lambda: every, TURNS)
    times |= best_times({"ours, first pass": lambda f: list(map(f, every))}, unused_detector, TURNS)
    print(title)
    for name, seconds in times.items():
        print(f"  {name}: {times['py3langid'] / seconds:.1f} times py3langid's speed")
    for name, find in systems.items():
        right = fmean(fmean(find(x) == model[:2] for x in own) for model, own in texts.items())
        print(f"  {name}: {right:.1%} right")


def unused_detector():
    detector = LanguageDetector(LanguageDetector.load().content)
    list(map(detector.detect, ["ab", "क", "ক", "ب"]))  # Unpack the tables.
    return detector.detect


def compare_with_named(title, texts):
    """The named models each get their own texts in one go. `auto` gets them row by row."""
    names, mixed = ["auto", *texts], list(chain.from_iterable(zip(*texts.values(), strict=False)))
    texts = {name: own[: len(mixed) // len(texts)] for name, own in texts.items()} | {"auto": mixed}
    words = {name: list(map(word_tokenize, own)) for name, own in texts.items()}
    pipelines, taggers = ({x: f(x) for x in names} for f in (spacy_indic_hmm.load, HMMTagger.load))
    interfaces = {
        "nlp.pipe": lambda name, _: consume(pipelines[name].pipe(texts[name])),
        "nlp(text)": lambda name, _: consume(map(pipelines[name], texts[name])),
        "tag_sents": lambda name, own: taggers[name].tag_sents(own[name]),
        "tag": lambda name, own: list(map(taggers[name].tag, own[name])),
    }
    print(title)
    for interface, job in interfaces.items():
        jobs = {name: partial(job, name) for name in names}
        times = best_times(jobs, lambda: {x: fresh(own) for x, own in words.items()}, TURNS)
        print(f"  {interface}: {times.pop('auto') / sum(times.values()):.2f}")
    with tempfile.TemporaryDirectory() as folder:
        jobs = {name: command_for(name, texts[name], Path(folder)) for name in names}
        times = best_times(jobs, lambda: None, 2, time.perf_counter)
    print(f"  indic-hmm tag: {times.pop('auto') / sum(times.values()):.2f}")


def command_for(name, texts, folder):
    (file := folder / f"{name}.txt").write_text("\n\n".join(texts * 25), encoding="utf-8")
    command = [Path(sys.executable).with_name("indic-hmm"), "tag", "--from=text", "-m", name, file]
    return lambda _: subprocess.run(command, check=True, capture_output=True)


def main():
    corpora = Path(os.environ["INDIC_HMM_CORPORA"])
    texts = {name: text_for(name, corpora) for name in (*NATIVE, *ROMAN)}
    for title, names in ("News in native scripts", NATIVE), ("Roman comments", ROMAN):
        compare_detectors(title, {name: texts[name][:ROWS] for name in names})
    print("The time of auto, as a multiple of the named models':")
    for name in "hi", "hi_en", "ta_en":
        compare_with_named(name, {name: texts[name]})
    compare_with_named("All, alternating", {name: own[:ROWS] for name, own in texts.items()})


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main()
