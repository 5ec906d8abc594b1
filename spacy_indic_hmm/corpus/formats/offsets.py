"""Raw text whose entities are given by character offsets, as annotation tools export it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from spacy_indic_hmm.corpus.chunks import Chunk, encode
from spacy_indic_hmm.corpus.cleaning import Draft
from spacy_indic_hmm.corpus.problems import OVERLAPPING, WIDENED
from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.text.sentences import split_sentences
from spacy_indic_hmm.text.tokens import find_tokens

_LAST_SINGLE_UNIT = "\uffff"


class Mention(NamedTuple):
    """An entity of the type `kind`, from the character offset `start` up to `end`, exclusive."""

    start: int
    end: int
    kind: str


def sentences_with(
    text: str, mentions: Sequence[Mention], source: Source, line: int
) -> Iterator[Draft]:
    """Tokenize `text` and split it into sentences, with the entities `mentions` as BIO labels.

    No sentence ends within an entity. An entity that cuts a token is widened to whole tokens, and
    of overlapping entities the longest is kept. Problems are reported at `line` of `source`.
    """
    found = list(split_sentences(text))
    words = list(chain.from_iterable(words for words, _ in found))
    spaces = list(chain.from_iterable(spaces for _, spaces in found))
    tokens = _Tokens(text, words)
    # Offsets may count characters or UTF-16 units. The right reading cuts fewer tokens.
    mentions = min(_readings(text, mentions), key=lambda some: sum(map(tokens.is_cut, some)))
    for mention in mentions:
        if not 0 <= mention.start < mention.end <= len(text):
            cause = f"the entity {mention.start}:{mention.end} is empty or outside the text"
            raise source.error(line, f"{cause}, which has {len(text):,} characters.")
        if tokens.is_cut(mention):
            source.note(WIDENED, line)
    labels = encode(_apart(list(map(tokens.covering, mentions)), source, line), len(words))
    ends = accumulate(len(words) for words, _ in found)
    cuts = [end for end in ends if end == len(words) or not labels[end].startswith("I-")]
    for start, end in pairwise([0, *cuts]):
        sentence = Sentence(words[start:end], spaces=spaces[start:end])
        sentence.entities = list(labels[start:end])
        yield sentence, [line] * (end - start)


class _Tokens:
    def __init__(self, text: str, words: list[str]) -> None:
        places = list(find_tokens(text, words))
        self._starts, self._ends = [start for start, _ in places], [end for _, end in places]

    def covering(self, mention: Mention) -> Chunk:
        first, end = bisect_right(self._ends, mention.start), bisect_left(self._starts, mention.end)
        return Chunk(first, end, mention.kind)

    def is_cut(self, mention: Mention) -> bool:
        """Say whether a mention begins or ends within a token, or covers no token."""
        first, end, _ = self.covering(mention)
        if first >= end:
            return True
        return self._starts[first] < mention.start or self._ends[end - 1] > mention.end


def _readings(text: str, mentions: Sequence[Mention]) -> Iterator[Sequence[Mention]]:
    """Give the mentions under each possible way of counting offsets.

    Offsets count characters, but a tool that runs in a browser counts UTF-16 units, in which an
    emoji is two.
    """
    is_inside = all(mention.end <= len(text) for mention in mentions)
    units = []
    if mentions and max(text, default="") > _LAST_SINGLE_UNIT:
        units = list(accumulate((1 + (x > _LAST_SINGLE_UNIT) for x in text), initial=0))
    if is_inside or not units:
        yield mentions
    if units:
        yield [Mention(bisect_left(units, a), bisect_left(units, b), x) for a, b, x in mentions]


def _apart(spans: list[Chunk], source: Source, line: int) -> list[Chunk]:
    """Of entities that overlap, keep the longest."""
    kept, taken = [], set[int]()
    for span in sorted(set(spans), key=lambda span: (span.start - span.end, span)):
        if not taken.isdisjoint(tokens := range(span.start, span.end)):
            source.note(OVERLAPPING, line)
        elif tokens:
            kept.append(span)
            taken.update(tokens)
    return kept
