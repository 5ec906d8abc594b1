"""Splitting a piece into tokens. A piece is a stretch of text between whitespace."""

import re
from functools import cache

from spacy_indic_hmm.text import patterns
from spacy_indic_hmm.text.joining import rejoin
from spacy_indic_hmm.text.outline import (
    ACCENTED,
    INVISIBLE,
    JOINER,
    KEYCAP,
    MARK,
    NATIVE,
    SELECTOR,
    THIN_GAP,
    UNSEEN,
    clusters,
    outline,
)
from spacy_indic_hmm.text.patterns import ALNUM, ARABIC_SEPARATORS

_ROMAN = f"A-Za-z{ACCENTED}"
_NUMBER = (
    # Dates and phone numbers keep their hyphens. A range such as 2023-24 is split at its hyphen, as
    # in the Hindi treebank.
    r"(?:(?<![^(\[])[-+−.])?(?:[0-9]{1,5}(?:-[0-9]{2,5}){2,4}|[0-9]{1,2}-[0-9]-[0-9]{2,4}"
    r"|[0-9]{2,5}-[0-9]{5,10}|[0-9]{1,3}(?:,[0-9]{2,3}){0,8},[0-9]{3}|[0-9]++)(?![0-9])"
    rf"(?>(?:[.:/{ARABIC_SEPARATORS}][0-9]++)*)"
)
_INSIDE_A_WORD = (
    rf"{JOINER}|[{INVISIBLE}{SELECTOR}_]++(?=[{ALNUM}])|{THIN_GAP}++(?={MARK})"
    rf"|(?<=[{_ROMAN}0-9])(?:['’]|&\#0?39;|&\#x27;|&apos;|&rsquo;)(?=[{_ROMAN}])"
    rf"|(?<=[{_ROMAN}])(?:-(?=[{_ROMAN}0-9])|\*{{1,6}}(?=[{_ROMAN}]))"
    rf"|(?<=[A-Z])&(?=[A-Z])|(?<=[0-9])[.{ARABIC_SEPARATORS}](?=[0-9])"
    r"|\.(?=(?:pdf|docx?|xlsx?|pptx?|txt|csv|html?|jpe?g|png|gif|mp[34]|zip|apk)(?![A-Za-z0-9]))"
)
_word_and_marks = re.compile(f'[("“‘]?[A-Za-z{NATIVE}{MARK}]*+[.,?!।॥|]?[)"”’]?').fullmatch
_words_or_marks = re.compile(f"[A-Za-z{NATIVE}{MARK}]++|.").finditer


@cache
def _token_pattern(*, addresses: bool) -> re.Pattern[str]:
    """Match `addresses` only on request: they are slow to compile and try, and seldom possible."""
    address = glued = "(?!)"
    if addresses:
        address = "|".join(
            [patterns.EMAIL, patterns.UPI_ID, patterns.URL, patterns.MENTION, patterns.HASHTAG]
        )
        # An address may be glued to a word. It is split off anywhere if it has an unmistakable
        # start such as http://, and otherwise only where the script changes.
        between_scripts = rf"(?<=[{NATIVE}{MARK}])(?:{patterns.EMAIL}|{patterns.URL})"
        glued = f"{patterns.URL_START}|{between_scripts}"
    rest_of_word = rf"(?>(?:(?![0-9]{SELECTOR}?{KEYCAP}|{glued})[{ALNUM}]|{_INSIDE_A_WORD})*)"
    return re.compile(
        rf"(?P<gap>[{UNSEEN}]++)|(?P<pictures>{patterns.PICTURES})|{address}|{patterns.EMOTICON}"
        rf"|{patterns.HTML_TAG}|{patterns.ENTITY}|(?:{_NUMBER}|[{ALNUM}]){rest_of_word}"
        r"""|[.?!…]++|''|["'“”‘’()\[\]{}#@&]|(?P<mark>.)(?>(?P=mark)*)"""
    )


def split_piece(piece: str) -> tuple[str, ...]:
    """Give the tokens of the whitespace-free `piece`, without stray invisible characters."""
    shape = outline(piece)
    if _word_and_marks(shape):  # Ordinary text never needs the large pattern compiled.
        return tuple(rejoin([piece[slice(*match.span())] for match in _words_or_marks(shape)]))
    addresses = "." in shape[:-1] or "@" in shape or "#" in shape or "://" in shape
    tokens: list[str] = []
    touching: list[str] = []
    for match in _token_pattern(addresses=addresses).finditer(shape):
        token = piece[match.start() : match.end()]
        if match.lastgroup == "gap":
            tokens += rejoin(touching)
            touching = []
        elif match.lastgroup == "pictures":
            touching += clusters(token)
        else:
            touching.append(token)
    return (*tokens, *rejoin(touching))
