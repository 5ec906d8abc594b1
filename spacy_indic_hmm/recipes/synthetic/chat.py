"""Make edited text look like chat, and keep its labels true."""

import re
from functools import cache
from random import Random

from spacy_indic_hmm.corpus.chunks import OUTSIDE
from spacy_indic_hmm.recipes.arcs import Arc
from spacy_indic_hmm.recipes.synthetic.languages import HINDI, Language
from spacy_indic_hmm.recipes.synthetic.roman_spellings import LearnedRomanizer
from spacy_indic_hmm.recipes.synthetic.vocabulary import TagCounts
from spacy_indic_hmm.recipes.tokens import Token
from spacy_indic_hmm.spelling.romanize import Romanizer
from spacy_indic_hmm.text.folding import fold

AnyRomanizer = Romanizer | LearnedRomanizer

_SHORT_SPELLINGS = """
    you u, your ur, you're ur, are r, and n nd &, please plz pls plzz, the d da, that dat tht,
    this dis ths, what wat wt, with wid, because coz bcoz bcz cuz, people ppl, for fr 4, to 2,
    be b, why y, we v, am m, see c, about abt, have hv, thanks thanx thnx, good gud, love luv,
    there der, they dey, them dem, then den, when wen, not nt, but bt, just jst, my ma, is z,
    some sum, know knw, should shud, would wud, could cud, very vry, will wil vl, from frm,
    great gr8, before b4, okay ok, ok k, picture pic, brother bro, message msg, time tym
"""
_SHORT_FORMS = {word: forms for word, *forms in map(str.split, _SHORT_SPELLINGS.split(","))}
_CLITICS = frozenset({"n't", "'s", "'m", "'re", "'ll", "'ve", "'d", "nt", "na", "ta"})
_STOPS = (".", "।", "۔", "?", "!")
_FARTHEST_MOVE = 3
"""The greatest number of chunks that `front_verb` moves a verb group past."""
_MARKS = ["..", "...", "....", ".....", "!", "!!", "!!!", "?", "??", "???", ",", "…", "?!"]
_FACES = [":)", ":(", ":D", ":P", ":p", ";)", ":-)", ":/", "<3", "😂😂", *"😂😍😊🙏👍😭🔥❤😜😡"]
_ENGLISH_ASIDES = [
    ("en", "NOUN", "sir sir bro dude guys mam"),
    ("en", "INTJ", "plz please pls plzz wow hey hi hello ok oh omg yes yeah"),
    ("univ", "INTJ", "haha hahaha hehe lol hmm"),
]


def romanize(
    romanizer: AnyRomanizer, vocabulary: TagCounts, example: list[Token], random: Random
) -> list[Token]:
    """Respell `example` in roman letters, with spellings that `romanizer` draws with `random`.

    Lemmas are respelt too. A word loses its language label if `vocabulary` shows that it now reads
    as an English loan.
    """
    tokens = [Token(romanizer.spell(token.word, random), *token[1:]) for token in example]
    tokens = [_with_roman_lemma(romanizer, vocabulary, t) if t.lemma else t for t in tokens]
    return [t._replace(lang=None) if vocabulary.is_loan(t) else t for t in tokens]


def _with_roman_lemma(romanizer: AnyRomanizer, vocabulary: TagCounts, token: Token) -> Token:
    """Respell the lemma. A name or a possibly English word keeps its spelling, so gets no lemma."""
    if not token.lemma or token.lemma.isascii():
        return token
    is_left = token.upos == "PROPN" or vocabulary.may_be_english(token)
    return token._replace(lemma=None if is_left else romanizer.lemma(token.lemma))


def mix_scripts(
    romanizer: AnyRomanizer, vocabulary: TagCounts, example: list[Token], random: Random
) -> list[Token]:
    """Respell only the start or only the end of `example`, which is cut at a `random` word.

    `romanizer` and `vocabulary` are used as in `romanize`.
    """
    cut = random.randrange(len(example))
    if random.random() < 0.5:
        return romanize(romanizer, vocabulary, example[:cut], random) + example[cut:]
    return example[:cut] + romanize(romanizer, vocabulary, example[cut:], random)


def shorten(example: list[Token], random: Random) -> list[Token]:
    """Write the English in `example` as people type it in haste, with choices made by `random`.

    Contractions become one token, words get short forms such as "plz", and vowels are left out.
    """
    haste, typed = random.choice([0, 0, 0.2, 0.6]), example[:1]
    for token in example[1:]:
        if fold(token.word) in _CLITICS and typed[-1].word.isalpha() and random.random() < 0.85:
            typed[-1] = typed[-1]._replace(word=typed[-1].word + token.word)
        else:
            typed.append(token)
    return [_shortened(t, random) if random.random() < haste else t for t in typed]


def _shortened(token: Token, random: Random) -> Token:
    word = token.word
    if token.lang != "en":
        return token
    if forms := _SHORT_FORMS.get(word.lower()):
        return token._replace(word=random.choice(forms))
    if len(word) > 3 and random.random() < 0.5:
        word = word[0] + re.sub("[aeiou]", "", word[1:], count=random.randint(1, 2))
    return token._replace(word=word.replace("'", "") or word)


