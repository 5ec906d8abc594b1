"""What our spaCy tokenizer sets besides the tokens, and its special cases."""

import pickle

import pytest
import spacy
from spacy.attrs import NORM, ORTH
from spacy.matcher import Matcher

import spacy_indic_hmm
from spacy_indic_hmm import IndicHmmError
from spacy_indic_hmm.text import hindi_words
from spacy_indic_hmm.text.norms import norm

TOKENIZER = {"nlp": {"tokenizer": {"@tokenizers": "spacy_indic_hmm.Tokenizer.v1"}}}


@pytest.fixture
def nlp():
    return spacy.blank("hi", config=TOKENIZER)


@pytest.mark.parametrize(
    "spellings",
    [
        "camera Camera CAMERAAA",
        "nahi nhi nahin Nahiiii",
        "accha achha acha",
        "bahut bht bohot",
        "baad Baad",
        "good goooood",
        "so sooo",
        "फोन फ़ोन",
        "ठंडा ठण्डा",
    ],
)
def test_spellings_meet_in_a_readable_one(spellings):
    assert set(map(norm, spellings.split())) == {spellings.split()[0]}


def test_other_words_keep_their_spelling():
    english = "bad are too see use door age soon feet fit pool pull battery app sale viii www haar"
    words = [*english.split(), *hindi_words.ROMAN_FUNCTION_WORDS, *hindi_words.ROMAN_CONTENT_WORDS]
    assert list(map(norm, words)) == words


def test_a_matcher_finds_words_by_their_norm(nlp):
    matcher = Matcher(nlp.vocab)
    matcher.add("WORD", [[{"NORM": word}] for word in ("camera", "bad", "nahi")])
    found = matcher(nlp("Camera baad me bad nhi"), as_spans=True)
    assert [span.text for span in found] == ["Camera", "bad", "nhi"]


def test_stop_words_of_all_three_kinds_outlive_saving(tmp_path):
    spacy_indic_hmm.load("hi_en", exclude=["hmm_langid", "hmm_tagger", "hmm_chunker"]).to_disk(
        tmp_path
    )
    doc = spacy.load(tmp_path)("The phone nhi hai Mera camera का घर है नहीं bad kaam and")
    assert [token.text for token in doc if not token.is_stop] == [
        "phone",
        "camera",
        "घर",
        "bad",
        "kaam",
    ]


def test_a_pipeline_saved_before_readable_norms_keeps_its_own(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)("camera")[0].norm_ == "camera"
    (tmp_path / "tokenizer").unlink()
    spacy.load(tmp_path).to_disk(tmp_path / "again")
    assert spacy.load(tmp_path / "again")("camera")[0].norm_ == "cmera"


def test_special_cases_split_join_and_are_saved(nlp, tmp_path):
    nlp.tokenizer.add_special_case("gimme", [{ORTH: "gim", NORM: "give"}, {"ORTH": "me"}])
    for whole in "Yahoo!", "New Delhi", "धीरे-धीरे":
        nlp.tokenizer.add_special_case(whole, [{ORTH: whole}])
    nlp.to_disk(tmp_path)
    text = "(gimme) gimmes. Yahoo! New Delhi me  धीरे-धीरे"
    restored = spacy.blank("hi", config=TOKENIZER).from_bytes(nlp.to_bytes())
    for copy in nlp, spacy.load(tmp_path), restored, pickle.loads(pickle.dumps(nlp)):
        doc = copy(text)
        assert [[token.text for token in sentence] for sentence in doc.sents] == [
            ["(", "gim", "me", ")", "gimmes", "."],
            ["Yahoo!", "New Delhi", "me", " ", "धीरे-धीरे"],
        ]
        assert (doc.text, doc[1].norm_) == (text, "give")


@pytest.mark.parametrize("case", [[], [{ORTH: "a"}], [{ORTH: "ab", "TAG": "X"}], [{NORM: "ab"}]])
def test_a_bad_special_case_is_refused(nlp, case):
    with pytest.raises(IndicHmmError, match="'ab'"):
        nlp.tokenizer.add_special_case("ab", case)


@pytest.mark.parametrize("name", ["infix_finditer", "prefix_search", "suffix_search", "url_match"])
def test_a_setting_of_spacys_own_tokenizer_is_not_ignored(nlp, name):
    with pytest.raises(IndicHmmError, match=f"no {name}"):
        setattr(nlp.tokenizer, name, None)
