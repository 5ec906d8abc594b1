"""Chunks read off a Universal Dependencies tree, cut as the Hindi treebank cuts them.

A chunk is a head with its function words and its simple modifiers (Bharati and others 2006,
AnnCorra). A possessor, a complement or a conjunct is a chunk of its own, and so is punctuation.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from spacy_indic_hmm.corpus import Labels, Sentence, chunks
from spacy_indic_hmm.corpus.tagsets import words as w

_VERBAL = ("VERB", "AUX")
_MARKERS = ("ADP", "PART")
_MODIFIERS = ("det", "amod", "nummod", "compound", "clf")
_NOMINAL_ROLES = ("obl", "nmod", "nsubj", "obj")
_SERIAL = ("compound", "xcomp")
_PARTS_OF_ONE_NAME = ("flat", "fixed", "goeswith")
_PHRASES = {
    **dict.fromkeys(["NOUN", "PROPN", "PRON", "NUM", "DET"], "NP"),
    **dict.fromkeys(_VERBAL, "VG"),
    **dict.fromkeys(["CCONJ", "SCONJ"], "CCP"),
    "ADJ": "JJP",
    "ADV": "RBP",
}


class _Node(NamedTuple):
    word: str
    upos: str | None
    head: int
    """The index of the word's head, or the word's own index if it is the root."""
    relation: str


def read_off(sentence: Sentence, upos: Sequence[str | None]) -> Labels | None:
    """Give the chunks of `sentence` in BIO, or None if it has no tree. `upos` has its UD tags."""
    if not (sentence.heads and sentence.deprels and sentence.is_tree()):
        return None
    rows = enumerate(zip(sentence.words, upos, sentence.heads, sentence.deprels, strict=True))
    nodes = [
        _Node(word, tag, head - 1 if head else place, (relation or "").partition(":")[0])
        for place, (word, tag, head, relation) in rows
    ]
    hosts = [_host(nodes, place) for place in range(len(nodes))]
    spans = []
    for _, run in groupby(range(len(nodes)), key=lambda place: _top(hosts, place)):
        places = list(run)
        head = next((p for p in places if hosts[p] == p or hosts[p] not in places), places[-1])
        spans.append(chunks.Chunk(places[0], places[-1] + 1, _phrase(nodes[head])))
    return list(chunks.encode(spans, len(nodes)))


def _phrase(head: _Node) -> str:
    """A word of place or time that stands where a noun would, as "here" may, heads an NP."""
    is_nominal = head.upos == "ADV" and head.relation in _NOMINAL_ROLES
    return "NP" if is_nominal else _PHRASES.get(head.upos or "", "BLK")


def _host(nodes: Sequence[_Node], place: int) -> int:
    """Give the index of the word whose chunk the word at `place` joins, or else `place` itself."""
    node, before = nodes[place], nodes[place - 1].upos if place else "PUNCT"
    if node.upos in _VERBAL:
        return _verb_host(nodes, place)
    is_marker = node.upos in _MARKERS or (node.relation == "case" and node.head < place)
    if not is_marker or node.relation in _MODIFIERS:
        return node.head if _is_local(nodes, place) else place
    precedes_verb = place + 1 < len(nodes) and nodes[place + 1].upos in _VERBAL
    if node.word in w.NEGATIONS and precedes_verb and before not in _VERBAL:
        return place + 1
    is_preposition = node.head > place and node.word.isascii() and node.word not in w.NEGATIONS
    return place if is_preposition or before in ("PUNCT", "CCONJ", "SCONJ") else place - 1


def _verb_host(nodes: Sequence[_Node], place: int) -> int:
    node, last = nodes[place], place - 1
    while last > 0 and nodes[last].upos == "PART":
        last -= 1
    follows_verb = last >= 0 and nodes[last].upos in _VERBAL
    if node.upos == "AUX":
        precedes_verb = node.head > place and nodes[node.head].upos == "VERB"
        return last if follows_verb else node.head if precedes_verb else place
    # Treebanks differ on which half of a compound verb, such as "kar diya", is the head.
    heads_it = follows_verb and nodes[last].head == place and nodes[last].relation in _SERIAL
    return last if heads_it or (follows_verb and node.relation == "compound") else place


def _is_local(nodes: Sequence[_Node], place: int) -> bool:
    node = nodes[place]
    head = nodes[node.head]
    if head.upos in _VERBAL or node.upos in ("PUNCT", "CCONJ"):
        return False  # So the noun of a conjunct verb, as in "kaam karo", stands apart.
    if node.relation == "advmod":
        return node.head == place + 1 and head.upos in ("ADJ", "ADV", "NUM", "DET")
    if node.relation == "nmod":  # In English, "his" is a determiner.
        return node.upos == "PRON" and node.word.isascii() and node.head > place
    return node.relation in (*_MODIFIERS, *_PARTS_OF_ONE_NAME)


def _top(hosts: Sequence[int], place: int) -> int:
    """Follow the chain of hosts from `place` to its end. In a cycle, give the leftmost word."""
    path = [place]
    while hosts[path[-1]] not in path:
        path.append(hosts[path[-1]])
    return min(path[path.index(hosts[path[-1]]) :])
