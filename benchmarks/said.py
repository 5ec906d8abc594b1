"""How often the `said` of a phrase row has the key word of a review, and its negation.

python benchmarks/said.py [dev|test], which lists the misses of dev.

Each line of the reviews has a text and, after a tab, items such as charger:working:not. These name
a thing, the key word of what is said about it, and any word that negates it.
"""

import sys
from pathlib import Path

from spacy_indic_hmm.corpus.texts import Text
from spacy_indic_hmm.routing.router import Router
from spacy_indic_hmm.tagging import phrases
from spacy_indic_hmm.text.rules import DEFAULT_RULES

REVIEWS = Path(__file__).parents[1] / "configs" / "texts" / "reviews"


def said_of(thing, rows):
    """Give the `said` of the first row whose phrase has the word `thing`."""
    return next((row["said"] or "" for row in rows if thing in (row["phrase"] or "").split()), "")


def results(split):
    """Yield each item of `split` as its text, thing, key word, negation and `said`."""
    router = Router.load()
    for line in (REVIEWS / f"{split}.tsv").read_text("utf-8").splitlines():
        text, items = line.split("\t")
        router.label(sentences := Text(text, "").sentences(DEFAULT_RULES), sizes=[len(sentences)])
        cells = phrases.rows_of_text(sentences, router)
        rows = [dict(zip(phrases.headings(router), row, strict=True)) for row in cells]
        for thing, key, negation, *_ in (f"{item}:".split(":") for item in items.split()):
            yield text, thing, key, negation, said_of(thing, rows)


def shares(found):
    """Give the share with the key word, and of the negated among those, the share negated."""
    keyed = [(negation, said) for _, _, key, negation, said in found if key in said]
    negated = [negation in said for negation, said in keyed if negation]
    return len(keyed) / len(found), sum(negated) / len(negated)


if __name__ == "__main__":
    split = sys.argv[1] if sys.argv[1:] else "test"
    found = list(results(split))
    for text, thing, key, negation, said in found if split == "dev" else ():
        if key not in said or negation not in said:
            print(f"{text}\t{thing}: {said}")
    key, negation = shares(found)
    negated = [negation in said for *_, negation, said in found if negation]
    print(f"{len(found)} things: {key:.1%} have the key word, and then {negation:.1%} its negation")
    print(f"{len(negated)} negated things: {sum(negated) / len(negated):.1%} have the negation")
