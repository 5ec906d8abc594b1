# distutils: language = c++
"""The loops that touch every token. They handle the simple cases, and leave the rest to Python."""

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
    for place in range(len(piece)):
        if in_a_word(piece[place]):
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


def cut_pieces(list pieces not None, cut):
    """Give the tokens of all `pieces`, and whether each token is the last of its piece.

    The pieces are a text split at whitespace. `cut(pieces, place)` is called for the tokens of any
    piece that is more than plain words and lone punctuation marks.
    """
    cdef list words = [], spaces = []
    cdef Py_ssize_t place
    for place in range(len(pieces)):
        if not cut_simply(pieces[place], words):
            words.extend(cut(pieces, place))
        while len(spaces) < len(words):
            spaces.append(len(spaces) + 1 == len(words))
    return words, spaces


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
