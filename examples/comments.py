"""What Hindi and Hinglish comments are about: aspects, brands and opinions.

python examples/comments.py [SHEET.csv COLUMN]
"""

import sys
from collections import Counter

import pandas as pd

import spacy_indic_hmm

SAMPLE = [
    "  bahut accha phone hai ",
    None,
    "achha  phone hai yaar, samsung ka hai",
    "delivery bahut slow hai\n",
    "screen achhi nahi hai",
    "not good camera",
    "flipkart se mangaya tha, battery bekar hai lekin camera mast hai",
    "मैंने नया फ़ोन खरीदा।",
    "इन गानों की आवाज़ साफ़ नहीं है।",
    "पुराने गाने अच्छे हैं।",
    "Samsung ke phones saste hain",
    "",
]
NEGATIONS = {"nahi", "na", "mat", "not", "no", "never", "n't", "nt", "नहीं", "न", "ना", "मत"}
NOUNS = ("NOUN", "PROPN")


def is_negation(token):
    word = token.lower_.replace("’", "'")
    return token.norm_ in NEGATIONS or word.endswith("n't") or word in ("isnt", "wasnt", "dont")


def clauses(doc):
    """Split `doc` at punctuation and conjunctions, and where a new subject follows a Hindi verb."""
    start = 0
    for token in doc[1:]:
        before = token.nbor(-1)
        after_verb = before.pos_ in ("AUX", "VERB") and before._.lang != "en"
        is_new = after_verb and token.pos_ in (*NOUNS, "PRON")
        if token.is_sent_start or token.pos_ in ("CCONJ", "SCONJ", "PUNCT") or is_new:
            yield doc[start : token.i]
            start = token.i
    yield doc[start:]


def described_noun(adjective, clause):
    """Give the noun right after `adjective`, or else the last noun before it in `clause`."""
    for token in clause.doc[adjective.i + 1 : clause.end]:
        if token.pos_ != "ADJ":
            if token.pos_ in NOUNS:
                return token
            break
    before = [token for token in clause if token.i < adjective.i and token.pos_ in NOUNS]
    return before[-1] if before else None


def opinions(doc):
    """Give each noun in `doc` with its adjective, as lemmas: accha, achhi and ache count as one."""
    for clause in clauses(doc):
        negation = "not " if any(map(is_negation, clause)) else ""
        for token in clause:
            if token.pos_ == "ADJ" and (noun := described_noun(token, clause)):
                yield f"{noun.lemma_}: {negation}{token.lemma_}"


def show(title, items):
    print(f"\n{title}")
    for item, count in Counter(items).most_common(20):
        print(f"{count:4} {item}")


def main():
    comments = pd.read_csv(sys.argv[1])[sys.argv[2]] if sys.argv[1:] else pd.Series(SAMPLE)
    texts = comments.fillna("").astype(str).str.split().str.join(" ")
    docs = list(spacy_indic_hmm.load("hi_en").pipe(texts))
    heads = [phrase.root for doc in docs for phrase in doc.noun_chunks]
    show("Aspects", (head.lemma_ for head in heads if head.pos_ == "NOUN"))
    show("Brands", (x.text.lower() for doc in docs for x in doc.ents if x.label_ == "ORG"))
    show("Opinions", (opinion for doc in docs for opinion in opinions(doc)))


if __name__ == "__main__":
    main()
