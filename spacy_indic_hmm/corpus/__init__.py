"""The Sentence record, and the file formats that it is read from and written to."""

from spacy_indic_hmm.corpus.detection import TEXT, detect
from spacy_indic_hmm.corpus.problems import CorpusError, CorpusWarning
from spacy_indic_hmm.corpus.reading import list_files, open_sources, read, read_source, read_string
from spacy_indic_hmm.corpus.registry import FORMATS
from spacy_indic_hmm.corpus.sentence import Labels, Sentence
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.writing import open_output, write

__all__ = [
    "FORMATS",
    "TEXT",
    "CorpusError",
    "CorpusWarning",
    "Labels",
    "Sentence",
    "Source",
    "detect",
    "list_files",
    "open_output",
    "open_sources",
    "read",
    "read_source",
    "read_string",
    "write",
]
