"""Tag the sentences that come without the part-of-speech tags that a parser needs."""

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
    """Give `sentences` with a label for every word in `column`, which is "tags" or "upos".

    `tagger` is a bundled model's name or a model file's path, and is loaded only if a sentence
    needs it. Existing labels are kept, unless `retag` is set: then every sentence is tagged afresh.
    The given sentences are not modified.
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
    """Cache the model until its file changes, because callers may tag one sentence at a time."""
    return storage.load(path, ["tagger"])
