"""The rules of the released spelling keys as regular expressions, to check the compiled ones."""

import re

from spacy_indic_hmm.text.spelling import USUAL as _USUAL

_ENGLISH_ENDINGS = ("ll", "ss", "ff")
"""These endings stay double. Otherwise fill would share a key with feel, and off with of."""

_repeats = re.compile(r"(.)(?=\1)").sub
_repeats_but_ee_oo = re.compile(r"([^eo])(?=\1)").sub
_drawn_out_ending = re.compile(r"([eo])(?<!\1\1)(?>\1{2,})$").sub
_long_e, _long_o = re.compile("i?ee+i?").sub, re.compile("u?oo+u?").sub
_e_before_h = re.compile("(?<=[^aeiou])eh(?=[^aeiou])").sub
_glide = re.compile("y(?<=[iu]y)(?=[aeo])").sub
# A short a is dropped before h only where no aspirate would result: raha becomes rha, but kaha does
# not become kha.
_short_a = re.compile(r"a(?<=([^aeiou])a)(?:(?=[^aeiouh])(?!\1)|(?<=[lmnrvy]a)(?=h))").sub
_SKELETON = bytes.maketrans(b"wzqc", b"vjkk")


def respell(word):
    if not word.isascii():
        return word
    if word.isalpha():
        return _respell(word)
    if "-" in word and word.replace("-", "").isalpha():
        return "-".join(map(_respell, word.split("-")))
    return word


def _respell(word):
    key = _repeats_but_ee_oo("", word)
    if word.endswith(_ENGLISH_ENDINGS) and word[-3:-2] != word[-1]:
        key += word[-1]
    key = _USUAL.get(key, key)
    if "ee" in key or "oo" in key:
        key = _long_o("u", _long_e("i", _drawn_out_ending(r"\1", key)))
        key = _USUAL.get(key, key)
    key = key.replace("w", "v").replace("z", "j").replace("q", "k")
    if "h" in key:
        key = _e_before_h("ah", key) if "eh" in key else key
        key = key.replace("ph", "f").replace("chch", "ch")
    if "y" in key:
        key = _glide("", key)
    return _short_a("", key.replace("ae", "aye")) if "a" in key else key


def skeleton(folded):
    if not (folded.isascii() and folded.isalpha()):
        return folded
    letters = folded.replace("ph", "f").encode()
    consonants = letters[:1].translate(_SKELETON) + letters[1:].translate(_SKELETON, b"aeiouyh")
    return _repeats("", consonants.decode())
