# distutils: language = c++
# cython: language_level=3
"""The inner loops of the writers: layers in, UTF-8 out."""

from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.string cimport memcpy, strlen
from libcpp.string cimport string, to_string

cdef enum:
    _ROW_ROOM = 128  # For all of a row but its cells.

cdef const char* _HEX = b"0123456789abcdef"


def is_whole(words, tuple layers):
    """Whether no word is empty, and each layer is None or has one value a word."""
    cdef Py_ssize_t length = len(words)
    for layer in layers:
        if layer is not None and len(layer) != length:
            return False
    for word in words:
        if not (len(<str>word) if type(word) is str else bool(word)):
            return False
    return True


cdef inline char* _put(char* at, const char* text) noexcept:
    memcpy(at, text, strlen(text))
    return at + strlen(text)


cdef inline str _cell(text):
    return text if type(text) is str else str(text or "")


cdef inline str _cell_of(layer, Py_ssize_t index):
    return "" if layer is None else _cell(layer[index])


cdef char* _put_cell(char* at, str cell) except NULL:
    """Put `cell`, or _ for none, with a space for whatever would tear the row apart.

    It takes up to four bytes a character. Python's own encoding would copy every word.
    """
    cdef Py_UCS4 character
    cdef unsigned int code
    if not len(cell):
        return _put(at, b"_")
    for character in cell:
        code = character
        if code < 0x80:
            at[0] = 0x20 if code in (9, 10, 13) else code
            at += 1
        elif 0x800 <= code < 0xD800:
            at[0], at[1], at[2] = 0xE0 | code >> 12, 0x80 | code >> 6 & 0x3F, 0x80 | code & 0x3F
            at += 3
        else:
            encoded = chr(code).encode()
            at = _put(at, encoded)
    return at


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


cdef inline char* _room(string& out, size_t used, size_t more) except NULL:
    """Give the place after the used bytes, with room for so many more."""
    if out.size() < used + more:
        out.resize(2 * (used + more))
    return &out[used]


def conllu_block(name, words, upos, tags, chunk_names, confidence, langs, spaces):
    """Give a sentence that has no tree. Layers are None or as long as `words`."""
    cdef string out
    cdef Py_ssize_t index
    cdef size_t used = _put_comments(out, _cell(name), words, spaces)
    cdef char* at
    for index in range(len(words)):
        word, coarse, tag = _cell(words[index]), _cell_of(upos, index), _cell_of(tags, index)
        chunk, lang = _cell_of(chunk_names, index), _cell_of(langs, index)
        at = _room(
            out, used, _ROW_ROOM + 4 * (len(word) + len(coarse) + len(tag) + len(chunk) + len(lang))
        )
        at = _put_cell(_put(_put_number(at, index + 1), b"\t"), word)
        at = _put_cell(_put(_put_cell(_put(at, b"\t_\t"), coarse), b"\t"), tag)
        at = _put(at, b"\t_\t_\t_\t_\t")
        if len(chunk):
            at = _put(_put_cell(_put(at, b"ChunkId="), chunk), b"|")
        if confidence is not None:
            at = _put(_put_probability(_put(at, b"Confidence="), confidence[index]), b"|")
        if len(lang):
            at = _put(_put_cell(_put(at, b"Lang="), lang), b"|")
        if spaces is not None and not spaces[index]:
            at = _put(at, b"SpaceAfter=No|")
        used = (_put(at - 1, b"\n") if at[-1] == b"|" else _put(at, b"_\n")) - &out[0]
    _put(_room(out, used, 1), b"\n")
    return (&out[0])[:used + 1]


cdef size_t _put_comments(string& out, str name, words, spaces) except 0:
    cdef Py_ssize_t index
    cdef char* at = _room(out, 0, _ROW_ROOM + 4 * len(name) + 32 * len(words))
    at = _put(_put_cell(_put(at, b"# sent_id = "), name), b"\n# text = ")
    for index in range(len(words)):
        word = _cell(words[index])
        at = _room(out, at - &out[0], 3 + 4 * len(word))
        if index and (spaces is None or spaces[index - 1]):
            at = _put(at, b" ")
        at = _put_cell(at, word)
    return _put(at, b"\n") - &out[0]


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


def json_line(keys, values):
    """Give an object of the values that are not None. Every float is a probability."""
    cdef string out = b"{"
    for key, value in zip(keys, values):
        if value is not None:
            if out.size() > 1:
                out.push_back(b",")
            _add_json_string(out, key)
            out.push_back(b":")
            _add_json(out, value if isinstance(value, (list, str)) else list(value))
    out.append(b"}\n")
    return out
