"""Lemmas, features and entities through the readers and writers."""

import io

import pytest

from spacy_indic_hmm.corpus import Sentence, features, read, read_string, write
from spacy_indic_hmm.corpus.lemmas import as_gold, with_infinitives

SSF = """<Sentence id='1'>
1\t((\tNP
1.1\tलड़कों\tNN\t<fs af='लड़का,n,m,pl,3,o,0_ने,0' name='लड़कों'>
1.2\t,\tSYM\t<fs af='COMMA,punc,,,,,,' name=','>
1.3\t'\tSYM\t<fs af='SINGLE_QUOTE,punc,,,,,,' name='x'>
\t))
2\t((\tVGF
2.1\tजाते\tVM\t<fs af='जा,v,m,sg,3h,,ता_है,wA_hE'>
2.2\tहैं\tVAUX\t<fs af='है,v,any,pl,any,,है,hE'>
2.3\t)\tSYM\t<fs af=',punc,,,,,,'>
\t))
</Sentence>
"""
ODD = Sentence(
    ["a,b", "_", "<fs>", "it's", "=1"],
    tags=["NN"] * 5,
    lemmas=["a,b", "_", "<f s>", "it'&#1;", "=1"],
    feats=["Case=Acc,Dat|Number=Sing", "_", "NumType=Card", "Gender=Fem", "Gender[psor]=Masc"],
)


def written(sentences, format):
    file = io.StringIO()
    write(sentences, file, format, warn=False)
    return file.getvalue()


def test_the_hindi_treebanks_analyses_become_uds():
    [sentence] = read_string(SSF)
    assert sentence.lemmas == ["लड़का", ",", "'", "जा", "है", None]
    assert sentence.feats == [
        "Case=Acc|Gender=Masc|Number=Plur|Person=3",
        "_",
        "_",
        "Aspect=Imp|Gender=Masc|Number=Sing|Person=3|Polite=Form|VerbForm=Part",
        "Mood=Ind|Number=Plur|Tense=Pres|VerbForm=Fin",
        "_",
    ]
    assert "af='लड़का,n,m,pl,3,o,0_ने,0'" in written([sentence], "ssf")


def test_its_conll_form_gives_the_same():
    analysis = "cat-v|gen-f|num-sg|pers-3|case-|vib-गा|tam-gA|chunkId-VGF"
    row = f"1\tजाएगी\tजा\tv\tVM\t{analysis}\t0\tmain\t_\t_"
    [sentence] = read_string(row)
    assert sentence.feats == ["Gender=Fem|Mood=Ind|Number=Sing|Person=3|Tense=Fut|VerbForm=Fin"]
    assert written([sentence], "conllx").strip() == row


def test_another_languages_tam_is_not_read_as_hindis():
    [sentence] = read_string("1\tచేస్తాడు\tVM\t<fs af='చేయు,v,m,sg,3,,తా,wA'>", "ssf")
    assert sentence.feats == ["Gender=Masc|Number=Sing|Person=3"]


@pytest.mark.parametrize(
    "format", ["conllu", "conllx", "ssf", "ssf-intra", "csv", "tsv", "jsonl", "docbin"]
)
def test_lemmas_and_features_survive_a_round_trip(format, tmp_path):
    for sentence in ODD, *read_string(SSF):
        write([sentence], tmp_path / "copy", format, warn=False)
        [copy] = read(tmp_path / "copy", format=format)
        assert (copy.lemmas, copy.feats) == (sentence.lemmas, sentence.feats)


@pytest.mark.parametrize("format", ["conllu", "columns", "csv", "tsv", "jsonl", "docbin"])
def test_entities_survive_a_round_trip(named, format, tmp_path):
    write(named, tmp_path / "copy", format)
    copies = list(read(tmp_path / "copy"))
    assert [(s.entities, s.chunks) for s in copies] == [(s.entities, None) for s in named]


def test_our_own_table_of_every_layer_is_recognised(inflected):
    for sentence in inflected:
        sentence.tags, sentence.upos = sentence.upos, None
        sentence.entities = ["B-PER"] + ["O"] * (len(sentence.words) - 1)
    assert read_string(written(inflected, "columns")) == inflected


