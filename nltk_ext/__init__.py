"""NLTK's interfaces to spacy-indic-hmm. The experimental ones are in `nltk_ext.syntax`."""

from nltk_ext.analyzer import Analyzer
from nltk_ext.chunker import HMMChunker
from nltk_ext.chunks import (
    brackets_to_tree,
    convert_chunk_labels,
    labels_to_tree,
    ssf_to_trees,
    tree_to_brackets,
    tree_to_labels,
    trees_to_ssf,
)
from nltk_ext.classifier import ClassifierTagger
from nltk_ext.corpus import IndicCorpusReader
from nltk_ext.entities import EntityChunker
from nltk_ext.languages import LanguageTagger
from nltk_ext.lemmatizer import Lemmatizer
from nltk_ext.parser import DependencyParser
from nltk_ext.prediction import WordPredictor
from nltk_ext.shortcuts import ne_chunk, ne_chunk_sents, pos_tag, pos_tag_sents
from nltk_ext.tagger import HMMTagger
from nltk_ext.tagsets import map_tags
from nltk_ext.tokenize import sent_tokenize, word_tokenize
from nltk_ext.transliterator import Transliterator
from spacy_indic_hmm import detect_language, transliterate
from spacy_indic_hmm.detection.detector import LanguageDetector
from spacy_indic_hmm.text.keys import normalize

__all__ = [
    "Analyzer",
    "ClassifierTagger",
    "DependencyParser",
    "EntityChunker",
    "HMMChunker",
    "HMMTagger",
    "IndicCorpusReader",
    "LanguageDetector",
    "LanguageTagger",
    "Lemmatizer",
    "Transliterator",
    "WordPredictor",
    "brackets_to_tree",
    "convert_chunk_labels",
    "detect_language",
    "labels_to_tree",
    "map_tags",
    "ne_chunk",
    "ne_chunk_sents",
    "normalize",
    "pos_tag",
    "pos_tag_sents",
    "sent_tokenize",
    "ssf_to_trees",
    "transliterate",
    "tree_to_brackets",
    "tree_to_labels",
    "trees_to_ssf",
    "word_tokenize",
]
