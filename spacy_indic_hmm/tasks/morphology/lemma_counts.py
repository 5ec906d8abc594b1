"""Count the lemmas of a corpus's words, and turn the counts into a lemmatizer's tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from spacy_indic_hmm.corpus import Labels
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tasks.code_mixing import NEUTRAL
from spacy_indic_hmm.tasks.morphology import edits
from spacy_indic_hmm.text.keys import TextKeys
from spacy_indic_hmm.text.kinds import is_markup, kind
from spacy_indic_hmm.text.masking import is_identifier
from spacy_indic_hmm.text.variants import clean

Key = tuple[str, str]
"""The name of a word's class, from `class_name`, and the word in lower case."""

SHORTEST_WHOLE_ENDING = 4
"""A shorter ending, with a known lemma before it, is too often chance."""
_LONGEST_WORD = 60
_RAREST_EDIT = 0.00025
"""An edit is tried on unseen words only if more than this share of a class's words have it."""
_LEAST_LEAD = 3
"""A context gets its own lemma only if that beats the word's usual one by this many tokens."""
_BREAKS_TABLES = re.compile(r"[\t\n]")
_FLAPS = re.compile("[डढ]़")
_ANY_FLAP = re.compile("[डढ]़?")


def inflects(word: str) -> bool:
    """Whether `word` may have another lemma. Punctuation, numbers, handles and the like do not."""
    if len(word) > _LONGEST_WORD or kind(word):
        return False
    return word.isalpha() or not (is_identifier(word) or is_markup(word))


def lone_words(words: Sequence[Sequence[str]], lemmas: Sequence[Labels]) -> set[str]:
    """Give, in lower case, the words that occur once and have no lemma but themselves.

    `words` and `lemmas` have a row for each sentence of the corpus. Many such words are proper
    names. They teach little, so no table holds them as text.
    """
    counts, others = Counter[str](), set[str]()
    pairs = zip(chain.from_iterable(words), chain.from_iterable(lemmas), strict=True)
    for (word, lemma), count in Counter(pairs).items():
        counts[key := clean(word).lower()] += count
        if lemma and (lemma_key := clean(lemma).lower()) != key:
            others |= {key, lemma_key}
    return {word for word, count in counts.items() if count == 1} - others


def whole_endings(entries: Mapping[Key, str]) -> dict[str, str]:
    """Give what the edits of `entries` put in the place of each long ending, commonest first.

    A key is a class, a tab and the ending. A value has tabs between its items.
    """
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for (name, word), edit in entries.items():
        if (size := edits.reach(edit)) >= SHORTEST_WHOLE_ENDING and not word.isascii():
            found[f"{name}\t{word[-size:]}"][edit.partition(" ")[2]] += 1
    return {key: "\t".join(x for x, _ in some.most_common()) for key, some in found.items()}


def class_name(word: str, tag: str | None, language: str | None) -> str:
    """Give the class under which tables list `word`: its `tag`, and for roman words `language`.

    Roman words of two languages may be spelt alike, as "ache" is, so each language has its own
    classes.
    """
    is_shared = language and language not in NEUTRAL and word.isascii()
    name = "_".join((tag or "").split())
    return f"{name} {language}" if is_shared else name


