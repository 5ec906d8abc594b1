import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from spacy_indic_hmm.corpus import Sentence

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora, which is not part of the repository."""
    folder = os.environ.get("INDIC_HMM_CORPORA")
    if not folder:
        pytest.skip("needs the public corpora: set INDIC_HMM_CORPORA (docs/development.md)")
    return Path(folder).resolve(strict=True)


@pytest.fixture(scope="session")
def cli():
    """Run `indic-hmm` in a process of its own. With `ok=False` it must fail, and cleanly."""

    def run(*args, stdin="", ok=True, **options):
        command = [sys.executable, "-m", "spacy_indic_hmm", *map(str, args)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode == 0) == ok, done.stderr
        return done

    return run


_TOY = """
राम/NNP/B-NP घर/NN/B-NP गया/VM/B-VGF ।/SYM/B-BLK
सीता/NNP/B-NP ने/PSP/I-NP नया/JJ/B-NP फ़ोन/NN/I-NP लिया/VM/B-VGF ।/SYM/B-BLK
वह/PRP/B-NP 12/QC/B-NP दिन/NN/I-NP में/PSP/I-NP सो/VM/B-VGF गया/VAUX/I-VGF ।/SYM/B-BLK
राम/NNP/B-NP का/PSP/I-NP बेटा/NN/B-NP आम/NN/B-NP खाता/VM/B-VGF है/VAUX/I-VGF ।/SYM/B-BLK
आम/JJ/B-NP आदमी/NN/I-NP और/CC/B-CCP नेता/NN/B-NP आए/VM/B-VGF ।/SYM/B-BLK
"""
_MIXED = """
main/hi/PRON to/hi/PART ghar/hi/NOUN gaya/hi/VERB
I/en/PRON want/en/VERB to/en/PART go/en/VERB
the/en/DET main/en/ADJ road/en/NOUN nahi/hi/PART mila/hi/VERB !/univ/PUNCT
"""


def _records(text, *layers):
    rows = [[token.split("/") for token in line.split()] for line in text.strip().splitlines()]
    columns = [map(list, zip(*row, strict=True)) for row in rows * 12]
    return [Sentence(**dict(zip(("words", *layers), one, strict=True))) for one in columns]


@pytest.fixture
def toy():
    """Five model-labelled Hindi sentences with tags and chunks, each a dozen times."""
    return _records(_TOY, "tags", "chunks")


@pytest.fixture
def mixed():
    """Three model-labelled Hinglish sentences with languages and tags, each a dozen times."""
    return _records(_MIXED, "langs", "tags")


@pytest.fixture(params=["discriminative", "generative", "conditional"])
def method(request):
    return request.param


@pytest.fixture(scope="session")
def transformer(tmp_path_factory):
    """The folder of a tiny untrained BERT, whose pieces are letters."""
    torch = pytest.importorskip("torch")
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = "abcdefghijklmnopqrstuvwxyz."
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{x}" for x in letters)]
    folder = tmp_path_factory.mktemp("transformers") / "tiny-bert"
    BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = BertConfig(
        vocab_size=len(pieces), num_hidden_layers=2, max_position_embeddings=64, **sizes
    )
    BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture
def teacher_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("INDIC_HMM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
