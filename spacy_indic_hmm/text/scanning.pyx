# distutils: language = c++
"""The loops that touch every token. They settle the plain cases and pass the others on."""

from unicodedata import category

cdef enum:
    UNKNOWN
    IN_A_WORD
    OTHER
    TABLE_SIZE = 0x2000  # Latin, Arabic and the Indic scripts; no emoji, joiner or selector.

cdef unsigned char classes[TABLE_SIZE]


cdef bint in_a_word(Py_UCS4 character) except -1:
    cdef unsigned int code = character
    if code >= TABLE_SIZE:
        return False
    if classes[code] == UNKNOWN:
        is_part = category(character).startswith(("L", "M", "Nd"))
        classes[code] = IN_A_WORD if is_part else OTHER
    return classes[code] == IN_A_WORD


cdef Py_ssize_t word_length(str piece) except -1:
    cdef Py_ssize_t length = 0
    for character in piece:
        if not in_a_word(character):
            break
        length += 1
    return length


def cut_pieces(list pieces not None, cut):
    """Give the tokens of all pieces, and whether each is the last of its piece.

    `cut(pieces, place)` gives the tokens of a piece that is more than a word and a simple mark.
    """
    cdef list words = [], spaces = []
    cdef Py_ssize_t place, length
    cdef str piece
    for place in range(len(pieces)):
        piece = pieces[place]
        length = word_length(piece)
        if length == len(piece):
            words.append(piece)
        elif 0 < length == len(piece) - 1 and piece[length] in ",?!।":
            words.append(piece[:length])
            words.append(piece[length:])
            spaces.append(False)
        else:
            for word in cut(pieces, place):
                words.append(word)
                spaces.append(False)
            if spaces:
                spaces[-1] = True
            continue
        spaces.append(True)
    return words, spaces


def ending_in(words, str marks not None):
    """Give the places of the words whose last character is one of the marks."""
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
    """Give the places of the whitespace tokens that hold a newline."""
    cdef list places = []
    cdef Py_ssize_t place = 0
    cdef str word
    for word in words:
        if len(word) and word[0].isspace() and "\n" in word:
            places.append(place)
        place += 1
    return places
