import os
from pathlib import Path

import pytest

from spacy_indic_hmm.catalogue.entry import CatalogueEntry, licence
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import bundled
from spacy_indic_hmm.recipes import building
from spacy_indic_hmm.recipes.definition.reading import read_recipe
from spacy_indic_hmm.recipes.preparing.held_out import HeldOut
from spacy_indic_hmm.recipes.preparing.library import Library
from spacy_indic_hmm.recipes.preparing.preparation import Preparation

RECIPE = """
language = "xx"
description = "A toy."
tagset = "upos"
most_features.tagger = 400

[corpora.toy]
name = "Toy"
makers = "us"
licence = "CC BY-NC 4.0"
terms = "non-commercial"
tagset = "iiit"
language = "hi"
parts = { main = ["main.txt"], odd = ["odd.txt"], copy = ["copy.txt"] }

[[data]]
parts = ["toy/main", "toy/odd", "toy/copy"]
tasks = ["langid", "tagger"]

[[data]]
parts = ["toy/main"]
steps = ["romanize", "chat"]
tasks = ["langid", "tagger"]

[[test]]
name = "odd"
parts = ["toy/odd"]
measures = ["tags"]
"""
MAIN = "".join(
    f"{who}_PRP {adjective}_JJ {noun}_NN {verb}_VM ।_SYM\n"
    for who in ("हम", "तुम", "वह")
    for adjective in ("नया", "लाल", "बड़ा")
    for noun in ("घर", "आम", "कमरा")
    for verb in ("देखो", "लाया")
)
ODD = "एक_QC दो_QC तीन_QC चार_QC\n" * 3


@pytest.fixture
def folder(tmp_path):
    for name, text in {
        "toy.toml": RECIPE,
        "main.txt": MAIN,
        "odd.txt": ODD,
        "copy.txt": ODD,
    }.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def rewritten(folder, old, new):
    assert old in RECIPE
    (folder / "toy.toml").write_text(RECIPE.replace(old, new), encoding="utf-8")
    return read_recipe(folder / "toy.toml")


def test_the_command_builds_the_same_file_every_time(cli, folder):
    for seed in "12":
        env = os.environ | {"PYTHONHASHSEED": seed, "INDIC_HMM_CORPORA": str(folder)}
        done = cli("build", folder / "toy.toml", "--output", folder / seed, env=env)
    assert "tags, odd, held out" in done.stdout
    assert (folder / "1/toy.hmm").read_bytes() == (folder / "2/toy.hmm").read_bytes()


def test_a_built_model_reads_both_scripts_and_its_score_is_held_out(folder):
    recipe = read_recipe(folder / "toy.toml")
    model = building.build(recipe, Library(recipe, folder))
    roman, odd = Sentence(["tum", "naya", "ghar", "dekho"]), Sentence(["एक", "दो", "तीन", "चार"])
    model.label([roman, odd])
    assert roman.upos == ["PRON", "ADJ", "NOUN", "VERB"]
    assert (odd.upos, model.seen([odd])) == (["NUM"] * 4, 1)
    # Only the tested part and its copy have numerals, so the scored model knew of none.
    assert model.card["scores"] == {"tags, odd, held out, 12 tokens (tiny)": 0}
    assert model.card["licence"] == "CC BY-NC 4.0, non-commercial"
    assert model.card["corpora"] == [{"name": "Toy", "makers": "us", "licence": "CC BY-NC 4.0"}]
    assert len(model["tagger"].labeller.to_parts()[1]["keys"]) == 400


@pytest.mark.parametrize(
    ("parts", "times"), [('"toy/main", "toy/odd", "toy/copy"', 3), ('"toy/main", "toy/copy"', 0)]
)
def test_copies_are_learned_once_and_those_of_a_pure_test_set_never(folder, parts, times):
    recipe = rewritten(folder, '"toy/main", "toy/odd", "toy/copy"', parts)
    examples = Preparation(recipe, Library(recipe, folder)).examples("tagger", HeldOut([]))
    assert sum(example.words[0] == "एक" for example in examples) == times


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("description =", "descripton =", "Did you mean description"),
        ('makers = "us"', "", "lacks the setting corpora.toy.makers"),
        ('"romanize"', '"romanise"', "A step must be one of"),
        ('["toy/odd"]', '["toy/even"]', "A part must be one of toy/main"),
        ('["toy/odd"]', '"toy/odd"', "parts must be a list"),
        ('["tags"]', '["chunk F1"]', "needs data for a chunker"),
        ('tagset = "upos"', "options.tagger.passes = 0", "passes must be"),
        ('tagset = "upos"', "tagset = ", "not valid TOML"),
        ("= 400", "= 0", "most_features.tagger must be greater than 0"),
        ('"romanize"', '"label"', "needs a teacher"),
    ],
)
def test_a_faulty_recipe_is_explained(folder, old, new, message):
    with pytest.raises(IndicHmmError, match=f"toy.toml.*{message}"):
        rewritten(folder, old, new)


