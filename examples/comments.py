"""Noun phrases and adjective-noun pairs from a column of Hindi and Hinglish comments."""

from collections import Counter

import pandas as pd
from spacy.matcher import Matcher

import spacy_indic_hmm

comments = pd.DataFrame(
    {
        "comment": [
            "  bahut accha phone hai ",
            None,
            "battery bekar hai\n",
            "मैंने नया फ़ोन खरीदा।",
            "",
            "achha  phone hai yaar",
        ]
    }
)

nlp = spacy_indic_hmm.load("hi_en")
matcher = Matcher(nlp.vocab)
matcher.add("before", [[{"POS": "ADJ"}, {"POS": "NOUN"}]])
matcher.add("after", [[{"POS": "NOUN"}, {"POS": "ADJ"}, {"POS": "AUX"}]])


def adjective_noun_pairs(doc):
    for span in matcher(doc, as_spans=True):
        yield (span[0], span[1]) if span.label_ == "before" else (span[1], span[0])


texts = comments["comment"].fillna("").astype(str).str.split().str.join(" ")
docs = list(nlp.pipe(texts))
comments["noun_phrases"] = [[phrase.text for phrase in doc.noun_chunks] for doc in docs]
print(comments["noun_phrases"].to_string())

# Count by spelling key, so that accha and achha meet, but show a spelling that someone typed.
counts, shown = Counter(), {}
for doc in docs:
    for adjective, noun in adjective_noun_pairs(doc):
        key = adjective.norm_, noun.norm_
        counts[key] += 1
        shown.setdefault(key, f"{adjective} {noun}")
for key, count in counts.most_common():
    print(count, shown[key])
