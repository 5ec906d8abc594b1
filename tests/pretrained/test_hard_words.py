"""Words of the kinds that averages hide: bare nouns, inflected names, tenses, brands.

The cases are model-labelled, and are never trained on.
"""

import json
from functools import cache
from pathlib import Path
from statistics import fmean

import pytest

import spacy_indic_hmm
from nltk_ext import Lemmatizer

pipeline = cache(spacy_indic_hmm.load)
DICTIONARIES = Path(__file__).parents[2] / "configs/texts/dictionary"
STILL_WRONG = {"ur-oblique-plural-lemma", "predicate-adjective"}


def cases(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return list(map(json.loads, lines))


def is_right(case):
    doc = pipeline(case["model"])(case["text"])
    start = doc.text.index(case["word"])
    token = doc.char_span(start, start + len(case["word"]))[0]
    found = {
        "lemma": [token.lemma_],
        "upos": [token.pos_],
        "feat": list(token.morph),
        "ent": [entity.label_ for entity in doc.ents if entity.text == case["word"]],
    }
    [layer] = found.keys() & case.keys()
    return case[layer] in found[layer]


@pytest.mark.parametrize("case", cases("words.jsonl"), ids=lambda x: f"{x['model']}-{x['kind']}")
def test_a_case_of_each_kind(case, request):
    if case["kind"] in STILL_WRONG:
        request.applymarker(pytest.mark.xfail(strict=True))
    assert is_right(case)


def test_most_other_words_of_those_kinds():
    assert fmean(map(is_right, cases("more-words.jsonl"))) >= 0.85


@pytest.mark.parametrize(
    ("name", "entry", "text", "wanted"),
    [
        ("mr", "खेडा", "तो खेड्यात राहतो.", "खेड्यात"),
        ("ta", "பாலம்", "நான் பாலத்தில் வாங்கினேன்.", "பாலத்தில்"),
        ("kn", "ಹಾಲು", "ಹಾಲಿನಲ್ಲಿ ಕೆಲಸ ಇದೆ.", "ಹಾಲಿನಲ್ಲಿ"),
    ],
)
def test_a_listed_name_is_found_with_its_case_ending(name, entry, text, wanted):
    assert wanted not in [entity.text for entity in pipeline(name)(text).ents]
    for model in name, "auto":
        doc = spacy_indic_hmm.load(model, lexicon={entry: "ORG"})(text)
        assert [(x.text, x.label_, x[0].pos_) for x in doc.ents] == [(wanted, "ORG", "PROPN")]


@pytest.mark.parametrize("name", ["bn", "gu", "kn", "ml", "mr", "or", "pa", "ta", "te", "ur"])
def test_every_noun_of_our_dictionary_is_its_own_lemma(name):
    lines = (DICTIONARIES / f"{name}.txt").read_text("utf-8").splitlines()
    nouns = [word for line in lines if line.startswith("NOUN") for word in line.split()[1:]]
    found = Lemmatizer.load(name).lemmatize_sents([[(noun, "NOUN")] for noun in nouns])
    assert [lemma for [lemma] in found] == nouns


def test_a_loan_keeps_its_inner_non_joiner_in_every_case():
    laptop = "ల్యాప్\u200cటాప్"
    forms = [(laptop + ending, "NOUN") for ending in ("", "\u200c", "\u200cలో", "\u200cతో")]
    assert Lemmatizer.load("te").lemmatize(forms) == [laptop] * 4
