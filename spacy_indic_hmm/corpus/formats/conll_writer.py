"""Write CoNLL-U and CoNLL-X."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import filterfalse, takewhile
from operator import attrgetter
from typing import Any

from spacy_indic_hmm.corpus.chunks import from_names, to_names
from spacy_indic_hmm.corpus.formats import analyses, conll
from spacy_indic_hmm.corpus.formats.cells import as_cells, one_line, only_tags
from spacy_indic_hmm.corpus.formats.joining import (
    composed,
    conllu_block,
    conllu_blocks,
    place_layers,
)
from spacy_indic_hmm.corpus.formats.sentence_ids import SentenceIds
from spacy_indic_hmm.corpus.labels import filled
from spacy_indic_hmm.corpus.language_codes import is_language_code
from spacy_indic_hmm.corpus.layers import LAYERS, Layer
from spacy_indic_hmm.corpus.layers.layer import Converter
from spacy_indic_hmm.corpus.sentence import Extras, Sentence
from spacy_indic_hmm.corpus.tagsets import UPOS, clean_upos
from spacy_indic_hmm.memo import Memo

Block = tuple[bytes, str | None, bytes]
"""A written sentence whose id is not yet settled, as only the whole file shows which ids are free.

The items are the lines before the id's line, the sentence's own id if any, and the lines after it.
"""
_Misc = list[tuple[bytes, Sequence[Any]]]

_TEXT = re.compile(r"#\s*text\s*=")
_RESERVED_COMMENT = re.compile(r"text$|sent_id|newdoc|newpar|parallel_id")
_UPOS = frozenset(UPOS)
_CELLS = conll.COLUMNS[2:-1]
_NO_CELLS = [None] * len(_CELLS)


@lru_cache(maxsize=1024)
def _valid_upos(label: str | None) -> str:
    return (label and clean_upos(label)) or "_"


def write_conllu(sentences: Iterable[Sentence]) -> Iterator[bytes]:
    """Yield each of `sentences` as a block of CoNLL-U, in UTF-8.

    A sentence that was read from CoNLL-U keeps its comments, multiword tokens and other cells.
    """
    return with_ids(blocks_of(sentences))


def with_ids(blocks: Iterable[Block]) -> Iterator[bytes]:
    """Give each of a whole file's `blocks` its unique id, and yield its bytes."""
    take = SentenceIds().take
    for before, given, after in blocks:
        yield b"%b# sent_id = %b\n%b" % (before, take(given).encode(), after)


def blocks_of(sentences: Iterable[Sentence]) -> Iterator[Block]:
    """Yield each of `sentences` as a `Block` of CoNLL-U."""
    places, in_misc = _places()
    of_numbers = [LAYERS[name] for name in places if not LAYERS[name].has_labels]
    items = list(map(_misc_item, in_misc))
    for sentence in sentences:
        extras, layers = sentence.extras, sentence.layers()
        notes = _note_comments(own) if (own := sentence.all_notes()) else ()
        if (upos := sentence.upos) and not _UPOS.issuperset(upos):
            layers["upos"] = list(map(_valid_upos, upos))
        for layer in of_numbers:
            if layer.name in layers:
                layers[layer.name] = as_cells(layer, sentence)
        cells = _kept(extras) if extras else _NO_CELLS
        if extras and extras.format == "conllu":
            columns, _ = place_layers(layers, places, cells, [])
            before, after = _comments(sentence, extras)
            comments, misc = _lines([*after, *notes]), _updated_misc(sentence, extras, in_misc)
            rest = conllu_block(comments, None, None, sentence.words, columns, misc)
            rest = _with_other_rows(rest, comments.count("\n"), extras)
            yield composed(_lines(before)).encode(), sentence.id, rest
        else:
            columns, misc = place_layers(layers, places, cells, items)
            rest = conllu_block("", sentence.spaces, _lines(notes), sentence.words, columns, misc)
            yield b"", sentence.id, rest


def blocks_of_layers(
    sentences: list[list[str]], layers: Mapping[str, list[Any]], languages: list[str] | None = None
) -> list[Block]:
    """Do `blocks_of` for `sentences` of words that have only a model's labels and their spacing.

    `layers` maps a layer's name to a row of valid values for each sentence. `languages` has each
    sentence's language, if that was found.
    """
    places, in_misc = _places()
    cells = dict(layers)
    for name in places.keys() & layers.keys():
        if not LAYERS[name].has_labels:
            cells[name] = [LAYERS[name].to_cells(row, "_") for row in layers[name]]
    items = [
        (name, key, spell and _for_rows(spell)) for name, key, spell in map(_misc_item, in_misc)
    ]
    columns, misc = place_layers(cells, places, _NO_CELLS, items)
    comments = list(map(_language_comments.__getitem__, languages or [""] * len(sentences)))
    blocks = conllu_blocks(layers["spaces"], comments, sentences, columns, misc)
    return [(b"", None, rest) for rest in blocks]


_language_comments: Memo[str, str] = Memo(
    lambda language: _lines(_note_comments({"language": language}))
)


def _for_rows(spell: Converter) -> Converter:
    return lambda rows: list(map(spell, rows))


def _places() -> tuple[dict[str, int], list[Layer]]:
    """Give the index in `_CELLS` of each layer that has a column, and the layers in MISC."""
    in_misc = [layer for layer in LAYERS.values() if layer.conllu not in conll.COLUMNS]
    places = {x.name: _CELLS.index(x.conllu) for x in LAYERS.values() if x.conllu in _CELLS}
    return places, sorted(in_misc, key=attrgetter("conllu"))


def _kept(extras: Extras) -> list[Any]:
    """For each column from LEMMA to DEPS, give the cells that `extras` kept for it, or None."""
    return [extras.columns.get(conll.KEPT_COLUMNS.get(column, "")) for column in _CELLS]


