"""The Sentence record, and the file formats that it is read from and written to."""

from spacy_indic_hmm.corpus.detection import TEXT, detect
from spacy_indic_hmm.corpus.labels import Labels, completed
from spacy_indic_hmm.corpus.layers import (
    LAYERS,
    Layer,
    SpanLayer,
    StringLayer,
    by_role,
    register_layer,
)
from spacy_indic_hmm.corpus.problems import CorpusError, CorpusWarning
from spacy_indic_hmm.corpus.reading import (
    STANDARD_STREAM,
    Inputs,
    as_paths,
    list_files,
    open_sources,
    read,
    read_source,
    read_string,
)
from spacy_indic_hmm.corpus.registry import FORMATS, format_name, format_of_path
from spacy_indic_hmm.corpus.relabelling import LabelNames
from spacy_indic_hmm.corpus.sentence import Sentence, has_layer, layer_of
from spacy_indic_hmm.corpus.source import Source
from spacy_indic_hmm.corpus.writing import byte_order_mark, open_output, write
