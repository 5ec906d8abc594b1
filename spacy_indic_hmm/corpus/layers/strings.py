"""Layers whose values are strings from no fixed list: lemmas and morphological features."""

from collections.abc import Sequence
from typing import Any

from spacy_indic_hmm.corpus import features
from spacy_indic_hmm.corpus.layers.doc_places import DocReader, DocWriter
from spacy_indic_hmm.corpus.layers.layer import Annotation, Layer
from spacy_indic_hmm.corpus.layers.outcomes import FeatureOutcome, Outcome, StringOutcome
from spacy_indic_hmm.corpus.lemmas import as_gold


class StringLayer(Layer):
    """Any string for each word. A teacher only classifies words, so it cannot learn this layer."""

    is_closed = is_teachable = False

    def compare(self, words: Sequence[list[str]], gold: Annotation, found: Annotation) -> Outcome:
        return StringOutcome(words, gold(self.name), found(self.name))


class LemmaLayer(StringLayer):
    """Dictionary forms."""

    def compare(self, words: Sequence[list[str]], gold: Annotation, found: Annotation) -> Outcome:
        """A verb's stem and its infinitive count as the same lemma."""
        wanted = gold(self.name)
        pairs = zip(wanted, found(self.name), strict=True)
        rows = [own if own == right else list(map(as_gold, right, own)) for right, own in pairs]
        return StringOutcome(words, wanted, rows)


class FeatureLayer(StringLayer):
    """Bundles of morphological features, such as Case=Nom|Number=Sing.

    A corpus has few enough different bundles for a teacher to learn them as classes.
    """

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
