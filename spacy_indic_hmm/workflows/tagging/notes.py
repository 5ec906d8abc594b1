"""Sentences written with notes beside them: comments in CoNLL-U, further keys in JSON Lines."""

import io
import json
from collections.abc import Mapping
from typing import Any

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.workflows.tagging.job import Output

FORMATS = ("conllu", "jsonl")


def with_notes(sentence: Sentence, notes: Mapping[str, Any], form: Output) -> bytes:
    """Write one sentence. A note that is a mapping gives CoNLL-U a comment for each item."""
    file = io.StringIO()
    form.write([sentence], file)
    text = file.getvalue()
    if form.format == "jsonl":
        more = json.dumps(notes, ensure_ascii=False, separators=(",", ":"), default=str)
        opening = text.rstrip().removesuffix("}") or '{"words":[]'
        return f"{opening},{more[1:]}\n".encode()
    if not text:
        return b""
    # After the comments that are there, as `# newdoc` and its like must come first.
    lines = text.split("\n")
    first_word = next(place for place, line in enumerate(lines) if not line.startswith("#"))
    lines[first_word:first_word] = _comments(notes)
    return "\n".join(lines).encode()


def _comments(notes: Mapping[str, Any], prefix: str = "") -> list[str]:
    lines = []
    for key, value in notes.items():
        if isinstance(value, Mapping):
            lines += _comments(value, f"{key}.")
        elif value not in (None, ""):
            lines.append(" ".join(f"# {prefix}{key.replace('=', '_')} = {value}".split()))
    return lines
