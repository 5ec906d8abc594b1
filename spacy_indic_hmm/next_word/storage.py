"""Save and load next-word predictors, in the same zip of arrays and JSON as other models."""

import io
from pathlib import Path
from typing import Any

import numpy as np

from spacy_indic_hmm import archive
from spacy_indic_hmm.archive import Arrays, ModelFileError
from spacy_indic_hmm.estimators.hashing import keys
from spacy_indic_hmm.files import StrPath, atomic_write
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.next_word.kneser_ney import KneserNey
from spacy_indic_hmm.next_word.predictor import Predictor, Reading
from spacy_indic_hmm.next_word.vocabulary import Vocabulary
from spacy_indic_hmm.text.keys import VERSIONS

FORMAT = 1

_KIND = "next-word model"


def save(predictor: Predictor, path: StrPath) -> None:
    """Write `predictor`, with its tagger if it has one, to the file at `path`."""
    with atomic_write(path) as file:
        file.write(to_bytes(predictor))


def load(path: StrPath) -> Predictor:
    """Read the predictor that `save` wrote to `path`. No predictor is bundled."""
    if not Path(path).is_file():
        raise storage.MissingModelError(
            f"There is no file named {str(path)!r}, and no next-word model is bundled. "
            "To train one: indic-hmm next-word train CORPUS --output words.hmm"
        )
    with Path(path).open("rb") as file:
        return archive.read(file, str(path), _KIND, FORMAT, _build)


def from_bytes(content: bytes) -> Predictor:
    """Rebuild a predictor from `content`, the bytes that `to_bytes` gave."""
    return archive.read(content, "The saved model", _KIND, FORMAT, _build)


def to_bytes(predictor: Predictor) -> bytes:
    """Serialise `predictor` to the bytes that `save` would write."""
    reading, arrays = predictor.reading, predictor.model.to_arrays()
    if reading.tagger:
        arrays["tagger"] = np.frombuffer(storage.to_bytes(reading.tagger), np.uint8)
    meta = {
        "versions": {"folding": reading.keys.version, "hash": keys.VERSION},
        "words": predictor.vocabulary.spellings,
        "function_words": sorted(reading.function_words),
        "stops": sorted(reading.stops),
        "content_only": reading.content_only,
    }
    file = io.BytesIO()
    archive.write(file, _KIND, FORMAT, meta, arrays)
    return file.getvalue()


def _build(meta: dict[str, Any], arrays: Arrays) -> Predictor:
    text_keys = VERSIONS.get(meta["versions"]["folding"])
    if not text_keys or meta["versions"]["hash"] != keys.VERSION:
        raise ModelFileError("The next-word model is of another release. Upgrade spacy-indic-hmm.")
    tagger = storage.from_bytes(arrays["tagger"].tobytes()) if "tagger" in arrays else None
    if tagger and tagger["tagger"].optional:
        raise ValueError("its tagger needs languages")
    function_words, stops = frozenset(meta["function_words"]), frozenset(meta["stops"])
    reading = Reading(function_words, stops, bool(meta["content_only"]), tagger, text_keys)
    vocabulary = Vocabulary(meta["words"], text_keys.fold)
    model = KneserNey.from_arrays(reading.chain, arrays, len(vocabulary))
    return Predictor(vocabulary, reading, model)
