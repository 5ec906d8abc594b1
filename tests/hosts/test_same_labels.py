"""spaCy, NLTK and the command line give the same labels, whichever layers they are given."""

import json
from dataclasses import replace
from itertools import combinations

import pytest
import spacy
from spacy.tokens import Doc

import spacy_indic_hmm
from nltk_ext import HMMChunker, HMMTagger, LanguageTagger, tree_to_labels
from spacy_indic_hmm.cli.main import main
from spacy_indic_hmm.corpus import LAYERS, Sentence, read, write
from spacy_indic_hmm.corpus.docs import OneDocReader, to_doc
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.tasks import LanguageIdentifier

# Model-labelled. Some labels are odd on purpose, and some missing, so that giving them shows.
GIVEN = {
    "hi_en": Sentence(
        ["main", "road", "par", "naya", "phone", "mila", "!"],
        tags=["PRP", "NN", "PSP", "JJ", "NN", "VM", "SYM"],
        upos=["PRON", "NOUN", "ADP", "ADJ", "NOUN", "VERB", "PUNCT"],
        langs=["en", None, "hi", "hi", "hi", None, "univ"],
    ),
    "hi": Sentence(
        ["आम", "आदमी", "ने", "सोना", "खरीदा", "।"],
        tags=["NN", "NN", "PSP", "VM", "VM", "SYM"],
        upos=["NOUN", "NOUN", "ADP", "VERB", "VERB", "PUNCT"],
    ),
}
LAYER_SETS = [set(some) for n in range(4) for some in combinations(["langs", "tags", "upos"], n)]
WRITES = {"langid": ["langs"], "tagger": ["tags", "upos"], "chunker": ["chunks"]}


@pytest.fixture(scope="module")
def pipelines():
    return {name: spacy_indic_hmm.load(name, overwrite=False) for name in GIVEN}


def by_cli(name, tasks, sentence, folder):
    write([sentence], folder / "in.jsonl")
    flags = ["-m", name, "--tasks", ",".join(tasks), "--keep-tags", "-o", str(folder / "out.jsonl")]
    return (
        None
        if main(["tag", str(folder / "in.jsonl"), *flags])
        else next(read(folder / "out.jsonl"))
    )


def by_spacy(nlp, tasks, sentence):
    doc = to_doc(sentence, nlp.vocab)
    for token in () if sentence.tags else doc:
        token.tag_ = ""
    try:
        for task in tasks:
            nlp.get_pipe(f"hmm_{task}")(doc)
    except IndicHmmError:
        return None
    return Sentence(
        sentence.words,
        **{x: LAYERS[x].read_from(OneDocReader(doc, {})) for t in tasks for x in WRITES[t]},
    )


def by_nltk(name, task, sentence):
    """Its taggers take no labels of their own layer, and its chunker one tag a word."""
    if task == "chunker":
        tags = (
            sentence.upos if name == "hi_en" and sentence.upos else sentence.tags or sentence.upos
        )
        return tree_to_labels(HMMChunker.load(name).parse(zip(sentence.words, tags, strict=True)))
    if task == "tagger" and not sentence.tags and not sentence.upos:
        return [tag for _, tag in HMMTagger.load(name).tag(sentence.words, None, sentence.langs)]
    if task == "langid" and not sentence.langs:
        return [language for _, language in LanguageTagger.load(name).tag(sentence.words)]
    return None


@pytest.mark.parametrize("layers", LAYER_SETS, ids=lambda layers: "+".join(sorted(layers)))
@pytest.mark.parametrize(
    ("name", "tasks"),
    [
        *(("hi_en", [task]) for task in WRITES),
        ("hi_en", list(WRITES)),
        *(("hi", tasks) for tasks in (["tagger"], ["chunker"], ["tagger", "chunker"])),
    ],
    ids=str,
)
def test_every_task_from_every_set_of_layers(pipelines, name, tasks, layers, tmp_path):
    sentence = replace(GIVEN[name], **dict.fromkeys({"langs", "tags", "upos"} - layers))
    cli, doc = by_cli(name, tasks, sentence, tmp_path), by_spacy(pipelines[name], tasks, sentence)
    lacks_tags = tasks == ["chunker"] and ("upos" if name == "hi_en" else "tags") not in layers
    assert (cli is None, doc is None) == (lacks_tags, lacks_tags)
    if lacks_tags:
        return
    assert doc.layers() == {layer: cli.get(layer) for layer in doc.layers()}
    if len(tasks) == 1 and (labels := by_nltk(name, tasks[0], sentence)):
        assert labels == cli.get(WRITES[tasks[0]][0])


def test_languages_are_decoded_once(monkeypatch, capfd):
    calls, constraints = [], LanguageIdentifier.constraints
    monkeypatch.setattr(
        LanguageIdentifier, "constraints", lambda *a: calls.append(1) or constraints(*a)
    )
    assert spacy_indic_hmm.load("hi_en")("phone mast hai")[1].pos_ == "ADJ"
    assert main(["tag", "-m", "hi_en", "--text", "phone mast hai", "--to", "jsonl"]) == 0
    assert json.loads(capfd.readouterr().out)["langs"] == ["en", "hi", "hi"]
    assert len(calls) == 2


def test_a_saved_pipeline_holds_the_identifier_once(tmp_path):
    nlp = spacy_indic_hmm.load("hi_en")
    nlp.to_disk(tmp_path)
    files = sorted(tmp_path.glob("*/model.hmm"))
    assert [list(storage.describe(f)["tasks"]) for f in files] == [
        ["chunker"],
        ["langid"],
        ["lemmatizer"],
        ["ner"],
        ["parser"],
        ["tagger"],
    ]
    tags = [token.tag_ for token in nlp("main road par hai")]
    for exclude in [], ["hmm_langid"]:
        doc = spacy.load(tmp_path, exclude=exclude)("main road par hai")
        assert [token.tag_ for token in doc] == tags
    assert [tag for _, tag in HMMTagger.load(files[5]).tag([t.text for t in doc])] == tags
    files[1].unlink()
    with pytest.raises(IndicHmmError, match="whole folder"):
        HMMTagger.load(files[5])


@pytest.mark.parametrize("order", [["hmm_tagger", "hmm_langid"], ["other", "hmm_tagger"]])
def test_a_tagger_keeps_its_identifier_unless_an_earlier_component_has_the_same(order, tmp_path):
    nlp = spacy.blank("xx")
    for name in order:
        config = {"pretrained": "te_en"} if name == "other" else {}
        nlp.add_pipe("hmm_langid" if name == "other" else name, name, config=config)
    for _ in range(2):
        nlp.to_disk(tmp_path)
    assert list(storage.describe(tmp_path / "hmm_tagger/model.hmm")["tasks"]) == [
        "langid",
        "tagger",
    ]
    assert spacy.load(tmp_path)(Doc(nlp.vocab, ["phone"]))[0].pos_ == "NOUN"
