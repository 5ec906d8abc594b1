"""Full stops and colons that belong to a word: abbreviations, initials, a typed visarga."""

import unicodedata
from functools import lru_cache

from spacy_indic_hmm.text.folding import fold
from spacy_indic_hmm.text.outline import MARK, NATIVE, outline

ABBREVIATION_SIGN = "\N{DEVANAGARI ABBREVIATION SIGN}"
_JOINING_MARKS = frozenset(".:'’" + ABBREVIATION_SIGN)
_LONGEST = 14
_DEVANAGARI, _BLOCK, _SINHALA = 0x900, 0x80, 0xD80
# The Indic blocks are laid out alike, so one list in Devanagari serves them all.
_TO_DEVANAGARI = {code: _DEVANAGARI + code % _BLOCK for code in range(_DEVANAGARI, _SINHALA)}
_LONG_VOWELS = str.maketrans("ऎॆऒॊ", "एेओो")


def _key(word: str) -> str:
    return _short_key(word) if len(word) <= _LONGEST else ""


@lru_cache(maxsize=8192)
def _short_key(word: str) -> str:
    return fold(word).translate(_TO_DEVANAGARI).translate(_LONG_VOWELS).removesuffix("्")


def _keys(*lines: str) -> frozenset[str]:
    return frozenset(map(_key, " ".join(lines).split()))


_ALWAYS = _keys(
    "डॉ डा प्रो प्रा श्री श्रीमती सुश्री सौ कु कै स्व मो मु चि रु रू सं क्र पृ ई इ ता दि पं जि किमी सेमी मिमी",
    "किग्रा लि इंजी ॲड अॅड अ‍ॅड ऍड उदा न्या मि कं पू तिरु मा मौ चौ प्र रजि मर्या",
    "mr mrs dr prof smt shri sri jr sr st lt col capt brig maj govt dept pvt ltd inc corp etc vs",
    "rs approx adv pt mohd",
)
_BEFORE_A_NUMBER = _keys(
    "no nos vol fig pp ph mob art sec ch jan feb mar apr jun jul aug sep sept oct nov dec नं"
)
_UNITS = _keys("मी ग्रा वा कि")
_CAPITALISED = frozenset({"Ms", "Md", "Sh", "Er", "Mt", "Gen", "Hon", "Rev", "Co"})
_LETTER_NAMES = _keys(
    "ए बी सी डी एफ एच जे के एल एम एन ओ क्यू आर एस टी यू वी व्ही डब्ल्यू डब्लू एक्स वाई वाय जेड झेड",
    "बि सि डि टि वि भि पि जि ऎं हॆच वै",
)
_ALSO_WORDS = _keys("आई आय जी पी आ न व")
"""Initials only beside other initials: वह आई. ends a sentence, but आई. के. गुजराल is a name."""
_LAST_WORDS = _keys(
    "है हैं हूं हो था थी थे थीं की दी ली दो लो दे दें ले लें जा गा खा रो सो तो ना ही भी ये वो में से ने को का मैं",
    "हां हा हे ती ते तू मी घे या छे छुं छो",
)
"""Words of one syllable that end sentences, and so never begin a row of initials."""
_DEGREES = _keys("ph sc tech com ed phil pharm arch lib एससी टेक कॉम एड फिल पीएच स्सी प्र लिट")
_SYLLABLES = (NATIVE + MARK, NATIVE + MARK + MARK)

_WITH_VISARGA = _keys(
    "अत पुन प्रात स्वत नम छ छि प्राय शनै फलत अंतत अन्तत मुख्यत मूलत वस्तुत विशेषत सामान्यत साधारणत संभवत",
    "सम्भवत पूर्णत पुर्णत संपूर्णत अंशत स्पष्टत प्रमुखत प्रधानत अधिकांशत परिणामत तत्वत तत्त्वत प्रथमत",
    "उदाहरणत अनुमानत स्वभावत सिद्धांतत प्रत्यक्षत व्यक्तिश क्रमश अक्षरश शब्दश शतश कोटिश बहुश",
)
_WITH_INNER_VISARGA = _WITH_VISARGA | _keys("दु नि अंत अन्त मन अध बहि सद्य यश तप मलनि स्वांत")


