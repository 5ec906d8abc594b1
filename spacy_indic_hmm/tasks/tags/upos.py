"""From a model's tags to UD's: learned where the corpus has both, else by the tagset's rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import product
from typing import Any

from spacy_indic_hmm.corpus.tagsets import UPOS, check_tagset, possible_upos, to_upos
from spacy_indic_hmm.corpus.tagsets.context import Role, in_context, needs_context, role_of
from spacy_indic_hmm.corpus.tagsets.tables import FOREIGN_TAGS, PUNCTUATION_TAGS
from spacy_indic_hmm.corpus.tagsets.words import is_punctuation
from spacy_indic_hmm.estimators.hashing.keys import hash_text
from spacy_indic_hmm.estimators.hashing.word_memo import WordMemo
from spacy_indic_hmm.estimators.labeller import Marks
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks.ruled import Punctuation
from spacy_indic_hmm.text.keys import TextKeys
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.trellis.paths import Paths

Context = tuple[Role, Role]
"""The roles of the words before and after a word."""

CONTEXTS = list(product(Role, Role))
BY_WORD, BY_CONTEXT = -1, -2
"""What `WordMemo.map` takes for a tag whose UPOS depends on the word, or also on its neighbours."""
_LEAST_LEAD = 3
"""A context gets its own UPOS only if that beats the word's usual one by this many tokens."""

_UNLISTED_KINDS = ("mention", "email", "url", "number")

UPOS_NAMES = (*UPOS, None)
"""The values that the numbers from `UposMap.numbers` stand for."""


