from libc.stdint cimport int32_t
from libcpp.vector cimport vector

cdef enum:
    NOWHERE = -1


cdef struct TrieNode:
    Py_UCS4 character
    int32_t first_child, end_of_children
    int32_t word  # The number of the word that ends here, or NOWHERE.


cdef class WordTrie:
    cdef vector[TrieNode] nodes
    cdef readonly list words

    cpdef int32_t number(self, str word) noexcept


cdef inline int32_t child_of(WordTrie trie, int32_t node, Py_UCS4 character) noexcept nogil:
    cdef int32_t first = trie.nodes[node].first_child
    cdef int32_t size = trie.nodes[node].end_of_children - first
    if not size:
        return NOWHERE
    while size > 1:  # A binary search without a branch to mispredict.
        first += size // 2 * (trie.nodes[first + size // 2].character <= character)
        size -= size // 2
    return first if trie.nodes[first].character == character else NOWHERE
