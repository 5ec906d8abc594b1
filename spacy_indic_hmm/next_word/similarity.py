"""How alike two English words are in WordNet."""

from functools import cache
from typing import Any

from spacy_indic_hmm.errors import IndicHmmError, require
from spacy_indic_hmm.memo import Memo


class Similarity:
    """NLTK's `path_similarity` of the words' closest senses, without its made-up root for verbs.

    The similarity is 1 for words with a synset in common, and 0 for words that no path joins.
    """

    def __init__(self) -> None:
        self._wordnet: Any = require("nltk.corpus", "WordNet").wordnet
        try:
            self._wordnet.ensure_loaded()
        except LookupError:
            raise IndicHmmError(
                "WordNet is not installed. Run: python -m nltk.downloader wordnet"
            ) from None
        self._ancestors = Memo(self._find_ancestors)

    def __call__(self, first: str, second: str) -> float:
        ours, theirs = self._ancestors[first], self._ancestors[second]
        shared = ours.keys() & theirs.keys()
        return 1 / (1 + min(ours[name] + theirs[name] for name in shared)) if shared else 0.0

    def _find_ancestors(self, word: str) -> dict[str, int]:
        """The fewest steps up to each synset from any sense of the word."""
        found: dict[str, int] = {}
        synsets, steps = self._wordnet.synsets(word), 0
        while fresh := [synset for synset in synsets if synset.name() not in found]:
            found |= {synset.name(): steps for synset in fresh}
            synsets = [up for one in fresh for up in one.hypernyms() + one.instance_hypernyms()]
            steps += 1
        return found


@cache
def wordnet_similarity() -> Similarity:
    """Give the shared `Similarity`. The first call loads WordNet, which takes seconds."""
    return Similarity()
