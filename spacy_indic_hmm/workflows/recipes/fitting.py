"""Train the tasks of a recipe on its prepared examples."""

from collections.abc import Collection, Sequence

import numpy as np

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.sentence import completed
from spacy_indic_hmm.estimators.labeller import Labeller
from spacy_indic_hmm.tasks.chunker import Chunker
from spacy_indic_hmm.tasks.languages import LanguageIdentifier
from spacy_indic_hmm.tasks.model import Model
from spacy_indic_hmm.tasks.tagger import Tagger
from spacy_indic_hmm.workflows.recipes import tagging
from spacy_indic_hmm.workflows.recipes.preparation import HeldOut, Preparation
from spacy_indic_hmm.workflows.recipes.recipe import Recipe
from spacy_indic_hmm.workflows.recipes.tokens import Example, words_of

_NEGLIGIBLE = 2
"""Of 127. Such weights change next to no label, and zeros compress far better."""


def fit(recipe: Recipe, data: Preparation, tasks: Collection[str], held_out: HeldOut) -> Model:
    """Train `tasks`, and those of the recipe's that run before them."""
    last = max(map(recipe.tasks.index, tasks))
    examples = {task: data.examples(task, held_out) for task in recipe.tasks[: last + 1]}
    langid = tagger = chunker = None
    if "langid" in examples:
        sentences = as_sentences(examples["langid"])
        full = LanguageIdentifier.train(sentences, recipe.options.get("langid", {}), data.vectors)
        labeller = _pruned(full.labeller, recipe.most_features.get("langid"))
        langid = LanguageIdentifier(_wary_of_names(labeller, recipe.name_penalty))
    if "tagger" in examples:
        tagger = _tagger(recipe, data, examples["tagger"], langid)
        if langid:  # A model vouches only for the scripts that it can also tag.
            meta, arrays = langid.labeller.to_parts()
            meta["scripts"] = tagger.labeller.scripts
            langid = LanguageIdentifier(Labeller.from_parts(meta, arrays))
            tagger = Tagger(tagger.labeller, tagger.upos, langid)
    if "chunker" in examples:
        chunker = _chunker(recipe, examples["chunker"], tagger)
    return Model(langid, tagger, chunker)


def as_sentences(examples: Sequence[Example]) -> list[Sentence]:
    """A choice of tags becomes no tag."""
    return [
        Sentence(
            [token.word for token in example],
            tags=[token.tag if isinstance(token.tag, str) else None for token in example],
            langs=[token.lang for token in example],
            chunks=[token.chunk for token in example],
        )
        for example in examples
    ]


def _tagger(
    recipe: Recipe, data: Preparation, examples: list[Example], langid: LanguageIdentifier | None
) -> Tagger:
    full = tagging.fit_tagger(examples, recipe.options.get("tagger", {}), data.vectors, langid)
    return Tagger(_pruned(full.labeller, recipe.most_features.get("tagger")), full.upos, langid)


def fully_tagged(examples: Sequence[Example], tagger: Tagger | None) -> list[Sentence]:
    """The tagger fills in the tags that are missing or in doubt."""
    sentences = as_sentences(examples)
    if tagger:
        given = [sentence.tags or [] for sentence in sentences]
        found = tagger.label(words_of(examples), tags=given).tags
        for sentence, old, new in zip(sentences, given, found, strict=True):
            sentence.tags = completed(old, new)
    return sentences


def _chunker(recipe: Recipe, examples: list[Example], tagger: Tagger | None) -> Chunker:
    full = Chunker.train(fully_tagged(examples, tagger), recipe.options.get("chunker", {}))
    labeller = _pruned(full.labeller, recipe.most_features.get("chunker"))
    return Chunker(labeller, full.scheme, full.tags, full.tagset)


def _pruned(labeller: Labeller, most: int | None) -> Labeller:
    """Keep the features whose weights differ most between labels, in their old order."""
    meta, arrays = labeller.to_parts()
    if most is None or "weights" not in arrays:
        return labeller
    spread = np.ptp(arrays["weights"].astype(np.int16), axis=1)
    kept = np.sort(np.argsort(-spread, kind="stable")[:most])
    weights = arrays["weights"][kept]
    weights[np.abs(weights) <= _NEGLIGIBLE] = 0
    return Labeller.from_parts(meta, arrays | {"keys": arrays["keys"][kept], "weights": weights})


def _wary_of_names(labeller: Labeller, penalty: float) -> Labeller:
    meta, arrays = labeller.to_parts()
    if "ne" not in labeller.labels or "weights" not in arrays:
        return labeller
    transitions = arrays["transitions"].copy()
    transitions[:, labeller.labels.index("ne")] -= penalty
    return Labeller.from_parts(meta, arrays | {"transitions": transitions})
