"""Layers that group words: phrase chunks and named entities."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any

from spacy_indic_hmm.corpus import chunks, entities
from spacy_indic_hmm.corpus.labels import Labels, sure
from spacy_indic_hmm.corpus.layers.doc_places import DocReader, DocWriter
from spacy_indic_hmm.corpus.layers.layer import Annotation, Converter, Layer
from spacy_indic_hmm.corpus.layers.outcomes import LabelRows, Outcome, SpanOutcome


class SpanLayer(Layer):
    """BIO labels, which mark spans of words. In a Doc the spans are a group in `doc.spans`."""

    def select(self, values: Sequence[Any], kept: Sequence[int]) -> Sequence[Any] | None:
        names = chunks.to_names(values)
        return chunks.from_names([names[index] for index in kept])

    def cut(self, values: Sequence[Any], start: int, end: int) -> Sequence[Any]:
        """A span that runs over the edge of the sentence is split there."""
        return chunks.respelt(values[start:end])

    def merge(self, given: Any, predicted: Any) -> Sequence[Any]:
        """Spans cannot be mixed word by word, so if any label is given, no prediction is used."""
        return list(given if any(given) else predicted)

    def mend(self, values: Any) -> Sequence[Any]:
        return chunks.respelt(sure([values])[0])

    def to_misc(self) -> tuple[str, Converter | None]:
        """As in the Hindi treebank, each word names its span: NP, NP2, VGF."""
        return f"{self.conllu}=", chunks.to_names

    def from_misc(self, values: Sequence[str | None]) -> Sequence[Any] | None:
        return chunks.from_names(values)

    def read_from(self, docs: DocReader) -> Any:
        return docs.span_group(self)

    def write_to(self, docs: DocWriter) -> None:
        docs.set_span_group(self)

    def compare(self, words: Sequence[list[str]], gold: Annotation, found: Annotation) -> Outcome:
        """If either side gives its spans no labels, only the boundaries count."""
        wanted, predicted = gold(self.name), found(self.name)
        if _only_boundaries(wanted) or _only_boundaries(predicted):
            wanted, predicted = list(map(_boundaries, wanted)), list(map(_boundaries, predicted))
        return SpanOutcome(words, wanted, self._named_as_in(wanted, predicted))

    def _named_as_in(self, gold: LabelRows, predicted: LabelRows) -> LabelRows:
        return predicted

    def unknown_labels(self, gold: Counter[str], known: Collection[str]) -> tuple[list[str], float]:
        """Report none: a corpus may give its spans no labels, and is then scored on boundaries."""
        return [], 0


class EntityLayer(SpanLayer):
    """Named entities, which are `doc.ents`. Corpora have several names for one type of entity."""

    def to_misc(self) -> tuple[str, Converter | None]:
        return f"{self.conllu}=", None

    def read_from(self, docs: DocReader) -> Any:
        return docs.entities(self)

    def write_to(self, docs: DocWriter) -> None:
        docs.set_entities(self)

    def _named_as_in(self, gold: LabelRows, predicted: LabelRows) -> LabelRows:
        """Rename predicted types to the gold's names, so that PER is right for a gold PERSON."""
        names = entities.equal_kinds(predicted, entities.kinds_in(gold))
        return [entities.renamed(list(row), names) for row in predicted] if names else predicted

    def unknown_labels(self, gold: Counter[str], known: Collection[str]) -> tuple[list[str], float]:
        kinds = Counter({x[2:]: count for x, count in gold.items() if x.startswith("B-")})
        return Layer.unknown_labels(self, kinds, known)

    def usual_spelling(self, label: str) -> str:
        return entities.usual_name(label)


def _only_boundaries(rows: LabelRows) -> bool:
    labels = set(chain.from_iterable(rows)) - {None, chunks.OUTSIDE}
    return bool(labels) and not any(chunks.split_label(label)[1] for label in labels)


def _boundaries(labels: Sequence[str | None]) -> Labels:
    bare = chunks.encode(chunks.decode(labels), len(labels), labelled=False)
    return [old and new for old, new in zip(labels, bare, strict=True)]