@pytest.mark.parametrize(
    ("labels", "layer", "wanted"),
    [
        ("B-PER I-PER O", "entities", "B-PER I-PER O"),
        ("B-Per I-Per B-Loc", "entities", "B-Per I-Per B-Loc"),
        ("S-LOC O U-ORG", "entities", "B-LOC O B-ORG"),
        ("BNEP INEP O", "entities", "B-NEP I-NEP O"),
        ("-NEL I-NEL O", "entities", "B-NEL I-NEL O"),
        ("O B-DRUG O", "entities", "O B-DRUG O"),
        ("B-NP I-NP B-VGF", "chunks", "B-NP I-NP B-VGF"),
        ("O B-NP O", "chunks", "O B-NP O"),
        ("B-NAAM I-NAAM B-KRIYA", "entities", "B-NAAM I-NAAM B-KRIYA"),
    ],
)
def test_a_column_of_spans_is_told_by_its_labels(labels, layer, wanted):
    text = "".join(
        f"{w}\t{x}\n" for w, x in zip(["राम", "दास", "गया"], labels.split(), strict=True)
    )
    [sentence] = read_string(text)
    assert sentence.layers() == {layer: wanted.split()}


def test_conll_2003_has_both():
    rows = "Asha NNP B-NP B-PER\nleft VBD B-VP O\nPune NNP B-NP B-LOC\n"
    [sentence] = read_string(rows)
    assert sentence.chunks == ["B-NP", "B-VP", "B-NP"]
    assert sentence.entities == ["B-PER", "O", "B-LOC"]


@pytest.mark.parametrize("key", ["NE=", "ner=", "NER=", "name=", ""])
def test_other_tools_keys_in_conllu(key):
    rows = [("राम", f"{key}S-PER|SpaceAfter=No"), ("।", f"{key}O")]
    text = "".join(f"{n}\t{w}" + "\t_" * 7 + f"\t{x}\n" for n, (w, x) in enumerate(rows, 1))
    [sentence] = read_string(text)
    assert sentence.entities == ["B-PER", "O"]
    sentence.entities = ["O", "O"]
    assert "PER" not in written([sentence], "conllu")


def test_only_a_corpus_of_stems_gets_infinitives():
    words, upos = [["वह", "बना", "रहा", "है"]], [["PRON", "VERB", "AUX", "AUX"]]
    whole = [["वह", "बनाना", "रहना", "है"]]
    assert with_infinitives(words, upos, [["वह", "बना", "रह", "है"]]) == whole
    assert with_infinitives(words, upos, whole) == whole
    assert with_infinitives([["मी", "गेलो"]], [["PRON", "VERB"]], [["मी", "जा"]]) == [["मी", "जाणे"]]
    tamil = [["के", "வா"]]
    assert with_infinitives([["के", "வந்தான்"]], [["X", "VERB"]], tamil) == tamil


def test_rare_verbs_that_stay_whole_do_not_make_a_corpus_one_of_stems():
    words, upos = [["है", "जाता", "जाता", "जाता", "जा", "इलै", "उलै"]], [["AUX", *["VERB"] * 6]]
    lemmas = [["है", *["जाना"] * 4, "इलै", "उलै"]]
    assert with_infinitives(words, upos, lemmas) == lemmas


def test_a_stem_scores_as_its_dictionary_form():
    assert [as_gold("जा", x) for x in ("जाना", "जाणे", "जाता")] == ["जा", "जा", "जाता"]


def test_features_that_a_class_cannot_have_are_dropped():
    feats = "Case=Nom|PunctType=Peri|Tense=Past"
    assert features.fitted(feats, "PUNCT") == "PunctType=Peri"
    assert features.fitted("Case=Nom|Tense=Past", "NOUN") == "Case=Nom"
    assert features.fitted("Tense=Past|VerbForm=Part", "ADJ") == "Tense=Past|VerbForm=Part"
