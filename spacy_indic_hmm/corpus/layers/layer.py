"""The base class of layers. Used directly, it is a layer of labels from a closed set, like tags."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, ClassVar

from spacy_indic_hmm.corpus.labels import completed, filled
from spacy_indic_hmm.corpus.language_codes import is_language_code
from spacy_indic_hmm.corpus.layers.doc_places import DocReader, DocWriter
from spacy_indic_hmm.corpus.layers.outcomes import LabelRows, Outcome
from spacy_indic_hmm.memo import Memo

Annotation = Callable[[str], Sequence[Sequence[Any]]]
"""Given a layer's name, gives that layer of a test set: a row of values for each sentence."""
Converter = Callable[[Any], Sequence[Any]]
"""Converts one sentence's values, for example to the strings that a file format needs."""


@dataclass(frozen=True)
class Layer:
    """One label for each word of a `Sentence`. Subclasses hold spans, strings, trees or numbers."""

    name: str
    """The layer's name in a `Sentence`, and its key in JSON Lines."""
    role: str
    """The heading of the layer's column in a table, and its name in feature templates."""
    title: str
    """What messages and reports call the layer."""
    conllu: str
    """One of CoNLL-U's columns, such as XPOS, or else a key of its MISC column."""
    doc: str
    """A token attribute such as TAG, an extension such as _.lang, or a key of `doc.spans`."""
    substitutes: tuple[str, ...] = field(default=(), kw_only=True)
    """The layers that a task can use instead, if it requires this layer and the text lacks it."""
    describes: str | None = field(default=None, kw_only=True)
    """The layer that this one is about, as confidence is about tags.

    Predicting that layer again discards this one.
    """

    has_labels: ClassVar[bool] = True
    """Whether the values are strings."""
    is_closed: ClassVar[bool] = True
    """Whether the values come from a small set of names, which readers tidy and can rename."""
    is_teachable: ClassVar[bool] = True
    """Whether a teacher, which is a transformer that classifies each word, can learn the layer."""
    ignores_case: ClassVar[bool] = False
    """Whether EN and en are the same label."""
    json_items: ClassVar[tuple[set[type], str]] = {str, type(None)}, "strings or null"
    """The types that the values may have in JSON, and how an error message describes them."""

    def select(self, values: Sequence[Any], kept: Sequence[int]) -> Sequence[Any] | None:
        """Give a sentence's `values` for the sentence that has only the words at indices `kept`."""
        return [values[index] for index in kept]

    def cut(self, values: Sequence[Any], start: int, end: int) -> Sequence[Any]:
        """From the `values` of a whole text, give those of the sentence from `start` to `end`."""
        return values[start:end]

    def merge(self, given: Any, predicted: Any) -> Sequence[Any]:
        """Combine one sentence's values: a user's `given` values override the `predicted` ones."""
        return completed(given, predicted) or []

    def mend(self, values: Any) -> Sequence[Any]:
        """Make a sentence's `values`, which were chosen word by word, a valid sequence."""
        return list(values)

    def greatest(self, length: int) -> int:
        """For a layer of numbers: the greatest value in a sentence of `length` words."""
        return 1

    def to_cells(self, values: Sequence[Any], missing: str) -> Sequence[str]:
        """Give a sentence's `values` as text for a table, with `missing` where a word has none."""
        return filled(values, len(values), missing)

    def from_cells(self, cells: Sequence[str]) -> Sequence[Any] | None:
        """Read one sentence's `cells`, or give None if they hold no values of this layer."""
        return list(cells)

    def to_misc(self) -> tuple[str, Converter | None]:
        """Give the prefix of the layer's items in CoNLL-U's MISC column, and a converter.

        The converter turns a sentence's values into the text after the prefix. It is None if the
        values are written as they are.
        """
        return f"{self.conllu}=", None

    def from_misc(self, values: Sequence[str | None]) -> Sequence[Any] | None:
        """Read the `values` that one sentence has in MISC under the layer's key."""
        return values

    @property
    def attribute(self) -> str | None:
        """The name of the token attribute in which spaCy keeps the layer, if there is one."""
        return self.doc if self.doc.isupper() else None

    def read_from(self, docs: DocReader) -> Any:
        """Fetch the layer from its place in spaCy `docs`."""
        return docs.attribute(self) if self.attribute else docs.extension(self)

    def write_to(self, docs: DocWriter) -> None:
        """Store the layer in its place in spaCy `docs`."""
        return docs.set_attribute(self) if self.attribute else docs.set_extension(self)

    def compare(self, words: Sequence[list[str]], gold: Annotation, found: Annotation) -> Outcome:
        """Score the layer that a system `found` for the sentences `words`, against the `gold`."""
        return Outcome(words, gold(self.name), found(self.name))

    def unknown_labels(self, gold: Counter[str], known: Collection[str]) -> tuple[list[str], float]:
        """Give the `gold` labels that are not among a model's `known` ones, and their share.

        Values that come from no fixed set, such as lemmas, are never unknown.
        """
        if not self.is_closed:
            return [], 0
        spelt = set(map(self.usual_spelling, known))
        unknown = [x for x, _ in gold.most_common() if self.usual_spelling(x) not in spelt]
        return unknown, sum(gold[label] for label in unknown) / (gold.total() or 1)

    def usual_spelling(self, label: str) -> str:
        """Normalize `label`, so that different names for the same label compare equal."""
        return label.lower()


_language_items: Memo[str | None, str | None] = Memo(
    lambda label: label and f"{'Lang' if is_language_code(label) else 'LangLabel'}={label}"
)


class LanguageLayer(Layer):
    """The language of each word. Corpora write the same code in either case."""

    ignores_case = True

    def to_misc(self) -> tuple[str, Converter | None]:
        """UD allows only real codes under Lang, so a label such as univ goes under LangLabel."""
        return "", lambda labels: list(map(_language_items.__getitem__, labels))

    def compare(self, words: Sequence[list[str]], gold: Annotation, found: Annotation) -> Outcome:
        wanted = gold(self.name)
        return Outcome(words, wanted, _in_case_of(wanted, found(self.name)))


def _in_case_of(gold: LabelRows, found: LabelRows) -> LabelRows:
    labels = sorted(set(filter(None, chain.from_iterable(gold))))
    spelling = {label.lower(): label for label in labels} | {label: label for label in labels}
    return [[x and spelling.get(x, spelling.get(x.lower(), x)) for x in row] for row in found]
