"""An edit turns a word into its lemma: it replaces the word's last characters."""

import unicodedata

from spacy_indic_hmm.memo import Memo

cdef enum:
    SHORTEST_STEM = 2

SAME = "="
"""The edit that leaves a word as it stands, capitals included."""
BARE = (SAME, "0 ")
"""The edits of a word that is its own lemma: unchanged, or only put in lower case."""
PATTERN = r"(?:=|[0-9]{1,4} [^\t]*+)"
"""A regular expression that matches any edit."""

_is_vowel_sign = Memo(
    lambda letter: any(x in unicodedata.name(letter, "") for x in ("VOWEL", "VIRAMA"))
)
_takes_no_sign = Memo(lambda x: _is_vowel_sign[x] or "CHILLU" in unicodedata.name(x, ""))


def shared_length(word, lemma):
    """Give the length of the common prefix of `word` and `lemma`."""
    pairs = enumerate(zip(word, lemma))
    return next((place for place, (a, b) in pairs if a != b), min(len(word), len(lemma)))


def edit_between(word, lemma):
    """Give the edit from `word` to `lemma`: a count of characters to cut, a space, what to add."""
    kept = shared_length(word, lemma)
    return f"{len(word) - kept} {lemma[kept:]}"


cpdef Py_ssize_t reach(str edit) except -1:
    """Give the number of characters that `edit` cuts from the end of a word."""
    cdef Py_ssize_t count = 0
    cdef Py_UCS4 digit
    for digit in edit:
        if not "0" <= digit <= "9":
            break
        count = 10 * count + <int>digit - ord("0")
    return count


cpdef applied(str edit, word):
    """Give the lemma that `edit` makes of `word`. Every edit but `SAME` lower-cases it first."""
    if edit == SAME:
        return word
    cdef str lower = word.lower()
    return lower[: len(lower) - reach(edit)] + ending(edit)


cdef inline str ending(str edit):
    cdef Py_ssize_t blank = edit.find(" ")
    return edit[blank + 1:] if blank >= 0 else ""


cpdef bint fits(str edit, str word) except -1:
    """Whether `edit` leaves enough of `word`, and adds an ending that may follow the rest."""
    cdef Py_ssize_t kept = len(word) - reach(edit)
    return (kept >= SHORTEST_STEM or edit in BARE) and can_join(word[:kept], ending(edit))


cpdef bint can_join(str stem, str ending) except -1:
    """Whether `ending` may follow `stem`. A vowel sign or virama must follow a bare consonant."""
    return not (ending and stem and _is_vowel_sign[ending[:1]] and _takes_no_sign[stem[-1:]])
