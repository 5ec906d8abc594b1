"""The guide in docs/development.md, followed to the letter."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import pytest
import spacy
from spacy.training import Example

from nltk_ext import HMMTagger
from nltk_ext.sequence import SequenceTagger
from spacy_indic_hmm.cli.main import main
from spacy_indic_hmm.corpus import LAYERS, SpanLayer, read, register_layer
from spacy_indic_hmm.corpus.docs import to_doc, token_values
from spacy_indic_hmm.estimators.options import Options, TypedOptions, option
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.pipeline.component import Component
from spacy_indic_hmm.tasks import TASKS, SequenceTask, register_task

GUIDE = Path(__file__).parents[2] / "docs" / "development.md"
ROWS = [
    (["phone", "mast", "hai"], ["NOUN", "ADJ", "AUX"], ["none", "praise", "none"]),
    (["bekar", "battery"], ["ADJ", "NOUN"], ["blame", "none"]),
]
WORDS, MOODS = ["battery", "mast", "hai"], ["none", "praise", "none"]


@pytest.fixture(autouse=True)
def mood_task(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = [(registry, dict(registry)) for registry in (LAYERS, TASKS)]
    [code] = re.findall(r"```py\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    exec(code, {})
    save("train.jsonl", [{"words": w, "tags": t, "moods": m} for w, t, m in ROWS * 10])
    yield TASKS["mood"]
    for registry, entries in before:
        registry.clear()
        registry.update(entries)


@pytest.fixture
def run(capfd):
    def run(command, *more):
        assert main([*command.split(), *more]) == 0
        return capfd.readouterr().out

    return run


def save(name, records):
    Path(name).write_text("\n".join(map(json.dumps, records)))


def test_it_trains_saves_loads_is_written_and_is_scored(run):
    run("train train.jsonl -o my.hmm")
    assert list(storage.load("my.hmm")) == ["tagger", "mood"]
    record = json.loads(run("tag -m my.hmm --to jsonl --text", " ".join(WORDS)))
    assert (record["tags"], record["moods"]) == (["NOUN", "ADJ", "AUX"], MOODS)
    save("test.jsonl", [{"words": WORDS, "moods": ["none", "blame", "none"]}])
    assert json.loads(run("evaluate -m my.hmm test.jsonl --json"))["moods"]["accuracy"] == 2 / 3
    assert "blame" in run("models my.hmm")


@pytest.mark.parametrize("suffix", ["conllu", "csv", "tsv", "spacy"])
def test_its_layer_survives_other_formats(run, suffix):
    run(f"convert train.jsonl -o other.{suffix}")
    assert [s.get("moods") for s in read(f"other.{suffix}")] == [m for _, _, m in ROWS * 10]


def test_it_joins_a_bundled_model(run):
    run("train train.jsonl --base hi_en --tasks mood -o my.hmm")
    record = json.loads(run("tag -m my.hmm --to jsonl --text", " ".join(WORDS)))
    assert (record["langs"][2], record["chunks"][0], record["moods"]) == ("hi", "B-NP", MOODS)


def test_each_host_needs_only_a_thin_class(run, mood_task):
    class MoodTagger(SequenceTagger):
        task = mood_task

    class MoodPipe(Component):
        task = mood_task

    run("train train.jsonl -o my.hmm")
    assert MoodTagger.load("my.hmm").tag(WORDS) == list(zip(WORDS, MOODS, strict=True))
    nlp = spacy.blank("xx")
    pipe, docs = MoodPipe(nlp, "mood"), [to_doc(s, nlp.vocab) for s in read("train.jsonl")]
    pipe.initialize(lambda: [Example(doc, doc) for doc in docs])
    assert token_values(pipe(nlp(" ".join(WORDS))), "mood") == MOODS


def test_a_recipe_builds_it(run):
    Path("my.toml").write_text("""
        language = "xx"
        description = "Moods."
        data = [{ parts = ["own/all"], tasks = ["mood"] }]
        test = [{ name = "own", parts = ["own/test"], measures = ["moods"] }]
        [corpora.own]
        name = "Own"
        makers = "us"
        licence = "MIT"
        terms = "open"
        parts.all = ["train.jsonl"]
        parts.test = ["test.jsonl"]
    """)
    save("test.jsonl", [{"words": WORDS, "moods": MOODS}])
    assert "100.00  moods" in run("build my.toml --corpora . -o .")


def test_a_task_of_spans_with_an_option_of_its_own(run):
    @dataclass(frozen=True)
    class Depth(TypedOptions):
        depth: int = option(1, "how deep to look", within=(1, 3))

    register_layer(SpanLayer("topics", "topic", "topics", "Topic", "topics"))
    depths = []

    @register_task
    class TopicFinder(SequenceTask):
        name, layer, options = "topic", "topics", (Options, Depth)

        @classmethod
        def train(cls, training_set, base):
            depths.append(Depth().updated(training_set.options).depth)
            return super().train(training_set, base)

    save("topics.jsonl", [{"words": ["naya", "phone", "lo"], "topics": ["B-X", "I-X", "O"]}] * 9)
    run("train topics.jsonl --depth 2 -o my.hmm")
    assert depths == [2]
    assert json.loads(run("evaluate -m my.hmm topics.jsonl --json"))["topics"]["f1"] == 1


def test_a_release_without_the_task_says_so(run):
    run("train train.jsonl -o my.hmm")
    del TASKS["mood"]
    with pytest.raises(ValueError, match="Upgrade"):
        HMMTagger.load("my.hmm")
