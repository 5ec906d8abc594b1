"""The measures that a recipe's tests may ask for."""

from spacy_indic_hmm.corpus import SpanLayer, features
from spacy_indic_hmm.corpus.layers.outcomes import ALL_FEATURES
from spacy_indic_hmm.tasks import TASKS

COMPATIBLE_UPOS = "compatible UPOS"
"""UPOS on a corpus of IIIT or BIS tags: any UD tag that the gold tag can stand for is right."""
CONTENT_UPOS = "UPOS of content words"
LOWER_CASE_NAMES = "lower-case PROPN recall"
NOUN_CHUNKS = "noun chunk F1"
WITHOUT_NEUTRAL = "languages without names and symbols"
AGREEMENT = "gender, number, person and case"
CONTENT_LEMMAS = "lemmas of nouns, verbs and adjectives"
WORD_AS_LEMMA = "the word itself as lemma"
WHOLE_WORDS = "dictionary forms that stay whole"
NOUN_GENDER = "precision of nouns' gender"
NOUN_NUMBER = "precision of nouns' number"
ARGUMENTS = "subjects and objects found"
NEXT_VERB = "noun phrases attached to the next verb"
"""Not the parser's score, but that of a rule which any parser should beat."""
OF_NOUN_PHRASES = (ARGUMENTS, NEXT_VERB, "noun phrases attached rightly")
BY_FEATURE = {
    f"{measure} of {name}": (name, measure)
    for name in (ALL_FEATURES, *features.INFLECTIONAL)
    for measure in ("precision", "coverage")
} | {NOUN_GENDER: ("Gender", "precision"), NOUN_NUMBER: ("Number", "precision")}
"""From a measure's name to its morphological feature, and the property of `Matches`."""


def measures() -> dict[str, str]:
    """Map each measure's name to the layer that it scores. A layer's title means its accuracy."""
    layers = [layer for task in TASKS.values() for layer in task.scored_layers()]
    whole = {f"{x.role} F1" if isinstance(x, SpanLayer) else x.title: x.name for x in layers}
    of_upos = ["UPOS", COMPATIBLE_UPOS, CONTENT_UPOS, "ADJ F1", "PROPN F1", LOWER_CASE_NAMES]
    of_lemmas = dict.fromkeys([CONTENT_LEMMAS, WORD_AS_LEMMA, WHOLE_WORDS], "lemmas")
    others = {WITHOUT_NEUTRAL: "langs", NOUN_CHUNKS: "chunks", AGREEMENT: "feats"}
    return (
        whole
        | dict.fromkeys(of_upos, "upos")
        | of_lemmas
        | others
        | {"UAS": "heads", "LAS": "deprels"}
        | dict.fromkeys(OF_NOUN_PHRASES, "heads")
        | dict.fromkeys(BY_FEATURE, "feats")
    )
