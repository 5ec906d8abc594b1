"""Text keys: the normalized forms under which models look words up, in every released version.

A model's weights depend on its keys, so a released version never changes. To improve the keys, add
a version to `VERSIONS`. New models then use it, and each saved model keeps the version it names.
"""

from collections.abc import Callable
from typing import NamedTuple

from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.text import variants
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.plain_words import QuickFold
from spacy_indic_hmm.text.spelling import respell, skeleton


class TextKeys(NamedTuple):
    """One version of the three keys of a word, from the finest to the coarsest."""

    version: int
    fold: QuickFold
    """From a word to its folded form, which ignores case and encoding."""
    respell: Callable[[str], str]
    """From a folded word to the key that its roman spellings share."""
    skeleton: Callable[[str], str]
    """From a folded word to its consonants."""

    def normalize(self, word: str) -> str:
        """Give the spelling key of `word`, which all ways of typing it share. It is not a lemma."""
        return self.respell(self.fold(word))


def _fold_variants(word: str) -> str:
    return fold(word) if word.isascii() else _unified[word]


_unified: Memo[str, str] = Memo(
    lambda word: variants.unify(fold(variants.with_atomic_letters(word))) or word
)
VERSIONS = {
    1: TextKeys(1, QuickFold(fold), respell, skeleton),
    2: TextKeys(2, QuickFold(_fold_variants, variants.PAIRS), respell, skeleton),
}
LATEST = VERSIONS[max(VERSIONS)]
normalize = LATEST.normalize
