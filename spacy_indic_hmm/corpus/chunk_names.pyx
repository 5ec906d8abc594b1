# distutils: language = c++
# cython: language_level=3
"""The loop of `chunks.to_names`, which runs for every word that is written as CoNLL-U."""

cdef enum:
    MOST_REMEMBERED = 4096

cdef dict _names = {}


def name_chunks(labels):
    """Give each token its chunk's name, or None for them all unless the labels are strict BIO."""
    cdef list names = []
    cdef dict seen = {}
    inside = name = None
    for label in labels:
        if label is inside or label == inside:
            pass
        elif not label or label == "O":
            inside = name = None
        else:
            count = seen[label] = seen.get(label, 0) + 1
            found = _names.get((label, count)) or _name(label, count)
            if found is None:
                return None
            inside, name = <tuple>found
        names.append(name)
    return names


cdef tuple _name(opening, count):
    """Give the label that continues a chunk and the chunk's name, if this label opens one."""
    if opening[:2] not in ("B-", "B"):
        return None
    label = opening[2:]
    if not label or label[-1] in "0123456789.":
        found = f"I{opening[1:]}", f"{label}.{count}"
    else:
        found = f"I-{label}", label if count == 1 else f"{label}{count}"
    if len(_names) < MOST_REMEMBERED:
        _names[opening, count] = found
    return found
