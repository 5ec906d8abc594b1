# cython: boundscheck=False, wraparound=False
"""A short cut for `words_in`. Most pieces are one clean word, or a word and a stop."""

from unicodedata import is_normalized

from spacy_indic_hmm.detection.words import LATIN, is_laughter, words_in
from spacy_indic_hmm.spelling.letters import LONGEST_WORD, is_mark
from spacy_indic_hmm.text.contractions import CONTRACTED_NOT

cdef enum:
    TABLE_SIZE = 0xE00  # Latin, Arabic and the Indic scripts.

cdef Py_ssize_t LONGEST = LONGEST_WORD
cdef list scripts = [False] * TABLE_SIZE


cdef script_of(Py_UCS4 character):
    """Give the script of a letter that `words_in` only puts in lower case, or "" for a sign."""
    cdef unsigned int code = character
    if code >= TABLE_SIZE:
        return None
    if scripts[code] is False:
        letter = chr(code)
        script, words = words_in(f"{letter}{letter}")
        is_plain = words == [letter.lower() * 2] and (code < 128 or script != LATIN)
        scripts[code] = script if is_plain else "" if is_mark[letter] else None
    return scripts[code]


cdef bint has_no_words(str piece) noexcept:
    """Whether `piece` is one handle or hashtag, or has only ASCII signs, digits and emoji."""
    cdef bint is_tag = len(piece) > 1 and piece[0] in "@#"
    cdef Py_UCS4 character
    for character in piece[is_tag:]:
        if is_tag and not (character < 128 and (character.isalnum() or character == "_")):
            return False
        if not is_tag and (character.isalpha() or 128 <= character < 0x1F300):
            return False
    return True


cpdef tuple quick_words_in(str piece):
    """Give what `words_in` gives for `piece`."""
    cdef Py_ssize_t i, end = len(piece)
    if has_no_words(piece):
        return LATIN, []
    while end > 2 and piece[end - 1] in ",.?!।۔،":
        end -= 1
    script = script_of(piece[0]) if 1 < end <= LONGEST else None
    if not script:
        return words_in(piece)
    for i in range(1, end):
        own = script_of(piece[i])
        if own != script and (own != "" or script == LATIN):
            return words_in(piece)
    cdef str word = piece[:end].lower() if script == LATIN else piece[:end]
    for i in range(2, end):
        if word[i] == word[i - 1] == word[i - 2]:
            return words_in(piece)
    if script == LATIN:
        is_odd = end == 2 or word in CONTRACTED_NOT or (word[0] in "ahlr" and is_laughter(word))
    else:
        is_odd = not is_normalized("NFKC", word)
    return words_in(piece) if is_odd else (script, [word])
