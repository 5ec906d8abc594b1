"""Functions with the signatures of NLTK's own, on the bundled models."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from nltk_ext.tagger import HMMTagger
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.model import bundled

_ISO_639_2 = {"hin": "hi", "mar": "mr", "tel": "te"}
"""NLTK names languages by these."""


def pos_tag(
    tokens: Iterable[str], tagset: str | None = None, lang: str = "hi"
) -> list[tuple[str, Any]]:
    """Tag one sentence with the bundled model `lang`, which is loaded once."""
    return _tagger(lang).tag(tokens, tagset)


def pos_tag_sents(
    sentences: Iterable[Iterable[str]], tagset: str | None = None, lang: str = "hi"
) -> list[list[tuple[str, Any]]]:
    return _tagger(lang).tag_sents(sentences, tagset)


@cache
def _tagger(lang: str) -> HMMTagger:
    if lang in _ISO_639_2:
        return _tagger(_ISO_639_2[lang])
    choose("lang", lang, bundled.names())
    return HMMTagger.load(lang)
