from random import Random

from spacy_indic_hmm.recipes.synthetic.rule_chunks import chunks_from_tags, join_compounds
from spacy_indic_hmm.recipes.tokens import Token


def chunks(step, text):
    tokens = [Token(*item.split("/")) for item in text.split()]
    return " ".join(token.chunk for token in step(tokens, Random(0)))


def test_chunks_follow_from_tags():
    text = (
        "indha/DET/ta pudhu/ADJ/ta Jio/PROPN/ne sim/NOUN/en la/ADP/ta vela/NOUN/ta "
        "romba/ADV/ta adhigam/ADJ/ta aagi/VERB/ta irukku/AUX/ta da/PART/ta !/PUNCT/univ"
    )
    wanted = "B-NP I-NP I-NP I-NP I-NP B-NP B-JJP I-JJP B-VG I-VG I-VG B-BLK"
    assert chunks(chunks_from_tags, text) == wanted


def test_only_english_nouns_are_joined():
    text = "phone/NOUN/en/B-NP number/NOUN/en/B-NP paisa/NOUN/gu/B-NP app/NOUN/en/B-NP"
    assert chunks(join_compounds, text) == "B-NP I-NP B-NP B-NP"
