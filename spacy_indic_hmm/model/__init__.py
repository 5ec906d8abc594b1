"""A model: its tasks in order, how they are trained together, and its file."""

from spacy_indic_hmm.model.model import Model
