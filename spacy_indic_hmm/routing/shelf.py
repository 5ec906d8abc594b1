"""The files that a router needs: which model serves which text, and the models themselves."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from spacy_indic_hmm.archive import ModelFileError
from spacy_indic_hmm.detection.detector import BUNDLED, BUNDLED_PATH, LanguageDetector
from spacy_indic_hmm.detection.result import Variety
from spacy_indic_hmm.detection.words import LATIN
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.model import Model, bundled, storage
from spacy_indic_hmm.model.sharing import load_shared
from spacy_indic_hmm.tasks import Task
from spacy_indic_hmm.text.languages import ENGLISH, NATIVE_SCRIPTS

_INDEX, _SUFFIX, _FORMAT = "routes.json", ".hmm", 1


@dataclass(frozen=True, eq=False)
class Shelf:
    """`routes` names the model for each language and script, and `detector` finds those two.

    The models are bundled ones, except those in `copies`: the files, by name, of a saved pipeline
    that differ from this release's.
    """

    routes: Mapping[Variety, str]
    detector: LanguageDetector
    copies: Mapping[str, bytes] = field(default_factory=dict, repr=False)

    @property
    def names(self) -> list[str]:
        return sorted(set(self.routes.values()))

    def open(self, name: str) -> Model:
        """Give the model `name`. A bundled model opens each task only when it is needed."""
        return self._copied[name] if self.copies else load_shared(name)

    def card(self, name: str) -> dict[str, Any]:
        """Give the card of the model `name`, with each task's labels."""
        return storage.describe(self.copies.get(name, name))

    @cached_property
    def _copied(self) -> Memo[str, Model]:
        """A bundled model may borrow from a copied one, so here every model is read from bytes."""
        return Memo(lambda x: storage.from_bytes(self._content(x), f"The saved {x}", self._lent))

    def _lent(self, lender: str, task: str) -> Task:
        return self._copied[lender][task]

    def _content(self, name: str) -> bytes:
        return self.copies.get(name) or _bundled_content(name)

    def to_files(self) -> dict[str, bytes]:
        """Give, by file name, everything that the shelf needs in any later release."""
        contents = {name: self._content(name) for name in self.names}
        lenders = {name for own in contents.values() for name in storage.lenders_of(own)}
        contents |= {name: self._content(name) for name in sorted(lenders)}
        contents[BUNDLED] = self.detector.content
        routes = [[*variety, name] for variety, name in self.routes.items()]
        index = {"format": _FORMAT, "routes": routes, "files": list(contents)}
        return {_INDEX: json.dumps(index).encode()} | {x + _SUFFIX: y for x, y in contents.items()}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> Self:
        """Rebuild a shelf from the `files` that `to_files` gave."""
        try:
            index = json.loads(files[_INDEX])
            if index["format"] > _FORMAT:
                raise ValueError("they are from a newer release")
            contents = {name: files[name + _SUFFIX] for name in index["files"]}
            routes = {(str(x), str(script)): str(name) for x, script, name in index["routes"]}
            own = contents.pop(BUNDLED)
        except (ValueError, LookupError, TypeError) as error:
            raise ModelFileError(
                f"The saved models of {bundled.AUTO} are incomplete or unreadable ({error}). "
                "Copy the pipeline's whole folder again, or upgrade spacy-indic-hmm."
            ) from None
        is_bundled = own == BUNDLED_PATH.read_bytes()
        shelf = cls(routes, LanguageDetector.load() if is_bundled else LanguageDetector(own))
        copies = {name: x for name, x in contents.items() if x != _bundled_content(name)}
        for name, content in copies.items():  # A damaged file is refused now, not during a job.
            storage.check(content, f"The saved {name}")
        return replace(shelf, copies=copies)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.routes, self.detector, self.copies)


def routes_for(languages: Collection[str] | None, *, commercial: bool) -> dict[Variety, str]:
    """Choose the bundled models for `languages`, or for all, perhaps for `commercial` use."""
    wanted = NATIVE_SCRIPTS.keys() | {ENGLISH} if languages is None else set(languages)
    varieties = [(x, script) for x, script in NATIVE_SCRIPTS.items() if x in wanted]
    varieties += [("hi" if x == "ur" else x, LATIN) for x in sorted(wanted)]
    routes = {}
    for variety in varieties:
        able = (x for x in bundled.for_variety(variety) if not commercial or _is_open(x))
        if name := next(able, None):
            routes[variety] = name
    return routes


def licence_of(routes: Mapping[Variety, str]) -> str:
    """Give the licences of the bundled models in `routes`, and then each remark on them once."""
    texts = sorted(storage.describe(name)["licence"].split("; ") for name in {*routes.values()})
    licences = " AND ".join(dict.fromkeys(licence for licence, *_ in texts))
    return "; ".join([licences, *sorted({remark for _, *remarks in texts for remark in remarks})])


def _bundled_content(name: str) -> bytes:
    return path.read_bytes() if (path := bundled.path_of(name)) else b""


def _is_open(name: str) -> bool:
    """Whether all sources of the bundled model `name` state terms that allow commercial use."""
    licence = storage.describe(name)["licence"]
    return "non-commercial" not in licence and "none stated" not in licence
