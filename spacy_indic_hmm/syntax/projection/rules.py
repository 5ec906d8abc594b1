"""Rules that choose heads from tags, for a head-final language annotated in UD's style."""

from collections.abc import Collection, Sequence

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.syntax.alignment import function_words as closed
from spacy_indic_hmm.syntax.trees import NOMINALS, is_punctuation
from spacy_indic_hmm.text.folding import fold

ENCLITICS = frozenset({"ADP", "AUX", "PART"})
"""The classes of words that follow their host, the word that they belong to."""
NEVER_HEADS = ENCLITICS | {"PUNCT", "CCONJ", "SCONJ"}

_MODIFIERS = frozenset({"ADJ", "DET", "NUM"})
_COPULAS = frozenset({"है", "हैं", "हूं", "था", "थे", "थी", "थीं"})
_NEGATIONS = frozenset({"नहीं", "न", "मत"})
_NOT_FINITE = ("ने", "ना", "कर", "के")


def word_classes(sentence: Sentence) -> list[str]:
    """Give a UPOS tag for each word of `sentence`, adjusted for these rules.

    Punctuation is always PUNCT, negations ADV and copulas AUX. Any other word without a UPOS tag is
    AUX or ADP if it is in Hindi's lists of function words, and otherwise X.
    """
    upos = sentence.upos or [None] * len(sentence.words)
    return [_word_class(fold(word), tag) for word, tag in zip(sentence.words, upos, strict=True)]


def _word_class(word: str, upos: str | None) -> str:
    if is_punctuation(word):
        return "PUNCT"
    if word in _NEGATIONS:
        return "ADV"
    if word in _COPULAS or (not upos and word in closed.AUXILIARIES):
        return "AUX"
    return upos or ("ADP" if word in closed.POSTPOSITIONS else "X")


def hosts(classes: Sequence[str]) -> dict[int, int]:
    """Map each postposition, auxiliary and particle to the nearest content word before it.

    `classes` comes from `word_classes`, and positions count from 0. As in UD, the later words of a
    compound postposition such as के लिए attach to its first word.
    """
    found, host = {}, None
    for word, kind in enumerate(classes):
        if kind == "ADP" and word and classes[word - 1] == "ADP":
            found[word] = next(i for i in range(word) if set(classes[i:word]) == {"ADP"})
        elif kind in ENCLITICS and host is not None:
            found[word] = host
        elif kind not in NEVER_HEADS and (kind != "ADV" or host is None):
            host = word
    return found


def rule_heads(sentence: Sentence) -> list[int | None]:
    """Propose a head for each word of `sentence`: counted from 1, 0 for the root, or None.

    None means that no rule applies. The proposals need not form a tree.
    """
    words, classes = [fold(word) for word in sentence.words], word_classes(sentence)
    attached = hosts(classes)
    predicates = {word for word, kind in enumerate(classes) if kind == "VERB"}
    predicates |= {host for word, host in attached.items() if classes[word] == "AUX"}
    finite = sorted(word for word in predicates if not words[word].endswith(_NOT_FINITE))
    nominals = {word for word, kind in enumerate(classes) if kind in NOMINALS}

    def head(word: int) -> int | None:
        kind = classes[word]
        if word in attached:
            return attached[word]
        if word in finite:
            return max((other for other in finite if other < word), default=-1)
        if kind != "PUNCT" and _modifies_a_noun(word, words, classes):
            return _next(word, nominals)
        return _next(word, predicates)

    return [None if (found := head(word)) is None else found + 1 for word in range(len(words))]


def _modifies_a_noun(word: int, words: Sequence[str], classes: Sequence[str]) -> bool:
    following = [*classes[word + 1 : word + 3], "PUNCT", "PUNCT"]
    if following[0] == "ADP":
        return words[word + 1] in closed.GENITIVES and following[1] != "ADP"
    if classes[word] in _MODIFIERS | {"CCONJ"}:
        return following[0] in NOMINALS | _MODIFIERS
    return classes[word] in NOMINALS - {"PRON"} and following[0] in NOMINALS - {"PRON"}


def _next(word: int, among: Collection[int]) -> int | None:
    return min((other for other in among if other > word), default=None)
