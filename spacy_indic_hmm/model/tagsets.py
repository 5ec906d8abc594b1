"""Choose the tags that a tagger learns, and reconcile a corpus's tagset with a base model's."""

import warnings
from collections import Counter
from dataclasses import replace
from itertools import chain

from spacy_indic_hmm.corpus import Labels, Sentence, has_layer, layer_of
from spacy_indic_hmm.corpus.labels import sure
from spacy_indic_hmm.corpus.tagsets import detect_tagset, to_upos
from spacy_indic_hmm.errors import IndicHmmWarning
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.model.model import Model
from spacy_indic_hmm.tasks import Batch, Chunker, Tagger
from spacy_indic_hmm.tasks.tags.conversion import Confusion, converted

_MOST_NEW_OF_A_TAGSET = 0.1
"""A corpus in another known tagset counts as different only above this share of new tags.

Known tagsets have tag names in common. A tag is new if the base lacks it, and tokens are counted.
"""
_MOST_NEW, _FEWEST_OWN = 0.5, 5
"""An unknown tagset replaces the base's if most tokens have new tags, of five types or more."""


def reconciled(
    corpus: list[Sentence], layer: str | None, base: Model
) -> tuple[list[Sentence], Model]:
    """Give `corpus` with the tags to learn in its layer `tags`, and `base` with that tagset.

    `layer` is the user's choice of "tags" or "upos", or None to choose automatically. `base` is
    empty when training from scratch. UD tags never replace a base's own tags, on which its chunker
    depends. Any other tagset does replace them, unless the base's tagger is not a CRF.
    """
    tagger, corpus = base.get(Tagger.name), for_base_tagger(corpus, layer, base)
    tags = _tags(corpus)
    if not isinstance(tagger, Tagger) or not tagger.upos.is_known:
        return corpus, base
    if tagger.tagset != "upos" and detect_tagset(tags) == "upos" and _is_other_tagset(tags, tagger):
        return _in_base_tags(corpus, base), base
    if _is_other_tagset(tags, tagger) and tagger.labeller.options.method == "discriminative":
        return corpus, _in_corpus_tags(base, corpus)
    return corpus, base


def for_base_tagger(corpus: list[Sentence], layer: str | None, base: Model) -> list[Sentence]:
    """Give `corpus` with the tags that tasks are to learn or read in its layer `tags`.

    `layer` is the user's choice of "tags" or "upos". If it is None, the layer that suits the tagger
    of `base` is used.
    """
    return _with_layer(corpus, layer or _usual_layer(corpus, base))


def _usual_layer(corpus: list[Sentence], base: Model) -> str:
    """Choose "tags", unless the corpus has only UPOS or that suits the base's tagger better."""
    if not has_layer(corpus, "upos"):
        return "tags"
    tagger = base.get(Tagger.name)
    suits_better = isinstance(tagger, Tagger) and (
        tagger.tagset == "upos"
        or (tagger.upos.is_known and _is_other_tagset(_tags(corpus), tagger))
    )
    return "upos" if suits_better or not has_layer(corpus, "tags") else "tags"


def _with_layer(corpus: list[Sentence], layer: str) -> list[Sentence]:
    choose("layer", layer, ("tags", "upos"))
    if layer == "tags":
        return corpus
    return [replace(sentence, tags=sentence.upos, upos=None) for sentence in corpus]


def _tags(corpus: list[Sentence]) -> Counter[str]:
    return Counter(filter(None, chain.from_iterable(sure(layer_of(corpus, "tags")))))


def _is_other_tagset(tags: Counter[str], tagger: Tagger) -> bool:
    new = Counter({tag: count for tag, count in tags.items() if tag not in tagger.labels})
    if tagset := detect_tagset(tags):
        return tagset != tagger.tagset and new.total() > _MOST_NEW_OF_A_TAGSET * tags.total()
    return new.total() > _MOST_NEW * tags.total() and len(new) >= _FEWEST_OWN


def _tagged(base: Model, corpus: list[Sentence], upos: list[Labels] | None = None) -> Batch:
    """Run the base's tagger, without its warnings: the corpus may well be in a new script."""
    batch = Batch([s.words for s in corpus], {"langs": layer_of(corpus, "langs"), "upos": upos})
    base.leading_to(Tagger.name).predict(batch)
    return batch


def _in_base_tags(corpus: list[Sentence], base: Model) -> list[Sentence]:
    """Move UD tags to `upos`, and give each word the base's likeliest tag that means the same."""
    _tell(
        f"The corpus has UD tags. The model keeps its own tags ({base[Tagger.name].tagset}), "
        "and learns yours as their UPOS."
    )
    upos = [
        [to_upos(word, tag, "upos") for word, tag in zip(sentence.words, tags, strict=True)]
        for sentence, tags in zip(corpus, layer_of(corpus, "tags"), strict=True)
    ]
    rows = zip(corpus, upos, _tagged(base, corpus, upos).found["tags"].rows(), strict=True)
    return [
        replace(
            sentence, upos=values, tags=[x and tag for x, tag in zip(values, tags, strict=True)]
        )
        for sentence, values, tags in rows
    ]


def _in_corpus_tags(base: Model, corpus: list[Sentence]) -> Model:
    """Give the base's tagger the corpus's tagset, and tell its chunker what the new tags mean."""
    old, batch = base.need(Tagger), _tagged(base, corpus)
    layers = batch.found["tags"].rows(), sure(layer_of(corpus, "tags"))
    pairs = Counter(zip(*map(chain.from_iterable, layers), strict=True))
    confusion = Confusion(old, {pair: count for pair, count in pairs.items() if pair[1]})
    _tell(
        f"The corpus's tags ({confusion.tagset or 'its own'}) replace the base model's "
        f"({old.tagset or 'its own'})."
        + f" To keep those, add --tagset {old.tagset}."
        * bool(confusion.tagset and old.tagset)
    )
    tasks = {**base, Tagger.name: converted(old, confusion, has_upos=has_layer(corpus, "upos"))}
    if isinstance(chunker := base.get(Chunker.name), Chunker):
        tasks[Chunker.name] = chunker.reading(confusion.old_tags())
    return replace(base, tasks=tasks)


def _tell(message: str) -> None:
    warnings.warn(message, IndicHmmWarning, stacklevel=6)
