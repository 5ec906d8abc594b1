import textwrap
from itertools import count, islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nltk_ext.tokenize import sent_tokenize
from spacy_indic_hmm.text.sentences import sentence_ends, split_sentences, stream_sentences

HINDI = [
    "गाँव के बाहर बहने वाली नदी पर पिछले साल एक नया पुल बनाया गया था।",
    "डॉ. वर्मा ने बताया कि अब बच्चों को स्कूल पहुँचने में आधा समय लगता है।",
    "किसान भी अपनी फ़सल सीधे मंडी तक ले जाते हैं।",
]
ENGLISH = [
    "The bridge across the river behind our village was opened to traffic in March last year.",
    "Children now reach their school in half the time that the old ferry needed.",
]


@pytest.mark.parametrize(
    "sentences",
    [
        ["वह आई.", "सब खुश थे."],
        ["ए. के. सिंह यहाँ हैं.", "बी. राव नहीं."],
        ["thik h.", "ok"],
        ["He said no.", "Then he left."],
        ["pata nahi... shayad kal...", "Tum batao"],
        ["mast tha! 😂😂", "kal milte hain. #bye @ravi"],
        ["पहली पंक्ति ॥१॥", "दूसरी पंक्ति ॥२॥"],
        ["यह सच है।[1]", "वह नहीं।"],
        ["1. पहला काम करो।", "2. दूसरा छोड़ो।"],
        ['उसने पूछा, "कब आओगे?"', "मैं चुप रहा।"],
        ['"क्यों?" उसने पूछा।', '"नहीं।" वह बोली।', '"जाओ।"', '"अच्छा।"'],
        ["फ़िल्म 'कौन?' अच्छी (सच!) थी।", "(यह मेरी राय है।)", "तुम भी देखो।"],
        ["“मी येतो.” असे तो म्हणाला.", "मग गेला."],
        ["یہ گھر ہے۔", "کیا؟", "ہاں"],
    ],
)
def test_sentences(sentences):
    assert sent_tokenize(" ".join(sentences)) == sentences


@pytest.mark.parametrize("width", [40, 60, 72])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("sentences", [HINDI, ENGLISH])
def test_wrapped_prose_is_joined(sentences, newline, width):
    text = newline.join(["Title", *textwrap.wrap(" ".join(sentences), width)])
    assert [" ".join(s.split()) for s in sent_tokenize(text)] == ["Title", *sentences]


@pytest.mark.parametrize(
    "lines",
    [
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


def test_a_blank_line_always_ends_a_sentence():
    first, second = textwrap.wrap(HINDI[0], 40)
    assert sent_tokenize(f"{first}\n \n{second}") == [first, second]


@pytest.mark.parametrize("line", ["राम घर गया।\n", "गाँव के बाहर बहने वाली नदी पर एक पुल\n"])
def test_an_endless_stream_yields(line):
    read = count()
    assert len(list(islice(stream_sentences(line for _ in read), 3))) == 3
    assert next(read) <= 200


def test_a_stream_gives_what_the_whole_text_gives():
    text = textwrap.fill(" ".join(HINDI), 50) + "\n\nkal aana\nthik hai\n"
    for keep_ends in (True, False):
        assert list(stream_sentences(text.splitlines(keep_ends))) == split_sentences(text)


@pytest.mark.parametrize(
    "sentences",
    [
        [["डॉ", ".", "राव", "आए", "।", " "], ["दाम", "१२", ".", "५", "है।"], ["ठीक"]],
        [["\n", "kal", "aana", "\n"], ["thik", "hai", "\n\n", " "], ["ok", "\n"]],
        [['"', "जाओ", "।", '"'], ['"', "अच्छा", "।", '"']],
        [["\n\n"]],
        [],
    ],
)
def test_ends_among_ready_tokens(sentences):
    words = [word for sentence in sentences for word in sentence]
    assert [words[a:b] for a, b in pairwise([0, *sentence_ends(words)])] == sentences


@given(
    st.lists(st.sampled_from(["", " ", "\n", "\n\n", "\nx", "।", ".", "?", '"', ")", "घर", "1"]))
)
def test_ends_rise_to_the_last_token(words):
    ends = [0, *sentence_ends(words)]
    assert ends == sorted(set(ends))
    assert ends[-1] == len(words)
