# distutils: language = c++
# cython: language_level=3
"""The inner loops of the writers: layers in, UTF-8 out."""

import json
import re
from unicodedata import combining, decomposition, is_normalized, normalize

cimport cython
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.string cimport memcpy, strlen
from libcpp.string cimport string, to_string
from libcpp.vector cimport vector

cdef enum:
    NUMBER_ROOM = 32
    USUAL_ROW = 32
    FIRST_PLAIN = 0x900  # The Indic scripts, whose characters take three bytes each.
    AFTER_PLAIN = 0xD80

cdef enum:
    UNKNOWN, PLAIN, OTHER

cdef char _plainness[AFTER_PLAIN]
cdef int _VIRAMA = 9  # Its combining class.
# Vowel signs that NFC may join to the character before them.
cdef set _SECOND_HALVES = {
    chr(int(parts[-4:], 16))
    for parts in map(decomposition, map(chr, range(FIRST_PLAIN, AFTER_PLAIN)))
    if parts
}
_PIECES = re.compile(r"\s+|\S{1,1000}")
cdef const char* _HEX = b"0123456789abcdef"
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode


def has_empty(words):
    for word in words:
        if not (len(<str>word) if type(word) is str else bool(word)):
            return True
    return False


cdef inline char* _put(char* at, const char* text) noexcept:
    memcpy(at, text, strlen(text))
    return at + strlen(text)


