"""`is_stop` for our pipelines: our function words, with any changes that the user has made."""

import runpy
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from importlib.util import find_spec

from spacy.util import get_lang_class

from spacy_indic_hmm.detection.words import LATIN, SCRIPT_CODES
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.text.function_words import FUNCTION_WORDS
from spacy_indic_hmm.text.languages import NATIVE_SCRIPTS
from spacy_indic_hmm.text.norms import is_stop_word
from spacy_indic_hmm.text.scripts import first_script

Test = Callable[[str], bool]


def stop_word_test(own: str, others: Sequence[str], usual: Test | None) -> Test | None:
    """Give the test for a pipeline in the language `own`, whose text may have `others` too.

    `usual` is spaCy's test, which stays in use unless `own` is one of our Indian languages.
    """
    is_ours = own in FUNCTION_WORDS and own != "en"
    if not (others or is_ours):
        return usual
    last = _test_of(own) if is_ours else usual
    tests = {language: _test_of(language) for language in others}
    by_script = {
        script: [*(tests[x] for x in tests if _may_be_in(x, code)), *filter(None, [last])]
        for script, code in [*SCRIPT_CODES.items(), (None, None)]
    }
    return partial(_passes_any, by_script)


def _may_be_in(language: str, script: str | None) -> bool:
    """Hindi alone has function words in roman letters too."""
    own = NATIVE_SCRIPTS.get(language)
    return own in (None, script) or script is None or (language, script) == ("hi", LATIN)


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


def _passes_any(by_script: Mapping[str | None, list[Test]], word: str) -> bool:
    """Only the languages of the word's script are asked, since `auto` has a dozen."""
    return any(test(word) for test in by_script.get(first_script(word), by_script[None]))
