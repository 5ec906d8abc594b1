"""A bundled model that is given another language's text."""

import warnings

import pytest

import spacy_indic_hmm
from nltk_ext import HMMTagger, LanguageTagger, Lemmatizer, ne_chunk
from spacy_indic_hmm import IndicHmmWarning
from spacy_indic_hmm.model.training import train

TAMIL = "battery romba mosam , delivery Chennai ku late ah vandhuchu"
HINGLISH = "battery bahut kharab hai aur delivery der se aayi"
MARATHI = "तो काल उशिरा आला आणि लगेच निघून गेला"
HINDI = "वह कल देर से आया और तुरंत चला गया"


@pytest.mark.filterwarnings("ignore::spacy_indic_hmm.IndicHmmWarning")
class TestLabels:
    def test_another_languages_words_get_no_labels_but_english_ones_do(self):
        tamil, hinglish = spacy_indic_hmm.load("hi_en").pipe([TAMIL, HINGLISH])
        found = [(t._.lang, t.pos_, t.lemma_) for t in tamil[:4]]
        assert found == [
            ("en", "NOUN", "battery"),
            ("und", "X", "romba"),
            ("und", "X", "mosam"),
            ("univ", "PUNCT", ","),
        ]
        assert "hi" not in {token._.lang for token in tamil}
        assert {t._.lang for chunk in tamil.noun_chunks for t in chunk} == {"en"}
        assert {token._.lang for token in hinglish} == {"hi", "en"}

    @pytest.mark.parametrize("text", [MARATHI, "to kaal ushira aala ani lagech nighun gela"])
    def test_nltk_finds_no_lemma_and_no_name_in_them(self, text):
        words = text.split()
        assert {x for _, x in LanguageTagger.load("hi_en").tag(words)} <= {"und", "en"}
        assert Lemmatizer.load("hi_en").lemmatize(words) == words
        assert ne_chunk(words, lang="hi_en").height() == 2

    def test_a_word_list_still_holds(self):
        doc = spacy_indic_hmm.load("hi_en", lexicon={"romba mosam": "ORG"})(TAMIL)
        assert (doc.ents[0].text, doc.ents[0][0].pos_) == ("romba mosam", "PROPN")


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("hi_en", TAMIL, "Tamil in roman letters.*model ta_en"),
        ("hi", MARATHI, "Marathi.*model mr,"),
        ("ta", HINDI, "Hindi.*model hi,"),
        ("ta", TAMIL, "model ta_en"),
        ("te_en", "la tienda estaba cerrada esta mañana", "No bundled model"),
    ],
)
def test_a_model_warns_once_and_names_the_right_one(name, text, advice):
    nlp, tagger = spacy_indic_hmm.load(name), HMMTagger.load(name)
    for run in nlp, lambda x: tagger.tag(x.split()):
        with pytest.warns(IndicHmmWarning, match=advice) as caught:
            [run(text) for _ in range(3)]
        assert len(caught) == 1


@pytest.mark.parametrize(
    ("name", "own", "other"), [("hi", HINDI, MARATHI), ("hi_en", HINGLISH, TAMIL)]
)
def test_a_stray_text_causes_no_warning_but_a_change_of_input_does(name, own, other):
    tagger = HMMTagger.load(name)
    with warnings.catch_warnings(action="error"):
        tagger.tag_sents([own.split()] * 9 + [other.split()] + [own.split()] * 20_000)
    with pytest.warns(IndicHmmWarning, match="Much of this text"):
        tagger.tag_sents([other.split()] * 10_000)


def test_a_users_model_may_know_any_language(mixed):
    with warnings.catch_warnings(action="error"):
        for base in None, "hi_en":
            tagger = LanguageTagger(train(mixed, tasks=["langid"], base=base))
            assert "und" not in dict(tagger.tag(TAMIL.split())).values()
