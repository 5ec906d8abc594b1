"""The trees that no parser chooses: those of unreadable sentences, and those that a user gave."""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy_indic_hmm.corpus import Labels
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.parsing.grammar import PUNCTUATION, ROOT, UNSPECIFIED
from spacy_indic_hmm.text.kinds import kind

LAYERS = ("heads", "deprels")
_FOREIGN = "X"
_ROOT_RANKS = {"VERB": 3, "NOUN": 2, "PROPN": 2, "PRON": 2, "PUNCT": 0}


def flat_tree(upos: Labels) -> tuple[list[int], list[str]]:
    """Give heads and relations that are valid and claim nothing, for words with `upos`.

    All words hang as `dep` from the last verb, or else the last noun or other word.
    """
    relations = [PUNCTUATION if tag == "PUNCT" else UNSPECIFIED for tag in upos]
    if not upos:
        return [], []
    root = max((_ROOT_RANKS.get(tag or "", 1), place) for place, tag in enumerate(upos))[1]
    heads = [root + 1] * len(upos)
    heads[root], relations[root] = 0, ROOT
    return heads, relations


def set_flat_trees(batch: Batch, upos: list[Labels]) -> None:
    """Give each sentence of `batch`, whose words have `upos`, a flat tree."""
    trees = list(map(flat_tree, upos))
    for part, layer in enumerate(LAYERS):
        batch.found[layer] = Column.of_rows([tree[part] for tree in trees])


def flatten_foreign_trees(batch: Batch, upos: Column) -> None:
    """Flatten the tree of each sentence of `batch` that the tagger found to be mostly foreign."""
    suspects = upos.sentences_with(_FOREIGN, one_in=4)  # Punctuation may be most of the rest.
    foreign = (x for x in suspects if _is_foreign(batch.words[x], upos.rows()[x]))
    _replace(batch, {place: flat_tree(upos.rows()[place]) for place in foreign})


def _is_foreign(words: list[str], upos: Labels) -> bool:
    """Mentions and addresses have the tag of foreign words too, so they are not counted."""
    own = [tag for word, tag in zip(words, upos, strict=True) if not kind(word)]
    return 2 * own.count(_FOREIGN) > len(own)


def keep_given_trees(batch: Batch) -> None:
    """Put back each tree that `batch` was given, even in part, since two trees cannot be mixed."""
    if batch.given.keys().isdisjoint(LAYERS):
        return
    blank = Column.of_rows([[None] * len(words) for words in batch.words])
    given = zip(*(batch.given.pop(layer, blank).rows() for layer in LAYERS), strict=True)
    _replace(batch, {x: tree for x, tree in enumerate(given) if set().union(*tree) - {None}})


def _replace(batch: Batch, trees: Mapping[int, Sequence[list[Any]]]) -> None:
    for part, layer in enumerate(LAYERS if trees else ()):
        rows = batch.found[layer].rows()
        for place, tree in trees.items():
            rows[place] = tree[part]
        batch.found[layer] = Column.of_rows(rows)
