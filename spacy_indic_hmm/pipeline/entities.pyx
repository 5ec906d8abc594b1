# cython: boundscheck=False, wraparound=False
"""Entities on Docs, read and written as the tokens' ENT_IOB and ENT_TYPE."""

from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector
from spacy.attrs cimport ENT_TYPE
from spacy.structs cimport TokenC
from spacy.tokens.doc cimport Doc

from spacy_indic_hmm.estimators.column cimport Column
from spacy_indic_hmm.pipeline.string_keys cimport StringKeys, keys_in
from spacy_indic_hmm.pipeline.token_table cimport TokenTable, is_space

from spacy_indic_hmm.corpus.chunks import OUTSIDE

cdef enum:  # spaCy's ENT_IOB codes. A B without a type blocks a token from being in any entity.
    UNSET, IS_INSIDE, IS_OUTSIDE, BEGINS

cdef dict CODES = {"I": IS_INSIDE, OUTSIDE: IS_OUTSIDE, "B": BEGINS}


cdef struct Mark:
    int code
    uint64_t kind


cdef inline bint is_taken(const TokenC* token) noexcept:
    return token.ent_iob == IS_INSIDE or token.ent_iob == BEGINS


def preset(TokenTable table not None):
    """Mark the words that are already in an entity in the Docs of `table`.

    Each sentence gets a row with O for such words, so that no new entity covers them, and None for
    the others. As in spaCy's recognizer, an O in the Doc is no constraint. The result is None if
    the Docs have no entities.
    """
    for token in table.words:
        if is_taken(token):
            return table.rows([OUTSIDE if is_taken(word) else None for word in table.words])
    return None


def write(TokenTable table not None, Column column not None, bint keeps):
    """Set the entities of the Docs in `table` from the predicted BIO labels in `column`.

    With `keeps`, the entities that the Docs already have are kept. Without, the tokens' ENT_ID and
    ENT_KB_ID are cleared too, or new entities would inherit them.
    """
    column.number()
    cdef vector[Mark] marks
    cdef StringKeys keys = None
    cdef Mark mark
    cdef Doc doc
    cdef TokenC* token
    cdef size_t d, word
    cdef int32_t number
    cdef int i
    for d in range(<size_t>len(table.docs)):
        doc, word, mark = table.docs[d], table.doc_starts[d + 1], Mark(IS_OUTSIDE, 0)
        if keys is None or keys.vocab is not doc.vocab:
            keys = keys_in(doc.vocab, ENT_TYPE)
            marks.assign(len(column.labels), Mark(UNSET, 0))
        for i in reversed(range(doc.length)):
            token = &doc.c[i]
            if not is_space(token):
                word -= 1
                number = column.numbers.labels.at(word)
                if marks.at(number).code == UNSET:
                    label = column.labels[number]
                    marks[number] = Mark(CODES[label[0]], keys.key(label[2:]))
                mark = marks[number]
            elif mark.code != IS_INSIDE:  # Whitespace between an entity's words belongs to it.
                mark = Mark(IS_OUTSIDE, 0)
            if not keeps:
                token.ent_id = token.ent_kb_id = 0
            if not (keeps and is_taken(token)):
                token.ent_iob, token.ent_type = mark.code, mark.kind
