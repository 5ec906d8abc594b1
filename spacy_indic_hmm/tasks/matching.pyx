# cython: boundscheck=False, wraparound=False
"""Find the entries of a word list in sentences."""

from cpython.dict cimport PyDict_GetItem
from cpython.ref cimport PyObject
from libc.stdint cimport uint64_t


cdef class Node:
    """A word's place in the trie of entries. `key` numbers the word's spelling key."""

    cdef public tuple entry
    cdef dict children
    cdef object key
    # One bit for each child's key, modulo 64, which rules out most words without a look-up.
    cdef uint64_t bit, child_bits

    def __init__(self, key):
        self.key, self.bit = key, <uint64_t>1 << (key % 64)

    def child(self, Node word not None):
        """The node after this one for a word, made if need be."""
        if self.children is None:
            self.children = {}
        self.child_bits |= word.bit
        return self.children.setdefault(word.key, Node(word.key))


def match(list sentences, nodes, int field):
    """Map each matched token of the batch to one field of what its entry says about it.

    `nodes` is a memo from a word to its top node, or to None if no entry has the word.
    """
    cdef dict found = {}
    cdef list words, tops, spans
    cdef Node node, following
    cdef Py_ssize_t offset = 0, start, end, reached
    cdef bint overlap
    for words in sentences:
        tops = [recall(nodes, word) for word in words]
        spans, reached, overlap = None, 0, False
        for start in range(len(tops)):
            node, end = tops[start], start + 1
            while node is not None:
                if node.entry is not None:
                    if spans is None:
                        spans = []
                    spans.append((start - end, offset + start, node.entry))
                    overlap |= start < reached
                    reached = max(reached, end)
                following = tops[end] if end < len(tops) else None
                if following is None or not node.child_bits & following.bit:
                    break
                node, end = node.children.get(following.key), end + 1
        if spans is not None:
            settle(spans, overlap, field, found)
        offset += len(tops)
    return found


cdef inline object recall(memo, word):
    if not isinstance(word, str):
        return None  # The decoder names the mistake.
    cdef PyObject* known = PyDict_GetItem(memo, word)
    return <object>known if known != NULL else memo[word]


cdef int settle(list spans, bint overlap, int field, dict found) except -1:
    """Where entries overlap, the longest wins, and then the leftmost."""
    cdef Py_ssize_t start, i
    cdef tuple entry
    if overlap:
        spans.sort()
    for _, start, entry in spans:
        for i in range(len(entry) if overlap else 0):
            if start + i in found:
                break
        else:
            for i in range(len(entry)):
                found[start + i] = (<tuple>entry[i])[field]
    return 0
