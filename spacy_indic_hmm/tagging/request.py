"""What a user asks of a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from spacy_indic_hmm.corpus import by_role
from spacy_indic_hmm.detection import detector
from spacy_indic_hmm.model import bundled, storage
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.routing.opening import open_named
from spacy_indic_hmm.routing.router import Router


@dataclass(frozen=True)
class Request:
    """A model and its options, as plain values, so that another process can load the same model."""

    model: str
    """A bundled model's name, the path of a model file, or "auto"."""
    tasks: Sequence[str] | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """Keyword arguments for `Model.with_options`."""
    keep: Sequence[str] = ("langs",)
    """The layers in which the input's own labels are kept, instead of being predicted."""
    nbest: int | None = None
    choices: Mapping[str, Any] = field(default_factory=dict)
    """Keyword arguments for `Router.load`."""

    def load(self) -> Annotator:
        model = open_named(self.model, self.choices, partial(storage.load, tasks=self.tasks))
        if isinstance(model, Router):
            model = model.only(self.tasks or model.tasks).counting()
        return model.with_options(**self.options)

    def files(self) -> list[Path]:
        """Give the files that the labels depend on."""
        if self.model != bundled.AUTO:
            return [storage.locate(self.model)]
        models = map(storage.locate, (*bundled.names(), *bundled.transliterators()))
        return [Path(self.choices.get("detector") or detector.BUNDLED_PATH), *models]

    def roles(self, model: Annotator) -> list[str]:
        """Name the table columns that `model` fills. UPOS is left out if the tags are UPOS."""
        tagset = self.options.get("tagset") or model.tagset
        layers = [name for name in model.writes if name != "upos" or tagset != "upos"]
        return [role for role, layer in by_role().items() if layer.name in layers]
