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
    """Finds named entities. Make one with `load` or `train`.

    It takes (word, tag) pairs or plain words, and the leaves of its trees are those same tokens.
    """

    task = EntityRecognizer

    @classmethod
    def train(cls, trees: Iterable[Tree], **options: Any) -> Self:
        """Learn from `trees` whose subtrees are entities. docs/training.md lists the `options`.

        If the leaves have tags and there is no `base` model, a tagger is trained too, so that
        untagged words can be parsed.
        """
        corpus = list(map(_sentence, as_list(trees, "a list of trees")))
        return cls._trained(corpus, options)

    def _read(self, sents: list[Any]) -> tuple[list[list[Any]], Batch]:
        leaves, kept = [], []
        for sent in sents:
            is_tree = isinstance(sent, Tree)
            leaves.append(sent.leaves() if is_tree else as_list(sent))
            kept.append(_subtrees(sent) if is_tree else None)
        words, tags = words_and_tags(leaves)
        tags = tags and self._without_universal(words, tags)
        return leaves, Batch(words, {"tags": tags, "entities": kept if any(kept) else None})

    def _without_universal(self, words: list[list[str]], tags: list[Labels]) -> list[Labels]:
        """Retag the sentences that may have NLTK's `universal` tags, which lack proper nouns."""
        places = [i for i, row in enumerate(tags) if _UNIVERSAL.issuperset(row) and "NOUN" in row]
        tagger = self._own.predicting("upos") if places else None
        if not tagger or "upos" not in tagger.writes:
            return tags
        tagger.annotate(batch := Batch([words[place] for place in places]))
        own = dict(zip(places, batch.rows("upos"), strict=True))
        return [own.get(place, row) for place, row in enumerate(tags)]

    def _for_scoring(self, gold: list[Tree]) -> list[Tree]:
        """Parse, then rename entity labels as `gold` spells them, such as PER to PERSON."""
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
    """Force O on the words that are already in a subtree, so that no new entity covers them."""
    return [None if label == OUTSIDE else OUTSIDE for label in tree_to_labels(tree)]
