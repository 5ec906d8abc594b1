"""Read from a sentence's tree what is said about each of its nouns."""

from itertools import groupby

from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.corpus.tagsets.words import Words
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.tagging import cues
from spacy_indic_hmm.tasks.parsing.grammar import UNSPECIFIED, main_relation
from spacy_indic_hmm.tasks.parsing.negation import is_negation

_MOST_WORDS = 8
_DEEPEST = 2
"""How far predicates may nest, as "crashing" does under "keeps"."""

_WITH_PREDICATE = ("aux", "cop", "advmod", "compound", "fixed")
_WITH_OBJECT = ("amod", "compound", "nummod")
_WITH_OBLIQUE = ("advmod", "amod", "case", "det", "nummod")
_IN_NAMES = ("compound", "flat")

_negates = Memo(is_negation)
_main_relations = Memo[str | None, str](lambda name: main_relation(name or ""), 1_000)


class Statements:
    """Answers questions about the words of a parsed `sentence`, whose UD tags are `upos`.

    A word is given by its index. A sentence without a tree, or with a flat one, has no answers.
    """

    def __init__(self, sentence: Sentence, upos: Labels) -> None:
        self._sentence, self._upos, blank = sentence, upos, [None] * len(upos)
        self._heads = [(head or 0) - 1 for head in sentence.heads or blank]
        self._relations = [_main_relations[name] for name in sentence.deprels or blank]
        self._negating = {n for n, word in enumerate(sentence.words) if _negates[word]}
        self._children: list[list[int]] = [[] for _ in range(len(upos) + 1)]
        for word, head in enumerate(self._heads):
            self._children[head].append(word)
        # A Memo of a method would make a reference cycle for every sentence.
        self._predicates: dict[tuple[int, bool], set[int]] = {}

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
        bearer = self._bearer(word)
        own, found = self._description(word), self._predicate_of(bearer)
        if found and self._upos[self._heads[bearer]] == "ADJ":
            own &= self._negating  # In "new phone is slow", only "slow" is news.
        if bearer != word and not own and self._listed(word, cues.ALTERNATIVES):
            own = self._negations(bearer)  # As in "no cable or charger".
        chosen = own | found
        return self._text(self._with_next_negation(chosen)) if chosen else None

    def _bearer(self, noun: int) -> int:
        """Give the word that stands for `noun` in its clause: a first conjunct, or "none" of it."""
        head, relation = self._heads[noun], self._relations[noun]
        if relation == "conj" and not self._below(noun, "nsubj", "cop"):
            return head
        return head if relation == "nmod" and head in self._negating else noun

    def _predicate_of(self, noun: int) -> set[int]:
        """Give the predicate of a subject, or the verb of an object."""
        head, relation = self._heads[noun], self._relations[noun]
        if relation == "nsubj":
            top = self._heads[head] if self._relations[head] == "xcomp" else head
            return self._predicate(top, is_whole=True) | self._predicate(head, is_whole=True)
        if relation in ("obj", "compound") and self._upos[head] == "VERB":
            return self._predicate(head, is_whole=False) - {noun}
        return set()

    def _predicate(self, head: int, *, is_whole: bool) -> set[int]:
        """Each predicate is read once, or a verb with many nouns would take quadratic time."""
        if (head, is_whole) not in self._predicates:
            words = self._predicate_words(head, is_whole=is_whole) | self._doubts(head)
            self._predicates[head, is_whole] = words
        return self._predicates[head, is_whole]

    def _doubts(self, clause: int) -> set[int]:
        """Give the words that show `clause` to be no fact: "if", "wish" or "don't think"."""
        found, above = self._listed(clause, cues.SUPPOSING), self._heads[clause]
        if self._relations[clause] in ("ccomp", "obj"):
            verb, negations = self._sentence.words[above], self._negations(above)
            if verb in cues.SUPPOSING or (negations and verb in cues.OPINING):
                found |= {above, *negations}
        return found

    def _with_next_negation(self, words: set[int]) -> set[int]:
        """Add a negation that follows `words` and belongs to nothing later.

        The parser may attach it wrongly, and without it the words would say the opposite.
        """
        if (after := max(words) + 1) not in self._negating:
            return words
        is_of_later_word = max([self._heads[after], *self._below(after, "nsubj")]) > after
        return words if is_of_later_word else {*words, after}

    def _description(self, noun: int) -> set[int]:
        """Give the adjectives and participles of `noun`, and any negation of it."""
        found = self._negations(noun)
        if found:
            found.update(self._below(noun, "cop", "aux"))
        for child in self._below(noun, "amod", "acl"):
            if not self._is_clause(child):
                found |= self._predicate(child, is_whole=True)
        return found

    def _predicate_words(self, head: int, depth: int = 0, *, is_whole: bool) -> set[int]:
        """Give a verb or adjective with its auxiliaries, adverbs and negation.

        With `is_whole`, add its object, and any predicates that are joined to it.
        """
        found = {head, *self._negations(head)}
        for child in self._below(head, *_WITH_PREDICATE):
            found |= self._phrase(child, "advmod", "aux", "case")
        for child in filter(self._is_adverbial, self._below(head, "obl")):
            found |= self._phrase(child, *_WITH_OBLIQUE)
        objects = [x for x in self._below(head, "obj") * is_whole if not self._is_clause(x)]
        for noun in objects + [head] * (self._upos[head] == "NOUN"):
            found |= self._phrase(noun, *_WITH_OBJECT)
        for child in self._below(head, "xcomp", *["conj"] * is_whole) * (depth < _DEEPEST):
            is_predicate = self._relations[child] == "xcomp" or self._upos[child] in ("VERB", "ADJ")
            if is_predicate and not self._below(child, "nsubj"):
                found |= self._predicate_words(child, depth + 1, is_whole=is_whole)
                found.update(self._below(child, "cc", "mark"))
        return self._shortened(found, head)

    def _phrase(self, head: int, *relations: str) -> set[int]:
        """Give `head` with its negations, and its children by any of `relations`."""
        return {head, *self._below(head, *relations), *self._negations(head)}

    def _is_adverbial(self, oblique: int) -> bool:
        """Whether `oblique` says how, as "theek se", "time pe" and "without charger" do."""
        return (
            self._upos[oblique] in ("ADJ", "ADV")
            or self._sentence.words[oblique] in cues.TIMELINESS
            or bool(self._negations(oblique))
        )

    def _is_clause(self, word: int) -> bool:
        return bool(self._below(word, "nsubj", "mark"))

    def _listed(self, head: int, among: Words) -> set[int]:
        return {child for child in self._children[head] if self._sentence.words[child] in among}

    def _shortened(self, words: set[int], head: int) -> set[int]:
        """Keep the `words` that are nearest to `head`, and every negation."""
        if len(words) <= _MOST_WORDS:
            return words
        ranked = sorted(words, key=lambda word: (word not in self._negating, abs(word - head)))
        return {head, *ranked[:_MOST_WORDS]}

    def _below(self, head: int, *relations: str) -> list[int]:
        return [child for child in self._children[head] if self._relations[child] in relations]

    def _negations(self, head: int) -> set[int]:
        """Give the negations that depend on `head` by any relation, unless they head a clause."""
        own = self._negating.intersection(self._children[head])
        return {word for word in own if not self._below(word, "nsubj", "cc")}

    def _text(self, chosen: set[int]) -> str | None:
        """Join the `chosen` words as they were written, with any particle between two of them."""
        words, places = self._sentence.words, sorted(chosen)
        if self._negating.isdisjoint(chosen):
            edges = {*places[:1], *places[-1:]}
            places = [x for x in places if x not in edges or words[x] not in cues.PLAIN_COPULAS]
        between = [x + 1 for x in places if x + 2 in places and self._upos[x + 1] == "PART"]
        runs = groupby(enumerate(sorted({*places, *between})), lambda pair: pair[1] - pair[0])
        spans = ([place for _, place in run] for _, run in runs)
        return " ".join(self._sentence.text(x[0], x[-1] + 1) for x in spans) or None
