"""The parts of corpora that a recipe names, read once and cleaned."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from spacy_indic_hmm.corpus import Sentence, layer_of
from spacy_indic_hmm.corpus.lemmas import with_infinitives
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.recipes.definition.recipe import Recipe
from spacy_indic_hmm.recipes.preparing import cleaning
from spacy_indic_hmm.recipes.tokens import choices, with_layers, words_of
from spacy_indic_hmm.tasks import Parser

_STRETCHES = 5


class Library:
    """`examples(part)` reads a part of a `recipe`'s corpora, which lie under `folder`."""

    def __init__(self, recipe: Recipe, folder: Path) -> None:
        self._recipe, self._folder = recipe, folder
        self.examples = cache(self._examples)
        self.borrowed = {id(other): Library(other, folder) for other in recipe.borrowed}
        self.added = [Library(other, folder) for other in recipe.adds]

    def _examples(self, part: str) -> list[Sentence]:
        source, (key, _, name) = self._recipe.catalogue.corpus_of(part), part.partition("/")
        if name in source.splits:
            return _split(self.examples(f"{key}/all"), source.splits, name)
        trees = Parser.name in self._recipe.tasks
        clean = cleaning.Standardiser(source, self._recipe.tagset, name, trees=trees)
        sentences = self._recipe.catalogue.read_part(part, self._folder)
        examples = [clean(sentence) for sentence in sentences if sentence.words]
        if not examples:
            raise IndicHmmError(f'{part} is empty, or not what the reader "{source.reader}" takes.')
        return _with_infinitives(examples) if source.tagset else examples


def _with_infinitives(examples: list[Sentence]) -> list[Sentence]:
    """Turn verb lemmas that are stems into infinitives.

    A task does this itself for a single corpus, but cannot for a mixture of corpora.
    """
    lemmas = layer_of(examples, "lemmas")
    if not any(map(any, lemmas)):
        return examples
    upos = [[min(choices(x), default=None) for x in row] for row in layer_of(examples, "upos")]
    triples = zip(examples, lemmas, with_infinitives(words_of(examples), upos, lemmas), strict=True)
    return [e if new == old else with_layers(e, {"lemmas": new}) for e, old, new in triples]


def _split(examples: list[Sentence], proportions: Mapping[str, int], name: str) -> list[Sentence]:
    """Give the split called `name`, which takes one contiguous block from each fifth of `examples`.

    So a split has every genre, but shares few documents with another split.
    """
    owners = [owner for owner, share in proportions.items() for _ in range(share)] * _STRETCHES
    places = enumerate(examples)
    return [e for place, e in places if owners[place * len(owners) // len(examples)] == name]
