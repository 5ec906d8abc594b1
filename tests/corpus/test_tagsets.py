from collections import Counter
from itertools import product

import conllu
import pytest

from nltk_ext.tagsets import map_tags as map_tagged
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.tagsets import (
    TAGSETS,
    UPOS,
    clean_bis,
    clean_upos,
    detect_tagset,
    map_tags,
    possible_upos,
    to_upos,
)
from spacy_indic_hmm.corpus.tagsets.tables import TO_UPOS
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train


@pytest.mark.parametrize(
    ("tags", "tagset"),
    [
        ("NNP NN VM SYM", "iiit"),
        ("NNP PSP NN VM VAUX N_NN SYM QC", "iiit"),
        ("NNP PREP NN VFM PUNC", "iiit-old"),
        ("N_NNP JJ V_VM RD_PUNC", "bis"),
        ("N__NN V-VM rd_punc", "bis"),
        ("DMD NN CCD NN VM PUNC", "bis"),
        ("@ N_NN V_VM RB_AMN", "icon"),
        ("G_N G_V PSP", "icon"),
        ("DT NN VBZ JJ .", "penn"),
        ("NOUN CONJ VERB PRON_WH NOUM", "upos"),
        ("NOUN PRT VERB .", "universal"),
        ("AT NN VBD IN NN CC JJ NNS .", None),
        ("NNN-3SN-- Vr-T---AA Z#-------", None),
        ("THING DEED NN", None),
        ("", None),
    ],
)
def test_detection(tags, tagset):
    assert detect_tagset(tags.split()) == detect_tagset(Counter(tags.split())) == tagset


@pytest.mark.parametrize(
    ("tagset", "triples"),
    [
        ("iiit", "और CC CCONJ; हालाँकि CC SCONJ; Agar CC SCONJ; है VM AUX; गया VM VERB; is VM AUX"),
        ("iiit", "। SYM PUNCT; | SYM PUNCT; % SYM SYM; :) SYM SYM; 😂 SYM SYM; घर N_NN NOUN"),
        ("iiit-old", "में PREP ADP; था VFM AUX; दो QFNUM NUM"),
        ("bis", "आणि CC_CCD CCONJ; आहे V_VM AUX; एक QF_QTC NUM; , RD_SYM PUNCT"),
        ("icon", "hai G_V AUX; ... G_X PUNCT; 2 G_SYM NUM; :p E SYM"),
        ("penn", "if IN SCONJ; to IN ADP; to TO PART; is VBZ AUX; have VB VERB; n't RB PART"),
        ("upos", "कि CONJ SCONJ; और CONJ CCONJ; kab PRON_WH ADV"),
    ],
)
def test_to_upos(tagset, triples):
    for word, tag, upos in map(str.split, triples.split(";")):
        assert to_upos(word, tag, tagset) == upos
        assert upos in possible_upos(tag, tagset)


def test_cleaning():
    labels = ["CONJ", "NST", ".", "PRT", "PART_NEG", "noun", "_", "NN", None]
    expected = ["CCONJ", "ADV", "PUNCT", "PART", "PART", "NOUN", None, None, None]
    assert list(map(clean_upos, labels)) == expected
    tags = ["NN", "QF_QTC", "RP_ING", "PP", "V__VM__VF", "JJ", "odd"]
    expected = ["N_NN", "QT_QTC", "RP_INJ", "PSP", "V_VM_VF", "JJ", "odd"]
    assert list(map(clean_bis, tags)) == expected


@pytest.mark.parametrize(("source", "target"), list(product(TAGSETS, repeat=2)))
def test_every_tag_maps_into_the_target(source, target):
    allowed = UPOS if target == "upos" else TO_UPOS[target]
    tags = list(TO_UPOS[source])
    for word in ["घर", "कि", "है", "क्या", "बाद", "not", "2", "।", "😂", "@a"]:
        assert set(map_tags([word] * len(tags), tags, source, target)) <= set(allowed)


