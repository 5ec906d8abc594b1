"""The morphological features that a word or its ending settles, whatever the context."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Set

from spacy_indic_hmm.corpus import features
from spacy_indic_hmm.tasks.morphology.feature_finder import SETTLED
from spacy_indic_hmm.tasks.morphology.suffixes import SuffixTable

LONG_CONTEXT = 9
"""A tense may stand this many characters before the end of a word."""
_LEAST_COUNT = 12
"""A rarer word may have had one case or number only by chance, so its ending speaks for it."""
_BY_WORD, _BY_ENDING, _OF_GENDER = 0.97, 0.92, 0.8
_NOUNS = ("NOUN", "PROPN")

Counts = Mapping[tuple[str, str], Counter[Set[str]]]
"""For each tag and word, how many tokens had each set of possible bundles of features."""


def with_settled(table: SuffixTable, counts: Counts) -> SuffixTable:
    """Add to `table` a class for each tag, whose outcomes are the features that `counts` settle."""
    entries = {
        (f"{tag} {SETTLED}", word): _settled(tag, some) for (tag, word), some in counts.items()
    }
    full, suffixes = SuffixTable.learn(entries, context=LONG_CONTEXT), dict[str, str]()
    for name in sorted({name for name, _ in entries}):
        suffixes |= full.shared_items(name, _BY_ENDING)
    table, words = table.with_suffixes(suffixes), {}
    for ((name, word), own), some in zip(entries.items(), counts.values(), strict=True):
        if some.total() < _LEAST_COUNT:
            gender = features.only(own, ["Gender"] * name.startswith(_NOUNS))
            own = features.spell(features.parse(table.best(name, word)) | features.parse(gender))
        words[f"{name}\t{word}"] = own
    return table.with_words(table.words | words)


def _settled(tag: str, counts: Counter[Set[str]]) -> str:
    """A noun has one gender, so the tokens that leave it open do not count against it."""
    values: dict[str, Counter[str]] = defaultdict(Counter)
    for possible, count in counts.items():
        first, *others = map(features.parse, possible)
        for name, value in first.items():
            values[name][value] += count * all(x.get(name) == value for x in others)
    found = {}
    for name, some in values.items():
        [(value, count)] = some.most_common(1)
        is_lexical = name == "Gender" and tag in _NOUNS
        if count and count >= (
            _OF_GENDER * some.total() if is_lexical else _BY_WORD * counts.total()
        ):
            found[name] = value
    return features.spell(found)
