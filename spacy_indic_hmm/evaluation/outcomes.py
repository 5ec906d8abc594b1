"""Gold and predicted labels side by side, for each of a model's tasks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from spacy_indic_hmm.corpus import Labels, Sentence, chunks
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.evaluation import scores
from spacy_indic_hmm.evaluation.scores import Matches
from spacy_indic_hmm.evaluation.targets import Target
from spacy_indic_hmm.tasks import task
from spacy_indic_hmm.tasks.languages import LanguageIdentifier
from spacy_indic_hmm.tasks.tagger import Tagger

Rows = Sequence[Sequence[str | None]]


@dataclass(frozen=True)
class Outcome:
    words: Sequence[list[str]]
    gold: Rows
    predicted: Rows
    known: Sequence[Sequence[bool]] | None = None
    """Whether training had each word."""
    of_chunks: bool = False

    @classmethod
    def joined(cls, parts: Sequence["Outcome"]) -> "Outcome":
        return cls(
            [row for part in parts for row in part.words],
            [row for part in parts for row in part.gold],
            [row for part in parts for row in part.predicted],
            [row for part in parts for row in part.known or ()] or None,
            parts[0].of_chunks,
        )

    @cached_property
    def confusion(self) -> scores.Confusion:
        return scores.confusion(self.gold, self.predicted)

    @cached_property
    def by_label(self) -> dict[str, Matches]:
        if self.of_chunks:
            return scores.chunk_matches(self.gold, self.predicted)
        return scores.label_matches(self.confusion)

    @property
    def overall(self) -> Matches:
        return Matches.total(self.by_label.values())

    @property
    def score(self) -> float:
        """F1 for chunks, and otherwise accuracy."""
        return self.overall.f1 if self.of_chunks else self.overall.recall

    def among(self, *, known: bool) -> Matches:
        """The known or the unknown words alone."""
        layers = map(chain.from_iterable, (self.gold, self.predicted, self.known or ()))
        rights = [a == b for a, b, seen in zip(*layers, strict=False) if a and seen == known]
        return Matches(sum(rights), len(rights), len(rights))


def of_tagger(
    tagger: Tagger,
    target: Target,
    gold: Sequence[Sentence],
    *,
    given_languages: bool,
    wanted: Rows | None = None,
) -> Outcome:
    """`wanted` spares mapping the gold tags again."""
    words = [sentence.words for sentence in gold]
    tagged = tagger.label(words, [sentence.langs for sentence in gold] if given_languages else None)
    found = tagger.in_tagset(words, tagged, target.tagset) if target.tagset else tagged.tags
    return Outcome(words, wanted or target.labels(gold), found, _known(tagger.labeller, words))


def of_languages(langid: LanguageIdentifier, gold: Sequence[Sentence]) -> Outcome:
    words = [sentence.words for sentence in gold]
    return of_found_languages(gold, langid.label(words), _known(langid.labeller, words))


def of_found_languages(
    gold: Sequence[Sentence], found: Rows, known: Sequence[Sequence[bool]] | None
) -> Outcome:
    """One corpus's EN is another's en, so predictions are spelt as the gold spells them."""
    wanted = task.layer(gold, "langs")
    labels = sorted(set(filter(None, chain.from_iterable(wanted))))
    spelling = {label.lower(): label for label in labels} | {label: label for label in labels}
    respelt = [[x and spelling.get(x, spelling.get(x.lower(), x)) for x in row] for row in found]
    return Outcome([sentence.words for sentence in gold], wanted, respelt, known)


def of_chunks(gold: Sequence[Sentence], found: Rows) -> Outcome:
    """If either side has only boundaries, the other's phrase labels are set aside."""
    wanted = task.layer(gold, "chunks")
    if _only_boundaries(wanted) or _only_boundaries(found):
        wanted, found = list(map(_boundaries, wanted)), list(map(_boundaries, found))
    return Outcome([sentence.words for sentence in gold], wanted, found, of_chunks=True)


def _only_boundaries(layer: Rows) -> bool:
    labels = set(chain.from_iterable(layer)) - {None, chunks.OUTSIDE}
    return bool(labels) and not any(chunks.split_label(label)[1] for label in labels)


def _boundaries(labels: Sequence[str | None]) -> Labels:
    bare = chunks.encode(chunks.decode(labels), len(labels), labelled=False)
    return [old and new for old, new in zip(labels, bare, strict=True)]


def _known(labeller: Labeller, sentences: Sequence[list[str]]) -> list[list[bool]]:
    types = list(set(chain.from_iterable(sentences)))
    known = dict(zip(types, labeller.estimator.knows(types), strict=True))
    return [[known[word] for word in words] for words in sentences]
