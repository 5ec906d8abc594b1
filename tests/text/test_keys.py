"""Each version of the text keys, and the models that name it."""

from pathlib import Path

import pytest
from helpers import predicted
from hypothesis import given
from hypothesis import strategies as st

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.estimators.features.attributes import describer
from spacy_indic_hmm.estimators.hashing.keys import hash_text
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.text.keys import LATEST, VERSIONS
from spacy_indic_hmm.text.variants import VARIANTS

FORMATS = Path(__file__).parents[1] / "tasks" / "formats"
SAME = [
    *map(str.split, ["ठण्डा ठंडा", "हिन्दी हिंदी", "सम्बन्ध संबंध", "गङ्गा गंगा", "पञ्च पंच"]),
    *map(str.split, ["अत: अतः", "दु:ख दुःख", "দু:খ দুঃখ", "ಅಙ್ಕ ಅಂಕ", "અન્ત અંત", "अॅप ॲप"]),
    ["പാല്\u200d", "പാൽ"],
    ["അവന്\u200d", "അവൻ"],
    ["হঠাত্\u200d", "হঠাৎ"],
    ["\u0905\u093eप", "आप"],
    ["\u0643\u064aا", "\u06a9\u06ccا"],
]
DIFFERENT = ["अन्न अंन", "जन्म जंम", "तुम्हारा तुंहारा", "അവന് അവൻ", "10: 10ः", "कन्या कंया"]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_a_new_model_knows_a_word_in_its_other_spelling(one, other, method):
    assert VERSIONS[1].fold(one) != VERSIONS[1].fold(other)
    assert LATEST.normalize(one) == LATEST.normalize(other)
    model = train([Sentence([one], ["A"]), Sentence([one * 2], ["B"])] * 3, method=method)
    model = storage.from_bytes(storage.to_bytes(model))
    assert model["tagger"].knows([other]) == [True]
    assert predicted(model, "tags", [[other]]) == [["A"]]


@pytest.mark.parametrize("pair", DIFFERENT)
def test_different_words_stay_apart(pair):
    assert len(set(map(LATEST.normalize, pair.split()))) == 2


@given(st.lists(st.sampled_from([*VARIANTS, *"कतं्ा:\u200d\u093c"]), min_size=1, max_size=4))
def test_the_compiled_shortcut_folds_as_each_version_does(pieces):
    word = "क" + "".join(pieces)
    for keys in VERSIONS.values():
        assert describer(keys).word_keys([word]).tolist() == [hash_text(keys.fold(word))]


def test_an_old_model_keeps_its_keys_when_adapted_and_saved():
    base = storage.load(FORMATS / "2-discriminative.hmm")
    tag = base["tagger"].labels[0]
    adapted = train([Sentence(["ठंडा"], [tag])] * 3, base=base)
    model = storage.from_bytes(storage.to_bytes(adapted))
    assert model.text_keys.version == 1
    assert model["tagger"].knows(["ठंडा", "ठण्डा"]) == [True, False]
