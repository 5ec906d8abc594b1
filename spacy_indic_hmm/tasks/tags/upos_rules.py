"""A tagset's rules for UPOS, applied to whole columns, for tags that come without their UPOS."""

from typing import Any

from spacy_indic_hmm.corpus.tagsets import possible_upos, to_upos
from spacy_indic_hmm.corpus.tagsets.context import Role, in_context, needs_context, role_of
from spacy_indic_hmm.corpus.tagsets.tables import TO_UPOS
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.estimators.hashing.word_memo import WordMemo
from spacy_indic_hmm.tasks.tags.upos import BY_CONTEXT, BY_WORD, CONTEXTS, UPOS_NAMES


class UposRules:
    """Does what `sentence_upos` does for `tagset`, but once for each word type and tag."""

    def __init__(self, tagset: str) -> None:
        self._tagset, self._tags = tagset, tuple(TO_UPOS[tagset])
        self._numbers = {tag: number for number, tag in enumerate(self._tags)}
        self._fixed = tuple(map(self._fixed_for, self._tags))
        self._memo, self._roles = WordMemo(self._number), WordMemo(self._role)

    def __contains__(self, tag: Any) -> bool:
        """Whether `tag` belongs to the tagset, even if misspelt."""
        return bool(possible_upos(tag, self._tagset))

    def convert(self, sentences: list[list[str]], tags: Column) -> Column | None:
        """Give the UPOS of the words of `sentences`, or None if `tags` has a nonstandard tag."""
        if (paths := tags.renumbered(self._numbers)) is None:
            return None
        upos = self._memo.map(sentences, paths, self._fixed, self._roles, len(Role))
        return Column(upos, UPOS_NAMES)

    def _fixed_for(self, tag: str) -> int:
        if needs_context(tag, self._tagset):
            return BY_CONTEXT
        first, *others = TO_UPOS[self._tagset][tag].labels()
        return BY_WORD if others else UPOS_NAMES.index(first)

    def _number(self, word: str, label: int) -> int:
        context, tag = divmod(label, len(self._tags))
        return UPOS_NAMES.index(in_context(word, self._tags[tag], self._tagset, *CONTEXTS[context]))

    def _role(self, word: str, tag: int) -> Role:
        return role_of(word, to_upos(word, self._tags[tag], self._tagset))
