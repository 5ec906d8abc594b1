"""From a model's tags to UD's: learned where the corpus has both, else by the tagset's rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from spacy_indic_hmm.corpus.sentence import Labels
from spacy_indic_hmm.corpus.tagsets import UPOS, check_tagset, possible_upos, to_upos
from spacy_indic_hmm.estimators.keys import hash_text
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.kinds import kind

Evidence = Counter[tuple[str, str, str]]
"""Counts of (word, tag, UPOS)."""

_UNLISTED_KINDS = ("mention", "email", "url", "number")
_MEMO_WORDS = 400_000
"""Shared out among the tags."""


class UposMap:
    def __init__(
        self,
        tags: Sequence[str],
        tagset: str | None,
        usual: Mapping[str, str],
        exceptions: Mapping[str, Mapping[str, str]],
    ) -> None:
        """`usual` is by tag, and `exceptions` by tag and then by the word's hashed key."""
        self.tags, self.tagset = tuple(tags), tagset
        self._usual, self._exceptions = dict(usual), {t: dict(e) for t, e in exceptions.items()}
        if tagset is not None:
            check_tagset(tagset)
        learned = {*usual.values(), *(u for words in exceptions.values() for u in words.values())}
        if not learned <= set(UPOS):
            raise ValueError("a UPOS value is not valid")
        size = min(_MEMO_WORDS // len(self.tags), 20_000)
        self._memos = {tag: Memo(partial(self.of_word, tag), size) for tag in self.tags}

    @classmethod
    def learn(
        cls, tags: Counter[str], tagset: str | None, evidence: Evidence, base: "UposMap | None"
    ) -> "UposMap":
        """`tags` counts all tokens. A tag that mostly lacks a UPOS stays with the tagset's rule."""
        by_tag = _tally(((tag, upos), n) for (_, tag, upos), n in evidence.items())
        usual = {
            tag: _commonest(counts)
            for tag, counts in by_tag.items()
            if 2 * counts.total() >= tags[tag] or not (tagset and possible_upos(tag, tagset))
        }
        if base:
            usual = {t: upos for t, upos in usual.items() if not base.possible(t)} | base._usual
        result = cls(list(tags), tagset, usual, base._exceptions if base else {})
        by_word = _tally((((fold(w), tag), upos), n) for (w, tag, upos), n in evidence.items())
        for (word, tag), counts in by_word.items():
            upos = _commonest(counts)
            outvotes = counts[upos] > counts[result.of_word(tag, word) or ""]
            if outvotes and kind(word) not in _UNLISTED_KINDS:
                result._exceptions.setdefault(tag, {})[_word_key(word)] = upos
        return result

    @property
    def is_known(self) -> bool:
        return bool(self.tagset or self._usual)

    def to_json(self) -> dict[str, Any]:
        return {"tagset": self.tagset, "usual": self._usual, "exceptions": self._exceptions}

    def __call__(self, words: Iterable[str], tags: Iterable[str]) -> Labels:
        """Map tags that the model gave."""
        fixed, memos = self._fixed, self._memos
        return [fixed[tag] or memos[tag][word] for word, tag in zip(words, tags, strict=True)]

    @cached_property
    def _fixed(self) -> dict[str, str | None]:
        """Each tag's UPOS, or None if that depends on the word."""
        return {t: self.of_word(t, "") if len(self.possible(t)) < 2 else None for t in self.tags}

    def of_word(self, tag: str, word: str) -> str | None:
        exceptions = self._exceptions.get(tag)
        learned = (exceptions and exceptions.get(_word_key(word))) or self._usual.get(tag)
        if learned or not self.tagset:
            return learned
        # A stray tag, such as a slip in the corpus, is UD's "other".
        return to_upos(word, tag, self.tagset) or "X"

    def possible(self, tag: str) -> set[str]:
        learned = set(self._exceptions.get(tag, {}).values())
        if tag in self._usual:
            return learned | {self._usual[tag]}
        return learned | (possible_upos(tag, self.tagset) if self.tagset else set())

    def tags_for(self, upos: str) -> list[str]:
        """The tags that usually mean this UPOS or, failing those, all that can."""
        usual = [tag for tag in self.tags if self.of_word(tag, "") == upos]
        return usual or [tag for tag in self.tags if upos in self.possible(tag)]


def _word_key(word: str) -> str:
    return f"{hash_text(fold(word)):x}"


def _tally(pairs: Iterable[tuple[tuple[Any, str], int]]) -> dict[Any, Counter[str]]:
    tallies: dict[Any, Counter[str]] = defaultdict(Counter)
    for (key, upos), count in pairs:
        tallies[key][upos] += count
    return tallies


def _commonest(counts: Counter[str]) -> str:
    return counts.most_common(1)[0][0]
