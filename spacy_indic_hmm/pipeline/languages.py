"""Punjabi and Odia, which spaCy lacks, for `spacy.blank("pa")` and `spacy.blank("or")`."""

from spacy.attrs import IS_ALPHA
from spacy.lang.punctuation import TOKENIZER_INFIXES, TOKENIZER_SUFFIXES
from spacy.language import BaseDefaults, Language
from spacy.util import registry

from spacy_indic_hmm.text.scripts import is_alphabetic

# Gurmukhi and Odia letters. spaCy's rules split some punctuation only from letters that it knows.
_LETTER = "[\u0a01-\u0a63\u0a70-\u0a75\u0b01-\u0b63\u0b71\u200c\u200d]"
_PUNJABI = """
    ਦਾ ਦੀ ਦੇ ਦੀਆਂ ਨੂੰ ਨੇ ਵਿੱਚ ਵਿਚ ਤੋਂ ਤੇ ਨਾਲ ਲਈ ਤੱਕ ਵੱਲੋਂ ਕੋਲ ਬਾਰੇ ਅਤੇ ਪਰ ਜਾਂ ਕਿ ਜੇ ਤਾਂ ਕਿਉਂਕਿ ਵੀ ਹੀ ਨਾ ਨਹੀਂ ਕੇ
    ਹੈ ਹਨ ਹਾਂ ਹੋ ਸੀ ਸਨ ਹੋਵੇਗਾ ਹੋਇਆ ਹੋਈ ਹੋਏ ਗਿਆ ਗਈ ਗਏ ਰਿਹਾ ਰਹੀ ਰਹੇ ਕਰ ਕਰਨ ਕੀਤਾ ਕੀਤੀ ਮੈਂ ਮੈਨੂੰ ਮੇਰਾ ਮੇਰੀ
    ਮੇਰੇ ਅਸੀਂ ਸਾਨੂੰ ਸਾਡੇ ਤੂੰ ਤੈਨੂੰ ਤੁਸੀਂ ਤੁਹਾਨੂੰ ਇਹ ਉਹ ਇਸ ਉਸ ਇਨ੍ਹਾਂ ਉਨ੍ਹਾਂ ਜੋ ਜਿਸ ਆਪਣਾ ਆਪਣੀ ਆਪਣੇ ਕੋਈ ਕਿਸੇ ਕੁਝ
    ਕੀ ਸਭ ਇੱਕ ਇਕ ਹੁਣ ਫਿਰ ਜਦੋਂ ਇੱਥੇ ਉੱਥੇ
"""
_ODIA = """
    ଓ ଏବଂ ଆଉ କିନ୍ତୁ ମାତ୍ର କିମ୍ବା ବା ଯେ ଯଦି ତେବେ ବୋଲି କାରଣ ତେଣୁ ମଧ୍ୟ ବି ହିଁ ତ ନ ନାହିଁ ନୁହେଁ କି ପାଇଁ ସହ ସହିତ
    ପରେ ଉପରେ ମଧ୍ୟରେ ଦ୍ୱାରା ଠାରୁ ପର୍ଯ୍ୟନ୍ତ ଅଛି ଅଟେ ଥିଲା ଥିଲେ ଥିବା ହେବ ହେଲା ହୋଇ ହୋଇଛି ହେଉଛି କରି ମୁଁ ମୋ ମୋର
    ମୋତେ ଆମେ ଆମ ତୁ ତୁମେ ତୁମ ଆପଣ ସେ ତାଙ୍କ ତାଙ୍କର ତାକୁ ତାହା ସେମାନେ ଏ ଏହା ଏହି ସେହି ଯାହା ଯେଉଁ ନିଜ କିଛି କେହି
    କୌଣସି କଣ ସବୁ ଏକ ଗୋଟିଏ ଜଣେ ଏବେ ଏଠାରେ ସେଠାରେ
"""
_PUNJABI_STOP_WORDS, _ODIA_STOP_WORDS = set(_PUNJABI.split()), set(_ODIA.split())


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
