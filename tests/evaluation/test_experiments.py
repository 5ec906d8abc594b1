from pathlib import Path

import pytest

from spacy_indic_hmm import corpus
from spacy_indic_hmm.experiments import grid, runner
from spacy_indic_hmm.experiments.trials import Trial

CONFIGS = Path(__file__).parents[2] / "configs" / "experiments"
CORPUS = '\n[corpora.mine]\ntrain = "train.conllu"\ntest = "gold.conllu"\n'
GENERATIVE = 'options = { method = "generative" }\n'


@pytest.fixture
def experiment(run, tmp_path):
    def experiment(text, *more, ok=True):
        path = tmp_path / "config.toml"
        path.write_text(f'kind = "grid"\n{text}{CORPUS}', encoding="utf-8-sig", newline="\r\n")
        return run("experiment --corpora . --json", path, *more, ok=ok)

    return experiment


def test_a_grid_gives_what_evaluate_gives(experiment, run):
    (table,) = experiment(f"{GENERATIVE}folds = 3\nby_fold = true\nvary = {{ ngram = [1, 2] }}")
    assert [row["ngram"] for row in table["rows"]] == [1, 2]
    for row in table["rows"]:
        report = run(
            "evaluate train.conllu --json --folds 3 --method generative --ngram", row["ngram"]
        )
        folds = [100 * fold["tags"] for fold in report["folds"]]
        assert list(row.values())[1:] == pytest.approx([*folds, sum(folds) / 3], abs=0.006)


def test_chunk_schemes_are_measured_as_they_are_and_reduced(experiment, run, tmp_path):
    (table,) = experiment("""
        task = "chunker"
        measures = ["accuracy", "accuracy as 4-tag", "accuracy as 2-tag", "training accuracy", "F1"]
        [options]
        method = "generative"
        chunk_encoding = "4-tag"
        labelled = false
        observation = "word"
        pos_in_states = false
    """)
    (row,) = table["rows"]
    assert row["accuracy"] == row["accuracy as 4-tag"] < row["accuracy as 2-tag"] < 100
    assert row["accuracy"] < row["training accuracy"]
    flags = "--tasks chunker --method generative --no-labelled --no-pos-in-states"
    run(f"train train.conllu {flags} --observation word --chunk-encoding 4-tag -o", tmp_path / "m")
    report = run("evaluate gold.conllu --json --model", tmp_path / "m")
    assert row["F1"] == pytest.approx(100 * report["chunks_from_gold_tags"]["f1"], abs=0.006)


def test_a_learning_curve_is_drawn(experiment, tmp_path):
    settings = """
        runs = { unigram = { ngram = 1 }, bigram = { ngram = 2 } }
        vary = { sentences = [2, 120] }
        chart = { x = "sentences", y = "accuracy", lines = "run" }
    """
    (table,) = experiment(GENERATIVE + settings, "--chart", tmp_path / "curve.svg")
    few, many = (row["accuracy"] for row in table["rows"] if row["run"] == "bigram")
    assert few < many
    assert ">bigram</text>" in (tmp_path / "curve.svg").read_text("utf-8")


def test_vectors_never_see_the_test_text(folder, monkeypatch):
    shown = []
    monkeypatch.setattr(grid, "read_vectors", lambda paths, text, seed: shown.append(text))
    corpora = {"mine": {"train": "train.conllu", "unlabelled": "gold.conllu"}}
    options = {"vectors": True, "classifier": "naive-bayes"}
    list(runner.run({"kind": "grid", "folds": 2, "options": options, "corpora": corpora}, folder))
    words = [sentence.words for sentence in corpus.read(folder / "train.conllu")]
    assert [[s.words for s in text] for text in shown] == [words[1::2], words[::2]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("measure = 5", "Did you mean measures?"),
        ('folds = "five"', "folds must be a whole number"),
        ("folds = 5\nfold = 6", "fold must be one of"),
        ("vary = { ngram = 2 }", "ngram must be a list"),
        ("vary = { ngram = [] }", "grid is empty"),
        ('measures = ["F1"]', "measure of a tagger"),
        ('on = "yours"', "must be one of mine"),
        ("options = { vectors = true }", "needs `unlabelled`"),
        ("options = { sentences = 500 }", "1 to 120"),
        ("[[tables]]\n[[tables]]\noptions = { metod = 1 }", "Did you mean method?"),
        ('[corpora.other]\ntrain = "absent"', "--corpora"),
        ("folds = ", "not valid TOML"),
    ],
)
def test_slips_in_a_config_are_named(experiment, text, cause):
    assert cause in experiment(text, ok=False)


@pytest.mark.parametrize(
    "name", ["brown", "chunking-paper", "code-mixed-paper", "icon2016", "marathi-curves"]
)
def test_every_run_of_our_grids_is_valid(name, corpora, monkeypatch):
    monkeypatch.setattr(grid.GridSettings, "parts", lambda *_: [([], [])])
    monkeypatch.setattr(grid, "read_vectors", lambda *_, seed: None)
    monkeypatch.setattr(Trial, "run", lambda *_: {"accuracy": 1})
    config = runner.read_experiment(CONFIGS / f"{name}.toml", corpora)
    assert len(list(runner.run(config, corpora))) == len(config.get("tables", [config]))


def test_the_generative_trigram_reaches_95_9_on_browns_full_tags(corpora):
    config = runner.read_experiment(CONFIGS / "brown.toml", corpora)
    config.update(tables=[{"on": "full", "fold": 5, "runs": {}, "measures": "accuracy"}])
    (table,) = runner.run(config, corpora)
    assert table.rows[0]["accuracy"] >= 95.9
