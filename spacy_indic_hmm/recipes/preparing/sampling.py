"""Which sentences of a part a recipe takes."""

from collections.abc import Sequence
from random import Random

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.chunks import OUTSIDE
from spacy_indic_hmm.recipes.definition.recipe import Data


def sample(examples: Sequence[Sentence], data: Data, random: Random) -> list[int]:
    """Give the indices of the `examples` that an entry of `data` takes, in order.

    The entry's `share` is drawn with `random`, and then filtered by its other conditions.
    """
    places = [place for place in range(len(examples)) if random.random() < data.share]
    if data.with_entities:
        places = [
            place for place in places if set(examples[place].entities or ()) - {None, OUTSIDE}
        ]
    if wanted := set(data.with_words.split()):
        places = [place for place in places if not wanted.isdisjoint(examples[place].words)]
    return _novel(examples, places, data.novelty) if data.novelty else places


def _novel(examples: Sequence[Sentence], places: list[int], least: float) -> list[int]:
    """Skip sentences with too few new words, from which a teacher's student gains little."""
    seen: set[str] = set()
    kept = []
    for place in Random(0).sample(places, len(places)):
        new = set(filter(str.isidentifier, examples[place].words)) - seen
        if len(new) >= least * len(examples[place].words):
            seen |= new
            kept.append(place)
    return sorted(kept)
