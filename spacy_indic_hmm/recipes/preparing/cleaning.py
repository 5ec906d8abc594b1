"""Convert each corpus's own labels to one set of language labels, and to UD tags."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import repeat
from typing import Any

from spacy_indic_hmm.catalogue.entry import CatalogueEntry
from spacy_indic_hmm.corpus import Labels, Sentence, features
from spacy_indic_hmm.corpus.features import INFLECTIONAL
from spacy_indic_hmm.corpus.tagsets import words as w
from spacy_indic_hmm.corpus.tagsets.context import sentence_upos
from spacy_indic_hmm.corpus.tagsets.upos import standard_name
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.recipes.definition.recipe import Retagging
from spacy_indic_hmm.recipes.preparing import conventions, tree_chunks
from spacy_indic_hmm.recipes.synthetic.entities import renamed
from spacy_indic_hmm.recipes.synthetic.word_lists import WordLists
from spacy_indic_hmm.recipes.tokens import (
    Token,
    choices,
    one_of,
    sentence_of,
    tokens_of,
    with_layers,
)
from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.languages import NATIVE_SCRIPTS

_LANGUAGES = {
    label: code
    for code, *labels in map(
        str.split, ["en eng e", "te t", "mr mar", "ne n", "mixed mix m", *NATIVE_SCRIPTS]
    )
    for label in (code, *labels)
}
_NO_WORD = re.compile(r"rt|a?(?:h+[aei]+){2,}h*|lo+l+z*|hm+|lmao|rofl", re.IGNORECASE)
_PERSONAL = re.compile(r"@\w+|(?:https?:|www\.)\S+|\d{7,}")
_loose_upos = lru_cache(100_000)(conventions.loose_upos)
_MASKED_ADDRESS = re.compile(r"URL\d+")
"""What Tweebank writes in place of a URL."""
_UPOS_OF_KIND = {"mention": "X", "hashtag": "X", "url": "X", "email": "X", "emoji": "SYM"}


@lru_cache(10_000)
def _kept_features(feats: str | None) -> str | None:
    """Keep only inflectional features. Treebanks differ in which other features they mark."""
    return feats and features.only(feats, INFLECTIONAL)


class Standardiser:
    """Turns the sentences of `corpus` into examples in the bundled models' conventions."""

    def __init__(
        self, corpus: CatalogueEntry, tagset: str, part: str = "", *, trees: bool = False
    ) -> None:
        """Tags are kept only if the corpus uses `tagset`, the model's. Their UPOS is always kept.

        `part` is the part's name without the corpus's key. It gives the language if the corpus has
        `language = "by part"`. With `trees`, UD trees are kept, and so are partial trees.
        """
        self._corpus, self._tagset, self._keeps_trees = corpus, tagset, trees
        self._language = part.partition("-")[0] if corpus.language == "by part" else corpus.language
        self._token = cache(self._cleaned)

    def __call__(self, sentence: Sentence) -> Sentence:
        blank: Labels = [None] * len(sentence.words)
        tagset, chunks = self._corpus.tagset, sentence.chunks or blank
        tags = [tag and tagset and standard_name(tag, tagset) for tag in sentence.tags or blank]
        if tagset == "penn" and sentence.chunks:
            chunks = conventions.english_chunks(chunks, tags)
        has_ud_tree = "root" in (sentence.deprels or ())
        if tagset and not sentence.chunks and has_ud_tree:
            own = tagset == "upos" and sentence.upos
            mapped = own or sentence_upos(sentence.words, tags, tagset)
            chunks = tree_chunks.read_off(sentence, mapped) or blank
        upos = _upos_of(sentence, tags, tagset, self._language)
        layers = upos, sentence.langs or blank, chunks, tags
        tokens = list(map(self._token, sentence.words, *layers))
        more: dict[str, Sequence[Any] | None] = {"lemmas": sentence.lemmas, **(sentence.more or {})}
        more["feats"] = sentence.feats and list(map(_kept_features, sentence.feats))
        more["entities"] = sentence.entities and renamed(sentence.entities, self._corpus.entities)
        if self._keeps_trees and (has_ud_tree or None in (sentence.heads or ())):
            more |= {"heads": sentence.heads, "deprels": sentence.deprels}
        return with_layers(sentence_of(tokens), more)

    def _cleaned(
        self, word: str, upos: Gold, lang: str | None, chunk: str | None, tag: str | None
    ) -> Token:
        word = "https://example.com" if _MASKED_ADDRESS.fullmatch(word) else word
        if tag in self._corpus.covers:
            upos = one_of([*choices(upos), *self._corpus.covers[tag or ""]])
        if self._corpus.tagset:
            upos = sign_upos(word, upos)
        if self._language:
            lang = "en" if word.isascii() else self._language
        lang = lang and language(word, lang, upos, by_word=not self._language)
        if kind(word) in (None, "hashtag"):
            # A model stores only the kind of a handle or an address. One that is glued to a word
            # would be stored with the word, so mask it.
            word = _PERSONAL.sub("_", word)
        own = tag if self._corpus.tagset == self._tagset else None
        return Token(word, upos, lang, chunk, upos if self._tagset == "upos" else own)


