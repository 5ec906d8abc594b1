"""Labels that follow from a token's characters, whatever a model's weights would guess.

Weights say nothing about a script or a punctuation mark that training lacked, and left to
themselves they call both a name or a verb.
"""

import warnings
from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.corpus.tagsets.words import is_punctuation
from spacy_indic_hmm.errors import IndicHmmWarning
from spacy_indic_hmm.estimators.dataset import Columns, Constraints
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.estimators.word_memo import WordMemo
from spacy_indic_hmm.tasks import bundled
from spacy_indic_hmm.tasks.screening import Screen
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.scripts import first_script, letter_scripts
from spacy_indic_hmm.trellis.paths import Paths

_ORDINARY, _FOREIGN, _NEW_MARK, _KNOWN_MARK = range(-1, 3)


class Punctuation(NamedTuple):
    """The labels that a punctuation mark may take."""

    usual: Collection[str]
    """Those that are meant for punctuation."""
    possible: Collection[str]
    """Those and the catch-all ones, which a corpus may give to a mark that it has."""
    fallback: str
    """For a model that has neither."""
    also_words: str = "&*/\\"
    """Marks that can stand for a word, and are left to a model that has learned them."""


class RuledLabeller:
    """A labeller that gives `foreign` to words in scripts it never learned, and knows punctuation.

    Its label numbers count through `names`: the model's own labels, then those two.
    Constraints that a caller gives outrank both rules.
    """

    def __init__(
        self,
        labeller: Labeller,
        foreign: str,
        punctuation: Punctuation | None,
        warned: set[str] | None = None,
        *,
        keeps_strays: bool = False,
    ) -> None:
        """`warned` holds the scripts that the user has been told of, and may be shared.

        With `keeps_strays`, a word that had a label in training is never foreign.
        """
        self._labeller, self._punctuation, self._keeps_strays = labeller, punctuation, keeps_strays
        self.warned = set() if warned is None else warned
        self.names = (*labeller.labels, foreign, punctuation.fallback if punctuation else foreign)
        self._foreign = len(labeller.labels)
        usual, possible = map(labeller.mask, punctuation[:2] if punctuation else ((), ()))
        for_new_marks = usual or possible or self._foreign + 1
        # A mark that the model has learned is left to it if its corpus has no tag for marks, or
        # if its file is from before these rules, and so must give the labels that it gave.
        for_known_marks = [possible] if possible and labeller.scripts is not None else []
        self._rules = self._foreign, for_new_marks, *for_known_marks
        self._screen = Screen(self._is_learned, WordMemo(self._class_of))

    def decode(
        self, sentences: list[list[str]], columns: Columns = (), constraints: Constraints = None
    ) -> Paths:
        constraints, ruled = self._apply(sentences, constraints)
        paths = self._labeller.decode(sentences, columns, constraints)
        if not ruled:
            return paths
        numbers = paths.array()
        numbers[list(ruled)] = list(ruled.values())
        return paths.relabelled(numbers)

    def probabilities(
        self, sentences: list[list[str]], columns: Columns = (), constraints: Constraints = None
    ) -> NDArray[np.float32]:
        """The posterior of each of `names`, a row for each token. A rule's label is certain."""
        constraints, ruled = self._apply(sentences, constraints)
        own = self._labeller.probabilities(sentences, columns, constraints)
        table = np.zeros((len(own), len(self.names)), dtype=np.float32)
        table[:, : self._foreign] = own
        for token, number in ruled.items():
            table[token] = np.arange(len(self.names)) == number
        return table

    def nbest(
        self, words: list[str], n: int, columns: Columns = (), constraints: Constraints = None
    ) -> list[tuple[list[str], float]]:
        constraints, ruled = self._apply([words], constraints)
        if ruled:  # Or the sequences could differ only in labels that are then replaced.
            [best] = self._labeller.decode([words], columns, constraints).named(self.names)
            constraints |= {token: self._labeller.mask([best[token]]) or b"" for token in ruled}
        found = self._labeller.nbest(words, n, columns, constraints)
        for labels, _ in found:
            for token, number in ruled.items():
                labels[token] = self.names[number]
        return found

    def _apply(
        self, sentences: list[list[str]], given: Constraints
    ) -> tuple[dict[int, bytes], dict[int, int]]:
        """Give the constraints to decode with, and the labels to put in afterwards."""
        constraints, ruled = self._screen.scan(sentences, self._rules)
        if given:
            constraints |= given
            ruled = {token: number for token, number in ruled.items() if token not in given}
        if ruled:
            words = list(chain.from_iterable(sentences))
            self._warn([words[token] for token in ruled if ruled[token] == self._foreign])
        return constraints, ruled

    def _is_learned(self, character: str) -> bool:
        scripts, script = self._labeller.scripts, letter_scripts[character]
        return script is not None and (scripts is None or script in scripts)

    def _class_of(self, word: str, _: int) -> int:
        knows = self._labeller.estimator.knows
        if self._punctuation and is_punctuation(word):
            if not knows([word])[0]:
                return _NEW_MARK
            return _ORDINARY if word[0] in self._punctuation.also_words else _KNOWN_MARK
        if not first_script(word) or kind(word) or any(map(self._is_learned, word)):
            return _ORDINARY
        return _ORDINARY if self._keeps_strays and knows([word])[0] else _FOREIGN

    def _warn(self, words: list[str]) -> None:
        for word in words:
            if (script := first_script(word) or "") not in self.warned:
                self.warned.add(script)
                able = ", ".join(bundled.taggers_of(script))
                cure = f"Bundled models for it: {able}." if able else "No bundled model has it."
                warnings.warn(
                    f"The model never learned the {script} script, so words in it get the tag "
                    f"for other words (X) and no language of the model's (und). {cure}",
                    IndicHmmWarning,
                    stacklevel=1,
                )
