"""spacy train, evaluate, assemble and package, with the configs that we ship."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.cli import app
from typer.testing import CliRunner

import spacy_indic_hmm
from spacy_indic_hmm.corpus import Sentence, write

CONFIGS = Path(__file__).parents[2] / "configs"


def run(*args):
    done = CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


@pytest.fixture
def train(tmp_path):
    def train(config, sentences, format, *more):
        corpus = tmp_path / "corpus.txt"
        write(sentences, corpus, format, warn=False)
        paths = "--paths.train", corpus, "--paths.dev", corpus
        run("train", CONFIGS / f"{config}.cfg", "--output", tmp_path / "out", *paths, *more)
        return tmp_path / "out/model-best"

    return train


def scores(folder):
    return json.loads((folder / "meta.json").read_text(encoding="utf-8"))["performance"]


def test_a_tagger_takes_options_from_the_command_line(train, toy):
    options = "--components.hmm_tagger.method", "generative", "--components.hmm_tagger.ngram", 2
    folder = train("tagger", toy, "underscore", *options)
    labeller = spacy.load(folder).get_pipe("hmm_tagger").hmm["tagger"].labeller
    assert (labeller.options.method, labeller.options.ngram) == ("generative", 2)
    assert scores(folder)["tag_acc"] == 1


def test_a_chunker_is_trained_and_evaluated(train, toy, tmp_path):
    folder = train("chunker", toy, "ssf")
    toy[0].chunks[1] = "I-NP"
    write(toy[:1], tmp_path / "test.spacy", "docbin")
    printed = run(
        "evaluate",
        "--spans-key",
        "chunks",
        folder,
        tmp_path / "test.spacy",
        "--output",
        tmp_path / "scores.json",
    )
    found = json.loads((tmp_path / "scores.json").read_text(encoding="utf-8"))
    shares = [found[key] for key in ("tag_acc", "spans_chunks_p", "spans_chunks_r")]
    assert shares == pytest.approx([1, 2 / 4, 2 / 3])
    assert "SPAN F" in printed


def test_languages_and_tags_are_trained_together(train, mixed):
    folder = train("code_mixed", mixed, "columns")
    assert (scores(folder)["lang_acc"], scores(folder)["tag_acc"]) == (1, 1)
    assert [token._.lang for token in spacy.load(folder)("main to ghar gaya")] == ["hi"] * 4


def test_beside_a_neural_component(train):
    tree = Sentence(["राम", "घर", "गया", "।"], ["NNP", "NN", "VM", "SYM"])
    tree.upos = ["PROPN", "NOUN", "VERB", "PUNCT"]
    tree.heads, tree.deprels = [3, 3, 0, 3], ["nsubj", "obl", "root", "punct"]
    steps = "--training.max_steps", 30, "--training.eval_frequency", 15
    found = scores(train("tagger_and_parser", [tree] * 40, "conllu", *steps))
    assert (found["tag_acc"], found["pos_acc"], found["dep_uas"]) == (1, 1, 1)


def test_an_assembled_pipeline_is_packaged_installed_and_loaded(tmp_path):
    run("assemble", CONFIGS / "tagger.cfg", tmp_path / "saved", "--nlp.lang", "mr")
    run("package", tmp_path / "saved", tmp_path, "--name", "demo", "--build", "wheel")
    (wheel,) = tmp_path.glob("mr_demo-*/dist/*.whl")
    meta = json.loads((wheel.parents[1] / "meta.json").read_text(encoding="utf-8"))
    assert any(
        need.replace("_", "-").startswith("spacy-indic-hmm") for need in meta["requirements"]
    )
    site = tmp_path / "site"
    install = ["pip", "install", "--quiet", "--no-deps", "--no-index", "--target", site, wheel]
    subprocess.run([sys.executable, "-m", *install], check=True)
    code = "import spacy; print(*(t.pos_ for t in spacy.load('mr_demo')('मी शाळेत गेलो.')))"
    environment = os.environ | {"PYTHONPATH": str(site)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.split() == ["PRON", "NOUN", "VERB", "PUNCT"]


@pytest.mark.parametrize("check", ["config", "data"])
@pytest.mark.parametrize("config", sorted(CONFIGS.glob("*.cfg")), ids=lambda path: path.stem)
def test_spacy_debug_passes(config, check, toy, tmp_path):
    for sentence in toy:
        length = len(sentence.words)
        sentence.langs, sentence.heads = ["hi"] * length, [*range(2, length + 1), 0]
        sentence.deprels = [*["nmod"] * (length - 1), "root"]
        sentence.lemmas, sentence.feats = sentence.words, ["Number=Sing"] * length
        sentence.entities = ["B-PER", *["O"] * (length - 1)]
    write(toy * 2, corpus := tmp_path / "corpus.conllu")
    assert "✘" not in run("debug", check, config, "--paths.train", corpus, "--paths.dev", corpus)


@pytest.mark.parametrize("format", ["conllu", "ssf", "docbin"])
def test_lemmas_and_features_train_and_score(train, inflected, format):
    folder = train("morphology", inflected, format)
    assert [scores(folder)[key] for key in ("lemma_acc", "morph_acc")] == [1, 1]
    assert [token.lemma_ for token in spacy.load(folder)("किताबें आईं।")] == ["किताब", "आना", "।"]


def test_spacy_evaluate_takes_a_stem_for_its_dictionary_form(tmp_path):
    spacy_indic_hmm.load("hi").to_disk(tmp_path / "hi")
    gold = Sentence(["लड़के", "घर", "गए", "।"], lemmas=["लड़का", "मकान", "जा", "।"])
    write([gold], tmp_path / "gold.spacy")
    run("evaluate", tmp_path / "hi", tmp_path / "gold.spacy", "-G", "-o", tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text())["lemma_acc"] == 0.75


@pytest.mark.parametrize("format", ["conllu", "columns", "docbin"])
def test_entities_train_and_score(train, named, format):
    folder = train("ner", named, format)
    assert scores(folder)["ents_f"] == 1
    assert [x.label_ for x in spacy.load(folder)("pune me dolo milti hai").ents] == ["LOC", "DRUG"]
