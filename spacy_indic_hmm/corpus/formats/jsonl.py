"""JSON Lines: one object for each sentence, with `words` and a list as long for each layer."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from spacy_indic_hmm.corpus.cleaning import Draft
from spacy_indic_hmm.corpus.formats.exports import read_export
from spacy_indic_hmm.corpus.formats.joining import json_line
from spacy_indic_hmm.corpus.guessing.labels import are_entities
from spacy_indic_hmm.corpus.guessing.roles import role_of
from spacy_indic_hmm.corpus.layers import LAYERS, Layer
from spacy_indic_hmm.corpus.problems import MAX_JSON_ARRAY_CHARACTERS, CorpusError
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source

_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_ARRAY = re.compile(r"\[\s*\{")
_ONE_A_LINE = "Each line must be one JSON object. For anything else, pass --from."


def objects(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the line number and the JSON object of each non-blank line of `source`."""
    for number, record in _values(source):
        if not isinstance(record, dict):
            raise source.error(number, _ONE_A_LINE)
        yield number, record


def _values(source: Source) -> Iterator[tuple[int, Any]]:
    lines = enumerate(source.lines(), 1)
    return ((number, _parsed(line, source, number)) for number, line in lines if line.strip())


def _parsed(text: str, source: Source, line: int) -> Any:
    try:
        value = json.loads(text.strip())
        if _SURROGATE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        cause = f"{error.msg} at column {error.colno}. {_ONE_A_LINE}"
        raise source.error(line + error.lineno - 1, cause) from None
    except RecursionError:
        raise source.error(line, "the JSON is nested too deeply.") from None
    except UnicodeError:
        raise source.error(line, "a string has half of a surrogate pair.") from None
    except ValueError as error:
        raise source.error(line, str(error)) from None
    return value


def _array(source: Source) -> Iterator[tuple[int, Any]]:
    """Read a file that is one list of objects. Each has its number in place of a line."""
    lines, size = [], 0
    for line in source.lines():
        lines.append(line)
        if (size := size + len(line)) > MAX_JSON_ARRAY_CHARACTERS:
            cause = f"the list is over the limit of {MAX_JSON_ARRAY_CHARACTERS:,} characters."
            raise source.error(1, f"{cause} Write one JSON object a line.")
    return enumerate(_parsed("\n".join(lines), source, 1), 1)


def words_of(record: dict[str, Any]) -> list[Any] | None:
    """Give the list under "words" or "tokens" in the JSON object `record`, or None.

    Prodigy's "tokens" are objects and not words, so they give None too.
    """
    words = record.get("words", record.get("tokens"))
    if not isinstance(words, list) or ("text" in record and words and isinstance(words[0], dict)):
        return None
    return words


def read_jsonl(source: Source) -> Iterator[Draft]:
    """Yield each sentence of `source`, with its words' line numbers.

    Annotation tools' exports are read too, and a corpus may also be one JSON list of objects.
    """
    is_array = source.is_corpus and _ARRAY.match("".join(source.sample).lstrip())
    for number, record in _array(source) if is_array else _values(source):
        try:
            yield from _drafts(record, source, number)
        except CorpusError:
            raise
        except ValueError as error:
            raise source.error(number, str(error)) from None


def _drafts(record: Any, source: Source, line: int) -> Iterator[Draft]:
    if isinstance(record, dict) and (words := words_of(record)) is not None:
        if source.is_corpus:
            _find_entities(record, len(words), has_names=bool(source.labels))
        yield _sentence(record, words), [line] * len(words)
    elif isinstance(record, dict | list):
        yield from read_export(record, source, line)
    else:
        raise ValueError(_ONE_A_LINE)


def _find_entities(record: dict[str, Any], length: int, *, has_names: bool) -> None:
    """Move a list of entity labels, or of numbers that stand for them, to the key "entities".

    `has_names` says that the user has named the numbers, with the option `labels`.
    """
    keys = ["entities"] if "entities" in record else record
    found = next((key for key in keys if _holds_entities(key, record[key], length)), None)
    if found:
        # Numbers under "tags" may be tags or entities. Only the user's names for them can tell.
        layer = "tags" if has_names and found == "tags" else "entities"
        record[layer] = list(map(str, record.pop(found)))


def _holds_entities(key: str, values: Any, length: int) -> bool:
    if not isinstance(values, list) or not 0 < len(values) == length:
        return False
    if type(values[0]) is int:
        is_named = role_of(key) == "entity" or key in ("tags", "labels")
        return is_named and {*map(type, values)} == {int}
    if key in LAYERS or key in ("words", "tokens") or {*map(type, values)} != {str}:
        return False
    return role_of(key) == "entity" or are_entities(values)


def _sentence(record: dict[str, Any], words: list[Any]) -> Sentence:
    """Take the record apart. The keys that are left over become the sentence's notes."""
    _check(
        "words", LAYERS["tags"], record.pop("words" if "words" in record else "tokens"), len(words)
    )
    sentence = Sentence([word if word and not word.isspace() else "" for word in words])
    for name, layer in LAYERS.items():
        if (values := record.pop(name, None)) is not None:
            _check(name, layer, values, len(words))
            sentence.set(name, values)
    if isinstance(record.get("id"), str | int):
        sentence.id = str(record.pop("id"))
    sentence.notes = record or None
    return sentence


def _check(key: str, like: Layer, values: Any, length: int) -> None:
    """Refuse the `values` under `key` unless they are `length` values valid in the layer `like`."""
    types, description = like.json_items
    if not isinstance(values, list) or not set(map(type, values)) <= types:
        raise ValueError(f'"{key}" must be a list of {description}.')
    if len(values) != length:
        raise ValueError(f'"{key}" has {len(values)} items, but "words" has {length}.')
    most = like.greatest(length)
    if str not in types and not all(0 <= (value or 0) <= most for value in values):
        raise ValueError(f'"{key}" must be a list of {description}, but one is out of range.')


def write_jsonl(sentences: Iterable[Sentence]) -> Iterator[bytes]:
    """Yield a line of UTF-8 JSON for each of `sentences`, with its words, layers, id and notes."""
    for sentence in sentences:
        fields = {"words": sentence.words, **sentence.layers(), "id": sentence.id}
        yield json_line(fields, sentence.all_notes())
