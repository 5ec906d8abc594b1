# cython: boundscheck=False, wraparound=False
"""Write dependency trees to the token structs of Docs.

A tree is more than HEAD and DEP: spaCy also stores each token's numbers of children, the edges of
its subtree, and the starts of sentences.
"""

cimport cython
from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector
from spacy.attrs cimport DEP
from spacy.structs cimport TokenC
from spacy.tokens.doc cimport Doc

from spacy_indic_hmm.estimators.column cimport Column
from spacy_indic_hmm.pipeline.string_keys cimport StringKeys, keys_in
from spacy_indic_hmm.pipeline.token_table cimport TokenTable, is_space

cdef str ROOT = "ROOT", UNSPECIFIED = "dep"


def write(TokenTable table not None, Column heads not None, Column relations):
    """Set the trees of the Docs in `table`. Without `relations`, each is spaCy's "dep"."""
    cdef TreeWriter writer = TreeWriter(table, heads, relations)
    cdef size_t d
    for d in range(<size_t>len(table.docs)):
        writer.write(d)


@cython.final
cdef class TreeWriter:
    """Writes the Docs of `table`, which must be taken in order."""

    cdef TokenTable table
    cdef Column heads, relations
    cdef StringKeys keys
    cdef vector[uint64_t] relation_keys
    cdef uint64_t root, unspecified
    cdef size_t sentence
    cdef vector[int32_t] waiting

    def __cinit__(self, TokenTable table, Column heads, Column relations):
        self.table, self.heads, self.relations = table, heads, relations
        self.check(heads)
        if relations is not None:
            self.check(relations)

    cdef int check(self, Column column) except -1:
        column.number()
        if column.numbers.labels.size() != self.table.words.size():
            raise ValueError("the trees do not fit the words")
        return 0

    cdef int write(self, size_t d) except -1:
        cdef Doc doc = self.table.docs[d]
        cdef size_t first = self.sentence
        if self.keys is None or self.keys.vocab is not doc.vocab:
            self.learn_keys(keys_in(doc.vocab, DEP))
        while self.table.sentence_starts[self.sentence] < self.table.doc_starts[d + 1]:
            self.attach_words(self.sentence)
            self.sentence += 1
        self.mark_sentences(doc, first)
        set_subtrees(doc.c, doc.length, self.waiting)
        return 0

    cdef int learn_keys(self, StringKeys keys) except -1:
        self.keys, self.root, self.unspecified = keys, keys.key(ROOT), keys.key(UNSPECIFIED)
        self.relation_keys.assign(0 if self.relations is None else len(self.relations.labels), 0)
        return 0

    cdef int attach_words(self, size_t s) except -1:
        cdef size_t first = self.table.sentence_starts[s], end = self.table.sentence_starts[s + 1]
        cdef size_t word, head
        cdef TokenC* token
        for word in range(first, end):
            token = self.table.words[word]
            number = self.heads.labels[self.heads.numbers.labels[word]]
            if number is None:  # A gap in a tree that the Doc came with.
                continue
            head = number
            if head > end - first:
                raise ValueError("a head is outside its sentence")
            token.head = self.table.words[first + head - 1] - token if head else 0
            token.dep = self.relation_of(word) if head else self.root
        return 0

    cdef uint64_t relation_of(self, size_t word) except 0:
        if self.relations is None:
            return self.unspecified
        cdef int32_t number = self.relations.numbers.labels[word]
        if not self.relation_keys.at(number):
            key = self.keys.key(self.relations.labels[number])
            self.relation_keys[number] = key or self.unspecified
        return self.relation_keys[number]

    cdef void mark_sentences(self, Doc doc, size_t s) noexcept:
        """Set the starts of the sentences from number `s` on, and attach whitespace.

        As in spaCy's parser, whitespace depends on the word before it, or else on the first word.
        """
        cdef int i, start = 0, last_word = -1
        cdef bint begins
        for i in range(doc.length):
            begins = s < self.sentence and self.first_word(s) == &doc.c[i]
            s += begins
            if doc.c[i].sent_start == 1 or (begins and last_word >= start):
                if last_word < start:
                    self.attach_spaces(doc, start, i, start)
                start = i
            doc.c[i].sent_start = 1 if i == start else -1
            if not is_space(&doc.c[i]):
                if last_word < start:
                    self.attach_spaces(doc, start, i, i)
                last_word = i
            elif last_word >= start:
                self.attach_spaces(doc, i, i + 1, last_word)
        if last_word < start:
            self.attach_spaces(doc, start, doc.length, start)

    cdef inline TokenC* first_word(self, size_t s) noexcept:
        return self.table.words[self.table.sentence_starts[s]]

    cdef void attach_spaces(self, Doc doc, int start, int end, int head) noexcept:
        cdef int i
        for i in range(start, end):
            doc.c[i].head, doc.c[i].dep = head - i, self.root if i == head else self.unspecified


cdef int set_subtrees(TokenC* tokens, int length, vector[int32_t]& waiting) except -1:
    """Count each token's children, and find its edges. `waiting` is scratch memory.

    A token passes its edges on to its head once all its children have done so, which takes linear
    time even for a deep tree.
    """
    cdef int i, word
    cdef TokenC* head
    waiting.assign(length, 1)
    for i in range(length):
        tokens[i].l_kids = tokens[i].r_kids = 0
        tokens[i].l_edge = tokens[i].r_edge = i
    for i in range(length):
        head = &tokens[i + tokens[i].head]
        head.l_kids += tokens[i].head > 0
        head.r_kids += tokens[i].head < 0
        waiting[i + tokens[i].head] += tokens[i].head != 0
    for i in range(length):
        word = i
        waiting[word] -= 1
        while not waiting[word] and tokens[word].head:
            head = &tokens[word + tokens[word].head]
            head.l_edge = min(head.l_edge, tokens[word].l_edge)
            head.r_edge = max(head.r_edge, tokens[word].r_edge)
            word += tokens[word].head
            waiting[word] -= 1
    return 0
