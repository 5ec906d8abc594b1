"""Name the arcs of a projected tree, where the English tree or a word's class settles the name."""

from collections import defaultdict
from dataclasses import replace

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.syntax.alignment.pharaoh import Links
from spacy_indic_hmm.tasks.parsing.grammar import UNSPECIFIED, main_relation

_FROM_SPACY = {"dobj": "obj", "nsubjpass": "nsubj", "poss": "nmod", "dative": "iobj"}
"""The names of spaCy's English pipelines that UD spells otherwise."""
_OF_NOUNS = {"nsubj", "obj", "iobj", "obl", "nmod", "compound"}
_CARRIED = {
    **dict.fromkeys(["NOUN", "PROPN", "PRON"], _OF_NOUNS),
    "VERB": {"advcl", "acl", "ccomp", "xcomp"},
    "ADJ": {"amod", "xcomp"},
}
"""By a word's UD tag: the relations that it may take over from its English partner."""
_ONLY_ONE = ("nsubj", "obj")
_OF_FUNCTION_WORDS = {
    **{"ADP": "case", "AUX": "aux", "CCONJ": "cc", "SCONJ": "mark"},
    **{"DET": "det", "NUM": "nummod", "ADV": "advmod"},
}


def with_relations(tree: Sentence, english: Sentence, links: Links) -> Sentence:
    """Give a copy of the projected `tree` with names for some of its `dep` arcs.

    An arc takes the relation of an arc in `english` if `links` join the two at both ends.
    """
    if not (tree.heads and tree.deprels and tree.upos and english.heads and english.deprels):
        return tree
    carried = defaultdict(list)
    for i, j in sorted(links):
        if ((english.heads[i] or 0) - 1, (tree.heads[j] or 0) - 1) in links:
            name = main_relation(english.deprels[i] or "")
            carried[j].append(_FROM_SPACY.get(name, name))
    relations, taken, parents = list(tree.deprels), set(), set(tree.heads)
    for word, (upos, head) in enumerate(zip(tree.upos, tree.heads, strict=True)):
        if relations[word] != UNSPECIFIED:
            continue
        fitting = [name for name in carried[word] if name in _CARRIED.get(upos or "", ())]
        if fitting and (head, fitting[0]) not in taken:
            relations[word] = fitting[0]
            taken.update([(head, fitting[0])] * (fitting[0] in _ONLY_ONE))
        elif word + 1 not in parents:
            relations[word] = _OF_FUNCTION_WORDS.get(upos or "", UNSPECIFIED)
    return replace(tree, deprels=relations)
