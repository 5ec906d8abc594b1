"""Train and time our taggers and other libraries' taggers on HDTB, in one run.

python benchmarks/compare.py [--cache DIR] [--plot docs/speed.svg]

Times are CPU seconds on one thread, the best of several turns taken in rotation.
The "floor" is the least work that any tagger must do: one dict look-up for each word.
"""

import argparse
import gc
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import command_line
import extras
import outputs
import pipelines
from command_line import Figure
from taggers import BEST, CNN, CRF, FLOOR, PLAIN, RUSTLING, SYSTEMS, TNT, TRIGRAM
from timing import best_times, fresh, hdtb

TURNS = 5
BRIEF = 60
"""Training that takes fewer seconds than this is easily disturbed: take the median of 3 runs."""
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1"}


def train_here(name, path, corpora):
    """Train one system. Called in a fresh process, so that the peak memory is this system's."""
    import nltk  # noqa: F401 (importing is not training)

    sentences = [list(zip(s.words, s.tags, strict=True)) for s in hdtb(corpora, "train")]
    gc.freeze()
    start = time.process_time()
    SYSTEMS[name].train(sentences, path, corpora)
    seconds = time.process_time() - start
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / command_line.RSS_UNITS_A_MEGABYTE
    size = sum(file.stat().st_size for file in [path, *path.rglob("*")] if file.is_file())
    record(path).write_text(json.dumps({"seconds": seconds, "memory": memory, "size": size / 1e6}))


def record(path):
    return path.with_name(f"{path.name}.json")


def train_apart(name, path):
    subprocess.run([sys.executable, __file__, "--train", name, path], check=True)
    return json.loads(record(path).read_text())


