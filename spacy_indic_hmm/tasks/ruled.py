"""Labels that follow from a token's characters, whatever a model's weights would guess.

Weights say nothing about a script or a punctuation mark that training lacked, and left to
themselves they call both a name or a verb.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

from spacy_indic_hmm.corpus.tagsets.words import is_punctuation
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.dataset import Columns, Constraints, Gold
from spacy_indic_hmm.estimators.hashing.word_memo import WordMemo
from spacy_indic_hmm.estimators.labeller import Labeller, Marks
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks.batch import Batch, regroup
from spacy_indic_hmm.tasks.screening import Screen
from spacy_indic_hmm.text.kinds import is_markup, kind
from spacy_indic_hmm.text.scripts import first_script, letter_scripts

_ORDINARY, _FOREIGN, _NEW_MARK, _KNOWN_MARK = range(-1, 3)
_LEAST_TAUGHT = 0.02
"""A label that a smaller share of a mark's tokens have is taken for a slip."""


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


def taught_marks(
    words: Sequence[Sequence[str]],
    gold: Sequence[Sequence[Gold]],
    punctuation: Punctuation | None,
    base: Labeller | None,
) -> Marks:
    """Find the marks to which a corpus gives a label that the rule would bar, and keep a base's.

    One Bengali treebank, for one, tags the commas of a list as conjunctions.
    """
    marks = {mark: list(labels) for mark, labels in base.marks.items()} if base else {}
    if not punctuation:
        return marks
    pairs = Counter(zip(chain.from_iterable(words), chain.from_iterable(gold), strict=True))
    totals = Counter(chain.from_iterable(words))
    for (word, label), count in pairs.items():
        is_barred = isinstance(label, str) and label not in punctuation.possible
        if is_barred and count >= _LEAST_TAUGHT * totals[word] and _is_ruled(word, punctuation):
            marks[word] = sorted({*marks.get(word, ()), str(label)})
    return marks


def _is_ruled(word: str, punctuation: Punctuation) -> bool:
    return is_punctuation(word) and (word[0] not in punctuation.also_words or is_markup(word))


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
        *,
        keeps_strays: bool = False,
    ) -> None:
        """With `keeps_strays`, a word that had a label in training is never foreign."""
        self._labeller, self._punctuation, self._keeps_strays = labeller, punctuation, keeps_strays
        numbers = {label: number for number, label in enumerate(labeller.labels)}
        self._own_numbers: Memo[tuple[str, ...], tuple[int, ...]] = Memo(
            lambda names: tuple(numbers.get(name, -1) for name in names), 100
        )
        self.names = (*labeller.labels, foreign, punctuation.fallback if punctuation else foreign)
        self._foreign = len(labeller.labels)
        usual, possible = map(labeller.mask, punctuation[:2] if punctuation else ((), ()))
        for_new_marks = usual or possible or self._foreign + 1
        # A mark that the model has learned is left to it if its corpus has no tag for marks, or
        # if its file is from before these rules, and so must give the labels that it gave.
        for_known_marks = [possible] if possible and labeller.scripts is not None else []
        self._rules: tuple[int | bytes, ...] = self._foreign, for_new_marks, *for_known_marks
        taught = labeller.marks if punctuation and for_known_marks else {}
        self._taught = {mark: number for number, mark in enumerate(taught, len(self._rules))}
        for_any_mark = punctuation.possible if punctuation else ()
        self._rules += tuple(labeller.mask([*x, *for_any_mark]) or b"" for x in taught.values())
        self._screen = Screen(self._is_learned, WordMemo(self._class_of, 8_000))

    def decode(
        self, batch: Batch, columns: Columns = (), constraints: Constraints = None
    ) -> Column:
        masks, ruled = self._screen.scan(batch.words, self._rules, constraints)
        paths = self._labeller.decode(batch.words, columns, masks)
        if ruled:
            paths.relabel(ruled)
            words = list(chain.from_iterable(batch.words))
            foreign = {words[token] for token, number in ruled.items() if number == self._foreign}
            batch.foreign_scripts |= set(filter(None, map(first_script, foreign)))
        return Column(paths, self.names)

    def confidence(
        self, batch: Batch, chosen: Column, columns: Columns = (), constraints: Constraints = None
    ) -> list[list[float]]:
        """The posterior probability of each chosen label. One that a rule gives is certain."""
        masks, ruled = self._screen.scan(batch.words, self._rules, constraints)
        own = self._own_numbers[chosen.names]
        chances = self._labeller.confidence(batch.words, chosen.paths, own, columns, masks)
        labels = list(chain.from_iterable(chosen.rows())) if ruled else []
        for token, number in ruled.items():
            chances[token] = float(labels[token] == self.names[number])
        return [chances] if len(batch.words) == 1 else regroup(chances, batch.words)

    def nbest(
        self, batch: Batch, n: int, columns: Columns = (), constraints: Constraints = None
    ) -> list[tuple[list[str], float]]:
        """For a batch of one sentence."""
        [words] = batch.words
        constraints, ruled = self._screen.scan(batch.words, self._rules, constraints)
        if ruled:  # Or the sequences could differ only in labels that are then replaced.
            [best] = self._labeller.decode([words], columns, constraints).named(self.names)
            constraints |= {token: self._labeller.mask([best[token]]) or b"" for token in ruled}
        found = self._labeller.nbest(words, n, columns, constraints)
        for labels, _ in found:
            for token, number in ruled.items():
                labels[token] = self.names[number]
        return found

    def _is_learned(self, character: str) -> bool:
        scripts, script = self._labeller.scripts, letter_scripts[character]
        return script is not None and (scripts is None or script in scripts)

    def _class_of(self, word: str, _: int) -> int:
        knows = self._labeller.estimator.knows
        if self._punctuation and is_punctuation(word):
            if not knows([word])[0]:
                return _NEW_MARK
            is_ruled = _is_ruled(word, self._punctuation)
            return self._taught.get(word, _KNOWN_MARK) if is_ruled else _ORDINARY
        if not first_script(word) or kind(word) or any(map(self._is_learned, word)):
            return _ORDINARY
        return _ORDINARY if self._keeps_strays and knows([word])[0] else _FOREIGN
