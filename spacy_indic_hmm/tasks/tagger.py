"""The part-of-speech tagger."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from spacy_indic_hmm.corpus.sentence import Labels
from spacy_indic_hmm.corpus.tagsets import UPOS, check_tagset, map_tags, to_upos
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.dataset import Columns, Constraints
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks import task
from spacy_indic_hmm.tasks.languages import LanguageIdentifier
from spacy_indic_hmm.tasks.ruled import RuledLabeller
from spacy_indic_hmm.tasks.upos import NAMES as UPOS_NAMES
from spacy_indic_hmm.tasks.upos import UposMap
from spacy_indic_hmm.tasks.wordlist import Rule, WordList
from spacy_indic_hmm.trellis.paths import Paths

Layer = Sequence[Labels | None] | None
"""Labels that the caller already has, if any, for each sentence."""


@dataclass(frozen=True, eq=False)
class Tagged:
    """A batch's labels as numbers. Their names are made only for those who ask."""

    paths: Paths
    labels: tuple[str, ...]
    upos_numbers: NDArray[np.int32]
    confidence: list[list[float]] | None

    @cached_property
    def tags(self) -> list[list[str]]:
        return self.paths.named(self.labels)

    @cached_property
    def upos(self) -> list[Labels]:
        return self.paths.relabelled(self.upos_numbers).named(UPOS_NAMES)


