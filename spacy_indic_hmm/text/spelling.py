"""One key for the many roman spellings of a word. A key is neither a word nor a lemma.

Writers vary the length of sounds and leave out the short a, so the key ignores both. It keeps the
other vowels and aspiration, which tell words apart: mast and most, kana and khana.
Saved models depend on these rules: see `keys.py`.
"""

import re

# Frequent words whose chat spellings no safe rule covers. In each group, the first spelling
# replaces the others.
_CHAT_SPELLINGS = """
    nahi nahin nhin nahe nahen, hai h hain, ye yeh, wo woh voh, to toh, me mein mei, main mai,
    hun hu hoo, bahut bahot bohot bohut bhot bht boht, kuch kch, mujhe mjhe muje mje,
    tujhe tjhe tuje tje, tum tm, tumhe tmhe tumhein tumhen, tumhara tmhara, tumhari tmhari,
    tumhare tmhare, hum ham, hume hame hme humein hamein, phir phr, kyun kyu kyon kyo kyoo,
    kyunki kyuki kyonki kyoki, yaha yahan, waha wahan vahan, kaun kon, kaise kese, aise ese,
    maine mene, chahiye chaiye chahie, gayi gai, thik thk, bhi bi, abhi abi, kabhi kabi kbi,
    lekin lkn, dekh dkh, logo logon, is iss, us uss, please plz pls, thanks thanx thx
"""
_USUAL = {
    variant: usual
    for usual, *variants in map(str.split, _CHAT_SPELLINGS.split(","))
    for variant in variants
}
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


def respell(word: str) -> str:
    """Give the spelling key of a folded `word`. Numbers, addresses and other scripts are kept."""
    if not word.isascii():
        return word
    if word.isalpha():
        return _respell(word)
    if "-" in word and word.replace("-", "").isalpha():
        return "-".join(map(_respell, word.split("-")))
    return word


def _respell(word: str) -> str:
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


def skeleton(folded: str) -> str:
    """Give the first letter and the consonants of a roman word. Other words stay as they are.

    `folded` is the word after `fold`. The result is far too coarse for counting words, but is a
    useful hint about a word that a tagger has not seen.
    """
    if not (folded.isascii() and folded.isalpha()):
        return folded
    letters = folded.replace("ph", "f").encode()
    consonants = letters[:1].translate(_SKELETON) + letters[1:].translate(_SKELETON, b"aeiouyh")
    return _repeats("", consonants.decode())
