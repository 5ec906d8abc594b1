"""One word list serves the tagger and the entity recognizer: each gets the entries that are its."""

from collections.abc import Collection, Mapping

from spacy_indic_hmm.corpus.guessing.labels import is_known_tag
from spacy_indic_hmm.tasks import Task

_NEW_ENTITY = "B-"
"""Marks a label as an entity's, even one that the recognizer never learned."""
_USUAL = ("PER", "LOC", "ORG")


def entries_for(task: Task, entries: Mapping[str, str], tasks: Collection[Task]) -> dict[str, str]:
    """To the tagger, the words of a listed entity are proper nouns."""
    labels = {one.layer: one.labels for one in tasks}
    kinds = {x: _entity(x, labels) for x in entries.values() if isinstance(x, str)}
    named = {phrase: kinds[x] for phrase, x in entries.items() if isinstance(x, str) and kinds[x]}
    if task.layer == "entities":
        # Without a tagger to refuse what is no label at all, the recognizer must.
        odd = (
            {} if "tags" in labels else {p: x for p, x in entries.items() if not isinstance(x, str)}
        )
        return odd | named
    if "upos" in task.writes:
        return {**entries, **dict.fromkeys(named, "PROPN")}
    return {phrase: label for phrase, label in entries.items() if phrase not in named}


def _entity(label: str, labels: Mapping[str, Collection[str]]) -> str:
    """Give the kind of entity that a label names, if any."""
    if label in labels.get("tags", ()):
        return ""
    if label.startswith(_NEW_ENTITY):
        return label.removeprefix(_NEW_ENTITY).partition(" ")[0]
    for kind in (*labels.get("entities", ()), *_USUAL):
        if kind.upper() == label.upper():
            return kind
    return "" if "tags" in labels or all(map(is_known_tag, label.upper().split())) else label
