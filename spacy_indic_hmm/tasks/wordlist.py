"""A user's own words and phrases, whose tags the decoder must keep to."""

from collections.abc import Callable, Iterator, Mapping

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.word_memo import WordMemo
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks.matching import Trie
from spacy_indic_hmm.text.spelling import normalize

Rule = tuple[bytes, str | None]
"""The tags that a listed word may take, and its UPOS if that is what the list gave."""

MAX_ENTRY_WORDS = 20


class WordList:
    def __init__(self, entries: Mapping[str, str], rule_of: Callable[[str], Rule]) -> None:
        """An entry has one tag for all its words, or one for each, parted by spaces."""
        self.entries = dict(entries)
        numbers: dict[str, int] = {}
        number: Memo[str, int] = Memo(
            lambda word: numbers.setdefault(normalize(word), len(numbers))
        )
        rules, listed = Memo(rule_of), {}
        for phrase, tags in self.entries.items():
            for pieces in _forms(_pieces(phrase, tags)):
                words = tuple([number[word] for word, _ in pieces])
                listed[words] = tuple([rules[tag] for _, tag in pieces])
        memo = WordMemo(lambda word, _: numbers.get(normalize(word), -1))
        self._trie = Trie(listed, len(numbers), memo)

    def constraints(self, sentences: list[list[str]]) -> dict[int, bytes]:
        return self._trie.match(sentences, 0)

    def upos(self, sentences: list[list[str]]) -> dict[int, str | None]:
        return self._trie.match(sentences, 1)


def _forms(pieces: list[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
    """Text arrives tokenized, so "Lay's (India)" must also match in that form."""
    yield pieces
    if all(word.isidentifier() for word, _ in pieces):
        return
    if tokens := [(token, tag) for word, tag in pieces for token in _tokens(word)]:
        yield tokens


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
