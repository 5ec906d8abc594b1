"""One JSON object a sentence: `words`, and lists of the same length."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from spacy_indic_hmm.corpus.cleaning import Draft
from spacy_indic_hmm.corpus.formats.joining import json_line
from spacy_indic_hmm.corpus.layers import LAYERS, Kind
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source

_NONE = type(None)
_LABELS: tuple[set[type], str] = {str, _NONE}, "strings or null"
_ITEMS: dict[Kind, tuple[set[type], str]] = {
    "labels": _LABELS,
    "spans": _LABELS,
    "strings": _LABELS,
    "heads": ({int, _NONE}, "word numbers or null"),
    "probabilities": ({float, int}, "numbers from 0 to 1"),
    "flags": ({bool}, "true or false"),
}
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
    _check("words", "labels", record.pop("words" if "words" in record else "tokens"), len(words))
    sentence = Sentence([word if word and not word.isspace() else "" for word in words])
    for name, layer in LAYERS.items():
        if (values := record.pop(name, None)) is not None:
            _check(name, layer.kind, values, len(words))
            sentence.set(name, values)
    if isinstance(record.get("id"), str | int):
        sentence.id = str(record.pop("id"))
    sentence.notes = record or None
    return sentence


def _check(key: str, kind: Kind, values: Any, length: int) -> None:
    types, description = _ITEMS[kind]
    if not isinstance(values, list) or not set(map(type, values)) <= types:
        raise ValueError(f'"{key}" must be a list of {description}.')
    if len(values) != length:
        raise ValueError(f'"{key}" has {len(values)} items, but "words" has {length}.')
    most = length if kind == "heads" else 1
    if str not in types and not all(0 <= (value or 0) <= most for value in values):
        raise ValueError(f'"{key}" must be a list of {description}, but one is out of range.')


def write_jsonl(sentences: Iterable[Sentence]) -> Iterator[bytes]:
    for sentence in sentences:
        fields = {"words": sentence.words, **sentence.layers(), "id": sentence.id}
        yield json_line(fields, sentence.notes)
