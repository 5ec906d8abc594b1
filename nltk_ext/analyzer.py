"""Search terms that are the same for all forms of a word, in either script."""

from collections.abc import Collection
from functools import cached_property
from itertools import chain
from typing import Any

from spacy_indic_hmm import tasks
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.options import choose
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.model import Model, bundled, transliteration
from spacy_indic_hmm.model.sharing import load_shared
from spacy_indic_hmm.spelling.letters import has_native, plain_native
from spacy_indic_hmm.spelling.pair_files import Pairs, read_spellings
from spacy_indic_hmm.text.keys import LATEST
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.norms import is_stop_word
from spacy_indic_hmm.text.tokens import tokenize

_MOST_TYPES = 200_000


class Analyzer:
    """A function from a text to its search terms: lemmas in the native script, spelt one way.

    `lang` names a bundled model, such as "hi". `stop_words` is True to leave out function words,
    False to keep all words, or else the words to leave out. `lexicon` has spellings that must be
    used, as in `Transliterator.with_lexicon`. A pickle holds these arguments, and no model.
    """

    def __init__(
        self, lang: str, *, stop_words: bool | Collection[str] = True, lexicon: Pairs | None = None
    ) -> None:
        self.lang = bundled.BY_THREE_LETTERS.get(lang, lang).replace("_en", "")
        choose("lang", self.lang, bundled.names())
        if isinstance(stop_words, str) or not isinstance(stop_words, bool | Collection):
            raise IndicHmmError("stop_words is True, False or a list of words.")
        self.stop_words = stop_words if isinstance(stop_words, bool) else sorted(stop_words)
        self.lexicon = read_spellings(lexicon) if lexicon else {}

    def __call__(self, text: str) -> list[str]:
        """Give the terms of `text`, in order and with repeats."""
        lines = transliteration.checked_text(text).splitlines()
        sentences = [tokenize(line)[0] for line in lines]
        if self.stop_words is True:
            sentences = list(map(self._without_english_stop_words, sentences))
        words = chain.from_iterable(self._transliterator.to_native(sentences))
        return list(filter(None, map(self._term_of.__getitem__, words)))

    def _without_english_stop_words(self, tokens: list[str]) -> list[str]:
        """Context must show a word to be English, since "do" and "so" are Hindi words too."""
        if not any(map(_is_english_stop_word.__getitem__, tokens)):
            return tokens
        pairs = zip(tokens, self._transliterator.respeller.english.find([tokens])[0], strict=True)
        return [x for x, is_english in pairs if not (is_english and _is_english_stop_word[x])]

    def _term(self, word: str) -> str:
        """Give the term for `word`, or "" if it has none."""
        if kind(word) == "url" or not any(map(str.isalnum, word)):
            return ""
        term = self._lemma(word)
        is_stop = self.stop_words is True and any(
            is_stop_word(self.lang.partition("_")[0], x) for x in (word, term) if has_native(x)
        )
        return "" if is_stop or term in self._unwanted else term

    def _lemma(self, word: str) -> str:
        """A query has no context, so no word gets any: it then has the same term everywhere."""
        if self._lemmatizer and has_native(word):
            self._lemmatizer.predict(batch := tasks.Batch([[plain_native(word)]]))
            word = batch.rows("lemmas")[0][0] or word
        return LATEST.fold(word)

    @cached_property
    def _term_of(self) -> Memo[str, str]:
        return Memo(self._term, _MOST_TYPES)

    @cached_property
    def _unwanted(self) -> set[str]:
        words = [[x] for x in self.stop_words] if isinstance(self.stop_words, list) else []
        return {self._lemma(word) for [word] in self._transliterator.to_native(words)}

    @cached_property
    def _transliterator(self) -> tasks.Transliterator:
        return transliteration.opened(self.lexicon, False, self.lang)

    @cached_property
    def _lemmatizer(self) -> Model | None:
        return load_shared(self.lang).predicting("lemmas")

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __repr__(self) -> str:
        return f"Analyzer({self.lang!r})"


_is_english_stop_word: Memo[str, bool] = Memo(lambda word: is_stop_word("en", word))
