"""Keep a bundled model from labelling another language's text as if that were its own."""

import warnings
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from spacy_indic_hmm.detection.detector import bundled_detector
from spacy_indic_hmm.detection.result import Variety
from spacy_indic_hmm.detection.strangers import strangers, word_kinds
from spacy_indic_hmm.detection.words import LATIN, SCRIPT_CODES
from spacy_indic_hmm.errors import IndicHmmWarning
from spacy_indic_hmm.model import bundled
from spacy_indic_hmm.tasks import Batch
from spacy_indic_hmm.text.languages import ENGLISH, NAMES

_WARNED = "language"
_MUCH = 0.25
"""The share of the words in other languages at which the user is warned."""
_RECENT = 5_000
"""The share is taken over about this many words, so that a change of input is noticed."""
_SAMPLE, _SKIPPED = 500, 15
"""A model that only warns reads this many sentences, and then skips so many for each one read."""


class Guard:
    """Looks for other languages in the input of the bundled model `name`.

    `warned` has what the user has been warned of, and is shared by all copies of the model.
    """

    def __init__(self, name: str, warned: set[str]) -> None:
        self._name, self._known, self._warned = name, bundled.varieties_of(name), warned
        self._is_code_mixed, self._judge = bundled.is_code_mixed(name), bundled_detector().judge()
        self._others: Counter[Variety] = Counter()
        self._words, self._credit = 0, _SAMPLE * _SKIPPED

    @classmethod
    def of(cls, card: Mapping[str, Any], warned: set[str]) -> "Guard | None":
        """Give None for a user's model, since it may have learned any language."""
        is_ours = card.get("name") in bundled.names() and "scores" in card and "base" not in card
        return cls(card["name"], warned) if is_ours else None

    def inspect(self, batch: Batch) -> None:
        """Perhaps warn of `batch`. For a code-mixed model, also set its `strange_words`."""
        sentences = batch.words
        if not self._is_code_mixed:
            self._credit += len(sentences)
            if self._credit < _SKIPPED or _WARNED in self._warned:
                return
            sentences = sentences[: self._credit // _SKIPPED]
            self._credit -= _SKIPPED * len(sentences)
        found = strangers(self._judge, sentences, self._known)
        self._words += sum(map(len, sentences))
        if found:
            if self._is_code_mixed:
                batch.strange_words = self._strange_words(sentences, [x for x, _, _ in found])
            self._count(found)
        if self._words > _RECENT:
            self._words, self._others = self._words // 2, self._halved()

    def _strange_words(self, sentences: list[list[str]], places: list[int]) -> dict[int, bool]:
        starts = [0, *accumulate(map(len, sentences))]
        return {
            token: is_english
            for place in places
            for token, is_english in enumerate(
                word_kinds(self._judge, sentences[place]), starts[place]
            )
            if is_english is not None
        }

    def _halved(self) -> Counter[Variety]:
        return Counter({variety: count // 2 for variety, count in self._others.items()})

    def _count(self, found: list[tuple[int, Variety, int]]) -> None:
        others = self._others.copy()  # Another thread may be reading the counts.
        for _, variety, words in found:
            others[variety] += words
        self._others = others
        if others.total() >= _MUCH * self._words and _WARNED not in self._warned:
            self._warned.add(_WARNED)
            # This warning says more than the one of an unknown script would.
            scripts = {script for _, script in others}
            self._warned.update(name for name, code in SCRIPT_CODES.items() if code in scripts)
            [(commonest, _)] = others.most_common(1)
            warnings.warn(self._warning(commonest), IndicHmmWarning, stacklevel=1)

    def _warning(self, variety: Variety) -> str:
        language, script = variety
        what = NAMES.get(language, "a language")
        what += " in roman letters" * (script == LATIN and language in NAMES.keys() - {ENGLISH})
        able = bundled.for_variety(variety)
        return f"Much of this text is {what}, which the model {self._name} does not know. " + (
            f"Use the model {able[0]}, or {bundled.AUTO} to have a model chosen for each text."
            if able
            else f"No bundled model knows it. The model {bundled.AUTO} leaves such text unlabelled."
        )
