"""The recognizer of named entities as an NLTK `ChunkParserI`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

from nltk import Tree

from nltk_ext.chunks import tree_to_labels, tree_to_sentence
from nltk_ext.span_parser import SpanParser
from nltk_ext.wrapper import ListKeeper, as_list, words_and_tags
from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.corpus.chunks import OUTSIDE
from spacy_indic_hmm.corpus.entities import equal_kinds, kinds_in
from spacy_indic_hmm.corpus.tagsets.tables import TO_UPOS
from spacy_indic_hmm.tasks import Batch, EntityRecognizer

_UNIVERSAL = frozenset(TO_UPOS["universal"])


class EntityChunker(SpanParser, ListKeeper):
    """Groups the words of names. Make one with `load` or `train`.

    It takes (word, tag) pairs or plain words, and its trees have the leaves that it was given.
    """

    task = EntityRecognizer

    @classmethod
    def train(cls, trees: Iterable[Tree], **options: Any) -> Self:
        """Learn from trees whose subtrees are entities. docs/training.md lists the options.

        With tags it also learns a tagger, for plain words, unless `base` has one.
        """
        corpus = list(map(_sentence, as_list(trees, "a list of trees")))
        return cls._trained(corpus, options)

    def _read(self, sents: list[Any]) -> tuple[list[list[Any]], Batch]:
        leaves = [x.leaves() if isinstance(x, Tree) else as_list(x) for x in sents]
        words, tags = words_and_tags(leaves)
        tags = tags and self._without_universal(words, tags)
        kept = [_subtrees(x) if isinstance(x, Tree) else None for x in sents]
        return leaves, Batch(words, {"tags": tags, "entities": kept if any(kept) else None})

    def _without_universal(self, words: list[list[str]], tags: list[Labels]) -> list[Labels]:
        """Tag anew where the tags may be NLTK's `universal` ones, whose NOUN hides the names."""
        places = [i for i, row in enumerate(tags) if "NOUN" in row and _UNIVERSAL.issuperset(row)]
        tagger = self._own.predicting("upos") if places else None
        if not tagger or "upos" not in tagger.writes:
            return tags
        tagger.annotate(batch := Batch([words[place] for place in places]))
        own = dict(zip(places, batch.rows("upos"), strict=True))
        return [own.get(place, row) for place, row in enumerate(tags)]

    def _for_scoring(self, gold: list[Tree]) -> list[Tree]:
        """Give entities the gold's names for them: PERSON, say, for PER."""
        found = super()._for_scoring(gold)
        names = equal_kinds(map(tree_to_labels, found), kinds_in(map(tree_to_labels, gold)))
        for entity in (child for tree in found for child in tree if isinstance(child, Tree)):
            entity.set_label(names.get(entity.label(), entity.label()))
        return found


def _sentence(tree: Tree | Sentence) -> Sentence:
    if isinstance(tree, Sentence):
        return tree
    sentence = tree_to_sentence(tree)
    return replace(sentence, entities=sentence.chunks, chunks=None)


def _subtrees(tree: Tree) -> list[str | None]:
    """Keep the decoder off the words that are grouped already."""
    return [None if label == OUTSIDE else OUTSIDE for label in tree_to_labels(tree)]
