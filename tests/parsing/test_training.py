"""Training, adapting, saving and scoring a parser."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from udtools.udeval import evaluate, load_conllu_file

from spacy_indic_hmm import IndicHmmError, corpus
from spacy_indic_hmm.cli.main import main
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.model import raw_text, storage
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.tasks import Parser
from spacy_indic_hmm.teacher.targets import HeadTargets


def labelled(model, sentences, with_tags=False):
    model.label(fresh := [Sentence(x.words, x.tags if with_tags else None) for x in sentences])
    return fresh


def las(model, gold, with_tags=False):
    pairs = zip(gold, labelled(model, gold, with_tags), strict=True)
    rights = [
        (a.heads[i], a.deprels[i]) == (b.heads[i], b.deprels[i])
        for a, b in pairs
        for i in range(len(a.words))
    ]
    return sum(rights) / len(rights)


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    def run(command):
        assert main(command.split()) == 0
        return capfd.readouterr().out

    monkeypatch.chdir(tmp_path)
    return run


def test_it_parses_sentences_that_it_has_not_learned(treebank):
    assert las(train(treebank[1::2], tasks=["parser"]), treebank[::2], with_tags=True) > 0.5


def test_tag_noise_helps_with_wrong_tags(treebank):
    def mistagged(sentence):
        upos = [{"NOUN": "ADJ", "VERB": "NOUN"}.get(tag, tag) for tag in sentence.upos]
        return replace(sentence, tags=upos, upos=upos)

    plain, noisy = (train(treebank, tasks=["parser"], parser_tag_noise=x) for x in (0, 0.9))
    gold = list(map(mistagged, treebank))
    assert las(noisy, gold, with_tags=True) > las(plain, gold, with_tags=True) + 0.05


def test_the_seed_decides_the_file(treebank):
    a, b, c = (storage.to_bytes(train(treebank, parser_passes=1, seed=x)) for x in (1, 1, 2))
    assert a == b != c
    assert storage.to_bytes(storage.from_bytes(a, "The model")) == a


def test_adapting_learns_a_new_relation_and_keeps_the_rest(small, treebank):
    renamed = [
        replace(one, deprels=[{"obj": "obj:thing"}.get(x, x) for x in one.deprels])
        for one in treebank
    ]
    with pytest.warns(match="obj:thing"):
        adapted = train(renamed[::2], base=small, tasks=["parser"])
    assert any("obj:thing" in one.deprels for one in labelled(adapted, renamed[1::2]))
    assert las(adapted, renamed[1::2]) > 0.75


def test_relations_of_another_scheme_are_learned_as_they_are(treebank):
    for one in treebank:
        one.deprels = [f"k-{name}" for name in one.deprels]
    assert las(train(treebank, parser_passes=30), treebank) > 0.85


def test_heads_may_be_missing_and_so_may_tags(treebank):
    bare = [Sentence(x.words, heads=[None, *x.heads[1:]], deprels=x.deprels) for x in treebank]
    model = train(bare, parser_passes=60)
    assert list(model) == ["parser"]
    assert las(model, treebank) > 0.7


@pytest.mark.parametrize("is_strict", [False, True])
def test_a_treebanks_habit_overrules_a_rule_unless_trees_are_strict(is_strict):
    words, upos = ["घर", "बेचा", "गया", "है"], ["NOUN", "VERB", "AUX", "AUX"]
    old = Sentence(words, upos=upos, heads=[2, 0, 2, 3], deprels=["nsubj", "root", "aux", "aux"])
    assert (las(train([old] * 30, strict_trees=is_strict), [old]) == 1) != is_strict


def test_a_head_outside_its_sentence_is_refused():
    with pytest.raises(IndicHmmError, match="head 7"):
        train([Sentence(["a", "b"], heads=[7, 0])])


@pytest.mark.parametrize("name", ["gates", "moves", "relations", "states", "classes", "words"])
def test_weights_that_do_not_fit_are_refused(small, name):
    model = storage.load(small)
    meta, arrays = model["parser"].to_parts()
    with pytest.raises(ValueError, match=r"fit|weights"):
        Parser.from_parts(meta, arrays | {name: arrays[name][:-1]}, model.text_keys)


@pytest.mark.parametrize("file", ["train.conllu", "train.spacy"])
def test_the_scores_are_those_of_uds_scorer(run, treebank, file):
    corpus.write(treebank[::2], file)
    treebank[1].deprels[0] += ":pass"
    corpus.write(treebank[1::2], "gold.conllu")
    run(f"train {file} -o my.hmm")
    run("tag -m my.hmm gold.conllu --tasks tagger,parser -o found.conllu")
    theirs = evaluate(*map(load_conllu_file, ("gold.conllu", "found.conllu")))
    for system in "-m my.hmm", "--predicted found.conllu":
        ours = json.loads(run(f"evaluate gold.conllu {system} --json"))
        assert ours["heads"]["uas"] == pytest.approx(theirs["UAS"].f1)
        assert ours["relations"]["las"] == pytest.approx(theirs["LAS"].f1)
    assert 0.2 < theirs["LAS"].f1 < theirs["UAS"].f1 < 1


def test_tagging_a_treebank_keeps_its_trees_even_with_gaps(run, small, treebank):
    words = treebank[0].words
    odd = Sentence(words, heads=[0, 1, None, 1, 1, 1], deprels=["root", "x", None, "y", None, "z"])
    corpus.write([odd, Sentence(words)], "in.conllu")
    for model in small, "auto":
        kept, new = corpus.read_string(run(f"tag -m {model} in.conllu"))
        assert (kept.heads, kept.deprels) == (odd.heads, odd.deprels)
        assert new.is_tree()


def test_it_learns_from_projected_trees(run):
    pairs = [("Ram", "राम", "tea", "चाय"), ("Sita", "सीता", "milk", "दूध")] * 10
    tree = {"heads": [2, 0, 2], "deprels": ["nsubj", "root", "obj"]}
    english = [
        Sentence([a, "drank", b], upos=["PROPN", "VERB", "NOUN"], **tree) for a, _, b, _ in pairs
    ]
    corpus.write(english, "en.conllu")
    Path("hi.txt").write_text("".join(f"{a} ने {b} पी ।\n" for _, a, _, b in pairs), "utf-8")
    Path("links.txt").write_text("0-0 1-3 2-2\n" * len(pairs), "utf-8")
    run("project en.conllu hi.txt links.txt -o hi.conllu")
    run("train hi.conllu -o my.hmm")
    [found] = labelled(storage.load("my.hmm"), [Sentence(["सीता", "ने", "चाय", "पी", "।"])])
    assert found.heads == [4, 1, 4, 0, 4]
    assert found.deprels == ["nsubj", "case", "obj", "root", "punct"]


def test_a_teacher_passes_on_trees(transformer, teacher_cache):
    def sentence(word):
        return Sentence([word, "runs", "."], heads=[2, 0, 2], deprels=["nsubj", "root", "punct"])

    text = [[a + b, "runs", "."] for a in "abc" for b in "xyz"]
    own = [sentence(word) for word in ["al", "bo", "cy"] * 20]
    model = train(own, teacher=transformer, unlabelled=text, teacher_rate=0.003)
    assert model.card["trained_on"]["model-labelled tokens"] == 27
    assert las(model, [sentence("ax")]) == 1
    taught = raw_text.taught(transformer, own, text, {"teacher_rate": 0.003})
    assert taught == [sentence(words[0]) for words in text]


def test_a_teacher_completes_a_tree_and_keeps_the_heads_that_are_given():
    distances = np.array([[1], [0], [-1]]).astype(np.uint16)
    assert HeadTargets([]).read(distances, [[3, None, None]]) == [3, 0, 2]
