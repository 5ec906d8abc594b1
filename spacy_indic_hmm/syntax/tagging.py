"""Our tagger, for sentences that come without the tags that a parser needs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from spacy_indic_hmm.corpus import Sentence, completed
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.model import Model, storage


def tagged(
    sentences: Sequence[Sentence], tagger: StrPath, column: str, *, retag: bool = False
) -> list[Sentence]:
    """Tag the sentences that lack labels in `column`, or with `retag` all of them.

    Without `retag`, a column that the user filled is kept. The tagger is loaded only if needed.
    """
    result = list(sentences)
    wanting = [
        place
        for place, sentence in enumerate(result)
        if sentence.words and (retag or not all(getattr(sentence, column) or [None]))
    ]
    if wanting:
        path = storage.locate(tagger).resolve()
        found = [Sentence(result[place].words) for place in wanting]
        _loaded(path, path.stat().st_mtime_ns).label(found)
        for place, new in zip(wanting, found, strict=True):
            old = new if retag else result[place]
            tags, upos = completed(old.tags, new.tags), completed(old.upos, new.upos)
            result[place] = replace(result[place], tags=tags, upos=upos)
    return result


@lru_cache(maxsize=1)
def _loaded(path: Path, _modified: int) -> Model:
    """Kept until the file changes, because callers may come a sentence at a time."""
    return storage.load(path, ["tagger"])
