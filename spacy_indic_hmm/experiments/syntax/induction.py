"""Unguided induction on a treebank's short sentences. The parser sees tags, but no trees."""

import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy_indic_hmm import corpus
from spacy_indic_hmm.evaluation.tables import Figures
from spacy_indic_hmm.experiments.config import Config
from spacy_indic_hmm.experiments.syntax.penn import DROPPED_TAGS, GoldTree, bare_tags
from spacy_indic_hmm.experiments.syntax.scores import (
    attachment,
    f1,
    neighbour_heads,
)
from spacy_indic_hmm.syntax.brackets import read_brackets
from spacy_indic_hmm.syntax.induction.grammar import induce
from spacy_indic_hmm.syntax.induction.options import InductionOptions
from spacy_indic_hmm.syntax.trees import Span, checked_heads, subtrees
from spacy_indic_hmm.toml_files import OneOrMore, TomlTable


class _InductionSettings(TomlTable):
    treebank: str
    max_words: int
    punctuation: OneOrMore[str] = []
    also_learn_from: OneOrMore[str] = []
    runs: dict[str, dict[str, Any]] = {}


def induction(config: Config, corpora: Path) -> list[Figures]:
    """Give a row of bracket F1 and head accuracy for each baseline and each run in `config`.

    The paths in `config` are relative to the folder `corpora`.
    """
    settings = _InductionSettings.of(config)
    longest, dropped = settings.max_words, set(settings.punctuation or DROPPED_TAGS)
    gold = [
        tree
        for tree in read_treebank(corpora / settings.treebank, dropped)
        if 0 < len(tree.tags) <= longest
    ]
    sentences = [bare_tags(tree.tags) for tree in gold]
    extra = [
        bare_tags([tag for tag in sentence.tags or () if tag and tag not in dropped])
        for sentence in corpus.read([corpora / path for path in settings.also_learn_from])
    ]
    rows = list(_baselines(gold))
    for name, run in settings.runs.items():
        grammar = induce(sentences + extra, InductionOptions.of({"max_words": longest} | run))
        parses = grammar.parse(sentences)
        heads = [checked_heads(parse.sentence) for parse in parses] if grammar.dmv else None
        rows.append(_row(name, gold, [parse.phrase.spans() for parse in parses], heads))
    return rows


def read_treebank(path: Path, punctuation: set[str]) -> Iterator[GoldTree]:
    """Read gold trees from `path`: a zip of Penn's .mrg files, or a dependency treebank.

    In a dependency treebank, words whose tags are in `punctuation` are dropped, and the subtrees
    serve as brackets. Penn's trees always drop `DROPPED_TAGS` instead.
    """
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as bundle:
            for name in sorted(name for name in bundle.namelist() if name.endswith(".mrg")):
                yield from map(GoldTree.of, read_brackets(bundle.read(name).decode(), name))
        return
    for sentence in corpus.read(path):
        tags = [tag or "" for tag in sentence.tags or ()]
        kept = [i for i, tag in enumerate(tags) if tag not in punctuation]
        heads = checked_heads(sentence.select(kept))
        yield GoldTree([tags[i] for i in kept], heads, _wide(set(subtrees(heads))))


def _baselines(gold: Sequence[GoldTree]) -> Iterator[Figures]:
    sizes = [len(tree.tags) for tree in gold]
    right = [{(i, n) for i in range(n)} for n in sizes]
    left = [{(0, i + 1) for i in range(n)} for n in sizes]
    for name, spans, step in (
        ("right-branching; head is the previous word", right, -1),
        ("left-branching; head is the next word", left, 1),
    ):
        yield _row(name, gold, spans, [neighbour_heads(n, step) for n in sizes])


def _row(
    system: str, gold: Sequence[GoldTree], spans: list[set[Span]], heads: list[list[int]] | None
) -> Figures:
    brackets = round(f1([tree.spans for tree in gold], list(map(_wide, spans))), 1)
    directed = round(attachment([tree.heads for tree in gold], heads), 1) if heads else None
    return {"system": system, "sentences": len(gold), "bracket F1": brackets, "heads": directed}


def _wide(spans: set[Span]) -> set[Span]:
    return {(start, end) for start, end in spans if end - start > 1}
