"""Our tokenizer and sentence splitter as a spaCy tokenizer."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from spacy.attrs import IS_ALPHA, IS_STOP, NORM
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.pipeline.new_docs import new_doc
from spacy_indic_hmm.pipeline.special_cases import Case, apply_cases, checked_case
from spacy_indic_hmm.pipeline.stop_words import stop_word_test
from spacy_indic_hmm.text.keys import VERSIONS
from spacy_indic_hmm.text.norms import norm
from spacy_indic_hmm.text.rules import DEFAULT_RULES, TextRules
from spacy_indic_hmm.text.scanning import cover
from spacy_indic_hmm.text.scripts import is_alphabetic
from spacy_indic_hmm.text.sentences import split_sentences

_LACKED = ("prefix_search", "suffix_search", "infix_finditer", "token_match", "url_match")
_NORMS: dict[str, Callable[[str], str]] = {"spellings": norm, "keys": VERSIONS[1].normalize}
_FORMAT_1 = {"special_cases": {}, "norms": "keys"}
"""The state for a tokenizer saved before 0.3, whose file is empty.

Such pipelines were trained with the "keys" norms.
"""


class Tokenizer:
    """Makes a Doc with sentence starts. `rules` say how line breaks and abbreviations are read.

    The lexemes of `vocab` get an `is_alpha` that allows vowel signs. They also get `is_stop` for
    the function words of the pipeline's language and of the language codes in `stop_words` and, if
    `norms` is set, our `norm_`. These settings are saved in the pipeline's config, and special
    cases in the tokenizer's file.
    """

    def __init__(
        self,
        vocab: Vocab,
        *,
        norms: bool = True,
        rules: TextRules = DEFAULT_RULES,
        stop_words: Sequence[str] = (),
    ) -> None:
        self.vocab, self.norms, self.text_rules = vocab, norms, rules
        self.rules = {}
        self._use_norms("spellings")
        self._set_getter(IS_ALPHA, "is_alpha", is_alphabetic)
        usual = vocab.lex_attr_getters.get(IS_STOP)  # type: ignore[attr-defined]
        if is_stop := stop_word_test(vocab.lang or "", stop_words, usual):
            self._set_getter(IS_STOP, "is_stop", is_stop)

    def __call__(self, text: str) -> Doc:
        words, spaces, starts, gaps = cover(text, split_sentences(text, self.text_rules))
        for place in gaps:  # So that a byte order mark is skipped like any other whitespace.
            self.vocab[words[place]].is_space = True
        norms: Mapping[int, str] = {}
        if self._cases:
            words, spaces, starts, norms = apply_cases(
                self._cases, self._longest, words, spaces, starts
            )
        doc = new_doc(self.vocab, words, spaces, starts)
        for place in norms:
            doc[place].norm_ = norms[place]
        return doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        """Tokenize each of `texts`. `batch_size` is part of spaCy's interface, and is ignored."""
        return map(self, texts)

    def add_special_case(self, string: str, substrings: Iterable[Mapping[Any, str]]) -> None:
        """Always split `string` into `substrings`: dicts with an ORTH and perhaps a NORM."""
        self._cases[string] = checked_case(string, substrings)
        self._longest: int = max(self._longest, len(string))

    @property
    def rules(self) -> dict[str, Case]:
        """A copy of the special cases, under spaCy's name for them."""
        return dict(self._cases)

    @rules.setter
    def rules(self, cases: Mapping[str, Any] | None) -> None:
        self._cases = {text: checked_case(text, case) for text, case in (cases or {}).items()}
        self._longest = max(map(len, self._cases), default=0)

    def __setattr__(self, name: str, value: object) -> None:
        if name in (*_LACKED, "faster_heuristics"):
            raise IndicHmmError(
                f"This tokenizer has no {name}. Use add_special_case or the setting abbreviations, "
                "or else spaCy's own tokenizer."
            )
        super().__setattr__(name, value)

    def to_bytes(self, **_: Any) -> bytes:
        return json.dumps({"special_cases": self._cases, "norms": self._norms}).encode()

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        """Restore the special cases and the kind of norms from `data`, as `to_bytes` gave it."""
        try:
            state: Any = json.loads(data) if data else _FORMAT_1
            self.rules = state["special_cases"]
            self._use_norms(state["norms"])
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise IndicHmmError(
                f"The saved tokenizer is damaged, or was saved by another tokenizer: {error}"
            ) from None
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        """Save the special cases and the kind of norms in the file `path`."""
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> Self:
        """Restore the state from the file `path`. A missing file counts as saved before 0.3."""
        return self.from_bytes(Path(path).read_bytes() if Path(path).is_file() else b"")

    def _use_norms(self, kind: str) -> None:
        getter, self._norms = _NORMS[kind], kind
        if self.norms:
            self._set_getter(NORM, "norm_", getter)

    def _set_getter(self, attribute: int, name: str, getter: Callable[[str], object]) -> None:
        """Set a lexeme attribute, which is computed once for each word type and not per token."""
        vocab: Any = self.vocab
        vocab.lex_attr_getters[attribute] = getter
        for lexeme in list(vocab):
            setattr(lexeme, name, getter(lexeme.orth_))


def create_tokenizer(
    norms: bool = True,
    line_breaks: str = "guess",
    abbreviations: Sequence[str] | str = (),
    stop_words: Sequence[str] = (),
) -> Callable[[Language], Tokenizer]:
    """Give the function that builds the tokenizer `spacy_indic_hmm.Tokenizer.v1` for a pipeline.

    `norms` and `stop_words` are as in `Tokenizer`. `line_breaks` ("guess", "end" or "join") and
    `abbreviations` are as in `TextRules`.
    """
    rules = TextRules(line_breaks, abbreviations)

    def create(nlp: Language) -> Tokenizer:
        return Tokenizer(nlp.vocab, norms=norms, rules=rules, stop_words=stop_words)

    return create
