"""Everyday lemmas, features and names that the bundled models must get right."""

from functools import cache

import pytest

import spacy_indic_hmm
from spacy_indic_hmm.corpus import features

pipeline = cache(spacy_indic_hmm.load)
HINDI = ["hi", "hi_open", "hi_en"]


def lemmas(name, text):
    return " ".join(token.lemma_ for token in pipeline(name)(text))


def names(name, text):
    return ", ".join(f"{entity.text} {entity.label_}" for entity in pipeline(name)(text).ents)


@pytest.mark.parametrize("name", HINDI)
@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("बच्चे स्कूल से घर गए ।", "बच्चा स्कूल से घर जाना ।"),
        ("लड़कियों ने किताबें खरीदीं ।", "लड़की ने किताब खरीदना ।"),
        ("पुराने गाने और नए गानों की सूची", "पुराना गाना और नया गाना का सूची"),
        ("The children bought two batteries .", "the child buy two battery ."),
    ],
)
def test_hindi_and_english_lemmas(name, text, wanted):
    assert lemmas(name, text) == wanted


def test_the_spellings_and_forms_of_a_roman_word_are_one_lemma():
    texts = "phone acha hai", "battery achi hai", "gaane ache hain", "screen achhi hai"
    assert {pipeline("hi_en")(text)[1].lemma_ for text in texts} == {"accha"}


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("mr", "मुले शाळेत गेली .", "मूल शाळा जाणे ."),
        ("mr", "शेतकऱ्यांनी मुंबईत मोर्चा काढला .", "शेतकरी मुंबई मोर्चा काढणे ."),
        ("ur", "لڑکوں نے کتابیں خریدیں ۔", "لڑکا نے کتاب خریدنا ۔"),
        ("ta", "மாணவர்கள் புத்தகங்களை படித்தார்கள் .", "மாணவர் புத்தகம் படி ."),
    ],
)
def test_lemmas_of_other_languages(name, text, wanted):
    assert lemmas(name, text) == wanted


@pytest.mark.parametrize(
    ("name", "text", "place", "wanted"),
    [
        ("hi", "लड़कियों ने खाना खाया।", 0, "Case=Acc|Gender=Fem|Number=Plur"),
        ("hi", "वह कल घर जाएगी।", 3, "Gender=Fem|Number=Sing|Tense=Fut"),
        ("hi_open", "लड़कियों ने खाना खाया।", 0, "Case=Acc|Gender=Fem|Number=Plur"),
        ("hi_open", "वह कल घर जाएगी।", 3, "Gender=Fem|Number=Sing|Tense=Fut"),
        ("mr", "मुले शाळेत गेली.", 1, "Case=Loc|Gender=Fem"),
        ("ur", "لڑکوں نے کتابیں خریدیں۔", 0, "Case=Acc|Gender=Masc|Number=Plur"),
        ("ta", "மாணவர்கள் புத்தகங்களை படித்தார்கள்.", 1, "Case=Acc|Number=Plur"),
    ],
)
def test_features(name, text, place, wanted):
    doc = pipeline(name)(text)
    assert features.parse(wanted).items() <= doc[place].morph.to_dict().items()
    assert not doc[-1].morph


@pytest.mark.parametrize("name", HINDI)
def test_hindi_names(name):
    text = "राहुल गांधी ने दिल्ली में कांग्रेस की बैठक बुलाई।"
    assert names(name, text) == "राहुल गांधी PER, दिल्ली LOC, कांग्रेस ORG"
    assert names(name, "आज मौसम बहुत अच्छा है और बच्चे बाहर खेल रहे हैं।") == ""


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        ("hi_en", "rahul kal delhi se aaya", "rahul PER, delhi LOC"),
        ("hi_en", "maine amazon se samsung ka phone liya", "amazon ORG, samsung ORG"),
        ("hi_en", "delivery bahut slow hai yaar", ""),
        ("mr", "शरद पवार आज मुंबईत आले.", "शरद पवार PER, मुंबईत LOC"),
        ("ur", "عمران خان نے لاہور میں تقریر کی۔", "عمران خان PER, لاہور LOC"),
        ("bn", "শেখ হাসিনা আজ ঢাকায় এসেছেন।", "শেখ হাসিনা PER, ঢাকায় LOC"),
        ("te", "చంద్రబాబు హైదరాబాద్ వెళ్ళారు.", "చంద్రబాబు PER, హైదరాబాద్ LOC"),
        ("or", "ନବୀନ ପଟ୍ଟନାୟକ ଆଜି ଦିଲ୍ଲୀ ଗଲେ।", "ନବୀନ ପଟ୍ଟନାୟକ PER, ଦିଲ୍ଲୀ LOC"),
    ],
)
def test_names(name, text, wanted):
    assert names(name, text) == wanted


def test_names_are_proper_nouns_of_the_language_ne():
    doc = pipeline("hi_en")("priya ne flipkart se mumbai ke liye order kiya")
    wanted = ["priya", "flipkart", "mumbai"]
    assert [token.text for token in doc if token.ent_type_] == wanted
    assert [token.text for token in doc if token.pos_ == "PROPN"] == wanted
    assert [token.text for token in doc if token._.lang == "ne"] == wanted


def test_a_model_without_a_layer_leaves_it_unset():
    doc = pipeline("gu")("રામ ઘરે ગયો.")
    assert list(map(doc.has_annotation, ["LEMMA", "MORPH", "ENT_IOB"])) == [True, False, True]
