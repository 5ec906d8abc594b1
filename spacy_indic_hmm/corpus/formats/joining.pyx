# distutils: language = c++
# cython: language_level=3
"""The inner loops of the CoNLL-U and JSONL writers: layers in, UTF-8 out."""

from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libcpp.string cimport string, to_string

cdef const char* _HEX = b"0123456789abcdef"


cdef int _add(string& out, str text) except -1:
    cdef Py_ssize_t size
    cdef const char* data = PyUnicode_AsUTF8AndSize(text, &size)
    out.append(data, size)
    return 0


cdef int _add_cell(string& out, text) except -1:
    """Add `text`, or _ for none, with a space for whatever would tear the row apart."""
    cdef str cell = text if type(text) is str else str(text or "")
    cdef Py_UCS4 character
    cdef unsigned int code
    if not len(cell):
        out.push_back(b"_")
    # Python's own encoding would allocate a copy of every word.
    for character in cell:
        code = character
        if code < 0x80:
            out.push_back(0x20 if code in (9, 10, 13) else code)
        elif 0x800 <= code < 0xD800:
            out.push_back(0xE0 | code >> 12)
            out.push_back(0x80 | code >> 6 & 0x3F)
            out.push_back(0x80 | code & 0x3F)
        else:
            _add(out, chr(code))
    return 0


cdef void _add_probability(string& out, double value) except *:
    cdef int scaled = 10000 if value >= 1 else <int>(value * 10000 + 0.5) if value > 0 else 0
    cdef int place = 1000
    out.append(b"1." if scaled == 10000 else b"0.")
    while place:
        out.push_back(_HEX[scaled // place % 10])
        place //= 10


cdef void _add_key(string& out, size_t start, const char* key) except *:
    if out.size() > start:
        out.push_back(b"|")
    out.append(key)


def conllu_block(name, words, upos, tags, chunk_names, confidence, langs, spaces):
    """Give a sentence that has no tree. Layers are None or as long as `words`."""
    cdef string out = b"# sent_id = "
    cdef Py_ssize_t index, length = len(words)
    cdef size_t start
    out.reserve(128 * (length + 1))
    _add_cell(out, name)
    out.append(b"\n# text = ")
    for index in range(length):
        if index and (spaces is None or spaces[index - 1]):
            out.push_back(b" ")
        _add_cell(out, words[index])
    for index in range(length):
        out.push_back(b"\n")
        out.append(to_string(<long>index + 1))
        out.push_back(b"\t")
        _add_cell(out, words[index])
        out.append(b"\t_\t")
        _add_cell(out, None if upos is None else upos[index])
        out.push_back(b"\t")
        _add_cell(out, None if tags is None else tags[index])
        out.append(b"\t_\t_\t_\t_\t")
        start = out.size()
        if chunk_names is not None and chunk_names[index]:
            _add_key(out, start, b"ChunkId=")
            _add_cell(out, chunk_names[index])
        if confidence is not None:
            _add_key(out, start, b"Confidence=")
            _add_probability(out, confidence[index])
        if langs is not None and langs[index]:
            _add_key(out, start, b"Lang=")
            _add_cell(out, langs[index])
        if spaces is not None and not spaces[index]:
            _add_key(out, start, b"SpaceAfter=No")
        if out.size() == start:
            out.push_back(b"_")
    out.append(b"\n\n")
    return out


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
        _add_probability(out, value)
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
