"""Train a detector's tables on a user's labelled texts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from spacy_indic_hmm.detection import learning
from spacy_indic_hmm.detection.table import MOST_PROFILES, Table
from spacy_indic_hmm.detection.words import LATIN
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.text.languages import ENGLISH

_LEAST_SHARE = 0.02
"""A script with a smaller share of a language's words is taken for stray or mislabelled text."""


def tables_for(
    labelled: Iterable[tuple[str, str]], base: Mapping[str, Table | None]
) -> tuple[dict[str, Table], dict[str, int]]:
    """Give the tables of `base`, by script, with a profile added for each language of `labelled`.

    Also give the size of `labelled`, which is pairs of a text and its language, for a card.
    """
    texts = _by_language(labelled)
    tables = {script: table for script, table in base.items() if table}
    for language in sorted(texts, key=lambda x: (x != ENGLISH, x)):
        for script, counts in _main_scripts(language, texts[language]).items():
            old = [tables[script]] if script in tables else []
            if old and script == LATIN and language != ENGLISH:
                english = learning.frequencies_in(tables[script], ENGLISH)
                counts = learning.without_english(counts, english) or counts
            tables[script] = Table.joined(
                [*old, learning.learn(language, counts, learning.Sizes())]
            )
    every = [text for own in texts.values() for text in own]
    return tables, {"texts": len(every), "words": sum(map(len, every))}


def _by_language(labelled: Iterable[tuple[str, str]]) -> dict[str, list[list[str]]]:
    texts = defaultdict(list)
    for pair in labelled:
        is_pair = (
            isinstance(pair, tuple | list) and [isinstance(x, str) for x in pair] == [True] * 2
        )
        if not (is_pair and pair[1].strip()):
            raise IndicHmmError(f"Expected a pair of a text and its language, not {pair!r:.80}.")
        texts[pair[1].strip()].append(pair[0].split())
        if len(texts) > MOST_PROFILES:
            raise IndicHmmError(
                f"There are more than {MOST_PROFILES} languages, such as {pair[1]!r:.40}. "
                "Give each text first, and then its language."
            )
    if not texts:
        raise IndicHmmError("There is nothing to learn from. Give texts with their languages.")
    return texts


def _main_scripts(language: str, texts: list[list[str]]) -> dict[str, Mapping[str, float]]:
    counts = learning.count_words(texts)
    if not (total := sum(own.total() for own in counts.values())):
        raise IndicHmmError(f"The texts of the language {language!r:.40} have no words.")
    return {script: own for script, own in counts.items() if own.total() >= _LEAST_SHARE * total}
