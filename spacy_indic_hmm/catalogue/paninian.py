"""Convert the Hindi treebank's Paninian trees to Universal Dependencies.

The rules follow UD's own release of the treebank (Tandon and others 2016), including its habits: a
clause can be an `obj`, and a particle is a `dep`. In a Paninian tree, conjunctions and copulas are
heads. In UD, a content word takes their place.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from spacy_indic_hmm.corpus import Sentence

_COPULAS = ("है", "था")
_COORDINATORS = ("और", "व", "तथा", "एवं", "या", "अथवा", "लेकिन", "मगर", "पर", "परंतु", "किंतु", "जबकि")
_NOUNS = ("NN", "NNP", "PRP", "QC", "NST", "QF", "WQ")
_MODIFIERS = {"JJ": "amod", "QO": "amod", "VM": "amod", "QC": "nummod", "DEM": "det", "QF": "det"}
_MODIFIERS |= dict.fromkeys(["QCC", "JJC", "NNC", "NNPC"], "compound")
_RELATIONS = {
    label: relation
    for relation, labels in {
        "root": "main",
        "nsubj": "k1 k4a pk1",
        "obj": "k2 k2g",
        "iobj": "k4 jk1",
        "xcomp": "k1s",
        "acl": "k2s nmod__relc nmod__k1inv nmod__k2inv nmod__pofinv",
        "nmod": "r6 r6-k1 r6-k2",
        "advmod": "adv jjmod jjmod__intf lwg__neg rbmod",
        "aux": "lwg__vaux lwg__vaux_cont",
        "compound": "pof pof__cn pof__redup pof_idiom",
        "conj": "ccof",
        "dep": "lwg__rp lwg__unk",
        "dislocated": "fragof",
        "punct": "rsym",
        "vocative": "rad",
    }.items()
    for label in labels.split()
}
_ADVERBIAL_CLAUSES = ("vmod", "rt", "rh", "sent-adv")


@dataclass(eq=False)
class _Node:
    number: int
    word: str
    lemma: str
    tag: str
    label: str
    head: "_Node | None" = None
    relation: str | None = None
    """The UD relation, where changing the tree's shape has already decided it."""
    is_predicate: bool = False
    children: list["_Node"] = field(default_factory=list)

    def attach(self, head: "_Node | None", relation: str | None = None) -> None:
        if self.head:
            self.head.children.remove(self)
        if head:
            head.children.append(self)
        self.head, self.relation = head, relation or self.relation

    def labelled(self, label: str) -> list["_Node"]:
        own = (child for child in self.children if child.label == label and not child.relation)
        return sorted(own, key=lambda child: child.number)


def converted(lines: Iterable[str]) -> Iterator[Sentence]:
    """Give UD trees for the `lines` of a CoNLL file. A sentence with an elided word is skipped."""
    for is_word, group in groupby((line.split("\t") for line in lines), lambda row: len(row) > 7):
        rows = list(group)
        if is_word and not any(row[1].startswith("NULL") for row in rows):
            yield _sentence(rows)


def _sentence(rows: list[list[str]]) -> Sentence:
    nodes = [_Node(n, row[1], row[2], row[4], row[7]) for n, row in enumerate(rows, 1)]
    for node, row in zip(nodes, rows, strict=True):
        node.attach(nodes[int(row[6]) - 1] if int(row[6]) else None)
    for node in _from_the_leaves(nodes):
        if conjuncts := node.tag in ("CC", "SYM") and node.labelled("ccof"):
            _demote_conjunction(node, conjuncts)
        elif node.tag == "VM" and node.lemma in _COPULAS and (predicate := _predicate(node)):
            predicate.is_predicate = True
            _promote(predicate, "cop")
        elif node.tag == "NST" or node.tag == "PSP":
            _flatten_postposition(node)
    return Sentence(
        [node.word for node in nodes],
        [node.tag for node in nodes],
        lemmas=[node.lemma for node in nodes],
        heads=[node.head.number if node.head else 0 for node in nodes],
        deprels=[_relation(node) if node.head else "root" for node in nodes],
    )


def _from_the_leaves(nodes: list[_Node]) -> list[_Node]:
    order = [node for node in nodes if not node.head]
    for node in order:
        order += node.children
    return order[::-1]


def _predicate(copula: _Node) -> _Node | None:
    """Give the complement of `copula`, or else the noun phrase just before it, if it has one."""
    before = [child for child in copula.children if child.number < copula.number]
    if any(child.tag == "VM" and child.label[0] == "k" for child in before):
        return None  # With an infinitive, as in "जाना ज़रूरी है", the copula stays the head.
    if copula.labelled("pof"):
        return None
    phrases = copula.labelled("k1s") or [x for x in before if x.label[0] == "k" and not x.relation]
    return max(phrases, key=lambda child: child.number, default=None)


def _promote(child: _Node, relation: str) -> None:
    """Put `child` in the place of its head, which becomes its dependent with `relation`."""
    old = child.head
    assert old
    child.label = old.label
    child.attach(old.head)
    for sibling in list(old.children):
        sibling.attach(child)
    old.attach(child, relation)


def _demote_conjunction(conjunction: _Node, conjuncts: list[_Node]) -> None:
    first, *others = conjuncts
    _promote(first, "cc" if others or conjunction.lemma in _COORDINATORS else "mark")
    for other in others:
        other.attach(first, "conj")
    if later := [other for other in others if other.number > conjunction.number]:
        conjunction.attach(later[0])
    if len(others) == 1 and not first.labelled("lwg__psp"):  # The two share a postposition.
        for postposition in others[-1].labelled("lwg__psp"):
            postposition.attach(first)


def _flatten_postposition(node: _Node) -> None:
    """Every word of a postposition of several words depends on the noun."""
    if node.label == "lwg__psp":
        for child in node.labelled("lwg__psp"):
            child.attach(node.head)


def _relation(node: _Node) -> str:
    head, is_clause = node.head, node.tag == "VM" or node.is_predicate
    assert head
    if node.relation:
        return node.relation
    if node.label == "lwg__psp":
        return "mark" if head.tag == "VM" else "case"
    if node.label in _RELATIONS:
        return _RELATIONS[node.label]
    if node.label in ("nmod", "nmod__adj", "mod"):
        return _MODIFIERS.get(node.tag, "nmod")
    if is_clause and node.label in _ADVERBIAL_CLAUSES:
        return "advcl"
    if is_clause and node.label == "rs":
        return "acl"
    return "nmod" if head.tag in _NOUNS else "obl"
