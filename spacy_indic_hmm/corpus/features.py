"""Morphological features as Universal Dependencies spells them: Case=Nom|Number=Sing."""

from collections.abc import Collection, Mapping
from functools import lru_cache

NO_FEATURES = "_"
AGREEMENT = ("Case", "Gender", "Number", "Person")
INFLECTIONAL = (*AGREEMENT, "Aspect", "Mood", "Polite", "Tense", "VerbForm")

_OF_VERBS = frozenset({"Aspect", "Mood", "Tense", "VerbForm", "Voice"})
_MAY_BE_DEVERBAL = ("NOUN", "ADJ", "ADV")
_UNINFLECTED = ("CCONJ", "INTJ", "PUNCT", "SCONJ", "SYM", "X")


def parse(feats: str | None) -> dict[str, str]:
    """Split a FEATS string, `feats`, into values by name. Items not like Name=Value are skipped."""
    items = (item.partition("=") for item in (feats or "").split("|"))
    return {name: value for name, _, value in items if name and value and "=" not in value}


def spell(features: Mapping[str, str]) -> str:
    """Join `features`, values by name, into a FEATS string in UD's order: "_" if there are none."""
    names = sorted(features, key=str.lower)
    return "|".join(f"{name}={features[name]}" for name in names) or NO_FEATURES


@lru_cache(maxsize=4096)
def in_order(feats: str | None) -> str | None:
    """Sort the FEATS string `feats` into UD's order. None and "" come back unchanged."""
    return feats and spell(parse(feats))


def only(feats: str | None, names: Collection[str]) -> str:
    """Give the FEATS string `feats` with only the morphological features listed in `names`."""
    return spell({name: value for name, value in parse(feats).items() if name in names})


def fitted(feats: str, upos: str | None) -> str:
    """Drop from the FEATS string `feats` what a word with the UD tag `upos` cannot have.

    Examples are the gender of a comma and the tense of a proper noun.
    """
    features, barred = parse(feats), set(AGREEMENT if upos in _UNINFLECTED else ())
    is_deverbal = upos in _MAY_BE_DEVERBAL and features.get("VerbForm", "Fin") != "Fin"
    if upos not in (None, "VERB", "AUX") and not is_deverbal:
        barred |= _OF_VERBS
    return spell({name: value for name, value in features.items() if name not in barred})
