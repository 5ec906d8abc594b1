"""The base class of the components that accept a user's word list."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.pipeline.component import Component
from spacy_indic_hmm.tasks.tags.lexicon_files import LexiconSource, read_lexicon


class ListPipe(Component):
    """A component whose config has a `lexicon`: a word list whose labels the output must follow."""

    lexicon: Any

    def add_lexicon(self, lexicon: LexiconSource) -> None:
        """Follow the word list `lexicon` from now on. It is saved with the pipeline.

        It is a file's path, or a dict that maps words or phrases to labels.
        """
        self.hmm = self.with_lexicon(self.hmm, lexicon)

    def with_lexicon(self, model: Model, lexicon: LexiconSource) -> Model:
        """Give a copy of `model` that follows the word list `lexicon`."""
        return model.with_options(lexicon=read_lexicon(lexicon))

    def configured(self, model: Model) -> Model:
        """Also add the config's word list, unless `model` was saved with that list.

        In that case the list is not read again, since its file may be gone.
        """
        source = json.dumps(self.lexicon, sort_keys=True, default=str)
        mark = hashlib.sha256(source.encode()).hexdigest()
        if self.lexicon and model.card.get("lexicon_setting") != mark:
            model = self.with_lexicon(model, self.lexicon)
            model = replace(model, card=model.card | {"lexicon_setting": mark})
        return super().configured(model)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if isinstance(self.lexicon, dict):
            check_config_holds(self.lexicon)
        super().to_disk(path, exclude=exclude)


def check_config_holds(phrases: Iterable[str]) -> None:
    """Refuse keys that a config file would cut or run together: the pipeline would not load."""
    for phrase in map(str, phrases):
        if set(phrase) & set("=:\r\n") or phrase != phrase.strip():
            raise IndicHmmError(
                f"A saved spaCy config cannot hold the word list's entry {phrase!r:.60}: it has =, "
                "a colon, a line break or blanks around it. Give the list as a file, or with the "
                "component's add_lexicon."
            )
