# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Sort a batch's sentences by language and script, and put their labels back in order."""

from spacy_indic_hmm.detection.judge cimport Finding, Judge
from spacy_indic_hmm.detection.word_scores cimport MOST_PROFILES

# A sentence in the script of its text leaves the text's language only on this much evidence.
cdef size_t LEAST_WORDS = 4
cdef float LEAST_CHANCE = 0.99


def sort_by_variety(Judge judge not None, list sentences not None, list sizes):
    """Give the indices of the `sentences` in each variety, and the variety of each text.

    `sizes` says how many sentences each text has. If it is None, each sentence is a text.
    """
    cdef float[MOST_PROFILES] chances
    cdef Finding whole, own
    cdef dict places = {}
    cdef list varieties = [], words
    cdef Py_ssize_t text, size, place, start = 0
    for text in range(len(sentences) if sizes is None else len(sizes)):
        size = 1 if sizes is None else sizes[text]
        if not 0 <= size <= len(sentences) - start:
            raise ValueError("the texts do not fit the sentences")
        words = <list?>sentences[start] if size == 1 else joined(sentences[start:start + size])
        whole = judge.find(words, chances)
        varieties.append(judge.variety(whole))
        for place in range(start, start + size):
            own = whole if size == 1 else judge.find(<list?>sentences[place], chances)
            add(places, judge.variety(own if stands_apart(judge, own, whole) else whole), place)
        start += size
    return places, varieties


cdef bint stands_apart(Judge judge, Finding sentence, Finding text) except -1:
    """English is part of a code-mixed text, so an English sentence stays with the text."""
    if sentence.script != text.script:
        return sentence.words > 0
    if sentence.words < LEAST_WORDS or sentence.chance < LEAST_CHANCE:
        return False
    candidates = judge.candidates(text.script)
    return sentence.language != candidates.english or text.language == candidates.undetermined


cdef list joined(list sentences):
    cdef list words = []
    for sentence in sentences:
        words += <list?>sentence
    return words


cdef inline int add(dict places, variety, place) except -1:
    own = places.get(variety)
    if own is None:
        places[variety] = [place]
    else:
        (<list>own).append(place)
    return 0


def picked(list items not None, list places not None):
    """Give the `items` at the indices `places`."""
    return [items[checked(place, items)] for place in places]


def put_back(list items not None, list places not None, list values not None):
    """Store `values` in `items`, at the indices `places`."""
    if len(places) != len(values):
        raise ValueError("the values do not fit the places")
    cdef Py_ssize_t i
    for i in range(len(places)):
        items[checked(places[i], items)] = values[i]


cdef inline Py_ssize_t checked(Py_ssize_t place, list items) except -1:
    if not 0 <= place < len(items):
        raise IndexError(place)
    return place
