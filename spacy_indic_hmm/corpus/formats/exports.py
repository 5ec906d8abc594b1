"""The JSON that doccano, Prodigy and Label Studio export, and that spaCy 2 trained on."""

import re
from collections.abc import Iterator
from typing import Any

from spacy_indic_hmm.corpus.cleaning import Draft
from spacy_indic_hmm.corpus.formats.offsets import Mention, sentences_with
from spacy_indic_hmm.corpus.guessing.labels import are_entities
from spacy_indic_hmm.corpus.problems import NOT_ACCEPTED
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.text.tokens import tokenize

_OFFSET = re.compile(r"(-?[0-9]{1,12})(?:\.0)?")
_TEXT_KEYS = ("text", "data", "content", "sentence")
_USUAL_KEYS = ("label", "labels", "entities", "spans", "ents", "ner")
"""Under these keys, even an empty list is an annotation: it says that the text has no entities."""


def read_export(record: Any, source: Source, line: int) -> Iterator[Draft]:
    """Give the sentences of `record`, a parsed JSON value with a text rather than a list of words.

    Problems are reported at `line` of `source`. A record in no known shape raises ValueError.
    """
    if isinstance(record, list):
        record = _from_pair(record)
    if isinstance(record.get("data"), dict):
        record = _from_label_studio(record)
    text = next((record[key] for key in _TEXT_KEYS if isinstance(record.get(key), str)), None)
    if record.get("answer", "accept") != "accept":
        source.note(NOT_ACCEPTED, line)
    elif text is not None and (mentions := _mentions(record)) is not None:
        yield from sentences_with(text, mentions, source, line)
    elif text is not None and (labels := _word_labels(record)):
        yield _with_labels(text, labels), [line] * len(labels)
    else:
        raise ValueError(
            'the object needs a list of "words", or a "text" with the start, end and label of '
            "each entity."
        )


def _from_pair(pair: list[Any]) -> dict[str, Any]:
    """Read [text, {"entities": offsets}] or [text, labels]."""
    if len(pair) != 2 or not isinstance(pair[0], str) or not isinstance(pair[1], dict | list):
        raise ValueError("a list must hold a text and its entities. Else write one JSON object.")
    return {"text": pair[0], **(pair[1] if isinstance(pair[1], dict) else {"entities": pair[1]})}


def _from_label_studio(task: dict[str, Any]) -> dict[str, Any]:
    texts = {key: value for key, value in task["data"].items() if isinstance(value, str)}
    text = texts.get("text", max(texts.values(), key=len, default=None))
    annotations = [x for x in _objects(task.get("annotations")) if not x.get("was_cancelled")]
    versions = [
        _mentions({"spans": [x["value"] for x in _objects(one.get("result")) if _has_span(x)]})
        for one in [x for x in annotations if x.get("ground_truth")] or annotations
    ]
    if any(sorted(one or ()) != sorted(versions[0] or ()) for one in versions):
        raise ValueError(
            f"the annotations of task {task.get('id')} differ. In Label Studio, mark one as the "
            "ground truth, or delete the others."
        )
    return {"text": text, "spans": versions[0]} if versions else {"answer": "none"}


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _has_span(result: dict[str, Any]) -> bool:
    """Say whether a Label Studio result is a span. Relations and choices are results too."""
    return isinstance(result.get("value"), dict) and "labels" in result["value"]


def _mentions(record: dict[str, Any]) -> list[Mention] | None:
    """Find the list of entity offsets, under any key. Give None if the record has no such list."""
    for value in record.values():
        if isinstance(value, list) and value and all(found := list(map(_mention, value))):
            return list(filter(None, found))
    lists = [record[key] for key in _USUAL_KEYS if isinstance(record.get(key), list)]
    is_empty = (lists and not any(lists)) or (not lists and "answer" in record)
    return [] if is_empty else None


def _mention(item: Any) -> Mention | None:
    if isinstance(item, dict):
        kind = next(filter(None, map(item.get, ("label", "labels", "entity", "type"))), None)
        offsets = (item.get(key, item.get(f"{key}_offset")) for key in ("start", "end"))
        item = [*offsets, kind[0] if isinstance(kind, list) else kind]
    if not isinstance(item, list | tuple) or len(item) != 3 or not isinstance(item[2], str):
        return None
    start, end = (_OFFSET.fullmatch(str(offset)) for offset in item[:2])
    return Mention(int(start[1]), int(end[1]), item[2]) if start and end and item[2] else None


def _word_labels(record: dict[str, Any]) -> list[str] | None:
    lists = (record[key] for key in _USUAL_KEYS if isinstance(record.get(key), list))
    return next((x for x in lists if x and {*map(type, x)} == {str} and are_entities(x)), None)


def _with_labels(text: str, labels: list[str]) -> Sentence:
    """Pair `labels` with the text split at whitespace or, if the counts differ, with its tokens."""
    if len(words := text.split()) == len(labels):
        return Sentence(words, entities=list(labels))
    words, spaces = tokenize(text)
    if len(words) != len(labels):
        raise ValueError(
            f"there are {len(labels)} labels, but the text has {len(words)} tokens. "
            'List them under "words".'
        )
    return Sentence(words, spaces=spaces, entities=list(labels))
