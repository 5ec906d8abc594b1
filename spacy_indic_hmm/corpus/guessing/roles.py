"""Guess the role of each column of a table (word, tag, lemma, ...) from its heading and values."""

import re
from collections.abc import Sequence
from itertools import pairwise

from spacy_indic_hmm.corpus.guessing.labels import (
    is_capital_label,
    is_known_tag,
    kind_of,
    may_be_label,
    repeats,
    share,
)
from spacy_indic_hmm.corpus.layers import by_role
from spacy_indic_hmm.corpus.tidying import visible
from spacy_indic_hmm.errors import IndicHmmError

SKIP = "_"
UNSURE = "?"
"""The role of a column that seems to hold labels, but of no kind that we know."""
_LABEL_HEADINGS = ("label", "class", "category", "annotation", "iob", "bio")
_HEADINGS = {
    "word": "word token form wordform शब्द",
    "tag": "tag xpos pos postag xpostag partofspeech postagging टैग",
    "upos": "upos upostag universalpos",
    "lang": "lang language lid langid languageid langtag languagetag langlabel भाषा",
    "chunk": "chunk chunktag chunklabel",
    "entity": "entity entitie ner ne nertag netag nerlabel namedentity entitytag",
    "lemma": "lemma lemmata",
    "feats": "feat feature morph morphology",
    "sentence": "sent sentid sentenceid sentno sentenceno sentnum sentencenumber sid",
    "index": "index tokenid wordid tokenno wordno position",
    "confidence": "probability",
    "space": "spaceafter",
    SKIP: "note comment gloss",
    # Ambiguous headings: MeLID keeps its words under "sentence" and languages under "label".
    UNSURE: " ".join([*_LABEL_HEADINGS, "id", "sentence", "text"]),
}
_ROLE_OF = {name: role for role, names in _HEADINGS.items() for name in names.split()}
_FILLER = re.compile(r"[\s_#.:-]")
_FEATURES = re.compile(r"[A-Z][\w\[\]]+=[\w,]+(?:\|[A-Z][\w\[\]]+=[\w,]+)*")
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?")


def _key(heading: str) -> str:
    key = _FILLER.sub("", visible(heading[:100]).lower())
    return key if key in _ROLE_OF or key in by_role() else key.removesuffix("s")


def role_of(heading: str) -> str | None:
    """Give the role that a column's `heading` names, such as "tag" for "POS", or else None."""
    key = _key(heading)
    return key if key in by_role() else _ROLE_OF.get(key)


def is_label_role(role: str) -> bool:
    """Say whether a column with this `role` holds labels by which a corpus can be recognised."""
    layer = by_role().get(role)
    return role == UNSURE or bool(layer and layer.is_closed and role != "deprel")


def parse_roles(columns: str | Sequence[str]) -> list[str]:
    """Check the user's `columns`, such as "word,lang,tag", and give the role of each."""
    names = columns.split(",") if isinstance(columns, str) else columns
    roles, known = [], ("sentence", "index", "word", *by_role(), SKIP)
    for name in names:
        key = _key(name)
        role = SKIP if key in ("", "skip", "ignore") else role_of(name)
        role = "sentence" if key in ("sentence", "id") else role
        if role not in known:
            raise IndicHmmError(f"Unknown column {name!r}. Choose from {', '.join(known)}.")
        if role != SKIP and role in roles:
            raise IndicHmmError(f"The column {name!r} is named twice. Write _ to skip one.")
        roles.append(role)
    if "word" not in roles:
        raise IndicHmmError("The columns must include word, as in word,lang,tag.")
    return roles


def is_header(cells: Sequence[str]) -> bool:
    """Say whether the `cells` of a row look like column headings."""
    keys = [_key(cell) for cell in cells if cell]
    roles = list(map(role_of, keys))
    has_word = "word" in roles or "sentence" in keys or "text" in keys
    named = len(roles) - roles.count(None)
    return (has_word or named == len(roles) > 2) and named >= 2 and named * 3 >= len(roles)


def guess_roles(header: Sequence[str], columns: Sequence[Sequence[str]]) -> list[str]:
    """Give a role for each of `columns`, with UNSURE where the content leaves doubt.

    `header` has the columns' headings, and is empty if the table has none.
    """
    values = [
        [cell for cell in map(visible, column) if cell not in ("", "_")] for column in columns
    ]
    keys = [_key(heading) for heading in header] + [""] * len(columns)
    roles = [role_of(key) or UNSURE for key in keys[: len(columns)]]
    for index, role in enumerate(roles):
        if role in ("tag", "upos") and "entity" not in roles and kind_of(values[index]) == "entity":
            roles[index] = "entity"
        elif role not in (UNSURE, SKIP) and role in roles[:index]:
            roles[index] = UNSURE
    texts = [i for i, key in enumerate(keys[: len(columns)]) if key in ("text", "sentence")]
    if "word" not in roles and texts and not _counter("", values[texts[-1]]):
        roles[texts[-1]] = "word"
    for index, role in enumerate(roles):
        if role == UNSURE:
            roles[index] = _unnamed_role(keys[index], roles, index, values)
    _settle_labels(roles, values, keys)
    _find_lemmas(roles, columns, keys)
    return roles


