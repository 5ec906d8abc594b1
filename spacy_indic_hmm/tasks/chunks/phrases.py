"""What is derived from chunks: their heads, noun phrases, and joined genitive constructions."""

from collections.abc import Iterable, Sequence

from spacy_indic_hmm.corpus.chunks import Chunk
from spacy_indic_hmm.corpus.tagsets import TAGSETS, to_upos
from spacy_indic_hmm.tasks.chunks.function_words import (
    ADVERB,
    DAY,
    GENITIVES,
    POSSESSIVE,
    PRONOUNS,
    role_of,
)

NOUN_PHRASE = "NP"

_NOMINAL = ("NOUN", "PROPN", "PRON")
_MARKERS = frozenset({"ADP", "PART", "PUNCT", "CCONJ", "SCONJ"})
# From the prefix of a chunk's label to the UPOS that its head may have, in order of preference.
_HEADS = {
    "NP": (_NOMINAL, ("NUM", "ADJ", "DET")),
    "V": (("VERB",), ("AUX",)),
    "JJ": (("ADJ",),),
    "ADJ": (("ADJ",),),
    "RB": (("ADV",),),
    "ADV": (("ADV",),),
}
_NO_NOUNS = ("ADV", "VERB", "AUX", "INTJ")


def word_class(word: str, tag: str | None, tagset: str | None = None) -> str | None:
    """Give the UPOS of `word` with `tag`, by `tagset` or else the first tagset that has the tag."""
    found = (to_upos(word, tag, name) for name in ((tagset,) if tagset else TAGSETS))
    return next(filter(None, found), None)


def head(label: str, upos: Sequence[str | None]) -> int:
    """Give the index of a chunk's head, from the chunk's `label` and the `upos` of its words."""
    places = range(len(upos))
    preferred = next((tags for start, tags in _HEADS.items() if label.startswith(start)), ())
    for tags in preferred:
        if found := [place for place in places if upos[place] in tags]:
            return found[0] if tags == ("AUX",) else found[-1]
    content = [place for place in places if upos[place] not in _MARKERS]
    return content[-1] if content else next((p for p in places if upos[p] != "PUNCT"), 0)


def noun_phrases(
    chunks: Iterable[tuple[int, int, str]],
    words: Sequence[str],
    upos: Sequence[str | None],
    language: str = "",
) -> list[tuple[int, int, str]]:
    """Give the noun chunks without the postpositions, particles and punctuation at their edges.

    `chunks` and the result are (start, end, label) spans over a sentence's `words`, whose UD tags
    are `upos`. `language` is a code such as "mr", which tells some pronouns from adverbs.

    A possessive pronoun joins the noun chunk after it, and is left out if it stands alone. An
    adverb is left out too, and so is a doubled noun such as "baar baar".
    """
    found, owner_start, owner_end = [], -1, -1
    for start, whole_end, label in chunks:
        if label != NOUN_PHRASE:
            continue
        end, start = whole_end, owner_start if start == owner_end else start
        while start < end and upos[end - 1] in _MARKERS:
            end -= 1
        while start < end and upos[start] == "PUNCT":
            start += 1
        if start == end:
            continue
        last, role = upos[end - 1], role_of[words[end - 1]]
        if role == POSSESSIVE and last in ("PRON", "DET"):
            if "ADP" not in upos[end:whole_end] and upos[whole_end - 1] != "PUNCT":
                owner_start, owner_end = start, whole_end
        elif (
            last in _NO_NOUNS
            or (role == DAY and last != "PROPN")
            or (
                end - start == 2
                and upos[start] == last == "NOUN"
                and words[start] == words[end - 1]
            )
            or (role == ADVERB and _is_adverb(words[end - 1], last, language))
        ):
            others = (i for i in range(start, end - 1) if words[i] != words[end - 1])
            if any(upos[i] in _NOMINAL and not role_of[words[i]] for i in others):
                found.append((start, end, label))
        else:
            found.append((start, end, label))
    return found


def _is_adverb(word: str, upos: str | None, language: str) -> bool:
    return upos not in ("NOUN", "PROPN") and word not in PRONOUNS.get(language, ())


def join_genitives(
    chunks: Iterable[Chunk], words: Sequence[str], upos: Sequence[str | None]
) -> list[Chunk]:
    """Join each noun chunk that ends in a genitive to the noun chunk after it.

    `chunks` are spans over a sentence's `words`, whose UD tags are `upos`.
    """
    joined: list[Chunk] = []
    for chunk in chunks:
        owner = joined[-1] if joined else None
        if (
            owner
            and (owner.label, chunk.label, owner.end) == (NOUN_PHRASE, NOUN_PHRASE, chunk.start)
            and _is_genitive(words[owner.end - 1], upos[owner.end - 1])
            and not _MARKERS.issuperset(upos[chunk.start : chunk.end])
        ):
            joined[-1] = owner._replace(end=chunk.end)
        else:
            joined.append(chunk)
    return joined


def _is_genitive(word: str, upos: str | None) -> bool:
    is_owner = role_of[word] == POSSESSIVE and upos not in ("NOUN", "PROPN")
    return is_owner or (upos == "ADP" and word in GENITIVES)
