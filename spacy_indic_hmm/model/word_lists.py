"""Divide the entries of one word list between the tagger and the entity recognizer."""

import re
import warnings
from collections.abc import Collection, Mapping
from typing import Any

from spacy_indic_hmm.corpus.entities import usual_name
from spacy_indic_hmm.corpus.guessing.labels import is_known_tag
from spacy_indic_hmm.corpus.tagsets import UPOS
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.tasks import TASKS, EntityRecognizer, Tagger, Task
from spacy_indic_hmm.text.keys import TextKeys

_NEW_ENTITY = "B-"
"""The prefix that marks a label as an entity type, even one that the recognizer never learned."""
_NEXT_LABEL = re.compile(r"\s+(?=[BI]-|O(?:\s|$))")
_USUAL = ("PER", "LOC", "ORG")


def options_for(
    task: Task, entries: Mapping[str, str], tasks: Collection[Task], tagger: Task | None
) -> dict[str, Any]:
    """Give `task` its part of the word list `entries`, as options for `Task.configured`.

    `tasks` are all the tasks of the model. To the tagger, the words of a listed entity are proper
    nouns. The recognizer also gets the words that the model's `tagger` knows, so that both match
    the same spellings.
    """
    named = _entities(entries, tasks)
    if task.layer == "entities":
        # A label that is not a string must be refused: by the tagger, or else by the recognizer.
        odd = (
            {} if tagger in tasks else {p: x for p, x in entries.items() if not isinstance(x, str)}
        )
        if named and isinstance(tagger, Tagger):
            return {"lexicon": odd | named, "taggers_words": tagger.labeller.estimator.seen_words()}
        return {"lexicon": odd | named}
    if "upos" in task.writes:
        return {"lexicon": {**entries, **dict.fromkeys(named, "PROPN")}}
    return {"lexicon": {phrase: x for phrase, x in entries.items() if phrase not in named}}


def with_recognizer(
    tasks: Mapping[str, Task], entries: Mapping[str, str], keys: TextKeys
) -> dict[str, Task]:
    """Give `tasks`, plus an untrained recognizer if they have none and `entries` has entities.

    That recognizer finds only the word list's entities, which it matches by the text `keys`.
    """
    if EntityRecognizer.name in tasks or not _entities(entries, tasks.values()):
        return dict(tasks)
    message = "The model has no entity recognizer (ner), so it finds only the word list's entities."
    warnings.warn(message, IndicHmmWarning, stacklevel=1)
    more = {**tasks, EntityRecognizer.name: EntityRecognizer.untrained(keys)}
    return {name: more[name] for name in TASKS if name in more}


def check_for_any_model(entries: Mapping[str, str]) -> bool:
    """Refuse `entries` that only some taggers could follow. Say whether any entry is an entity."""
    labels = {"tags": UPOS, "entities": _USUAL}
    kinds = {x: _entity(x, labels) for x in set(map(str, entries.values()))}
    for label, kind in kinds.items():
        if not kind and not set(label.upper().split()) <= set(UPOS):
            raise IndicHmmError(
                f"The word list has the tag {label!r:.40}, but the models differ in their tagsets. "
                f"Use one of {' '.join(UPOS)}. For an entity, use PER, LOC, ORG, or B- and a label "
                "of your own."
            )
    return any(kinds.values())


def _entities(entries: Mapping[str, str], tasks: Collection[Task]) -> dict[str, str]:
    """Give the entries that are entities, each with its entity type."""
    labels = {one.layer: one.labels for one in tasks}
    kinds = {x: _entity(x, labels) for x in {x for x in entries.values() if isinstance(x, str)}}
    return {phrase: kinds[x] for phrase, x in entries.items() if isinstance(x, str) and kinds[x]}


def _entity(label: str, labels: Mapping[str, Collection[str]]) -> str:
    """Give the entity type that a word list's `label` names, or "" if it names none."""
    if label in labels.get("tags", ()):
        return ""
    if label.startswith(_NEW_ENTITY):
        return _marked_entity(label)
    for kind in (*labels.get("entities", ()), *_USUAL):
        if usual_name(kind) == usual_name(label):
            return kind
    return "" if "tags" in labels or all(map(is_known_tag, label.upper().split())) else label


def _marked_entity(label: str) -> str:
    """Read "B-work of art", or a label for each word as in "B-ORG I-ORG"."""
    first, *rest = _NEXT_LABEL.split(label.strip())
    kind = " ".join(first.removeprefix(_NEW_ENTITY).split())
    if not kind or any(other != f"I-{kind}" for other in rest):
        raise IndicHmmError(
            f"The word list has the label {label!r:.60}, but an entry is one entity of one kind, "
            "such as B-PRODUCT. List each entity on its own."
        )
    return kind
