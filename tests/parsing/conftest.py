from pathlib import Path

import pytest

from spacy_indic_hmm.catalogue.readers import READERS
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train

TREES = Path(__file__).parents[2] / "configs/texts/trees"


def tagged_trees():
    sentences = list(READERS["trees"](TREES / "hi.txt"))
    storage.load("hi_open", ["tagger"]).label(sentences)
    return sentences


@pytest.fixture
def treebank():
    """Model-labelled Hindi trees, with the UD tags of a bundled model."""
    return tagged_trees()


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """The file of a tagger and a parser that have learned `treebank`."""
    path = tmp_path_factory.mktemp("parser") / "small.hmm"
    storage.save(train(tagged_trees(), parser_passes=100), path)
    return path
