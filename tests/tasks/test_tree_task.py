"""A task that writes two layers, heads and relations, needs no code outside its own class."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_indic_hmm import corpus
from spacy_indic_hmm.cli.main import main
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.docs import to_doc
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.model import raw_text, storage
from spacy_indic_hmm.pipeline.component import Component
from spacy_indic_hmm.tasks import TASKS, Task, register_task


@dataclass(eq=False)
class ToyParser(Task):
    """Hangs every word on the first verb, by the commonest relation of the word's UPOS."""

    name, requires, writes = "toy", ("upos",), ("heads", "deprels")

    relations: dict

    @classmethod
    def train(cls, training_set, base):
        rows = (zip(s.upos or s.tags, s.deprels, strict=True) for s in training_set.sentences)
        pairs = Counter(pair for row in rows for pair in row)
        return cls(dict(pair for pair, _ in reversed(pairs.most_common())))

    def predict(self, batch):
        rows = batch.rows("upos") if "upos" in batch.found else batch.given_rows("upos")
        heads, relations = [], []
        for row in rows:
            root = row.index("VERB") if "VERB" in row else 0
            heads.append([0 if i == root else root + 1 for i in range(len(row))])
            relations.append([self.relations.get(upos, "dep") for upos in row])
            relations[-1][root] = "root"
        batch.found.update(heads=Column.of_rows(heads), deprels=Column.of_rows(relations))

    def to_parts(self):
        return {"labels": self.labels, "options": {}, "relations": self.relations}, {}

    @classmethod
    def from_parts(cls, meta, arrays, keys):
        return cls(meta["relations"])

    @property
    def labels(self):
        return tuple(sorted(self.relations.values()))


class ToyPipe(Component):
    task = ToyParser


@Language.factory("toy_parser", default_config={"pretrained": None})
def make_toy_parser(nlp, name, pretrained):
    return ToyPipe(nlp, name, pretrained=pretrained)


WORDS, UPOS = ["वह", "किताब", "पढ़ता", "है", "।"], ["PRON", "NOUN", "VERB", "AUX", "PUNCT"]
HEADS, RELATIONS = [3, 3, 0, 3, 3], ["nsubj", "obj", "root", "aux", "punct"]
TREE = Sentence(WORDS, upos=UPOS, heads=HEADS, deprels=RELATIONS)
TEXT = "वह किताब पढ़ता है।"


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    def run(command, *more):
        assert main([*command.split(), *more]) == 0
        return capfd.readouterr().out

    monkeypatch.chdir(tmp_path)
    register_task(ToyParser)
    corpus.write([TREE] * 10, "train.conllu")
    run("train train.conllu --tasks tagger,toy -o my.hmm")
    yield run
    del TASKS["toy"]


def test_it_trains_saves_and_tags_to_conllu(run):
    assert list(storage.load("my.hmm")) == ["tagger", "toy"]
    for tasks in ([], ["--tasks", "toy"]):
        [found] = corpus.read_string(run("tag -m my.hmm --to conllu --text", TEXT, *tasks))
        assert (found.heads, found.deprels) == (HEADS, RELATIONS)


def test_evaluate_gives_attachment_scores(run):
    # One head and one other relation differ. A subtype is no difference.
    gold = ["nsubj:pass", "iobj", "root", "aux", "punct"]
    corpus.write([Sentence(WORDS, upos=UPOS, heads=[3, 3, 0, 3, 4], deprels=gold)], "gold.conllu")
    corpus.write([TREE], "theirs.conllu")
    for system in ("-m my.hmm", "--predicted theirs.conllu"):
        scores = json.loads(run(f"evaluate gold.conllu --json {system}"))
        assert (scores["heads"]["uas"], scores["heads"]["support"]) == (4 / 5, 5)
        assert scores["relations"]["las"] == 3 / 5
        punct = {"precision": 0, "recall": 0, "f1": 0, "support": 1}
        assert scores["relations"]["labels"]["punct"] == punct
    text = run("evaluate gold.conllu -m my.hmm --predicted gold.conllu --html page.html")
    assert all(x in text for x in ("UAS", "LAS", "Relations from gold tags", "punct (wrong head)"))
    assert "LAS" in Path("page.html").read_text("utf-8")


def test_a_wrong_root_is_an_error(run):
    wrong = Sentence(WORDS[:2], upos=UPOS[:2], heads=[2, 0], deprels=["nsubj", "root"])
    corpus.write([wrong], "gold.conllu")
    assert json.loads(run("evaluate gold.conllu -m my.hmm --json"))["heads"]["uas"] == 0


def arcs(doc):
    return [(token.head.i, token.dep_) for token in doc]


def test_it_runs_in_spacy(run):
    nlp = spacy.blank("hi")
    nlp.add_pipe("hmm_tagger", config={"pretrained": "my.hmm"})
    nlp.add_pipe("toy_parser", config={"pretrained": "my.hmm"})
    nlp.to_disk("pipeline")
    first = [(2, "nsubj"), (2, "obj"), (2, "ROOT"), (2, "aux"), (2, "punct")]
    second = [(8, "nsubj"), (5, "dep"), (8, "obj"), (8, "ROOT"), (8, "aux"), (8, "punct")]
    for pipeline in (nlp, spacy.load("pipeline")):
        text = f"{TEXT} वह  किताब पढ़ता है।"
        for doc in (pipeline(text), list(pipeline.pipe(["", " ", TEXT, text]))[-1]):
            assert arcs(doc) == first + second
            assert [sentence.root.i for sentence in doc.sents] == [2, 8]


def test_it_trains_in_spacy_and_gets_tags_from_a_bundled_model(run):
    nlp = spacy.blank("hi")
    parser, gold = nlp.add_pipe("toy_parser"), to_doc(TREE, nlp.vocab)
    parser.initialize(lambda: [Example(gold, gold)])
    assert arcs(nlp(Doc(nlp.vocab, WORDS))) == arcs(gold)


def test_a_teacher_is_asked_for_its_trees_but_not_for_lemmas(run):
    layers = raw_text.teachable_layers(["tagger", "lemmatizer", "toy"])
    assert set(layers) == {"tags", "upos", "heads", "deprels"}
