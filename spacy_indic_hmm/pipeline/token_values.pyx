# cython: boundscheck=False, wraparound=False
"""The token extensions of the Docs in a `TokenTable`, read and written in `doc.user_data`."""

from spacy.tokens.doc cimport Doc

from spacy_indic_hmm.pipeline.token_table cimport TokenTable

from spacy_indic_hmm.corpus.docs import value_key

cdef enum:
    MOST_OFFSETS = 4096
    MOST_EXTENSIONS = 8

# For each extension, its `user_data` keys at the first MOST_OFFSETS character offsets. Docs share
# these key objects, which saves memory.
cdef dict value_keys = {}


def get_values(str extension, TokenTable table not None):
    """Give each sentence's values of `extension` as strings, or None if no Doc has user data."""
    cdef Doc doc
    if not any([doc.user_data for doc in table.docs]):
        return None
    cdef list values = [], keys = keys_for(extension)
    cdef size_t d, word
    for d in range(<size_t>len(table.docs)):
        data = (<Doc>table.docs[d]).user_data
        for word in range(table.doc_starts[d], table.doc_starts[d + 1]):
            key = key_at(keys, extension, table.words[word].idx)
            value = (<dict>data).get(key) if type(data) is dict else data.get(key)
            values.append(value if value is None or type(value) is str else str(value))
    return table.rows(values)


def set_values(str extension, TokenTable table not None, list rows):
    """Set `extension` from `rows`, a list of values for each sentence. None removes the values."""
    cdef list keys = keys_for(extension)
    cdef list values = None if rows is None else table.flat(rows)
    cdef size_t d, word
    for d in range(<size_t>len(table.docs)):
        data = (<Doc>table.docs[d]).user_data
        if values is None and not data:
            continue
        for word in range(table.doc_starts[d], table.doc_starts[d + 1]):
            key = key_at(keys, extension, table.words[word].idx)
            if values is not None:
                data[key] = values[word]
            elif key in data:
                del data[key]


cdef list keys_for(str extension):
    if len(value_keys) > MOST_EXTENSIONS:
        value_keys.clear()
    return value_keys.get(extension) or value_keys.setdefault(extension, [None] * MOST_OFFSETS)


cdef inline key_at(list keys, str extension, size_t offset):
    if offset >= MOST_OFFSETS:
        return value_key(extension, offset)
    if keys[offset] is None:
        keys[offset] = value_key(extension, offset)
    return keys[offset]
