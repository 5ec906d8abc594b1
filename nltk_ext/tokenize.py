"""Word and sentence tokenizers with the signatures of NLTK's functions. They need no NLTK data."""

from collections.abc import Iterable

from spacy_indic_hmm.text.rules import DEFAULT_RULES, TextRules
from spacy_indic_hmm.text.sentences import split_sentences
from spacy_indic_hmm.text.tokens import find_tokens


def word_tokenize(
    text: str,
    language: str | None = None,
    preserve_line: bool = False,
    *,
    line_breaks: str = "guess",
    abbreviations: Iterable[str] = (),
) -> list[str]:
    """Give the tokens of `text`. `line_breaks` and `abbreviations` are as in `sent_tokenize`.

    One set of rules serves all languages, so `language` and `preserve_line` are ignored.
    """
    sentences = split_sentences(text, _rules(line_breaks, abbreviations))
    return [word for sentence in sentences for word in sentence.words]


def sent_tokenize(
    text: str,
    language: str | None = None,
    *,
    line_breaks: str = "guess",
    abbreviations: Iterable[str] = (),
) -> list[str]:
    """Give the sentences of `text`, each exactly as it is written there.

    With `line_breaks="end"` every line break ends a sentence, with "join" only a blank line does,
    and "guess" joins the lines that look hard-wrapped. `abbreviations` adds to the built-in list of
    words that keep their full stop. One set of rules serves all languages, so `language` is
    ignored.
    """
    sentences = split_sentences(text, _rules(line_breaks, abbreviations))
    spans = find_tokens(text, (word for sentence in sentences for word in sentence.words))
    found = []
    for sentence in sentences:
        own = [next(spans) for _ in sentence.words]
        found.append(text[own[0][0] : own[-1][1]])
    return found


def _rules(line_breaks: str, abbreviations: Iterable[str]) -> TextRules:
    """Checking the options costs as much as splitting a short text, so the defaults skip it."""
    if line_breaks == "guess" and isinstance(abbreviations, tuple) and not abbreviations:
        return DEFAULT_RULES
    return TextRules(line_breaks, abbreviations)
