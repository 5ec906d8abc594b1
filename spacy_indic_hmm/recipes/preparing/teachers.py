"""The teachers for a recipe's step "label": a fine-tuned transformer, or this package's tagger."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from spacy_indic_hmm.corpus import Sentence, completed, has_layer, layer_of
from spacy_indic_hmm.corpus.labels import sure
from spacy_indic_hmm.corpus.tagsets.context import sentence_upos
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.recipes.definition.recipe import Recipe
from spacy_indic_hmm.recipes.preparing import cleaning
from spacy_indic_hmm.recipes.preparing.conventions import hindi_upos
from spacy_indic_hmm.recipes.preparing.tagging import possible_tags, with_tags
from spacy_indic_hmm.recipes.tokens import labelled_in, only_layers, with_layers
from spacy_indic_hmm.tasks import TASKS, Tagger, TrainingSet
from spacy_indic_hmm.teacher.options import TeacherOptions
from spacy_indic_hmm.teacher.teacher import Teacher

_TAGGER_OPTIONS = {"passes": 3}
_LEAST_CONFIDENCE = 0.8
_BATCH = 2_000


class RecipeTeacher(ABC):
    """Predicts `layers`, with tags of `tagset`. `sources` are the sentences that it learned."""

    def __init__(self, tagset: str, layers: Sequence[str], sources: Sequence[Sentence]) -> None:
        self._tagset, self._layers, self.sources = tagset, layers, sources

    @abstractmethod
    def _labelled(self, sentences: list[Sentence]) -> list[Sentence]: ...

    def label(self, examples: Sequence[Sentence], tagset: str) -> list[Sentence]:
        """Give `examples` with the teacher's labels, for a model whose tagset is `tagset`.

        If the teacher has another tagset, its tags are passed on only as UPOS.
        """
        keeps_tags = tagset == self._tagset
        given = [self._given(example, keeps_tags=keeps_tags) for example in examples]
        pairs = zip(examples, self._labelled(given), strict=True)
        return [self._merged(*pair, keeps_tags=keeps_tags) for pair in pairs]

    def _given(self, example: Sentence, *, keeps_tags: bool) -> Sentence:
        is_own = keeps_tags and self._tagset != "upos"
        pairs = zip(*layer_of([example], "tags"), *layer_of([example], "upos"), strict=True)
        tags = [(is_own and tag) or possible_tags(upos, self._tagset) for tag, upos in pairs]
        return with_layers(only_layers(example, self._layers), {"tags": tags})

    def _merged(self, example: Sentence, taught: Sentence, *, keeps_tags: bool) -> Sentence:
        columns = {layer: taught.get(layer) for layer in self._layers}
        if taught.tags:
            columns["upos"] = self._upos(example, taught)
            if not keeps_tags:
                del columns["tags"]
        merged = with_layers(example, columns)
        if "langs" not in columns and merged.langs and merged.upos:
            pairs = zip(merged.langs, merged.upos, strict=True)
            merged.langs = ["ne" if upos == "PROPN" and lang else lang for lang, upos in pairs]
        return merged

    def _upos(self, example: Sentence, taught: Sentence) -> Sequence[Gold]:
        found: Sequence[Gold] = taught.tags or []
        if self._tagset != "upos":
            tags = [tag if isinstance(tag, str) else None for tag in found]
            is_hindi = self._tagset == "iiit"
            found = (
                hindi_upos(taught, tags)
                if is_hindi
                else sentence_upos(taught.words, tags, self._tagset)
            )
        triples = zip(example.words, found, *layer_of([example], "upos"), strict=True)
        return [cleaning.sign_upos(word, upos or given) for word, upos, given in triples]


class TransformerTeacher(RecipeTeacher):
    """The transformer that `recipe` names, fine-tuned on `examples` for all the recipe's tasks.

    `sources` are the corpus sentences that `examples` were made from.
    """

    def __init__(
        self, recipe: Recipe, examples: Sequence[Sentence], sources: Sequence[Sentence]
    ) -> None:
        scored = [layer for name in recipe.tasks for layer in TASKS[name].scored_layers()]
        learned = [layer.name for layer in scored if layer.is_teachable]
        corpus = [only_layers(example, learned) for example in examples]
        layers = [layer for layer in learned if has_layer(corpus, layer)]
        super().__init__(recipe.tagset, layers, sources)
        options = TeacherOptions().updated(vars(recipe))
        self._teacher = Teacher(str(recipe.teacher), corpus, layers, options)

    def _labelled(self, sentences: list[Sentence]) -> list[Sentence]:
        return self._teacher.label(sentences)


class TaggerTeacher(RecipeTeacher):
    """This package's own tagger, trained on `examples` in the tagset of `recipe`.

    It needs no PyTorch, and gives only the tags that it is confident of.
    """

    def __init__(self, recipe: Recipe, examples: Sequence[Sentence]) -> None:
        super().__init__(recipe.tagset, ["tags"], examples)
        tagged = with_tags(examples, recipe.tagset)
        Random(0).shuffle(tagged)
        tagger = Tagger.train(TrainingSet(labelled_in(tagged, ["tags"]), _TAGGER_OPTIONS), None)
        self._model = Model({Tagger.name: tagger}).with_options(confidence=True)

    def _labelled(self, sentences: list[Sentence]) -> list[Sentence]:
        given = sure(layer_of(sentences, "tags"))
        taught = [Sentence(x.words, tags) for x, tags in zip(sentences, given, strict=True)]
        for start in range(0, len(taught), _BATCH):
            self._model.label(taught[start : start + _BATCH], keep=["tags"])
        for sentence, kept in zip(taught, given, strict=True):
            pairs = zip(sentence.tags or [], sentence.confidence or [], strict=True)
            found = [tag if p >= _LEAST_CONFIDENCE and tag != "X" else None for tag, p in pairs]
            sentence.tags = completed(kept, found)
        return taught
