# cython: boundscheck=False, wraparound=False
"""The inner loops of the writers: layers in, UTF-8 out."""

import json
import re
from unicodedata import combining, decomposition, is_normalized, normalize

cimport cython
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DATA, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memmove, strlen
from libcpp.pair cimport pair
from libcpp.string cimport string, to_string
from libcpp.vector cimport vector

cdef enum:
    NUMBER_ROOM = 32
    RECENT = 2 * 2039
    SHORT = 32
    FIRST_PLAIN = 0x900  # The Indic scripts, whose characters take three bytes each.
    AFTER_PLAIN = 0xD80

ctypedef fused code_unit:
    uint8_t
    uint16_t

cdef char _plainness[AFTER_PLAIN]
cdef int _VIRAMA = 9  # Its combining class.
# Vowel signs that NFC may join to the character before them.
cdef set _SECOND_HALVES = {
    chr(int(parts.rpartition(" ")[2], 16))
    for parts in map(decomposition, map(chr, range(FIRST_PLAIN, AFTER_PLAIN)))
    if parts
}
_PIECES = re.compile(r"\s+|\S{1,1000}")
cdef const char* _HEX = b"0123456789abcdef"
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode


def has_empty(words):
    """Say whether any of `words` is empty or None."""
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


cdef inline char* _put_plain(char* at, const code_unit* text, Py_ssize_t length) noexcept:
    """Write `text` as UTF-8 at `at`, and give the end. Python would copy each word to encode it.

    Give NULL unless every character is visible ASCII or an Indic one that passes `_is_plain`.
    """
    cdef unsigned int code
    for code in text[:length]:
        if 0x20 < code < 0x7F:
            at[0] = code
            at += 1
        elif FIRST_PLAIN <= code < AFTER_PLAIN and _plainness[code]:
            at[0], at[1], at[2] = 0xE0 | code >> 12, 0x80 | code >> 6 & 63, 0x80 | code & 63
            at += 3
        else:
            return NULL
    return at


def _is_plain(str character):
    """Say whether a character is not whitespace, and is in NFC whatever stands beside it."""
    is_stable = combining(character) in (0, _VIRAMA) and is_normalized("NFC", character)
    return is_stable and not character.isspace() and character not in _SECOND_HALVES


for _code in range(FIRST_PLAIN, AFTER_PLAIN):
    _plainness[_code] = _is_plain(chr(_code))


