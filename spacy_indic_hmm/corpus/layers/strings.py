"""Layers whose values are strings from no fixed list: lemmas and morphological features."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from spacy_indic_hmm.corpus import features
from spacy_indic_hmm.corpus.layers.doc_places import DocReader, DocWriter
from spacy_indic_hmm.corpus.layers.layer import Annotation, Layer
from spacy_indic_hmm.corpus.layers.outcomes import FeatureOutcome, Outcome, StringOutcome
from spacy_indic_hmm.corpus.lemmas import as_gold


class StringLayer(Layer):
    """Any string for each word. A classifier cannot choose among them, so no teacher learns it."""

    is_closed = is_teachable = False

    def compare(self, words: Sequence[list[str]], gold: Annotation, found: Annotation) -> Outcome:
        return StringOutcome(words, gold(self.name), found(self.name))

    def unknown_labels(self, gold: Counter[str], known: Collection[str]) -> tuple[list[str], float]:
        return [], 0


class LemmaLayer(StringLayer):
    """Dictionary forms."""

    def compare(self, words: Sequence[list[str]], gold: Annotation, found: Annotation) -> Outcome:
        """A verb's infinitive is no error where the gold has its stem."""
        wanted = gold(self.name)
        pairs = zip(wanted, found(self.name), strict=True)
        return StringOutcome(words, wanted, [list(map(as_gold, *rows)) for rows in pairs])


class FeatureLayer(StringLayer):
    """Bundles such as Case=Nom|Number=Sing. A corpus has few enough for a teacher to learn."""

    is_teachable = True

    def read_from(self, docs: DocReader) -> Any:
        return docs.morphs(self)

    def write_to(self, docs: DocWriter) -> None:
        docs.set_morphs(self)

    def compare(self, words: Sequence[list[str]], gold: Annotation, found: Annotation) -> Outcome:
        """The order of the features in a bundle does not count."""
        wanted, predicted = (
            [list(map(features.in_order, row)) for row in side(self.name)] for side in (gold, found)
        )
        return FeatureOutcome(words, wanted, predicted)