def chat(example: list[Token], random: Random, language: Language = HINDI) -> list[Token]:
    """Make `example` look like a chat message, with choices made by `random`.

    This varies the letter case and the final punctuation. It may add a mention, an emoji, a
    hashtag, a URL, and an interjection or term of address in English or in `language`.
    """
    tokens = _recased(example, random)
    asides = _asides(language.code, language.addresses, language.interjections)
    if len(tokens) > 1 and tokens[-1].word in _STOPS and random.random() < 0.8:
        tokens.pop()
        if random.random() < 0.15 and tokens[-1].lang in (language.code, "en"):
            tokens.append(random.choice(asides))
        if random.random() < 0.5:
            tokens.append(_sign(random.choice(_MARKS), "PUNCT"))
    if random.random() < 0.15 and tokens[0].lang in (language.code, "en"):
        aside = random.choice(asides)
        tokens.insert(0, aside._replace(word=random.choice([aside.word, aside.word.title()])))
    if random.random() < 0.1:
        mention, retweet = _sign("@someone", "X"), random.random() < 0.2
        tokens[:0] = [_sign("RT", "X"), mention, _sign(":", "PUNCT")] if retweet else [mention]
    if random.random() < 0.1:
        tokens.append(_sign(random.choice(_FACES), "SYM"))
    if random.random() < 0.06:
        topic = "#" + random.choice(example).word.title()
        tokens.append(_sign(topic if topic[1:].isalpha() else "https://example.com", "X"))
    return tokens


@cache
def _asides(code: str, addresses: str, interjections: str) -> list[Token]:
    kinds = [(code, "NOUN", addresses), (code, "INTJ", interjections), *_ENGLISH_ASIDES]
    return [
        Token(word, upos, lang, "B-NP", entity=OUTSIDE, arc=Arc("vocative"))
        if upos == "NOUN"
        else Token(word, upos, lang, "B-BLK", entity=OUTSIDE, arc=Arc("discourse"))
        for lang, upos, words in kinds
        for word in words.split()
    ]


def _sign(word: str, upos: str) -> Token:
    relation = "punct" if upos == "PUNCT" else "vocative" if word[0] == "@" else "discourse"
    return Token(word, upos, "univ", "B-BLK", entity=OUTSIDE, arc=Arc(relation))


def _recased(example: list[Token], random: Random) -> list[Token]:
    style = random.choices(["careful", "lower", "title", "upper"], [55, 35, 6, 4])[0]
    tokens = []
    for place, token in enumerate(example):
        word = token.word
        if style in ("lower", "upper"):
            word = word.lower() if style == "lower" else word.upper()
        elif style == "title" or not place or _is_name(token) or random.random() < 0.04:
            word = word[:1].upper() + word[1:]
        tokens.append(Token(word, *token[1:]) if token.lang != "univ" else token)
    return tokens


def _is_name(token: Token) -> bool:
    return token.upos == "PROPN" or token.entity not in (None, OUTSIDE)


def bare_chunks(example: list[Token], _: Random) -> list[Token]:
    """Rechunk `example` as in the corpus of Sharma and others (2016).

    There is only one kind of verb group, and punctuation is a chunk by itself.
    """
    tokens, was_apart = [], False
    for token, following in zip(example, [*example[1:], Token("")], strict=True):
        chunk = re.sub("VG.*|NEGP", "VG", token.chunk or "")
        is_inner = chunk.startswith("I") and (following.chunk or "").startswith("I")
        is_apart = token.upos == "PUNCT" and not (is_inner and token.word in "-.")
        if chunk and (is_apart or was_apart):
            chunk = "B-BLK" if is_apart else f"B{chunk[1:]}"
        tokens.append(token._replace(chunk=chunk or None))
        was_apart = is_apart
    return tokens


def front_verb(example: list[Token], random: Random) -> list[Token]:
    """Move the last verb group of `example` earlier, as speech and headlines do.

    `random` decides how far the group moves, and whether the final punctuation is dropped.
    """
    starts = [place for place, token in enumerate(example) if (token.chunk or "")[:1] == "B"]
    verbs = [place for place in starts[1:] if example[place].chunk == "B-VG"]
    if not verbs:
        return example
    start = verbs[-1]
    end = next((place for place in starts if place > start), len(example))
    goal = random.choice([place for place in starts if place < start][-_FARTHEST_MOVE:])
    moved = [*example[:goal], *example[start:end], *example[goal:start], *example[end:]]
    return moved[:-1] if moved[-1].word in _STOPS and random.random() < 0.5 else moved


def glue_stops(example: list[Token], _: Random) -> list[Token]:
    """Join the final full stop of `example` to the word before it.

    spaCy's Gujarati and Malayalam tokenizers leave a full stop attached like this.
    """
    if len(example) < 2 or example[-1].word != ".":
        return example
    return [*example[:-2], example[-2]._replace(word=f"{example[-2].word}.")]
