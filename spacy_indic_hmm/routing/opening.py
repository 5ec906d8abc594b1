"""Open whatever a user names as the model: a bundled model, a file, or auto."""

from collections.abc import Callable, Mapping
from typing import Any

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import Model, bundled
from spacy_indic_hmm.model.annotator import Annotator
from spacy_indic_hmm.routing.router import Router


def open_named(
    name: StrPath, choices: Mapping[str, Any], load: Callable[[StrPath], Model]
) -> Annotator:
    """Give the router with the arguments `choices` if `name` is "auto", or else `load(name)`."""
    if name == bundled.AUTO:
        return Router.load(**choices)
    refuse_choices(name, choices)
    return load(name)


def refuse_choices(name: StrPath, choices: Mapping[str, Any]) -> None:
    """Raise an error if any of the router's `choices` is set, though the model `name` is named."""
    for key, value in choices.items():
        if value is not None and value is not False:
            raise IndicHmmError(
                f"The option {key} helps {bundled.AUTO} to choose a model, but the model "
                f"{name!s:.100} is named. Drop one."
            )
