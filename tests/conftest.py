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
_INFLECTED = """
लड़का/NOUN/लड़का/ms आया/VERB/आना/vm ।/PUNCT/।/_
लड़के/NOUN/लड़का/mp आए/VERB/आना/vp ।/PUNCT/।/_
लड़के/NOUN/लड़का/mo ने/ADP/ने/_ खाया/VERB/खाना/vm ।/PUNCT/।/_
कमरे/NOUN/कमरा/mo में/ADP/में/_ खाना/NOUN/खाना/ms बनाया/VERB/बनाना/vm ।/PUNCT/।/_
घोड़े/NOUN/घोड़ा/mo की/ADP/का/_ बातें/NOUN/बात/fp की/VERB/करना/vf ।/PUNCT/।/_
किताबें/NOUN/किताब/fp और/CCONJ/और/_ रातें/NOUN/रात/fp आईं/VERB/आना/vf ।/PUNCT/।/_
"""
_FEATURES = {
    "_": "_",
    "ms": "Case=Nom|Gender=Masc|Number=Sing",
    "mo": "Case=Acc|Gender=Masc|Number=Sing",
    "mp": "Case=Nom|Gender=Masc|Number=Plur",
    "fp": "Case=Nom|Gender=Fem|Number=Plur",
    "vm": "Aspect=Perf|Gender=Masc|Number=Sing|VerbForm=Part",
    "vp": "Aspect=Perf|Gender=Masc|Number=Plur|VerbForm=Part",
    "vf": "Aspect=Perf|Gender=Fem|VerbForm=Part",
}
_NAMED = """
asha/B-PER rao/I-PER ne/O dolo/B-DRUG li/O
pune/B-LOC me/O crocin/B-DRUG milti/O hai/O
ravi/B-PER kal/O navi/B-LOC mumbai/I-LOC gaya/O
kal/O dawa/O nahi/O mili/O
ravi/B-PER asha/B-PER aaye/O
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


@pytest.fixture
def inflected():
    """Six model-labelled Hindi sentences with UPOS, lemmas and features, each a dozen times."""
    sentences = _records(_INFLECTED, "upos", "lemmas", "feats")
    for sentence in sentences:
        sentence.feats = [_FEATURES[code] for code in sentence.feats]
    return sentences


@pytest.fixture
def named():
    """Five model-labelled Hinglish sentences with entities, each a dozen times."""
    return _records(_NAMED, "entities")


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
