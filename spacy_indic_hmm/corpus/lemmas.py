"""Mending treebank lemmas that are not dictionary forms: placeholders, and bare verb stems."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

from spacy_indic_hmm.corpus.labels import Labels
from spacy_indic_hmm.corpus.tagsets.words import Words
from spacy_indic_hmm.text.scripts import first_script

_STAND_INS = frozenset(
    """
    _ COMMA SINGLE_QUOTE DOUBLE_QUOTE NULL -PRON- &comma; &dot; &quot; &sbquo; &apos; &singlequote;
    """.split()  # noqa: SIM905
) | {""}
# The infinitive endings of Hindi, Marathi and Urdu, each with common words that identify a text as
# being in that language.
_INFINITIVES = {
    "ना": Words("है हैं था थी थे के में ने को नहीं और से"),
    "णे": Words("आहे आहेत आणि नाही मी आम्ही मला त्या या केले झाले"),
    "نا": Words("ہے ہیں تھا کے میں نے کو اور سے"),
}
_WITHOUT_INFINITIVE = Words("है था चाहिए चाहिये वाला आहे नाही नये नको पाहिजे नव्हे हवा ہے تھا چاہیے")
_LEAST_COMMON_WORDS = 0.01
_MOST_INFINITIVES = 0.5
"""If a larger share of verb tokens have an infinitive as lemma, no lemma is taken for a stem."""


def without_stand_ins(words: Sequence[str], lemmas: Labels) -> Labels | None:
    """Give a sentence's `lemmas`, with each placeholder such as COMMA replaced by its word.

    `words` has one word per lemma. An empty lemma becomes None, and so does _ unless the word is _
    too. If no lemma is left, the result is None.
    """
    if not _STAND_INS.isdisjoint(lemmas):
        lemmas = [_mended(*pair) for pair in zip(words, lemmas, strict=True)]
    return lemmas if any(lemmas) else None


def _mended(word: str, lemma: str | None) -> str | None:
    if lemma in ("", "_"):
        return word if word == lemma else None
    return word if lemma in _STAND_INS else lemma


def with_infinitives(
    words: Sequence[Sequence[str]], upos: Sequence[Labels], lemmas: Sequence[Labels]
) -> list[Labels]:
    """Give `lemmas` with verb stems turned into infinitives, if the corpus uses stems: जा to जाना.

    `words`, `upos` and `lemmas` each have one list per sentence. The words show whether the
    language is Hindi, Marathi or Urdu, and the UD tags show which lemmas are verbs. A corpus in
    another language is left as it is.
    """
    counts = Counter(chain.from_iterable(words))
    votes = {x: sum(n for w, n in counts.items() if w in _INFINITIVES[x]) for x in _INFINITIVES}
    ending = max(votes, key=votes.__getitem__)
    verbs = Counter[str | None]()
    pairs = zip(chain.from_iterable(upos), chain.from_iterable(lemmas), strict=True)
    for (tag, lemma), count in Counter(pairs).items():
        if tag in ("VERB", "AUX") and _may_be_stem(lemma, ending):
            verbs[lemma] += count
    whole = sum(count for lemma, count in verbs.items() if str(lemma).endswith(ending))
    has_stems = whole <= _MOST_INFINITIVES * verbs.total()
    if votes[ending] <= _LEAST_COMMON_WORDS * counts.total() or not has_stems:
        return list(lemmas)
    return [
        [f"{x}{ending}" if x in verbs and tag in ("VERB", "AUX") else x for tag, x in pairs]
        for pairs in map(zip, upos, lemmas)
    ]


def _may_be_stem(lemma: str | None, ending: str) -> bool:
    return first_script(lemma or "") == first_script(ending) and lemma not in _WITHOUT_INFINITIVE


def as_gold(gold: Any, lemma: str | None) -> str | None:
    """For scoring: give `gold` if the predicted `lemma` is equivalent to it, or else `lemma`.

    Lemmas are equivalent if they are equal in NFC, or if one is the other plus an infinitive
    ending.
    """
    if not isinstance(gold, str) or not lemma or gold == lemma:
        return lemma
    short, long = sorted((unicodedata.normalize("NFC", x) for x in (gold, lemma)), key=len)
    return gold if long.startswith(short) and long[len(short) :] in ("", *_INFINITIVES) else lemma
