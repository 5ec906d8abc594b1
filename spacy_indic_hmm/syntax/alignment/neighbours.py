"""The last step of alignment: link the remaining words by their position near linked words."""

from collections.abc import Sequence

from spacy_indic_hmm.syntax.alignment import function_words as closed
from spacy_indic_hmm.syntax.alignment.pharaoh import Links
from spacy_indic_hmm.syntax.trees import is_punctuation

_FARTHEST_PREPOSITION = 4
_FARTHEST_NEIGHBOURS = 3


class Neighbours:
    """Extends the `links` found so far between an `english` sentence and its `hindi` translation.

    The words of both sentences must have been normalised by `fold`. `links` itself is not modified.
    """

    def __init__(self, english: Sequence[str], hindi: Sequence[str], links: Links) -> None:
        self.english, self.hindi, self.links = english, hindi, set(links)

    def complete(self) -> Links:
        self._pair_leftovers()
        self._pair_postpositions()
        self._join_postpositions()
        self._join_hindi_verbs()
        self._join_english_verbs()
        return self.links

    def _sources(self, j: int) -> set[int]:
        return {i for i, target in self.links if target == j}

    def _targets(self, i: int) -> set[int]:
        return {j for source, j in self.links if source == i}

    def _pair_leftovers(self) -> None:
        """Pair an unlinked English and Hindi content word that lie near the ends of one link."""
        english = _content(self.english, closed.ENGLISH)
        hindi = _content(self.hindi, closed.HINDI | closed.SECOND_POSTPOSITIONS)
        anchors = [(english[i], hindi[j]) for i, j in self.links if i in english and j in hindi]
        if not anchors:
            return
        free_english = [i for i in english if not self._targets(i)]
        free_hindi = [j for j in hindi if not self._sources(j)]
        candidates = []
        for i in free_english:
            for j in free_hindi:
                steps = sorted(abs(english[i] - a) + abs(hindi[j] - b) for a, b in anchors)
                if steps[0] <= _FARTHEST_NEIGHBOURS:
                    candidates.append((steps[:2], i, j))
        for _, i, j in sorted(candidates):
            if not self._targets(i) and not self._sources(j):
                self.links.add((i, j))

    def _pair_postpositions(self) -> None:
        """Link the postposition after a Hindi noun to the preposition before the English noun."""
        for j, word in enumerate(self.hindi):
            if word not in closed.POSTPOSITIONS or word == "ने" or self._sources(j):
                continue
            noun = min(self._sources(j - 1), default=0)
            for i in range(noun - 1, max(noun - _FARTHEST_PREPOSITION, 0) - 1, -1):
                if self.english[i] in closed.PREPOSITIONS:
                    if not self._targets(i):
                        self.links.add((i, j))
                    break

    def _join_postpositions(self) -> None:
        """Give both words of a compound postposition, such as के लिए, the same links."""
        for j in range(1, len(self.hindi)):
            if (
                self.hindi[j - 1] in closed.GENITIVES
                and self.hindi[j] in closed.SECOND_POSTPOSITIONS
            ):
                sources = self._sources(j) or self._sources(j - 1)
                self.links -= {(i, j - 1) for i in self._sources(j - 1)}
                self.links |= {(i, k) for i in sources for k in (j - 1, j)}

    def _join_hindi_verbs(self) -> None:
        for j, word in enumerate(self.hindi):
            if (word in closed.AUXILIARIES or word in closed.LIGHT_VERBS) and not self._sources(j):
                self.links |= {(i, j) for i in self._sources(j - 1)}

    def _join_english_verbs(self) -> None:
        for i in reversed(range(len(self.english))):
            if self.english[i] in closed.ENGLISH_AUXILIARIES and not self._targets(i):
                targets = self._targets(i + 1)
                if any(self.hindi[j] in closed.HINDI - closed.POSTPOSITIONS for j in targets):
                    self.links |= {(i, j) for j in targets}


def _content(words: Sequence[str], skipped: frozenset[str]) -> dict[int, int]:
    """Map each content word's position in the sentence to its rank among the content words."""
    kept = (i for i, word in enumerate(words) if word not in skipped and not is_punctuation(word))
    return {position: number for number, position in enumerate(kept)}
