"""Make a short, everyday sentence out of a long one's tree (Şahin and Steedman 2018)."""

from random import Random

from spacy_indic_hmm.recipes.tokens import Token

_DROPPED = {
    **dict.fromkeys(["advcl", "acl", "parataxis", "appos"], 0.8),
    **dict.fromkeys(["conj", "obl"], 0.55),
    **dict.fromkeys(["nmod", "amod", "advmod", "iobj", "punct"], 0.35),
    "nsubj": 0.15,
}
"""By relation: how often a word is left out, with all that depends on it."""


def cropped(example: list[Token], random: Random) -> list[Token]:
    """Leave out some of the optional phrases and clauses of `example`."""
    arcs = {token.arc.word: token.arc for token in example if token.arc}
    gone = {
        word for word, arc in arcs.items() if random.random() < _DROPPED.get(arc.relation or "", 0)
    }
    gone |= {word for word, arc in arcs.items() if arc.head is None}  # Its head is unknown.

    def stays(word: object) -> bool:
        for _ in arcs:
            if word in gone or word not in arcs:
                break
            word = arcs[word].head
        return word not in gone

    return [token for token in example if token.arc and stays(token.arc.word)] or example
