"""Find the entries of a word list in sentences."""

from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector

from spacy_indic_hmm.estimators.hashing.keys cimport KeyTable, empty_table, find, mix
from spacy_indic_hmm.estimators.hashing.simd cimport prefetch
from spacy_indic_hmm.estimators.hashing.word_memo cimport WordMemo


cdef struct Node:
    # A Bloom filter of the words that may come next, two bits each, which spares most look-ups.
    uint64_t next_words
    int32_t entry


cdef class Trie:
    """A trie of phrases. Words are numbered from 0, and node n begins the phrases of word n."""

    cdef WordMemo numbers
    cdef KeyTable steps  # From a node and a word to the child's index, minus `n_words`.
    cdef vector[Node] nodes
    cdef list entries
    cdef int32_t n_words

    def __init__(self, dict entries, int32_t n_words, WordMemo numbers not None):
        """`entries` maps each phrase, as a tuple of word numbers, to a rule for each of its words.

        `numbers` gives a word's number, which is below `n_words`, or -1 for an unlisted word.
        """
        cdef int32_t node, word
        self.numbers, self.n_words, self.entries = numbers, n_words, list(entries.values())
        self.steps = empty_table(sum(map(len, entries)) - len(entries))
        self.nodes.resize(n_words, Node(0, -1))
        for entry, words in enumerate(entries):
            node = words[0]
            for word in words[1:]:
                self.nodes.at(node).next_words |= bits(word)
                if find(self.steps, step_key(node, word)) < 0:
                    self.steps.add(step_key(node, word))
                    self.nodes.push_back(Node(0, -1))
                node = self.child(node, word)
            self.nodes.at(node).entry = entry

    def match(self, list sentences, int field):
        """Map the index of each matched token of `sentences` to item `field` of its rule."""
        cdef dict found = {}
        cdef Py_ssize_t start, i
        cdef tuple rules
        for start, rules in self.find_all(sentences):
            for i in range(len(rules)):
                found[start + i] = (<tuple>rules[i])[field]
        return found

    cpdef list find_all(self, list sentences):
        """Give (start, rules) for each match in `sentences`. Starts count through all tokens."""
        cdef list found = []
        cdef vector[int32_t] words
        cdef Py_ssize_t offset = 0
        for sentence in sentences:
            self.numbers.expect(sentence)
            words.clear()
            for word in <list?>sentence:
                words.push_back(self.numbers.recall(word, 0))
                prefetch(self.nodes.data() + words.back())
            words.push_back(-1)
            if spans := self.spans(words.data(), words.size() - 1, offset):
                settle(spans, found)
            offset += words.size() - 1
        return found

    cdef list spans(self, const int32_t* words, Py_ssize_t length, Py_ssize_t offset):
        """Every occurrence of an entry, as (minus its length, its start, its rules)."""
        cdef list spans = None
        cdef Py_ssize_t start, end
        cdef int32_t node
        for start in range(length):
            node, end = words[start], start + 1
            while node >= 0:
                if self.nodes[node].entry >= 0:
                    spans, rules = spans or [], self.entries[self.nodes[node].entry]
                    spans.append((start - end, offset + start, rules))
                node, end = self.child(node, words[end]), end + 1
        return spans

    cdef inline int32_t child(self, int32_t node, int32_t word) noexcept:
        if word < 0 or ~self.nodes[node].next_words & bits(word):
            return -1
        cdef int32_t step = find(self.steps, step_key(node, word))
        return self.n_words + step if step >= 0 else -1


cdef inline uint64_t bits(int32_t word) noexcept:
    return <uint64_t>1 << (word & 63) | <uint64_t>1 << (word >> 6 & 63)


cdef inline uint64_t step_key(int32_t node, int32_t word) noexcept:
    return mix(mix(0, node), word)


cdef int settle(list spans, list found) except -1:
    """Where entries overlap, the longest wins, and then the leftmost."""
    cdef Py_ssize_t start, i
    cdef tuple rules
    cdef set taken = set()
    spans.sort()
    for _, start, rules in spans:
        for i in range(start, start + len(rules)):
            if i in taken:
                break
        else:
            for i in range(start, start + len(rules)):
                taken.add(i)
            found.append((start, rules))
    return 0