class LemmaCounts:
    """Counts the `lemmas` of `words`, by their `classes` (parts of speech) and `languages`.

    Those four have a row for each sentence. The text `keys` tell which spellings are one word.
    """

    def __init__(
        self,
        words: Sequence[Sequence[str]],
        classes: Sequence[Labels],
        languages: Sequence[Labels],
        lemmas: Sequence[Labels],
        keys: TextKeys,
    ) -> None:
        self._keys, self._rows = keys, (words, classes, languages, lemmas)
        self._entry = Memo(self._keyed, size=10_000_000)
        self._counts: dict[Key, Counter[str]] = defaultdict(Counter)
        tokens = zip(*map(chain.from_iterable, self._rows), strict=True)
        for token, count in Counter(tokens).items():
            if entry := self._entry[token]:
                self._counts[entry[0]][entry[1]] += count
        self._usual = {key: some.most_common(1)[0][0] for key, some in self._counts.items()}

    def _keyed(self, token: tuple[Any, ...]) -> tuple[Key, str] | None:
        """Give the key and the edit, unless the token is not worth learning."""
        word, tag, language, lemma = token
        name = class_name(word, tag, language)
        if not lemma or not inflects(word) or is_identifier(lemma):
            return None
        if _BREAKS_TABLES.search(f"{word} {name} {lemma}"):
            return None
        if lemma.isascii() and not word.isascii() and word.isidentifier():
            return None  # A piece of an analysis has slipped into the lemma's place.
        word = clean(word)
        return (name, word.lower()), _edit(word, _with_flaps(word, clean(lemma)), name)

    def lexicon(self) -> dict[str, str]:
        """Give each word's commonest edit, keyed by its class, a tab and the word."""
        return {"\t".join(key): edit for key, edit in self._usual.items()}

    def inflections(self, *, keeps_rare: bool) -> dict[Key, str]:
        """Give the edits that may carry over to unseen words: not rare ones, nor respellings.

        With `keeps_rare`, an edit is kept if two words have it.
        """
        found = {key: self._inflection(key[1], edit) for key, edit in self._usual.items()}
        sizes = Counter(name for name, _ in found)
        counts = Counter((key[0], edit) for key, edit in found.items())
        least = {name: 1 if keeps_rare else _RAREST_EDIT * size for name, size in sizes.items()}
        return {key: edit for key, edit in found.items() if counts[key[0], edit] > least[key[0]]}

    def _inflection(self, word: str, edit: str) -> str:
        lemma, normalize = edits.applied(edit, word), self._keys.normalize
        if edit != edits.SAME and normalize(lemma) == normalize(word):
            return edits.SAME if word.lower() == word.upper() else edits.edit_between(word, word)
        return edit

    def dictionary_forms(self) -> dict[str, str]:
        """Give entries that make each lemma its own lemma, even if no sentence has that form."""
        lemmas = {(key[0], edits.applied(edit, key[1])) for key, edit in self._usual.items()}
        return {
            f"{name}\t{lemma.lower()}": _edit(lemma, lemma, name) for name, lemma in sorted(lemmas)
        }

    def spellings(self) -> dict[str, str]:
        """Give the lemmas of roman words that the corpus spells in several ways."""
        found: dict[str, Counter[str]] = defaultdict(Counter)
        forms: Counter[tuple[str, str]] = Counter()
        for (name, word), edit in self._usual.items():
            if word.isascii() and edit != edits.SAME:
                key, lemma = f"{name}\t{self._keys.respell(word)}", edits.applied(edit, word)
                found[key][lemma] += self._counts[name, word][edit]
                forms[key, lemma] += 1
        usual = ((key, lemmas.most_common(1)[0][0]) for key, lemmas in found.items())
        return {key: lemma for key, lemma in usual if forms[key, lemma] > 1}

    def exceptions(self) -> dict[str, str]:
        """Give the edits that depend on the next token.

        के is a form of का before a noun, but a word of its own in के लिए. The keys are as in
        `lexicon`. A value is tab-separated pairs of a next word or its class, and the edit there.
        """
        found = {}
        for key, seen in self._contexts().items():
            by_class: dict[str, Counter[str]] = defaultdict(Counter)
            for (_, name, edit), count in seen.items():
                by_class[name][edit] += count
            rules = {x: e for x, some in by_class.items() if (e := _leader(some, self._usual[key]))}
            gains: dict[str, Counter[str]] = defaultdict(Counter)
            for (word, name, edit), count in seen.items():
                gains[word][edit] += count
                gains[word][""] += count * (edit == rules.get(name, self._usual[key]))
            rules |= {x: e for x, some in gains.items() if (e := _leader(some, ""))}
            if rules := {x: edit for x, edit in rules.items() if _may_be_listed(x)}:
                found["\t".join(key)] = "\t".join(chain.from_iterable(rules.items()))
        return found

    def _contexts(self) -> dict[Key, Counter[tuple[str, str, str]]]:
        """For words with several lemmas, count the next word, its class and the edit."""
        doubtful = {
            key
            for key, some in self._counts.items()
            if some.total() - some[self._usual[key]] >= _LEAST_LEAD
        }
        seen: dict[Key, Counter[tuple[str, str, str]]] = defaultdict(Counter)
        for words, classes, *others in zip(*self._rows, strict=True):
            for place, token in enumerate(zip(words[:-1], classes, *others, strict=False), 1):
                if (entry := self._entry[token]) and entry[0] in doubtful:
                    seen[entry[0]][words[place], classes[place] or "", entry[1]] += 1
        return seen


def _edit(word: str, lemma: str, name: str) -> str:
    """Give the edit from `word` to `lemma`. Only proper nouns get `SAME` to keep their capitals."""
    is_same = lemma == word and (name.startswith("PROPN") or word.lower() == word.upper())
    return edits.SAME if is_same else edits.edit_between(word.lower(), lemma)


def _may_be_listed(word: str) -> bool:
    is_barred = is_identifier(word) or _BREAKS_TABLES.search(word)
    return bool(word) and kind(word) in (None, "punct") and not is_barred


def _leader(counts: Counter[str], usual: str) -> str | None:
    """Give the commonest edit, if its count beats that of `usual` by `_LEAST_LEAD` or more."""
    edit, count = counts.most_common(1)[0]
    return edit if count - counts[usual] >= _LEAST_LEAD else None


def _with_flaps(word: str, lemma: str) -> str:
    """Restore the dot of ड़ and ढ़. The Hindi treebank's lemmas often lose it, changing the word."""
    if not _FLAPS.search(word):
        return lemma
    own = iter(_ANY_FLAP.findall(word))
    return _ANY_FLAP.sub(lambda x: y if (y := next(own, ""))[:1] == x[0] else x[0], lemma)
