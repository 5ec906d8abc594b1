"""Parsing without a treebank, in NLTK's types. These interfaces are experimental."""

from nltk_ext.syntax.aligner import WordAligner
from nltk_ext.syntax.parser import InducedParser
from nltk_ext.syntax.projection import (
    Projection,
    extract_cfg,
    extract_pcfg,
    project_dependencies,
    project_tree,
)

__all__ = [
    "InducedParser",
    "Projection",
    "WordAligner",
    "extract_cfg",
    "extract_pcfg",
    "project_dependencies",
    "project_tree",
]
