"""From labelled sentences to the two parts of a tagger: its labeller and its map to UPOS."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice

import numpy as np

from spacy_indic_hmm.corpus import Labels, Sentence, has_layer, layer_of
from spacy_indic_hmm.corpus.tagsets import detect_tagset, possible_upos, to_upos
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.dataset import Columns, Dataset, Gold
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.estimators.states import Pairs
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks import feature_sets
from spacy_indic_hmm.tasks.jackknife import held_out_labels
from spacy_indic_hmm.tasks.ruled import taught_marks
from spacy_indic_hmm.tasks.sequence import NOISY_RATE, options_for
from spacy_indic_hmm.tasks.tags.upos import UposMap
from spacy_indic_hmm.tasks.task import TrainingSet

_PREDICTED_LANGUAGES = 0.3
_SPARSE = 0.1
_FEWEST_COMPOUNDS = 100
_COMPOUND_RATE = 0.06
"""A lower learning rate: a compound's state is updated twice a step, with its tag and alone."""


def train(
    training_set: TrainingSet, base: Labeller | None, base_upos: UposMap | None
) -> tuple[Labeller, UposMap]:
    """Learn a tagger's labeller and its map to UPOS from `training_set`.

    `base` and `base_upos` are those two parts of the tagger to adapt, or None. If an earlier task
    predicts languages, they are an input to the feature templates. A word with a UPOS but no tag is
    learned as having one of the tags that can mean that UPOS.
    """
    words, upos, known = (
        training_set.words,
        _valid_upos(training_set.sentences),
        base.labels if base else (),
    )
    gold: Sequence[Sequence[Gold]] = layer_of(training_set.sentences, "tags")
    counts = Counter(chain.from_iterable(gold))
    tags = Counter({tag: n for tag, n in counts.items() if isinstance(tag, str)})
    tagset = base_upos.tagset if base_upos else detect_tagset(tags)
    if upos and tagset and None in counts:
        gold = _narrowed(gold, upos, [*tags, *known], tagset)
    is_mixed = "langs" in training_set.earlier
    uses_languages = is_mixed and (not base or base.columns)
    layers = {"lang": _languages(training_set, jackknife=not base)} if uses_languages else {}
    data = Dataset(words, gold, training_set.keys, known, layers)
    sets = feature_sets.SPARSE_TAGGER if not base and _is_sparse(data) else feature_sets.TAGGER
    pairs = _compounds(data)
    options = options_for(
        training_set, base, NOISY_RATE if is_mixed else _COMPOUND_RATE if len(pairs) else None
    )
    labeller = Labeller.train(data, options, sets, base, vectors=training_set.vectors, pairs=pairs)
    columns = tuple(map(Column.of_rows, layers.values()))
    evidence = _evidence(labeller, data, words, columns, upos) if upos else []
    tags = Counter({label: tags[label] for label in labeller.labels})
    upos_map = UposMap.learn(tags, training_set.keys, tagset, evidence, base_upos)
    marks = taught_marks(words, gold, upos_map.punctuation(), base)
    return labeller.with_marks(marks), upos_map.with_marks(marks)


def _compounds(data: Dataset) -> Pairs:
    """Give the frequent tag bigrams within IIIT's compounds, which run NNPC, NNPC, ... NNP."""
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
    if not has_layer(sentences, "upos"):
        return []
    valid: Memo[tuple[str, str | None], str | None] = Memo(lambda pair: to_upos(*pair, "upos"))
    pairs = zip(sentences, layer_of(sentences, "upos"), strict=True)
    return [[valid[pair] for pair in zip(s.words, upos, strict=True)] for s, upos in pairs]


def _narrowed(
    gold: Sequence[Sequence[Gold]], upos: list[Labels], tags: list[str], tagset: str
) -> list[list[Gold]]:
    """Give each word that has a UPOS but no tag the set of `tags` that can mean that UPOS."""

    def fitting(value: str | None) -> Gold:
        if tagset == "upos":
            return value
        return frozenset(tag for tag in tags if value in possible_upos(tag, tagset)) or None

    sets = Memo(fitting)
    return [
        [label or sets[value] for label, value in zip(labels, values, strict=True)]
        for labels, values in zip(gold, upos, strict=True)
    ]


def _languages(training_set: TrainingSet, *, jackknife: bool) -> list[list[str]]:
    """Give some sentences predicted languages, so that the tagger learns how far to trust them."""
    gold = layer_of(training_set.sentences, "langs")
    languages = list(training_set.predicted("langs", gold).found["langs"].rows())
    if jackknife:
        chosen = np.random.default_rng(0).random(len(gold)) < _PREDICTED_LANGUAGES
        held_out = held_out_labels(training_set, gold, feature_sets.LANGUAGE_IDENTIFIER)
        for index, predicted in enumerate(held_out):
            if predicted and chosen[index]:
                languages[index] = predicted
    return languages


def _evidence(
    labeller: Labeller,
    data: Dataset,
    words: list[list[str]],
    columns: Columns,
    upos: list[Labels],
) -> list[list[tuple[str, str, str | None]]]:
    """Give (word, tag, UPOS) for each token. A word with no single gold tag gets the decoder's."""
    labels = data.label_ids
    if (labels < 0).any():
        masks = [mask.tobytes() for mask in data.masks]
        constraints = dict(enumerate(map(masks.__getitem__, data.gold_ids.tolist())))
        labels = np.where(labels < 0, labeller.decode(words, columns, constraints).array(), labels)
    tags = map(labeller.labels.__getitem__, labels.tolist())
    return [
        list(zip(row, islice(tags, len(row)), values, strict=True))
        for row, values in zip(words, upos, strict=True)
    ]
