"""What a user asks of a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy_indic_hmm.corpus import by_role
from spacy_indic_hmm.model import Model, storage


@dataclass(frozen=True)
class Request:
    """A model and its options, as plain values, so that another process can load the same model."""

    model: str
    """A bundled model's name, or the path of a model file."""
    tasks: Sequence[str] | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """Keyword arguments for `Model.with_options`."""
    keep: Sequence[str] = ("langs",)
    """The layers in which the input's own labels are kept, instead of being predicted."""
    nbest: int | None = None

    def load(self) -> Model:
        return storage.load(self.model, self.tasks).with_options(**self.options)

    def roles(self, model: Model) -> list[str]:
        """Name the table columns that `model` fills. UPOS is left out if the tags are UPOS."""
        tagger = model.writer("tags")
        tagset = self.options.get("tagset") or (tagger and tagger.tagset)
        layers = [name for name in model.writes if name != "upos" or tagset != "upos"]
        return [role for role, layer in by_role().items() if layer.name in layers]
