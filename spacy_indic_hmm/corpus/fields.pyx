"""The loop of `Sentence.layers`, which every writer runs for every sentence."""


def attributes_of(record, dict names not None):
    """Give the attributes of `record` that are not None, by name. The keys of `names` are tried."""
    cdef dict found = {}
    for name in names:
        if (value := getattr(record, name)) is not None:
            found[name] = value
    return found
