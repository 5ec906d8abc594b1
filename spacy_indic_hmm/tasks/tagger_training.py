"""From labelled sentences to a `Tagger`."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from spacy_indic_hmm.corpus.sentence import Labels, Sentence
from spacy_indic_hmm.corpus.tagsets import detect_tagset, possible_upos, to_upos
from spacy_indic_hmm.errors import IndicHmmWarning
from spacy_indic_hmm.estimators.dataset import Dataset, Gold
from spacy_indic_hmm.estimators.labeller import Labeller, Recipe
from spacy_indic_hmm.estimators.options import Options
from spacy_indic_hmm.estimators.states import Pairs
from spacy_indic_hmm.estimators.vectors import WordVectors
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks import feature_sets, task
from spacy_indic_hmm.tasks.folds import held_out_labels
from spacy_indic_hmm.tasks.languages import LanguageIdentifier
from spacy_indic_hmm.tasks.tagger import Tagger
from spacy_indic_hmm.tasks.upos import Evidence, UposMap

_SPARSE = 0.1
_FEWEST_COMPOUNDS = 100
_COMPOUND_RATE = 0.06
"""Below the usual rate, since each step moves a compound's state twice: with its tag, and alone."""


def train_tagger(
    sentences: Sequence[Sentence],
    options: Mapping[str, Any],
    vectors: WordVectors | None = None,
    base: Tagger | None = None,
    langid: LanguageIdentifier | None = None,
    gold: Sequence[Sequence[Gold]] | None = None,
) -> Tagger:
    """Learn the sentences' tags, or `gold` if it is given, which may hold sets of tags.

    With a `langid`, languages are features. A word with a UPOS but no tag is learned as having
    one of the tags that fit it.
    """
    old = base.labeller if base else None
    words, upos = [s.words for s in sentences], _valid_upos(sentences)
    gold = task.layer(sentences, "tags") if gold is None else gold
    counts = Counter(chain.from_iterable(gold))
    tags = Counter({tag: n for tag, n in counts.items() if isinstance(tag, str)})
    tagset = base.tagset if base else detect_tagset(tags)
    if upos and tagset and None in counts:
        gold = _narrowed(gold, upos, [*tags, *(old.labels if old else ())], tagset)
    uses_languages = langid and (not old or old.columns)
    columns = {"lang": _languages(sentences, langid, base)} if langid and uses_languages else {}
    data = Dataset(words, gold, columns, old.labels if old else ())
    sets = feature_sets.SPARSE_TAGGER if not base and _is_sparse(data) else feature_sets.TAGGER
    pairs = _compounds(data)
    rate = task.NOISY_RATE if langid else _COMPOUND_RATE if len(pairs) else None
    recipe = Recipe(task.options_for(options, old, rate), sets, vectors=vectors, pairs=pairs)
    labeller = Labeller.train(data, recipe, old)
    evidence = (
        _evidence(labeller, data, words, tuple(columns.values()), upos) if upos else Counter()
    )
    tags = Counter({label: tags[label] for label in labeller.labels})
    mapping = UposMap.learn(tags, tagset, evidence, base.upos if base else None)
    return Tagger(labeller, mapping, langid, base.lexicon if base else None)


def _compounds(data: Dataset) -> Pairs:
    """The common steps within IIIT's compounds, which run NNPC, NNPC, ... NNP."""
    numbers = {tag: number for number, tag in enumerate(data.labels)}
    inner = [(numbers[f"{tag}C"], last) for tag, last in numbers.items() if f"{tag}C" in numbers]
    before = data.shifted(data.label_ids, -1, -1, -1)
    common = [
        (first, second)
        for first, last in inner
        for second in (first, last)
        if ((before == first) & (data.label_ids == second)).sum() >= _FEWEST_COMPOUNDS
    ]
    return np.array(common, dtype=np.int32).reshape(-1, 2)


def _is_sparse(data: Dataset) -> bool:
    """Whether many tokens are non-roman words that occur only once."""
    once = (np.bincount(data.word_ids) == 1) & (data.attribute("inner1") != 0)
    return bool(once.sum() > _SPARSE * len(data.word_ids))


def _valid_upos(sentences: Sequence[Sentence]) -> list[Labels]:
    if not task.has_layer(sentences, "upos"):
        return []
    valid: Memo[tuple[str, str | None], str | None] = Memo(lambda pair: to_upos(*pair, "upos"))
    pairs = zip(sentences, task.layer(sentences, "upos"), strict=True)
    return [[valid[pair] for pair in zip(s.words, upos, strict=True)] for s, upos in pairs]


def _narrowed(
    gold: Sequence[Sequence[Gold]], upos: list[Labels], tags: list[str], tagset: str
) -> list[list[Gold]]:
    def fitting(value: str | None) -> Gold:
        if tagset == "upos":
            return value
        return frozenset(tag for tag in tags if value in possible_upos(tag, tagset)) or None

    sets = Memo(fitting)
    return [
        [label or sets[value] for label, value in zip(labels, values, strict=True)]
        for labels, values in zip(gold, upos, strict=True)
    ]


def _languages(
    sentences: Sequence[Sentence], langid: LanguageIdentifier, base: Tagger | None
) -> list[list[str]]:
    """Three sentences in ten get predicted languages, so that both kinds serve in use."""
    words, gold = [s.words for s in sentences], task.layer(sentences, "langs")
    with warnings.catch_warnings(action="ignore", category=IndicHmmWarning):
        languages = LanguageIdentifier(langid.labeller).label(words, gold)
    if not base:
        recipe = Recipe(Options(), feature_sets.LANGUAGE_IDENTIFIER)
        chosen = np.random.default_rng(0).random(len(words)) < 0.3
        for index, predicted in enumerate(held_out_labels(words, gold, recipe)):
            if predicted and chosen[index]:
                languages[index] = predicted
    return languages


def _evidence(
    labeller: Labeller,
    data: Dataset,
    words: list[list[str]],
    columns: tuple[list[list[str]], ...],
    upos: list[Labels],
) -> Evidence:
    """Pair each UPOS with the word's tag or, if that was in doubt, the one that fits best."""
    labels = data.label_ids
    if (labels < 0).any():
        masks = [mask.tobytes() for mask in data.masks]
        constraints = dict(enumerate(map(masks.__getitem__, data.gold_ids.tolist())))
        labels = np.where(labels < 0, labeller.decode(words, columns, constraints).array(), labels)
    tags = map(labeller.labels.__getitem__, labels.tolist())
    triples = zip(chain.from_iterable(words), tags, chain.from_iterable(upos), strict=True)
    return Counter((word, tag, value) for word, tag, value in triples if value)
