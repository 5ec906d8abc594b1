"""`is_stop` for our pipelines: our function words, with any changes that the user has made."""

import runpy
from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from importlib.util import find_spec

from spacy.util import get_lang_class

from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.text.function_words import FUNCTION_WORDS
from spacy_indic_hmm.text.norms import is_stop_word

Test = Callable[[str], bool]


def stop_word_test(own: str, others: Sequence[str], usual: Test | None) -> Test | None:
    """Give the test for a pipeline in the language `own`, whose text may have `others` too.

    `usual` is spaCy's test, which stays in use unless `own` is one of our Indian languages.
    """
    is_ours = own in FUNCTION_WORDS and own != "en"
    tests = [*map(_test_of, others), _test_of(own) if is_ours else usual]
    return partial(_passes_any, list(filter(None, tests))) if others or is_ours else usual


def _test_of(language: str) -> Test:
    if not (language.isalpha() and len(language) <= 3):  # spaCy would import any module.
        raise IndicHmmError(f"stop_words takes language codes such as hi and en, not {language!r}.")
    return partial(_is_stop, language, get_lang_class(language).Defaults.stop_words)


def _is_stop(language: str, listed: Collection[str], word: str) -> bool:
    """`listed` is `nlp.Defaults.stop_words`, which users add words to and remove words from."""
    is_listed = word.lower() in listed
    if language not in FUNCTION_WORDS or is_listed != (word.lower() in _as_shipped(language)):
        return is_listed
    return is_stop_word(language, word)


@cache
def _as_shipped(language: str) -> frozenset[str]:
    """spaCy's list is a set that users change in place, so its module is run afresh."""
    module = find_spec(f"spacy.lang.{language}") and find_spec(f"spacy.lang.{language}.stop_words")
    if module and module.origin:
        return frozenset(runpy.run_path(module.origin)["STOP_WORDS"])
    return frozenset(FUNCTION_WORDS[language])


def _passes_any(tests: list[Test], word: str) -> bool:
    return any(test(word) for test in tests)
