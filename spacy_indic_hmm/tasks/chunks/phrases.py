"""What users want from a chunk: its head, its bare noun phrase, and genitives joined up."""

from collections.abc import Iterable, Sequence

from spacy_indic_hmm.corpus.chunks import Chunk
from spacy_indic_hmm.corpus.tagsets import TAGSETS, to_upos
from spacy_indic_hmm.text.folding import fold

NOUN_PHRASE = "NP"

_NOMINAL = ("NOUN", "PROPN", "PRON")
_MARKERS = ("ADP", "PART", "PUNCT", "CCONJ", "SCONJ")
# By the start of a chunk's label: the tags that head it, in order of preference.
_HEADS = {
    "NP": (_NOMINAL, ("NUM", "ADJ", "DET")),
    "V": (("VERB",), ("AUX",)),
    "JJ": (("ADJ",),),
    "ADJ": (("ADJ",),),
    "RB": (("ADV",),),
    "ADV": (("ADV",),),
}
_GENITIVES = frozenset(["का", "की", "के", "ka", "ki", "ke", "k", "کا", "کی", "کے"])
_POSSESSIVES = frozenset(
    stem + ending
    for stems, endings in (
        ("मेर तेर हमार तुम्हार अपन उसक इसक उनक इनक आपक जिसक जिनक किसक", "ाीे"),
        ("mer ter hamar humar tumhar apn usk isk unk ink aapk apk jisk jink kisk", "aie"),
    )
    for stem in stems.split()
    for ending in endings
)


def word_class(word: str, tag: str | None, tagset: str | None = None) -> str | None:
    """A word's UPOS, by the given tagset or else by the first that has the tag."""
    found = (to_upos(word, tag, name) for name in ((tagset,) if tagset else TAGSETS))
    return next(filter(None, found), None)


def head(label: str, upos: Sequence[str | None]) -> int:
    """The place of the head among a chunk's words."""
    places = range(len(upos))
    preferred = next((tags for start, tags in _HEADS.items() if label.startswith(start)), ())
    for tags in preferred:
        if found := [place for place in places if upos[place] in tags]:
            return found[0] if tags == ("AUX",) else found[-1]
    content = [place for place in places if upos[place] not in _MARKERS]
    return content[-1] if content else next((p for p in places if upos[p] != "PUNCT"), 0)


def bare_phrase(upos: Sequence[str | None]) -> tuple[int, int] | None:
    """A noun chunk's start and end without the postpositions, particles and punctuation at its
    edges. None if that leaves nothing, as in बाद में."""
    content = [place for place, tag in enumerate(upos) if tag not in _MARKERS]
    if not content:
        return None
    start = next(place for place, tag in enumerate(upos) if tag != "PUNCT")
    return start, content[-1] + 1


def join_genitives(
    chunks: Iterable[Chunk], words: Sequence[str], upos: Sequence[str | None]
) -> list[Chunk]:
    """Join a noun chunk that ends in a genitive to the noun chunk that it owns."""
    joined: list[Chunk] = []
    for chunk in chunks:
        owner = joined[-1] if joined else None
        if (
            owner
            and (owner.label, chunk.label, owner.end) == (NOUN_PHRASE, NOUN_PHRASE, chunk.start)
            and _is_genitive(fold(words[owner.end - 1]), upos[owner.end - 1])
            and bare_phrase(upos[chunk.start : chunk.end])
        ):
            joined[-1] = owner._replace(end=chunk.end)
        else:
            joined.append(chunk)
    return joined


def _is_genitive(word: str, upos: str | None) -> bool:
    return (word in _GENITIVES and upos == "ADP") or word in _POSSESSIVES
