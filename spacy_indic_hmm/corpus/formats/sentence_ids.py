"""Sentence ids as CoNLL-U wants them: unique, and without blanks or slashes."""

import re

from spacy_indic_hmm.corpus.formats.joining import composed

_NOT_ALLOWED = re.compile(r"[\s/]+")


class SentenceIds:
    """Numbers the sentences that have no id, and adds .2, .3... to an id that is taken.

    The plain numbers that it assigns are not stored, so raw text of any length takes constant
    memory.
    """

    def __init__(self) -> None:
        self._count = self._last_numbered = 0
        self._uses: dict[str, int] = {}

    def take(self, given: str | None) -> str:
        """Give a unique id for the next sentence. `given` is the sentence's own id, or None."""
        self._count += 1
        wanted = composed(_NOT_ALLOWED.sub("_", given)) if given else str(self._count)
        if not given and wanted not in self._uses:
            self._last_numbered = self._count
            return wanted
        name = wanted
        while name in self._uses or self._may_be_numbered(name):
            self._uses[wanted] = self._uses.get(wanted, 1) + 1
            name = f"{wanted}.{self._uses[wanted]}"
        self._uses[name] = 1
        return name

    def _may_be_numbered(self, name: str) -> bool:
        is_number = name.isdecimal() and name[0] != "0" and len(name) < 20
        return is_number and int(name) <= self._last_numbered
