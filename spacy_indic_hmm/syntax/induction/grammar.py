"""Learn a parser from tagged sentences, and parse with it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError, at_place
from spacy_indic_hmm.progress import track
from spacy_indic_hmm.syntax.induction import headed_chart, span_chart
from spacy_indic_hmm.syntax.induction.batches import FIRST_TAG, UNSEEN, SameLength, batched
from spacy_indic_hmm.syntax.induction.ccm import CCM
from spacy_indic_hmm.syntax.induction.dmv import DMV
from spacy_indic_hmm.syntax.induction.em import ExpectationMaximiser, headed_weights
from spacy_indic_hmm.syntax.induction.guides import Guide, GuideTree
from spacy_indic_hmm.syntax.induction.options import (
    FIRST_SIDES,
    MAX_TAGS,
    MAX_WORDS,
    InductionOptions,
)
from spacy_indic_hmm.syntax.trees import (
    UNLABELLED,
    Phrase,
    Span,
    build_phrase,
    check_length,
    content_positions,
    leaves_of,
    quote,
    subtrees,
    with_heads,
)

Guides = Sequence[GuideTree | None] | None

_ENOUGH_TO_SEE_ALL_COMMON_TAGS = 100


class Parse(NamedTuple):
    """One sentence's best tree, as dependencies and as a `phrase`."""

    sentence: Sentence
    """The sentence with its heads. It has no heads if the model is CCM alone."""
    phrase: Phrase


@dataclass
class Grammar:
    """An induced parser over `tags`: a DMV, a CCM or both."""

    options: InductionOptions
    tags: list[str]
    sentences: int
    """The number of sentences that the parser was trained on."""
    dmv: DMV | None = None
    ccm: CCM | None = None
    objectives: list[float] = field(default_factory=list)
    """The training objective before each pass."""

    def parse(self, sentences: Sequence[Sentence], guides: Guides = None) -> list[Parse]:
        """Find the best tree for each of `sentences`, which must be tagged.

        `guides` has a projected tree or None for each sentence. Parses that agree with a sentence's
        guide are favoured.
        """
        kept = [_seen_positions(sentence) for sentence in sentences]
        for sentence, positions in zip(sentences, kept, strict=True):
            with at_place(sentence.place):
                check_length([sentence.words[i] for i in positions], MAX_WORDS, "the parser")
        trees = _one_each(guides, sentences)
        parses = {}
        for batch in track(self._batches(sentences, kept, trees), "Parsing", "batches"):
            for place, (heads, spans) in zip(batch.places, self._best(batch), strict=True):
                parses[place] = _with_punctuation(sentences[place], kept[place], heads, spans)
        return [parses[place] for place in range(len(sentences))]

    def _batches(
        self,
        sentences: Sequence[Sentence],
        kept: Sequence[list[int]],
        trees: Sequence[GuideTree | None],
    ) -> list[SameLength]:
        numbers = {tag: number for number, tag in enumerate(self.tags, FIRST_TAG)}
        sequences, guides, seen = [], [], Counter[str]()
        for sentence, positions, tree in zip(sentences, kept, trees, strict=True):
            tags = _tags(sentence, positions, self.options.column)
            seen.update(tags)
            sequences.append([numbers.get(tag, UNSEEN) for tag in tags])
            guides.append(None if tree is None else Guide.of(tree, sentence, positions))
        self._check_tagset(seen)
        return list(batched(sequences, guides))

    def _check_tagset(self, seen: Counter[str]) -> None:
        """Refuse text that seems to be in another tagset.

        Tagsets share tags such as NN, so even a modest share of unknown tags signals a mismatch.
        """
        strange = Counter({tag: count for tag, count in seen.items() if tag not in self.tags})
        allowed = 0.2 if self.sentences >= _ENOUGH_TO_SEE_ALL_COMMON_TAGS else 0.5
        if len(strange) > 1 and strange.total() > max(2, allowed * seen.total()):
            names = ", ".join(tag for tag, _ in strange.most_common(5))
            raise IndicHmmError(
                f"the parser has never seen the tags of {strange.total()} of these {seen.total()} "
                f"words ({names}): tag the text in the tagset that it learned from "
                "(see --tagger and --retag)"
            )

    def _best(self, batch: SameLength) -> list[tuple[list[int] | None, set[Span]]]:
        arcs, spans = batch.bonuses(self.options.guide_weight)
        if self.ccm:
            spans += self.ccm.weights(self.ccm.cells(batch), batch.length)[0]
        if not self.dmv:
            return [(None, _marked(nodes)) for nodes in span_chart.best(spans)]
        heads, nodes = headed_chart.best(*headed_weights(self.dmv, batch, arcs), spans)
        if not self.ccm and self.options.first_side == "learned":
            # DMV alone has no evidence for which side came first, so its phrases stay flat.
            return [(row, set(subtrees(row))) for row in heads.tolist()]
        return list(zip(heads.tolist(), map(_marked, nodes), strict=True))


