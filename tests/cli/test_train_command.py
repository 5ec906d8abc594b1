import argparse
import json
from dataclasses import replace
from pathlib import Path

import pytest

from spacy_indic_hmm.cli import options
from spacy_indic_hmm.estimators.options import Options
from spacy_indic_hmm.model import bundled, storage
from spacy_indic_hmm.tasks.chunks import chunk_scheme


def test_trains_every_task_that_the_corpus_has(model):
    loaded = storage.load(model)
    assert tuple(loaded) == ("langid", "tagger", "chunker")
    assert (loaded.card["name"], loaded.card["licence"]) == ("small", "CC BY-NC 4.0")


def test_every_python_option_has_a_flag_without_a_default():
    parser = argparse.ArgumentParser()
    options.add_training_options(parser)
    args = parser.parse_args([])
    assert {*Options.names(), *chunk_scheme.ChunkScheme.names()} <= vars(args).keys()
    assert options.training_options(args) == {}


def test_flags_reach_the_model(run, corpus):
    flags = "--method generative --weights 0.5,0.2,0.3 --chunk-encoding bilou --no-labelled"
    run("train", corpus, "-o", "m.hmm", "--tasks", "tagger,chunker", *flags.split())
    model = storage.load("m.hmm")
    assert tuple(model) == ("tagger", "chunker")
    assert model["tagger"].labeller.options.weights == (0.5, 0.2, 0.3)
    assert (model["chunker"].scheme.chunk_encoding, model["chunker"].scheme.labelled) == (
        "bilou",
        False,
    )


def test_tagset_maps_the_corpus_first(run, corpus):
    run("train", corpus, "-o", "m.hmm", "--tasks", "tagger", "--tagset", "bis")
    assert {"N_NN", "V_VM"} <= set(storage.load("m.hmm")["tagger"].labels)


@pytest.mark.parametrize("output", ["file/m.hmm", "folder"])
def test_an_unwritable_output_fails_before_training(run, corpus, save, monkeypatch, output):
    save("file", "x")
    Path("folder").mkdir()
    monkeypatch.setattr("spacy_indic_hmm.cli.train.train", lambda *_, **__: pytest.fail("trained"))
    assert output in run("train", corpus, "-o", output, ok=False).err


@pytest.mark.parametrize("output", ["c.txt", "list.txt", "base.hmm", "other.conllu"])
def test_never_destroys_an_input(run, corpus, model, save, output):
    Path("c.txt").write_bytes(corpus.read_bytes())
    Path("base.hmm").write_bytes(model.read_bytes())
    save("list.txt", "घर\tNN\n")
    save("other.conllu", "# the first of `--output *.conllu`\n")
    before = Path(output).read_bytes()
    run("train", "c.txt", "--base", "base.hmm", "--lexicon", "list.txt", "-o", output, ok=False)
    assert Path(output).read_bytes() == before


def test_a_failure_leaves_the_old_model_and_no_draft(run, save):
    save("m.hmm", "old")
    assert "empty" in run("train", save("c.txt", ""), "-o", "m.hmm", ok=False).err
    assert Path("m.hmm").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["c.txt", "m.hmm"]


def test_adapting_names_added_tags_and_keeps_the_licence(run, model, save):
    new = save("new.txt", "वाह_INJ राम_NNP घर_NN गया_VM\n" * 3)
    assert "INJ" in run("train", new, "--base", model, "-o", "m.hmm", "--licence", "MIT").err
    card = storage.describe("m.hmm")
    assert card["added_labels"] == {"tagger": ["INJ"]}
    assert card["licence"] == "MIT; its base small: CC BY-NC 4.0"
    assert len(card["tasks"]) == 3


def test_adapting_to_another_tagset_names_the_cure(run, model, save):
    new = save("new.txt", "राम/N_NNP घर/N_NN गया/V_VM ।/RD_PUNC\n" * 3)
    assert "--tagset iiit" in run("train", new, "--base", model, "-o", "m.hmm").err
    assert "gains" not in run("train", new, "--base", model, "-o", "m.hmm", "--tagset", "iiit").err


def test_a_word_list_is_added_without_a_corpus(run, model, save):
    run("train", "--base", model, "--lexicon", save("l.csv", "नया घर,PROPN\n"), "-o", "m.hmm")
    [record] = run("tag", "-m", "m.hmm", "--text", "नया घर अच्छा है", "--to", "jsonl").records()
    assert record["tags"] == ["NNP", "NNP", "JJ", "VM"]
    card = storage.describe("m.hmm")
    assert (card["name"], card["base"], card["licence"]) == ("m", "small", "CC BY-NC 4.0")


def test_without_a_corpus_training_flags_are_refused(run, model):
    assert "Name a corpus" in run("train", "-o", "m.hmm", ok=False).err
    done = run("train", "--base", model, "--passes", 2, "-o", "m.hmm", ok=False)
    assert "--passes needs a corpus" in done.err


def test_models_lists_each_bundled_model_with_tasks_and_licence(run):
    cards = json.loads(run("models", "--json").out)
    rows = {line.split()[0]: line for line in run("models").out.splitlines() if line}
    assert list(cards) == [*bundled.names(), *bundled.transliterators(), "detector"]
    for name, card in cards.items():
        assert ", ".join(card["tasks"]) in rows[name]
        assert card.get("licence", "none stated") in rows[name]


def test_a_card_prints_whatever_fields_it_has(run, model):
    card = {
        "corpora": [{"name": "Tales", "makers": "A. Rao", "licence": "CC0"}, {}],
        "scores": {"held-out tags": 91.5},
        "added_labels": {"tagger": ["INJ", "RP"]},
    }
    storage.save(replace(storage.load(model).with_options(beam=float("inf")), card=card), "m.hmm")
    printed = run("models", "m.hmm").out
    for part in ["Tales, by A. Rao (CC0)", "held-out tags: 91.5", "tagger: INJ RP", "none stated"]:
        assert part in printed
    assert "BLK JJP NP VGF" in printed
    assert json.loads(run("models", "m.hmm", "--json").out, parse_constant=pytest.fail)["m.hmm"]
    assert "indic-hmm train" in run("models", "nowhere", ok=False).err
