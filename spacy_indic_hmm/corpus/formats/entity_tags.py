"""Text with tags around its entities: <PERSON>राम</PERSON>, or MUC's <ENAMEX TYPE="PERSON">."""

import re
from collections.abc import Iterator

from spacy_indic_hmm.corpus.cleaning import Draft
from spacy_indic_hmm.corpus.entities import is_usual_kind
from spacy_indic_hmm.corpus.formats.offsets import Mention, sentences_with
from spacy_indic_hmm.corpus.problems import UNPAIRED_TAG
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.text.kinds import is_markup

NAME = "entity-tags"
_TAG = re.compile(
    r"""<(?P<closes>/)?(?P<name>[A-Za-z][\w.-]{0,60})"""
    r"""(?:\s(?:[^<>]{0,200}?(?i:type)=["']?(?P<kind>[\w.-]+))?[^<>]{0,200})?>"""
)


def format_of(source: Source, *, expect_corpus: bool) -> str | None:
    """Give "entity-tags" if the first lines of `source` have tags around entities, or else None.

    Other XML has tags too, so most entity types must be usual ones, such as PERSON, and a tagged
    line must begin with plain text. With `expect_corpus`, the usual types are enough, and so are
    other types in capitals if a tagged line begins with plain text.
    """
    lines = (_parsed(line) for line in source.sample if "</" in line)
    kinds = [mention.kind for _, mentions, _ in lines for mention in mentions]
    is_within_text = any(line.lstrip()[0] != "<" for line in source.sample if "</" in line)
    if 2 * sum(map(is_usual_kind, kinds)) > len(kinds):
        return NAME if expect_corpus or is_within_text else None
    is_own = bool(kinds) and all(map(str.isupper, kinds))
    return NAME if is_own and expect_corpus and is_within_text else None


def _parsed(line: str) -> tuple[str, list[Mention], bool]:
    """Give a line's text without its tags, its entities, and whether all the tags were paired."""
    pieces, mentions, is_paired = [], [], True
    opened: dict[str, list[tuple[int, str]]] = {}
    done = length = 0
    for tag in _TAG.finditer(line):
        if is_markup(f"<{tag['name']}>"):
            continue
        pieces.append(line[done : tag.start()])
        done, length = tag.end(), length + len(pieces[-1])
        stack = opened.setdefault(tag["name"].lower(), [])
        if not tag["closes"]:
            stack.append((length, tag["kind"] or tag["name"]))
        elif stack:
            start, kind = stack.pop()
            mentions += [Mention(start, length, kind)] * (start < length)
        else:
            is_paired = False
    return "".join([*pieces, line[done:]]), mentions, is_paired and not any(opened.values())


def read_entity_tags(source: Source) -> Iterator[Draft]:
    """Tokenize each line of `source`, and give its sentences with the tagged entities as BIO."""
    for number, line in enumerate(source.lines(), 1):
        text, mentions, is_paired = _parsed(line)
        if not is_paired:
            source.note(UNPAIRED_TAG, number)
        yield from sentences_with(text, mentions, source, number)
