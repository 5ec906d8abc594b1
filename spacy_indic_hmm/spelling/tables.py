"""Everything that a transliterator has learned, and its form in a model file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.spelling.english import SUREST
from spacy_indic_hmm.spelling.ngrams import Ngrams
from spacy_indic_hmm.spelling.packing import (
    front_coded,
    front_decoded,
    pack_numbers,
    unpack_numbers,
)
from spacy_indic_hmm.spelling.pair_model import PairModel
from spacy_indic_hmm.spelling.speller import Speller
from spacy_indic_hmm.spelling.vocabulary import COLUMNS, STEP, KnownWords, WordBigrams

MOST_CHANCE = 40.0
"""A listed spelling's score may exceed a log probability's, so that a user's spelling can win."""


@dataclass(frozen=True, eq=False)
class Tables:
    """A `speller` for single words, `bigrams` for context, and the log odds of `english` words."""

    speller: Speller
    bigrams: WordBigrams
    english: Mapping[str, int]

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        """Give what a model file stores: JSON, and arrays."""
        speller, vocabulary = self.speller, self.speller.vocabulary
        listed = sorted(
            (roman, vocabulary.trie.number(word), round((MOST_CHANCE - chance) / STEP))
            for roman, own in speller.listed.items()
            for word, chance in own.items()
        )
        romans, words, costs = zip(*listed, strict=True) if listed else ((), (), ())
        english = sorted(self.english)
        groups = {
            "pairs": speller.pairs.ngrams.to_arrays(),
            "bigrams": self.bigrams.ngrams.to_arrays(),
            "words": front_coded(vocabulary.words)
            | {name: -getattr(vocabulary, name) / STEP for name in COLUMNS},
            "listed": front_coded(romans) | {"words": np.array(words), "costs": np.array(costs)},
            "english": front_coded(english)
            | {"odds": np.array([self.english[word] + SUREST for word in english])},
            "classes": front_coded(self.bigrams.classes),
            "usual": front_coded(sorted(map("\t".join, speller.usual.items()))),
        }
        arrays = {k: v for name, own in groups.items() for k, v in pack_numbers(name, own).items()}
        return {"graphones": " ".join(map(":".join, speller.pairs.graphones))}, arrays

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays) -> Self:
        """Rebuild the tables from the `meta` and `arrays` that `to_parts` gave."""
        names = "pairs", "bigrams", "words", "listed", "english", "classes", "usual"
        pairs, bigrams, words, listed, english, classes, usual = (
            unpack_numbers(name, arrays) for name in names
        )
        graphones = [(a, b) for a, b in (x.split(":") for x in meta["graphones"].split())]
        logs = (-STEP * words[name] for name in COLUMNS)
        vocabulary, spellings = KnownWords(front_decoded(words), *logs), dict[str, Any]()
        columns = listed["words"].tolist(), (MOST_CHANCE - STEP * listed["costs"]).tolist()
        for roman, word, chance in zip(front_decoded(listed), *columns, strict=True):
            spellings.setdefault(roman, {})[vocabulary.words[word]] = chance
        speller = Speller(
            PairModel(graphones, Ngrams.from_arrays(pairs)),
            vocabulary,
            spellings,
            dict(line.split("\t") for line in front_decoded(usual)),
        )
        odds = dict(zip(front_decoded(english), (english["odds"] - SUREST).tolist(), strict=True))
        return cls(speller, WordBigrams(front_decoded(classes), Ngrams.from_arrays(bigrams)), odds)