def _unnamed_role(key: str, roles: list[str], index: int, columns: list[list[str]]) -> str:
    column = columns[index]
    has_word = "word" in roles
    before_word = not has_word or index < roles.index("word")
    later = [other for other in columns[index + 1 :] if other and not kind_of(other)]
    may_count = (
        key == "id" or (has_word and key == "sentence") or (before_word and (has_word or later))
    )
    if may_count and (role := _counter(key, column)):
        return SKIP if role in roles else role
    if key in _LABEL_HEADINGS:
        return UNSURE
    if key == "id" or (has_word and key in ("sentence", "text")):
        return SKIP
    if not has_word:
        is_label = later and len(column) > 3 and kind_of(column)
        return UNSURE if is_label or (later and not column) else "word"
    if column and share(_FEATURES.fullmatch, column) > 0.9 and "feats" not in roles:
        return "feats"
    if share(_NUMBER.fullmatch, column) > 0.9:
        is_probability = all(value[:2] in ("0.", "1.") for value in column)
        return "confidence" if is_probability and "confidence" not in roles else SKIP
    return UNSURE


def _counter(key: str, column: list[str]) -> str | None:
    """Give the role of a column that numbers sentences or words."""
    if not column:
        return None
    repeated = sum(a == b for a, b in pairwise(column))
    in_runs = repeated > 0 and len(column) - repeated == len(set(column))
    if not all(value.isdecimal() for value in column):
        numbered = all(any(map(str.isdigit, value[:50])) for value in column)
        return "sentence" if (key and numbered) or (in_runs and (key or numbered)) else None
    return "sentence" if key == "sentence" or in_runs or repeated * 2 > len(column) else "index"


def _settle_labels(roles: list[str], columns: list[list[str]], keys: list[str]) -> None:
    """Give the columns that are still UNSURE a role, where only one fits."""
    words = set(columns[roles.index("word")]) if "word" in roles else set()
    kinds = {index: kind_of(columns[index]) for index, role in enumerate(roles) if role == UNSURE}
    for index, kind in kinds.items():
        if kind and kind not in roles and list(kinds.values()).count(kind) == 1:
            roles[index] = kind
    labelled = any(
        is_label_role(role) and (role != UNSURE or key in _LABEL_HEADINGS)
        for role, key in zip(roles, keys, strict=False)
    )
    for index in (index for index, kind in kinds.items() if not kind):
        is_aside = (keys[index] and labelled) or not _is_label_column(columns[index], words)
        if is_aside and (keys[index] not in _LABEL_HEADINGS or not columns[index]):
            roles[index] = SKIP
    if roles.count(UNSURE) == 1 and "tag" not in roles and not kinds[last := roles.index(UNSURE)]:
        is_tags = "upos" not in roles or share(is_capital_label, columns[last]) > 0.9
        roles[last] = "tag" if is_tags else UNSURE
    if "tag" not in roles and "upos" in kinds.values() and "upos" in roles:
        roles[roles.index("upos")] = "tag"  # A file's only tags are its own tags.


def _find_lemmas(roles: list[str], columns: Sequence[Sequence[str]], keys: list[str]) -> None:
    """Without a heading, lemmas are known by standing after the tags and resembling the words."""
    tagged = [index for index, role in enumerate(roles) if role in ("tag", "upos")]
    if not tagged or "word" not in roles or "lemma" in roles:
        return
    words = columns[roles.index("word")]
    for index in range(tagged[0], len(roles)):
        is_free = roles[index] in (SKIP, UNSURE) and not keys[index]
        if is_free and _are_lemmas(columns[index], words):
            roles[index] = "lemma"
            return


def _are_lemmas(column: Sequence[str], words: Sequence[str]) -> bool:
    """Say whether most cells begin with their word's first letter, and some equal their word."""
    pairs = [(a.lower(), b.lower()) for a, b in zip(words, column, strict=True)]
    alike, same = sum(a[:1] == b[:1] for a, b in pairs), sum(a == b for a, b in pairs)
    return alike > 0.6 * len(pairs) and same > 0.2 * len(pairs)


def _is_label_column(column: list[str], words: set[str]) -> bool:
    if share(words.__contains__, column) > 0.5 or share(lambda value: " " in value, column) > 0.2:
        return False
    if share(may_be_label, column) < 0.8:  # Tags may be in any script, but so are lemmas.
        return repeats(column) and len(set(column)) * 3 <= len(words)
    capitals = share(is_capital_label, column) > 0.9
    known = share(lambda value: is_known_tag(value.upper()), column) > 0.5
    return (
        capitals
        or known
        or len(column) < 50
        or (repeats(column) and len(set(column)) * 2 <= len(words))
    )