def test_missing_things_are_named_before_any_work(cli, folder):
    output = ["--output", folder / "out"]
    assert "hi_en" in cli("build", "klingon", *output, ok=False).stderr
    done = cli("build", folder / "toy.toml", "te", "--corpora", folder, *output, ok=False)
    assert "bn_bru-ud-test.conllu" in done.stderr
    assert not (folder / "out").exists()


@pytest.mark.parametrize(
    ("terms", "wanted"),
    [
        (["open", "share-alike"], "SHARE-ALIKE"),
        (["non-commercial", "share-alike"], "NON-COMMERCIAL, non-commercial"),
        (["none stated"], "none stated"),
        (["open", "none stated"], "OPEN; none stated for some sources"),
    ],
)
def test_the_strictest_licence_binds(terms, wanted):
    assert (
        licence(
            [
                CatalogueEntry(name="c", makers="m", licence=term.upper(), terms=term, parts={})
                for term in terms
            ]
        )
        == wanted
    )


def test_every_bundled_model_has_a_recipe_that_keeps_clear_of_the_test_sets():
    recipes = {name: read_recipe(path) for name, path in building.bundled_recipes().items()}
    assert sorted(recipes) == list(bundled.names())
    for name, recipe in recipes.items():
        # Others may learn PUD: no other treebank of Hindi allows commercial use.
        barred = {"english-pud", "hindi-ud-2015"} | (
            {"hindi-pud"} if name in ("hi", "hi_en") else set()
        )
        for path in learned_files(recipe):
            assert path.parts[0] not in barred
            assert path.parts[0] != "hindi-hdtb" or not path.name.startswith(("dev", "test"))
            assert not path.name.endswith("-dev.txt")


def learned_files(recipe):
    yield from (x for part in recipe.training_parts for x in recipe.catalogue.paths(part, Path()))
    for other in recipe.borrowed:
        yield from learned_files(other)


def test_a_recipe_keeps_to_the_terms_that_it_claims(folder):
    assert rewritten(folder, 'tagset = "upos"', 'terms = "non-commercial"')
    with pytest.raises(IndicHmmError, match='uses Toy, whose terms are "non-commercial"'):
        rewritten(folder, 'tagset = "upos"', 'terms = "share-alike"')


def test_rare_words_can_be_left_out_of_the_lexicon(folder):
    recipe = rewritten(folder, 'tagset = "upos"', "least_count.tagger = 4")
    model = building.build(recipe, Library(recipe, folder))
    assert model["tagger"].knows(["घर", "चार"]) == [True, False]
    assert model["langid"].knows(["घर", "चार"]) == [True, True]


def test_folds_are_scored_together(folder):
    recipe = rewritten(folder, 'parts = ["toy/odd"]', 'parts = ["toy/main"]\nfolds = 3')
    scores = building.build(recipe, Library(recipe, folder)).card["scores"]
    [(name, score)] = scores.items()
    assert name.startswith("tags, odd, 3-fold cross-validation")
    assert 75 < score <= 100


def test_a_measure_with_no_gold_labels_is_refused(folder):
    recipe = rewritten(folder, 'tagset = "upos"', 'tagset = "bis"')
    with pytest.raises(IndicHmmError, match="no gold labels"):
        building.build(recipe, Library(recipe, folder))


@pytest.fixture
def word_list(folder):
    """Prepare one frame, whose slot is filled from a file of this text."""

    def filled(text):
        (folder / "names.csv").write_text(text, encoding="utf-8")
        (folder / "odd.txt").write_text("{who}_NNP आया_VM\n", encoding="utf-8")
        recipe = rewritten(folder, RECIPE[RECIPE.index("[[data]]") :], WITH_A_LIST)
        [example] = Preparation(recipe, Library(recipe, folder)).examples("tagger", HeldOut([]))
        return example.words

    return filled


WITH_A_LIST = """
[corpora.list]
name = "Names"
makers = "us"
licence = "CC0"
terms = "open"
reader = "names"
parts.all = ["./names.csv"]

[slots]
who = ["list/all"]

[[data]]
parts = ["toy/odd"]
steps = ["fill"]
tasks = ["tagger"]
"""


@pytest.mark.parametrize("text", ["asha rao\tआशा\n", '"asha rao","आशा"\r\n', "\nasha rao;आशा"])
def test_a_word_list_is_read_however_it_was_saved(word_list, text):
    assert word_list(text) == ["asha", "rao", "आया"]


@pytest.mark.parametrize(("text", "message"), [("आशा\n", "roman letters first"), ("", "empty")])
def test_a_useless_word_list_is_explained(word_list, text, message):
    with pytest.raises(IndicHmmError, match=message):
        word_list(text)
