"""A card's scores are of text unlike any that the model, its added recipes or its teachers had."""

from pathlib import Path

import pytest

from spacy_indic_hmm.cli.main import main
from spacy_indic_hmm.evaluation.overlap import LearnedText
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.recipes.building import bundled_recipes
from spacy_indic_hmm.recipes.definition.reading import read_recipe

HEAD = 'language = "hi"\ndescription = "A toy."\ncorpora = "corpora.toml"\n'
CORPORA = """
[own]
name = "Own"
makers = "us"
licence = "CC0"
terms = "open"
conflict = "its README says otherwise"
tagset = "upos"
parts = { all = ["all.txt"], near = ["near.txt"] }
splits = { train = 1, test = 1 }
"""


@pytest.mark.parametrize(
    ("sentence", "repeats"),
    [
        ("a b c d e f", True),
        ("A, b c d! e x y", True),
        ("a b c d e x y z", False),
        ("e f g h", False),
        ("g h", True),
        ("a b", False),
        ("? !", False),
    ],
)
def test_half_of_a_sentences_four_grams_make_it_a_repeat(sentence, repeats):
    learned = LearnedText([list("abcdef"), list("gh"), ["?", "!"]])
    words = sentence.replace(",", " ,").replace("!", " !").split()
    assert learned.repeats([[], words]) == [False, repeats]


def rows(words):
    return "".join(f"{word}\tNOUN\t{word}\n" for word in words) + "\n"


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Build a tagger and an added lemmatizer, from ten sentences with no word in common."""
    monkeypatch.chdir(tmp_path)
    sentences = [[f"{first}{second}" for second in "pqrstu"] for first in "abcdefghij"]
    Path("all.txt").write_text("".join(map(rows, sentences)))
    Path("near.txt").write_text(rows([*sentences[1][:5], "new"]))
    Path("corpora.toml").write_text(CORPORA)

    def built(tagged, more="", *options):
        Path("toy.toml").write_text(
            f'{HEAD}adds = ["more.toml"]\n{more}\n[[data]]\nparts = {tagged}\ntasks = ["tagger"]\n'
        )
        Path("more.toml").write_text(
            f'{HEAD}[[data]]\nparts = ["own/train"]\ntasks = ["lemmatizer"]\n'
            '[[test]]\nname = "own"\nparts = ["own/test"]\nmeasures = ["lemmas"]\n'
            "development = true"
        )
        assert main(["build", "toy.toml", "--corpora", ".", "-o", ".", *options]) == 0
        return storage.load("toy.hmm")

    return built


def test_the_base_holds_out_an_added_recipes_test(build):
    model = build(["own/all"])
    assert model["tagger"].knows(["ap", "bp"]) == [True, False]
    assert model.card["scores"] == {"lemmas, own, development set, 30 tokens (tiny)": 100}
    assert model.card["tests"] == {"own": {"sentences": 5, "left out": 0}}


def test_a_near_copy_in_the_base_leaves_the_test(build, capfd):
    model = build(["own/train", "own/near"])
    assert list(model.card["scores"]) == ["lemmas, own, development set, 24 tokens (tiny)"]
    assert "own: 1 of 5 sentences" in capfd.readouterr().out
    before = Path("toy.hmm").read_bytes()
    build(["own/train", "own/near"], "", "--rescore")
    assert Path("toy.hmm").read_bytes() == before


def test_rescoring_trains_no_folds(build, monkeypatch):
    more = 'test = [{ name = "cv", parts = ["own/test"], measures = ["UPOS"], folds = 2 }]'
    card = build(["own/test"], more).card
    assert any("cv, 2-fold cross-validation" in name for name in card["scores"])
    monkeypatch.delattr("spacy_indic_hmm.recipes.fitting.scorecard.fit")
    assert build(["own/test"], more, "--rescore").card == card


def test_a_near_copy_that_only_a_teacher_learns_leaves_the_test(build):
    Path("teacher.toml").write_text(
        f'{HEAD}teacher = ["own/near"]\n[[data]]\nparts = ["own/train"]\ntasks = ["tagger"]\n'
    )
    assert build(["own/train"], 'teacher = "teacher.toml"').card["tests"]["own"]["left out"] == 1


def test_a_test_that_was_learned_gets_no_score(build, capfd):
    assert build(["own/test"]).card["scores"] == {}
    assert "has no score" in capfd.readouterr().err


def test_a_card_tells_of_conflicting_terms(build, capfd):
    assert build(["own/train"]).card["licence"] == "CC0; the terms of some sources conflict"
    assert main(["models", "toy.hmm"]) == 0
    assert "(CC0; but its README says otherwise)" in capfd.readouterr().out


def test_a_bundled_test_is_called_development_unless_it_is_named_a_test():
    recipes = list(map(read_recipe, bundled_recipes().values()))
    tests = [test for recipe in recipes for one in (recipe, *recipe.adds) for test in one.test]
    assert all(test.development != ("test" in test.name.split()) for test in tests)
