"""One JSON object a sentence: `words`, and lists of the same length."""

import json
import re
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any

from spacy_indic_hmm.corpus.cleaning import Draft
from spacy_indic_hmm.corpus.formats.joining import json_line
from spacy_indic_hmm.corpus.sentence import LABEL_LAYERS, LAYERS, Sentence
from spacy_indic_hmm.corpus.source import Source

_NONE = type(None)
_ITEMS: dict[str, tuple[set[type], str]] = {
    **dict.fromkeys(("words", *LABEL_LAYERS), ({str, _NONE}, "strings or null")),
    "heads": ({int, _NONE}, "word numbers or null"),
    "confidence": ({float, int}, "numbers from 0 to 1"),
    "spaces": ({bool}, "true or false"),
}
_KEYS = ("words", *LAYERS, "id")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_ONE_A_LINE = "Each line must be one JSON object. For anything else, pass --from."


def objects(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    """Give each line's number and JSON object."""
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line.strip())
            if _SURROGATE.search(line):
                json.dumps(record, ensure_ascii=False).encode()
        except json.JSONDecodeError as error:
            raise source.error(
                number, f"{error.msg} at column {error.colno}. {_ONE_A_LINE}"
            ) from None
        except RecursionError:
            raise source.error(number, "the JSON is nested too deeply.") from None
        except UnicodeError:
            raise source.error(number, "a string has half of a surrogate pair.") from None
        except ValueError as error:
            raise source.error(number, str(error)) from None
        if not isinstance(record, dict):
            raise source.error(number, _ONE_A_LINE)
        yield number, record


def words_of(record: dict[str, Any]) -> list[Any] | None:
    words = record.get("words", record.get("tokens"))
    return words if isinstance(words, list) else None


def read_jsonl(source: Source) -> Iterator[Draft]:
    for number, record in objects(source):
        try:
            sentence = _sentence(record)
        except ValueError as error:
            raise source.error(number, str(error)) from None
        yield sentence, [number] * len(sentence.words)


def _sentence(record: dict[str, Any]) -> Sentence:
    """Take the record apart. The keys that are left over become the sentence's notes."""
    if (words := words_of(record)) is None:
        raise ValueError('the object needs a list of "words".')
    record["words"] = record.pop("words" if "words" in record else "tokens")
    layers = {key: values for key in _ITEMS if (values := record.pop(key, None)) is not None}
    for key, values in layers.items():
        _check(key, values, len(words))
    layers["words"] = [word if word and not word.isspace() else "" for word in words]
    name = str(record.pop("id")) if isinstance(record.get("id"), str | int) else None
    return Sentence(**layers, id=name, notes=record or None)


def _check(key: str, values: Any, length: int) -> None:
    types, description = _ITEMS[key]
    if not isinstance(values, list) or not set(map(type, values)) <= types:
        raise ValueError(f'"{key}" must be a list of {description}.')
    if len(values) != length:
        raise ValueError(f'"{key}" has {len(values)} items, but "words" has {length}.')
    most = length if key == "heads" else 1
    if str not in types and not all(0 <= (value or 0) <= most for value in values):
        raise ValueError(f'"{key}" must be a list of {description}, but one is out of range.')


def write_jsonl(sentences: Iterable[Sentence]) -> Iterator[bytes]:
    values = attrgetter(*_KEYS)
    for sentence in sentences:
        yield json_line(_KEYS, values(sentence), sentence.notes)
