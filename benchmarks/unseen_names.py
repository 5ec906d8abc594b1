"""How many listed names that were held out of training are found, in everyday sentences.

python benchmarks/unseen_names.py, with $INDIC_HMM_CORPORA set.
"""

import os
import sys
from pathlib import Path
from random import Random

from spacy_indic_hmm.corpus import chunks
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.recipes.building import bundled_recipes
from spacy_indic_hmm.recipes.fitting.scoring import predict
from spacy_indic_hmm.recipes.kinds import read_any_recipe
from spacy_indic_hmm.recipes.preparing.library import Library
from spacy_indic_hmm.recipes.synthetic.native_names import SLOTS, NativeNames
from spacy_indic_hmm.recipes.tokens import sentence_of, tokens_of
from spacy_indic_hmm.text.languages import NATIVE_SCRIPTS

ROUNDS = 10
LANGUAGES = sorted(NATIVE_SCRIPTS.keys() - {"hi"})
"""Hindi learns all of its lists."""


def entities(sentence):
    spans = chunks.decode(sentence.entities)
    return {(*span, tuple(sentence.words[span.start : span.end])) for span in spans}


def recall(name, model):
    """Give the share of the new names that `model` finds exactly, and the share in any label."""
    recipe = read_any_recipe(bundled_recipes()[name]).adds[-1]
    library, random = Library(recipe, Path(os.environ["INDIC_HMM_CORPORA"])), Random(0)
    lists = {slot: list(map(library.examples, recipe.slots[slot])) for slot in SLOTS}
    learned = {" ".join(x.words) for part in recipe.names for x in library.examples(part)}
    names = NativeNames(recipe.language, [], lists, learned, held_out=True)
    old = library.examples(f"annotated/{recipe.language}-dev") * ROUNDS
    new = [sentence_of(names.swap_entities(tokens_of(x), random)) for x in old]
    exact = unlabelled = total = 0
    for before, after, found in zip(old, new, predict(model, new), strict=True):
        kept, own = {x[-1] for x in entities(before)}, entities(found)
        for entity in (x for x in entities(after) if x[-1] not in kept):
            total += 1
            exact += entity in own
            unlabelled += entity[:2] in {x[:2] for x in own}
    return exact / total, unlabelled / total


if __name__ == "__main__":
    for name in sys.argv[1:] or LANGUAGES:
        exact, unlabelled = recall(Path(name).stem, storage.load(name))
        print(f"{name}: {unlabelled:.0%} found, {exact:.0%} with the right label")
