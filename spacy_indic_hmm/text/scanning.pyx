# cython: boundscheck=False, wraparound=False
"""The loops that touch every token. They handle the simple cases, and leave the rest to Python."""

from unicodedata import category

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport uint64_t
from libc.string cimport memcmp
from libcpp.vector cimport vector

cdef enum:
    UNKNOWN
    IN_A_WORD
    OTHER
    TABLE_SIZE = 0x2000  # Latin, Arabic and the Indic scripts; no emoji, joiner or selector.

cdef enum:
    RECENT_BITS = 13
    LONGEST_RECENT = 30

cdef unsigned char classes[TABLE_SIZE]
cdef list recent_words = [""] * (1 << RECENT_BITS)


cdef inline bint in_a_word(Py_UCS4 character) except -1:
    cdef unsigned int code = character
    if code >= TABLE_SIZE:
        return False
    if classes[code] == UNKNOWN:
        classes[code] = class_of(character)
    return classes[code] == IN_A_WORD


cdef unsigned char class_of(Py_UCS4 character) except 0:
    return IN_A_WORD if category(character).startswith(("L", "M", "Nd")) else OTHER


cdef inline bint is_devanagari(Py_UCS4 character) noexcept:
    return "ँ" <= character <= "ॣ"


cdef bint stands_alone(str piece, Py_ssize_t place) except -1:
    """Whether the punctuation mark at `place` is a token that no rule joins to a neighbour."""
    cdef Py_UCS4 mark = piece[place]
    cdef Py_UCS4 before = piece[place - 1] if place else " "
    cdef Py_UCS4 after = piece[place + 1] if place + 1 < len(piece) else " "
    if mark in "?!":
        return after not in "?!"
    if mark in ",।":
        return after != mark and not (mark == "," and after.isdigit())
    if mark == "-":
        return "ऀ" <= before <= "ൿ" and not before.isdigit() and after.isalpha()
    if mark in "'‘’;":
        opens = before == " " and mark != ";" and is_devanagari(after)
        return opens or (after == " " and is_devanagari(before))
    return mark in '()“”"'


cdef bint cut_simply(str piece, list words) except -1:
    """If `piece` has only words and lone marks, add its tokens to `words`. Else return False."""
    cdef Py_ssize_t place, start = 0, known = len(words)
    cdef Py_UCS4 character
    for place, character in enumerate(piece):
        if in_a_word(character):
            continue
        if not stands_alone(piece, place):
            del words[known:]
            return False
        if start < place:
            words.append(piece[start:place])
        words.append(piece[place:place + 1])
        start = place + 1
    if start < len(piece):
        words.append(piece[start:] if start else piece)
    return True


def cut_text(text, cut):
    """Give the tokens of `text`, and whether whitespace or the text's end follows each.

    The text is first split at whitespace into pieces. `cut(pieces, place)` is called for the tokens
    of any piece that is more than plain words and lone punctuation marks.
    """
    cdef vector[Py_ssize_t] to_cut, glued  # Pieces that are not one word; tokens before no space.
    cdef list pieces = split(str(text), to_cut), words = [], spaces
    cdef Py_ssize_t place, token, first, done = 0
    for place in to_cut:
        words += pieces[done:place]
        first, done = len(words), place + 1
        if not cut_simply(pieces[place], words):
            words.extend(cut(pieces, place))
        for token in range(first, len(words) - 1):
            glued.push_back(token)
    words = words + pieces[done:] if done else pieces
    spaces = [True] * len(words)
    for token in glued:
        spaces[token] = False
    return words, spaces


cdef list split(str text, vector[Py_ssize_t]& others):
    """Do `text.split()`, and add to `others` the index of each piece that is not a plain word."""
    cdef list pieces = []
    cdef Py_ssize_t start = 0, end, length = len(text)
    cdef int kind = PyUnicode_KIND(text)
    cdef void* data = PyUnicode_DATA(text)
    cdef Py_UCS4 character = 0
    cdef uint64_t code
    while start < length:
        end, code = start, 0
        while end < length and in_a_word(character := PyUnicode_READ(kind, data, end)):
            end, code = end + 1, code * 31 + <uint64_t>character
        if end < length and not character.isspace():
            while end < length and not (<Py_UCS4>PyUnicode_READ(kind, data, end)).isspace():
                end += 1
            others.push_back(len(pieces))
            pieces.append(text[start:end])
        elif start < end:
            pieces.append(recent_word(text, start, end, code))
        start = end + 1
    return pieces


cdef inline object recent_word(str text, Py_ssize_t start, Py_ssize_t end, uint64_t code):
    """Give `text[start:end]`, whose hash is `code`: if possible, the same object as last time.

    A frequent word then needs no new string, and Python has its hash ready for every look-up.
    """
    cdef size_t slot = code * 0x9E3779B97F4A7C15ULL >> 64 - RECENT_BITS
    cdef str word = <str>recent_words[slot]
    cdef int kind = PyUnicode_KIND(text)
    cdef char* first = <char*>PyUnicode_DATA(text) + start * kind
    if len(word) == end - start and PyUnicode_KIND(word) == kind:
        if not memcmp(PyUnicode_DATA(word), first, len(word) * kind):
            return word
    word = text[start:end]
    if end - start <= LONGEST_RECENT:
        recent_words[slot] = word
    return word


def ending_in(words, str marks not None):
    """Give the indices of the `words` whose last character is one of the punctuation `marks`."""
    cdef list places = []
    cdef Py_ssize_t place = 0
    cdef Py_UCS4 last
    cdef str word
    for word in words:
        if len(word):
            last = word[len(word) - 1]
            if not in_a_word(last) and last in marks:
                places.append(place)
        place += 1
    return places


def line_breaks(words):
    """Give the indices of the `words` that are whitespace and hold a newline."""
    cdef list places = []
    cdef Py_ssize_t place = 0
    cdef str word
    for word in words:
        if len(word) and not in_a_word(word[0]) and word[0].isspace() and "\n" in word:
            places.append(place)
        place += 1
    return places


def cover(str text not None, list sentences not None):
    """Give words and spaces for a spaCy Doc that spells all of `text`, and two lists of indices.

    `sentences` are the text's `Tokens`. As in spaCy's tokenizer, whatever lies between two tokens
    becomes a word too, except for one space. The first list has the index of each sentence's first
    word, and the second has the indices of those added words.
    """
    cdef list words = [], spaces = [], starts = [], gaps = []
    cdef Py_ssize_t start, covered = 0, length = len(text)
    cdef bint is_first, is_spaced
    cdef str token
    for sentence in sentences:
        is_first = True
        for token in <list?>sentence[0]:
            if not text.startswith(token, covered):
                start = text.index(token, covered)
                gaps.append(len(words))
                words.append(text[covered:start])
                spaces.append(False)
                covered = start
            if is_first:
                starts.append(len(words) if starts else 0)
            covered += len(token)
            is_first, is_spaced = False, covered < length and text[covered] == " "
            words.append(token)
            spaces.append(is_spaced)
            covered += is_spaced
    if covered < length:
        gaps.append(len(words))
        words.append(text[covered:])
        spaces.append(False)
    return words, spaces, starts or [0], gaps