def _upos_of(
    sentence: Sentence, tags: Labels, tagset: str | None, language: str | None
) -> list[Gold]:
    """Give each word's UD tag, or a choice of tags, which a file may write as NOUN|VERB.

    `tags` are the sentence's tags, in their tagset's standard spelling.
    """
    if tagset == "iiit" and language in (None, "hi"):
        return conventions.hindi_upos(sentence, tags)
    if not tagset or (tagset == "upos" and sentence.upos):
        return list(sentence.upos or tags)
    return [
        one_of(written.split("|"))
        if tagset == "upos" and written and "|" in written
        else _loose_upos(word, tag, tagset)
        for word, tag, written in zip(sentence.words, tags, sentence.tags or tags, strict=True)
    ]


@lru_cache(100_000)
def sign_upos(word: str, upos: Gold) -> Gold:
    """Give a uniform UD tag if `word` is punctuation, a symbol, a URL or the like, or else `upos`.

    `upos` is the corpus's own tag. Corpora differ most, and for no reason, on tokens that are not
    words.
    """
    found = kind(word)
    if found == "punct" and upos not in ("CCONJ", "ADP") and word != "&":
        return "SYM" if word in w.SYMBOLS else "PUNCT"
    if found == "number":
        return upos or "NUM"
    return "X" if word == "RT" else _UPOS_OF_KIND.get(found or "", upos)


def language(word: str, label: str, upos: Gold = None, *, by_word: bool = True) -> str | None:
    """Convert a corpus's language `label` for `word` to the label that the bundled models use.

    Give None where the corpus's label does not decide it. Without `by_word`, `label` is the
    language of the whole corpus, so only the word's UD tag, `upos`, shows whether it is a name.
    """
    label = label.lower()
    if kind(word) or _NO_WORD.fullmatch(word):
        return "univ"
    if "+" in label:
        return "mixed"
    if upos == "PROPN" and (not by_word or label in ("rest", "acro")):
        return "ne"
    # MeLID has no tags. Its shortest "other" words are what is left of emoticons.
    return "ne" if label == "oth" and len(word) > 2 else _LANGUAGES.get(label)


def untag_indian(example: list[Token]) -> list[Token]:
    """Drop the tags of the words of `example` that are in Indian languages.

    This is for corpora that an English tagger tagged: its guesses at such words do harm.
    """
    trusted = (None, "en", "univ", "ne")
    return [t if t.lang in trusted else t._replace(tag=None, upos=None) for t in example]


def retagged(
    examples: Iterable[Sentence], rules: Sequence[Retagging], lists: WordLists
) -> list[Sentence]:
    """Give `examples` with each word's UD tag changed by the first of the `rules` that applies.

    `lists` has the words of any slot, such as {brand}, that a rule names.
    """
    by_word = defaultdict(list)
    for rule in rules:
        for word in lists.expanded(rule.words):
            by_word[word].append(rule)

    def mended(token: Token, before: Token, is_raw: bool) -> Token:
        for rule in by_word.get(fold(token.word), ()):
            is_placed = not rule.after or not choices(before.upos).isdisjoint(rule.after)
            if is_placed and (is_raw or not choices(token.upos).isdisjoint(rule.old)):
                return token._replace(upos=one_of(rule.new), tag=None)
        return token

    def with_mended(tokens: list[Token]) -> Sentence:
        is_raw = not any(token.upos for token in tokens)
        return sentence_of(list(map(mended, tokens, [Token(""), *tokens], repeat(is_raw))))

    return [with_mended(tokens_of(example)) for example in examples]
