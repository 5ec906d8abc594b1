"""Open, train and run transliterators. spaCy, NLTK and the command line all use this."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from spacy_indic_hmm.detection.detector import bundled_detector
from spacy_indic_hmm.errors import IndicHmmError, IndicHmmWarning
from spacy_indic_hmm.files import StrPath
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.model import bundled, raw_text, storage
from spacy_indic_hmm.model.model import Model
from spacy_indic_hmm.model.sharing import load_shared
from spacy_indic_hmm.model.training import inherited
from spacy_indic_hmm.spelling.evidence import Evidence, word_pairs
from spacy_indic_hmm.spelling.pair_files import Pairs, read_pairs, read_spellings
from spacy_indic_hmm.spelling.vocabulary import WeightedText
from spacy_indic_hmm.tasks import Transliterator
from spacy_indic_hmm.text.languages import NATIVE_SCRIPTS
from spacy_indic_hmm.text.replacing import with_tokens
from spacy_indic_hmm.text.tokens import tokenize

ROMAN, NATIVE = "roman", "native"

_BLOCK = 0x80
_BY_BLOCK = {0x600: "ur", 0x680: "ur", 0x900: "hi", 0x980: "bn", 0xA00: "pa", 0xA80: "gu"}
_BY_BLOCK |= {0xB00: "or", 0xB80: "ta", 0xC00: "te", 0xC80: "kn", 0xD00: "ml"}

Sentences = list[list[str]]
Respell = Callable[[Sentences], Sentences]


def load(name: StrPath) -> Model:
    """Open the transliterator for `name`: a language, a bundled model's name, or a file."""
    try:
        return load_shared(bundled.transliterator_for(name) or name)
    except storage.MissingModelError:
        languages = ", ".join(one.partition("_")[0] for one in bundled.transliterators())
        raise storage.MissingModelError(
            f"There is no transliterator or model file named {str(name)!r:.200}. "
            f"The bundled ones are {languages}."
        ) from None


def choosing(model: Model, lexicon: Pairs | None, *, keep_english: bool = False) -> Model:
    """Give a copy of `model` with the word list `lexicon`, and with `keep_english`."""
    task = model.need(Transliterator)
    new = task.choosing(read_spellings(lexicon) if lexicon else {}, keep_english=keep_english)
    return model if new is task else replace(model, tasks={**model, task.name: new})


def train(
    pairs: Pairs,
    *,
    base: Model | StrPath | None = None,
    unlabelled: raw_text.Unlabelled | None = None,
    lexicon: Pairs | None = None,
) -> Model:
    """Learn a transliterator from `pairs` of spellings, from scratch or by adapting `base`.

    `unlabelled` is native text, which shows the words that exist and their contexts. `lexicon` is
    a word list to save with the model.
    """
    old = base if isinstance(base, Model) else Model() if base is None else load(base)
    old = old.only([Transliterator.name]) if old else old
    forced, evidence = read_spellings(lexicon) if lexicon else {}, Evidence()
    entries = list(read_pairs(pairs))
    for native, roman, count in entries:
        evidence.add_pairs([(native, roman)], count)
    _warn_of_unpaired([(x, roman) for x, roman, _ in entries if not word_pairs(x, roman)])
    if unlabelled is not None:
        evidence.texts.append(WeightedText(list(raw_text.read_words(unlabelled))))
    task = Transliterator.learn(evidence, old.need(Transliterator) if old else None)
    model = Model({task.name: task.choosing(forced)})
    card = {"trained_on": evidence.size()} | inherited([task.name], old, model)
    return replace(model, card=card)


def _warn_of_unpaired(pairs: list[tuple[str, str]]) -> None:
    if pairs:
        warnings.warn(
            f"Skipped {len(pairs):,} of the pairs, such as {pairs[0]!r:.80}: their two sides do "
            "not have equally many words in the two scripts.",
            IndicHmmWarning,
            stacklevel=1,
        )


class Direction:
    """Respells texts as `to`, `lang`, `lexicon` and `keep_english` ask: see `transliterate`."""

    def __init__(
        self, to: StrPath, lang: StrPath | None, lexicon: Pairs | None, *, keep_english: bool
    ) -> None:
        self.is_to_roman, is_model = to == ROMAN, to not in (ROMAN, NATIVE)
        if (is_model and lang not in (None, to)) or (to == NATIVE and lang is None):
            raise IndicHmmError(
                'Say to="hi" for roman letters to Hindi, or to="roman" and perhaps lang="hi" for '
                "the other way. To go between two Indian scripts, go through roman letters."
            )
        if keep_english and self.is_to_roman:
            raise IndicHmmError("English words are always kept on the way to roman letters.")
        self._name = to if is_model else lang
        forced = read_spellings(lexicon) if lexicon else {}
        self._tasks = Memo(partial(opened, forced, keep_english))
        if self._name is not None:
            self.tasks_for("")

    def tasks_for(self, text: str) -> list[Transliterator]:
        """Give the transliterator that was named, or else one for each Indian script in `text`."""
        names = _native_languages(text) if self._name is None else [self._name]
        return [self._tasks[name] for name in names]

    def __call__(self, text: str) -> str:
        """Give `text` in the other script."""
        for task in self.tasks_for(checked_text(text)):
            text = respelt(text, task.to_roman if self.is_to_roman else task.to_native)
        return text


def _native_languages(text: str) -> list[str]:
    """Give one of our languages for each of their scripts in `text`."""
    blocks = {ord(character) // _BLOCK * _BLOCK for character in set(text) if character.isalpha()}
    found = sorted({_BY_BLOCK[block] for block in blocks if block in _BY_BLOCK})
    if "hi" not in found:
        return found
    chances = bundled_detector().judge(["hi", "mr"]).chances(text.split(), NATIVE_SCRIPTS["hi"])
    return ["mr" if x == "hi" and chances["mr"] > chances["hi"] else x for x in found]


def opened(forced: dict[str, str], keep_english: bool, name: StrPath) -> Transliterator:
    """Give the transliterator for `name`, with the word list `forced` and with `keep_english`."""
    model = _kept(str(name)) if bundled.transliterator_for(name) else load(name)
    return model.need(Transliterator).choosing(forced, keep_english=keep_english)


_kept = cache(load)
"""A bundled model stays open, with the words that it has decoded, for the next call."""


def respelt(text: str, respell: Respell) -> str:
    """Give `text` with its tokens changed by `respell`, which gets the tokens of each line."""
    sentences = [tokenize(line)[0] for line in text.splitlines()]
    return with_tokens(text, sentences, respell(sentences))


def checked_text(text: Any) -> str:
    """Give `text` as a plain `str`, or raise an error that says what it is instead."""
    if not isinstance(text, str):
        raise IndicHmmError(f"Expected a text, but got {text!r:.40}.")
    return str(text)


def transliterate(
    text: str,
    to: StrPath,
    lang: StrPath | None = None,
    *,
    keep_english: bool = False,
    lexicon: Pairs | None = None,
) -> str:
    """Give `text` in the script `to`.

    `spacy_indic_hmm.transliterate` explains that, and `lang`, `keep_english` and `lexicon`.
    """
    is_fixed = not lexicon and to in _FIXED_NAMES and lang in _FIXED_NAMES
    direction = _remembered if is_fixed else Direction
    return direction(to, lang, lexicon or None, keep_english=keep_english)(text)


_remembered: Callable[..., Direction] = cache(Direction)
_FIXED_NAMES = None, ROMAN, NATIVE, *bundled.names(), *bundled.BY_THREE_LETTERS
"""The values of `to` and `lang` that name no file, which might change between calls."""
