"""Tables of how a language's words inflect. docs/recipes.md describes their notation."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import NamedTuple

from spacy_indic_hmm.catalogue.readers import lines_of
from spacy_indic_hmm.corpus import features
from spacy_indic_hmm.corpus.tagsets import UPOS
from spacy_indic_hmm.errors import IndicHmmError, at_place
from spacy_indic_hmm.tasks.morphology.edits import can_join
from spacy_indic_hmm.text.variants import with_atomic_letters, with_urdu_letters

_NOTHING = "0"
_SHORTEST_LEMMA = 4
"""A lemma's ending of at least this length may be a word by itself, with an empty stem."""
_NAME_OF = {
    value: name
    for name, values in {
        "Gender": "Masc Fem Neut",
        "Number": "Sing Plur",
        "Person": "1 2 3",
        "Case": "Nom Acc Dat Gen Loc Ins Abl Ben Voc",
        "Tense": "Pres Past Fut",
        "Aspect": "Perf Hab Prosp",
        "Mood": "Ind Sub Cnd Opt Pot",
        "VerbForm": "Fin Part Inf Conv Ger Vnoun",
        "Polite": "Form",
    }.items()
    for value in values.split()
}
_PLAIN = str.maketrans({"\u200c": None, "\u200d": None, "ऱ": "र"})

Forms = dict[str, list[dict[str, str]]]
"""For each ending, the morphological features of each of its readings."""


@dataclass(eq=False)
class Paradigm:
    """An inflection table for words of these UD `tags` whose lemma is a stem plus `ending`.

    `forms` maps each inflected ending to the morphological features that it may express.
    """

    tags: list[str]
    ending: str
    stems: frozenset[str] | None
    """The only stems of a closed class. With None, any stem that matches `condition` will do."""
    condition: re.Pattern[str]
    odds: float
    """A prior weight: below 1 for a table that is seldom right where another also matches."""
    forms: dict[str, frozenset[str]] = field(default_factory=dict)

    def takes(self, stem: str) -> bool:
        """Say whether the paradigm is an open class that `stem` may belong to."""
        is_word = can_join(stem, self.ending)
        is_whole = (
            (len(stem + self.ending) > 1 or len(self.forms) == 1)
            if stem
            else len(self.ending) >= _SHORTEST_LEMMA
        )
        return self.stems is None and bool(is_word and is_whole and self.condition.search(stem))


class Segmentation(NamedTuple):
    """One way to cut a word into a `stem` and one of a `paradigm`'s endings."""

    paradigm: Paradigm
    stem: str
    ending: str

    @property
    def lemma(self) -> str:
        return self.stem + self.paradigm.ending

    @property
    def feats(self) -> frozenset[str]:
        return self.paradigm.forms[self.ending]


