import json
import re
import subprocess
import sys
import unicodedata
from importlib import import_module
from itertools import product
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from nltk_ext.tokenize import sent_tokenize, word_tokenize
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.text import kinds, pieces
from spacy_indic_hmm.text.kinds import kind
from spacy_indic_hmm.text.pieces import split_piece
from spacy_indic_hmm.text.sentences import split_sentences
from spacy_indic_hmm.text.tokens import tokenize

CASES = Path(__file__).with_name("tokens.jsonl").read_text(encoding="utf-8").splitlines()
FRAGMENTS = [
    *".,?!।॥|৷:;-'\"“”()[]@#&/_*<3१ \n\r\t\0॰\u200b\u200c\u200d\u200e\ufeff\ufe0f\u20e3ि",
    *[
        "डॉ",
        "ए",
        "आई",
        "दु",
        "प्रात",
        "है",
        "ক",
        "no",
        "A",
        "www",
        "com",
        "http://",
        "&amp;",
        "👍",
        "🏽",
        "🇮",
    ],
]


@pytest.mark.parametrize("case", [json.loads(case) for case in CASES], ids=range(len(CASES)))
def test_examples(case):
    assert [sentence.words for sentence in split_sentences(case["text"])] == case["sentences"]


@pytest.mark.parametrize(
    "marked",
    [
        # A dot stands where the text has no space but a token ends.
        "चलो·।।·फिर·||·हाँ·?!·अच्छा·...·ठीक·,·है·;·न",
        "डॉ.·ए.पी.जे.·कलाम श्री.·पाटील ई.पू. कि.मी. बी.टेक डॉ॰·राम ए॰पी॰जे॰",
        "Mr. A.K.·Rao Ph.D. B.Tech e.g. Rs.·500 No. 5",
        "पु. ल. देशपांडे आणि आई. के. गुजराल",
        "ఎన్.టి. రామారావు ডা. সেন",
        "दु:ख स्वत:च्या अत: क्रमश: भारत·: संकेत·:·लाल समय·:·१०:३०",
        "12/05/2024 12-05-2024 +91-98765-43210 2023·-·24",
        "1·,·2·,·3 ₹·1,000.50 5·% -5 20वीं ১২.৫ 9:30pm",
        "۱۲٫۵ ۱٬۲۵۰٬۰۰۰٫۷۵·۔ ۱۲·٫ ۳·،·۴",
        "वह आया·; phone mast hai·!!",
        "धीरे·-·धीरे e-mail covid-19 don't AT&T ক'রে report.pdf '·सकाळ·'·ला",
        "(·https://hi.wikipedia.org/wiki/भारत_(देश)·) www.a.co.in/x?y=1·,",
        "youtu.be/x1 a.b@mail.com·।",
        "dekho·www.abc.com देखो·abc.com/x·पर lo·pic.twitter.com/ab http://a.com/x·http://b.com",
        "ok·.·bye awww·.·so",
        "#a·#b @a·@b hi·@user·को #भारत_माता·! #·1",
        "a·&amp;·b don&#39;t &lt;3 &quot;·hi·&quot;",
        "hi·:) :-( :D·:D <3·<3 ^_^ -_- :/ नोट·:·(·क·)",
        "1️⃣·2️⃣ ❤️·❤️ 🇮🇳·🇵🇰 ok·👩🏽‍💻·ok 🏴\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f",
        "अवन्\u200d क्\u200cष कि\u00adताब",
    ],
)
def test_cuts(marked):
    assert word_tokenize(marked.replace("·", "")) == marked.replace("·", " ").split()


def test_stray_invisible_characters_are_no_tokens():
    assert word_tokenize("\u202aराम\u202c \u200b घर\u200bगया डॉ\u200e.") == [
        "राम",
        "घर",
        "गया",
        "डॉ",
        ".",
    ]


def test_decomposed_text_is_cut_alike():
    text = "ज़ेड. ख़ान café-bar में दु:खी थे."
    nfd, nfc = (word_tokenize(unicodedata.normalize(form, text)) for form in ("NFD", "NFC"))
    assert [unicodedata.normalize("NFC", word) for word in nfd] == nfc
    assert nfc[2] == "café-bar"


