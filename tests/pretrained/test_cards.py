import re
import zipfile

import numpy as np
import pytest

from spacy_indic_hmm.corpus import Sentence, read
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.hashing.keys import hash_texts
from spacy_indic_hmm.model import Model, bundled, storage
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.kinds import kind

NATIVE = ["bn", "gu", "hi", "hi_open", "kn", "ml", "mr", "or", "pa", "ta", "te", "ur"]
MIXED = [*(f"{name}_en" for name in NATIVE if name not in ("hi_open", "ur")), "hi_en_open"]
TASKS = {
    **{name: ["tagger", "chunker"] for name in NATIVE},
    **{name: ["langid", "tagger", "chunker"] for name in MIXED},
}
for name, tasks in TASKS.items():
    tasks += ["morphologizer"] * (name in ("hi", "hi_open", "mr", "ta", "ur"))
    tasks += ["lemmatizer", "ner", "parser"]
PERSONAL = re.compile(r"@\w|https?:|www\.|\b\d{10}\b")


@pytest.mark.parametrize("name", TASKS)
def test_a_card_credits_its_sources_and_gives_scores(name):
    card = storage.describe(name)
    assert (card["name"], list(card["tasks"])) == (name, TASKS[name])
    assert card["language"] == ("xx" if name in MIXED else name[:2])
    assert card["trained_on"]["tokens"] > card["trained_on"]["sentences"] > 50
    assert card["corpora"]
    assert all(corpus["name"] and corpus["makers"] for corpus in card["corpora"])
    licences = " ".join(corpus["licence"] for corpus in card["corpora"])
    assert ("non-commercial" in card["licence"]) == bool(re.search("-NC|research", licences))
    assert ("none stated" in card["licence"]) == ("none stated" in licences)
    assert card["scores"]
    for measure in card["scores"]:
        size, tiny = re.search(
            r"(?:held out|development set|cross-validation), ([\d,]+) tokens(.*)", measure
        ).groups()
        assert (int(size.replace(",", "")) < 2000) == (tiny == " (tiny)")
    assert all(
        any(f", {test}, " in measure for measure in card["scores"]) for test in card["tests"]
    )


@pytest.mark.parametrize("name", [name for name in TASKS if "langid" in TASKS[name]])
def test_languages_are_of_one_label_set(name):
    labels = set(storage.describe(name)["tasks"]["langid"]["labels"])
    assert {name[:2], "en", "univ", "ne"} <= labels <= {name[:2], "hi", "en", "univ", "ne", "mixed"}


@pytest.mark.parametrize("name", sorted(TASKS.keys() - {"hi_en_open"}))
def test_a_taught_model_names_its_teacher(name):
    card = storage.describe(name)
    assert card["teacher"] == "FacebookAI/xlm-roberta-base"
    assert card["teacher"] in [corpus["name"] for corpus in card["corpora"]]
    assert card["trained_on"]["model-labelled tokens"] > (1e6 if name.startswith("hi") else 1e5)


@pytest.mark.parametrize(
    "name", sorted(TASKS.keys() - {"hi", "ur", "hi_en", "bn_en", "mr_en", "te_en"})
)
def test_an_open_model_has_only_sources_that_allow_commercial_use(name):
    card = storage.describe(name)
    assert card["licence"].removesuffix("; the terms of some sources conflict") == "CC BY-SA 4.0"
    assert not any("TRAC" in corpus["name"] for corpus in card["corpora"])
    assert all(
        re.match(r"CC BY(-SA)?[ ,]|MIT|BSD|Apache|ODbL|CC0|Unlicense", c["licence"] + " ")
        for c in card["corpora"]
    )


@pytest.mark.parametrize("name", TASKS)
def test_a_card_names_the_conflicting_terms_that_reach_it(name):
    card = storage.describe(name)
    disputed = [x for x in card["corpora"] if re.search("MTG|ODTB|Aksharantar", x["name"])]
    assert all("NC" in corpus["conflict"] for corpus in disputed)
    is_clear = name in ("hi", "hi_en", "hi_en_open", "hi_open", "mr")
    assert bool(disputed) == ("conflict" in card["licence"]) == (not is_clear)


def test_the_files_are_small_enough_to_ship():
    sizes = {name: storage.locate(name).stat().st_size for name in bundled.names()}
    assert sizes.keys() == TASKS.keys()
    assert sizes["hi"] < 11.5e6
    assert sum(sizes.values()) < 77e6


def tree(parser, words):
    sentence = Sentence(words, upos=["PROPN", "VERB", "NUM", "X", "X"])
    Model({"parser": parser}).label([sentence])
    return sentence.heads, sentence.deprels


@pytest.mark.parametrize("name", TASKS)
def test_no_personal_detail_is_stored_as_text_or_changes_a_score(name):
    with zipfile.ZipFile(storage.locate(name)) as file:
        assert not PERSONAL.search(file.read("model.json").decode())
    one = ["@narendramodi", "call", "9812345678", "a@example.com", "https://t.co/abc"]
    other = ["@zzqx_1", "call", "1000200030", "qq@example.org", "https://example.org/z"]
    for task, own in storage.load(name).items():
        if task == "lemmatizer":
            tables = own.table.words, own.exceptions, own.spellings
            assert not PERSONAL.search(" ".join(f"{k} {v}" for x in tables for k, v in x.items()))
            continue
        if task == "parser":
            assert tree(own, one) == tree(own, other)
            continue
        labeller = own.labeller
        columns = tuple(Column.of_rows([[labeller.labels[0]] * len(one)]) for _ in labeller.columns)
        assert labeller.nbest(one, 20, columns) == labeller.nbest(other, 20, columns), task


def test_no_personal_detail_of_the_corpora_is_stored_as_a_hash(corpora):
    files = [corpora / "hinglish-singh2018/train.tsv", corpora / "icon2015/BN_EN/BN_EN_TRAIN.txt"]
    with pytest.warns(match="BN_EN"):
        words = {fold(word) for sentence in read(files) for word in sentence.words}
    personal = [word for word in words if PERSONAL.search(word) and kind(word) != "emoji"]
    assert len(personal) > 500
    for name in "hi", "hi_en", "hi_open", "bn_en":
        arrays = storage.load(name)["tagger"].labeller.to_parts()[1]
        stored = np.concatenate([arrays["labelled.keys"], arrays["unlabelled.keys"]])
        assert np.isin(hash_texts(["the"]), stored).all()
        assert not np.isin(hash_texts(personal), stored).any()


def test_no_model_learned_the_hindi_test_sets(corpora):
    tests = [*corpora.glob("hindi-pud/*.conllu"), corpora / "hindi-ud-2015/hi-ud-test.conllu"]
    sentences = [sentence for sentence in read(tests) if len(sentence.words) > 8]
    assert [storage.load(name).seen(sentences) for name in ("hi", "hi_en")] == [0, 0]
