# distutils: language = c++
# cython: language_level=3
"""The loop of `chunks.to_names`, which runs for every word that is written as CoNLL-U."""

cdef enum:
    MOST_LABELS = 1000
    MOST_NAMES = 50

cdef dict _phrases = {}


cdef class ChunkNamer:
    """What follows from a label that opens a chunk."""

    cdef str label, inside
    cdef list names

    def __init__(self, str opening):
        self.label, self.inside, self.names = opening[2:], f"I{opening[1:]}", []

    cdef str name(self, Py_ssize_t count):
        """The name of a sentence's first, second or later chunk with this label."""
        if count <= len(self.names):
            return self.names[count - 1]
        if not self.label or self.label[-1] in "0123456789.":
            name = f"{self.label}.{count}"
        else:
            name = self.label if count == 1 else f"{self.label}{count}"
        if count == len(self.names) + 1 <= MOST_NAMES:
            self.names.append(name)
        return name


def name_chunks(labels):
    """Give each token its chunk's name, or None for them all unless the labels are strict BIO."""
    cdef list names = []
    cdef dict seen = {}
    cdef str label, inside = None, name = None
    cdef ChunkNamer phrase
    cdef Py_ssize_t count
    for item in labels:
        label = item if type(item) is str else str(item or "")
        if not label or label == "O":
            inside = name = None
        elif label[0] == "B":
            phrase = _phrases.get(label) or _new_phrase(label)
            if phrase is None:
                return None
            count = seen.get(label, 0)
            seen[label] = count + 1
            inside, name = phrase.inside, phrase.name(count + 1)
        elif label != inside:
            return None
        names.append(name)
    return names


cdef ChunkNamer _new_phrase(str opening):
    if opening[:2] not in ("B-", "B"):
        return None
    if len(_phrases) == MOST_LABELS:
        _phrases.clear()
    return _phrases.setdefault(opening, ChunkNamer(opening))