def train_all(paths, reused):
    for name, path in paths.items():
        if name not in reused or not record(path).exists():
            print(f"training {name}", file=sys.stderr)
            runs = [train_apart(name, path)]
            if runs[0]["seconds"] < BRIEF:
                runs += [train_apart(name, path), train_apart(name, path)]
            runs.sort(key=lambda run: run["seconds"])
            record(path).write_text(json.dumps(runs[len(runs) // 2]))
    return {name: json.loads(record(path).read_text()) for name, path in paths.items()}


def measure_tagging(paths, test, rows):
    """Add speed and accuracy to `rows`. "Cold" is the first pass after loading, "warm" the next."""
    words, gold = [s.words for s in test], [tag for s in test for tag in s.tags]
    for _ in range(TURNS):
        for name, system in SYSTEMS.items():
            tag, row = system.load(paths[name]), rows[name]
            for state in ("cold", "warm"):
                seconds = best_times({name: tag}, lambda: fresh(words), turns=1)[name]
                row[state] = max(row.get(state, 0), len(gold) / seconds)
            if "accuracy" not in row:
                found = [label for tagged in tag(words) for label in system.tags_of(tagged)]
                right = sum(a == b for a, b in zip(found, gold, strict=True))
                row["accuracy"] = 100 * right / len(gold)


def print_table(rows):
    print("| | Accuracy | Cold, M tokens/s | Warm | Training, s | Its peak MB | Model, MB |")
    print("|---|---|---|---|---|---|---|")
    for name, row in rows.items():
        speeds = f"{row['cold'] / 1e6:.3f} | {row['warm'] / 1e6:.3f}"
        training = f"{row['seconds']:.1f} | {row['memory']:.0f} | {row['size']:.1f}"
        print(f"| {name} | {row['accuracy']:.2f} | {speeds} | {training} |")


def ratios(rows):
    best, trigram, tnt = rows[BEST], rows[TRIGRAM], rows[TNT]
    return [
        Figure("default, warm, over TnT", best["warm"] / tnt["warm"]),
        Figure("default, warm, over rustling's HMM", best["warm"] / rows[RUSTLING]["warm"]),
        Figure("the commonest tag over default, warm", rows[FLOOR]["warm"] / best["warm"]),
        Figure("default, cold, over TnT", best["cold"] / tnt["cold"]),
        Figure("generative, warm, over TnT", trigram["warm"] / tnt["warm"]),
        Figure("generative, cold, over TnT", trigram["cold"] / tnt["cold"]),
        Figure("generative training over TnT's", trigram["seconds"] / tnt["seconds"]),
        Figure("default training over TnT's", rows[PLAIN]["seconds"] / tnt["seconds"]),
        Figure("CRFsuite's training over ours", rows[CRF]["seconds"] / rows[PLAIN]["seconds"]),
        Figure("the same, ours with raw text", rows[CRF]["seconds"] / best["seconds"]),
        Figure("default training with raw text, MB", best["memory"]),
    ]


def bundled_speed(paths, test):
    """Time the bundled models, taking turns with the two fastest taggers of other libraries."""
    words = [sentence.words for sentence in test]
    jobs = {name: SYSTEMS[name].load(paths[name]) for name in (TNT, RUSTLING)}
    jobs |= {name: SYSTEMS[PLAIN].load(name) for name in ("hi", "hi_en")}
    times = dict.fromkeys(jobs, float("inf"))
    for name in [*jobs] * TURNS:  # The second of two passes is warm, as in the first table.
        times[name] = min(
            times[name], *best_times({name: jobs[name]}, lambda: fresh(words), 2).values()
        )
    return [
        Figure(f"bundled `{name}`, `tag_sents`, over {peer}", times[peer] / times[name])
        for name in ("hi", "hi_en")
        for peer in (TNT, RUSTLING)
    ]


def plot(rows, path):
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.hashsalt": "", "svg.fonttype": "none"})
    figure, axes = pyplot.subplots(figsize=(7.5, 4), layout="constrained")
    for name, row in rows.items():
        if name != FLOOR:
            point = row["warm"], row["accuracy"]
            axes.scatter(*point, color="tab:orange" if name.startswith("ours") else "tab:gray")
            below = name in (PLAIN, "NLTK perceptron")
            offset = {"xytext": (0, -13 if below else 7), "textcoords": "offset points"}
            axes.annotate(name, point, ha="center", fontsize=9, **offset)
    axes.set(xscale="log", xlabel="tokens a second, one thread", ylabel="accuracy on HDTB, %")
    axes.margins(0.12)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None})


def compare(corpora, cache, args):
    paths = {name: cache / "-".join(name.replace(",", "").split()) for name in SYSTEMS}
    rows = train_all(paths, SYSTEMS if args.reuse else [CNN])
    test = hdtb(corpora, "test")
    measure_tagging(paths, test, rows)
    print_table(rows)
    figures = bundled_speed(paths, test) + pipelines.measure(corpora) + ratios(rows)
    figures += outputs.measure(corpora)
    figures += extras.measure(paths[BEST], paths[CNN], corpora, test)
    figures += [] if args.no_command_line else command_line.measure(corpora)
    command_line.print_figures(figures)
    if args.plot:
        plot(rows, args.plot)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cache", type=Path, help="keep spaCy's trained CNN here between runs")
    parser.add_argument("--reuse", action="store_true", help="take every model from the cache")
    parser.add_argument("--plot", type=Path, help="draw accuracy against speed to this file")
    parser.add_argument("--no-command-line", action="store_true", help="leave out `indic-hmm tag`")
    parser.add_argument("--train", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if not ONE_THREAD.items() <= os.environ.items():  # Libraries read these as they load.
        os.execve(sys.executable, [sys.executable, *sys.argv], os.environ | ONE_THREAD)
    corpora = Path(os.environ.get("INDIC_HMM_CORPORA") or sys.exit("Set INDIC_HMM_CORPORA."))
    warnings.simplefilter("ignore")
    if args.train:
        train_here(args.train[0], Path(args.train[1]), corpora)
        return
    with tempfile.TemporaryDirectory() as folder:
        cache = args.cache or Path(folder)
        cache.mkdir(parents=True, exist_ok=True)
        compare(corpora, cache, args)


if __name__ == "__main__":
    main()
