"""Tagset maps over NLTK's tagged sentences."""

from collections.abc import Iterable
from typing import Any

from nltk_ext.corpus import Tagged
from spacy_indic_hmm.corpus import tagsets
from spacy_indic_hmm.errors import IndicHmmError


def map_tags(
    tagged: Iterable[Any], target: str = "upos", *, source: str | None = None
) -> list[Tagged] | Tagged:
    """Map `tagged`, sentences of (word, tag) or one such sentence, to the tagset `target`.

    The tagsets are "iiit", "iiit-old", "bis", "icon", "penn", "upos" and "universal". `source` is
    the tagset of the input, which is recognised from the tags unless given. A tag that is not in
    the source tagset becomes None.
    """
    tagsets.check_tagset(target)
    items = list(tagged)
    single = bool(items) and _is_pair(items[0])
    sentences = [list(sentence) for sentence in ([items] if single else items)]
    if not all(_is_pair(pair) for sentence in sentences for pair in sentence):
        raise IndicHmmError("map_tags takes sentences of (word, tag), as from tagged_sents().")
    source = source or _recognise(sentences) or target
    mapped = [_map_sentence(sentence, source, target) for sentence in sentences]
    return mapped[0] if single else mapped


def _is_pair(item: object) -> bool:
    return isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[0], str)


def _recognise(sentences: list[Tagged]) -> str | None:
    tags = [tag for sentence in sentences for _, tag in sentence if tag]
    found = tagsets.detect_tagset(tags)
    if tags and not found:
        raise IndicHmmError(
            f"These tags are of no tagset that we know: {', '.join(sorted(set(tags))[:8])}. "
            f"Name their tagset with source=, one of: {', '.join(tagsets.TAGSETS)}."
        )
    return found


def _map_sentence(sentence: Tagged, source: str, target: str) -> Tagged:
    words, tags = [word for word, _ in sentence], [tag for _, tag in sentence]
    return list(zip(words, tagsets.map_tags(words, tags, source, target), strict=True))
