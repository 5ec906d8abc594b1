"""Bring the trees of different treebanks to one convention, which docs/parsing.md describes."""

from dataclasses import dataclass
from random import Random

from spacy_indic_hmm.corpus.tagsets import words as w
from spacy_indic_hmm.recipes.arcs import Arc
from spacy_indic_hmm.recipes.tokens import Token, choices, sentence_of, tokens_of

_OBLIQUE_MARKS = w.Words("में पर तक लिए साथ द्वारा")
_NOMINALS = {"NOUN", "PROPN", "PRON", "NUM"}
_LEAVES = ("aux", "cop", "case", "mark", "cc", "punct")


@dataclass(eq=False)
class _Node:
    place: int
    token: Token
    relation: str
    head: "_Node | None" = None

    def is_a(self, *upos: str) -> bool:
        return not choices(self.token.upos).isdisjoint(upos)


def harmonised(example: list[Token], _: Random) -> list[Token]:
    """Give the tree of `example` the shared convention. English only loses its subtypes."""
    sentence = sentence_of(example)
    if not (sentence.heads and sentence.deprels) or None in sentence.heads:
        return example
    rows = enumerate(zip(example, sentence.deprels, strict=True))
    nodes = [
        _Node(n, token, (relation or "dep").partition(":")[0]) for n, (token, relation) in rows
    ]
    for node, head in zip(nodes, sentence.heads, strict=True):
        node.head = nodes[head - 1] if head else None
    if any(token.lang not in (None, "en", "univ", "ne") for token in example):
        for node in nodes:
            _turn_names_round(node, nodes)
        for node in nodes:
            _flatten_postposition(node)
        for node in nodes:
            node.relation = _relation(node, [child for child in nodes if child.head is node])
    sentence.heads = [node.head.place + 1 if node.head else 0 for node in nodes]
    sentence.deprels = [node.relation for node in nodes]
    return tokens_of(sentence)


def _turn_names_round(first: _Node, nodes: list[_Node]) -> None:
    """The last word of a name carries its ending, and so is its head."""
    children = [node for node in nodes if node.head is first]
    later = [node for node in children if node.relation == "flat" and node.place > first.place]
    if later:
        last = later[-1]
        for child in children:
            child.head, child.relation = last, "compound" if child in later else child.relation
        last.head, last.relation = first.head, first.relation
        first.head, first.relation = last, "compound"


def _flatten_postposition(node: _Node) -> None:
    """Every word of a postposition such as "के लिए" depends on the noun."""
    if node.relation == "fixed" and (first := node.head) and first.relation in ("case", "mark"):
        node.head, node.relation = first.head, first.relation


def _relation(node: _Node, children: list[_Node]) -> str:
    relation, head = node.relation, node.head
    if not head:
        return "root"
    if node.is_a("PART") and relation in ("discourse", "advmod", "case", "mark"):
        return _particle(node)
    if relation == "amod" and node.is_a("NOUN", "PROPN") and not node.is_a("ADJ"):
        return "compound"
    if relation == "advmod" and choices(node.token.upos) <= _NOMINALS:
        return "obl"
    if relation == "obj":
        return _object(node, children)
    return {"csubj": "nsubj", "clf": "dep"}.get(relation, relation)


def _particle(node: _Node) -> str:
    if node.token.word in w.NEGATIONS:
        return "advmod"
    assert node.head
    follows_noun = node.head.place < node.place and not node.head.is_a("VERB", "AUX")
    return "dep" if node.relation == "discourse" or follows_noun else node.relation


def _object(node: _Node, children: list[_Node]) -> str:
    assert node.head
    relations = {child.relation for child in children}
    if node.is_a("VERB") or "cop" in relations:
        is_finite = node.place > node.head.place or relations & {"nsubj", "cop", "aux"}
        return "ccomp" if is_finite else "obj"
    marks = [child.token.word for child in children if child.relation == "case"]
    return "obl" if marks and marks[-1] in _OBLIQUE_MARKS else "obj"


def clauses_as_objects(example: list[Token], _: Random) -> list[Token]:
    """Rename `ccomp` in `example` as `obj`, as UD's Hindi treebank does."""
    return [
        token._replace(arc=token.arc._replace(relation="obj"))
        if token.arc and token.arc.relation == "ccomp"
        else token
        for token in example
    ]


def flat_function_words(example: list[Token], _: Random) -> list[Token]:
    """Give the dependents of each function word to its head, as UD requires."""
    arcs = {token.arc.word: token.arc for token in example if token.arc and token.arc.word}

    def lifted(arc: Arc) -> Arc:
        for _ in arcs:
            above = arcs.get(arc.head)
            if not above or above.relation not in _LEAVES or arc.relation in ("fixed", "conj"):
                break
            arc = arc._replace(head=above.head)
        return arc

    return [token._replace(arc=token.arc and lifted(token.arc)) for token in example]