@cython.final
cdef class _Buffer:
    cdef char* data
    cdef size_t used, size
    cdef list recent  # Cells that were added, in slots by their address, or None if none are kept.
    cdef vector[pair[size_t, size_t]] places  # Where each of those cells starts and ends.

    def __dealloc__(self):
        free(self.data)

    cdef inline char* room(self, size_t more) except NULL:
        """Give a pointer to the end of the used bytes, with room for `more` bytes after it."""
        if self.size <= self.used + more:
            self.grow(2 * (self.used + more) + 1024)
        return self.data + self.used

    cdef int grow(self, size_t size) except -1:
        cdef char* larger = <char*>realloc(self.data, size)
        if larger == NULL:
            raise MemoryError
        self.data, self.size = larger, size
        return 0

    cdef inline int reach(self, char* end) noexcept:
        self.used = end - self.data
        return 0

    cdef inline int add_byte(self, char byte) except -1:
        self.room(1)[0] = byte
        self.used += 1
        return 0

    cdef inline int add(self, const char* start, size_t size) except -1:
        memcpy(self.room(size), start, size)
        self.used += size
        return 0

    cdef int add_text(self, str text) except -1:
        cdef bytes encoded = composed(text).encode()
        return self.add(encoded, len(encoded))

    cdef int encode_cell(self, value, str blank) except -1:
        cdef Py_ssize_t length = len(<str>value) if type(value) is str else 0
        cdef char* end = NULL
        if length and PyUnicode_KIND(value) == 1:
            end = _put_plain(self.room(3 * length), <uint8_t*>PyUnicode_DATA(value), length)
        elif length and PyUnicode_KIND(value) == 2:
            end = _put_plain(self.room(3 * length), <uint16_t*>PyUnicode_DATA(value), length)
        if end != NULL:
            return self.reach(end)
        return self.add_text(blank.join(str(value or "").split()) or "_")

    cdef inline int repeat(self, size_t start, size_t end) except -1:
        """Add the bytes from `start` to `end` again."""
        cdef char* at = self.room(end - start + SHORT)  # Growing may move the source.
        if end - start <= SHORT:
            memmove(at, self.data + start, SHORT)  # A fixed size needs no call.
        else:
            memcpy(at, self.data + start, end - start)
        return self.reach(at + (end - start))

    cdef inline int add_cell(self, value, bint has_blanks) except -1:
        """Add a cell in NFC, or _ if it is empty. Without `has_blanks`, whitespace becomes _ too.

        If the very same object was added lately, its bytes are copied.
        """
        if self.recent is None:
            return self.encode_cell(value, " " if has_blanks else "_")
        cdef size_t slot = 2 * ((<size_t><void*>value >> 4) % (RECENT // 2)) + has_blanks
        if self.recent[slot] is value:
            return self.repeat(self.places[slot].first, self.places[slot].second)
        self.places[slot].first = self.used
        self.encode_cell(value, " " if has_blanks else "_")
        self.recent[slot], self.places[slot].second = value, self.used
        return 0

    cdef inline int add_misc(self, list keys, list values, Py_ssize_t index) except -1:
        cdef size_t start = self.used
        cdef Py_ssize_t item
        cdef bytes key
        for item in range(len(keys)):
            key, value = keys[item], (<list>values[item])[index]
            if value is None or value is True or (type(value) is str and not len(<str>value)):
                continue
            if self.used > start:
                self.add_byte(b"|")
            self.add(key, len(key))
            if isinstance(value, str):
                self.add_cell(value, True)
            elif value is False:
                self.add(b"No", 2)
            else:
                self.reach(_put_probability(self.room(NUMBER_ROOM), value))
        return self.add_byte(b"_") if self.used == start else 0


def composed(str text):
    """Give `text` in NFC.

    Putting a run of combining marks in order takes quadratic time, so the text is normalised in
    pieces.
    """
    if text.isascii() or is_normalized("NFC", text):
        return text
    return "".join([normalize("NFC", piece) for piece in _PIECES.findall(text)])


def place_layers(dict layers, dict places, list cells, list items):
    """Arrange a sentence's `layers`, given by name, as `columns` and `misc` for `conllu_block`.

    `cells` has the default of each column, and `places` maps a layer's name to the index of the
    column that the layer replaces. Each of `items` describes a layer that goes in MISC: its name,
    its key there, and a function that spells its values, or None.
    """
    cdef list columns = list(cells), misc = []
    for name, place in places.items():
        columns[place] = layers.get(name, columns[place])
    for name, key, spell in items:
        if values := layers.get(name):
            misc.append((key, values if spell is None else spell(values)))
    return columns, misc


def conllu_block(str before, spaces, str after, words, list columns, list misc):
    """Give one sentence of `words` as CoNLL-U in UTF-8, from its comments to its blank line.

    The comment `# text` is made from the words and `spaces`, which says whether a space follows
    each word. It goes between the comments `before` and `after`, and is left out if `after` is
    None. `columns` run from LEMMA to DEPS, and each is None or has one cell per word. `misc` pairs
    each key, such as b"Lang=", with a value for each word: a string, a probability, False for "No",
    or else None or True for no item.
    """
    cdef _Buffer out = _Buffer.__new__(_Buffer)
    out.add_text(before)
    _add_sentence(out, spaces, after, words, columns, misc)
    return out.data[:out.used]


def conllu_blocks(list spaces, list after, list sentences, list columns, list misc):
    """Do `conllu_block` for each of `sentences`, with no comment before `# text`.

    `spaces`, `after`, each of `columns` and the values in `misc` have an item for each sentence.
    """
    cdef _Buffer out = _Buffer.__new__(_Buffer)
    cdef list blocks = []
    cdef size_t start
    out.recent = [object()] * RECENT
    out.places.resize(RECENT)
    for rows in [spaces, after, *[x for x in columns if x is not None], *[x for _, x in misc]]:
        if len(<list?>rows) != len(sentences):
            raise ValueError("a layer does not fit the sentences")
    for s in range(len(sentences)):
        start = out.used
        cells = [None if rows is None else rows[s] for rows in columns]
        items = [(key, rows[s]) for key, rows in misc]
        _add_sentence(out, spaces[s], after[s], sentences[s], cells, items)
        blocks.append(out.data[start:out.used])
    return blocks


cdef int _add_sentence(_Buffer out, spaces, str after, words, list columns, list misc) except -1:
    cdef list forms = _as_list(words)
    cdef list cells = [_as_list(x) for x in columns if x is not None]
    cdef vector[string] between = _between(columns)
    cdef bint has_lemmas = len(columns) and columns[0] is not None  # Only LEMMA may have blanks.
    cdef list keys = [<bytes?>key for key, _ in misc]
    cdef list values = [_as_list(items) for _, items in misc]
    cdef Py_ssize_t index, column
    cdef vector[size_t] spelled  # Where each word starts and ends in the text, to be copied.
    for row in cells + values:
        if len(<list>row) < len(forms):
            raise ValueError("a layer does not fit the words")
    if after is not None:
        _add_text_comment(out, forms, None if spaces is None else _as_list(spaces), spelled)
        if after:
            out.add_text(after)
    for index in range(len(forms)):
        out.reach(_put_number(out.room(NUMBER_ROOM), index + 1))
        out.add_byte(b"\t")
        if spelled.empty():
            out.add_cell(forms[index], True)
        else:
            out.repeat(spelled[2 * index], spelled[2 * index + 1])
        for column in range(len(cells)):
            out.add(between[column].data(), between[column].size())
            out.add_cell((<list>cells[column])[index], has_lemmas and not column)
        out.add(between.back().data(), between.back().size())
        out.add_misc(keys, values, index)
        out.add_byte(b"\n")
    return out.add_byte(b"\n")


cdef vector[string] _between(list columns) except *:
    """Give the tabs and empty cells before each filled one of `columns`, and after the last."""
    cdef vector[string] runs = vector[string](1, <string>b"\t")
    for column in columns:
        if column is None:
            runs.back().append(b"_\t")
        else:
            runs.push_back(<string>b"\t")
    return runs


cdef inline list _as_list(items):
    return items if type(items) is list else list(items)


cdef int _add_text_comment(_Buffer out, list words, list spaces, vector[size_t]& spelled) except -1:
    cdef Py_ssize_t index
    if spaces is not None and len(spaces) < len(words):
        raise ValueError("the spacing does not fit the words")
    spelled.reserve(2 * len(words))
    out.add(b"# text = ", 9)
    for index in range(len(words)):
        if index and (spaces is None or spaces[index - 1]):
            out.add_byte(b" ")
        spelled.push_back(out.used)
        out.add_cell(words[index], True)
        spelled.push_back(out.used)
    return out.add_byte(b"\n")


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
    """Give one line of JSON in UTF-8: an object with the items of `fields`, then of `notes`.

    A field that is None is left out, and floats in fields are written as probabilities, with four
    decimals. `notes` may be None, or hold any JSON values.
    """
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