def induce(
    sentences: Sequence[Sentence], options: InductionOptions | None = None, guides: Guides = None
) -> Grammar:
    """Learn a parser from the tags of `sentences`, with the given or the default `options`.

    Sentences of more than `options.max_words` words, not counting punctuation, are skipped.
    `guides` has a projected tree or None for each sentence, and training favours the parses that
    agree with it.
    """
    options = options or InductionOptions()
    usable = [
        (sentence, kept, guide)
        for sentence, guide in zip(sentences, _one_each(guides, sentences), strict=True)
        if 0 < len(kept := content_positions(sentence.words)) <= options.max_words
    ]
    if not usable:
        raise IndicHmmError(
            f"there is no sentence of 1 to {options.max_words} words to learn from: "
            "give shorter ones, or raise max_words (--max-words)"
        )
    tags = {tag for sentence, kept, _ in usable for tag in _tags(sentence, kept, options.column)}
    if len(tags) > MAX_TAGS:
        raise IndicHmmError(f"induction takes at most {MAX_TAGS} different tags, not {len(tags)}")
    grammar = Grammar(options, sorted(tags), len(usable))
    batches = grammar._batches(*zip(*usable, strict=True))
    side = FIRST_SIDES[options.first_side]
    trainer = ExpectationMaximiser(batches, FIRST_TAG + len(tags), side, options.guide_weight)
    if options.method != "dmv":
        trainer.start_ccm()
        objectives = [trainer.step() for _ in track(range(options.passes), "CCM", "passes")]
    if options.method != "ccm":
        # The product starts from a trained CCM, whose brackets then steer DMV's first passes.
        trainer.start_dmv()
        objectives = [trainer.step() for _ in track(range(options.passes), "DMV", "passes")]
    return replace(grammar, dmv=trainer.dmv, ccm=trainer.ccm, objectives=objectives)


def _one_each(guides: Guides, sentences: Sequence[Sentence]) -> Sequence[GuideTree | None]:
    if guides is not None and len(guides) != len(sentences):
        raise IndicHmmError(
            f"there are {len(sentences)} sentences but {len(guides)} guides: give one for each"
        )
    return guides or [None] * len(sentences)


def _seen_positions(sentence: Sentence) -> list[int]:
    """Give the positions that the models see: all but punctuation, or else just the first token."""
    if not sentence.words:
        raise IndicHmmError("a sentence without words has no tree: leave it out")
    return content_positions(sentence.words) or [0]


def _tags(sentence: Sentence, kept: Sequence[int], column: str) -> list[str]:
    labels = getattr(sentence, column)
    tags = [labels[i] for i in kept if labels and labels[i]]
    if len(tags) != len(kept):
        raise IndicHmmError(f'{quote(sentence.words)} lacks labels in "{column}": tag it first')
    return tags


def _marked(nodes: NDArray[np.bool_]) -> set[Span]:
    return {(start, end) for start, end in np.argwhere(nodes).tolist()}


def _with_punctuation(
    sentence: Sentence, kept: list[int], heads: list[int] | None, spans: set[Span]
) -> Parse:
    """Put punctuation back, each mark in the lowest phrase that has words on both sides of it."""
    inner = [
        (kept[start], kept[end - 1] + 1) for start, end in spans if 1 < end - start < len(kept)
    ]
    phrase = build_phrase(leaves_of(sentence), [(span, UNLABELLED) for span in inner])
    if heads is None:
        return Parse(with_heads(sentence, None), phrase)
    full = [kept[heads.index(0)] + 1] * len(sentence.words)
    arcs = [(word, kept[head - 1]) for word, head in zip(kept, heads, strict=True) if head]
    for word, head in sorted(arcs, key=lambda arc: -abs(arc[0] - arc[1])):
        # Punctuation attaches to the head of the shortest arc above it, so that no arcs cross.
        for between in range(min(word, head) + 1, max(word, head)):
            full[between] = head + 1
    for word, head in zip(kept, heads, strict=True):
        full[word] = head and kept[head - 1] + 1
    return Parse(with_heads(sentence, full), phrase)
