"""The tagsets of Indian NLP: recognising them, and mapping between them and to UD's tags."""

from spacy_indic_hmm.corpus.tagsets.detection import detect_tagset
from spacy_indic_hmm.corpus.tagsets.mapping import map_tags
from spacy_indic_hmm.corpus.tagsets.tables import TAGSETS, UPOS
from spacy_indic_hmm.corpus.tagsets.upos import (
    check_tagset,
    clean_bis,
    clean_upos,
    possible_upos,
    to_upos,
)
