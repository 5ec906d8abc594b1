"""Our tokenizer and sentence splitter as a spaCy tokenizer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_indic_hmm.text.keys import normalize
from spacy_indic_hmm.text.rules import DEFAULT_RULES, TextRules
from spacy_indic_hmm.text.sentences import split_sentences
from spacy_indic_hmm.text.tokens import find_tokens

_norm = lru_cache(maxsize=50_000)(normalize)


class Tokenizer:
    """Makes a Doc with sentence starts. With `norms` it sets `token.norm_`.

    `rules` say how lines and abbreviations are read. Both are kept in the pipeline's config.
    """

    def __init__(
        self, vocab: Vocab, *, norms: bool = True, rules: TextRules = DEFAULT_RULES
    ) -> None:
        self.vocab, self.norms, self.rules = vocab, norms, rules

    def __call__(self, text: str) -> Doc:
        sentences = split_sentences(text, self.rules)
        words, spaces, places = _cover(text, [word for each in sentences for word in each.words])
        doc = Doc(self.vocab, words=words, spaces=spaces)
        if len(places) < len(words):
            for gap in set(words).difference(words[place] for place in places):
                # So that a byte order mark is passed over like any other blank.
                self.vocab[gap].is_space = True
        if words:
            starts = np.full(len(words), -1, dtype=np.int64)
            later_starts = np.cumsum([len(each.words) for each in sentences[:-1]], dtype=np.int64)
            starts[[0, *(places[start] for start in later_starts)]] = 1
            self._annotate(doc, words, starts.view(np.uint64))
        return doc

    def _annotate(self, doc: Doc, words: list[str], starts: np.ndarray) -> None:
        columns = {"SENT_START": starts}
        if self.norms:
            keys = {word: self.vocab.strings.add(_norm(word)) for word in set(words)}
            columns["NORM"] = np.array([keys[word] for word in words], dtype=np.uint64)
        values: Any = np.column_stack(list(columns.values()))
        doc.from_array(list(columns), values)

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def to_bytes(self, **_: Any) -> bytes:
        return b""

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        """Write nothing: there is no state beyond the config."""

    def from_disk(self, path: str | Path, **_: Any) -> Self:
        return self


def _cover(text: str, tokens: list[str]) -> tuple[list[str], list[bool], list[int]]:
    """Give words and spaces that spell all of the text, and each token's place among them.

    As in spaCy's own tokenizer, what lies between tokens is a word too, but for one space.
    """
    words: list[str] = []
    spaces: list[bool] = []
    places: list[int] = []
    covered = 0
    for token, (start, end) in zip(tokens, find_tokens(text, tokens), strict=True):
        if start > covered:
            words.append(text[covered:start])
            spaces.append(False)
        places.append(len(words))
        words.append(token)
        spaces.append(spaced := text[end : end + 1] == " ")
        covered = end + spaced
    if covered < len(text):
        words.append(text[covered:])
        spaces.append(False)
    return words, spaces, places


def create_tokenizer(
    norms: bool = True, line_breaks: str = "guess", abbreviations: Sequence[str] | str = ()
) -> Callable[[Language], Tokenizer]:
    """`spacy_indic_hmm.Tokenizer.v1`. With `norms`, `token.norm_` is our spelling key.

    `line_breaks` and `abbreviations` are those of `TextRules`.
    """
    rules = TextRules(line_breaks, abbreviations)

    def create(nlp: Language) -> Tokenizer:
        return Tokenizer(nlp.vocab, norms=norms, rules=rules)

    return create