def _is_syllable(word: str) -> bool:
    return len(word) == 1 or outline(word) in _SYLLABLES


def may_be_initial(word: str) -> bool:
    """Whether a word can be an initial, given that one stands beside it."""
    if not word[:1].isalpha() or (key := _key(word)) in _LAST_WORDS:
        return False
    return key in _LETTER_NAMES or key in _ALSO_WORDS or _is_syllable(key)


def is_abbreviation(word: str) -> bool:
    """Whether a full stop after this word belongs to it, wherever it stands."""
    if (key := _key(word)) in _ALSO_WORDS:
        return False
    if len(word) == 1 and word.isalpha():
        # In chat, "h." and "k." are whole words at the end of a sentence.
        return word != "I" and not word.islower()
    return key in _ALWAYS or key in _LETTER_NAMES or word in _CAPITALISED


def _is_initial(piece: str) -> bool:
    return piece.endswith(".") and may_be_initial(piece[:-1]) and not piece.islower()


def depends_on_neighbours(word: str) -> bool:
    """Whether `keeps_its_stop` can be true of this word."""
    return may_be_initial(word) or _key(word) in _BEFORE_A_NUMBER or _key(word) in _UNITS


def keeps_its_stop(before: str, word: str, after: str) -> bool:
    """Whether a full stop after `word` belongs to it, between these two pieces of text."""
    if _key(word) in _BEFORE_A_NUMBER:
        return after[:1].isdecimal()
    if before[-1:].isdecimal() and _key(word) in _UNITS:
        return True
    titled = before.endswith(".") and is_abbreviation(before[:-1])
    return _is_initial(word + ".") and (titled or _is_initial(before) or _is_initial(after))


def _is_part(word: str) -> bool:
    return may_be_initial(word) or word == "मी" or _key(word) in _DEGREES


def _dotted_end(tokens: list[str], start: int) -> int:
    """Find the end of the abbreviation at `start`, whose next token is a full stop."""
    word, end = tokens[start], start + 2
    following = tokens[end] if end < len(tokens) else ""
    is_title = _key(word) in _ALWAYS and len(word) > 1 and _key(following) in _LETTER_NAMES
    if not is_title and word != "मी" and _is_part(word):
        while end < len(tokens) and tokens[end - 1] == "." and _is_part(tokens[end]):
            end += 2 if tokens[end + 1 : end + 2] == ["."] else 1
    if end > start + 2 or is_abbreviation(word) or keeps_its_stop("", word, following):
        return end
    return start + 1


def _visarga_end(tokens: list[str], start: int) -> int:
    """Find the end of the word at `start`, whose next token is a colon."""
    key = _key(tokens[start])
    if key in _WITH_INNER_VISARGA and outline("".join(tokens[start + 2 : start + 3])[:1]) == NATIVE:
        return start + 3
    return start + 2 if key in _WITH_VISARGA else start + 1


def _is_bengali(word: str) -> bool:
    return unicodedata.name(word[0], "").startswith("BENGALI LETTER")


def _word_end(tokens: list[str], start: int) -> int:
    mark = tokens[start + 1]
    if mark == ".":
        return _dotted_end(tokens, start)
    if mark == ":":
        return _visarga_end(tokens, start)
    if mark == ABBREVIATION_SIGN:
        end = start + 2
        while tokens[end + 1 : end + 2] == [mark]:
            end += 2
        return end
    # Bengali and Assamese mark a lost vowel with an apostrophe: ক'রে.
    elided = mark in ("'", "’") and start == 0 and len(tokens) > 2 and _is_bengali(tokens[2])
    return start + 3 if elided and _is_bengali(tokens[0]) else start + 1


def rejoin(tokens: list[str]) -> list[str]:
    """Join the tokens of one piece where a mark is part of a word."""
    if _JOINING_MARKS.isdisjoint(tokens):
        return tokens
    joined, start = [], 0
    while start < len(tokens):
        is_word = start + 1 < len(tokens) and tokens[start][0].isalpha()
        end = _word_end(tokens, start) if is_word else start + 1
        joined.append("".join(tokens[start:end]))
        start = end
    return joined
