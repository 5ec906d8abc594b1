"""Train or adapt a whole model. Every host comes here, so options mean the same in all."""

import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from spacy_indic_hmm.corpus.sentence import Sentence
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.estimators import options as common
from spacy_indic_hmm.estimators.vectors import WordVectors
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.tasks import chunk_scheme, storage, task
from spacy_indic_hmm.tasks.chunker import Chunker
from spacy_indic_hmm.tasks.languages import LanguageIdentifier
from spacy_indic_hmm.tasks.model import TASKS, Model, fingerprints
from spacy_indic_hmm.tasks.tagger import Tagger
from spacy_indic_hmm.tasks.tagger_training import train_tagger
from spacy_indic_hmm.tasks.user_files import Lexicon, Unlabelled, read_lexicon, read_vectors

_LAYER_OF = {"langid": "langs", "tagger": "tags", "chunker": "chunks"}
_OWN_OPTIONS = ("tasks", "layer", "base", "lexicon", "unlabelled")


def train(
    sentences: Iterable[Sentence],
    *,
    tasks: Collection[str] | None = None,
    layer: str | None = None,
    base: Model | StrPath | None = None,
    lexicon: Lexicon | None = None,
    unlabelled: Unlabelled | None = None,
    **options: Any,
) -> Model:
    """Train `tasks`, or else all that the sentences have labels for. See docs/training.md."""
    old = base if isinstance(base, Model) else Model() if base is None else storage.load(base)
    options = {name: value for name, value in options.items() if value is not None}
    chunks = tasks is None or "chunker" in tasks
    common.refuse_unknown(options, common.NAMES + chunk_scheme.NAMES * chunks + _OWN_OPTIONS)
    shared = {name: value for name, value in options.items() if name in common.NAMES}
    seed = task.options_for(shared, next(iter(old.labellers.values()), None)).seed
    entries = read_lexicon(lexicon) if lexicon else None
    corpus = _with_target(list(sentences), layer, old)
    tasks = _chosen(corpus, tasks)
    vectors = None if unlabelled is None else read_vectors(unlabelled, corpus, seed)
    model = _trained(corpus, tasks, old, shared, options, vectors)
    model = replace(
        model,
        card=_card(corpus, tasks, old, model),
        fingerprints=np.union1d(old.fingerprints, fingerprints(corpus)),
    )
    return model.with_lexicon(entries) if entries else model


def _with_target(corpus: list[Sentence], layer: str | None, base: Model) -> list[Sentence]:
    """Put the labels that the tagger is to learn in `tags`."""
    corpus = [sentence for sentence in corpus if sentence.words]
    if not corpus:
        raise IndicHmmError("The corpus is empty. Give at least one labelled sentence.")
    if layer is None:
        wants_upos = base.tagger is not None and base.tagger.tagset == "upos"
        has_tags, has_upos = (task.has_layer(corpus, name) for name in ("tags", "upos"))
        layer = "upos" if has_upos and (wants_upos or not has_tags) else "tags"
    common.choose("layer", layer, ("tags", "upos"))
    if layer == "tags":
        return corpus
    return [replace(sentence, tags=sentence.upos, upos=None) for sentence in corpus]


def _chosen(corpus: Sequence[Sentence], tasks: Collection[str] | None) -> list[str]:
    present = [name for name in TASKS if task.has_layer(corpus, _LAYER_OF[name])]
    for name in tasks or ():
        common.choose("A task", name, TASKS)
    missing = [_LAYER_OF[name] for name in tasks or () if name not in present]
    if missing or not present:
        raise IndicHmmError(
            f"There is nothing to learn from: the corpus has no {' or '.join(missing) or 'labels'}."
            " Check the file, or name its columns."
        )
    return [name for name in present if not tasks or name in tasks]


def _trained(
    corpus: Sequence[Sentence],
    tasks: Collection[str],
    old: Model,
    shared: Mapping[str, Any],
    options: Mapping[str, Any],
    vectors: WordVectors | None,
) -> Model:
    def for_task(name: str, given: Mapping[str, Any]) -> Mapping[str, Any]:
        """Features are written for one task: the tagger, if it is trained with others."""
        aside = "features" if name != "tagger" and "tagger" in tasks else None
        return {key: value for key, value in given.items() if key != aside}

    langid, tagger, chunker = old.langid, old.tagger, old.chunker
    if "langid" in tasks:
        langid = LanguageIdentifier.train(corpus, for_task("langid", shared), vectors, langid)
    if "tagger" in tasks:
        tagger = train_tagger(corpus, shared, vectors, tagger, langid)
    elif tagger:
        tagger = Tagger(tagger.labeller, tagger.upos, langid, tagger.lexicon)
    if "chunker" in tasks:
        chunker = Chunker.train(corpus, for_task("chunker", options), chunker)
    return Model(langid, tagger, chunker)


def _card(corpus: Sequence[Sentence], tasks: list[str], old: Model, new: Model) -> dict[str, Any]:
    size = {"sentences": len(corpus), "tokens": sum(len(sentence.words) for sentence in corpus)}
    card: dict[str, Any] = {"trained_on": size}
    if not old.tasks:
        return card
    # The base's terms bind the new model. Its scores no longer hold.
    card |= {key: old.card[key] for key in ("language", "licence", "corpora") if key in old.card}
    card["base"] = old.card.get("name") or old.card.get("base") or "an unnamed model"
    for name in tasks:
        before = getattr(old, name)
        if added := [x for x in getattr(new, name).labels if before and x not in before.labels]:
            card.setdefault("added_labels", {})[name] = added
            message = f"The {name} gains labels that its base lacks: {', '.join(added)}."
            warnings.warn(message, IndicHmmWarning, stacklevel=4)
    return card
