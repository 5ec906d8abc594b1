"""The user's own names for a corpus's labels: the option `labels`."""

from collections.abc import Mapping, Sequence

from spacy_indic_hmm.corpus.chunks import OUTSIDE, split_label
from spacy_indic_hmm.corpus.cleaning import Draft
from spacy_indic_hmm.corpus.entities import mended_entity
from spacy_indic_hmm.corpus.layers import LAYERS
from spacy_indic_hmm.corpus.tidying import visible
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.memo import Memo

LabelNames = str | Sequence[str] | Mapping[str, str]
"""Either renamings, as in "PERSON=PER,MISC=O", or names for the labels 0, 1, 2: "O,B-PER,I-PER"."""


def parse_labels(labels: LabelNames) -> dict[str, str]:
    """Parse the user's `labels` (see `LabelNames`) into a dict from old names to new ones."""
    if isinstance(labels, Mapping):
        return {str(old): str(new) for old, new in labels.items()}
    items = [str(x).strip() for x in (labels.split(",") if isinstance(labels, str) else labels)]
    pairs = [item.partition("=")[::2] for item in items if "=" in item]
    pairs = pairs or [(str(number), name) for number, name in enumerate(items)]
    if len(pairs) < len(items) or not all(old.strip() and new.strip() for old, new in pairs):
        raise IndicHmmError(
            f"Cannot read the labels {labels!r:.80}. Rename labels, as in PERSON=PER,MISC=O, or "
            "name the numbers 0, 1, 2 and so on, as in O,B-PER,I-PER."
        )
    return {old.strip(): new.strip() for old, new in pairs}


class Renamer:
    """Renames labels by `names`, which maps old names to new ones.

    In a label such as B-PERSON, the type can be renamed alone, and the prefix is then kept.
    """

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names, self._new = names, Memo(self._renamed)

    def rename(self, draft: Draft) -> Draft:
        """Rename the labels of the sentence in `draft`, in place, and return the draft."""
        sentence, _ = draft
        for layer, labels in sentence.layers().items():
            if LAYERS[layer].is_closed:
                sentence.set(layer, [label and self._new[label] for label in labels])
        return draft

    def _renamed(self, label: str) -> str:
        if new := self._names.get(visible(label)):
            return new
        mark, kind = split_label(mended_entity(visible(label)))
        new = self._names.get(kind) or self._names.get(kind.lower())
        return label if not new else OUTSIDE if new == OUTSIDE else f"{mark}-{new}"
