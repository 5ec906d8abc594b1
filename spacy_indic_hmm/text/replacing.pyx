# cython: boundscheck=False, wraparound=False
"""Replace many substrings in one pass."""

from libc.stdint cimport uint64_t

cdef enum:
    N_SLOTS = 4096


cdef class Replacer:
    """Replaces each key of `table` in a text by its value, from the left and the longest first."""

    cdef dict table
    cdef Py_ssize_t longest
    # A key that begins with two characters sets a bit for the second in the slot of the first.
    cdef uint64_t seconds[N_SLOTS]

    def __init__(self, table):
        self.table, self.longest = dict(table), max(map(len, table))
        cdef uint64_t bits
        for key in table:
            bits = <uint64_t>1 << ord(key[1]) % 64 if len(key) > 1 else ~<uint64_t>0
            self.seconds[ord(key[0]) % N_SLOTS] |= bits

    def replace(self, text):
        """Give `text` with its replacements."""
        cdef str own = str(text)
        cdef list pieces = []
        cdef Py_ssize_t start, end, done = 0, length = len(own)
        cdef unsigned int first, second
        for start in range(length):
            first, second = <Py_UCS4>own[start], <Py_UCS4>own[min(start + 1, length - 1)]
            if start < done or not self.seconds[first % N_SLOTS] >> second % 64 & 1:
                continue
            for end in range(min(start + self.longest, length), start, -1):
                if (new := self.table.get(own[start:end])) is not None:
                    pieces += [own[done:start], new]
                    done = end
                    break
        return "".join(pieces) + own[done:] if done else own


def with_tokens(str text not None, list sentences not None, list replacements not None):
    """Give `text` with `replacements` for its tokens, and all that is between the tokens kept.

    `sentences` has all the tokens in order, in lists. `replacements` has the same shape.
    """
    cdef list pieces = [], tokens, others
    cdef Py_ssize_t start, end = 0, place
    cdef str token
    for tokens, others in zip(sentences, replacements, strict=True):
        if len(tokens) != len(others):
            raise ValueError("a token has no replacement")
        for place in range(len(tokens)):
            token = tokens[place]
            if (start := text.find(token, end)) < 0:
                raise ValueError("a token is not in the text")
            if start > end:
                pieces.append(text[end:start])
            pieces.append(others[place])
            end = start + len(token)
    pieces.append(text[end:])
    return "".join(pieces)
