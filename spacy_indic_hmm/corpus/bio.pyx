# distutils: language = c++
# cython: language_level=3
"""The loops over BIO labels that run for every word on its way to a host or to CoNLL-U."""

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


def spans_of(list labels not None):
    """Give the start, end and label of each span. An I that continues nothing opens one."""
    cdef list spans = []
    cdef Py_ssize_t place, start = 0
    cdef ChunkNamer phrase = None
    for place in range(len(labels) + 1):
        label = labels[place] if place < len(labels) else None
        if phrase is not None:
            if label == phrase.inside:
                continue
            spans.append((start, place, phrase.label))
        start, phrase = place, _phrases.get(label)
        if phrase is None and label and label != "O":
            phrase = _new_phrase(f"B{label[1:]}")
    return spans


def split_pairs(list sentences not None, as_pairs):
    """Give each sentence's (word, tag) pairs, words and tags. `as_pairs` checks any odd one."""
    cdef list pairs = [], words = [], tags = [], own
    for sentence in sentences:
        is_plain = type(sentence) is list and all(
            [type(pair) is tuple and len(<tuple>pair) == 2 for pair in <list>sentence]
        )
        own = sentence if is_plain else as_pairs(sentence)
        pairs.append(own)
        words.append([pair[0] for pair in own])
        tags.append([pair[1] or None for pair in own])
    return pairs, words, tags


def grouped(tree_class, root, list leaves not None, spans):
    """Make an NLTK tree of chunks. Its class is passed in, as this module does without NLTK."""
    cdef Py_ssize_t start, end, reached = 0
    cdef list children = []
    for start, end, label in spans:
        if reached < start:
            children += leaves[reached:start]
        children.append(tree_class(label, leaves[start:end]))
        reached = end
    return tree_class(root, children + leaves[reached:])
