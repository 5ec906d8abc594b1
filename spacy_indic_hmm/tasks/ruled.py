"""Two rules that overrule a model's weights: one for unknown scripts, and one for punctuation.

Weights say nothing about a script or a punctuation mark that training lacked. Without the rules,
such tokens would be labelled as proper nouns or verbs. Here a "mark" is a punctuation token.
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
"""A label that a smaller share of a mark's tokens have is taken for an annotation error."""


class Punctuation(NamedTuple):
    """The labels that a punctuation mark may take."""

    usual: Collection[str]
    """The labels that are meant for punctuation."""
    possible: Collection[str]
    """The `usual` labels, plus catch-all labels that a mark seen in training may also take."""
    fallback: str
    """The label for marks if the model has none of the `usual` or `possible` labels."""
    also_words: str = "&*/\\"
    """Marks that can stand for a word, and are left to a model that has learned them."""


def taught_marks(
    words: Sequence[Sequence[str]],
    gold: Sequence[Sequence[Gold]],
    punctuation: Punctuation | None,
    base: Labeller | None,
) -> Marks:
    """Find the marks to which a corpus gives labels that the punctuation rule would forbid.

    One Bengali treebank, for example, tags the commas of a list as conjunctions. `words` and `gold`
    are the corpus's sentences and their labels, and `punctuation` is the rule, if there is one. The
    result maps each such mark to those labels, and includes the marks of `base`, the labeller that
    is being adapted.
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
    """Wraps `labeller` with the rules for unknown scripts and for punctuation.

    A word in a script that the model never learned gets the label `foreign`, and so does one of a
    batch's `strange_words` that is not English. A mark gets one of the labels in `punctuation`,
    unless that is None. Constraints that a caller gives outrank both rules.

    Label numbers are indices into `names`: the model's own labels, then `foreign`, then the
    fallback label for punctuation.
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
        # The weights alone label a mark seen in training if the corpus has no tag for marks, or
        # if the model's file predates these rules and so must keep giving the same labels.
        for_known_marks = [possible] if possible and labeller.scripts is not None else []
        self._rules: tuple[int | bytes, ...] = self._foreign, for_new_marks, *for_known_marks
        taught = labeller.marks if punctuation and for_known_marks else {}
        self._taught = {mark: number for number, mark in enumerate(taught, len(self._rules))}
        for_any_mark = punctuation.possible if punctuation else ()
        self._rules += tuple(labeller.mask([*x, *for_any_mark]) or b"" for x in taught.values())
        self._screen = Screen(self._is_learned, WordMemo(self._class_of))

    def decode(
        self, batch: Batch, columns: Columns = (), constraints: Constraints = None
    ) -> Column:
        """Give the best labels for the words of `batch`, and add to `batch.foreign_scripts`.

        `columns` and `constraints` are as for `Labeller.decode`.
        """
        masks, ruled = self._scan(batch, constraints)
        paths = self._labeller.decode(batch.words, columns, masks)
        if ruled:
            paths.relabel(ruled)
            words = list(chain.from_iterable(batch.words))
            tokens = ruled.keys() - (batch.strange_words or ())
            foreign = {words[token] for token in tokens if ruled[token] == self._foreign}
            batch.foreign_scripts |= set(filter(None, map(first_script, foreign)))
        return Column(paths, self.names)

    def confidence(
        self, batch: Batch, chosen: Column, columns: Columns = (), constraints: Constraints = None
    ) -> list[list[float]]:
        """Give the posterior probability of the `chosen` label of each word of `batch`.

        A label that a rule assigns has probability 1. `columns` and `constraints` are as for
        `decode`.
        """
        masks, ruled = self._scan(batch, constraints)
        own = self._own_numbers[chosen.names]
        chances = self._labeller.confidence(batch.words, chosen.paths, own, columns, masks)
        labels = list(chain.from_iterable(chosen.rows())) if ruled else []
        for token, number in ruled.items():
            chances[token] = float(labels[token] == self.names[number])
        return [chances] if len(batch.words) == 1 else regroup(chances, batch.words)

    def nbest(
        self, batch: Batch, n: int, columns: Columns = (), constraints: Constraints = None
    ) -> list[tuple[list[str], float]]:
        """Give up to `n` label sequences, with log probabilities, for a `batch` of one sentence.

        `columns` and `constraints` are as for `decode`.
        """
        [words] = batch.words
        constraints, ruled = self._scan(batch, constraints)
        if ruled:  # Pin these tokens, or sequences could differ only in labels that rules replace.
            [best] = self._labeller.decode([words], columns, constraints).named(self.names)
            constraints |= {token: self._labeller.mask([best[token]]) or b"" for token in ruled}
        found = self._labeller.nbest(words, n, columns, constraints)
        for labels, _ in found:
            for token, number in ruled.items():
                labels[token] = self.names[number]
        return found

    def _scan(
        self, batch: Batch, constraints: Constraints
    ) -> tuple[dict[int, bytes], dict[int, int]]:
        """Give, by token, the masks of allowed labels and the labels that the rules assign."""
        masks, ruled = self._screen.scan(batch.words, self._rules, constraints)
        if batch.strange_words:
            for token, is_english in batch.strange_words.items():
                if not is_english and token not in masks:
                    ruled[token] = self._foreign
        return masks, ruled

    def _is_learned(self, character: str) -> bool:
        scripts, script = self._labeller.scripts, letter_scripts[character]
        return script is not None and (scripts is None or script in scripts)

    def _class_of(self, word: str, _: int) -> int:
        if self._labeller.keys.fold.is_plain(word) and any(map(self._is_learned, word)):
            return _ORDINARY
        knows = self._labeller.estimator.knows
        if self._punctuation and is_punctuation(word):
            if not knows([word])[0]:
                return _NEW_MARK
            is_ruled = _is_ruled(word, self._punctuation)
            return self._taught.get(word, _KNOWN_MARK) if is_ruled else _ORDINARY
        if not first_script(word) or kind(word) or any(map(self._is_learned, word)):
            return _ORDINARY
        return _ORDINARY if self._keeps_strays and knows([word])[0] else _FOREIGN