cdef char* _put_number(char* at, size_t number) noexcept:
    if number >= 10:
        at = _put_number(at, number // 10)
    at[0] = _HEX[number % 10]
    return at + 1


cdef char* _put_probability(char* at, double value) noexcept:
    cdef int scaled = 10000 if value >= 1 else <int>(value * 10000 + 0.5) if value > 0 else 0
    cdef int place = 1000
    at = _put(_put_number(at, scaled // 10000), b".")
    while place:
        at = _put_number(at, scaled // place % 10)
        place //= 10
    return at


cdef bint _is_plain(unsigned int code) except -1:
    """Whether a character is no blank, and is in NFC whatever stands beside it."""
    if _plainness[code] == UNKNOWN:
        character = chr(code)
        is_stable = combining(character) in (0, _VIRAMA) and is_normalized("NFC", character)
        is_plain = is_stable and not character.isspace() and character not in _SECOND_HALVES
        _plainness[code] = PLAIN if is_plain else OTHER
    return _plainness[code] == PLAIN


@cython.final
cdef class _Buffer:
    cdef string data
    cdef size_t used

    cdef inline char* room(self, size_t more) except NULL:
        """Give the place after the used bytes, with room for so many more."""
        if self.data.size() < self.used + more:
            self.data.resize(2 * (self.used + more) + 1024)
        return &self.data[self.used]

    cdef inline int reach(self, char* end) noexcept:
        self.used = end - &self.data[0]
        return 0

    cdef inline int add(self, const char* text) except -1:
        return self.reach(_put(self.room(strlen(text)), text))

    cdef inline int repeat(self, size_t start, size_t end) except -1:
        cdef char* at = self.room(end - start)
        memcpy(at, &self.data[start], end - start)
        return self.reach(at + end - start)

    cdef int add_text(self, str text) except -1:
        cdef bytes encoded = composed(text).encode()
        memcpy(self.room(len(encoded)), <char*>encoded, len(encoded))
        self.used += len(encoded)
        return 0

    cdef int add_cell(self, value, str blank) except -1:
        """Add a cell in NFC, or _ for none, with `blank` for each run of inner whitespace."""
        cdef str cell = value if type(value) is str else str(value or "")
        cdef char* at = self.room(3 * len(cell) + 1)
        cdef Py_UCS4 character
        cdef unsigned int code
        for character in cell:  # Python's own encoding would copy every word.
            code = character
            if 0x20 < code < 0x7F:
                at[0] = code
                at += 1
            elif FIRST_PLAIN <= code < AFTER_PLAIN and _is_plain(code):
                at[0], at[1], at[2] = 0xE0 | code >> 12, 0x80 | code >> 6 & 63, 0x80 | code & 63
                at += 3
            else:
                return self.add_text(blank.join(cell.split()) or "_")
        return self.reach(at if len(cell) else _put(at, b"_"))

    cdef int add_misc(self, list items, Py_ssize_t index) except -1:
        cdef size_t start = self.used
        for item in items:
            value = (<tuple?>item)[1][index]
            if value is None or value is True or (type(value) is str and not value):
                continue
            if self.used > start:
                self.add(b"|")
            self.add(<bytes?>(<tuple>item)[0])
            if isinstance(value, str):
                self.add_cell(value, " ")
            elif value is False:
                self.add(b"No")
            else:
                self.reach(_put_probability(self.room(NUMBER_ROOM), value))
        return self.add(b"_") if self.used == start else 0


def composed(str text):
    """Give NFC. Putting a run of accents in order takes quadratic time, so it goes in pieces."""
    if text.isascii() or is_normalized("NFC", text):
        return text
    return "".join([normalize("NFC", piece) for piece in _PIECES.findall(text)])


def place_layers(dict layers, dict places, list cells, list items):
    """Give `columns` and `misc` for `conllu_block`: `cells`, with layers put at their `places`.

    Each of `items` has a layer's name, its key in MISC, and any function that spells its values.
    """
    cdef list columns = list(cells), misc = []
    for name, place in places.items():
        columns[place] = layers.get(name, columns[place])
    for name, key, spell in items:
        if values := layers.get(name):
            misc.append((key, values if spell is None else spell(values)))
    return columns, misc


def conllu_block(str before, spaces, str after, words, list columns, list misc):
    """Give one sentence, from its comments to its blank line.

    The comment `# text` is made from the words and `spaces`, between the comments `before` and
    `after`, unless `after` is None. `columns` run from LEMMA to DEPS, and each is None or has a
    cell a word. `misc` pairs each key, such as b"Lang=", with a value for each word: a string, a
    probability, False for "No", or else None or True for no item.
    """
    cdef _Buffer out = _Buffer.__new__(_Buffer)
    cdef Py_ssize_t index, column
    cdef vector[size_t] spelled  # Where each word starts and ends in the text, to be copied.
    out.room(USUAL_ROW * len(words))
    out.add_text(before)
    if after is not None:
        spelled.reserve(2 * len(words))
        out.add(b"# text = ")
        for index in range(len(words)):
            if index and (spaces is None or spaces[index - 1]):
                out.add(b" ")
            spelled.push_back(out.used)
            out.add_cell(words[index], " ")
            spelled.push_back(out.used)
        out.add(b"\n")
        if after:
            out.add_text(after)
    for index in range(len(words)):
        out.reach(_put(_put_number(out.room(NUMBER_ROOM), index + 1), b"\t"))
        if spelled.empty():
            out.add_cell(words[index], " ")
        else:
            out.repeat(spelled[2 * index], spelled[2 * index + 1])
        for column in range(len(columns)):
            if columns[column] is None:
                out.add(b"\t_")
            else:
                out.add(b"\t")
                out.add_cell(columns[column][index], "_" if column else " ")  # Lemmas have blanks.
        out.add(b"\t")
        out.add_misc(misc, index)
        out.add(b"\n")
    out.add(b"\n")
    return out.data.data()[:out.used]


cdef int _add_json_string(string& out, str text) except -1:
    cdef Py_ssize_t size, index
    cdef const char* data = PyUnicode_AsUTF8AndSize(text, &size)
    cdef unsigned char byte
    out.push_back(b'"')
    for index in range(size):
        byte = data[index]
        if byte < 0x20:
            out.append(b"\\u00")
            out.push_back(_HEX[byte >> 4])
            out.push_back(_HEX[byte & 15])
            continue
        if byte in b'"\\':
            out.push_back(b"\\")
        out.push_back(byte)
    out.push_back(b'"')
    return 0


cdef int _add_json(string& out, value) except -1:
    cdef char[8] digits
    if isinstance(value, str):
        _add_json_string(out, value if type(value) is str else str(value))
    elif value is None:
        out.append(b"null")
    elif value is True or value is False:
        out.append(b"true" if value else b"false")
    elif isinstance(value, list):
        out.push_back(b"[")
        for item in <list>value:
            _add_json(out, item)
            out.push_back(b",")
        if value:
            out.pop_back()
        out.push_back(b"]")
    elif isinstance(value, int):
        out.append(to_string(<long>value))
    else:
        out.append(digits, _put_probability(digits, value) - digits)
    return 0


def json_line(dict fields, dict notes):
    """Give an object of the values that are not None, whose floats are probabilities, and notes."""
    cdef string out = b"{"
    for key, value in fields.items():
        if value is not None:
            if out.size() > 1:
                out.push_back(b",")
            _add_json_string(out, key)
            out.push_back(b":")
            _add_json(out, value if isinstance(value, (list, str)) else list(value))
    for key, value in notes.items() if notes else ():
        out.push_back(b",")
        _add_json_string(out, key)
        out.push_back(b":")
        out.append(<string>_to_json(value).encode())
    out.append(b"}\n")
    return out
