"""The tree of a sentence that no model can read. It is valid, and claims nothing."""

from spacy_indic_hmm.corpus import Labels
from spacy_indic_hmm.estimators.column import Column
from spacy_indic_hmm.tasks.batch import Batch
from spacy_indic_hmm.tasks.parsing.grammar import PUNCTUATION, ROOT, UNSPECIFIED
from spacy_indic_hmm.text.kinds import kind

_FOREIGN = "X"


def flat_tree(upos: Labels) -> tuple[list[int], list[str]]:
    """Give the heads and relations of words with `upos`: all hang from the first, as `dep`."""
    relations = [PUNCTUATION if tag == "PUNCT" else UNSPECIFIED for tag in upos]
    root = relations.index(UNSPECIFIED) if UNSPECIFIED in relations else 0
    heads = [root + 1] * len(upos)
    if upos:
        heads[root], relations[root] = 0, ROOT
    return heads, relations


def without_foreign_trees(
    batch: Batch, upos: Column, heads: Column, relations: Column
) -> tuple[Column, Column]:
    """Flatten the tree of each sentence of `batch` that the tagger found to be mostly foreign."""
    suspects = upos.sentences_with(_FOREIGN, one_in=4)  # Punctuation may be most of the rest.
    foreign = [x for x in suspects if _is_foreign(batch.words[x], upos.rows()[x])]
    if not foreign:
        return heads, relations
    for place in foreign:
        heads.rows()[place], relations.rows()[place] = flat_tree(upos.rows()[place])
    return Column.of_rows(heads.rows()), Column.of_rows(relations.rows())


def _is_foreign(words: list[str], upos: Labels) -> bool:
    """Mentions and addresses have the tag of foreign words too, so they are not counted."""
    own = [tag for word, tag in zip(words, upos, strict=True) if not kind(word)]
    return 2 * own.count(_FOREIGN) > len(own)
