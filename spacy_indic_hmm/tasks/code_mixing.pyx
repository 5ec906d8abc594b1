"""Runs of one language, and the code-mixing index, from the language labels of words."""

from collections import Counter

from spacy_indic_hmm.memo import Memo

# The labels, in lower case, that public corpora give to language-neutral words.
NEUTRAL = frozenset(
    {"univ", "ne", "acro", "undef", "rest", "other", "oth", "o", "n", "r", "mixed", "mix", "m"}
)

_is_language = Memo(lambda label: bool(label) and label.lower() not in NEUTRAL, 1000)


def language_runs(languages):
    """Give (start, end, language) for each run of words in one language.

    `languages` has each word's label. Neutral words, such as entities and symbols, end no run.
    """
    cdef list runs = []
    cdef Py_ssize_t place = 0, start = 0, end = 0
    current = None
    for language in languages:
        if language is current or _is_language[language]:
            if language != current:
                if current is not None:
                    runs.append((start, end, current))
                start, current = place, language
            end = place + 1
        place += 1
    return runs if current is None else [*runs, (start, end, current)]


def code_mixing_index(languages):
    """The percentage of words outside the main language, not counting entities and symbols.

    This is the index of Das and Gambäck (2014): 0 for one language, 50 for two in equal parts.
    `languages` has each word's label.
    """
    counts = Counter([label for label in languages if _is_language[label]])
    return 100 * (1 - max(counts.values()) / counts.total()) if counts else 0.0
