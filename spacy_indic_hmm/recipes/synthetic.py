"""Make edited text look like chat, and keep its labels true."""

import re
from random import Random

from spacy_indic_hmm.recipes.romanize import Romanizer
from spacy_indic_hmm.recipes.tokens import Example, Token, choices
from spacy_indic_hmm.recipes.vocabulary import TagCounts
from spacy_indic_hmm.text.folding import fold

# The chance that a word of each class is English, in a sentence that switches freely.
_SWITCHING = {"NOUN": 0.6, "ADJ": 0.5, "ADV": 0.15, "INTJ": 0.3, "CCONJ": 0.2}
_DO = re.compile("कर|किय|किए|की|ka?r|ker|kiy|ki[aj]|ki$", re.IGNORECASE)
_BECOME = re.compile("हो|हु[आईएय]")
_NOUN_OR_VERB = frozenset({"NOUN", "VERB"})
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
_STOPS = (".", "।", "?", "!")
_MARKS = ["..", "...", "....", ".....", "!", "!!", "!!!", "?", "??", "???", ",", "…", "?!"]
_FACES = [":)", ":(", ":D", ":P", ":p", ";)", ":-)", ":/", "<3", "😂😂", *"😂😍😊🙏👍😭🔥❤😜😡"]
_ASIDES = [
    Token(word, upos, lang, "B-NP" if upos == "NOUN" else "B-BLK")
    for lang, upos, words in [
        ("hi", "NOUN", "bhai bhai bhai bhaiya yaar yar yr beta dost bhaijaan"),
        ("en", "NOUN", "sir sir bro dude guys mam"),
        ("hi", "INTJ", "arre are arey abe oye wah waah haan ha ohh"),
        ("en", "INTJ", "plz please pls plzz wow hey hi hello ok oh omg yes yeah"),
        ("univ", "INTJ", "haha hahaha hehe lol hmm"),
    ]
    for word in words.split()
]


def romanize(
    romanizer: Romanizer, vocabulary: TagCounts, example: Example, random: Random
) -> Example:
    tokens = [Token(romanizer.spell(token.word, random), *token[1:]) for token in example]
    return [
        t._replace(lang=None) if t.lang == "hi" and vocabulary.is_loan(t) else t for t in tokens
    ]


def mix_scripts(
    romanizer: Romanizer, vocabulary: TagCounts, example: Example, random: Random
) -> Example:
    """Respell from some word to the end, or up to it."""
    cut = random.randrange(len(example))
    if random.random() < 0.5:
        return romanize(romanizer, vocabulary, example[:cut], random) + example[cut:]
    return example[:cut] + romanize(romanizer, vocabulary, example[cut:], random)


def switch(vocabulary: TagCounts, example: Example, random: Random) -> Example:
    """Put English words into a Hindi frame. Only their class need fit: a tagger sees no sense."""
    freedom, switched = random.random(), []
    for place, token in enumerate(example):
        upos = token.upos if isinstance(token.upos, str) and token.lang == "hi" else ""
        if random.random() < freedom * _SWITCHING.get(upos, 0):
            # An English verb stands where the noun of a conjunct verb would: "reply karo".
            verb = _next_verb(example, place) if upos in ("NOUN", "ADJ") else ""
            is_sure = upos == "NOUN" and _DO.match(verb)
            is_conjunct = is_sure or (
                (_DO.match(verb) or _BECOME.match(verb)) and random.random() < 0.5
            )
            word = vocabulary.english("VERB" if is_conjunct else upos, random)
            if word and not (is_conjunct and word.endswith(("ed", "s"))):
                token = token._replace(
                    word=word, lang="en", upos=_NOUN_OR_VERB if is_conjunct else upos
                )
        switched.append(token)
    return switched


def _next_verb(example: Example, place: int) -> str:
    """The verb that follows a word, past any particles. Empty if the word has modifiers."""
    if (example[place].chunk or "").startswith("I"):
        return ""
    after = next((token for token in example[place + 1 :] if token.upos != "PART"), Token(""))
    return after.word if "VERB" in choices(after.upos) else ""


def light_verbs(example: Example, _: Random) -> Example:
    """Chunk the noun of a conjunct verb with its verb: "fix karo" is about no fix."""
    tokens = list(example)
    for place, token in enumerate(example):
        verb = _next_verb(example, place) if token.chunk and "NOUN" in choices(token.upos) else ""
        if verb and (token.upos == _NOUN_OR_VERB or _DO.match(verb)):
            end = next(p for p in range(place + 1, len(example)) if example[p].upos != "PART")
            label = (example[end].chunk or "")[2:]
            for inner in range(place, end + 1) if label.startswith("VG") else ():
                tokens[inner] = tokens[inner]._replace(chunk=f"{'BI'[inner > place]}-{label}")
    return tokens


def shorten(example: Example, random: Random) -> Example:
    """Write English as it is typed: contractions whole, short forms, vowels left out."""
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


def chat(example: Example, random: Random) -> Example:
    """Vary the case and the stops, and add what surrounds a message."""
    tokens = _recased(example, random)
    if len(tokens) > 1 and tokens[-1].word in _STOPS and random.random() < 0.8:
        tokens.pop()
        if random.random() < 0.15 and tokens[-1].lang in ("hi", "en"):
            tokens.append(random.choice(_ASIDES))
        if random.random() < 0.5:
            tokens.append(_sign(random.choice(_MARKS), "PUNCT"))
    if random.random() < 0.15 and tokens[0].lang in ("hi", "en"):
        aside = random.choice(_ASIDES)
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


def _sign(word: str, upos: str) -> Token:
    return Token(word, upos, "univ", "B-BLK")


def _recased(example: Example, random: Random) -> Example:
    style = random.choices(["careful", "lower", "title", "upper"], [55, 35, 6, 4])[0]
    tokens = []
    for place, token in enumerate(example):
        word = token.word
        if style in ("lower", "upper"):
            word = word.lower() if style == "lower" else word.upper()
        elif style == "title" or not place or token.upos == "PROPN" or random.random() < 0.04:
            word = word[:1].upper() + word[1:]
        tokens.append(Token(word, *token[1:]) if token.lang != "univ" else token)
    return tokens


def bare_chunks(example: Example, _: Random) -> Example:
    """Chunks as Sharma and others have them: one kind of verb group, and punctuation apart."""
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
