import sys
from itertools import pairwise

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from nltk_ext.tokenize import sent_tokenize
from spacy_indic_hmm.text.sentences import sentence_ends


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


@pytest.mark.parametrize("gap", [" ", ""])
def test_every_sentence_terminal_of_unicode_ends_a_sentence(gap):
    characters = "".join(map(chr, range(sys.maxunicode + 1)))
    for mark in [*regex.findall(r"\p{Sentence_Terminal}", characters), "‼\ufe0f"]:
        sentences = [f"ᱫᱟᱜ ᱦᱮᱡ ᱮᱱᱟ{mark}", f"ᱜᱤᱫᱽᱨᱟᱹ ᱫᱟᱹᱲ ᱠᱮᱫᱟ{mark}"]
        assert sent_tokenize(gap.join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        [["डॉ", ".", "राव", "आए", "।", " "], ["दाम", "१२", ".", "५", "है।"], ["ठीक"]],
        [["\n", "kal", "aana", "\n"], ["thik", "hai", "\n\n", " "], ["ok", "\n"]],
        [['"', "जाओ", "।", '"'], ['"', "अच्छा", "।", '"']],
        [["ᱦᱮᱡ", "ᱮᱱᱟ᱾"], ["وہ", "آئی۔"], ["پھر", "ایم۔", "اے۔", "خان"]],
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
