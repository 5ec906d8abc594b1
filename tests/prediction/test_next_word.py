import json
import pickle
import zipfile
from pathlib import Path

import nltk
import pytest
from nltk.lm import KneserNeyInterpolated

from nltk_ext.prediction import WordPredictor
from nltk_ext.tagger import HMMTagger
from spacy_indic_hmm.archive import ModelFileError
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.experiments import nltk_lm
from spacy_indic_hmm.next_word import predictor as core
from spacy_indic_hmm.next_word import similarity

TEXT = """
The/DT dog/NN chased/VBD the/DT cat/NN ./.
The/DT dog/NN chased/VBD a/DT car/NN ./.
A/DT child/NN saw/VBD the/DT cat/NN ./.
The/DT cat/NN drank/VBD the/DT milk/NN ./.
We/PRP visited/VBD Chennai/NNP in/IN the/DT rain/NN ./.
We/PRP walked/VBD in/IN the/DT park/NN ./.
"""
TAGGED = [[tuple(t.rsplit("/", 1)) for t in line.split()] for line in TEXT.strip().splitlines()]
WORDS = [[word for word, _ in sentence] for sentence in TAGGED]


def words(suggestions):
    return [word for word, _ in suggestions]


@pytest.fixture
def wordnet(corpora, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(corpora / "nltk_data")])
    return similarity.wordnet_similarity()


@pytest.mark.parametrize("sentences", [TAGGED, WORDS])
@pytest.mark.parametrize("context", ["", "the dog", "never seen", "the cat ."])
def test_probabilities_are_positive_sorted_and_sum_to_one(sentences, context):
    shares = [share for _, share in WordPredictor.train(sentences).predict(context.split(), 99)]
    assert len(shares) == len({word.lower() for sentence in WORDS for word in sentence})
    assert shares == sorted(shares, reverse=True)
    assert shares[-1] > 0
    assert sum(shares) == pytest.approx(1)


def test_smoothing_is_kneser_neys_as_nltk_has_it(monkeypatch):
    monkeypatch.setattr(core, "_WORD_CHAIN", {("word1", "word2"): 0.9, ("word1",): 0.9})
    text = [[word.lower() for word in sentence] for sentence in WORDS]
    theirs = nltk_lm.train_all(text, 5)["Kneser-Ney, discount 0.9"].model
    for context in (["dog", "chased"], ["we", "the"], ["never", "seen"]):
        for word, share in WordPredictor.train(text).predict(context, 99):
            assert share == pytest.approx(theirs.score(word, context), abs=1e-6)


@pytest.mark.parametrize("name", nltk_lm.MODELS)
def test_the_shortcuts_for_nltk_change_none_of_its_answers(name):
    quick = nltk_lm.train_all(WORDS, 3)[name]
    model, slow = quick.model, quick.model
    if isinstance(model, KneserNeyInterpolated):
        slow = nltk_lm.train_all(WORDS, 3)[name].model
        del slow.estimator._continuation_counts
    sentence = ["The", "cat", "chased", "the", "park", "in"]
    padded = ["<s>", "<s>", *sentence]
    for i, best in enumerate(quick.suggestions(sentence)):
        context = padded[i : i + 2]
        every = sorted(slow.score(word, context) for word in {w for s in WORDS for w in s})
        assert [model.score(word, context) for word in best] == pytest.approx(every[:-4:-1])


def test_a_prefix_is_completed_in_any_case_or_spelling():
    predictor = WordPredictor.train([*WORDS, ["नया", "\N{DEVANAGARI LETTER FA}ोन"]])
    found = predictor.predict(["the", "dog"], prefix="CH")
    assert words(found) == ["chased", "Chennai", "child"]
    assert sum(share for _, share in found) == pytest.approx(1)
    assert words(predictor.predict([], prefix="फ")) == ["\N{DEVANAGARI LETTER FA}ोन"]
    assert predictor.predict(["the"], prefix="zz") == []


def test_a_full_stop_starts_a_new_sentence():
    predictor = WordPredictor.train(TAGGED)
    assert predictor.predict(["the", "cat", ".", "\n"]) == predictor.predict([])


def test_tags_carry_over_to_a_word_never_seen_there():
    found = WordPredictor.train(TAGGED).predict(["The", "horse"], 3)
    assert "chased" in words(found)
    assert found != WordPredictor.train(TAGGED, use_tags=False).predict(["The", "horse"], 3)


def test_no_tag_depends_on_a_later_word_and_given_tags_are_ignored():
    """The tag of "book" is told only by the word after it."""
    sentences = [Sentence(["book", "it"], ["VB", "PRP"]), Sentence(["book", "is"], ["NN", "VBZ"])]
    reading = core.Predictor.train([*sentences * 5, sentences[0]]).reading
    assert (
        len(
            {
                reading.columns([text])["tag1"][1]
                for text in (["book", "it"], ["book", "is"], ["book"])
            }
        )
        == 1
    )
    predictor = WordPredictor.train(TAGGED)
    assert predictor.predict([("The", "VBD"), ("dog", "IN")]) == predictor.predict(["The", "dog"])


def test_content_words_are_predicted_from_content_words():
    predictor = WordPredictor.train(TAGGED, content_only=True, use_tags=False)
    assert not {"the", "a", "in", "We", "."} & set(words(predictor.predict([], 99)))
    assert predictor.predict(["cat", "drank"]) == predictor.predict(["cat", "drank", "the"])
    assert predictor.accuracy([["the", "cat", "drank", "the", "tea", "."]], k=99) == 2 / 3
    names = WordPredictor.train(TAGGED, content_only=True, content_tags=["NNP"])
    assert words(names.predict([])) == ["Chennai"]


