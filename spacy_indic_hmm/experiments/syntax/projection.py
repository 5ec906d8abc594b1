"""Experiments on projection between two parallel treebanks, and on parsers guided by it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from spacy_indic_hmm import corpus
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.evaluation.tables import Figures
from spacy_indic_hmm.experiments.config import Config
from spacy_indic_hmm.experiments.syntax.parts import ParallelText, by_part
from spacy_indic_hmm.experiments.syntax.scores import (
    attachment,
    f1,
    neighbour_heads,
)
from spacy_indic_hmm.syntax.alignment.aligner import align
from spacy_indic_hmm.syntax.alignment.learning import learn_lexicon, read_pairs
from spacy_indic_hmm.syntax.alignment.lexicon import Translations
from spacy_indic_hmm.syntax.alignment.pharaoh import Links
from spacy_indic_hmm.syntax.induction.grammar import induce
from spacy_indic_hmm.syntax.induction.guides import restrict_spans
from spacy_indic_hmm.syntax.induction.options import InductionOptions
from spacy_indic_hmm.syntax.projection.dependencies import parse_by_rules, project_dependencies
from spacy_indic_hmm.syntax.projection.phrases import project_phrase
from spacy_indic_hmm.syntax.tagging import tagged
from spacy_indic_hmm.syntax.trees import (
    Span,
    checked_heads,
    content_positions,
    phrase_from_heads,
    subtrees,
    with_heads,
)
from spacy_indic_hmm.toml_files import OneOrMore

ALONE, COMBINED, RULES = "projection", "projection and rules", "rules"


class ProjectionSettings(ParallelText):
    """`tagger` names the model that tags the Hindi side."""

    tagger: str


class _GuidedSettings(ProjectionSettings):
    options: dict[str, Any] = {}
    guides: OneOrMore[str] = []


def projection(config: Config, corpora: Path) -> list[Figures]:
    """Score projected dependencies and phrases, and their baselines, against the Hindi treebank.

    `config` names the treebanks and the lexicon's files, relative to the folder `corpora`.
    """
    treebanks = Treebanks.of(ProjectionSettings.of(config), corpora)
    return [*treebanks.dependency_rows(), *treebanks.phrase_rows()]


def guided_induction(config: Config, corpora: Path) -> list[Figures]:
    """Score parsers induced without guides, and with each kind of guide that `config` lists.

    The paths in `config` are relative to the folder `corpora`.
    """
    settings = _GuidedSettings.of(config)
    options = InductionOptions.of(settings.options, guided=True)
    for system in settings.guides:
        choose("guides", system, (ALONE, COMBINED, RULES))
    return list(Treebanks.of(settings, corpora).guided_rows(options, settings.guides))


@dataclass
class Treebanks:
    """Two parallel treebanks, aligned by `links`, with the `gold` heads of the Hindi one."""

    english: list[Sentence]
    hindi: list[Sentence]
    """The gold words with our own tags, and nothing else."""
    links: list[Links]
    gold: list[list[int]]
    scored: list[list[int]]
    """The positions that the gold treebank does not call punctuation."""
    tuned_on: int

    @classmethod
    def of(
        cls, settings: ProjectionSettings, corpora: Path, lexicon: Translations | None = None
    ) -> "Treebanks":
        """Read, tag and align the treebanks that `settings` names, under the folder `corpora`.

        Unless a `lexicon` is given, one is learned from `settings.learn_from`, and never from the
        treebanks themselves.
        """
        sources = [corpora / path for path in settings.learn_from]
        lexicon = lexicon or learn_lexicon(*read_pairs(sources))
        paths = (corpora / name for name in (settings.english, settings.hindi))
        english, gold = (list(corpus.read(path)) for path in paths)
        if len(english) != len(gold):
            raise IndicHmmError("the two treebanks must match sentence for sentence")
        return cls(
            english,
            tagged([Sentence(sentence.words) for sentence in gold], settings.tagger, "upos"),
            [align(a.words, b.words, lexicon) for a, b in zip(english, gold, strict=True)],
            list(map(checked_heads, gold)),
            [[i for i, upos in enumerate(s.upos or ()) if upos != "PUNCT"] for s in gold],
            settings.tuned_on,
        )

    def trees(self, system: str) -> list[tuple[Sentence, float]]:
        """Give each Hindi sentence with the heads that `system` finds, and its trust score.

        `system` is `ALONE` (projection), `RULES` (whose trust is always 0) or `COMBINED` (both).
        """
        if system == RULES:
            return [(with_heads(sentence, parse_by_rules(sentence)), 0) for sentence in self.hindi]
        triples = zip(self.english, self.hindi, self.links, strict=True)
        rules = {ALONE: False, COMBINED: True}[system]
        return [project_dependencies(*triple, rules=rules) for triple in triples]

    def dependency_rows(self) -> Iterator[Figures]:
        yield from self._neighbour_rows(range(len(self.gold)))
        for system in RULES, ALONE, COMBINED:
            trees = self.trees(system)
            heads = {place: checked_heads(tree) for place, (tree, _) in enumerate(trees)}
            yield self._heads_row(system, heads)
            if system == COMBINED:
                trusted = _upper_half([trust for _, trust in trees])
                yield self._heads_row("the same, more trusted half", {i: heads[i] for i in trusted})

    def phrase_rows(self) -> Iterator[Figures]:
        """Neither treebank has phrases, so subtrees stand in for them."""
        left = [{(0, end + 1) for end in range(len(heads))} for heads in self.gold]
        yield self._spans_row("left-branching", dict(enumerate(left)))
        triples = zip(map(phrase_from_heads, self.english), self.hindi, self.links, strict=True)
        trees = [project_phrase(*triple) for triple in triples]
        spans = {place: tree.spans() for place, (tree, _) in enumerate(trees)}
        yield self._spans_row(ALONE, spans)
        trusted = _upper_half([trust for _, trust in trees])
        yield self._spans_row("the same, more trusted half", {i: spans[i] for i in trusted})

    def guided_rows(self, options: InductionOptions, systems: Sequence[str]) -> Iterator[Figures]:
        """Score a parser induced with `options` without guides, then guided by each of `systems`.

        Each parser learns from the odd sentences and parses the even ones, and then the reverse.
        Guides are used only in training.
        """
        sizes = (len(content_positions(sentence.words)) for sentence in self.hindi)
        places = [place for place, size in enumerate(sizes) if size <= options.max_words]
        yield from self._neighbour_rows(places)
        for system in None, *systems:
            trees = [tree for tree, _ in self.trees(system)] if system else None
            heads = {}
            for learned, held_out in (places[::2], places[1::2]), (places[1::2], places[::2]):
                guides = [trees[i] for i in learned] if trees else None
                grammar = induce([self.hindi[i] for i in learned], options, guides)
                parses = grammar.parse([self.hindi[i] for i in held_out])
                for place, parse in zip(held_out, parses, strict=True):
                    heads[place] = checked_heads(parse.sentence)
            yield self._heads_row(f"guided by {system}" if system else "unguided", heads)

    def _neighbour_rows(self, places: Sequence[int]) -> Iterator[Figures]:
        for name, step in ("next word", 1), ("previous word", -1):
            heads = {i: neighbour_heads(len(self.gold[i]), step, self.scored[i]) for i in places}
            yield self._heads_row(name, heads)

    def _heads_row(self, system: str, heads: Mapping[int, list[int]]) -> Figures:
        def score(part: list[int]) -> float:
            gold, found = [self.gold[i] for i in part], [heads[i] for i in part]
            return round(attachment(gold, found, [self.scored[i] for i in part]), 1)

        return {"measure": "heads"} | by_part(system, score, list(heads), self.tuned_on)

    def _spans_row(self, system: str, spans: Mapping[int, set[Span]]) -> Figures:
        def score(part: list[int]) -> float:
            gold = [restrict_spans(set(subtrees(self.gold[i])), self.scored[i]) for i in part]
            found = [restrict_spans(spans[i], self.scored[i]) for i in part]
            return round(f1(gold, found), 1)

        return {"measure": "bracket F1"} | by_part(system, score, list(spans), self.tuned_on)


def _upper_half(trusts: Sequence[float]) -> list[int]:
    middle = median(trusts)
    return [place for place, trust in enumerate(trusts) if trust >= middle]
