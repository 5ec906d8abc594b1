"""Which sentences are kept out of a recipe's training, and which its model may have learned."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.recipes.definition.recipe import Recipe
from spacy_indic_hmm.recipes.preparing.library import Library
from spacy_indic_hmm.recipes.tokens import text_key


class HeldOut:
    """A set of `examples` to keep out of training. Their copies in any corpus are `in` it too."""

    def __init__(self, examples: Sequence[Sentence]) -> None:
        self._ids, self._keys = set(map(id, examples)), set(map(text_key, examples)) - {None}

    @classmethod
    def of(cls, parts: Iterable[str], library: Library) -> "HeldOut":
        """Hold out every example of `parts`, as read from `library`."""
        return cls([example for part in parts for example in library.examples(part)])

    def __contains__(self, example: Sentence) -> bool:
        return bool(self._ids) and (id(example) in self._ids or text_key(example) in self._keys)


def barred_parts(recipe: Recipe, also: Iterable[str] = ()) -> list[str]:
    """Give the parts that `recipe` must not learn: its tests, its `never` and the parts `also`.

    A part that the recipe itself names for training is not barred.
    """
    kept_out = dict.fromkeys([*recipe.tested_parts, *recipe.never, *also])
    return [part for part in kept_out if part not in recipe.training_parts]


def learned(
    recipe: Recipe, library: Library, also_barred: Iterable[str] = ()
) -> Iterator[Sentence]:
    """Give every example in `library` that `recipe` may learn from, apart from borrowed teachers.

    That includes the text for its word vectors, romanizer, analyser and word lists. A part counts
    whole, even if only a share of it is drawn. The sentences of the parts `also_barred` are left
    out, but not their copies in other parts, so that a model has the same tests when it is built
    and when it is scored again.
    """
    barred = HeldOut.of(barred_parts(recipe), library)
    others = chain.from_iterable(map(library.examples, barred_parts(recipe, also_barred)))
    ids = set(map(id, others))
    examples = chain.from_iterable(map(library.examples, recipe.training_parts))
    return (example for example in examples if id(example) not in ids and example not in barred)


def learned_by_teachers(recipe: Recipe, library: Library) -> Iterator[Sentence]:
    """Give every example that the teachers which `recipe` borrows, and theirs in turn, may learn.

    `library` is the library of `recipe`.
    """
    for teacher in recipe.borrowed:
        yield from learned(teacher, library.borrowed[id(teacher)])
        yield from learned_by_teachers(teacher, library.borrowed[id(teacher)])
