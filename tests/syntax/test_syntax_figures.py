"""The figures that docs/research/projection.md promises, from the experiments' own configs."""

from pathlib import Path

import pytest

from spacy_indic_hmm.experiments.syntax.alignment import read_workshop
from spacy_indic_hmm.experiments.syntax.induction import induction
from spacy_indic_hmm.experiments.syntax.projection import (
    ALONE,
    COMBINED,
    RULES,
    ProjectionSettings,
    Treebanks,
)
from spacy_indic_hmm.experiments.syntax.scores import f1
from spacy_indic_hmm.syntax.alignment.aligner import align
from spacy_indic_hmm.syntax.alignment.learning import learn_lexicon, read_pairs
from spacy_indic_hmm.syntax.induction.options import InductionOptions
from spacy_indic_hmm.toml_files import read_toml


def config(name):
    path = Path(__file__).parents[2] / "configs" / "experiments" / f"{name}.toml"
    return {key: value for key, value in read_toml(path).items() if key != "kind"}


def by_system(rows):
    return {row["system"]: row for row in rows}


@pytest.fixture(scope="module")
def lexicon(corpora):
    """One for all the tests, as it is slow to learn. It has seen none of the test sentences."""
    pytest.importorskip("eflomal")
    return learn_lexicon(*read_pairs(corpora / "en-hi-parallel"))


@pytest.fixture(scope="module")
def trial(corpora, lexicon):
    return Treebanks.of(ProjectionSettings.of(config("projection")), corpora, lexicon)


def test_alignment_error_rate(corpora, lexicon):
    paths = [corpora / config("alignment")[key] for key in ("english", "hindi", "links")]
    pairs, gold = read_workshop(*paths)
    assert len(pairs) == 90
    assert 100 - f1(gold, [align(*pair, lexicon) for pair in pairs]) <= 41


def test_induction_on_english(corpora):
    settings = config("induction-english")
    settings["runs"] = {name: settings["runs"][name] for name in ("CCM", "DMV", "DMV+CCM")}
    right, left, ccm, dmv, product = induction(settings, corpora)
    assert (right["sentences"], right["bracket F1"], left["heads"]) == (555, 63.3, 34.2)
    assert ccm["bracket F1"] >= 71
    assert product["bracket F1"] >= 74
    assert dmv["heads"] >= 48


def test_projected_dependencies(trial):
    rows = by_system(trial.dependency_rows())
    for part in "rest", "whole":
        assert rows[ALONE][part] >= 57
        assert rows[COMBINED][part] > rows[RULES][part]
        assert rows["the same, more trusted half"][part] > rows[COMBINED][part]


def test_projected_phrases(trial):
    baseline, everything, trusted = (row["rest"] for row in trial.phrase_rows())
    assert baseline < everything < trusted


def test_guided_dmv(trial):
    options = InductionOptions.of(config("guided-induction")["options"] | {"passes": 2})
    rows = by_system(trial.guided_rows(options, [ALONE]))
    for part in "rest", "whole":
        assert rows[f"guided by {ALONE}"][part] >= rows["unguided"][part] + 12
