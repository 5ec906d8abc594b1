"""Text to be tagged is never taken for a corpus, and a corpus never for text."""

import io

import pytest

from spacy_indic_hmm.corpus import TEXT, Source, detect

PROSE = [
    "राम घर गया।\nसीता आई।\n",
    "hi\nok\nhaan\n",
    "say hi\nbol hi\nkya ne\n",
    "log IN\nsign IN\n",
    "I said TO\nhe came IN\nwe met AT\n",
    "yes, OK\nno, OK\nhmm, NO\n",
    "haan,ji\nnahi,yaar\n",
    "and/or he/she\nhis/her in/out\n",
    "AC/DC TCP/IP I/O\n",
    "LOG_IN GO_TO MAX_NUM\n",
    "@ram_k @sita_p #good_morning\n",
    "my_file.txt your_file.txt\n",
    "12/03/2024\n13/03/2024\n",
    "https://x.in/A https://x.in/B\n",
    "C:\\Users\\RAM\nC:\\Temp\n",
    "# मेरा लेख\n\nपहला वाक्य।\n",
    "# text = hello\nkya haal hai\n",
    "#cricket #india\n",
    "{ye kya hai}\n",
    '{"naam": "राम"} bhejo\n',
    "<3 you\n<sentence> is a tag\n",
    "((hugs)) yaar\n",
    "sorry :(( bye :))\n",
    "Ram\tkal aana\nSita\ttheek hai\n",
    "Ram\thi\nSita\thi\n",
    "Ram\thi\nSita\thi\nRam\tok\nSita\tbye\n",
    "10:01\tRam\tok\n10:02\tSita\tOK\n",
    "1\tपहला वाक्य है।\n2\tदूसरा वाक्य है।\n",
    "1. चाय\n2. दूध\n3. चीनी\n",
    "1 2 3 4 5 6 7 8 9 10\n",
    "id,text,label\n1,bahut accha hai,POS\n2,bekaar film thi,NEG\n",
    "word language\nkya hai\n",
    "word, tag\n",
    "text, comment\nhello, ok\n",
    "hum aaye .\ntum gaye ?\nwo soye !\n" * 10,
    "kya hai\nye hai\nwo tha\n\n" * 20,
    "wo aaya hi\nye gaya or\nram ne\ntu hi\n" * 5,
    "\n\n",
]
CORPORA = {
    "राम_NNP गया_VM\n": "underscore",
    "राम/PROPN गया/VERB\n": "slash",
    "राम\\N_NNP गया\\V_VM\n": "backslash",
    "राम\tNNP\nगया\tVM\n": "columns",
    "kal\thi\noffice\ten\njana\thi\n": "columns",
    "He PRP B-NP\nruns VBZ B-VP\n": "columns",
    "word,tag\nराम,K1\n": "columns",
    "id,sentence,label\n1,kal,MAR\n1,ho,MAR\n": "columns",
    "1\tराम\t_\t_\t_\t_\t_\t_\t_\t_\n": "conllu",
    "1\tराम\t_\tNNP\tNNP\t_\t0\tmain\t_\t_\n": "conllx",
    '{"words": ["राम"]}\n': "jsonl",
    "<Sentence id='1'>\n1\tराम\tNNP\n</Sentence>\n": "ssf",
    "1\t((\tNP\n1.1\tराम\tNNP\n\t))\n": "ssf",
    "((राम ने)) ((आम)) ((खाया))\n": "brackets",
}


def source_of(text):
    return Source("test", io.BufferedReader(io.BytesIO(text.encode())))


@pytest.mark.parametrize("text", PROSE)
def test_prose_and_chat_are_text_and_no_line_is_lost(text):
    source = source_of(text)
    assert detect(source) == TEXT
    assert list(source.lines()) == text.splitlines()


@pytest.mark.parametrize("text", CORPORA)
def test_small_corpora_are_recognised(text):
    assert detect(source_of(text)) == CORPORA[text]


def test_detection_reads_only_the_start():
    stream = io.BufferedReader(io.BytesIO("राम घर गया।\n".encode() * 100_000))
    source = Source("test", stream)
    assert detect(source) == TEXT
    assert stream.tell() < 100_000
    assert sum(1 for _ in source.lines()) == 100_000
