"""From a recipe's data to the examples that each task learns from."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

from spacy_indic_hmm.corpus import Sentence, has_layer
from spacy_indic_hmm.corpus.tagsets import UPOS
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.memo import Memo
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.recipes.definition.recipe import Data, Recipe
from spacy_indic_hmm.recipes.morphology import agreement, analysis
from spacy_indic_hmm.recipes.morphology.dictionary import Dictionary
from spacy_indic_hmm.recipes.morphology.paradigms import Paradigms
from spacy_indic_hmm.recipes.preparing import cleaning, tree_conventions
from spacy_indic_hmm.recipes.preparing.held_out import HeldOut, barred_parts
from spacy_indic_hmm.recipes.preparing.library import Library
from spacy_indic_hmm.recipes.preparing.sampling import sample
from spacy_indic_hmm.recipes.preparing.tagging import tagged_by, with_tags
from spacy_indic_hmm.recipes.preparing.teachers import (
    RecipeTeacher,
    TaggerTeacher,
    TransformerTeacher,
)
from spacy_indic_hmm.recipes.synthetic import chat, cropping, entities, rule_chunks, switching
from spacy_indic_hmm.recipes.synthetic.languages import LANGUAGES
from spacy_indic_hmm.recipes.synthetic.native_names import NativeNames, person_before_place
from spacy_indic_hmm.recipes.synthetic.punjabi import punjabi_words
from spacy_indic_hmm.recipes.synthetic.roman_spellings import LearnedRomanizer
from spacy_indic_hmm.recipes.synthetic.spoken_words import SpokenWords
from spacy_indic_hmm.recipes.synthetic.swapping import Swapper, to_native, transliterate
from spacy_indic_hmm.recipes.synthetic.vocabulary import TagCounts
from spacy_indic_hmm.recipes.synthetic.word_lists import WordLists
from spacy_indic_hmm.recipes.tokens import (
    Token,
    only_layers,
    sentence_of,
    text_key,
    tokens_of,
    with_layers,
    words_of,
)
from spacy_indic_hmm.spelling.romanize import Romanizer
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.languages import NATIVE_SCRIPTS

_JOINED = 0.3
"""The share of synthetic messages that run on from the one before."""


class _Prepared(NamedTuple):
    place: float
    """How far through its part the `source` sentence lies, from 0 to 1."""
    part: str
    source: Sentence
    example: Sentence
    data: Data


class Preparation:
    """Applies a `recipe`'s steps, once, to the examples that `library` reads.

    The word vectors, the teacher and the romanizer never see test text.

    `base` is the model that the recipe adds its tasks to. `others_tests` are the parts on which the
    other recipes of the same model are tested, and are held out too. `teachers` caches the borrowed
    teachers, so that a teacher which several recipes borrow is prepared only once.
    """

    def __init__(
        self,
        recipe: Recipe,
        library: Library,
        base: Model | None = None,
        others_tests: Sequence[str] = (),
        teachers: dict[str, RecipeTeacher] | None = None,
    ) -> None:
        self.base = base or Model()
        self._recipe, self._library = recipe, library
        self._vocabulary = TagCounts(LANGUAGES[recipe.mixes])
        barred = barred_parts(recipe, others_tests)
        self._own_tests = HeldOut.of([*recipe.tested_parts, *recipe.never], library)
        self._tested = HeldOut.of([*recipe.tested_parts, *recipe.never, *barred], library)
        self._barred = HeldOut.of(barred, library)
        self._done: list[list[_Prepared]] = []
        self._borrowed: dict[int, RecipeTeacher] = {}
        self._teachers = {} if teachers is None else teachers

    def examples(self, task: str, held_out: HeldOut) -> list[Sentence]:
        """Give the examples for `task`, except those made from a sentence in `held_out`.

        `task` is a task's name, or "vectors" for the text that word vectors are trained on.
        """
        wanted = (i for i in self._prepared if task in i.data.tasks and i.source not in held_out)
        examples = _assembled(wanted)
        return examples if task == "vectors" else with_tags(examples, self._recipe.tagset)

    def sources(self) -> tuple[list[Sentence], list[Sentence]]:
        """Give the sentences behind the examples: the already labelled, and the model-labelled."""
        used = {id(item.source): item for item in self._prepared if item.data.layers}
        labelled: list[Sentence] = []
        taught: list[Sentence] = []
        for item in used.values():
            layers = [
                "upos",
                *{"entities", "feats", "lemmas", "heads"}.intersection(item.data.layers),
            ]
            is_labelled = any(has_layer([item.source], layer) for layer in layers)
            is_raw = not is_labelled and not {"label", "tag"}.isdisjoint(item.data.steps)
            (taught if is_raw else labelled).append(item.source)
        return labelled, taught

    @cached_property
    def vectors(self) -> WordVectors | None:
        text = words_of(self.examples("vectors", self._tested))
        return WordVectors.train(text) if text else None

    @cached_property
    def _prepared(self) -> list[_Prepared]:
        return self._through(len(self._recipe.all_data))

    def _through(self, count: int) -> list[_Prepared]:
        """Prepare the first `count` entries of data, in order: each adds to the vocabulary."""
        for data in self._recipe.all_data[len(self._done) : count]:
            self._done.append(self._prepare(data))
        # Training jackknifes over tenths of the text. This order spreads every corpus over all
        # the tenths, and keeps the respellings of one sentence in the same tenth.
        return sorted(chain.from_iterable(self._done[:count]), key=lambda item: item.place)

    def _prepare(self, data: Data) -> list[_Prepared]:
        prepared = []
        for part in data.parts:
            random, sources = Random(f"{part} {data.steps}"), self._library.examples(part)
            kept = sample(sources, data, random)
            kept = [place for place in kept if sources[place] not in self._barred] * data.times
            examples = [sources[place] for place in kept]
            if data.retag:
                examples = cleaning.retagged(examples, data.retag, self._lists)
            for step in data.steps:
                examples = self._apply(step, data, examples, random)
            prepared += [
                _Prepared(place / len(sources), part, sources[place], example, data)
                for place, example in zip(kept, examples, strict=True)
            ]
        if not data.standard:
            return prepared
        words = self._vocabulary
        words.add(tokens_of(item.example) for item in prepared if item.source not in self._tested)
        doubted = (sentence_of(words.doubt_names(tokens_of(item.example))) for item in prepared)
        return [item._replace(example=x) for item, x in zip(prepared, doubted, strict=True)]

    def _apply(
        self, step: str, data: Data, examples: list[Sentence], random: Random
    ) -> list[Sentence]:
        if step == "label":
            teacher = self._teacher_of(data.teacher) if data.teacher else self.teacher
            return teacher.label(examples, self._recipe.tagset)
        if step == "tag-afresh":
            examples = [with_layers(one, {"tags": None, "upos": None}) for one in examples]
        if step in ("tag", "tag-afresh"):
            return tagged_by(self.base, examples, self._recipe.tagset)
        words = self._vocabulary
        steps: dict[str, Callable[[list[Token], Random], list[Token]]] = {
            "harmonise": words.harmonise,
            "doubt-languages": words.doubt_languages,
            "untag-indian": lambda example, _: cleaning.untag_indian(example),
            "bare-chunks": chat.bare_chunks,
            "chunks-from-tags": rule_chunks.chunks_from_tags,
            "join-compounds": rule_chunks.join_compounds,
            "light-verbs": partial(switching.light_verbs, language=words.language),
            "fill": lambda *args: self._lists.fill(*args),
            "rename": lambda *args: self._lists.rename(words, *args),
            "mark-names": lambda *args: self._lists.mark_names(words, *args),
            "transcribe": lambda *args: self._lists.transcribe(*args),
            "analyse": lambda *args: self._analyser.analyse(*args),
            "check": lambda *args: self._analyser.check(*args),
            "agree": agreement.narrow,
            "agree-with-subjects": agreement.with_subjects,
            "finite-last": agreement.finite_last,
            "entities-from-tags": entities.from_tags,
            "doubt-outside": entities.doubt_outside,
            "swap-entities": lambda *args: self._gazetteer.swap(*args),
            "mend-entities": lambda *args: self._gazetteer.mend(*args),
            "person-before-place": person_before_place,
            "fill-names": lambda *args: self._names_for(args[0]).fill(*args),
            "swap-names": lambda *args: self._names_for(args[0]).swap_entities(*args),
            "swap-proper-nouns": lambda *args: self._names_for(args[0]).swap_proper_nouns(*args),
            "drop-inflected": lambda *args: self._analyser.drop_inflected(*args),
            "inflect": lambda *args: self._analyser.inflect(*args),
            "swap": lambda *args: self._swapper.swap(*args),
            "vary": lambda *args: self._spoken_words.vary(*args),
            "transliterate": lambda example, _: transliterate(example, self._recipe.language),
            "to-native": lambda example, _: to_native(example, self._recipe.language),
            "front-verb": chat.front_verb,
            "glue-stops": chat.glue_stops,
            "romanize": lambda *args: chat.romanize(self._romanizer, words, *args),
            "mix-scripts": lambda *args: chat.mix_scripts(self._romanizer, words, *args),
            "switch": partial(switching.switch, words),
            "shorten": chat.shorten,
            "harmonise-trees": tree_conventions.harmonised,
            "clauses-as-objects": tree_conventions.clauses_as_objects,
            "flatten": tree_conventions.flat_function_words,
            "punjabi-words": punjabi_words,
            "crop": cropping.cropped,
            "chat": partial(chat.chat, language=words.language),
        }
        return [sentence_of(steps[step](tokens_of(example), random)) for example in examples]

    @cached_property
    def teacher(self) -> RecipeTeacher:
        """The recipe's teacher, for the step "label".

        A transformer is fine-tuned on the entries of data that come before the first entry that it
        is to label.
        """
        recipe, named = self._recipe, self._recipe.teacher
        if isinstance(named, Recipe):
            return self._teacher_of(named)
        if isinstance(named, list):
            return TaggerTeacher(recipe, list(self._untested(named)))
        is_taught = ["label" in data.steps and not data.teacher for data in recipe.all_data]
        above = self._through([*is_taught, True].index(True))
        items = [item for item in above if item.data.layers and item.source not in self._tested]
        tagged = with_tags([item.example for item in items], recipe.tagset)
        items = [
            item._replace(example=only_layers(example, item.data.layers))
            for item, example in zip(items, tagged, strict=True)
        ]
        return TransformerTeacher(recipe, _assembled(items), [item.source for item in items])

    def _teacher_of(self, other: Recipe) -> RecipeTeacher:
        if id(other) not in self._borrowed:
            if (settings := other.model_dump_json()) not in self._teachers:
                own = Preparation(other, self._library.borrowed[id(other)], teachers=self._teachers)
                self._teachers[settings] = own.teacher
            teacher = self._teachers[settings]
            if any(source in self._own_tests for source in teacher.sources):
                raise IndicHmmError(
                    f"The teacher {other.name} learns sentences that {self._recipe.name} holds "
                    f"out. Add their parts to `never` in {other.name}."
                )
            self._borrowed[id(other)] = teacher
        return self._borrowed[id(other)]

    @cached_property
    def _spoken_words(self) -> SpokenWords:
        return SpokenWords(self._untested(self._recipe.spoken))

    @cached_property
    def _romanizer(self) -> chat.AnyRomanizer:
        parts, language = self._recipe.spelling, self._vocabulary.language
        if not language.orthography:
            return LearnedRomanizer(language.code)
        pairs = [(pair.words[0], pair.words[1]) for pair in self._untested(parts.lists)]
        native = Counter(t.word for t in self._tokens(parts.native) if t.lang == language.code)
        roman = Counter(t.word for t in self._tokens(parts.roman) if t.lang != "en")
        return Romanizer(pairs, native, Counter(map(fold, roman.elements())), language.orthography)

    @cached_property
    def _analyser(self) -> analysis.Analyser:
        recipe, settings = self._recipe, self._recipe.analysis
        assert settings
        own = (x.parts for x in recipe.data if {"analyse", "check"}.intersection(x.steps))
        parts = (list(self._untested([x])) for x in dict.fromkeys(chain(settings.text, *own)))
        text = chain.from_iterable(tagged_by(self.base, part, recipe.tagset) for part in parts)
        words = Dictionary([*self._tokens(settings.dictionary)], self._tokens(settings.headwords))
        paradigms = Paradigms(Path(settings.paradigms))
        return analysis.Analyser(paradigms, map(tokens_of, text), words, settings.unset)

    @cached_property
    def _lists(self) -> WordLists:
        slots = self._recipe.slots.items()
        lists = {slot: list(map(self._library.examples, parts)) for slot, parts in slots}
        for slot, some in lists.items():
            if not some:
                raise IndicHmmError(f"The slot {slot} names no word list.")
        return WordLists(lists)

    @cached_property
    def _gazetteer(self) -> entities.Gazetteer:
        return entities.Gazetteer(self._lists, self._recipe.language)

    def _names_for(self, example: list[Token]) -> NativeNames:
        """A recipe of several languages goes by the language of the words of `example`."""
        own = (token.lang for token in example if token.lang in NATIVE_SCRIPTS)
        return self._names[
            next(own, "hi") if self._recipe.language == "xx" else self._recipe.language
        ]

    @cached_property
    def _names(self) -> Memo[str, NativeNames]:
        slots, read = self._recipe.slots, self._library.examples
        lists = {slot: list(map(read, parts)) for slot, parts in slots.items()}
        common = {x.word for x in self._tokens(slots.get("NOUN", ())) if x.upos == "NOUN"}

        def names_in(language: str) -> NativeNames:
            parts = [x for x in self._recipe.names if x.endswith(f"/{language}")]
            own = [entry for part in parts or self._recipe.names for entry in read(part)]
            return NativeNames(language, own, lists, common)

        return Memo(names_in)

    @cached_property
    def _swapper(self) -> Swapper:
        recipe = self._recipe
        lists = {
            slot: [
                x.words[-1].split()[0] for x in self._untested(parts) if x.upos in (None, [slot])
            ]
            for slot, parts in recipe.slots.items()
            if slot in UPOS
        }
        return Swapper(lists, recipe.mixes if recipe.language == "xx" else recipe.language)

    def _tokens(self, parts: Iterable[str]) -> Iterator[Token]:
        return chain.from_iterable(map(tokens_of, self._untested(parts)))

    def _untested(self, parts: Iterable[str]) -> Iterator[Sentence]:
        examples = chain.from_iterable(map(self._library.examples, parts))
        return (example for example in examples if example not in self._tested)


def _assembled(items: Iterable[_Prepared]) -> list[Sentence]:
    """Give the examples, with some consecutive chat messages joined into one.

    A sentence that occurs in several parts is taken from only one of those parts.
    """
    examples: list[Sentence] = []
    owners: dict[str | None, str] = {}
    random, was_chat = Random(0), False
    for _, part, source, example, data in items:
        if (key := text_key(source)) and owners.setdefault(key, part) != part:
            continue
        is_chat = "chat" in data.steps
        if is_chat and was_chat and random.random() < _JOINED:
            example = sentence_of(tokens_of(examples.pop()) + tokens_of(example))
        examples.append(example)
        was_chat = is_chat
    return examples
