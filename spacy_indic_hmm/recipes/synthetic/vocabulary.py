"""What the treebanks say about each word, for bringing other corpora into line with them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate
from random import Random

from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.recipes.synthetic.languages import HINDI, Language
from spacy_indic_hmm.recipes.tokens import Token, choices, one_of
from spacy_indic_hmm.text.folding import fold

_CLOSED = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"})
_LEAST_COUNT = 5
_LEAST_SHARE = 0.03
_COMMON_SHARE = 0.15
_SHORTEST_LOAN = 4


class TagCounts:
    """Counts each word's UD tags, by language label, in the examples that it is given with `add`.

    `language` is the Indian language that the text mixes with English.
    """

    def __init__(self, language: Language = HINDI) -> None:
        self.language = language
        self._counts: dict[tuple[str | None, str], Counter[str]] = defaultdict(Counter)
        self._english: dict[str, tuple[list[str], list[float]]] = {}

    def add(self, examples: Iterable[list[Token]]) -> None:
        """Add the words and UD tags of `examples` to the counts. Every tag of a choice counts."""
        seen = Counter((t.lang, t.word, t.upos) for example in examples for t in example)
        for (lang, word, upos), count in seen.items():
            self._counts[lang, fold(word)].update(dict.fromkeys(sorted(choices(upos)), count))
        self._english.clear()

    def harmonise(self, example: list[Token], _: Random) -> list[Token]:
        """Narrow each choice of UD tags in `example` to the tags that the word usually has."""
        return [token._replace(upos=self._harmonised(token)) for token in example]

    def _harmonised(self, token: Token) -> Gold:
        """Narrow a choice of tags to the word's usual ones. A single tag is never overruled."""
        counts, given = self._counts.get((token.lang, fold(token.word))), choices(token.upos)
        if not counts or counts.total() < _LEAST_COUNT or token.lang in ("univ", "ne"):
            return token.upos
        usual = {upos for upos, n in counts.items() if n >= _LEAST_SHARE * counts.total()}
        return one_of(usual & given or given)

    def doubt_languages(self, example: list[Token], _: Random) -> list[Token]:
        """Drop unreliable language labels from `example`, which a machine labelled.

        Such labels are unreliable for names, and for spellings that both languages share. A short
        function word, such as "to" or "or", takes the language that surrounds it.
        """
        safe = [None if self._is_doubtful(token) else token.lang for token in example]
        mended = []
        for token, lang, before, after in zip(
            example, safe, [None, *safe], [*safe[1:], None], strict=False
        ):
            if not lang and before == after and self._is_function_word(token.word, before):
                lang = before
            mended.append(token._replace(lang=lang))
        return mended

    def _is_function_word(self, word: str, lang: str | None) -> bool:
        english = self._counts.get(("en", fold(word)))
        is_content = english and english.most_common(1)[0][0] not in _CLOSED
        return len(word) < _SHORTEST_LOAN and not is_content and (lang, fold(word)) in self._counts

    def _is_doubtful(self, token: Token) -> bool:
        if token.lang not in (self.language.code, "en"):
            return False
        native, english, name = self._uses(token.word)
        own, other = (english, native) if token.lang == "en" else (native, english)
        return other > _LEAST_SHARE * own or name > own or (len(token.word) < 3 and not own)

    def doubt_names(self, example: list[Token]) -> list[Token]:
        """Drop the language label `ne` (name) from words of `example` that are also common words.

        Treebanks call the words of titles proper nouns, but "army" is English all the same.
        """
        return [
            t._replace(lang=None) if t.lang == "ne" and self._is_common(t.word) else t
            for t in example
        ]

    def _is_common(self, word: str) -> bool:
        common, name = self._common_and_name_uses(word)
        return common > _COMMON_SHARE * name

    def is_everyday(self, word: str) -> bool:
        """Whether `word`, a listed name, is better known as a common word: "coach", "asha"."""
        common, name = self._common_and_name_uses(word)
        return common > max(name, _LEAST_COUNT)

    def is_only_name(self, word: str) -> bool:
        """Whether `word` has been counted at most once as a common word of either language."""
        return self._common_and_name_uses(word)[0] < 2

    def _common_and_name_uses(self, word: str) -> tuple[int, int]:
        native, english, name = self._uses(word)
        return native + english, name

    def _uses(self, word: str) -> list[int]:
        found = (self._counts.get((lang, fold(word))) for lang in (self.language.code, "en", "ne"))
        return [counts.total() if counts else 0 for counts in found]

    def is_loan(self, token: Token) -> bool:
        """Whether `token` is a native noun or adjective that reads as English once respelt.

        Examples are "party" and "post".
        """
        if token.upos not in ("NOUN", "ADJ") or len(token.word) < _SHORTEST_LOAN:
            return False
        return token.lang == self.language.code and ("en", fold(token.word)) in self._counts

    def may_be_english(self, token: Token) -> bool:
        """Whether the word of `token` has been counted in English with the same UD tag."""
        counts = self._counts.get(("en", fold(token.word)), ())
        return any(upos in counts for upos in choices(token.upos))

    def english(self, upos: str, random: Random) -> str | None:
        """Draw, with `random`, an English word that often has the tag `upos`, if there is one.

        Rare words are drawn more often than their frequency alone would warrant.
        """
        if upos not in self._english:
            weights = {
                word: counts[upos] ** 0.75
                for (lang, word), counts in self._counts.items()
                if lang == "en" and word.isalpha() and counts[upos] > counts.total() / 3
            }
            self._english[upos] = list(weights), list(accumulate(weights.values()))
        words, totals = self._english[upos]
        return random.choices(words, cum_weights=totals)[0] if words else None
