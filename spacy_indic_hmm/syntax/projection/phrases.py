"""Project a phrase tree: put the translation's words at the English leaves, and reorder siblings.

Reordering siblings can produce the translation's word order exactly when each phrase's words stay
together, so the tree is built from the phrases' spans in the translation. Three cases need care:

- An English word without a link is pruned. An unlinked postposition or auxiliary goes with the
  word before it, and any other word into the lowest phrase around it.
- A word linked to several English words takes the place of the last content word among them.
  Several words linked to one English word share its place.
- A phrase that crossing links tear apart keeps its longest piece, if that piece has most of the
  phrase's words, and is otherwise dissolved. The remaining words move up to an enclosing phrase.
"""

from collections.abc import Sequence
from itertools import groupby

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.syntax.alignment import function_words as closed
from spacy_indic_hmm.syntax.alignment.pharaoh import Links, check_links
from spacy_indic_hmm.syntax.projection.rules import ENCLITICS, word_classes
from spacy_indic_hmm.syntax.trees import Phrase, build_phrase, content_positions, leaves_of
from spacy_indic_hmm.text.folding import fold


def project_phrase(english: Phrase, hindi: Sentence, links: Links) -> tuple[Phrase, float]:
    """Project the tree `english` onto its translation `hindi`, along (English, Hindi) `links`.

    Gives a tree over exactly the words of `hindi`, and a trust score from 0 to 1: the share of
    those words that have links (not counting punctuation), times the share of phrases that stayed
    whole. The leaves keep the tags of `hindi` or, if it has none, take the English tags.
    """
    source = english.sentence()
    check_links(source.words, hindi.words, links)
    places = _places(source.words, links)
    leaves = leaves_of(hindi)
    if not (hindi.tags or hindi.upos):
        english_leaves = english.leaves()
        for j, i in places.items():
            leaves[j] = leaves[j]._replace(label=english_leaves[i].label)
    content = content_positions(hindi.words)
    linked = sum(j in places for j in content) / max(len(content), 1)
    for j, kind in enumerate(word_classes(hindi)):
        if kind in ENCLITICS and j - 1 in places:
            places.setdefault(j, places[j - 1])
    nodes, whole = [], []
    for node, (start, end) in english.nodes()[:-1]:
        pieces = _pieces(places, range(start, end)) if node.children else []
        size, longest = sum(map(len, pieces)), max(pieces, key=len, default=[])
        if 2 * len(longest) > size:
            nodes.append(((longest[0], longest[-1] + 1), node.label))
        if size > 1:
            whole.append(len(pieces) == 1)
    tree = build_phrase(leaves, [*nodes, ((0, len(leaves)), english.label)])
    return tree, linked * (sum(whole) + 1) / (len(whole) + 1)


def _places(english: Sequence[str], links: Links) -> dict[int, int]:
    """Choose one English leaf for each linked word."""
    content = {i for i in content_positions(english) if fold(english[i]) not in closed.ENGLISH}
    return {j: i for i, j in sorted(links, key=lambda link: (link[0] in content, link))}


def _pieces(places: dict[int, int], leaves: range) -> list[list[int]]:
    """Split a phrase's words into the runs that no word of another phrase interrupts."""
    runs = groupby(sorted(places), key=lambda j: places[j] in leaves)
    return [list(run) for inside, run in runs if inside]
