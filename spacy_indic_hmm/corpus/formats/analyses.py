"""Converting the IIIT treebanks' analyses to lemmas and UD's morphological features, and back.

SSF has af='लड़का,n,m,sg,3,o,0,0': root, category, gender, number, person, case, vibhakti, and TAM
(tense, aspect and mood). Their CoNLL-X has gen-m|num-sg and so on. The mapping is that of UD's
Hindi and Urdu treebanks.
"""

import html
import re
from collections.abc import Mapping
from functools import lru_cache

from spacy_indic_hmm.corpus import features
from spacy_indic_hmm.text.scripts import first_script

SLOTS = ("cat", "gen", "num", "pers", "case", "vib", "tam")
_AGREEMENT = {
    "gen": {"m": "Gender=Masc", "f": "Gender=Fem", "n": "Gender=Neut"},
    "num": {"sg": "Number=Sing", "pl": "Number=Plur"},
    "pers": {n + h: f"Person={n}" + "|Polite=Form" * bool(h) for n in "123" for h in ("", "h")},
    "case": {"d": "Case=Nom", "o": "Case=Acc"},
}
_HINDI_TAMS = {
    tam: feats
    for tams, feats in {
        "yA yA1 ya1": "Aspect=Perf|VerbForm=Part",
        "wA": "Aspect=Imp|VerbForm=Part",
        "nA ne": "VerbForm=Inf",
        "kara kar ke": "Aspect=Perf|VerbForm=Conv",
        "hE hEM hai hAi": "Mood=Ind|Tense=Pres|VerbForm=Fin",
        "WA": "Mood=Ind|Tense=Past|VerbForm=Fin",
        "gA": "Mood=Ind|Tense=Fut|VerbForm=Fin",
        "eM UZ Uz UM": "Mood=Sub|VerbForm=Fin",
        "ao aO iye": "Mood=Imp|VerbForm=Fin",
    }.items()
    for tam in tams.split()
}
_ANALYSIS = re.compile(r"""\baf=['"]?([^\s]{0,500}?(?:,[^\s,'">]{0,80}){7})""")
_OWN_FEATURES = re.compile(r"\bfeats='([^\s']*)'")
"""An attribute that this package adds, for morphological features that `af` cannot hold."""
_UNSAFE = re.compile(r"""[\s&'"<>,]""")

Analysis = tuple[str | None, str | None]
"""A word's lemma and its morphological features."""


def from_ssf(word: str, attributes: str) -> Analysis:
    """Give the lemma and morphological features in `attributes`, the <fs ...> of an SSF row.

    The script of `word` decides whether the TAM codes are read as those of Hindi and Urdu.
    """
    match = _ANALYSIS.search(attributes)
    lemma, feats = _from_af(match[1], _is_hindustani(word)) if match else (None, None)
    own = "feats=" in attributes and _OWN_FEATURES.search(attributes)
    return lemma, (html.unescape(own[1]) or None) if own else feats


def to_ssf(word: str, analysis: Analysis, old: str = "") -> str:
    """Give the SSF attributes that spell `analysis`, the lemma and UD features of `word`.

    `old` has the attributes that the word was read with. The slots of its `af` are kept if they
    still give the same morphological features.
    """
    lemma, feats = analysis
    if not (lemma or feats):
        return ""
    match = _ANALYSIS.search(old)
    if match and from_ssf(word, old)[1] == feats:
        slots = tuple(match[1].rsplit(",", len(SLOTS))[1:])
    else:
        slots = _slots(feats or "")
    attributes = f" af='{_escaped(lemma or '')},{','.join(slots)}'"
    if from_ssf(word, attributes)[1] != feats:
        attributes += f" feats='{_escaped(feats or '')}'"
    return attributes


def from_conllx(word: str, cell: str) -> str:
    """Give the morphological features in a FEATS `cell`, whose items may be UD's or IIIT's.

    The script of `word` decides whether the TAM codes are read as those of Hindi and Urdu.
    """
    return _from_items(cell, _is_hindustani(word))


@lru_cache(maxsize=50_000)
def _from_items(cell: str, is_hindustani: bool) -> str:
    slots = dict(item.partition("-")[::2] for item in cell.split("|"))
    return features.spell(features.parse(cell) or features.parse(_mapped(slots, is_hindustani)))


@lru_cache(maxsize=50_000)
def _from_af(analysis: str, is_hindustani: bool) -> Analysis:
    root, *slots = analysis.rsplit(",", len(SLOTS))
    feats = _mapped(dict(zip(SLOTS, slots, strict=True)), is_hindustani)
    return html.unescape(root) if "&#" in root else root or None, feats


def _mapped(slots: Mapping[str, str], is_hindustani: bool) -> str:
    items = [values.get(slots.get(slot, ""), "") for slot, values in _AGREEMENT.items()]
    if is_hindustani and slots.get("cat") == "v":
        # A chunk's head also lists the auxiliaries after it: yA_jA+yA1.
        items.append(_HINDI_TAMS.get(re.split("[_+]", slots.get("tam", ""))[0], ""))
    return features.spell(features.parse("|".join(items)))


@lru_cache(maxsize=50_000)
def _is_hindustani(word: str) -> bool:
    """Guess Hindi or Urdu by the script. Other languages give the same TAM codes other meanings."""
    return first_script(word) in ("Devanagari", "Arabic")


@lru_cache(maxsize=1024)
def _slots(feats: str) -> tuple[str, ...]:
    items = set(feats.split("|"))

    def best_code(values: Mapping[str, str]) -> str:
        fitting = [code for code, own in values.items() if items.issuperset(own.split("|"))]
        return max(fitting, key=lambda code: len(values[code]), default="")

    tam = best_code(_HINDI_TAMS)
    return "v" * bool(tam), *map(best_code, _AGREEMENT.values()), "", tam


def _escaped(text: str) -> str:
    return _UNSAFE.sub(lambda mark: f"&#{ord(mark[0])};", text)
