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
    """Items that are not of the form Name=Value are passed over."""
    items = (item.partition("=") for item in (feats or "").split("|"))
    return {name: value for name, _, value in items if name and value and "=" not in value}


def spell(features: Mapping[str, str]) -> str:
    names = sorted(features, key=str.lower)
    return "|".join(f"{name}={features[name]}" for name in names) or NO_FEATURES


@lru_cache(maxsize=4096)
def in_order(feats: str | None) -> str | None:
    """Respell features as UD orders them. A word without a label stays so."""
    return feats and spell(parse(feats))


def only(feats: str | None, names: Collection[str]) -> str:
    return spell({name: value for name, value in parse(feats).items() if name in names})


def fitted(feats: str, upos: str | None) -> str:
    """Drop what no word of this class has, such as a comma's gender or a name's tense."""
    features, barred = parse(feats), set(AGREEMENT if upos in _UNINFLECTED else ())
    is_deverbal = upos in _MAY_BE_DEVERBAL and features.get("VerbForm", "Fin") != "Fin"
    if upos not in (None, "VERB", "AUX") and not is_deverbal:
        barred |= _OF_VERBS
    return spell({name: value for name, value in features.items() if name not in barred})
