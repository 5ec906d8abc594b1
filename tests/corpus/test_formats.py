"""Each format, as other people write it."""

import io
from dataclasses import replace

import pytest

from spacy_indic_hmm.corpus import CorpusError, CorpusWarning, Sentence, read, read_string, write

pytestmark = pytest.mark.filterwarnings("ignore::spacy_indic_hmm.corpus.CorpusWarning")

CONLLU = """\
# newdoc id = d
# sent_id = s1
# text = घरात जा!
1-2|घरात|_|_|_|_|_|_|_|_
1|घर|घर|NOUN|NN|Case=Acc|3|obl|3:obl|Translit=ghar;Lang=mr;ChunkId=NP;ChunkType=head
2|आत|आत|ADP|PSP|_|1|case|1:case|ChunkId=NP;Lang=mr
3|जा|जाणे|VERB|VM|_|0|root|0:root|SpaceAfter=No;ChunkId=VGF
3.1|तू|तू|PRON|_|_|_|_|3:nsubj|_
4|!|!|PUNCT|SYM|_|3|punct|3:punct|_

""".replace("|", "\t").replace(";", "|")


def rows(text):
    return text.replace(" ", "\t")


def as_conllu(sentences):
    stream = io.StringIO()
    write(sentences, stream, "conllu")
    return stream.getvalue()


def test_conllu_layers():
    (sentence,) = read_string(CONLLU)
    assert sentence == Sentence(
        ["घर", "आत", "जा", "!"],
        tags=["NN", "PSP", "VM", "SYM"],
        upos=["NOUN", "ADP", "VERB", "PUNCT"],
        langs=["mr", "mr", None, None],
        chunks=["B-NP", "I-NP", "B-VGF", "O"],
        heads=[3, 1, 0, 3],
        deprels=["obl", "case", "root", "punct"],
        spaces=[False, True, False, True],
        lemmas=["घर", "आत", "जाणे", "!"],
        feats=["Case=Acc", "_", "_", "_"],
    )
    assert sentence.id == "s1"


def test_conllu_is_written_back_unchanged():
    assert as_conllu(read_string(CONLLU)) == CONLLU


def test_retagging_conllu_changes_only_what_was_tagged():
    (sentence,) = read_string(CONLLU)
    retagged = replace(sentence, tags=["X", *sentence.tags[1:]], langs=["hi", None, None, None])
    expected = CONLLU.replace("\tNN\t", "\tX\t").replace("|Lang=mr", "")
    assert as_conllu([retagged]) == expected.replace("=head", "=head|Lang=hi")


def test_conllx_drops_null_and_renumbers_heads():
    text = rows(
        "1 वह _ pn PRP chunkId-NP 2 k1 _ _\n"
        "2 NULL _ v VM chunkId-NULL__VGF 0 main _ _\n"
        "3 बड़ा _ adj JJ chunkId-NULL__NP 4 mod _ _\n"
        "4 NULL _ n NN chunkId-NULL__NP 5 k2 _ _\n"
        "5 घर _ n NN chunkId-NP2 2 k1s _ _\n"
    )
    (sentence,) = read_string(text)
    assert (sentence.words, sentence.tags) == (["वह", "बड़ा", "घर"], ["PRP", "JJ", "NN"])
    assert (sentence.chunks, sentence.heads, sentence.upos) == (["B-NP"] * 3, [0, 3, 1], None)


def test_ssf_keeps_inner_chunks_and_drops_null():
    text = "<document>\n<title>12 men</title>\n<Sentence id='1'>\n" + rows(
        "1 (( NP <fs>\n1.1 (( JJP\n1.1.1 नया JJ\n ))\n1.2 घर NN <fs>\n ))\n"
        "2 (( NULL__VGF\n2.1 NULL VM\n2.2 है VAUX\n ))\n3 (( NULL__CCP\n3.1 NULL CC\n ))\n4 । SYM\n"
    )
    chunks = ["B-JJP", "B-NP", "B-VGF", "O"]
    expected = Sentence(["नया", "घर", "है", "।"], ["JJ", "NN", "VAUX", "SYM"], chunks=chunks)
    assert read_string(text + "</Sentence>\n</document>") == [expected]


def test_intra_chunk_ssf():
    text = (
        '<Sentence id="1">\n'
        "1\tनया\tJJ\t<fs name=''' chunkType='child:NP'>\n"
        "2\tघर\tNN\t<fs chunkId='NP' chunkType='head:NP'>\n"
        "3\tकल\tNN\t<fs chunkId='NP2' chunkType='head:NP2'>\n</Sentence>\n"
    )
    assert read_string(text)[0].chunks == ["B-NP", "I-NP", "B-NP"]


def test_an_unclosed_ssf_chunk_is_reported():
    with pytest.warns(CorpusWarning, match="unclosed.*:2"):
        assert read_string("<Sentence>\n1\t((\tNP\n1.1\tघर\tNN\n")[0].chunks == ["B-NP"]


