# cython: boundscheck=False, wraparound=False
"""Find the entries of a word list in sentences."""

from cpython.dict cimport PyDict_GetItem
from cpython.ref cimport PyObject


def match(list sentences, firsts, keys, int field):
    """Map each matched token of the batch to one field of what its entry says about it.

    `firsts` gives the trie node that a word starts, or None, and `keys` a word's key. Both are
    memos. A node maps the next key to a node, and None to the entry that ends there.
    """
    cdef dict found = {}, node
    cdef list words, spans
    cdef Py_ssize_t offset = 0, start, end, reached
    cdef bint overlap
    for words in sentences:
        spans, reached, overlap = None, 0, False
        for start in range(len(words)):
            node, end = recall(firsts, words[start]), start + 1
            while node is not None:
                entry = node.get(None)
                if entry is not None:
                    if spans is None:
                        spans = []
                    spans.append((start - end, offset + start, entry))
                    overlap |= start < reached
                    reached = max(reached, end)
                if end == len(words) or len(node) == (entry is not None):
                    break
                node, end = node.get(recall(keys, words[end])), end + 1
        if spans is not None:
            settle(spans, overlap, field, found)
        offset += len(words)
    return found


cdef inline object recall(memo, word):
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