class Tagger:
    def __init__(
        self,
        labeller: Labeller,
        upos: UposMap,
        langid: LanguageIdentifier | None = None,
        lexicon: Mapping[str, str] | None = None,
    ) -> None:
        self.labeller, self.labels, self.upos = labeller, labeller.labels, upos
        self.langid = langid if labeller.columns else None
        if labeller.columns and not langid:
            raise ValueError("the tagger uses languages, but has no language identifier")
        if upos.tags != self.labels:
            raise ValueError("the UPOS map does not fit the tags")
        self._rules = Memo(self._rule)
        has_seen = labeller.estimator.has_seen
        self.word_list = WordList(lexicon, self._listed_rule, has_seen) if lexicon else None
        warned = self.langid.ruled.warned if self.langid else None
        self._ruled = RuledLabeller(
            labeller, upos.foreign_tag(), upos.punctuation(), warned, keeps_strays=True
        )
        self.names = self._ruled.names
        """The labels, and then the tags that only rules give."""

    @property
    def lexicon(self) -> dict[str, str]:
        return self.word_list.entries if self.word_list else {}

    @property
    def tagset(self) -> str | None:
        return self.upos.tagset

    def pairs(
        self, sentences: list[list[str]], languages: Layer = None
    ) -> list[list[tuple[str, str]]]:
        """(word, tag) pairs, by the shortest way."""
        columns = self._columns(sentences, languages) if self.langid else ()
        constraints = self.word_list.constraints(sentences) if self.word_list else None
        return self._ruled.decode(sentences, columns, constraints).named(self.names, sentences)

    def label(
        self,
        sentences: list[list[str]],
        languages: Layer = None,
        *,
        tags: Layer = None,
        upos: Layer = None,
        confidence: bool = False,
    ) -> Tagged:
        """Decode around any given `tags` and `upos`. The caller keeps those that it gave."""
        columns = self._columns(sentences, languages)
        constraints = self._constraints(sentences, tags, upos)
        paths = self._ruled.decode(sentences, columns, constraints)
        chances = None
        if confidence:
            chances = task.confidence(self._ruled, paths, sentences, columns, constraints)
        mapped = self.upos.numbers(sentences, paths.array())
        for token, value in self._decided_upos(sentences, tags):
            if value:
                mapped[token] = UPOS_NAMES.index(value)
        return Tagged(paths, self.names, mapped, chances)

    def probability_of(
        self, sentences: list[list[str]], tags: Sequence[Labels], languages: Layer = None
    ) -> list[list[float]]:
        """The posterior probability of each of these tags: 0 for one that the model lacks."""
        columns = self._columns(sentences, languages)
        constraints = self._constraints(sentences, None, None)
        table = self._ruled.probabilities(sentences, columns, constraints)
        places = {tag: np.equal(self.names, tag) for tag in set(chain.from_iterable(tags)) if tag}
        pairs = zip(table, chain.from_iterable(tags), strict=True)
        chances = (float(row[places[tag]].sum()) if tag else 0.0 for row, tag in pairs)
        return task.regroup(chances, sentences)

    def check_mappable(self, tagset: str) -> None:
        check_tagset(tagset)
        if not self.upos.is_known:
            raise IndicHmmError(
                f"This model's tagset is unknown, so it cannot be mapped to {tagset}. "
                "Train it on a corpus that also has UPOS."
            )

    def in_tagset(self, sentences: list[list[str]], tagged: Tagged, tagset: str) -> list[Labels]:
        """Map a result. A tag with no equal in the other tagset becomes None."""
        self.check_mappable(tagset)
        if tagset == "upos":
            return tagged.upos
        if self.tagset and tagset != "universal":
            pairs = zip(sentences, tagged.tags, strict=True)
            return [map_tags(words, tags, self.tagset, tagset) for words, tags in pairs]
        return [map_tags(w, u, "upos", tagset) for w, u in zip(sentences, tagged.upos, strict=True)]

    def nbest(
        self, words: list[str], n: int, languages: Labels | None = None
    ) -> list[tuple[list[str], float]]:
        columns = self._columns([words], [languages])
        return self._ruled.nbest(words, n, columns, self._constraints([words], None, None))

    def log_probability(self, words: list[str], languages: Labels | None = None) -> float:
        return self.labeller.log_probability(words, self._columns([words], [languages]))

    def _columns(self, sentences: list[list[str]], languages: Layer) -> Columns:
        return (self.langid.label(sentences, languages),) if self.langid else ()

    def _constraints(self, sentences: list[list[str]], tags: Layer, upos: Layer) -> Constraints:
        """A given tag outranks a given UPOS, and that the word list."""
        constraints = self.word_list.constraints(sentences) if self.word_list else {}
        if upos:
            words = list(chain.from_iterable(sentences))
            for token, value in enumerate(task.flatten(upos, sentences)):
                if value and (mask := self._mask_for_upos(words[token], value)):
                    constraints[token] = mask
        if tags:
            for token, value in enumerate(task.flatten(tags, sentences)):
                if value and (rule := self._rules[value]):
                    constraints[token] = rule[0]
        return constraints

    def _mask_for_upos(self, word: str, upos: str) -> bytes | None:
        mapped = self.upos.of_all_tags(word)
        if upos in mapped:
            return bytes(value == upos for value in mapped)
        return self.labeller.mask(self.upos.tags_for(upos))

    def _decided_upos(
        self, sentences: list[list[str]], tags: Layer
    ) -> Iterator[tuple[int, str | None]]:
        """From the word list, and from given tags that the model lacks but its tagset has."""
        if self.word_list:
            yield from self.word_list.upos(sentences).items()
        if tags and self.tagset:
            pairs = zip(chain.from_iterable(sentences), task.flatten(tags, sentences), strict=True)
            for token, (word, tag) in enumerate(pairs):
                if tag and tag not in self.labels:
                    yield token, to_upos(word, tag, self.tagset)

    def _rule(self, label: str) -> Rule | None:
        """What it means for a word to have this label: one of the model's, or a UPOS."""
        if mask := self.labeller.mask([label]):
            return mask, None
        if label not in UPOS or not self.upos.is_known:
            return None
        anything = bytes([True] * len(self.labels))
        return self.labeller.mask(self.upos.tags_for(label)) or anything, label

    def _listed_rule(self, label: str) -> Rule:
        rule = self._rules[label] or self._rules[label.upper()]
        if rule is None:
            also = ", or a UD tag such as PROPN" if self.upos.is_known else ""
            raise IndicHmmError(
                f"The word list has the tag {label!r:.40}, which the model lacks. "
                f"Use one of {' '.join(self.labels[:60])}{also}."
            )
        return rule