@pytest.mark.parametrize(
    ("line", "pairs"),
    [
        ("घर_N_NN में_PSP a_b_N_NNP __RD_SYM", "घर N_NN में PSP a_b N_NNP _ RD_SYM"),
        ("IPL_N_NNP गया_V_VM_VF MY_ID_N_NN", "IPL N_NNP गया V_VM_VF MY_ID N_NN"),
        ("घर_N__NN गया_V__VM__VF", "घर N__NN गया V__VM__VF"),
        ("MY_ID_NN is_VBZ a_DT good_JJ one_NN", "MY_ID NN is VBZ a DT good JJ one NN"),
        ("1/2/QC और/या/CC //SYM", "1/2 QC और/या CC / SYM"),
        ("घर/N_NN गया/V_VM", "घर N_NN गया V_VM"),
        ("घर\\N_NN \\\\RD_SYM गया\\V_VM", "घर N_NN \\ RD_SYM गया V_VM"),
        ("The/at jury/nn said/vbd ./.", "The at jury nn said vbd . ."),
    ],
)
def test_words_with_their_tags(line, pairs):
    assert read_string(line) == [Sentence(pairs.split()[::2], pairs.split()[1::2])]


def test_nltk_indian_file():
    text = '<Corpora type="x">\n<Sentence id=1>\nघर_NN है_ _SYM ।_SYM \n</Sentence>\n'
    with pytest.warns(CorpusWarning, match="1 word without a label.*1 row without a word"):
        sentences = read_string(text + "<Sentence id=2>\n\n</Sentence>\n</Corpora>")
    assert sentences == [Sentence(["घर", "है", "।"], ["NN", None, "SYM"])]


TWO = [Sentence(["kal", "aa"], langs=["MAR", "ENG"]), Sentence(["ho"], langs=["MAR"])]


@pytest.mark.parametrize(
    "text",
    [
        "id,sentence,label\n7,kal,MAR\n7,aa,ENG\n8,ho,MAR\n",
        "label,sentence,id\nMAR,kal,7\nENG,aa,7\nMAR,ho,8\n",
        "Sentence #,Word,Language\nSentence: 1,kal,MAR\n,aa,ENG\nSentence: 2,ho,MAR\n",
        "id,token,lang\n1,kal,MAR\n2,aa,ENG\n1,ho,MAR\n",
        ",id,word,label,status\n0,7,kal,MAR,ok\n1,7,aa,ENG,ok\n2,8,ho,MAR,ok\n",
        'word,lang,note\nkal,MAR,"two\nlines"\naa,ENG,\n,,\nho,MAR,\n',
        "Shabd\tZubaan\nkal\tMAR\naa\tENG\n\nho\tMAR\n",
        "# sent_id = 1\n1\tkal\tMAR\n2\taa\tENG\n\n# a remark\n1\tho\tMAR\n",
        '"kal"\t"MAR"\n"aa"\t"ENG"\n\n"ho"\t"MAR"\n',
    ],
)
def test_tables_of_many_shapes(text):
    assert read_string(text) == TWO


def test_a_lone_tag_column_is_tags_even_if_it_is_upos():
    text = "ghr\thi\tघर\tNOUN\tB-NP\nhgya\thi\tहो गया\tVERB\tB-VG\nok\ten\tok\tINTJ\tO\n"
    expected = Sentence(
        ["ghr", "hgya", "ok"],
        tags=["NOUN", "VERB", "INTJ"],
        langs=["hi", "hi", "en"],
        chunks=["B-NP", "B-VG", "O"],
    )
    assert read_string(text) == [expected]


def test_tags_in_any_script():
    assert read_string("word,label\nघर,संज्ञा\nजा,क्रिया\n")[0].tags == ["संज्ञा", "क्रिया"]


def test_columns_in_doubt_are_asked_for(tmp_path):
    path = tmp_path / "doubt.txt"
    path.write_text("a\tK1\tZ1\nb\tK2\tZ2\n")
    with pytest.raises(CorpusError, match=r"column 2 .*--columns word,\?,\?"):
        list(read(path))
    assert list(read(path, columns="word,_,tag")) == [Sentence(["a", "b"], ["Z1", "Z2"])]
    with pytest.raises(CorpusError, match="names 5 columns"):
        list(read(path, columns="word,_,_,_,tag"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CONLLU.replace("\tcase\t", "\t"), ":6: a CoNLL-U row has 10 columns"),
        (CONLLU.replace("\t1\tcase", "\t9\tcase"), ":6: the head '9'"),
        (CONLLU.replace("\n2\t", "\n5\t"), ":6: expected word number 2"),
        ('{"words": ["a"]}\n{"words": ["a"', ":2: Expecting"),
        ('{"words": ["a"], "tags": []}', ':1: "tags" has 0 items'),
        ('{"words": ["a"], "tags": [1.5]}', ':1: "tags" must be a list of strings'),
        ('{"words": ["a"], "confidence": [NaN]}', ":1: .*out of range"),
        ('{"words": ["\\ud800"]}', ":1: .*surrogate"),
        pytest.param('{"words": ' + "[" * 5_000_000, ":1: .*nested", id="nested"),
        ('{"text": "a"}', ':1: .*list of "words"'),
        ("<Sentence>\n1\ta\tNN\n\t))\n", r":3: this \)\) closes no chunk"),
        ("((a b))_NP ((c))_VG\n((d)) ((e\n", r":2: a \(\( is never closed"),
        ("यह सादा पाठ है।\n", ":1: this is plain text"),
    ],
)
def test_errors_name_line_and_cause(text, message):
    with pytest.raises(CorpusError, match=message):
        read_string(text)


def test_a_tab_inside_a_label_cannot_tear_a_row():
    sentences = read_string('{"words": ["a"], "tags": ["N\\tN"]}')
    assert read_string(as_conllu(sentences))[0].tags == ["N_N"]
