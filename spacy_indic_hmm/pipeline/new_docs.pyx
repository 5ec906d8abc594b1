# cython: boundscheck=False, wraparound=False
"""Make a Doc from the tokenizer's words."""

from spacy.attrs cimport ORTH
from spacy.tokens.doc cimport Doc

from spacy_indic_hmm.pipeline.string_keys cimport StringKeys, keys_in


def new_doc(vocab, list words not None, list spaces not None, list starts not None):
    """Make a Doc on `vocab` of `words` and their `spaces`, with a sentence at each of `starts`.

    spaCy is given the words' keys, or it would encode and hash every token.
    """
    cdef StringKeys keys = keys_in(vocab, ORTH)
    keys.expect(words)
    cdef Doc doc = Doc(vocab, [keys.key(word) for word in words], spaces)
    cdef int i
    for i in range(doc.length):
        doc.c[i].sent_start = -1
    for i in starts:
        if 0 <= i < doc.length:
            doc.c[i].sent_start = 1
    return doc
