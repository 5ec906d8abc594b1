"""A user's own words and phrases, whose tags the decoder must keep to."""

from collections.abc import Callable, Mapping

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks.matching import Node, match
from spacy_indic_hmm.text.spelling import normalize

Rule = tuple[bytes, str | None]
"""The tags that a listed word may take, and its UPOS if that is what the list gave."""

MAX_ENTRY_WORDS = 20


class WordList:
    def __init__(self, entries: Mapping[str, str], rule_of: Callable[[str], Rule]) -> None:
        """An entry has one tag for all its words, or one for each, parted by spaces."""
        self.entries = dict(entries)
        self._keys = Memo(normalize)
        self._tops: dict[str, Node] = {}
        rules = Memo(rule_of)
        for phrase, tags in self.entries.items():
            pieces = _pieces(phrase, tags)
            self._add([(word, rules[tag]) for word, tag in pieces])
            # Text arrives tokenized, so "Lay's (India)" must also match in that form.
            if not all(word.isidentifier() for word, _ in pieces):
                self._add([(t, rules[tag]) for word, tag in pieces for t in _tokens(word)])
        self._nodes: Memo[str, Node | None] = Memo(lambda word: self._tops.get(normalize(word)))

    def constraints(self, sentences: list[list[str]]) -> dict[int, bytes]:
        return match(sentences, self._nodes, 0)

    def upos(self, sentences: list[list[str]]) -> dict[int, str | None]:
        return match(sentences, self._nodes, 1)

    def _add(self, words: list[tuple[str, Rule]]) -> None:
        node, *rest = (self._top(word) for word, _ in words)
        for top in rest:
            node = node.child(top)
        node.entry = tuple(rule for _, rule in words)

    def _top(self, word: str) -> Node:
        return self._tops.setdefault(self._keys[word], Node(len(self._tops)))


def _tokens(word: str) -> list[str]:
    from spacy_indic_hmm.text.tokens import tokenize

    return tokenize(word)[0]


def _pieces(phrase: object, tags: object) -> list[tuple[str, str]]:
    if isinstance(phrase, str) and isinstance(tags, str):
        words, labels = phrase.split(), tags.split()
        if 0 < len(words) <= MAX_ENTRY_WORDS and len(labels) in (1, len(words)):
            return list(zip(words, labels * (len(words) // len(labels)), strict=True))
    raise IndicHmmError(
        f"The word list's entry {phrase!r:.60}: {tags!r:.60} must be 1 to {MAX_ENTRY_WORDS} "
        "words, with one tag for all or one for each."
    )
