"""A transformer that cannot teach is refused, and nothing is saved."""

import json
import shutil

import pytest

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model.training import train

transformers = pytest.importorskip("transformers")
safetensors = pytest.importorskip("safetensors.torch")


def without_tokenizer(folder):
    for path in [*folder.glob("tokenizer*"), *folder.glob("vocab*")]:
        path.unlink()


def with_config(**changes):
    def change(folder):
        path = folder / "config.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | changes))

    return change


def with_weights(change):
    def rewrite(folder):
        path = folder / "model.safetensors"
        weights = safetensors.load(path.read_bytes())
        safetensors.save_file(
            dict(change(*item) for item in weights.items()), path, {"format": "pt"}
        )

    return rewrite


def truncated(folder):
    path = folder / "model.safetensors"
    path.write_bytes(path.read_bytes()[:5000])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (without_tokenizer, "no usable tokenizer"),
        (with_config(vocab_size=20), "no usable tokenizer"),
        (with_config(intermediate_size=64), "not those of its config"),
        (with_weights(lambda name, value: (f"other.{name}", value)), "tensors do not fit"),
        (with_weights(lambda name, value: (name, value * float("nan"))), "not numbers"),
        (truncated, "damaged"),
        (lambda folder: transformers.ViTConfig().save_pretrained(folder), r"architecture \(vit\)"),
        (lambda folder: transformers.T5Config().save_pretrained(folder), r"architecture \(t5\)"),
        (with_config(model_type="novel"), "cannot be loaded"),
    ],
)
def test_it_is_refused_with_the_cause(transformer, teacher_cache, tmp_path, mixed, spoil, message):
    spoil(folder := shutil.copytree(transformer, tmp_path / "copy"))
    with pytest.raises(IndicHmmError, match=message):
        train(mixed, teacher=folder, unlabelled=[["ghar", "gaya"]], method="generative")
