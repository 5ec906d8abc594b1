"""Chunking as sequence labelling: the schemes of Tiwari and Sinha, and the usual encodings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

from spacy_indic_hmm.corpus import Labels, chunks
from spacy_indic_hmm.corpus.chunks import OUTSIDE, Chunk
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.chunk_options import PHRASE, ChunkOptions
from spacy_indic_hmm.estimators.labeller import MayFollow

_POS_MARK = "\t"


@dataclass(frozen=True)
class ChunkScheme(ChunkOptions):
    """Turns words, tags and chunks into a labeller's observations and states, by its options."""

    @classmethod
    def usual(cls, method: str) -> "ChunkScheme":
        """Give the scheme that is best for the training `method` on HDTB's development set."""
        if method == "discriminative":
            return cls()
        return cls("strt-stp", observation="word_pos", pos_in_states=True, tag_errors=False)

    def updated(self, given: Mapping[str, Any]) -> Self:
        scheme = super().updated(given)
        if scheme.chunk_encoding == PHRASE and not scheme.labelled:
            raise IndicHmmError(
                'chunk_encoding="phrase" has no boundary marks, so it needs labels.'
            )
        return scheme if scheme.labelled else replace(scheme, label_on="every")

    def observe(self, words: list[str], tags: Sequence[str | None]) -> list[str]:
        """Give what the labeller sees of a sentence: its `words`, its `tags`, or the two joined."""
        if self.observation == "word":
            return words
        pattern = {"pos": "{1}", "word_pos": "{0}_{1}", "pos_word": "{1}_{0}"}[self.observation]
        return list(map(pattern.format, words, tags))

    def spell(self, spans: Sequence[Chunk], length: int) -> list[str]:
        """Encode the chunks `spans` as labels, without POS, for a sentence of `length` words."""
        if self.chunk_encoding != PHRASE:
            return chunks.encode(
                spans, length, self.chunk_encoding, labelled=self.labelled, label_on=self.label_on
            )
        labels = [OUTSIDE] * length
        for start, end, label in spans:
            labels[start:end] = [f"I-{label}" if label else "I"] * (end - start)
        return labels

    def states(self, bio: Labels, tags: Labels) -> Labels:
        """Give a sentence's gold states, from its `bio` chunk labels and its POS `tags`.

        An unlabelled word gets None. So do its neighbours, whose chunks may extend over it.
        """
        states: Labels = list(self.spell(chunks.decode(bio), len(bio)))
        if self.pos_in_states:
            states = [f"{state}{_POS_MARK}{tag}" for state, tag in zip(states, tags, strict=True)]
        if None in bio:
            doubtful = [None in bio[max(i - 1, 0) : i + 2] for i in range(len(bio))]
            states = [None if d else state for state, d in zip(states, doubtful, strict=True)]
        return states

    def grammar(self) -> MayFollow | None:
        """Give the test of whether one state may follow another, or None if any order is valid."""
        if self.chunk_encoding == PHRASE:
            return None

        @cache
        def allows(before: str | None, after: str | None) -> bool:
            return chunks.can_follow(before, after, self.chunk_encoding, label_on=self.label_on)

        return lambda before, after: allows(before and bare(before), after and bare(after))


def bare(state: str) -> str:
    """Give `state` without the POS tag that `pos_in_states` adds."""
    return state.partition(_POS_MARK)[0]


def phrase_labels(states: Iterable[str]) -> tuple[str, ...]:
    """Give the phrase labels, such as NP, that occur in `states`, sorted."""
    return tuple(sorted({chunks.split_label(bare(state))[1] for state in states} - {""}))
