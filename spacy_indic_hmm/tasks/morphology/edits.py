"""An edit turns a word into its lemma: it replaces the word's last characters."""

import unicodedata

from spacy_indic_hmm.memo import Memo

SAME = "="
"""The lemma is the word as it stands, even in its capitals."""
BARE = (SAME, "0 ")
"""The edits of a word that is a lemma."""
PATTERN = r"(?:=|[0-9]{1,4} [^\t]*+)"
"""Matches any edit."""

_is_vowel_sign: Memo[str, bool] = Memo(
    lambda letter: any(x in unicodedata.name(letter, "") for x in ("VOWEL", "VIRAMA", "CHILLU"))
)


def shared_length(word: str, lemma: str) -> int:
    """The number of first characters that they have in common."""
    pairs = enumerate(zip(word, lemma, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(word), len(lemma)))


def edit_between(word: str, lemma: str) -> str:
    """Spell an edit as the number of characters to cut, a blank, and those to add."""
    kept = shared_length(word, lemma)
    return f"{len(word) - kept} {lemma[kept:]}"


def reach(edit: str) -> int:
    """The number of characters that it cuts."""
    return 0 if edit in (SAME, "") else int(edit.partition(" ")[0])


def applied(edit: str, word: str) -> str:
    """All but `SAME` work on the word in lower case."""
    if edit == SAME:
        return word
    cut, _, added = edit.partition(" ")
    lower = word.lower()
    return lower[: len(lower) - int(cut)] + added


def can_join(stem: str, ending: str) -> bool:
    """A vowel sign or a virama needs a bare consonant before it."""
    return not (ending[:1] and stem and _is_vowel_sign[ending[0]] and _is_vowel_sign[stem[-1]])
