"""The chunker's training options. They stand apart from its task so as to be quick to import."""

from dataclasses import dataclass

from spacy_indic_hmm.chunk_encodings import ENCODINGS, PLACEMENTS, encoding_name
from spacy_indic_hmm.estimators.options import TypedOptions, option

PHRASE = "phrase"
"""Phrase tags alone: neighbouring chunks of one label run together."""
OBSERVATIONS = ("word", "pos", "word_pos", "pos_word")


def _encoding(name: object) -> str:
    return PHRASE if name == PHRASE else encoding_name(str(name))


@dataclass(frozen=True)
class ChunkOptions(TypedOptions):
    """How chunks become states. docs/chunking.md says more about each option."""

    chunk_encoding: str = option("bioes", ", ".join([*ENCODINGS, PHRASE]), parse=_encoding)
    labelled: bool = option(True, "learn the labels of chunks as well as their boundaries")
    label_on: str = option("every", "the words that carry the label", choices=PLACEMENTS)
    observation: str = option(
        "word",
        "what the chunker sees of a word",
        parse=lambda x: str(x).lower(),
        choices=OBSERVATIONS,
    )
    pos_in_states: bool = option(False, "make the word's tag part of each state")
    tag_errors: bool = option(True, "also learn from tags as a tagger gets them wrong")
