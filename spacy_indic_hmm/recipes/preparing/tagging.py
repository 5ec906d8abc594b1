"""Give examples tags of the model's tagset: with the model's tagger, or from their UD tags."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain

from spacy_indic_hmm.corpus import Sentence, layer_of
from spacy_indic_hmm.corpus.labels import sure
from spacy_indic_hmm.corpus.tagsets import map_tags, possible_upos
from spacy_indic_hmm.corpus.tagsets import words as w
from spacy_indic_hmm.corpus.tagsets.links import LINKS
from spacy_indic_hmm.corpus.tagsets.tables import TO_UPOS
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.model import Model
from spacy_indic_hmm.recipes.tokens import (
    Token,
    choices,
    one_of,
    sentence_of,
    tokens_of,
    with_layers,
    words_of,
)
from spacy_indic_hmm.tasks import Batch, Tagger
from spacy_indic_hmm.text.folding import fold

_BATCH = 2_000
_COMPOUND = {"NN": "NNC", "NNP": "NNPC"}


def tagged_by(model: Model, examples: Sequence[Sentence], tagset: str) -> list[Sentence]:
    """Give `examples` with the tags and UPOS that the tagger of `model` predicts.

    The tagger keeps to any UPOS that a word already has, unless that is a choice. It keeps to a
    word's tag likewise, if `tagset`, the examples' tagset, is the tagger's own.
    """
    tagger, found = model.leading_to(model.need(Tagger).name), []
    is_own = model.need(Tagger).tagset == tagset != "upos"
    for start in range(0, len(examples), _BATCH):
        some = examples[start : start + _BATCH]
        given = {layer: sure(layer_of(some, layer)) for layer in ("upos", *["tags"] * is_own)}
        tagger.annotate(batch := Batch(words_of(some), given))
        rows = zip(some, batch.found["upos"].rows(), batch.found["tags"].rows(), strict=True)
        found += [with_layers(e, {"upos": upos, "tags": tags}) for e, upos, tags in rows]
    return found


def with_tags(examples: Sequence[Sentence], tagset: str) -> list[Sentence]:
    """Give each untagged word of `examples` the tag or tags of `tagset` that suit its UPOS."""
    if tagset == "icon":
        return list(map(sentence_of, _by_usage(list(map(tokens_of, examples)), tagset)))
    return [sentence_of(_by_rule(tokens_of(example), tagset)) for example in examples]


def _by_rule(example: list[Token], tagset: str) -> list[Token]:
    if tagset == "upos":
        return [token._replace(tag=token.upos) for token in example]
    tokens = []
    for token, following in zip(example, [*example[1:], Token("")], strict=True):
        if not token.tag:
            is_run = token.upos == following.upos
            token = token._replace(tag=_fitting(token.word, token.upos, tagset, is_run))
        tokens.append(token)
    return tokens


@cache
def _fitting(word: str, upos: Gold, tagset: str, is_run: bool) -> Gold:
    tags = _usual(word, upos, tagset)
    if tagset == "bis":
        tags |= {tag for value in choices(upos) for tag in _unlisted(word, value)}
    if tagset == "iiit" and is_run:
        tags |= {_COMPOUND.get(tag or "") for tag in tags}
    if tagset == "iiit" and "VAUX" in tags and word in w.COPULAS:
        tags.add("VM")
    return one_of(tags)


def _unlisted(word: str, upos: str) -> frozenset[str]:
    """Give all the BIS tags for `upos` if `word` is on none of the word lists that choose one.

    BIS divides pronouns and adverbs into kinds, and an unlisted word may be of any kind.
    """
    link = LINKS["upos", "bis"][upos]
    return link.labels() if link.choose(word) == link.usual and upos != "X" else frozenset()


@cache
def possible_tags(upos: Gold, tagset: str) -> Gold:
    """Give every tag of `tagset` that can stand for `upos`, for a teacher to choose from."""
    if tagset == "upos":
        return upos
    return one_of(tag for tag in TO_UPOS[tagset] if possible_upos(tag, tagset) & choices(upos))


def _by_usage(examples: Sequence[list[Token]], tagset: str) -> list[list[Token]]:
    """Give each untagged word its commonest tag in `examples`, among tags that suit its UPOS.

    Failing that, the word gets the usual tag for its UPOS. In ICON's corpora, words of one UD tag
    get different tags, by no rule.
    """
    usage: dict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    for token in chain.from_iterable(examples):
        if isinstance(token.tag, str):
            usage[fold(token.word), token.lang][token.tag] += 1

    @cache
    def tagged(token: Token) -> Token:
        seen = usage[fold(token.word), token.lang].most_common()
        fitting = choices(possible_tags(token.upos, tagset))
        own = (tag for tag, _ in seen if tag in fitting and not _is_catch_all(tag, tagset))
        return token._replace(tag=next(own, one_of(_usual(token.word, token.upos, tagset))))

    return [[token if token.tag else tagged(token) for token in e] for e in examples]


def _is_catch_all(tag: str, tagset: str) -> bool:
    return {"X", "NOUN"} <= possible_upos(tag, tagset)


def _usual(word: str, upos: Gold, tagset: str) -> set[str | None]:
    return {map_tags([word], [value], "upos", tagset)[0] for value in choices(upos)}
