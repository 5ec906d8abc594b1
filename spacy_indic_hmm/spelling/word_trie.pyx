# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
"""A vocabulary as a trie, so that a decoder can tell whether a word begins with its output."""

from libcpp.pair cimport pair


cdef class WordTrie:
    """The `words`, which must be distinct and sorted. Node 0 is the root."""

    def __init__(self, list words not None):
        self.words = words
        cdef vector[pair[int32_t, int32_t]] ranges = [(0, len(words))]  # The words below each node.
        cdef size_t node = 0, end_of_level = 1
        cdef Py_ssize_t depth = 0
        cdef int32_t word
        cdef str text
        self.nodes.push_back(TrieNode(0, 0, 0, NOWHERE))
        while node < self.nodes.size():
            self.nodes[node].first_child = self.nodes.size()
            for word in range(ranges[node].first, ranges[node].second):
                text = <str?>words[word]
                if len(text) <= depth:
                    self.nodes[node].word = word
                    continue
                is_first = <int32_t>self.nodes.size() == self.nodes[node].first_child
                if is_first or self.nodes.back().character != text[depth]:
                    self.nodes.push_back(TrieNode(text[depth], 0, 0, NOWHERE))
                    ranges.push_back(pair[int32_t, int32_t](word, word))
                ranges[ranges.size() - 1].second = word + 1
            self.nodes[node].end_of_children = self.nodes.size()
            node += 1
            if node == end_of_level:
                depth, end_of_level = depth + 1, self.nodes.size()

    cpdef int32_t number(self, str word) noexcept:
        """Give the index of `word` in `words`, or -1."""
        cdef int32_t node = 0
        cdef Py_UCS4 character
        for character in word:
            node = child_of(self, node, character)
            if node == NOWHERE:
                return NOWHERE
        return self.nodes[node].word
