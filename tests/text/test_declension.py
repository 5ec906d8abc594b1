"""The case endings of names, and word lists that match names with those endings."""

from itertools import chain

import pytest

import spacy_indic_hmm
from nltk_ext import HMMTagger
from spacy_indic_hmm.text.declension import declined, likely_case, unchanged_part

FORMS = [
    ("bn", "বর্ধমান", "Loc", "বর্ধমানে"),
    ("gu", "ભુજ", "Abl", "ભુજથી"),
    ("kn", "ತುಮಕೂರು", "Dat", "ತುಮಕೂರಿಗೆ"),
    ("ml", "കൊല്ലം", "Loc", "കൊല്ലത്ത്"),
    ("mr", "ठाणे", "Loc", "ठाण्यात"),
    ("or", "କଟକ", "Loc", "କଟକରେ"),
    ("pa", "ਬਠਿੰਡਾ", "Acc", "ਬਠਿੰਡੇ"),
    ("ta", "சேலம்", "Dat", "சேலத்துக்கு"),
    ("te", "ఖమ్మం", "Dat", "ఖమ్మానికి"),
]


@pytest.mark.parametrize(("language", "name", "case", "form"), FORMS)
def test_a_name_takes_its_languages_endings(language, name, case, form):
    forms = declined(name, language)
    assert form in forms[case]
    assert all(x.startswith(unchanged_part(name)) for x in chain(*forms.values()))


def test_a_case_is_guessed_only_from_a_long_ending():
    assert [likely_case(x, "ta") for x in ("சேலத்துக்கு", "மதுரை")] == ["Dat", None]
    assert declined("पटना", "hi") == {}


@pytest.mark.parametrize(("language", "name", "case", "form"), FORMS)
@pytest.mark.parametrize("model", ["{}", "{}_en"])
def test_a_listed_entity_matches_with_an_ending(model, language, name, case, form):
    nlp = spacy_indic_hmm.load(model.format(language), lexicon={name: "B-BRANCH"})
    assert [(x.text, x.label_) for x in nlp(form).ents] == [(form, "BRANCH")]


def test_the_endings_survive_saving_and_are_for_names_alone(tmp_path):
    words = {"घर": "PROPN", "दुकान": "PROPN", "शेत": "ADV"}
    HMMTagger.load("mr").with_lexicon(words).save(tmp_path / "own.hmm")
    tagger = HMMTagger.load(tmp_path / "own.hmm")
    found = [tagger.tag(["तो", x, "गेला"], tagset="upos")[1][1] for x in ("दुकानात", "घरात", "शेतात")]
    assert found == ["PROPN", "NOUN", "NOUN"]
