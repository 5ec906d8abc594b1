"""Write CoNLL-U and CoNLL-X."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from spacy_indic_hmm.corpus.chunks import from_names, to_names
from spacy_indic_hmm.corpus.formats import conll
from spacy_indic_hmm.corpus.formats.cells import (
    decimals,
    filled,
    numbers,
    one_line,
    only_tags,
)
from spacy_indic_hmm.corpus.formats.joining import conllu_block
from spacy_indic_hmm.corpus.sentence import Extras, Labels, Sentence
from spacy_indic_hmm.corpus.tagsets import UPOS, clean_upos

_TEXT = re.compile(r"#\s*text\s*=")
_UPOS = frozenset(UPOS)
_SPACE_AFTER = ("SpaceAfter=No", "")


@lru_cache(maxsize=1024)
def _valid_upos(label: str | None) -> str:
    return (label and clean_upos(label)) or "_"


def write_conllu(sentences: Iterable[Sentence]) -> Iterator[bytes]:
    for number, sentence in enumerate(sentences, 1):
        if sentence.extras or sentence.heads or sentence.deprels:
            yield _treebank_block(sentence, number).encode()
            continue
        upos = sentence.upos
        yield conllu_block(
            sentence.id or number,
            sentence.words,
            upos if not upos or _UPOS.issuperset(upos) else list(map(_valid_upos, upos)),
            sentence.tags,
            sentence.chunks and to_names(sentence.chunks),
            sentence.confidence,
            sentence.langs,
            sentence.spaces,
        )


def _treebank_block(sentence: Sentence, number: int) -> str:
    extras = sentence.extras
    if extras and extras.format == "conllu":
        rows = _with_other_rows(_full_rows(sentence, extras), extras)
        return "\n".join([*_comments(sentence, extras), *rows, "\n"])
    name, text = one_line([sentence.id or str(number), sentence.text()])
    return "\n".join([f"# sent_id = {name}", f"# text = {text}", *_full_rows(sentence, None), "\n"])


def _full_rows(sentence: Sentence, extras: Extras | None) -> list[str]:
    length = len(sentence.words)
    columns = extras.columns if extras else {}
    blank = ["_"] * length
    cells = zip(
        map(str, range(1, length + 1)),
        one_line(sentence.words),
        sentence.extras.columns.get("lemmas", blank) if sentence.extras else blank,
        map(_valid_upos, sentence.upos) if sentence.upos else blank,
        filled(sentence.tags, length),
        columns.get("features", blank),
        numbers(sentence.heads, length),
        filled(sentence.deprels, length),
        columns.get("enhanced dependencies", blank),
        _updated_misc(sentence, extras) if extras else _new_misc(sentence),
        strict=True,
    )
    return list(map("\t".join, cells))


def _comments(sentence: Sentence, extras: Extras) -> list[str]:
    if any(map(_TEXT.match, extras.comments)):
        return extras.comments
    words = list(sentence.words)
    for start, end, cells in conll.ranges(extras):
        words[start:end] = [cells[1], *[""] * (end - start - 1)]
    text = Sentence(words, spaces=sentence.spaces).text()
    return [*extras.comments, f"# text = {one_line([text])[0]}"]


def _with_other_rows(rows: list[str], extras: Extras) -> list[str]:
    if not extras.other_rows:
        return rows
    merged = []
    for index in range(len(rows) + 1):
        merged += extras.other_rows.get(index, [])
        merged += rows[index : index + 1]
    return merged


def _items(key: str, labels: Labels) -> list[str]:
    return [key + label if label else "" for label in labels]


def _misc_items(sentence: Sentence) -> dict[str, list[str]]:
    """Give, for each key of MISC that the sentence fills, one item or "" a word."""
    items = {}
    if sentence.chunks:
        items["ChunkId"] = _items("ChunkId=", to_names(sentence.chunks))
    if sentence.confidence:
        items["Confidence"] = decimals(sentence.confidence, "Confidence=")
    if sentence.langs:
        items["Lang"] = _items("Lang=", sentence.langs)
    if sentence.spaces and not all(sentence.spaces):
        items["SpaceAfter"] = [_SPACE_AFTER[space] for space in sentence.spaces]
    return items


def _join_items(columns: Iterable[Sequence[str]], length: int) -> Sequence[str]:
    joined = None
    for column in columns:
        pairs = zip(joined or column, column, strict=True)
        joined = [f"{a}|{b}" if a and b else a or b for a, b in pairs] if joined else column
    return filled(joined, length)


def _new_misc(sentence: Sentence) -> Sequence[str]:
    return _join_items(_misc_items(sentence).values(), len(sentence.words))


def _updated_misc(sentence: Sentence, extras: Extras) -> Sequence[str]:
    """Keep MISC as it was read, but for the layers that have changed since."""
    misc = extras.columns["MISC"]
    stale = set()
    if sentence.chunks != from_names(conll.values_of("ChunkId=", misc) or ()):
        stale |= {"ChunkId", "ChunkType"}
    if sentence.confidence != conll.probabilities(conll.values_of("Confidence=", misc)):
        stale.add("Confidence")
    if sentence.langs != conll.values_of("Lang=", misc):
        stale.add("Lang")
    if sentence.spaces != conll.spaces_of(extras):
        stale.add("SpaceAfter")
    if not stale:
        return misc
    fresh = [items for key, items in _misc_items(sentence).items() if key in stale]
    return _join_items([_without(stale, misc, "="), *fresh], len(misc))


def _without(keys: set[str], cells: Sequence[str], sign: str) -> list[str]:
    keys = keys | {"_"}
    return [
        "|".join([item for item in cell.split("|") if item.partition(sign)[0] not in keys])
        for cell in cells
    ]


def write_conllx(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        length = len(sentence.words)
        blank = ["_"] * length
        columns = sentence.extras.columns if sentence.extras else {}
        tags = filled(only_tags(sentence), length)
        cells = zip(
            map(str, range(1, length + 1)),
            one_line(sentence.words),
            columns.get("lemmas", blank),
            columns.get("coarse tags", tags),
            tags,
            _conllx_features(sentence),
            numbers(sentence.heads, length),
            filled(sentence.deprels, length),
            blank,
            blank,
            strict=False,
        )
        yield "\n".join(map("\t".join, cells)) + "\n\n"


def _conllx_features(sentence: Sentence) -> Sequence[str]:
    length, extras = len(sentence.words), sentence.extras
    old = extras.columns["features"] if extras and extras.format == "conllx" else ["_"] * length
    columns = [[conll.LITERAL if word == conll.ELIDED else "" for word in sentence.words]]
    stale = {"literal"}
    if sentence.chunks != from_names(conll.values_of("chunkId-", old) or ()):
        stale |= {"chunkId", "chunkType"}
        columns.append(_items("chunkId-", to_names(sentence.chunks or [None] * length)))
    return _join_items([_without(stale, old, "-"), *columns], length)
