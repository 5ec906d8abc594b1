import gzip
import sys

import pytest
from nltk.translate import AlignedSent, Alignment

from nltk_ext.syntax import WordAligner
from spacy_indic_hmm.errors import IndicHmmError, MissingExtraError
from spacy_indic_hmm.syntax.alignment.learning import read_pairs
from spacy_indic_hmm.syntax.alignment.pharaoh import read_pharaoh, to_pharaoh

DICTIONARY = {"boy": "लड़का", "read": "पढ़ना", "book": ["किताब", "पुस्तक"], "table": "मेज़"}


def linked(english, hindi, aligner=None):
    english, hindi = english.split(), hindi.split()
    links = (aligner or WordAligner.train(dictionary=DICTIONARY)).align(english, hindi)
    assert isinstance(links, Alignment)
    return {f"{english[i]}={hindi[j]}" for i, j in links}


def test_dictionary_look_up_sees_through_inflection_and_spelling():
    assert linked("Boys read books", "लडके किताबें पढ़ते") == {"Boys=लडके", "read=पढ़ते", "books=किताबें"}


@pytest.mark.parametrize(
    "pair",
    [
        "London=लंदन",
        "Shakespeare=शेक्सपियर",
        "computer=कंप्यूटर",
        "station=स्टेशन",
        "Ram=राम",
        "BBC=बीबीसी",
        "Kolkata=কলকাতা",
        "Hyderabad=హైదరాబాద్",
        "2019=२०१९",
    ],
)
def test_names_and_loanwords_match_by_sound(pair):
    english, hindi = pair.split("=")
    assert linked(english, f"सुबह {hindi} खिड़की", WordAligner()) == {pair}


@pytest.mark.parametrize("pair", ["water=पानी", "big=बड़ा", "king=कुत्ता", "market=मकान"])
def test_unlike_words_stay_unlinked(pair):
    assert linked(*pair.split("="), WordAligner()) == set()


def test_auxiliaries_join_their_verb():
    assert linked("boys will read", "लड़के पढ़ रहे होंगे") == {
        "boys=लड़के",
        *(f"{a}={b}" for a in ("will", "read") for b in ("पढ़", "रहे", "होंगे")),
    }


def test_postpositions_follow_their_noun():
    assert "to=को" in linked("a book to the boy", "लड़के को एक किताब")
    assert {"for=के", "for=लिए"} <= linked("a book for the boy", "लड़के के लिए एक किताब")
    assert "The=ने" not in linked("The boy read", "लड़के ने पढ़ा")


def test_an_unknown_word_pairs_with_the_one_beside_its_neighbour():
    assert "tattered=फटी" in linked("the tattered book", "फटी किताब")


def test_a_repeated_word_goes_with_its_own_phrase():
    english = ["Ram", "'s", "book", "lies", "on", "the", "table", "of", "Sita", "'s", "book"]
    hindi = ["सीता", "की", "किताब", "वाली", "मेज़", "पर", "रखी", "है", "राम", "की", "किताब"]
    assert {(2, 10), (10, 2)} <= WordAligner.train(dictionary=DICTIONARY).align(english, hindi)


def test_a_lexicon_is_learned_from_parallel_text_and_saved(tmp_path):
    pytest.importorskip("eflomal")
    colours = {"red": "लाल", "black": "काला", "green": "हरा", "white": "सफ़ेद", "blue": "नीला"}
    things = {"house": "घर", "horse": "घोड़ा", "shoe": "जूता", "door": "दरवाज़ा", "tree": "पेड़"}
    pairs = [
        AlignedSent([colour, thing], [colours[colour], things[thing]])
        for colour in colours
        for thing in things
    ]
    WordAligner.train(pairs * 4).save(tmp_path / "lexicon")
    found = linked("shoe door green", "हरा जूता दरवाज़ा", WordAligner.load(tmp_path / "lexicon"))
    assert found == {"shoe=जूता", "door=दरवाज़ा", "green=हरा"}


def test_only_sentence_pairs_need_eflomal(monkeypatch):
    monkeypatch.setitem(sys.modules, "eflomal", None)
    assert linked("table", "मेज़") == {"table=मेज़"}
    with pytest.raises(MissingExtraError, match="pip install"):
        WordAligner.train([("The boy reads.", "लड़का पढ़ता है।")])


def test_files_are_told_apart_and_read_as_people_save_them(tmp_path):
    words, sentences = tmp_path / "words.tsv", tmp_path / "sentences.tsv.gz"
    words.write_text('"boy"\tलड़का\tnoun\r\n\r\nuntranslated\t\r\n', "utf-16")
    sentences.write_bytes(gzip.compress("The boy reads it.\tलड़का पढ़ता है।\n".encode()))
    assert read_pairs([words, sentences]) == (
        [(["boy"], ["लड़का"])],
        [(["The", "boy", "reads", "it", "."], ["लड़का", "पढ़ता", "है", "।"])],
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [("boy\tलड़का\nbook,किताब\n", ":2: expected"), ("लड़का\tboy\n", "first"), ("", "no line")],
)
def test_bad_files_are_refused(tmp_path, text, cause):
    (tmp_path / "bad.tsv").write_text(text, "utf-8")
    with pytest.raises(IndicHmmError, match=cause):
        read_pairs(tmp_path / "bad.tsv")


def test_limits_and_empty_sentences():
    assert WordAligner().align([], ["घर"]) == Alignment([])
    with pytest.raises(IndicHmmError, match="at most 250"):
        WordAligner().align(["a"] * 251, ["घर"])
    with pytest.raises(IndicHmmError, match="Tokenise"):
        WordAligner().align("a house", ["घर"])


def test_pharaoh_lines():
    assert read_pharaoh(["1-0  0-2", ""]) == [{(0, 2), (1, 0)}, set()]
    assert Alignment.fromstring(to_pharaoh({(1, 0), (0, 2)})) == {(0, 2), (1, 0)}
    with pytest.raises(IndicHmmError, match="line 2"):
        read_pharaoh(["0-0", "0:1"])
