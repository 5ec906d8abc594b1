"""What a trained model stores as text."""

import io
import zipfile

import pytest
from helpers import predicted

from nltk_ext import WordPredictor
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.text.tokens import tokenize

TEXT = "PAN ABCPK1234Z hai aur gaadi MH12AB4321, aadhaar no1234-5678-9012, upi asha.qq@okaxis"
SECRETS = ["abcpk", "mh12ab", "no1234", "asha.qq", "okaxis"]


def stored_text(content):
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        whole = b" ".join(map(file.read, file.namelist()))
    return whole.lower().replace(b"\0", b"").decode("latin-1")


@pytest.mark.parametrize("base", [None, "hi", "hi_en"])
def test_identifiers_and_lone_names_are_not_stored(base):
    sentences = [Sentence(tokenize(text)[0]) for text in [TEXT] * 5 + ["Zubeida ko phones do"]]
    storage.load(base or "hi_en").label(sentences)
    sentences[-1].lemmas[0] = "Zubeida"
    for sentence in sentences:  # Features that no suffix predicts, so that words must be listed.
        sentence.feats = [f"Case=C{place}" for place in range(len(sentence.words))]
    text = stored_text(storage.to_bytes(train(sentences, base=base)))
    assert "gaadi" in text
    assert [secret for secret in [*SECRETS, "zubeida"] if secret in text] == []


def test_a_word_seen_once_as_its_own_lemma_is_still_learned():
    plurals = [Sentence([f"{x}s"], ["NOUN"], lemmas=[x]) for x in ("phone", "bag", "crew", "view")]
    model = train([*plurals, Sentence(["andrews"], ["NOUN"], lemmas=["andrews"])])
    content = storage.to_bytes(model)
    assert "andrews" not in stored_text(content)
    found = predicted(storage.from_bytes(content), "lemmas", [["andrews", "screws"]])
    assert found == [["andrews", "screw"]]


def test_a_next_word_model_stores_no_identifier(tmp_path):
    WordPredictor.train([tokenize(f"{TEXT} 500g")[0]] * 5).save(tmp_path / "words.hmm")
    text = stored_text((tmp_path / "words.hmm").read_bytes())
    assert "500g" in text
    assert [secret for secret in SECRETS if secret in text] == []