def test_spaces():
    assert split_sentences("हाँ, ठीक।अब\u200e चलो") == [
        (["हाँ", ",", "ठीक", "।"], [False, True, False, False]),
        (["अब", "चलो"], [True, True]),
    ]


def visible(text):
    unseen = ("VARIATION SELECTOR", "MONGOLIAN FREE VARIATION")
    return [
        c
        for c in text
        if not (c.isspace() or unicodedata.category(c) == "Cf")
        and not unicodedata.name(c, "").startswith(unseen)
    ]


@given(st.text() | st.lists(st.sampled_from(FRAGMENTS), min_size=10, max_size=80).map("".join))
@example("डॉ\u200e. दु\u200b:ख")
def test_tokens_and_sentences_rejoin_to_the_text(text):
    words = word_tokenize(text)
    assert all(word.split() == [word] and word in text for word in words)
    assert visible("".join(words)) == visible("".join(sent_tokenize(text))) == visible(text)


@pytest.mark.parametrize(
    "unit", ["a", "क", "a.", "a@", "1,", "#1", ":", "🇮", "\u200d", '?"', "! @a "]
)
def test_long_input_keeps_its_characters(unit):
    """A quadratic rule would take minutes here."""
    text = unit * (40_000 // len(unit))
    assert visible("".join(word_tokenize(text))) == visible(text)


def test_the_compiled_short_cut_agrees_with_the_patterns():
    for letters in product('aक१ि,।?!-()"', repeat=4):
        piece = "".join(letters)
        assert tuple(tokenize(piece)[0]) == split_piece(piece)


def test_no_group_has_a_possessive_quantifier():
    """Python 3.11.0 to 3.11.4 match those wrongly, and later versions would hide the fault."""
    compiled = [pieces._token_pattern(addresses=True), kinds._kinds()]
    for file in Path(pieces.__file__).parent.glob("*.py"):
        values = vars(import_module(f"spacy_indic_hmm.text.{file.stem}")).values()
        compiled += [getattr(value, "__self__", value) for value in values]
    on_a_group = re.compile(r".{0,20}(?:(?<!\\)\)|\\\d)(?:[*+?]|\{[\d,]+\})\+").findall
    patterns = [each.pattern for each in compiled if isinstance(each, re.Pattern)]
    assert [place for pattern in patterns for place in on_a_group(pattern)] == []


def test_other_types_are_refused():
    with pytest.raises(IndicHmmError, match="got list"):
        word_tokenize(["राम"])


def test_a_plain_sentence_loads_no_heavy_library():
    code = (
        "import sys; from spacy_indic_hmm.text.sentences import split_sentences;"
        "split_sentences('“राम, घर चलो।” Ok.'); print({'regex', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("expected", "words"),
    [
        ("mention", "@user_1 @राम @a.b:"),
        ("hashtag", "#भारत #IPL2024"),
        ("url", "https://a.com/x?y=1 www.abc.xyz amazon.in t.co/x http://"),
        ("email", "a.b+c@mail.co.in"),
        ("number", "5 १२.५ 1,25,000 10:30 9pm 12/05/2024 +91-98765-43210 -3 50% ½"),
        ("number", "۱۲٫۵ ١٬٢٥٠٫٧٥"),
        ("emoji", "👍🏽 👨‍👩‍👧 🇮🇳 1️⃣ ❤️ 😂😂 😂!! :) :-P <3 xD ^_^"),
        ("punct", "। ॥ | ৷ ... ?! _ - @ # ₹ &amp; “"),
        (None, "किताब don't e-mail 20वीं डॉ. A.K. café दुसर्‍या user_1 ö.ñ"),
    ],
)
def test_kinds(expected, words):
    assert {word: kind(word) for word in words.split()} == dict.fromkeys(words.split(), expected)


def test_the_empty_word_has_no_kind():
    assert kind("") is None


@pytest.mark.parametrize(
    "tokens",
    [
        ["acche", "<br>", "battery", "<B>", "घर", "</b>", "&lt;br&gt;", "<br/>"],
        ["x", "<", "y"],
        ["(", "asha.rao@oksbi", ")"],
        ["hello", "@friend"],
    ],
)
def test_html_tags_and_payment_addresses_are_one_token(tokens):
    assert tokenize("".join(tokens))[0] == tokens
