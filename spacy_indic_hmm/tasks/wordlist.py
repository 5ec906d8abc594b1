"""A user's own words and phrases, whose tags the decoder must keep to."""

from collections.abc import Callable, Mapping
from typing import Any

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks.matching import match
from spacy_indic_hmm.text.spelling import normalize

Rule = tuple[bytes, str | None]
"""The tags that a listed word may take, and its UPOS if that is what the list gave."""

MAX_ENTRY_WORDS = 20


class WordList:
    def __init__(self, entries: Mapping[str, str], rule_of: Callable[[str], Rule]) -> None:
        """An entry has one tag for all its words, or one for each, parted by spaces."""
        self.entries = dict(entries)
        self._keys = Memo(_key)
        self._trie: dict[str | None, Any] = {}
        rules = Memo(rule_of)
        for phrase, tags in self.entries.items():
            pieces = _pieces(phrase, tags)
            self._add([(word, rules[tag]) for word, tag in pieces])
            # Text arrives tokenized, so "Lay's (India)" must also match in that form.
            if not all(word.isidentifier() for word, _ in pieces):
                self._add([(t, rules[tag]) for word, tag in pieces for t in _tokens(word)])
        self._firsts: Memo[str, Any] = Memo(lambda word: self._trie.get(self._keys[word]))

    def constraints(self, sentences: list[list[str]]) -> dict[int, bytes]:
        return match(sentences, self._firsts, self._keys, 0)

    def upos(self, sentences: list[list[str]]) -> dict[int, str | None]:
        return match(sentences, self._firsts, self._keys, 1)

    def _add(self, words: list[tuple[str, Rule]]) -> None:
        node = self._trie
        for word, _ in words:
            node = node.setdefault(self._keys[word], {})
        node[None] = tuple(rule for _, rule in words)


def _key(word: str) -> str:
    return normalize(word) if isinstance(word, str) else ""  # The decoder names the mistake.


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
