"""The Penn Treebank as Klein and Manning score it: no punctuation, heads by Collins's rules."""

from typing import NamedTuple

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.syntax.induction.guides import restrict_spans
from spacy_indic_hmm.syntax.trees import Phrase, Span

DROPPED_TAGS = {",", ".", ":", "``", "''", "(", ")", "-LRB-", "-RRB-", "#", "$"}

# Collins 1999, appendix A: the end to search from, and the labels to look for in turn.
_FROM_LEFT = {
    "ADJP": "NNS QP NN $ ADVP JJ VBN VBG ADJP JJR NP JJS DT FW RBR RBS SBAR RB",
    "NAC": "NN NNS NNP NNPS NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW",
    "QP": "$ IN NNS NN JJ RB DT CD NCD QP JJR JJS",
    "S": "TO IN VP S SBAR ADJP UCP NP",
    "SBAR": "WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG",
    "SBARQ": "SQ S SINV SBARQ FRAG",
    "SINV": "VBZ VBD VBP VB MD VP S SINV ADJP NP",
    "SQ": "VBZ VBD VBP VB MD VP SQ",
    "VP": "TO VBD VBN MD VBZ VB VBG VBP VP ADJP NN NNS NP",
    "WHADJP": "CC WRB JJ ADJP",
    "WHNP": "WDT WP WP$ WHADJP WHPP WHNP",
}
_FROM_RIGHT = {
    "ADVP": "RB RBR RBS FW ADVP TO CD JJR JJ IN NP JJS NN",
    "CONJP": "CC RB IN",
    "FRAG": "",
    "LST": "LS :",
    "PP": "IN TO VBG VBN RP FW",
    "PRT": "RP",
    "RRC": "VP NP ADVP ADJP PP",
    "UCP": "",
    "WHADVP": "CC WRB",
    "WHPP": "IN TO FW",
}
_NOUN_PHRASE = [
    (-1, "NN NNP NNPS NNS NX POS JJR"),
    (1, "NP"),
    (-1, "$ ADJP PRN"),
    (-1, "CD"),
    (-1, "JJ JJS RB QP"),
]


class GoldTree(NamedTuple):
    """A treebank's sentence: its `tags`, and the `heads` and `spans` to be found."""

    tags: list[str]
    heads: list[int]
    spans: set[Span]
    """The spans of two words or more, the whole sentence included."""

    @classmethod
    def of(cls, tree: Phrase) -> "GoldTree":
        """Drop the punctuation of a Penn Treebank `tree`, and find its heads by Collins's rules."""
        tags = [leaf.label for leaf in tree.leaves()]
        kept = [i for i, tag in enumerate(tags) if tag not in DROPPED_TAGS]
        heads: list[int] = []
        _add_heads(tree, heads)
        return cls([tags[i] for i in kept], heads, restrict_spans(tree.spans(), kept))


def bare_tags(tags: list[str]) -> Sentence:
    """Make a sentence of `tags` with dummy words, so that the parser skips none as punctuation."""
    return Sentence(["word"] * len(tags), [*tags])


def _add_heads(node: Phrase, heads: list[int]) -> int | None:
    """Append the heads of a node's words, and give its head word, or None if all were dropped."""
    if node.word is not None:
        if node.label in DROPPED_TAGS:
            return None
        heads.append(0)
        return len(heads)
    children = [
        (child.label, word) for child in node.children if (word := _add_heads(child, heads))
    ]
    if not children:
        return None
    head = _head_word(node.label, children)
    for _, word in children:
        heads[word - 1] = 0 if word == head else head
    return head


def _head_word(label: str, children: list[tuple[str, int]]) -> int:
    if label in ("NP", "NX"):
        step, searches = -1, _NOUN_PHRASE
    else:
        step = -1 if label in _FROM_RIGHT else 1
        searches = [(step, name) for name in (_FROM_LEFT | _FROM_RIGHT).get(label, "").split()]
    for direction, wanted in searches:
        for child, word in children[::direction]:
            if child in wanted.split():
                return word
    return children[::step][0][1]
