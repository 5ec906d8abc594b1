"""What a conversion leaves out."""

import warnings
from collections.abc import Container, Iterable, Iterator

from spacy_indic_hmm.corpus.formats.conll import OTHER_KEYS
from spacy_indic_hmm.corpus.layers import LAYERS
from spacy_indic_hmm.corpus.problems import CorpusWarning
from spacy_indic_hmm.corpus.registry import FORMATS
from spacy_indic_hmm.corpus.sentence import Extras, Sentence
from spacy_indic_hmm.corpus.tagsets import UPOS

_VALID_UPOS = frozenset({*UPOS, None})


class Losses:
    """Notes the annotation that the output `format` cannot hold, and gives one warning about it.

    `holds` has the names of the layers that the output does hold.
    """

    def __init__(self, format: str, holds: Container[str]) -> None:
        self._format = format
        self._is_conll = format in ("conllu", "conllx")
        self._unheld = [layer for layer in LAYERS if layer not in holds]
        self._upos_stands_in = "tags" in holds and not FORMATS[format].tabular
        self._lost: dict[str, None] = {}

    def watch(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """Yield `sentences` unchanged, noting what will be lost from each."""
        spaced, is_noted = FORMATS[self._format].spaced, FORMATS[self._format].noted
        for sentence in sentences:
            for layer in self._unheld:
                if sentence.get(layer) and not (layer == "upos" and self._as_tags(sentence)):
                    self._lost[LAYERS[layer].title] = None
            if sentence.notes and not is_noted:
                self._lost["other JSON keys"] = None
            extras = sentence.extras
            if extras and not (extras.format == self._format and self._is_conll):
                self._note_extras(extras)
            if spaced and len(" ".join(sentence.words).split()) != len(sentence.words):
                self._lost["blanks inside words (written as _)"] = None
            if self._format in ("conllu", "docbin"):
                self._note_invalid(sentence)
            yield sentence

    def _as_tags(self, sentence: Sentence) -> bool:
        """Say whether the sentence's UPOS is written all the same, as its tags."""
        if sentence.tags:
            return sentence.tags == sentence.upos and "tags" not in self._unheld
        return self._upos_stands_in

    def _note_invalid(self, sentence: Sentence) -> None:
        if sentence.upos and not _VALID_UPOS.issuperset(sentence.upos):
            self._lost["UPOS values that UD lacks (written as the nearest valid one)"] = None
        if self._format == "docbin" and sentence.heads and not sentence.is_tree():
            self._lost["dependencies that form no single tree"] = None

    def _note_extras(self, extras: Extras) -> None:
        for name, cells in extras.columns.items():
            if name in self._lost:
                continue
            if name == "MISC":
                keys = {item.partition("=")[0] for cell in cells for item in cell.split("|")}
                cells = list(
                    keys
                    - {
                        "_",
                        *(x.conllu for x in LAYERS.values()),
                        *OTHER_KEYS["Lang"],
                        *OTHER_KEYS["NE"],
                    }
                )
            if cells.count("_") < len(cells):
                self._lost[name] = None
        if any(not line.startswith(("# sent_id", "# text =")) for line in extras.comments):
            self._lost["comments"] = None
        if extras.other_rows:
            self._lost["multiword tokens and empty nodes"] = None

    def warn(self) -> None:
        if self._lost:
            message = (
                f"Left out, as the {self._format} output cannot hold them: {', '.join(self._lost)}."
            )
            warnings.warn(message, CorpusWarning, stacklevel=3)
