# cython: boundscheck=False, wraparound=False, c_string_encoding=ascii
"""One key for the many roman spellings of a word. A key is neither a word nor a lemma.

Writers vary the length of sounds and leave out the short a, so the key ignores both. It keeps the
other vowels and aspiration, which tell words apart: mast and most, kana and khana.
Saved models depend on these rules: see `keys.py`.
"""

from libcpp.string cimport npos, string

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
USUAL = {
    variant: usual
    for usual, *variants in map(str.split, _CHAT_SPELLINGS.split(","))
    for variant in variants
}


def respell(word):
    """Give the spelling key of a folded `word`. Numbers, addresses and other scripts are kept."""
    if not word.isascii():
        return word
    if word.isalpha():
        return respelt(word)
    if "-" in word and word.replace("-", "").isalpha():
        return "-".join([respelt(part) for part in word.split("-")])
    return word


cdef str respelt(word):
    cdef string key = usual(without_repeats(word))
    if key.find(b"ee") != npos or key.find(b"oo") != npos:
        key = usual(shortened(shortened(without_drawn_out_ending(key), b"e", b"i"), b"o", b"u"))
    cdef size_t i
    for i in range(key.size()):
        key[i] = usual_consonant(key[i])
    for i in range(1, key.size()):  # behen and bahen
        if key[i] == b"e" and at(key, i + 1) == b"h":
            if is_consonant(key[i - 1]) and is_consonant(at(key, i + 2)):
                key[i] = b"a"
    key = without_glides(replaced(replaced(key, b"ph", b"f"), b"chch", b"ch"))
    return without_short_a(replaced(key, b"ae", b"aye")).decode("ascii")


cdef string usual(string key):
    found = USUAL.get(key.decode("ascii"))
    return key if found is None else <string>found


cdef string without_repeats(string word):
    """Write a repeated letter once, except in ee and oo, and in the English endings ll, ss and ff.

    Otherwise fill would share a key with feel, and off with of.
    """
    cdef string key
    cdef size_t i, n = word.size()
    for i in range(n):
        if word[i] in b"eo" or word[i] != at(word, i + 1):
            key.push_back(word[i])
    if at(word, n - 1) in b"lsf" and at(word, n - 2) == word[n - 1] != at(word, n - 3):
        key.push_back(word[n - 1])
    return key


cdef string without_drawn_out_ending(string key):
    """Shorten three or more final e or o to one, as in "chalooo"."""
    cdef size_t start = key.size() - 1
    while at(key, start - 1) == key.back():
        start -= 1
    return key.substr(0, start + 1) if key.back() in b"eo" and key.size() - start >= 3 else key


cdef string shortened(string word, char doubled, char vowel):
    """Replace a run of the letter `doubled`, and one `vowel` on either side of it, by `vowel`."""
    cdef string key
    cdef size_t i = 0, end
    while i < word.size():
        end = i + (word[i] == vowel)
        if at(word, end) == doubled and at(word, end + 1) == doubled:
            while at(word, end) == doubled:
                end += 1
            key.push_back(vowel)
            i = end + (at(word, end) == vowel)
        else:
            key.push_back(word[i])
            i += 1
    return key


cdef string without_glides(string word):
    """Drop a y that only links two vowels, as in liye."""
    cdef string key
    cdef size_t i
    for i in range(word.size()):
        if not (word[i] == b"y" and at(word, i - 1) in b"iu" and at(word, i + 1) in b"aeo"):
            key.push_back(word[i])
    return key


cdef string without_short_a(string word):
    """Drop an a between two different consonants.

    Before h, it is dropped only where no aspirate would result: raha becomes rha, but kaha does not
    become kha.
    """
    cdef string key
    cdef size_t i
    cdef char before, after
    for i in range(word.size()):
        before, after = at(word, i - 1), at(word, i + 1)
        if word[i] == b"a" and is_consonant(before) and is_consonant(after):
            if before in b"lmnrvy" if after == b"h" else after != before:
                continue
        key.push_back(word[i])
    return key


def skeleton(folded):
    """Give the first letter and the consonants of a roman word. Other words stay as they are.

    `folded` is the word after `fold`. The result is far too coarse for counting words, but is a
    useful hint about a word that a tagger has not seen.
    """
    if not (folded.isascii() and folded.isalpha()):
        return folded
    cdef string consonants
    cdef char letter
    for letter in replaced(folded, b"ph", b"f"):
        if consonants.empty() or letter not in b"aeiouyh":
            letter = usual_consonant(<char>b"k" if letter == b"c" else letter)
            if consonants.empty() or consonants.back() != letter:
                consonants.push_back(letter)
    return consonants.decode("ascii")


cdef inline char usual_consonant(char letter) noexcept:
    if letter == b"w":
        return b"v"
    if letter == b"z":
        return b"j"
    return <char>b"k" if letter == b"q" else letter


cdef inline char at(const string& word, size_t place) noexcept:
    """Give the letter at `place`, or 0 beyond either end of `word`."""
    return word[place] if place < word.size() else 0


cdef inline bint is_consonant(char letter) noexcept:
    return letter != 0 and letter not in b"aeiou"


cdef string replaced(string word, string old, string new):
    cdef string result
    cdef size_t done = 0, found = word.find(old)
    while found != npos:
        result.append(word, done, found - done).append(new)
        done = found + old.size()
        found = word.find(old, done)
    return result.append(word, done, npos) if done else word
