"""From a recipe's data to the examples that each task learns from."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from random import Random
from typing import NamedTuple

from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.recipes import cleaning, synthetic, tagging
from spacy_indic_hmm.recipes.library import Library
from spacy_indic_hmm.recipes.recipe import Data, Recipe
from spacy_indic_hmm.recipes.romanize import Romanizer
from spacy_indic_hmm.recipes.tokens import Example, as_sentences, text_key, words_of
from spacy_indic_hmm.recipes.vocabulary import TagCounts
from spacy_indic_hmm.tasks import Lesson, Tagger
from spacy_indic_hmm.text.folding import fold

_TEACHER_OPTIONS = {"passes": 3}
_JOINED = 0.3
"""The share of synthetic messages that run on from the one before."""


class HeldOut:
    """Some examples, and their copies in any corpus."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._ids, self._keys = set(map(id, examples)), set(map(text_key, examples)) - {None}

    def __contains__(self, example: Example) -> bool:
        return bool(self._ids) and (id(example) in self._ids or text_key(example) in self._keys)


class _Prepared(NamedTuple):
    place: float
    """How far through its part the source lies, from 0 to 1."""
    part: str
    source: Example
    example: Example
    data: Data


class Preparation:
    """Applies a `recipe`'s steps, once. Vectors, teacher and romanizer never see test text."""

    def __init__(self, recipe: Recipe, library: Library) -> None:
        self._recipe, self._library, self._vocabulary = recipe, library, TagCounts()
        kept_out = [*recipe.tested_parts, *recipe.never]
        self._tested = self._held_out(kept_out)
        self._barred = self._held_out(p for p in kept_out if p not in recipe.training_parts)
        prepared = chain.from_iterable(map(self._prepare, recipe.data))
        # Training jackknifes over tenths of the text. This order spreads every corpus over all
        # the tenths, and keeps the respellings of one sentence in the same tenth.
        self._prepared = sorted(prepared, key=lambda item: item.place)

    def examples(self, task: str, held_out: HeldOut) -> list[Example]:
        """A sentence that is in several parts is taken from one."""
        examples: list[Example] = []
        owners: dict[str | None, str] = {}
        random, was_chat = Random(0), False
        for _, part, source, example, data in self._prepared:
            if task not in data.tasks or source in held_out:
                continue
            if (key := text_key(source)) and owners.setdefault(key, part) != part:
                continue
            is_chat = "chat" in data.steps
            if is_chat and was_chat and random.random() < _JOINED:
                example = examples.pop() + example
            examples.append(example)
            was_chat = is_chat
        return examples

    def sources(self) -> list[Example]:
        """The sentences behind the examples, as their corpora have them."""
        used = (item.source for item in self._prepared if item.data.tasks != ["vectors"])
        return list({id(source): source for source in used}.values())

    @cached_property
    def vectors(self) -> WordVectors | None:
        text = words_of(self.examples("vectors", self._tested))
        return WordVectors.train(text) if text else None

    def _held_out(self, parts: Iterable[str]) -> HeldOut:
        return HeldOut([example for part in parts for example in self._library.examples(part)])

    def _prepare(self, data: Data) -> list[_Prepared]:
        prepared = []
        for part in data.parts:
            random, sources = Random(f"{part} {data.steps}"), self._library.examples(part)
            kept = [place for place in range(len(sources)) if random.random() < data.share]
            kept = [place for place in kept if sources[place] not in self._barred]
            examples = [sources[place] for place in kept]
            for step in data.steps:
                examples = self._apply(step, examples, random)
            if data.tasks != ["vectors"]:
                examples = [tagging.with_tags(e, self._recipe.tagset) for e in examples]
            prepared += [
                _Prepared(place / len(sources), part, sources[place], example, data)
                for place, example in zip(kept, examples, strict=True)
            ]
        if not data.standard:
            return prepared
        self._vocabulary.add(item.example for item in prepared if item.source not in self._tested)
        return [i._replace(example=self._vocabulary.doubt_names(i.example)) for i in prepared]

    def _apply(self, step: str, examples: list[Example], random: Random) -> list[Example]:
        if step == "label":
            return tagging.labelled(self._teacher, examples)
        words = self._vocabulary
        steps: dict[str, Callable[[Example, Random], Example]] = {
            "harmonise": words.harmonise,
            "doubt-languages": words.doubt_languages,
            "untag-indian": lambda example, _: cleaning.untag_indian(example),
            "bare-chunks": synthetic.bare_chunks,
            "romanize": lambda *args: synthetic.romanize(self._romanizer, words, *args),
            "mix-scripts": lambda *args: synthetic.mix_scripts(self._romanizer, words, *args),
            "switch": partial(synthetic.switch, words),
            "shorten": synthetic.shorten,
            "chat": synthetic.chat,
        }
        return [steps[step](example, random) for example in examples]

    @cached_property
    def _teacher(self) -> Model:
        examples = self._untested(self._recipe.teacher)
        tagged = [tagging.with_tags(example, self._recipe.tagset) for example in examples]
        Random(0).shuffle(tagged)
        lesson = Lesson(as_sentences(tagged, ["tags"]), _TEACHER_OPTIONS)
        return Model({Tagger.name: Tagger.train(lesson, None)})

    @cached_property
    def _romanizer(self) -> Romanizer:
        parts = self._recipe.spelling
        pairs = [(pair[0].word, pair[1].word) for pair in self._untested(parts.lists)]
        native = Counter(t.word for e in self._untested(parts.native) for t in e if t.lang == "hi")
        roman = Counter(t.word for e in self._untested(parts.roman) for t in e if t.lang != "en")
        return Romanizer(pairs, native, Counter(map(fold, roman.elements())))

    def _untested(self, parts: Iterable[str]) -> Iterator[Example]:
        examples = chain.from_iterable(map(self._library.examples, parts))
        return (example for example in examples if example not in self._tested)
