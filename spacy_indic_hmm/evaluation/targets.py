"""Which tags are compared: the corpus's own or its UPOS, as they stand or in another tagset."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from spacy_indic_hmm.corpus import Labels, Sentence, layer_of
from spacy_indic_hmm.corpus.conversion import change_tagset
from spacy_indic_hmm.corpus.tagsets import clean_upos, detect_tagset
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.evaluation.scores import tagset_advice


class Tagging(NamedTuple):
    """The tags that a system can give."""

    labels: Collection[str]
    tagset: str | None
    has_upos: bool


class Target(NamedTuple):
    """Which of the gold corpus's two layers of tags is compared, and in which tagset."""

    layer: str | None = "tags"
    """Either "tags" or "upos". None takes whichever maps best to `tagset`."""
    tagset: str | None = None
    """If set, both the gold and the predicted tags are mapped to this tagset."""
    source: str | None = None
    """The gold corpus's tagset. If None, it is detected from the tags."""

    def labels(self, sentences: Sequence[Sentence], layer: str = "tags") -> list[Labels]:
        """Give the labels of `layer` in `sentences`, as they are to be compared.

        For "tags", this target chooses and maps the tags. Any other layer is given as it is.
        """
        if layer != "tags" or not any(sentence.tags or sentence.upos for sentence in sentences):
            return layer_of(sentences, layer)
        if self.layer:
            sentences = [_alone(sentence, self.layer) for sentence in sentences]
        if self.tagset:
            source = "upos" if self.layer == "upos" else self.source
            sentences = list(change_tagset(sentences, self.tagset, source))
        return layer_of(sentences, "tags")


def _alone(sentence: Sentence, layer: str) -> Sentence:
    tags = sentence.upos if layer == "upos" else sentence.tags
    return replace(sentence, tags=tags, upos=None)


def count(layer: Iterable[Sequence[str | None]]) -> Counter[str]:
    """Count the labels in `layer`, which has a row for each sentence. None is not counted."""
    return Counter(filter(None, chain.from_iterable(layer)))


def choose_target(gold: Sequence[Sentence], systems: Sequence[Tagging], asked: Target) -> Target:
    """Decide which tags of the `gold` corpus are compared with the tags of the `systems`.

    A layer or tagset that the user `asked` for is respected. Otherwise the corpus's own tags are
    compared if every system knows them, or else UPOS if both sides have it.
    """
    counts = {layer: count(layer_of(gold, layer)) for layer in ("tags", "upos")}
    layers = [layer for layer in counts if counts[layer] and asked.layer in (None, layer)]
    if asked.layer and not layers:
        raise IndicHmmError(f"The gold corpus has no {asked.layer}. Leave out --layer.")
    if asked.tagset or not layers:
        return asked
    for layer in layers:
        if all(_fits(counts[layer], system) for system in systems):
            return Target(layer)
    own = detect_tagset(counts[layers[0]])
    if own not in (None, "upos") and all(system.tagset == own for system in systems):
        return Target(layers[0])  # The right tagset, though the system lacks much of it.
    if "upos" in (layers[-1], own) and all(system.has_upos for system in systems):
        return Target(layers[-1], "upos")
    return Target(layers[0])


def _fits(gold: Counter[str], system: Tagging) -> bool:
    """Say whether the tags can be compared unmapped. UD v1's CONJ needs mapping to v2's CCONJ."""
    unknown = [tag for tag in gold if tag not in system.labels]
    if system.tagset == "upos":
        known = set(map(clean_upos, system.labels)) - {None}
        if any(clean_upos(tag) in known for tag in unknown):
            return False
    return tagset_advice(gold, system.labels, system.tagset) is None