class Paradigms:
    """The inflection tables in the file at `path`."""

    def __init__(self, path: Path) -> None:
        self._suffixes: dict[str, Forms] = {}
        self._by_ending: dict[tuple[str, str], list[Paradigm]] = defaultdict(list)
        self._all: list[Paradigm] = []
        for line, header, rows in _blocks(path):
            with at_place(f"{path}:{line}"):
                for own_header, *own_rows in _variants(header, rows):
                    self._add(own_header, own_rows)

    def readings(self, word: str, upos: str) -> list[Segmentation]:
        """Give every way to cut `word` into a stem and an ending, by the paradigms for `upos`.

        If a closed class lists the word, only the readings of closed classes are given.
        """
        word = plain(word)
        key = word.replace("ँ", "ं")
        found = [
            Segmentation(paradigm, word[:cut], key[cut:])
            for cut in range(len(word) + 1)
            for paradigm in self._by_ending.get((upos, key[cut:]), ())
        ]
        closed = [one for one in found if one.stem in (one.paradigm.stems or ())]
        return closed or [one for one in found if one.paradigm.takes(one.stem)]

    def of_lemma(self, lemma: str, upos: str) -> list[tuple[Paradigm, str]]:
        """Give each table for `upos` that `lemma` may belong to, with the lemma's stem in it."""
        own = (x for x in self._all if upos in x.tags and lemma.endswith(x.ending))
        stems = ((x, lemma.removesuffix(x.ending)) for x in own)
        return [(x, stem) for x, stem in stems if stem in (x.stems or ()) or x.takes(stem)]

    def _add(self, header: list[str], rows: list[list[str]]) -> None:
        name, *rest = header
        if name.startswith("+"):
            self._suffixes[name] = self._forms(rows)
            return
        if not rest or not set(name.split(",")) <= set(UPOS):
            raise IndicHmmError("Expected UD tags and a lemma, such as NOUN,PROPN -ा.")
        paradigm, shared = _paradigm(name.split(","), *rest)
        self._all.append(paradigm)
        for ending, readings in self._forms(rows).items():
            spelt = (features.spell(one | own) for one, own in product(shared, readings))
            paradigm.forms[ending] = frozenset(spelt)
            for upos in paradigm.tags:
                self._by_ending[upos, ending].append(paradigm)

    def _forms(self, rows: list[list[str]]) -> Forms:
        """A row that begins with ! outranks the other rows that have its endings."""
        first = [[row[0][1:], *row[1:]] for row in rows if row[0][0] == "!"]
        others = self._all_forms([row for row in rows if row[0][0] != "!"])
        return others | self._all_forms(first)

    def _all_forms(self, rows: list[list[str]]) -> Forms:
        forms: Forms = defaultdict(list)
        for endings, *values in rows:
            after: Mapping[str, list[dict[str, str]]] = {"": [{}]}
            if values and values[-1].startswith("+"):
                if (name := values.pop()) not in self._suffixes:
                    raise IndicHmmError(f"The endings {name} must be defined before they are used.")
                after = self._suffixes[name]
            own = _bundles(values)
            for ending, (suffix, readings) in product(_listed(endings), after.items()):
                forms[ending + suffix] += [one | more for one, more in product(own, readings)]
        return forms


def plain(word: str) -> str:
    """Give `word` in NFC, without zero-width joiners or non-joiners, and with र for ऱ."""
    return with_urdu_letters(unicodedata.normalize("NFC", with_atomic_letters(word))).translate(
        _PLAIN
    )


def _blocks(path: Path) -> list[tuple[int, str, list[str]]]:
    """Give each heading, with its line number and the indented rows below it."""
    blocks: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(lines_of(path), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            if line[0].isspace() and blocks:
                blocks[-1][2].append(plain(line))
            else:
                blocks.append((number, plain(line), []))
    return blocks


def _variants(header: str, rows: list[str]) -> Iterator[list[list[str]]]:
    """With C=क,ग in its heading, a table stands for one with क for C and one with ग."""
    match = re.search(r"\s([CV])=(\S+)", header)
    if not match:
        yield [line.split() for line in (header, *rows)]
        return
    tags, *cells = header.replace(match[0], "").split()
    for letter in match[2].split(","):
        lines = cells, *map(str.split, rows)
        first, *rest = ([x.replace(match[1], letter), *more] for x, *more in lines)
        yield [[tags, *first], *rest]


def _paradigm(tags: list[str], lemma: str, *values: str) -> tuple[Paradigm, list[dict[str, str]]]:
    """Give a heading's paradigm, as yet without forms, and the features that its forms share."""
    options = dict(x.split("=", 1) for x in values if x.startswith(("if=", "stems=", "odds=")))
    stems = frozenset(_listed(options["stems"])) if "stems" in options else None
    try:
        condition, odds = re.compile(options.get("if", "")), float(options.get("odds", 1))
    except (re.error, ValueError) as error:
        raise IndicHmmError(f"if takes a regular expression, and odds a number: {error}.") from None
    stems = stems if lemma.startswith("-") else frozenset([""])
    paradigm = Paradigm(tags, lemma.removeprefix("-"), stems, condition, odds)
    return paradigm, _bundles([x for x in values if x.partition("=")[0] not in options])


def _listed(cell: str) -> list[str]:
    return ["" if item == _NOTHING else item for item in cell.split(",")]


def _bundles(values: list[str]) -> list[dict[str, str]]:
    """Expand alternatives into bundles of morphological features: Sing Nom/Acc gives two."""
    choices = product(*(value.split("/") for value in values))
    return [dict(map(_feature, (x for x in choice if x != _NOTHING))) for choice in choices]


def _feature(value: str) -> tuple[str, str]:
    name, _, value = value.rpartition("=")
    if not name and value not in _NAME_OF:
        raise IndicHmmError(f"Name the feature whose value is {value}, as in Mood={value}.")
    return name or _NAME_OF[value], value
