"""English contractions of "not"."""

_STEMS = "do does did is are was were has have had ca could wo would should must need ai"

CONTRACTED_NOT = frozenset(
    stem + ending for stem in _STEMS.split() for ending in ("n't", "n’t", "nt")
)
"""In lower case, with either apostrophe, or with none, as people often type them."""
