"""What a user asks of a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy_indic_hmm.corpus import by_role
from spacy_indic_hmm.model import Model, storage


@dataclass(frozen=True)
class Request:
    """Plain values, so that another process can load the same model."""

    model: str
    """A bundled name or a file."""
    tasks: Sequence[str] | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """For `Model.with_options`."""
    keep: Sequence[str] = ("langs",)
    """The layers in which the input's labels stay."""
    nbest: int | None = None

    def load(self) -> Model:
        return storage.load(self.model, self.tasks).with_options(**self.options)

    def roles(self, model: Model) -> list[str]:
        """The columns of a table that the model fills. UPOS is left out if the tags are UPOS."""
        tagger = model.writer("tags")
        tagset = self.options.get("tagset") or (tagger and tagger.tagset)
        layers = [name for name in model.writes if name != "upos" or tagset != "upos"]
        return [role for role, layer in by_role().items() if layer.name in layers]
