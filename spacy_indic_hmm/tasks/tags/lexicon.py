"""A user's own words and phrases, whose tags the decoder must keep to."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import chain

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.hashing.word_memo import WordMemo
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks.tags.matching import Trie
from spacy_indic_hmm.text.declension import declined, unchanged_part
from spacy_indic_hmm.text.keys import TextKeys
from spacy_indic_hmm.text.tokens import tokenize
from spacy_indic_hmm.text.variants import clean

Rule = tuple[bytes, str | None]
"""A mask of the tags that a listed word may take, and its UPOS if the list gave a UPOS.

The entity recognizer keeps the entity type in the second item, and uses no mask.
"""

MAX_ENTRY_WORDS = 20
LANGUAGE = "lexicon_language"
"""The key, in a task's options and in its file, for the `language` of its word list."""
_NAME_TAGS = ("PROPN", "NNP")
_SHORTEST_NAME = 3
"""A shorter name with an ending is too often another word."""


class Lexicon:
    """A word list. `entries` maps a phrase to one tag for all its words, or one for each.

    Tags are parted by spaces, and `rule_of` turns a tag into a `Rule`. With `whole_labels`, an
    entry has just one label, which may have spaces.

    A listed word matches its own spelling in any case or Unicode form. It also matches other
    spellings that have the same spelling key in `keys`, unless `is_word` says that the spelling is
    a word in its own right: Kia does not match kiya. A listed name in the script of `language`
    also matches its forms with that language's case endings.
    """

    def __init__(
        self,
        entries: Mapping[str, str],
        keys: TextKeys,
        rule_of: Callable[[str], Rule],
        is_word: Callable[[str], bool],
        *,
        whole_labels: bool = False,
        language: str | None = None,
    ) -> None:
        self.language = language
        self.entries, self._keys, self._is_word = dict(entries), keys, is_word
        self._numbers: dict[str, int] = {}
        self._by_key: dict[str, int] = {}
        number, rules, listed = Memo(self._add), Memo(rule_of), {}
        for phrase, tags in self.entries.items():
            for pieces in _forms(_pieces(phrase, tags, whole_labels)):
                words = tuple([number[word] for word, _ in pieces])
                listed[words] = tuple([rules[tag] for _, tag in pieces])
        self._by_start: dict[str, list[str]] = defaultdict(list)
        for phrase, label in self.entries.items() if language else ():
            name = clean(phrase.split()[-1])
            is_name = whole_labels or label.upper().endswith(_NAME_TAGS)
            if is_name and not name.isascii() and len(name) >= _SHORTEST_NAME:
                self._by_start[unchanged_part(name)].append(name)
        self._trie = Trie(listed, len(self._numbers), WordMemo(self._find))

    def _add(self, word: str) -> int:
        number = self._numbers.setdefault(self._keys.fold(word), len(self._numbers))
        self._by_key.setdefault(self._keys.normalize(word), number)
        return number

    def _find(self, word: str, _: int) -> int:
        if (folded := self._keys.fold(word)) in self._numbers:
            return self._numbers[folded]
        number = self._by_key.get(self._keys.respell(folded), -1)
        if number >= 0 and not self._is_word(word):
            return number
        return self._find_declined(clean(word)) if self._by_start else -1

    def _find_declined(self, word: str) -> int:
        """Give the number of the longest listed name of which `word` is a form, or -1."""
        for cut in reversed(range(len(word))):
            for name in self._by_start.get(word[:cut], ()):
                forms = chain.from_iterable(declined(name, self.language or "").values())
                if word in map(clean, forms):
                    return self._numbers.get(self._keys.fold(name), -1)
        return -1

    def constraints(self, sentences: list[list[str]]) -> dict[int, bytes]:
        """Map the index of each matched token of `sentences` to the mask of its allowed tags."""
        return self._trie.match(sentences, 0)

    def upos(self, sentences: list[list[str]]) -> dict[int, str | None]:
        """Map the index of each matched token of `sentences` to its listed UPOS, or to None."""
        return self._trie.match(sentences, 1)

    def spans(self, sentences: list[list[str]]) -> list[tuple[int, int, str]]:
        """Give (start, end, label) for each match in `sentences`, counting through all tokens.

        The label is the second item in the `Rule` of the match's first word.
        """
        return [(x, x + len(rules), rules[0][1]) for x, rules in self._trie.find_all(sentences)]


def saved(lexicon: Lexicon | None) -> dict[str, object]:
    """Give what a task's file holds of its `lexicon`."""
    if not lexicon:
        return {"lexicon": {}}
    return {"lexicon": lexicon.entries, LANGUAGE: lexicon.language}


def _forms(pieces: list[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
    """Yield an entry as written, and tokenized: "Lay's (India)" must match tokenized text too."""
    yield pieces
    if all(word.isidentifier() for word, _ in pieces):
        return
    if tokens := [(token, tag) for word, tag in pieces for token in tokenize(word)[0]]:
        yield tokens


def _pieces(phrase: object, tags: object, is_whole: bool) -> list[tuple[str, str]]:
    if isinstance(phrase, str) and isinstance(tags, str):
        words, labels = phrase.split(), [tags] if is_whole else tags.split()
        if 0 < len(words) <= MAX_ENTRY_WORDS and len(labels) in (1, len(words)):
            return list(zip(words, labels * (len(words) // len(labels)), strict=True))
    raise IndicHmmError(
        f"The word list's entry {phrase!r:.60}: {tags!r:.60} must be 1 to {MAX_ENTRY_WORDS} "
        "words, with one tag for all or one for each."
    )