class UposMap:
    """Maps a model's `tags` to UPOS.

    `usual` maps a tag to its learned UPOS. Other tags follow the rules of `tagset`, if the tagset
    is known. `exceptions` maps a tag and then a word to a UPOS. The word is folded by the text
    `keys` and hashed, and may be followed by a `Context`, to which the exception is then limited.
    """

    def __init__(
        self,
        tags: Sequence[str],
        keys: TextKeys,
        tagset: str | None,
        usual: Mapping[str, str],
        exceptions: Mapping[str, Mapping[str, str]],
    ) -> None:
        self.tags, self._keys, self._fold, self.tagset = tuple(tags), keys, keys.fold, tagset
        self._usual, self._exceptions = dict(usual), {t: dict(e) for t, e in exceptions.items()}
        if tagset is not None:
            check_tagset(tagset)
        learned = {*usual.values(), *(u for words in exceptions.values() for u in words.values())}
        if not learned <= set(UPOS):
            raise ValueError("a UPOS value is not valid")

    @classmethod
    def learn(
        cls,
        tags: Counter[str],
        keys: TextKeys,
        tagset: str | None,
        evidence: Sequence[Sequence[tuple[str, str, str | None]]],
        base: "UposMap | None",
    ) -> "UposMap":
        """Learn a map from `evidence`, which is sentences of (word, tag, UPOS or None).

        `tags` counts each tag over all tokens: a tag whose tokens mostly lack a UPOS keeps the rule
        of `tagset`. `keys` are the model's text keys. `base` is the map of a tagger that is being
        adapted, whose tags keep their usual UPOS.
        """
        triples = Counter((w, tag, upos) for row in evidence for w, tag, upos in row if upos)
        by_tag = _tally(((tag, upos), n) for (_, tag, upos), n in triples.items())
        usual = {
            tag: _commonest(counts)
            for tag, counts in by_tag.items()
            if 2 * counts.total() >= tags[tag] or not (tagset and possible_upos(tag, tagset))
        }
        if base:
            usual = {t: upos for t, upos in usual.items() if not base.possible(t)} | base._usual
        result = cls(list(tags), keys, tagset, usual, base._exceptions if base else {})
        by_word = _tally((((keys.fold(w), tag), upos), n) for (w, tag, upos), n in triples.items())
        for (word, tag), counts in by_word.items():
            upos = _commonest(counts)
            outvotes = counts[upos] > counts[result.of_word(tag, word) or ""]
            if outvotes and kind(word) not in _UNLISTED_KINDS:
                result._exceptions.setdefault(tag, {})[result._word_key(word)] = upos
        result._learn_contexts(
            evidence, {key for key, counts in by_word.items() if len(counts) > 1}
        )
        return result

    def _learn_contexts(
        self, evidence: Sequence[Sequence[tuple[str, str, str | None]]], ambiguous: set[Any]
    ) -> None:
        """Add exceptions by context for `ambiguous`: (folded word, tag) pairs with several UPOS."""
        role = cache(self._role)
        fold, seen = Memo(self._fold), Counter[Any]()
        for row in evidence if ambiguous else ():
            roles = [Role.OTHER, *(role(word, tag) for word, tag, _ in row), Role.OTHER]
            for (word, tag, upos), *context in zip(row, roles, roles[2:], strict=False):
                if upos and (fold[word], tag) in ambiguous:
                    seen[(fold[word], tag, tuple(context)), upos] += 1
        for (word, tag, context), counts in _tally(seen.items()).items():
            lead = counts[_commonest(counts)] - counts[self.of_word(tag, word) or ""]
            if lead >= _LEAST_LEAD and kind(word) not in _UNLISTED_KINDS:
                key = self._word_key(word, context)
                self._exceptions.setdefault(tag, {})[key] = _commonest(counts)

    def with_marks(self, marks: Marks) -> "UposMap":
        """Give a copy in which the punctuation `marks` are PUNCT even with tags meant for words."""
        result = UposMap(self.tags, self._keys, self.tagset, self._usual, self._exceptions)
        for mark, tags in marks.items():
            for tag in tags:
                result._exceptions.setdefault(tag, {})[self._word_key(mark)] = "PUNCT"
        return result

    @property
    def is_known(self) -> bool:
        return bool(self.tagset or self._usual)

    def to_json(self) -> dict[str, Any]:
        return {"tagset": self.tagset, "usual": self._usual, "exceptions": self._exceptions}

    def numbers(self, sentences: list[list[str]], tags: Paths) -> Paths:
        """Give each token's UPOS as an index into `UPOS_NAMES`.

        `tags` has a number for each word of `sentences`, which is an index into `self.tags`. The
        next two numbers stand for a word in an unknown script and for punctuation.
        """
        return self._memo.map(sentences, tags, self._fixed, self._roles, len(Role))

    def of_all_tags(self, word: str) -> list[set[str | None]]:
        """Give, for each of the model's tags, every UPOS that `word` may get with that tag."""
        return self._all_tags[word]

    @cached_property
    def _all_tags(self) -> Memo[str, list[set[str | None]]]:
        pairs = zip(self.tags, self._fixed, strict=False)
        contexts = {tag: CONTEXTS if how == BY_CONTEXT else CONTEXTS[:1] for tag, how in pairs}
        return Memo(
            lambda word: [
                {self._of_token(t, word, c) for c in some} for t, some in contexts.items()
            ],
            size=4_000,
        )

    @cached_property
    def _memo(self) -> WordMemo:
        return WordMemo(self._number)

    @cached_property
    def _roles(self) -> WordMemo:
        tags = dict(enumerate(self.tags))
        return WordMemo(lambda word, n: self._role(word, tags[n]) if n in tags else Role.OTHER)

    @cached_property
    def _fixed(self) -> tuple[int, ...]:
        """For each tag, the index of its UPOS, or `BY_WORD` or `BY_CONTEXT` if that varies."""
        ruled = [UPOS_NAMES.index(upos if self.is_known else None) for upos in ("X", "PUNCT")]
        return (*map(self._fixed_for, self.tags), *ruled)

    def _fixed_for(self, tag: str) -> int:
        if self._is_ruled(tag) or any(" " in key for key in self._exceptions.get(tag, ())):
            return BY_CONTEXT
        return BY_WORD if len(self.possible(tag)) > 1 else UPOS_NAMES.index(self.of_word(tag, ""))

    def _role(self, word: str, tag: str) -> Role:
        return role_of(word, self.of_word(tag, word))

    def _is_ruled(self, tag: str) -> bool:
        """Whether the tagset's rules look at this tag's context, and no usual UPOS was learned."""
        return bool(self.tagset and tag not in self._usual and needs_context(tag, self.tagset))

    def _number(self, word: str, label: int) -> int:
        context, number = divmod(label, len(self._fixed))
        usual = self._by_tag_alone.get(tag := self.tags[number])
        if usual and self._fold.is_plain(word) and hash_text(word) not in self._excepted:
            return UPOS_NAMES.index(usual)  # As for nearly every new word.
        return UPOS_NAMES.index(self._of_token(tag, word, CONTEXTS[context]))

    @cached_property
    def _by_tag_alone(self) -> dict[str, str]:
        """The UPOS of each tag for which the word matters only if it is an exception."""
        ruled = {t: possible_upos(t, self.tagset) for t in self.tags} if self.tagset else {}
        sure = {t: min(x) for t, x in ruled.items() if len(x) == 1 and not self._is_ruled(t)}
        return sure | self._usual

    @cached_property
    def _excepted(self) -> frozenset[int]:
        """The hashes of the words that have an exception under any tag."""
        keys = (key for own in self._exceptions.values() for key in own)
        return frozenset(int(key.partition(" ")[0], 16) for key in keys)

    def _of_token(self, tag: str, word: str, context: Context) -> str | None:
        if not self._fold.is_plain(word) and is_punctuation(word) and "PUNCT" in self.possible(tag):
            return "PUNCT"
        if own := self._exceptions.get(tag):
            key = self._word_key(word)
            if learned := own.get(f"{key} {context[0]:d} {context[1]:d}") or own.get(key):
                return learned
        if self._is_ruled(tag):
            return in_context(word, tag, self.tagset or "", *context)
        return self._usual.get(tag) or self.of_word(tag, word)

    def of_word(self, tag: str, word: str) -> str | None:
        """Give the UPOS of `word` when it has `tag`, ignoring context, or None if it is unknown."""
        exceptions = self._exceptions.get(tag)
        learned = (exceptions and exceptions.get(self._word_key(word))) or self._usual.get(tag)
        if learned or not self.tagset:
            return learned
        # A tag outside the tagset, such as a typo in the corpus, is UD's "other".
        return to_upos(word, tag, self.tagset) or "X"

    def possible(self, tag: str) -> set[str]:
        """Give the UPOS values that `tag` can map to, over all words."""
        learned = set(self._exceptions.get(tag, {}).values())
        if tag in self._usual:
            return learned | {self._usual[tag]}
        return learned | (possible_upos(tag, self.tagset) if self.tagset else set())

    def tags_for(self, upos: str) -> list[str]:
        """Give the tags that usually mean `upos` or, if there are none, all that can mean it."""
        usual = [tag for tag in self.tags if self.of_word(tag, "") == upos]
        return usual or [tag for tag in self.tags if upos in self.possible(tag)]

    def foreign_tag(self) -> str:
        """Give the tagset's equivalent of UD's X, which the model need not have learned."""
        if self.tagset == "icon" and "G_X" in self.tags:
            return "G_X"
        if self.tagset:
            return FOREIGN_TAGS.get(self.tagset, "X")
        return next(iter(self.tags_for("X")), "X")

    def punctuation(self) -> Punctuation | None:
        """The tags for punctuation, unless nothing is known of what the tags mean."""
        if not self.is_known:
            return None
        usual = [tag for tag in self.tags if self.of_word(tag, "") == "PUNCT"]
        possible = [tag for tag in self.tags if self.of_word(tag, ".") == "PUNCT"]
        fallback = PUNCTUATION_TAGS.get(self.tagset or "", "PUNCT")
        marks = Punctuation(usual, {*usual, *possible}, fallback)
        # Penn has a tag for the apostrophe of "the boys' school".
        return marks._replace(also_words=marks.also_words + "'’") if "POS" in self.tags else marks

    def _word_key(self, word: str, context: Sequence[int] = ()) -> str:
        key = f"{hash_text(self._fold(word)):x}"
        return " ".join([key, *map(str, context)]) if context else key


def _tally(pairs: Iterable[tuple[tuple[Any, str], int]]) -> dict[Any, Counter[str]]:
    tallies: dict[Any, Counter[str]] = defaultdict(Counter)
    for (key, upos), count in pairs:
        tallies[key][upos] += count
    return tallies


def _commonest(counts: Counter[str]) -> str:
    return counts.most_common(1)[0][0]
