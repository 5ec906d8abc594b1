"""From each corpus's own labels to one set of languages, and to UD's tags."""

import re
from functools import cache

from spacy_indic_hmm.corpus import Labels, Sentence
from spacy_indic_hmm.corpus.tagsets import words as w
from spacy_indic_hmm.corpus.tagsets.upos import standard_name
from spacy_indic_hmm.estimators.dataset import Gold
from spacy_indic_hmm.recipes import conventions
from spacy_indic_hmm.recipes.recipe import CatalogueEntry
from spacy_indic_hmm.recipes.tokens import Example, Token, choices, one_of
from spacy_indic_hmm.text.kinds import kind

_LANGUAGES = {
    label: code
    for code, *labels in map(
        str.split, ["en eng e", "hi", "bn", "te t", "mr mar", "ne n", "mixed mix m"]
    )
    for label in (code, *labels)
}
_NO_WORD = re.compile(r"rt|a?(?:h+[aei]+){2,}h*|lo+l+z*|hm+|lmao|rofl", re.IGNORECASE)
_PERSONAL = re.compile(r"@\w+|(?:https?:|www\.)\S+|\d{7,}")
_UPOS_OF_KIND = {"mention": "X", "hashtag": "X", "url": "X", "email": "X", "emoji": "SYM"}


class Standardiser:
    """Turns the sentences of `corpus` into examples in the bundled models' conventions."""

    def __init__(self, corpus: CatalogueEntry, tagset: str) -> None:
        """Tags are kept if they are of `tagset`, the model's. Their UPOS always is."""
        self._corpus, self._tagset = corpus, tagset
        self._token = cache(self._cleaned)
        self._loose_upos = cache(conventions.loose_upos)

    def __call__(self, sentence: Sentence) -> Example:
        blank: Labels = [None] * len(sentence.words)
        tagset, chunks = self._corpus.tagset, sentence.chunks or blank
        tags = [tag and tagset and standard_name(tag, tagset) for tag in sentence.tags or blank]
        if tagset == "penn" and sentence.chunks:
            chunks = conventions.english_chunks(chunks, tags)
        layers = self._upos(sentence, tags), sentence.langs or blank, chunks, tags
        tokens = list(map(self._token, sentence.words, *layers))
        for name, labels in (sentence.more or {}).items():
            pairs = zip(tokens, labels, strict=True)
            tokens = [token._replace(more=(*token.more, (name, x))) for token, x in pairs]
        return tokens

    def _upos(self, sentence: Sentence, tags: Labels) -> list[Gold]:
        tagset = self._corpus.tagset
        if tagset == "iiit":
            return conventions.hindi_upos(sentence, tags)
        if not tagset or (tagset == "upos" and sentence.upos):
            return list(sentence.upos or tags)
        return [self._loose_upos(*pair, tagset) for pair in zip(sentence.words, tags, strict=True)]

    def _cleaned(
        self, word: str, upos: Gold, lang: str | None, chunk: str | None, tag: str | None
    ) -> Token:
        if tag in self._corpus.covers:
            upos = one_of([*choices(upos), *self._corpus.covers[tag or ""]])
        if self._corpus.tagset:
            upos = _sign_upos(word, upos)
        if self._corpus.language:
            lang = "en" if word.isascii() else self._corpus.language
        lang = lang and language(word, lang, upos, by_word=not self._corpus.language)
        if kind(word) in (None, "hashtag"):
            # A model knows handles and addresses only by kind, but not those glued to a word.
            word = _PERSONAL.sub("_", word)
        own = tag if self._corpus.tagset == self._tagset else None
        return Token(word, upos, lang, chunk, upos if self._tagset == "upos" else own)


def _sign_upos(word: str, upos: Gold) -> Gold:
    """Corpora differ most, and for no reason, on tokens that are not words."""
    found = kind(word)
    if found == "punct" and upos not in ("CCONJ", "ADP") and word != "&":
        return "SYM" if word in w.SYMBOLS else "PUNCT"
    if found == "number":
        return upos or "NUM"
    return "X" if word == "RT" else _UPOS_OF_KIND.get(found or "", upos)


def language(word: str, label: str, upos: Gold = None, *, by_word: bool = True) -> str | None:
    """The bundled models' label, or None where the corpus's does not decide it.

    Without `by_word`, the label is that of the whole corpus, and the tag alone tells names.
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


def untag_indian(example: Example) -> Example:
    """For corpora that an English tagger tagged: its guesses at other words do harm."""
    trusted = (None, "en", "univ", "ne")
    return [t if t.lang in trusted else t._replace(tag=None, upos=None) for t in example]
