"""The Sentence record, and the file formats that it is read from and written to."""

from spacy_indic_hmm.corpus.sentence import Labels, Sentence

__all__ = ["Labels", "Sentence"]
