"""The lemmas that dictionaries list, for choosing among a word's readings."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain

from spacy_indic_hmm.corpus import features
from spacy_indic_hmm.recipes.morphology.paradigms import plain
from spacy_indic_hmm.recipes.tokens import Token
from spacy_indic_hmm.tasks.morphology.lemma_finder import is_long

# A tagger confuses these classes, so each may use the other's lemmas.
_KIN = {"AUX": "VERB", "NOUN": "PROPN", "PROPN": "NOUN"}


class Dictionary:
    """The lemmas of `everyday` words and of other `headwords`, by UD tag, with their genders."""

    def __init__(self, everyday: Collection[Token] = (), headwords: Iterable[Token] = ()) -> None:
        self._everyday = {(entry.upos, plain(entry.word)) for entry in everyday}
        self._genders: dict[tuple[object, str], set[str]] = defaultdict(set)
        for entry in chain(everyday, (x for x in headwords if is_long(x.word))):
            feats = entry.feats if isinstance(entry.feats, str) else ""
            gender = features.parse(feats).get("Gender")
            self._genders[entry.upos, plain(entry.word)].update(filter(None, [gender]))

    def __bool__(self) -> bool:
        return bool(self._genders)

    def has(self, lemma: str, upos: str) -> bool:
        return (upos, lemma) in self._genders or (_KIN.get(upos), lemma) in self._genders

    def is_everyday(self, lemma: str, upos: str) -> bool:
        return (upos, lemma) in self._everyday or (_KIN.get(upos), lemma) in self._everyday

    def gender(self, lemma: str, upos: str) -> str | None:
        """Give the gender of the noun or name `lemma`, if it has just one."""
        found = self._genders.get((upos, lemma), set())
        return min(found) if len(found) == 1 else None