def _lines(comments: Sequence[str]) -> str:
    return "\n".join(comments) + "\n" if comments else ""


def _comments(sentence: Sentence, extras: Extras) -> tuple[list[str], list[str]]:
    """Give a treebank's own comments before its id, and those after it. Add a missing text."""
    renewed = tuple(f"# {key} =" for key in sentence.all_notes() or ())
    kept = [line for line in extras.comments if not line.startswith(renewed)]
    before = list(takewhile(lambda line: not conll.SENTENCE_ID.match(line), kept))
    after = list(filterfalse(conll.SENTENCE_ID.match, kept[len(before) :]))
    if not any(map(_TEXT.match, kept)):
        words = list(sentence.words)
        for start, end, cells in conll.ranges(extras):
            words[start:end] = [cells[1], *[""] * (end - start - 1)]
        text = Sentence(words, spaces=sentence.spaces).text()
        after.append(f"# text = {' '.join(text.split())}")
    return before, after


def _note_comments(notes: Mapping[str, Any], prefix: str = "") -> list[str]:
    """Give `notes` as comment lines. A note that is a mapping gives a line for each item."""
    lines = []
    for key, value in notes.items():
        name = prefix + key.replace("=", "_")
        name = f"note.{name}" if _RESERVED_COMMENT.match(name.strip()) else name
        if isinstance(value, Mapping):
            lines += _note_comments(value, f"{name}.")
        elif value not in (None, ""):
            text = json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value
            lines.append(" ".join(f"# {name} = {text}".split()))
    return lines


def _with_other_rows(block: bytes, n_comments: int, extras: Extras) -> bytes:
    """Put a treebank's multiword tokens and empty nodes back among its words."""
    if not extras.other_rows:
        return block
    lines = block.split(b"\n")
    for words_before, rows in sorted(extras.other_rows.items(), reverse=True):
        lines.insert(n_comments + words_before, composed("\n".join(rows)).encode())
    return b"\n".join(lines)


def _misc_item(layer: Layer) -> tuple[str, bytes, Converter | None]:
    prefix, spell = layer.to_misc()
    return layer.name, prefix.encode(), spell


def _updated_misc(sentence: Sentence, extras: Extras, layers: Sequence[Layer]) -> _Misc:
    """Keep MISC as it was read, but for the layers that have changed since."""
    misc = extras.columns["MISC"]
    changed = [
        layer
        for layer in layers
        if sentence.get(layer.name) != conll.misc_layer(layer, extras)
        or (layer.conllu == "Lang" and _misuses_lang(sentence, misc))
    ]
    stale = {key for x in changed for key in (x.conllu, *conll.OTHER_KEYS.get(x.conllu, ()))}
    if "NE" in stale:
        misc = [conll.ENTITY.sub("_", cell) for cell in misc]
    _, fresh = place_layers(sentence.layers(), {}, [], list(map(_misc_item, changed)))
    return [(b"", _without(stale, misc, "=") if stale else misc), *fresh]


def _misuses_lang(sentence: Sentence, misc: Sequence[str]) -> bool:
    """Say whether `Lang=` holds labels that are not language codes, and so must be rewritten.

    A treebank, which has heads, is trusted with unknown codes, but not with univ or mixed.
    """
    values = filter(None, conll.values_of("Lang=", misc) or ())
    odd = {value for value in values if not is_language_code(value)}
    return bool(odd) and (not sentence.heads or not odd.isdisjoint({"univ", "mixed"}))


def _join_items(columns: Iterable[Sequence[str]], length: int) -> Sequence[str]:
    return filled(["|".join(filter(None, items)) for items in zip(*columns, strict=True)], length)


def _without(keys: set[str], cells: Sequence[str], sign: str) -> list[str]:
    keys = keys | {"_"}
    return [
        "|".join([item for item in cell.split("|") if item.partition(sign)[0] not in keys])
        for cell in cells
    ]


def write_conllx(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Yield each of `sentences` as a block of CoNLL-X. Chunks go in the FEATS column."""
    for sentence in sentences:
        length = len(sentence.words)
        blank = ["_"] * length
        columns = sentence.extras.columns if sentence.extras else {}
        tags = filled(only_tags(sentence), length)
        cells = zip(
            map(str, range(1, length + 1)),
            one_line(sentence.words),
            one_line(filled(sentence.lemmas, length)),
            columns.get("coarse tags", tags),
            tags,
            _conllx_features(sentence),
            as_cells(LAYERS["heads"], sentence),
            filled(sentence.deprels, length),
            blank,
            blank,
            strict=False,
        )
        yield "\n".join(map("\t".join, cells)) + "\n\n"


def _conllx_features(sentence: Sentence) -> Sequence[str]:
    length, extras = len(sentence.words), sentence.extras
    old = (extras and extras.columns.get(conll.CONLLX_FEATURES)) or ["_"] * length
    columns = [[conll.LITERAL if word == conll.ELIDED else "" for word in sentence.words]]
    stale = {"literal"}
    if sentence.chunks != from_names(conll.values_of("chunkId-", old) or ()):
        stale |= {"chunkId", "chunkType"}
        names = to_names(sentence.chunks or [None] * length)
        columns.append([f"chunkId-{name}" if name else "" for name in names])
    feats = filled(sentence.feats, length)
    if feats != list(map(analyses.from_conllx, sentence.words, old)):
        stale |= {
            *analyses.SLOTS,
            *(x.partition("-")[0] for x in "|".join(old).split("|") if "=" in x),
        }
        columns.insert(0, ["" if one == "_" else one for one in feats])
    return _join_items([_without(stale, old, "-"), *columns], length)
