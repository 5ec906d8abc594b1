"""Punjabi and Odia, which spaCy lacks, for `spacy.blank("pa")` and `spacy.blank("or")`."""

from spacy.attrs import IS_ALPHA
from spacy.lang.punctuation import TOKENIZER_INFIXES, TOKENIZER_SUFFIXES
from spacy.language import BaseDefaults, Language
from spacy.util import registry

from spacy_indic_hmm.text.function_words import FUNCTION_WORDS
from spacy_indic_hmm.text.scripts import is_alphabetic

# Gurmukhi and Odia letters. spaCy's rules split some punctuation only from letters that it knows.
_LETTER = "[\u0a01-\u0a63\u0a70-\u0a75\u0b01-\u0b63\u0b71\u200c\u200d]"
_PUNJABI_STOP_WORDS, _ODIA_STOP_WORDS = set(FUNCTION_WORDS["pa"]), set(FUNCTION_WORDS["or"])


class _Defaults(BaseDefaults):
    lex_attr_getters = {IS_ALPHA: is_alphabetic}  # noqa: RUF012 (as spaCy declares it)
    suffixes = (*TOKENIZER_SUFFIXES, rf"(?<={_LETTER})[.|]")
    infixes = (*TOKENIZER_INFIXES, rf"(?<={_LETTER})[,।](?={_LETTER})")


class _PunjabiDefaults(_Defaults):
    stop_words = _PUNJABI_STOP_WORDS


class _OdiaDefaults(_Defaults):
    stop_words = _ODIA_STOP_WORDS


@registry.languages("pa")
class Punjabi(Language):
    """Punjabi in Gurmukhi."""

    lang = "pa"
    Defaults = _PunjabiDefaults


@registry.languages("or")
class Odia(Language):
    """Odia, which Unicode calls Oriya."""

    lang = "or"
    Defaults = _OdiaDefaults
