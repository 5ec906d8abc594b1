from dataclasses import replace
from itertools import chain

import pytest
from helpers import predicted
from seqeval.metrics import f1_score as chunk_f1
from sklearn import metrics

from spacy_indic_hmm import corpus
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train


def flat(sentences, layer="tags"):
    return list(chain.from_iterable(getattr(sentence, layer) for sentence in sentences))


def labelled(model, gold):
    found = [Sentence(sentence.words, langs=sentence.langs) for sentence in gold]
    model.label(found)
    return found


@pytest.fixture
def gold(folder):
    return list(corpus.read(folder / "gold.conllu"))


def test_tag_figures_are_scikit_learns(run, gold):
    found = flat(labelled(storage.load("poor.hmm"), gold))
    report = run("evaluate gold.conllu --model poor.hmm --json")["tags"]
    theirs = metrics.classification_report(flat(gold), found, output_dict=True)
    assert 0.5 < report["accuracy"] == pytest.approx(theirs["accuracy"]) != 1
    assert report["macro_f1"] == pytest.approx(theirs["macro avg"]["f1-score"])
    assert report["weighted_f1"] == pytest.approx(theirs["weighted avg"]["f1-score"])
    for tag, ours in report["labels"].items():
        assert list(ours.values()) == pytest.approx(list(theirs[tag].values()))
    top = report["confusions"][0]
    matrix = metrics.confusion_matrix(flat(gold), found, labels=[top["gold"], top["predicted"]])
    assert top["count"] == matrix[0, 1] == max(row["count"] for row in report["confusions"])
    seen = set(flat(list(corpus.read("train.conllu")), "words"))
    triples = zip(flat(gold, "words"), flat(gold), found, strict=True)
    new = [a == b for word, a, b in triples if word not in seen]
    assert report["unknown"] == {"accuracy": sum(new) / len(new), "support": len(new)}


def test_chunks_are_scored_from_words_and_from_gold_tags(run, gold):
    model, wanted = storage.load("good.hmm"), [sentence.chunks for sentence in gold]
    report = run("evaluate gold.conllu --model good.hmm --json")
    from_words = chunk_f1(wanted, [sentence.chunks for sentence in labelled(model, gold)])
    from_tags = chunk_f1(
        wanted, predicted(model, "chunks", [s.words for s in gold], tags=[s.tags for s in gold])
    )
    assert report["chunks"]["f1"] == pytest.approx(from_words)
    assert report["chunks_from_gold_tags"]["f1"] == pytest.approx(from_tags)
    assert from_words < from_tags
    assert report["warnings"] == []


def test_languages_are_scored_from_words_even_when_the_tagger_is_given_them(run, gold, tmp_path):
    wrong = [replace(sentence, langs=["EN"] * len(sentence.words)) for sentence in gold]
    corpus.write(wrong, tmp_path / "wrong.conllu")
    command = "evaluate --model good.hmm --json"
    report = run(command, tmp_path / "wrong.conllu")
    english = flat(gold, "langs").count("en") / len(flat(gold))
    assert report["languages"]["accuracy"] == pytest.approx(english)
    alone = run(f"{command} --languages predicted", tmp_path / "wrong.conllu")
    assert alone["tags"] == run(f"{command} gold.conllu")["tags"] != report["tags"]
    assert (report["given_languages"], alone["given_languages"]) == (True, False)


def test_another_tagset_is_noticed_and_cured(run, gold, tmp_path):
    old = {"PSP": "PREP", "VM": "VFM"}
    path = tmp_path / "old.jsonl"
    corpus.write([Sentence(s.words, [old.get(t, t) for t in s.tags]) for s in gold], path)
    low = run("evaluate --model good.hmm --json", path)["tags"]["accuracy"]
    assert "--tagset iiit" in run.stderr
    cured = run("evaluate --model good.hmm --json --tagset iiit", path)["tags"]["accuracy"]
    assert run.stderr == ""
    assert low < cured == run("evaluate gold.conllu -m good.hmm --json")["tags"]["accuracy"]


def test_upos_is_scored_when_asked_for_or_when_the_other_tags_are_foreign(run, gold, tmp_path):
    asked = run("evaluate gold.conllu --model good.hmm --layer upos --json")["tags"]
    assert set(asked["labels"]) == {"NOUN", "ADJ", "ADP", "VERB"}
    for tags in (lambda s: None, lambda s: [f"x{tag}" for tag in s.upos]):
        corpus.write([replace(s, tags=tags(s)) for s in gold], tmp_path / "ud.conllu")
        assert run("evaluate --model good.hmm --json", tmp_path / "ud.conllu")["tags"] == asked


