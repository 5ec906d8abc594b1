"""The dependency parser."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from spacy_indic_hmm.archive import Arrays
from spacy_indic_hmm.corpus import Sentence, layer_of
from spacy_indic_hmm.corpus.labels import sure
from spacy_indic_hmm.estimators.crf.weights import WeightTable
from spacy_indic_hmm.estimators.crf.word_cache import WordRows
from spacy_indic_hmm.estimators.crf.word_tables import WordTable
from spacy_indic_hmm.estimators.features import templates
from spacy_indic_hmm.estimators.features.attributes import CorpusFacts, describer
from spacy_indic_hmm.estimators.parsing.decoder import TreeDecoder
from spacy_indic_hmm.estimators.parsing.network import MoveScorer
from spacy_indic_hmm.estimators.parsing.options import ParserOptions
from spacy_indic_hmm.estimators.parsing.weights import Layers, in_floats
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.parsing import grammar, trees
from spacy_indic_hmm.tasks.parsing.training import Inventory, trained
from spacy_indic_hmm.tasks.task import Task, TrainingSet
from spacy_indic_hmm.tasks.through_script import native_unless_english
from spacy_indic_hmm.tasks.transliterator import Transliterator
from spacy_indic_hmm.tasks.word_classes import WordClasses
from spacy_indic_hmm.text.keys import TextKeys


@dataclass(eq=False)
class Parser(Task):
    """Gives each sentence a dependency tree, from its words and their parts of speech.

    `classes` says which layer has the parts of speech. If that is UPOS, any finer tags help too.
    """

    name = "parser"
    requires = ("upos",)
    writes = trees.LAYERS
    options = (ParserOptions,)

    inventory: Inventory
    classes: WordClasses
    arrays: Arrays
    keys: TextKeys
    trained_with: Mapping[str, Any] = field(default_factory=dict)
    transliterator: Transliterator | None = None

    def __post_init__(self) -> None:
        self.narrow(requires=self.classes.layers)
        self._decoder = _decoder(self.inventory, self.arrays, self.keys)

    @classmethod
    def option_names(cls) -> list[str]:
        return [*super().option_names(), "seed"]

    @classmethod
    def train(cls, training_set: TrainingSet, base: Self | None) -> Self:
        parsed = [one for one in training_set.sentences if any(one.heads or ())]
        training_set = replace(training_set, sentences=parsed)
        if base and not base.classes.layer:
            classes, upos = base.classes, layer_of(map(Sentence, training_set.words), "upos")
        else:
            classes, upos = WordClasses.learn(training_set, base.classes if base else None)
        tags = sure(layer_of(parsed, "tags")) if classes.layer == "upos" else upos
        old = (base.inventory, base.arrays) if base else None
        inventory, arrays = trained(training_set, upos, tags, old)
        options = asdict(ParserOptions().updated(training_set.options))
        return cls(inventory, classes, arrays, training_set.keys, options)

    def predict(self, batch: Batch) -> None:
        upos, words = self.classes.read(batch, self.name), batch.words
        tags = batch.found.get("tags") or batch.given.get("tags")
        if self.transliterator:
            words = native_unless_english(self.transliterator, words)
        batch.found["heads"], batch.found["deprels"] = self._decoder.parse(words, upos, tags)
        trees.flatten_foreign_trees(batch, upos)
        trees.keep_given_trees(batch)

    def through(self, transliterator: Transliterator) -> Self:
        return replace(self, transliterator=transliterator)

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        meta = {"labels": self.labels, "options": self.trained_with}
        own = {"inventory": asdict(self.inventory), "classes": asdict(self.classes)}
        return meta | own, dict(self.arrays)

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], arrays: Arrays, keys: TextKeys) -> Self:
        inventory, classes = Inventory(**meta["inventory"]), WordClasses(**meta["classes"])
        return cls(inventory, classes, arrays, keys, meta["options"])

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.inventory.relations)


def _decoder(inventory: Inventory, arrays: Arrays, keys: TextKeys) -> TreeDecoder:
    table = WeightTable(arrays["keys"], arrays["words"], arrays["words.step"].item())
    no_facts = CorpusFacts(WordTable.empty(), WordTable.empty(), 0)
    words = WordRows(templates.parse(inventory.features, []), [], table, describer(keys), no_facts)
    classes, (upos_rows, tag_rows) = in_floats("classes", arrays), inventory.class_rows()
    if len(classes) != 1 + len(inventory.upos) + len(inventory.tags):
        raise ValueError("the parser's vectors do not fit its tags")
    return TreeDecoder(
        MoveScorer(Layers(*(in_floats(name, arrays) for name in Layers._fields))),
        inventory.grammar(),
        tuple(inventory.relations),
        words,
        classes,
        lambda upos: upos_rows.get(upos, 0),
        lambda tag: tag_rows.get(tag, 0),
        grammar.facts_of,
    )
