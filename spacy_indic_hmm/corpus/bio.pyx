# distutils: language = c++
# cython: language_level=3
"""The loops over BIO labels that run for every word passed to spaCy, NLTK or CoNLL-U."""

cdef enum:
    MOST_LABELS = 1000
    MOST_NAMES = 50

cdef dict _phrases = {}


cdef class ChunkNamer:
    """Names the chunks that begin with the label `opening`, such as B-NP.

    It also holds their phrase label (NP) and the label that continues them (I-NP).
    """

    cdef str label, inside
    cdef list names

    def __init__(self, str opening):
        self.label, self.inside, self.names = opening[2:], f"I{opening[1:]}", []

    cdef str name(self, Py_ssize_t count):
        """Give the name of a sentence's `count`-th chunk with this label: NP, NP2, NP3."""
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
    """Turn BIO `labels` into each token's chunk name, such as NP2, or None outside any chunk.

    Give None instead of a list if the labels are not well-formed BIO.
    """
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
    """Give (start, end, label) for each span in the BIO `labels`.

    An I label that continues no span opens a new one.
    """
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
    """Give three lists, with an item for each of `sentences`: (word, tag) pairs, words and tags.

    `as_pairs` is called to check and convert any sentence that is not a plain list of 2-tuples.
    """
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
    """Make an NLTK tree labelled `root` over `leaves`, with a subtree for each of `spans`.

    The spans are (start, end, label), in order and not overlapping. `tree_class` is NLTK's `Tree`,
    passed in so that this module need not import NLTK.
    """
    cdef Py_ssize_t start, end, reached = 0
    cdef list children = []
    for start, end, label in spans:
        if reached < start:
            children += leaves[reached:start]
        children.append(tree_class(label, leaves[start:end]))
        reached = end
    return tree_class(root, children + leaves[reached:])
