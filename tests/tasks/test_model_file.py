import io
import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest

from spacy_indic_hmm import archive
from spacy_indic_hmm.archive import ModelFileError
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train

FORMATS = Path(__file__).parent / "formats"


def labelled(model, sentences):
    fresh = [Sentence(sentence.words) for sentence in sentences]
    model.with_options(confidence=True).label(fresh)
    return fresh


def rewritten(content, change):
    """A model file after `change(index, members)`."""
    with zipfile.ZipFile(io.BytesIO(content)) as bundle:
        members = {name: bundle.read(name) for name in bundle.namelist()}
    index = json.loads(members["model.json"])
    change(index, members)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as bundle:
        for name, data in (members | {"model.json": json.dumps(index)}).items():
            bundle.writestr(name, data)
    return file.getvalue()


@pytest.fixture
def content(toy):
    return storage.to_bytes(train(toy))


def test_a_saved_model_gives_the_same_labels(toy, mixed, method, tmp_path):
    for corpus in (toy, mixed):
        model = train(corpus, method=method)
        storage.save(model, tmp_path / "my.hmm")
        for copy in (storage.load(tmp_path / "my.hmm"), pickle.loads(pickle.dumps(model))):
            assert labelled(copy, toy[:5] + mixed[:3]) == labelled(model, toy[:5] + mixed[:3])
            assert copy.card == model.card


@pytest.mark.parametrize(
    "name",
    [
        "1-discriminative",
        "1-generative",
        "1-conditional",
        "2-discriminative",
        "2-keys-2",
        "2-morphology-and-entities",
        "2-adapted",
        "3-through-a-transliterator",
        "3-parser",
    ],
)
def test_every_released_format_opens_with_its_labels(name):
    expected = json.loads((FORMATS / f"{name}.json").read_text(encoding="utf-8"))
    found = labelled(
        storage.load(FORMATS / f"{name}.hmm"), [Sentence(e["words"]) for e in expected]
    )
    for sentence, wanted in zip(found, expected, strict=True):
        assert sentence.confidence == pytest.approx(wanted.pop("confidence"), abs=1e-3)
        assert {layer: getattr(sentence, layer) for layer in wanted} == wanted


def test_a_missing_model_lists_the_bundled_ones(tmp_path):
    for name in ("hindi", tmp_path, tmp_path / "none.hmm"):
        with pytest.raises(FileNotFoundError, match=r"hi, hi_en, .*indic-hmm train"):
            storage.load(name)


def test_a_truncated_or_foreign_file_is_named(content):
    for broken in (
        b"",
        content[:40],
        content[:-30],
        pickle.dumps({}),
        content[:99] + content[140:],
    ):
        with pytest.raises(ModelFileError, match="truncated, damaged or not a model"):
            storage.from_bytes(broken)


@pytest.mark.parametrize(
    "change",
    [
        lambda index, _: index.update(format=storage.FORMAT + 1),
        lambda index, _: index["meta"]["versions"].update(hash=9),
    ],
)
def test_a_newer_file_asks_for_an_upgrade(content, change):
    with pytest.raises(ModelFileError, match="Upgrade"):
        storage.from_bytes(rewritten(content, change))


def test_a_task_with_strange_columns_is_refused(content):
    def change(index, _):
        index["meta"]["tasks"]["chunker"]["columns"] = ["tag", "lang"]

    with pytest.raises(ModelFileError, match="columns"):
        storage.from_bytes(rewritten(content, change))


def test_an_array_of_objects_is_never_unpickled(content):
    def change(index, members):
        index["arrays"]["fingerprints"] = ["|O", [1]]
        members["fingerprints"] = pickle.dumps(print)

    with pytest.raises(ModelFileError, match="unknown array type"):
        storage.from_bytes(rewritten(content, change))


def test_arrays_that_do_not_fit_each_other_are_refused(toy, method):
    content = storage.to_bytes(train(toy, method=method))
    with zipfile.ZipFile(io.BytesIO(content)) as bundle:
        layout = json.loads(bundle.read("model.json"))["arrays"]
    for name, (dtype, shape) in layout.items():

        def drop_a_row(index, members, name=name, dtype=dtype, shape=shape):
            shorter = np.frombuffer(members[name], dtype).reshape(shape)[1:]
            index["arrays"][name], members[name] = [dtype, shorter.shape], shorter.tobytes()

        if shape[0] and name != "fingerprints":
            with pytest.raises(ModelFileError):
                storage.from_bytes(rewritten(content, drop_a_row))


def test_a_file_that_unpacks_past_the_limit_is_refused(content, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(ModelFileError, match="too large"):
        storage.from_bytes(content)


def test_an_interrupted_save_leaves_the_old_file_whole(toy, tmp_path, monkeypatch):
    path = tmp_path / "my.hmm"
    path.write_bytes(b"old")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        storage.save(train(toy), path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_model_knows_its_training_sentences(toy):
    assert train(toy[:2]).seen(toy[:5]) == 2
