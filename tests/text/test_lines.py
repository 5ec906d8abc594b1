import gzip
import textwrap
from itertools import count, islice

import pytest

from nltk_ext.tokenize import sent_tokenize, word_tokenize
from spacy_indic_hmm.text.rules import TextRules
from spacy_indic_hmm.text.sentences import (
    passages,
    sentence_ends,
    split_sentences,
    stream_sentences,
)

HINDI = [
    "गाँव के बाहर बहने वाली नदी पर पिछले साल एक नया पुल बनाया गया था।",
    "डॉ. वर्मा ने बताया कि अब बच्चों को स्कूल पहुँचने में आधा समय लगता है।",
    "किसान भी अपनी फ़सल सीधे मंडी तक ले जाते हैं।",
]
ENGLISH = [
    "The bridge across the river behind our village was opened to traffic in March last year.",
    "Children now reach their school in half the time that the old ferry needed.",
]
TAMIL = [
    "எங்கள் ஊருக்கு வெளியே ஓடும் ஆற்றின் மீது கடந்த ஆண்டு ஒரு புதிய பாலம் கட்டப்பட்டது.",
    "இப்போது குழந்தைகள் பாதி நேரத்தில் பள்ளிக்குச் சென்று விடுகிறார்கள்.",
]
QUESTION = ["क्या तुम मुझे बता सकते हो कि कल सुबह पहली गाड़ी कितने बजे स्टेशन छोड़ेगी और कहाँ रुकेगी?"]
HEADLINES = [
    "शहर में तीसरे दिन भी भारी बारिश, कई इलाकों में बिजली गुल",
    "मंडी में प्याज़ के दाम गिरे, किसानों ने सड़क पर लगाया जाम",
    "बोर्ड परीक्षा की तारीखें घोषित, फरवरी से शुरू होंगे पेपर",
    "नई मेट्रो लाइन पर आज से ट्रायल, अगले महीने खुलने की आस",
    "अस्पताल में दवाओं की कमी से मरीज़ परेशान, जाँच के आदेश",
    "आख़िर कब मिलेगा गाँव को पीने का साफ़ पानी और सड़क?",
]


def unwrapped(text, **options):
    return [" ".join(sentence.split()) for sentence in sent_tokenize(text, **options)]


@pytest.mark.parametrize("width", [40, 60, 72, 100])
@pytest.mark.parametrize("newline", ["\n", " \r\n"])
@pytest.mark.parametrize("sentences", [HINDI, ENGLISH, TAMIL, TAMIL[:1], QUESTION])
def test_wrapped_prose_is_joined(sentences, newline, width):
    text = newline.join(["Title", *textwrap.wrap(" ".join(sentences), width)])
    assert unwrapped(text) == ["Title", *sentences]


def test_prose_wrapped_by_bytes_is_joined():
    lines = ["எங்கள் ஊர் National Highway 44", "அருகே அழகான பெரிய மலை", "மீது இருக்கிறது."]
    assert unwrapped("\n".join(lines)) == [" ".join(lines)]


def test_lines_that_fill_their_width_only_roughly_are_joined():
    lines = [
        "The bridge across the river behind our village was",
        "opened to traffic in March last year. Children",
        "now reach their school in half the time that the old",
        "ferry needed.",
    ]
    assert unwrapped("\n".join(lines)) == ENGLISH


@pytest.mark.parametrize("sentences", [HINDI, ENGLISH])
def test_wrapped_lines_are_joined_among_ready_tokens(sentences):
    lines = textwrap.wrap(" ".join(sentences), 45)
    words = [word for line in lines for word in [*word_tokenize(line), "\n"]]
    assert len(sentence_ends(words)) == len(sentences)
    assert len(sentence_ends(words, TextRules("end"))) > len(lines)


