"""One JSON object a sentence: `words`, and lists of the same length."""

import json
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any

from spacy_indic_hmm.corpus.cleaning import Draft
from spacy_indic_hmm.corpus.formats.joining import json_line
from spacy_indic_hmm.corpus.sentence import LABEL_LAYERS, LAYERS, Extras, Sentence
from spacy_indic_hmm.corpus.source import Source

_NONE = type(None)
_ITEMS: dict[str, tuple[set[type], str]] = {
    **dict.fromkeys(("words", *LABEL_LAYERS), ({str, _NONE}, "strings or null")),
    "heads": ({int, _NONE}, "word numbers or null"),
    "confidence": ({float, int}, "numbers from 0 to 1"),
    "spaces": ({bool}, "true or false"),
}
_KEYS = ("words", *LAYERS, "id")


def read_jsonl(source: Source) -> Iterator[Draft]:
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        try:
            sentence = _sentence(json.loads(line.strip()))
        except json.JSONDecodeError as error:
            cause = f"{error.msg} at column {error.colno}. Each line must be one JSON object."
            raise source.error(number, cause) from None
        except RecursionError:
            raise source.error(number, "the JSON is nested too deeply.") from None
        except UnicodeError:
            raise source.error(number, "a string has half of a surrogate pair.") from None
        except ValueError as error:
            raise source.error(number, str(error)) from None
        yield sentence, [number] * len(sentence.words)


def _sentence(record: object) -> Sentence:
    if not isinstance(record, dict):
        raise ValueError('each line must be an object such as {"words": [...], "tags": [...]}.')
    words = record.get("words", record.get("tokens"))
    if not isinstance(words, list):
        raise ValueError('the object needs a list of "words".')
    layers = {key: record[key] for key in _ITEMS if record.get(key) is not None}
    layers["words"] = words
    for key, values in layers.items():
        _check(key, values, len(words))
    layers["words"] = [word if word and not word.isspace() else "" for word in words]
    name = record.get("id")
    sentence = Sentence(**layers, id=str(name) if isinstance(name, str | int) else None)
    (sentence.id or "").encode()  # Refuses a lone surrogate.
    if record.keys() - _ITEMS.keys() - {"id", "tokens"}:
        # Named only so that a conversion can say that it leaves them out.
        sentence.extras = Extras("jsonl", {"other JSON keys": ["?"] * len(words)})
    return sentence


def _check(key: str, values: Any, length: int) -> None:
    types, description = _ITEMS[key]
    if not isinstance(values, list) or not set(map(type, values)) <= types:
        raise ValueError(f'"{key}" must be a list of {description}.')
    if len(values) != length:
        raise ValueError(f'"{key}" has {len(values)} items, but "words" has {length}.')
    if str in types:
        "".join(filter(None, values)).encode()
    elif not all(0 <= (value or 0) <= (length if key == "heads" else 1) for value in values):
        raise ValueError(f'"{key}" must be a list of {description}, but one is out of range.')


def write_jsonl(sentences: Iterable[Sentence]) -> Iterator[bytes]:
    values = attrgetter(*_KEYS)
    for sentence in sentences:
        yield json_line(_KEYS, values(sentence))
