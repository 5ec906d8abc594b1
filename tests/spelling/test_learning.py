"""Training, adapting and saving transliterators."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest

from nltk_ext import Transliterator
from spacy_indic_hmm import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.spelling.ngrams import Ngrams
from spacy_indic_hmm.spelling.pair_files import read_pairs

FROZEN = Path(__file__).parents[1] / "tasks/formats/2-transliterator"
GREEK = {"ka": "κα", "ki": "κι", "ma": "μα", "mi": "μι"}
GREEK |= {"la": "λα", "li": "λι", "to": "το", "no": "νο"}
WORDS = [
    ("".join(word), "".join(map(GREEK.get, word))) for word in itertools.product(GREEK, repeat=3)
]


def test_any_script_is_learned_and_unseen_words_are_spelt(tmp_path):
    Transliterator.train(WORDS[::3]).save(tmp_path / "greek.hmm")
    own = Transliterator.load(tmp_path / "greek.hmm")
    romans, natives = map(list, zip(*WORDS[1::3], strict=True))
    assert own.transliterate_tokens(romans) == natives
    assert own.transliterate_tokens(natives, to="roman") == romans
    assert own.transliterate("zzz, kamila!") == "zzz, καμιλα!"


def test_a_few_pairs_are_enough_to_be_given_back():
    pairs = {"kamal": "कमल", "ghar": "घर", "school": "स्कूल"}
    own = Transliterator.train(pairs)
    assert own.transliterate("kamal ghar school") == "कमल घर स्कूल"
    assert own.transliterate("कमल घर स्कूल", to="roman") == "kamal ghar school"


def test_a_pair_that_cannot_be_learned_is_reported():
    with pytest.warns(IndicHmmWarning, match="Skipped 1 of the pairs.*raha hai"):
        Transliterator.train({"kamal": "कमल", "raha hai": "रहाहै"})


def test_counts_and_text_choose_between_spellings():
    pairs = [*WORDS[::3], ("toto", "τοτο", 9), ("toto", "τωτω", 9), ("totto", "τοτο", 1)]
    own = Transliterator.train(pairs, unlabelled=[["καμα", "τοτο"], ["λιλι", "τωτω"]] * 50)
    assert own.transliterate("kama toto\nlili toto") == "καμα τοτο\nλιλι τωτω"
    assert own.transliterate("τοτο", to="roman") == "toto"


def test_adapting_learns_the_pairs_and_forgets_nothing_else():
    base, text = Transliterator.load("hi"), "usne kaha ki meri behen kal school nhi jayegi"
    own = Transliterator.train([("kamal", "कमाल"), ("xiaomi", "शाओमी")], base="hi")
    assert own.transliterate("kamal\nxiaomi") == "कमाल\nशाओमी"
    assert own.transliterate("शाओमी", to="roman") == "xiaomi"
    assert own.transliterate(text) == base.transliterate(text)
    words = base.model["transliterator"].tables.english
    same = map(str.__eq__, own.transliterate_tokens(words), base.transliterate_tokens(words))
    assert sum(same) > 0.97 * len(words)
    assert (own.card["base"], own.card["licence"]) == ("hi_translit", base.card["licence"])
    assert "scores" not in own.card


@pytest.mark.parametrize(
    ("pairs", "base", "cause"),
    [
        ([], None, "nothing to learn"),
        (WORDS, "hi", "another script"),
        ([("kamal", "lotus")], None, "expected a word"),
        (7, None, "Give a file"),
    ],
)
def test_bad_training_data_is_named(pairs, base, cause):
    with pytest.raises(IndicHmmError, match=cause):
        Transliterator.train(pairs, base=base)


@pytest.mark.parametrize(
    "content",
    [
        "kamal\tकमल\nghar\tघर\n",
        "कमल,kamal,1\r\n\r\nघर,ghar,1",
        "\ufeffroman;हिंदी\n kamal ; कमल\n# a comment\nघर;ghar;\n",
        "English,Hindi\nkamal,कमल\nghar,घर\n",
        "id,Roman,word,meaning\n7,kamal,कमल,lotus\n8,ghar,घर,house\n",
        "kamal कमल\nघर  ghar 1\n",
        '{"kamal": "कमल", "घर": "ghar"}',
    ],
)
def test_a_file_of_pairs_as_people_save_it(content, tmp_path):
    (path := tmp_path / "pairs.txt").write_bytes(content.encode())
    assert list(read_pairs(path)) == [("कमल", "kamal", 1), ("घर", "ghar", 1)]


@pytest.mark.parametrize("row", ["घर", "ghar,घर,house", "घर,गृह"])
@pytest.mark.parametrize("place", [1, 2, 3])
def test_a_bad_row_is_refused_with_its_line(row, place, tmp_path):
    rows = ["kamal,कमल", "kal,कल"]
    rows.insert(place - 1, row)
    (path := tmp_path / "pairs.csv").write_text("\n".join(rows), encoding="utf-8")
    with pytest.raises(IndicHmmError, match=f"pairs.csv:{place}: expected a word"):
        list(read_pairs(path))


def chances_after(ngrams, node):
    """The probability of each symbol in the context `node`."""
    if node:
        chances = chances_after(ngrams, ngrams.suffixes[node]) * np.exp(ngrams.backoffs[node])
    else:
        chances = np.zeros(ngrams.symbols.max() + 1)
    children = np.flatnonzero(ngrams.parents[1:] == node) + 1
    chances[ngrams.symbols[children]] = np.exp(ngrams.scores[children])
    return chances


@pytest.mark.parametrize("most", [10_000, 30])
def test_pruned_and_mixed_ngrams_are_distributions(most):
    random = np.random.default_rng(0)
    one, other = (
        Ngrams.train([random.integers(1, n, 6).tolist() for _ in range(60)], n, 3, most)
        for n in (5, 7)
    )
    for model in one, one.mixed(other, 0.3):
        for node in range(len(model.parents)):
            assert chances_after(model, node).sum() == pytest.approx(1, abs=1e-3)
        assert np.array_equal(model.rounded().suffixes, model.suffixes)


def test_damaged_arrays_raise_an_error_or_still_decode():
    model = Transliterator.train(WORDS[::5], unlabelled=[["καμα", "τοτο"]] * 20).model
    task, random = model["transliterator"], np.random.default_rng(0)
    meta, arrays = task.to_parts()
    refused = 0
    for name in [name for name in arrays if arrays[name].size] * 8:
        broken = arrays[name].copy()
        broken.flat[random.integers(broken.size)] = random.integers(256)
        try:
            own = task.from_parts(meta, arrays | {name: broken}, model.text_keys)
        except (ValueError, LookupError):
            refused += 1
        else:
            assert len(own.to_roman(own.to_native([["kama", "toto"]]))[0]) == 2
    assert refused


def test_the_released_format_opens_with_its_spellings():
    own = Transliterator(storage.load(FROZEN.with_suffix(".hmm")))
    for text, to, wanted in json.loads(FROZEN.with_suffix(".json").read_text("utf-8")):
        assert own.transliterate(text, to) == wanted
