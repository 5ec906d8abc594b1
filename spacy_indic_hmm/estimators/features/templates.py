"""The language of feature templates: `suffix3[0]`, `word[-1]+class[0]`, `word[-2:2]`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from spacy_indic_hmm.corpus import by_role
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.features.attributes import (
    NAMES,
    OFFSET_LIMIT,
    PART_LIMIT,
    TEMPLATE_LIMIT,
)
from spacy_indic_hmm.estimators.hashing.keys import hash_text

_PART = re.compile(r"([a-z]+)(?:(\d)(?::(\d))?)?\[([-+]?\d)(?::([-+]?\d))?\]", re.ASCII)
# A word's character trigrams fill several attributes, which share one name and its weights.
_GROUP_OF = {name: group for group in ("gram", "inner") for name in NAMES if name.startswith(group)}
_GROUPS = {"grams": "gram", "inner": "inner"}


class Template(NamedTuple):
    """One feature template. `seed` is the hash of its name, which begins each of its keys."""

    seed: int
    parts: tuple[tuple[int, int], ...]
    """Pairs of source and offset. A source is an index into the attributes, then the columns."""

    @property
    def is_of_one_word(self) -> bool:
        """Whether every part is an attribute of the same word, and none is a column."""
        return all(s < len(NAMES) and offset == self.parts[0][1] for s, offset in self.parts)


def spell_out(features: str, sets: Mapping[str, str]) -> str:
    """Expand `features`, a list of set names and templates, into a string of templates alone.

    Commas or whitespace separate the items. `sets` maps each feature set's name to its templates.
    An unknown name raises an error.
    """
    items = re.split(r"[\s,]+", features.strip())
    for item in items:
        if item not in sets and "[" not in item:
            raise IndicHmmError(
                f"Unknown feature set {item!r}. Use {', '.join(sets)} or templates like word[-1]."
            )
    return " ".join(" ".join(sets.get(item, item) for item in items).split())


def parse(templates: str, columns: Sequence[str]) -> list[Template]:
    """Parse whitespace-separated `templates`, expanding ranges such as `word[-2:2]`.

    `columns` names the model's input layers. A template that uses any other layer is left out.
    """
    sources = [*NAMES, *columns]
    parsed: dict[Template, None] = {}
    for template in templates.split():
        for parts in _expand(template):
            if all(name in sources for name, _ in parts):
                shared = [(_GROUP_OF.get(name, name), at) for name, at in parts]
                seed = hash_text("+".join(f"{name}[{at}]" for name, at in shared))
                parsed[Template(seed, tuple((sources.index(n), at) for n, at in parts))] = None
            if len(parsed) > TEMPLATE_LIMIT:
                raise IndicHmmError(f"The features expand to over {TEMPLATE_LIMIT} templates.")
    if not parsed:
        raise IndicHmmError(f"None of the features {templates!r} applies to this corpus.")
    return list(parsed)


def _expand(template: str) -> Iterator[tuple[tuple[str, int], ...]]:
    parts = re.split(r"(?<=\])\+", template)
    if len(parts) > PART_LIMIT:
        raise IndicHmmError(f"The feature {template} has more than {PART_LIMIT} parts.")
    return product(*map(_expand_part, parts))


def _expand_part(part: str) -> list[tuple[str, int]]:
    match = _PART.fullmatch(part)
    if not match:
        raise IndicHmmError(f"Cannot read the feature {part!r}. Write it like suffix3[-1].")
    stem, low, high, first, last = match.groups()
    names = [f"{stem}{n}" for n in range(int(low), int(high or low) + 1)] if low else [stem]
    if stem in _GROUPS and not low:
        names = [name for name, group in _GROUP_OF.items() if group == _GROUPS[stem]]
    if not names or not set(names) <= {*NAMES, *by_role()}:
        known = ", ".join(name for name in (*NAMES, *_GROUPS, *by_role()) if name not in _GROUP_OF)
        raise IndicHmmError(f"The feature {part} names no attribute. They are {known}.")
    offsets = range(int(first), int(last or first) + 1)
    if not offsets or max(map(abs, offsets)) > OFFSET_LIMIT:
        raise IndicHmmError(f"In {part}, offsets run upwards within ±{OFFSET_LIMIT}.")
    return list(product(names, offsets))
