from functools import cache

import pytest
import spacy
from spacy.matcher import Matcher

import spacy_indic_hmm
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.model import storage

model = cache(storage.load)


def labelled(name, text):
    sentence = Sentence(text.split())
    model(name).label([sentence])
    return sentence


@pytest.fixture(scope="module", params=["hi_en", "hi_open", "stock hi"])
def nlp(request):
    if request.param != "stock hi":
        return spacy_indic_hmm.load(request.param)
    nlp = spacy.blank("hi")
    nlp.add_pipe("hmm_tagger")
    nlp.add_pipe("hmm_chunker")
    return nlp


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("मेरे दोस्त ने नया फोन खरीदा।", ["दोस्त", "नया फोन"]),
        ("mere dost ne naya phone kharida", ["dost", "naya phone"]),
        ("मेरे दोस्त ने new phone खरीदा।", ["दोस्त", "new phone"]),
        ("My friend bought a new phone.", ["friend", "a new phone"]),
    ],
)
def test_noun_chunks_in_every_script(nlp, text, phrases):
    found = [chunk.text for chunk in nlp(text).noun_chunks]
    assert found[-1] == phrases[1]
    assert found[-2].endswith(phrases[0])


@pytest.mark.parametrize(
    ("text", "opinion"),
    [
        ("ye mast phone hai", "mast phone"),
        ("battery bekar hai", "battery bekar hai"),
        ("iska camera accha hai", "camera accha hai"),
        ("यह अच्छा फोन है", "अच्छा फोन"),
        ("बैटरी बेकार है", "बैटरी बेकार है"),
        ("यह बढ़िया phone है", "बढ़िया phone"),
        ("battery खराब है", "battery खराब है"),
        ("it has a great screen", "great screen"),
    ],
)
def test_a_matcher_finds_adjectives_with_their_nouns(nlp, text, opinion):
    noun, adjective, verb = {"POS": "NOUN"}, {"POS": "ADJ"}, {"POS": {"IN": ["AUX", "VERB"]}}
    matcher = Matcher(nlp.vocab)
    matcher.add("OPINION", [[adjective, noun], [noun, adjective, verb]])
    assert [span.text for span in matcher(nlp(text), as_spans=True)] == [opinion]


@pytest.mark.parametrize(
    ("name", "text", "languages"),
    [
        ("hi_en", "main to ghar gaya", "hi hi hi hi"),
        ("hi_en", "I want to go", "en en en en"),
        ("hi_en", "@asha कल meeting है na ? 😀", "univ hi en hi hi univ univ"),
        ("bn_en", "ami tomake message korbo !", "bn bn en bn univ"),
        ("te_en", "ee movie chala bagundi !", "te en te te univ"),
        ("mr_en", "Mala ha movie khup avadla !", "mr mr en mr mr univ"),
        ("mr_en", "मला movie आवडला 😀", "mr en mr univ"),
    ],
)
def test_word_languages(name, text, languages):
    assert labelled(name, text).langs == languages.split()


@pytest.mark.parametrize(
    ("name", "text", "upos"),
    [
        ("hi", "राम घर गया ।", "PROPN NOUN VERB PUNCT"),
        ("mr", "मी पुस्तक वाचतो आणि लिहितो .", "PRON NOUN VERB CCONJ VERB PUNCT"),
        ("te", "నేను ఇంటికి వెళ్ళాను .", "PRON NOUN VERB PUNCT"),
        ("bn_en", "ami movie dekhbo .", "PRON NOUN VERB PUNCT"),
        ("te_en", "nenu movie chusanu .", "PRON NOUN VERB PUNCT"),
        ("hi_en", "@asha wo ghar ja rha h :)", "X PRON NOUN VERB AUX AUX SYM"),
        ("hi_en", "I don't like the new rules", "PRON AUX VERB DET ADJ NOUN"),
    ],
)
def test_ud_tags(name, text, upos):
    assert labelled(name, text).upos == upos.split()


@pytest.mark.parametrize("name", ["hi", "hi_en"])
@pytest.mark.parametrize("spelling", ["नहीं", "nahi", "nahin", "nhi", "nahiiii", "NAHI"])
def test_spellings_of_a_word_share_its_tag(name, spelling):
    assert labelled(name, f"wo {spelling} aaya").upos == ["PRON", "PART", "VERB"]
