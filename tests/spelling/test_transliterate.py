"""The bundled transliterators, on text."""

import pickle
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nltk_ext import Transliterator, transliterate
from spacy_indic_hmm import IndicHmmError


@pytest.mark.parametrize(
    ("language", "roman", "native"),
    [
        ("hi", "kal milte hain", "कल मिलते हैं"),
        ("mr", "mala khup bhuk lagli ahe", "मला खूप भूक लागली आहे"),
        ("bn", "tumi kemon acho", "তুমি কেমন আছো"),
        ("gu", "tame kem chho", "તમે કેમ છો"),
        ("pa", "tusi ki kar rahe ho", "ਤੁਸੀਂ ਕੀ ਕਰ ਰਹੇ ਹੋ"),
        ("or", "mu kali gharaku jibi", "ମୁଁ କାଲି ଘରକୁ ଯିବି"),
        ("ta", "padam romba nalla irukku", "படம் ரொம்ப நல்லா இருக்கு"),
        ("te", "nenu repu intiki vastanu", "నేను రేపు ఇంటికి వస్తాను"),
        ("kn", "nimma hesaru enu", "ನಿಮ್ಮ ಹೆಸರು ಏನು"),
        ("ml", "njan nale veettil varum", "ഞാൻ നാളെ വീട്ടിൽ വരും"),
        ("ur", "mujhe tum se mohabbat hai", "مجھے تم سے محبت ہے"),
    ],
)
def test_each_language_goes_both_ways(language, roman, native):
    assert transliterate(roman, to=language) == native
    back = transliterate(native, to="roman", lang=language)
    assert back.isascii()
    assert transliterate(back, to=language) == native
    assert transliterate(native, to="roman") == back


@pytest.mark.parametrize(
    ("roman", "native"),
    [
        ("usne kaha ki ram ki behen aayi", "उसने कहा कि राम की बहन आई"),
        ("main ghar main hoon", "मैं घर में"),
        ("tum b kuch nhi kr rhe", "तुम भी कुछ नहीं कर रहे"),
        ("ye accha h", "ये अच्छा है"),
        ("Bhaiiii KYAAA baat haiii", "भाई क्या बात है"),
        ("papa, me kab se", "पापा, मैं कब से"),
        ("phone", "फोन"),
        ("wo toh aayega", "वो तो आएगा"),
    ],
)
def test_context_and_chat_spellings(roman, native):
    assert transliterate(roman, to="hi").startswith(native)


@pytest.mark.parametrize(
    ("native", "roman"),
    [("कमल", "kamal"), ("भारत", "bharat"), ("नहीं", "nahi"), ("रहा", "raha"), ("स्कूल", "school")],
)
def test_roman_is_what_people_type(native, roman):
    assert transliterate(native, to="roman") == roman


@pytest.mark.parametrize(
    "kept",
    [
        *("https://x.co/kal?a=b", "www.example.com", "kal@example.com", "@rahul", "#kalMilte"),
        *(
            "₹4,999.50",
            "10:30pm",
            "A52s",
            "µm",
            "😡",
            ":P",
            "<br>",
            "&amp;",
            "தமிழ்",
            "中文",
            "photo.jpeg",
        ),
    ],
)
@pytest.mark.parametrize(("to", "word", "other"), [("hi", "kal", "कल"), ("roman", "कल", "kal")])
def test_all_but_the_words_stays(kept, to, word, other):
    frame = "\ufeff {0},\t{1}  ({0})\r\n\n{0}\u00a0"
    lang = "hi" if to == "roman" else None
    assert transliterate(frame.format(word, kept), to, lang) == frame.format(other, kept)


@settings(deadline=None)
@given(st.text(st.sampled_from("kahiKéz'-. \n\t1कि़्ं\u0958\u200d\u0301।ா") | st.characters()))
def test_any_text_keeps_its_blanks_and_gives_nfc(text):
    for found in transliterate(text, "hi"), transliterate(text, "roman"):
        assert [x for x in found if x in " \n\t"] == [x for x in text if x in " \n\t"]
        assert all(unicodedata.is_normalized("NFC", word) for word in found.split())


def test_all_encodings_of_a_word_get_one_spelling():
    forms = ["\u095bरा", "ज\u093cरा", "ज\u093c\u200dरा"]
    [roman] = {transliterate(form, "roman") for form in forms}
    assert roman.startswith("zara")


def test_an_endless_word_stays_as_it_is():
    for word, to in ("kamal" * 50_000, "hi"), ("कमल" * 50_000, "roman"):
        assert transliterate(word, to) == word


def test_english_is_kept_on_request():
    text = "delivery late thi lekin product mast hai"
    assert transliterate(text, "hi") == "डिलीवरी लेट थी लेकिन प्रोडक्ट मस्त है"
    assert transliterate(text, "hi", keep_english=True) == "delivery late थी लेकिन product मस्त है"


def test_a_word_list_forces_words_and_phrases_both_ways():
    lexicon = {"Kamal": "कमाल", "iPhone": "iPhone", "सर्फ़ एक्सेल": "surf excel"}
    own = Transliterator.load("hi", lexicon=lexicon)
    assert own.transliterate("kamal ka iphone, Surf Excel") == "कमाल का iPhone, सर्फ़ एक्सेल"
    assert own.transliterate("कमाल सर्फ़ एक्सेल", to="roman") == "Kamal surf excel"
    assert own.candidates("KAMAL") == ["कमाल"]
    assert transliterate("kamal", "hi") == "कमल"


def test_candidates_are_distinct_and_begin_with_the_best():
    hindi = Transliterator.load("hi")
    found = hindi.candidates("kamal", n=5)
    assert found[:2] == ["कमल", "कमाल"]
    assert len(set(found)) == 5
    assert hindi.candidates("कमल", n=1) == ["kamal"]
    assert hindi.candidates("123") == ["123"]


def test_tokens_text_threads_and_a_pickle_agree():
    hindi = Transliterator.load("hi_en", lexicon={"kl": "कल"}, keep_english=True)
    texts = [f"kl {word} ki meeting hai" for word in ("ram", "sitaji", "mohanlal", "xyzzy")] * 20
    wanted = pickle.loads(pickle.dumps(hindi)).transliterate_sents(map(str.split, texts))
    with ThreadPoolExecutor(4) as pool:
        assert [text.split() for text in pool.map(hindi.transliterate, texts)] == wanted
    assert wanted[0] == ["कल", "राम", "की", "meeting", "है"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: transliterate("kal", to="hindi"), "The bundled ones are bn, gu"),
        (lambda: transliterate("kal", to="ta", lang="hi"), "go through roman"),
        (lambda: transliterate(None, to="hi"), "Expected a text"),
        (lambda: transliterate("कल", to="roman", keep_english=True), "always kept"),
        (lambda: transliterate("kal", "hi", lexicon={"new delhi": "दिल्ली"}), "a phrase needs"),
        (lambda: transliterate("kal", "hi", lexicon={"a": "अ", "A": "आ"}), "both"),
        (lambda: Transliterator.load("hi").candidates("kal", 0), "1 to 100"),
        (lambda: Transliterator.load("hi").transliterate_tokens("kal"), "Split text"),
        (lambda: Transliterator.load("hi").transliterate_tokens([None]), "must be a str"),
        (lambda: Transliterator.load("hi").transliterate_tokens([1], "roman"), "must be a str"),
    ],
)
def test_a_mistake_is_named(call, cause):
    with pytest.raises(IndicHmmError, match=cause):
        call()