@pytest.mark.parametrize(
    "lines",
    [
        HEADLINES,
        HEADLINES[3:],
        [*HEADLINES[:5], "आख़िर कब मिलेगा पानी?"],
        ["Ravi: kal sab log office jaldi pahunch jana ok", "Anu: thik hai, main aa jaungi."],
        ["kal aana", "thik hai."],
        ["yaar kal ka match dekha kya tumne stadium me", "haan bhai dekha, mazaa aa gaya!"],
        ["Kal sab log office jaldi pahunch jana please", "Main to das baje tak hi aaunga."],
        ["यह फ़ोन बहुत अच्छा और काफ़ी सस्ता है", "बैटरी जल्दी खत्म होती है।"],
        ["बाज़ार से यह सब सामान लेकर आना", "- दो किलो आलू और प्याज़।"],
        ["नया पुल बनकर तैयार हुआ", HINDI[0]],
        ["हाँ", "ठीक", "अच्छा", "कल सुबह सब लोग स्टेशन पर मिलना", "मैं टिकट लेकर आऊँगा।"],
    ],
)
def test_a_line_of_its_own_stays_apart(lines):
    assert sent_tokenize("\n".join(lines)) == lines


def test_lines_above_that_stand_alone_outweigh_a_chance_fit():
    pair = [HEADLINES[0], "सब लोग घर पर रहें।"]
    assert len(sent_tokenize("\n".join(pair))) == 1
    lines = ["मौसम", "खेल समाचार", "बाज़ार भाव", "राशिफल", *pair]
    assert sent_tokenize("\n".join(lines)) == lines


@pytest.mark.parametrize("line_breaks", ["guess", "end", "join"])
def test_a_blank_line_always_ends_a_sentence(line_breaks):
    first, second = textwrap.wrap(HINDI[0], 40)
    assert sent_tokenize(f"{first}\n \n{second}", line_breaks=line_breaks) == [first, second]


def test_the_user_can_overrule_the_guess():
    lines = textwrap.wrap(HINDI[0], 40)
    assert sent_tokenize("\n".join(lines), line_breaks="end") == lines
    assert unwrapped("\n".join(HEADLINES), line_breaks="join") == [" ".join(HEADLINES)]


def test_joining_cuts_a_long_paragraph_only_between_sentences():
    lines = ["कल डॉ.", "राव", "आए।"] * 1000
    assert unwrapped("\n".join(lines), line_breaks="join") == ["कल डॉ. राव आए।"] * 1000


@pytest.mark.parametrize(("line_breaks", "most"), [("guess", 200), ("end", 1), ("join", 2000)])
@pytest.mark.parametrize("line", ["राम घर गया।\n", "गाँव के बाहर बहने वाली नदी पर एक पुल\n"])
def test_an_endless_stream_yields(line, line_breaks, most):
    read = count()
    next(stream_sentences((line for _ in read), TextRules(line_breaks)))
    assert next(read) <= most


def test_a_stream_gives_what_the_whole_text_gives():
    text = textwrap.fill(" ".join(HINDI), 50) + "\n\nkal aana\nthik hai\n"
    for keep_ends in (True, False):
        assert list(stream_sentences(text.splitlines(keep_ends))) == split_sentences(text)


def read_lines(corpora, name, most):
    with gzip.open(corpora / f"{name}.txt.gz", "rt", encoding="utf-8") as file:
        return [line.strip() for line in islice(file, most) if line.strip()]


@pytest.mark.parametrize(
    "name",
    [
        "raw-text/hi-commonvoice",
        "raw-text/ta-news",
        "raw-text/hi-trac-facebook",
        "romanised-text/hi-sentimix",
    ],
)
def test_corpora_with_one_item_a_line_keep_their_line_ends(corpora, name):
    lines = read_lines(corpora, name, 6000)
    assert len(lines) - len(list(passages(lines))) <= 5


@pytest.mark.parametrize("name", ["hi-wikipedia", "hi-ntrex", "bn-ntrex", "ta-ntrex", "ur-ntrex"])
@pytest.mark.parametrize("size", [1, 4])
def test_wrapped_corpora_are_joined(corpora, name, size):
    """Each paragraph is judged alone, with no help from the ones before it."""
    items = [item for item in read_lines(corpora, f"raw-text/{name}", 1200) if item[-1] in "।.۔"]
    breaks = added = 0
    for start in range(0, len(items), size):
        paragraph = " ".join(items[start : start + size])
        lines = textwrap.wrap(paragraph, 40 + start % 61, break_on_hyphens=False)
        breaks += len(lines) - 1
        added += len(split_sentences("\n".join(lines))) - len(split_sentences(paragraph))
    assert added / breaks < (0.04 if size == 1 else 0.02)