def test_a_tagger_gives_tags_to_plain_text():
    tagger = HMMTagger.train(TAGGED, method="generative")
    from_text = WordPredictor.train(WORDS, tagger=tagger, content_only=True)
    assert from_text.predict(["the"]) == WordPredictor.train(TAGGED, content_only=True).predict(
        ["the"]
    )


def test_similarity_is_nltks(wordnet):
    senses = nltk.corpus.wordnet.synsets
    for a, b in [("dog", "cat"), ("cars", "automobile"), ("walk", "run"), ("Paris", "city")]:
        paths = (x.path_similarity(y, simulate_root=False) for x in senses(a) for y in senses(b))
        assert wordnet(a, b) == max(filter(None, paths))
    assert wordnet("घर", "house") == 0


def test_reranking_favours_similar_words_and_synonyms_get_credit(wordnet):
    sentences = [[("the", "DT"), (noun, "NN")] for noun in ("anger", "truck", "car")]
    predictor = WordPredictor.train([*sentences, sentences[0]], use_tags=False)
    context = ["lorry", "the"]
    assert words(predictor.predict(context, 1)) == ["anger"]
    assert words(predictor.predict(context, 2, rerank=True)) == ["truck", "car"]
    assert predictor.accuracy([["the", "automobile"]]) == 0.5
    assert predictor.accuracy([["the", "automobile"]], similar=True) == 1


def test_missing_wordnet_is_named(monkeypatch):
    monkeypatch.setattr(
        nltk.corpus, "wordnet", nltk.corpus.LazyCorpusLoader("absent", nltk.corpus.CorpusReader)
    )
    with pytest.raises(IndicHmmError, match="downloader wordnet"):
        similarity.Similarity()


def test_saving_and_pickling_keep_the_predictions(tmp_path):
    predictor = WordPredictor.train(TAGGED, content_only=True)
    predictor.save(tmp_path / "words.hmm")
    for copy in WordPredictor.load(tmp_path / "words.hmm"), pickle.loads(pickle.dumps(predictor)):
        assert copy.predict(["milk", ".", "a", "horse"]) == predictor.predict(["a", "horse"])
    with pytest.raises(ModelFileError, match="holds a next-word model"):
        HMMTagger.load(tmp_path / "words.hmm")


def test_a_damaged_file_is_refused(tmp_path):
    WordPredictor.train(WORDS).save(tmp_path / "good")
    with zipfile.ZipFile(tmp_path / "good") as good, zipfile.ZipFile(tmp_path / "bad", "w") as bad:
        for name in good.namelist():
            content = good.read(name)
            bad.writestr(name, b"\x7f" * len(content) if name == "level0.words" else content)
    with pytest.raises(ModelFileError, match="damaged"):
        WordPredictor.load(tmp_path / "bad")


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: WordPredictor.train([[]]), "empty"),
        (lambda: WordPredictor.train(["the dog"]), "word_tokenize"),
        (lambda: WordPredictor.train(WORDS, content_only=True), "need a tagged corpus"),
        (lambda: WordPredictor.train(TAGGED, content_only=True, content_tags="X"), "No word is"),
        (lambda: WordPredictor.train(WORDS).predict("the dog"), "word_tokenize"),
        (lambda: WordPredictor.train(WORDS).predict([], 0), "from 1 up"),
        (lambda: WordPredictor.train(WORDS).accuracy([]), "no word"),
        (lambda: WordPredictor.load("hi"), "next-word train"),
    ],
)
def test_mistakes_are_named(mistake, cause):
    with pytest.raises(IndicHmmError, match=cause):
        mistake()


def test_the_command_line_gives_the_same(cli, tmp_path):
    (tmp_path / "corpus.txt").write_text(TEXT)
    cli("next-word", "train", "corpus.txt", "-o", "words.hmm", cwd=tmp_path)
    predictor, flags = WordPredictor.train(TAGGED), ["--json", "-m", tmp_path / "words.hmm"]
    lines = cli("next-word", "predict", *flags, "--prefix", "c", stdin="The dog\n\n").stdout
    expected = [dict(predictor.predict(context, prefix="c")) for context in (["The", "dog"], [])]
    assert list(map(json.loads, lines.splitlines())) == expected
    scores = json.loads(
        cli("next-word", "evaluate", "-", *flags, stdin="The cat saw a dog.").stdout
    )
    assert scores["top_5"] == predictor.accuracy([["The", "cat", "saw", "a", "dog", "."]])


@pytest.mark.parametrize("options", [{}, {"tagger": "hi_en"}])
def test_personal_details_are_neither_stored_nor_suggested(tmp_path, options):
    details = ["9812345678", "+91-98765-43210", "९८१२३४५६७८", "9812345678pe", "@asha"]
    details += ["asha@example.com", "https://example.com/asha"]
    text = [["call", detail, "now"] for detail in details] * 3 + [["call", "me", "at", "10"]]
    predictor = WordPredictor.train(text, **options)
    predictor.save(tmp_path / "words.hmm")
    stored = json.loads(zipfile.ZipFile(tmp_path / "words.hmm").read("model.json"))["meta"]
    assert not [word for word in stored["words"] if "asha" in word or set(word) & set("98९")]
    assert sorted(words(predictor.predict(["call"], 99))) == ["10", "at", "call", "me", "now"]
    assert predictor.predict(["call"], prefix="0") == []
    assert words(predictor.predict(["call", "7000011111"], 1)) == ["now"]


def test_a_file_of_format_1_opens_and_keeps_its_details_to_itself():
    predictor = WordPredictor.load(Path(__file__).with_name("format-1.hmm"))
    assert sorted(words(predictor.predict(["call"], 99))) == ["call", "me", "or"]
    assert words(predictor.predict(["call", "9812345678"], 1)) == ["or"]
