"""An edit turns a word into its lemma: it replaces the word's last characters."""

import unicodedata

from spacy_indic_hmm.memo import Memo

SAME = "="
"""The edit that leaves a word as it stands, capitals included."""
BARE = (SAME, "0 ")
"""The edits of a word that is its own lemma: unchanged, or only put in lower case."""
PATTERN = r"(?:=|[0-9]{1,4} [^\t]*+)"
"""A regular expression that matches any edit."""

_is_vowel_sign: Memo[str, bool] = Memo(
    lambda letter: any(x in unicodedata.name(letter, "") for x in ("VOWEL", "VIRAMA", "CHILLU"))
)


def shared_length(word: str, lemma: str) -> int:
    """Give the length of the common prefix of `word` and `lemma`."""
    pairs = enumerate(zip(word, lemma, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(word), len(lemma)))


def edit_between(word: str, lemma: str) -> str:
    """Give the edit from `word` to `lemma`: a count of characters to cut, a space, what to add."""
    kept = shared_length(word, lemma)
    return f"{len(word) - kept} {lemma[kept:]}"


def reach(edit: str) -> int:
    """Give the number of characters that `edit` cuts from the end of a word."""
    return 0 if edit in (SAME, "") else int(edit.partition(" ")[0])


def applied(edit: str, word: str) -> str:
    """Give the lemma that `edit` makes of `word`. Every edit but `SAME` lower-cases it first."""
    if edit == SAME:
        return word
    cut, _, added = edit.partition(" ")
    lower = word.lower()
    return lower[: len(lower) - int(cut)] + added


def can_join(stem: str, ending: str) -> bool:
    """Whether `ending` may follow `stem`. A vowel sign or virama must follow a bare consonant."""
    return not (ending[:1] and stem and _is_vowel_sign[ending[0]] and _is_vowel_sign[stem[-1]])
