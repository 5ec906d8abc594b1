"""Read from a sentence's tree what is said about each of its nouns."""

from functools import cache
from itertools import groupby

from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.corpus.tagsets.words import Words
from spacy_indic_hmm.tasks.parsing.grammar import UNSPECIFIED, main_relation
from spacy_indic_hmm.tasks.parsing.negation import is_negation

_MOST_WORDS = 8
_DEEPEST = 2
"""How far predicates may nest, as "crashing" does under "keeps"."""

_PLAIN_COPULAS = Words("है हैं ہے ہیں ਹੈ ਹਨ आहे आहेत છે hai hain h he hei aahe ahe che is are 's")
_WITH_PREDICATE = ("aux", "cop", "advmod", "compound", "fixed")
_WITH_OBJECT = ("amod", "compound", "nummod")
_IN_NAMES = ("compound", "flat")


class Statements:
    """Answers questions about the words of a parsed `sentence`, whose UD tags are `upos`.

    A word is given by its index. A sentence without a tree, or with a flat one, has no answers.
    """

    def __init__(self, sentence: Sentence, upos: Labels) -> None:
        self._sentence, self._upos, blank = sentence, upos, [None] * len(upos)
        self._heads = [(head or 0) - 1 for head in sentence.heads or blank]
        self._relations = [main_relation(name or "") for name in sentence.deprels or blank]
        self._children: list[list[int]] = [[] for _ in range(len(upos) + 1)]
        for word, head in enumerate(self._heads):
            self._children[head].append(word)
        self._predicate = cache(self._predicate_words)

    def relation(self, word: int) -> str | None:
        """Give the relation of `word` to its head, if the parser could tell."""
        return None if self._relations[word] in ("", UNSPECIFIED) else self._relations[word]

    def subject_before(self, word: int, start: int) -> int:
        """Give `word`, or a subject of the same predicate that stands before it, from `start` on.

        A chunk may run on from a subject into its predicate, as "app open" in "app open nahi hota".
        """
        if self._relations[word] not in ("compound", "obl", "xcomp"):
            return word
        subjects = self._below(self._heads[word], "nsubj")
        return next((x for x in subjects if start <= x < word and self._upos[x] == "NOUN"), word)

    def top(self, word: int, start: int, end: int) -> int:
        """Give `word`, or the head of its name if that lies between `start` and `end`."""
        is_inner = self._relations[word] in _IN_NAMES and start <= self._heads[word] < end
        return self._heads[word] if is_inner else word

    def compound_start(self, word: int, first: int) -> int:
        """Give the start, from `first` on, of the compound or name that ends in `word`."""
        start = word
        while (
            start > first
            and self._upos[start - 1] == self._upos[word]
            and (self._relations[start - 1] in _IN_NAMES or self._relations[start] == "flat")
        ):
            start -= 1
        return start

    def said(self, word: int) -> str | None:
        """Give the words that describe the noun `word` or that it does, with their negation."""
        own, found = self._description(word), set[int]()
        if self._relations[word] == "conj" and not self._below(word, "nsubj", "cop"):
            word = self._heads[word]
        head, relation = self._heads[word], self._relations[word]
        if relation == "nsubj":
            top = self._heads[head] if self._relations[head] == "xcomp" else head
            found = self._predicate(top, is_whole=True) | self._predicate(head, is_whole=True)
        elif relation in ("obj", "compound") and self._upos[head] == "VERB":
            found = self._predicate(head, is_whole=False) - {word}
        if found and self._upos[head] == "ADJ":  # In "new phone is slow", only "slow" is news.
            own = set(filter(self._is_negation, own))
        return self._text(self._with_next_negation(own | found))

    def _with_next_negation(self, words: set[int]) -> set[int]:
        """Add a negation that follows `words` and belongs to nothing later.

        The parser may attach it wrongly, and without it the words would say the opposite.
        """
        after = max(words, default=len(self._upos)) + 1
        if after >= len(self._upos) or not self._is_negation(after):
            return words
        is_of_later_word = max([self._heads[after], *self._below(after, "nsubj")]) > after
        return words if is_of_later_word else {*words, after}

    def _description(self, noun: int) -> set[int]:
        """Give the adjectives and participles of `noun`, and any negation of it."""
        found = self._negations(noun)
        if found:
            found.update(self._below(noun, "cop", "aux"))
        for child in self._below(noun, "amod", "acl"):
            if not self._below(child, "nsubj", "mark"):
                found |= self._predicate(child, is_whole=True)
        return found

    def _predicate_words(self, head: int, depth: int = 0, *, is_whole: bool) -> set[int]:
        """Give a verb or adjective with its auxiliaries, adverbs and negation.

        With `is_whole`, add its object, and any predicates that are joined to it.
        """
        found = {head, *self._negations(head)}
        for child in self._below(head, *_WITH_PREDICATE):
            found |= {child, *self._below(child, "advmod", "aux"), *self._negations(child)}
        for noun in self._below(head, "obj") * is_whole + [head] * (self._upos[head] == "NOUN"):
            found |= {noun, *self._below(noun, *_WITH_OBJECT), *self._negations(noun)}
        for child in self._below(head, "xcomp", *["conj"] * is_whole) * (depth < _DEEPEST):
            is_predicate = self._relations[child] == "xcomp" or self._upos[child] in ("VERB", "ADJ")
            if is_predicate and not self._below(child, "nsubj"):
                found |= self._predicate_words(child, depth + 1, is_whole=is_whole)
                found.update(self._below(child, "cc", "mark"))
        return self._shortened(found, head)

    def _shortened(self, words: set[int], head: int) -> set[int]:
        """Keep the `words` that are nearest to `head`, and every negation."""
        if len(words) <= _MOST_WORDS:
            return words
        ranked = sorted(words, key=lambda word: (not self._is_negation(word), abs(word - head)))
        return {head, *ranked[:_MOST_WORDS]}

    def _below(self, head: int, *relations: str) -> list[int]:
        return [child for child in self._children[head] if self._relations[child] in relations]

    def _negations(self, head: int) -> set[int]:
        """Give the negations that depend on `head` by any relation, unless they head a clause."""
        own = filter(self._is_negation, self._children[head])
        return {word for word in own if not self._below(word, "nsubj", "cc")}

    def _is_negation(self, word: int) -> bool:
        return is_negation(self._sentence.words[word])

    def _text(self, chosen: set[int]) -> str | None:
        """Join the `chosen` words as they were written, with any particle between two of them."""
        words, places = self._sentence.words, sorted(chosen)
        if not any(map(self._is_negation, places)):
            edges = {*places[:1], *places[-1:]}
            places = [x for x in places if x not in edges or words[x] not in _PLAIN_COPULAS]
        between = [x + 1 for x in places if x + 2 in places and self._upos[x + 1] == "PART"]
        runs = groupby(enumerate(sorted({*places, *between})), lambda pair: pair[1] - pair[0])
        spans = ([place for _, place in run] for _, run in runs)
        return " ".join(self._sentence.text(x[0], x[-1] + 1) for x in spans) or None
