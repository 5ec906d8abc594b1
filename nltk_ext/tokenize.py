"""Tokens and sentences, with the signatures of NLTK's functions. They need no NLTK data."""

from spacy_indic_hmm.text.sentences import split_sentences
from spacy_indic_hmm.text.tokens import find_tokens


def word_tokenize(text: str, language: str | None = None, preserve_line: bool = False) -> list[str]:
    """Give the tokens of a text. One set of rules serves all languages, so options are ignored."""
    return [word for sentence in split_sentences(text) for word in sentence.words]


def sent_tokenize(text: str, language: str | None = None) -> list[str]:
    """Give the sentences of a text, each exactly as it stands there."""
    sentences = split_sentences(text)
    spans = find_tokens(text, (word for sentence in sentences for word in sentence.words))
    found = []
    for sentence in sentences:
        own = [next(spans) for _ in sentence.words]
        found.append(text[own[0][0] : own[-1][1]])
    return found