def test_indian_tagsets_keep_their_detail():
    words = ["इस", "घर", "के", "बाद", "कुछ", "नहीं", "है", "।"]
    old = ["PRP", "NN", "PREP", "PREP", "QF", "NEG", "VFM", "PUNC"]
    new = ["DEM", "NN", "PSP", "NST", "QF", "NEG", "VM", "SYM"]
    bis = ["DM_DMD", "N_NN", "PSP", "N_NST", "QT_QTF", "RP_NEG", "V_VM", "RD_PUNC"]
    assert map_tags(words, old, "iiit-old", "iiit") == map_tags(words, bis, "bis", "iiit") == new
    assert map_tags(words, old, "iiit-old", "bis") == bis
    assert map_tags(words, new, "iiit", "iiit-old") == old


def test_tagged_sentences():
    sentence = [("घर", "NN"), ("में", "PREP"), ("है", "VFM"), ("ही", "")]
    expected = [("घर", "NN"), ("में", "PSP"), ("है", "VM"), ("ही", None)]
    assert map_tagged(sentence, "iiit") == expected
    assert map_tagged(iter([[], sentence]), "iiit") == [[], expected]
    assert map_tagged([]) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([("a", "NN")], "brown"), "Choose from: iiit"),
        (([("a", "THING")],), "source="),
        ((["just", "words"],), "sentences of"),
    ],
)
def test_mistakes(arguments, message):
    with pytest.raises(IndicHmmError, match=message):
        map_tagged(*arguments)


@pytest.mark.parametrize(
    ("path", "tagset", "least"),
    [
        ("urdu-udtb/ur_udtb-ud-dev.conllu", "iiit", 0.98),
        ("english-ewt/en_ewt-ud-dev.conllu", "penn", 0.97),
    ],
)
def test_agreement_with_treebanks(corpora, path, tagset, least):
    treebank = conllu.parse((corpora / path).read_text(encoding="utf-8"))
    tokens = [token for sentence in treebank for token in sentence if isinstance(token["id"], int)]
    assert detect_tagset(token["xpos"] for token in tokens) == tagset
    right = sum(to_upos(t["form"], t["xpos"], tagset) == t["upos"] for t in tokens)
    assert right / len(tokens) > least


@pytest.mark.parametrize(
    ("text", "upos"),
    [
        ("पहले/NST मैं/PRP आया/VM", "ADV PRON VERB"),
        ("मैं/PRP पहले/NST आया/VM", "PRON ADV VERB"),
        ("इससे/PRP पहले/NST", "PRON ADP"),
        ("उसे/PRP बाहर/NST भेजो/VM", "PRON ADV VERB"),
        ("दो/QC दिन/NN पहले/NST", "NUM NOUN ADP"),
        ("ghar/NN ke/PSP aage/NST", "NOUN ADP ADP"),
        ("कम/QF पानी/NN", "DET NOUN"),
        ("पानी/NN कम/QF है/VM", "NOUN ADJ AUX"),
        ("कुछ/QF है/VM", "DET AUX"),
    ],
)
def test_upos_in_context_by_map_and_by_tagger(text, upos):
    words, tags = map(list, zip(*(pair.split("/") for pair in text.split()), strict=True))
    assert map_tags(words, tags, "iiit", "upos") == upos.split()
    filler = Sentence(["a", "b", "c", "d"], ["PSP", "VM", "QC", "NST"])
    model = train([Sentence(words, tags), filler] * 10)
    # The sentences around it are no context.
    batch = [Sentence(["a"]), Sentence(words), Sentence(["c"])]
    model.label(batch)
    assert (batch[1].tags, batch[1].upos) == (tags, upos.split())


def test_a_corpus_with_upos_teaches_its_own_contexts(tmp_path):
    corpus = [
        Sentence(["x", "eats"], ["A", "V"], ["PRON", "VERB"]),
        Sentence(["x", "cake"], ["A", "N"], ["DET", "NOUN"]),
    ]
    storage.save(train(corpus * 5), tmp_path / "my.hmm")
    found = [Sentence(sentence.words) for sentence in corpus]
    storage.load(tmp_path / "my.hmm").label(found)
    assert found == corpus
