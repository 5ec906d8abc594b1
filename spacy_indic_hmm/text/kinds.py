"""What a token is, when it is not an ordinary word."""

import re
import unicodedata
from functools import cache

from spacy_indic_hmm.text import patterns
from spacy_indic_hmm.text.outline import PICTURE, SELECTOR, UNSEEN, outline

KINDS = ("mention", "hashtag", "url", "email", "number", "emoji", "punct")


@cache
def _kinds() -> re.Pattern[str]:
    # Corpora cut tokens more loosely than we do: "+91 98765 43210", "10:30pm", "#1", "@a.b:".
    number = f"[0-9]++(?>(?:[-.,:/{patterns.ARABIC_SEPARATORS}][0-9]++)*)"
    by_kind = {
        "emoji": f"(?>(?:{patterns.PICTURES}|{patterns.EMOTICON})+)",
        "number": rf"[-+−(]?\.?{number}(?>(?:[ )(-]{{1,2}}{number})*)(?:%|(?i:[ap]m))?",
        "mention": rf"@[{patterns.ALNUM}_].*",
        "hashtag": rf"\#[{patterns.ALNUM}_].*",
        "email": patterns.EMAIL,
        "url": rf"(?:{patterns.URL_START}).*|{patterns.URL}",
        "punct": f"(?>(?:{patterns.ENTITY})+)",
    }
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in by_kind.items()))


def is_markup(word: str) -> bool:
    """Whether `word` is an HTML tag such as <br>, or a part of a tag such as href=."""
    return (word[:1] in "<&/" or word[-1:] == "=") and bool(re.fullmatch(patterns.HTML_TAG, word))


def kind(word: str) -> str | None:
    """Give the kind of the token `word`: one of `KINDS`, or None for an ordinary word.

    "number" covers times, dates and phone numbers, "emoji" covers emoticons, and "punct" covers
    other symbols and HTML entities.
    """
    # Unlike `isalpha`, this accepts vowel signs.
    if word.isidentifier() and word[0] != "_":
        return "emoji" if word in patterns.LETTER_FACES else None
    shape = outline(word).strip(UNSEEN)
    if shape.isdecimal():
        return "number"
    lone_ordinary_mark = len(shape) == 1 and unicodedata.category(shape)[0] == "P"
    if not lone_ordinary_mark and (match := _kinds().fullmatch(shape)):
        return match.lastgroup
    signs = shape.replace(PICTURE, "").replace(SELECTOR, "")
    if not shape or any(unicodedata.category(sign)[0] not in "PS" for sign in signs):
        return None
    return "emoji" if PICTURE in shape else "punct"
