"""Patterns for the tokens that are not words. They match a text's outline, not the text.

Any pattern that could fail after a long scan is bounded in length, so tokenizing takes linear time.

A group that must not backtrack is written `(?>(?:X)*)`, never with a possessive quantifier, which
Python 3.11.0 to 3.11.4 match wrongly. After a single character or class, `*+` and `++` are safe.
"""

from spacy_indic_hmm.text.outline import (
    ACCENTED,
    JOINER,
    KEYCAP,
    MARK,
    NATIVE,
    PICTURE,
    SELECTOR,
)

LETTERS = f"A-Za-z{ACCENTED}{NATIVE}"
ALNUM = f"{LETTERS}0-9{MARK}"
ARABIC_SEPARATORS = "\N{ARABIC DECIMAL SEPARATOR}\N{ARABIC THOUSANDS SEPARATOR}"

_LABEL = "[A-Za-z0-9][A-Za-z0-9-]{0,62}+"
_HOST = rf"(?:{_LABEL}\.){{1,6}}"
# Without a scheme or a path, only endings that are rarely the first word of a sentence count.
_ENDING = (
    r"(?:com|org|net|edu|gov|info|biz|in|io|co|ly|tv|uk|pk|bd|np|lk|ai|app|dev|xyz|COM|ORG|IN)"
    r"(?![A-Za-z0-9])"
)
# Indic letters belong to an address after a separator (/wiki/भारत), not when glued to its end.
_URL_PART = (
    rf"[A-Za-z0-9{ACCENTED}/=_%+$-]|(?<![A-Za-z0-9])[{NATIVE}{MARK}][{NATIVE}{MARK}{JOINER}]*+"
    rf"|\([{ALNUM}_,.%-]{{0,80}}+\)"
)
_URL_MARKS = r"(?>(?:&amp;|\.(?!\.)|[,:;!?#&@~*']){0,3})"
_URL_REST = rf"(?>(?:{_URL_MARKS}(?!https?://)(?:{_URL_PART}))*)"
_SCHEME = "(?i:https?|ftp)://"
_PATH = rf"(?::[0-9]{{2,5}})?(?:(?=/|\?[A-Za-z_]{{1,30}}=){_URL_REST})?"

URL_START = rf"{_SCHEME}|www\.{_HOST}{_ENDING}|pic\.twitter\.com/"
"""What begins an address even in the middle of a word."""
URL = (
    rf"{_SCHEME}{_URL_REST}|(?![A-Za-z0-9]{{1,62}}?(?:{URL_START}))"
    rf"(?:(?i:www)\.{_HOST}[A-Za-z]{{2,24}}|{_HOST}(?:{_ENDING}|[a-z]{{2}}(?=/[A-Za-z0-9@])))"
    + _PATH
)
_MAILBOX = r"[A-Za-z0-9](?>(?:\.?[A-Za-z0-9_%+-]){0,63})@"
EMAIL = rf"{_MAILBOX}{_HOST}[A-Za-z]{{2,24}}"
_PAYMENT_HANDLE = (
    "(?:ok|wa|pt)(?:axis|hdfc|hdfcbank|icici|sbi|yes)|[a-z]{2,12}(?:bank|pay)|y?apl|axl|ibl|ybl|upi"
    "|airtel|aubank|axis|axisb|barodampay|boi|cnrb|fbl|freecharge|hdfc|icici|idbi|ikwik|indus|jio"
    "|jupiteraxis|kotak|paytm|pnb|rbl|sbi|slice|superyes|uboi|uco|yesg"
)
UPI_ID = rf"{_MAILBOX}(?i:{_PAYMENT_HANDLE})(?![A-Za-z0-9_])"
"""A payment address, such as asha.rao@oksbi. After any other word, an @ begins a mention."""

_NAME = rf"(?:(?!{_SCHEME}|pic\.twitter\.com/)[{ALNUM}_{JOINER}])"
_ROMAN_NAME = rf"(?:(?![{NATIVE}]){_NAME})"
MENTION = rf"@(?![0-9]++(?![A-Za-z_]))(?>{_ROMAN_NAME}+|(?=[{NATIVE}]){_NAME}+)"
HASHTAG = rf"\#(?=[0-9_]*+[{LETTERS}])(?>{_NAME}+)"

ENTITY = r"&(?:[A-Za-z][A-Za-z0-9]{1,9}|\#[0-9]{1,7}|\#[xX][0-9A-Fa-f]{1,6});"
_ELEMENT = (
    "(?i:a|b|blockquote|br|center|code|del|div|em|font|h[1-6]|hr|i|img|li|ol|p|pre|s|small|span"
    "|strike|strong|sub|sup|table|tbody|td|th|tr|u|ul)"
)
_OPENED = "<(?:a|br|div|font|hr|img|p|span|table|td)$"
_ATTRIBUTE = """^(?:alt|class|height|href|id|rel|src|style|target|title|width)=(?=["']|$)"""
HTML_TAG = f"(?:<|&lt;)/?{_ELEMENT}/?(?:>|&gt;)|{_OPENED}|{_ATTRIBUTE}|^/>"
"""The markup that exported comments keep, such as <br>.

Whitespace always separates tokens, so in a tag with attributes this matches `<a`, `href=` and `/>`.
"""

PICTURES = rf"(?>(?:{PICTURE}[{PICTURE}{SELECTOR}{JOINER}]*+|[0-9\#*]{SELECTOR}?{KEYCAP})+)"
LETTER_FACES = frozenset({"xD", "XD", "xDD", "XDD", "T_T", "o_O", "O_o", "o_o", "O_O"})
EMOTICON = (
    rf"[:;=][-'’^]?\)++|(?:[:;][-'’]?(?:\(++|D++|[Pp]++)|(?:<|&lt;)/?3++)(?![{ALNUM}])"
    # These are also ordinary punctuation, so they must stand clear of words on both sides.
    rf"|(?<![{ALNUM}])(?:[:=]-?[(/\\|*$@\]\[3DPpOoSsdvVxX]|[B8]-\)|\(-?:|\\[mo]/"
    rf"|\^[_.-]{{0,9}}\^|-_{{1,20}}-|>[_.]<|\*[_-]\*|\._\.|@_@|;_;)(?![{ALNUM}/])"
)
