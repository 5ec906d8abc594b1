"""Project English dependency arcs along word links, and combine them into one tree.

Each English word is represented by one word of the translation, as in Hwa and others (2005). An
English arc is then a vote for the arc between the two representatives, and the projective tree with
the most votes wins. So the result is well formed whatever the links are.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.syntax.alignment.pharaoh import Links, check_links
from spacy_indic_hmm.syntax.projection.eisner import Matrix, best_tree
from spacy_indic_hmm.syntax.projection.relations import with_relations
from spacy_indic_hmm.syntax.projection.rules import NEVER_HEADS, hosts, rule_heads, word_classes
from spacy_indic_hmm.syntax.trees import ancestors, checked_heads, with_heads

# Added to an arc's score. A host is the word that a postposition, auxiliary or particle follows.
_PROJECTED = 1.0
_RULE = 0.8
_HOST = 3.0
# Subtracted from an arc's score.
_FUNCTION_WORD_AS_HEAD = 5.0
_LOG_DISTANCE = 0.25
_HEAD_ON_THE_LEFT = 0.4


def project_dependencies(
    english: Sentence, hindi: Sentence, links: Links, *, rules: bool = True
) -> tuple[Sentence, float]:
    """Project the dependency tree of `english` onto its translation `hindi`.

    `links` holds (English, Hindi) word positions. With `rules`, head-final rules over the UPOS tags
    of `hindi`, if it has any, also vote for arcs. Gives a copy of `hindi` with a tree, and a trust
    score: the share of its content words whose final head is the projected one.
    """
    check_links(english.words, hindi.words, links)
    classes = word_classes(hindi)
    links = _with_light_verbs(english, classes, links)
    projected = _projected_heads(checked_heads(english), classes, links)
    scores = _prior(classes)
    for word, head in projected.items():
        scores[head, word] += _PROJECTED / (1 if _is_usual(head - 1, word, classes) else 2)
    if rules and hindi.upos:
        _add_rules(scores, hindi)
    heads = best_tree(scores)
    content = [word for word, kind in enumerate(classes) if kind not in NEVER_HEADS]
    trust = sum(projected.get(word) == heads[word] for word in content) / max(len(content), 1)
    return with_relations(with_heads(hindi, heads), english, links), trust


def parse_by_rules(hindi: Sentence) -> list[int]:
    """Give heads for `hindi` from the rules alone: the baseline that projection has to beat."""
    scores = _prior(word_classes(hindi))
    _add_rules(scores, hindi)
    return best_tree(scores)


def _is_usual(head: int, word: int, classes: Sequence[str]) -> bool:
    """Whether an arc is typical of Hindi. Other projected arcs mostly come from a wrong link."""
    if head < 0:
        return classes[word] == "VERB"
    if head < word:
        return classes[head] == classes[word] == "PROPN"
    return classes[head] in ("VERB", "NOUN", "PROPN") and classes[word] not in ("ADJ", "ADV")


def _add_rules(scores: Matrix, hindi: Sentence) -> None:
    for word, head in enumerate(rule_heads(hindi)):
        if head is not None:
            scores[head, word] += _RULE


def _prior(classes: Sequence[str]) -> Matrix:
    """Favour a function word's host as its head, and for other words a near head on the right."""
    n = len(classes)
    offsets = np.arange(n + 1)[:, None] - np.arange(1, n + 1)
    scores: Matrix = -_LOG_DISTANCE * np.log1p(abs(offsets)) - _HEAD_ON_THE_LEFT * (offsets < 0)
    scores[0] = 0
    scores[1:][[kind in NEVER_HEADS for kind in classes]] -= _FUNCTION_WORD_AS_HEAD
    for word, host in hosts(classes).items():
        scores[host + 1, word] = _HOST
    return scores


def _with_light_verbs(english: Sentence, classes: Sequence[str], links: Links) -> Links:
    """Also link an English verb to a verb that follows its Hindi partner, as in हमला किया.

    The light verb (किया) then becomes the head, rather than the noun.
    """
    verbs = {i for i, upos in enumerate(english.upos or ()) if upos == "VERB"}
    return links | {(i, j + 1) for i, j in links if i in verbs and "VERB" in classes[j + 1 : j + 2]}


def _projected_heads(
    english: Sequence[int], classes: Sequence[str], links: Links
) -> dict[int, int]:
    """Map the translation's words to their heads, counted from 1, where the links give one."""
    depths = [sum(1 for _ in ancestors(english, word)) for word in range(len(english))]
    # Of several English words linked to one word, use the English word nearest the root.
    partner = {j: i for i, j in sorted(links, key=lambda link: (-depths[link[0]], link))}
    groups = defaultdict(list)
    for j, i in sorted(partner.items()):
        groups[i].append(j)
    heads: dict[int, int] = {}
    leaders: dict[int, int] = {}
    for i, group in groups.items():
        if content := [j for j in group if classes[j] not in NEVER_HEADS]:
            leaders[i] = content[-1]
            heads |= dict.fromkeys(content[:-1], leaders[i] + 1)
    _promote_dependents(english, depths, leaders)
    for j, i in partner.items():
        if j not in heads and classes[j] != "PUNCT":
            above = (leaders[a] for a in ancestors(english, i) if leaders.get(a, j) != j)
            heads[j] = next(above, -1) + 1
    return heads


def _promote_dependents(english: Sequence[int], depths: list[int], leaders: dict[int, int]) -> None:
    """Find a representative for each English word that is linked to no content word.

    The word takes the rightmost of its dependents' representatives. This also converts annotation
    schemes in which a preposition heads its noun.
    """
    linked = set(leaders)
    for word in sorted(range(len(english)), key=lambda word: -depths[word]):
        head = english[word] - 1
        if word in leaders and head >= 0 and head not in linked:
            leaders[head] = max(leaders.get(head, 0), leaders[word])