def test_a_model_that_lacks_some_tags_is_still_scored_on_its_own_tagset(run, gold, tmp_path):
    few = [s.select([i for i, tag in enumerate(s.tags) if tag != "JJ"]) for s in gold]
    storage.save(train(few, tasks=["tagger"], method="generative"), tmp_path / "few.hmm")
    report = run("evaluate train.conllu --json --model", tmp_path / "few.hmm")
    assert report["tags"]["labels"]["JJ"]["recall"] == 0
    assert "Train on sentences with these tags" in run.stderr


def test_overlap_with_training_is_named(run):
    run("evaluate train.conllu --model good.hmm")
    assert "120 of the 120 test sentences also occur in training" in run.stderr
    run("evaluate gold.conllu gold.conllu --folds 2 --split blocks --method generative")
    assert "160 of the 160" in run.stderr


def test_folds_never_see_their_test_sentences(run, gold):
    report = run(
        "evaluate gold.conllu --folds 4 --method generative --ngram 1 --tasks tagger --json"
    )
    for number, fold in enumerate(report["folds"]):
        rest = [sentence for i, sentence in enumerate(gold) if i % 4 != number]
        model = train(rest, tasks=["tagger"], method="generative", ngram=1)
        test = gold[number::4]
        assert fold == {"tags": metrics.accuracy_score(flat(test), flat(labelled(model, test)))}
    assert report["tags"]["support"] == len(flat(gold))
    assert report["tags"]["unknown"]["support"] > 0.9 * len(gold)  # Each has a made-up word.


@pytest.mark.parametrize("format", ["conllu", "slash", "csv"])
def test_a_tools_output_scores_as_its_model_does(run, gold, tmp_path, format):
    found = labelled(storage.load("poor.hmm"), gold)
    joined = [
        Sentence(flat(found[i : i + 2], "words"), flat(found[i : i + 2])) for i in range(0, 80, 2)
    ]
    corpus.write(joined, tmp_path / "out", format)
    report = run(
        "evaluate gold.conllu --json --trained-on train.conllu --predicted", tmp_path / "out"
    )
    assert report["tags"] == run("evaluate gold.conllu --json --model poor.hmm")["tags"]


def test_an_output_is_compared_in_the_layer_that_it_has(run, gold, tmp_path):
    path = tmp_path / "out.txt"
    corpus.write([Sentence(s.words, ["NOUN"] * len(s.words)) for s in gold], path, "slash")
    report = run("evaluate gold.conllu --json --predicted", path)
    assert report["tags"]["accuracy"] == flat(gold).count("NN") / len(flat(gold))
    assert report["warnings"] == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda gold: gold[:-1], "ends before"),
        (lambda gold: gold + gold[:1], "goes on after"),
        (lambda gold: [*gold[:2], Sentence(["और"], ["CC"]), *gold[2:]], "gold sentence 3 has"),
    ],
)
def test_an_output_with_other_words_is_refused(run, gold, tmp_path, change, cause):
    corpus.write(change(gold), tmp_path / "out.conllu")
    assert cause in run("evaluate gold.conllu --predicted", tmp_path / "out.conllu", ok=False)


def test_two_systems_are_compared(run):
    report = run("evaluate gold.conllu --model poor.hmm --model good.hmm --json")
    first, second = (system["tags"]["accuracy"] for system in report["systems"])
    gap = report["comparison"]["tags"]
    assert 0 < gap["low"] < gap["difference"] == pytest.approx(second - first)
    assert gap["p_value"] < 0.01
    assert "paired bootstrap" in run("evaluate gold.conllu -m good.hmm --predicted gold.conllu")


def test_decoding_options_and_word_lists_apply(run, tmp_path):
    (tmp_path / "list.tsv").write_text("घर\tVM\n", encoding="utf-8")
    command = "evaluate gold.conllu --model good.hmm --json"
    usual = run(command)["tags"]["accuracy"]
    assert run(f"{command} --lexicon", tmp_path / "list.tsv")["tags"]["accuracy"] < usual - 0.03
    assert run(f"{command} --decoder astar")["tags"]["accuracy"] == usual


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "Give --model"),
        ("--model good.hmm --folds 5", "--base"),
        ("--folds 1", "two or more"),
        ("--folds 81", "80 sentences"),
        ("--model good.hmm --passes 3", "--passes applies only with --folds"),
        ("--predicted gold.conllu --beam 2", "--beam applies only with --model"),
        ("--model poor.hmm --tasks chunker", "nothing to score"),
        ("--model good.hmm --html gold.conllu", "overwrite"),
        ("--model good.hmm --output good.hmm", "overwrite"),
        ("--model good.hmm --html a --output ./a", "same file"),
    ],
)
def test_misunderstandings_are_named(run, flags, cause):
    assert cause in run(f"evaluate gold.conllu {flags}", ok=False)
