"""How a recipe reads, reshapes and scores trees."""

from random import Random

import pytest

from spacy_indic_hmm.catalogue import paninian
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.recipes.fitting import scoring
from spacy_indic_hmm.recipes.preparing import tree_conventions
from spacy_indic_hmm.recipes.synthetic.cropping import cropped
from spacy_indic_hmm.recipes.synthetic.punjabi import punjabi_words
from spacy_indic_hmm.recipes.tokens import sentence_of, tokens_of


def tree(text, language="hi"):
    words, upos, heads, names = map(list, zip(*(x.split("/") for x in text.split()), strict=True))
    langs = [language] * len(words)
    return Sentence(words, upos=upos, langs=langs, heads=list(map(int, heads)), deprels=names)


def arcs(sentence):
    return " ".join(map("{}:{}".format, sentence.heads, sentence.deprels))


def after(step, sentence, seed=0):
    return sentence_of(step(tokens_of(sentence), Random(seed)))


NAME = "Ravi/PROPN/4/nsubj:pass Rao/PROPN/1/flat ne/ADP/1/case dekha/VERB/0/root"


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        (NAME, "hi", "2:compound 4:nsubj 2:case 0:root"),
        (NAME, "en", "4:nsubj 1:flat 1:case 0:root"),
        ("घर/NOUN/0/root के/ADP/1/case लिए/ADP/2/fixed", "hi", "0:root 1:case 1:case"),
        ("घर/NOUN/3/obj में/ADP/1/case घुसा/VERB/0/root", "hi", "3:obl 1:case 0:root"),
        ("कहा/VERB/0/root आओ/VERB/1/obj", "hi", "0:root 1:ccomp"),
        ("कल/NOUN/3/advmod भी/PART/1/advmod आया/VERB/0/root", "hi", "3:obl 1:dep 0:root"),
    ],
)
def test_treebanks_come_to_one_convention(text, language, expected):
    assert arcs(after(tree_conventions.harmonised, tree(text, language))) == expected


def test_no_auxiliary_stays_a_head():
    chain = tree("खा/VERB/0/root रहा/AUX/1/aux है/AUX/2/aux ।/PUNCT/3/punct")
    assert arcs(after(tree_conventions.flat_function_words, chain)) == "0:root 1:aux 1:aux 1:punct"


def test_a_hindi_tree_gets_punjabis_function_words_and_only_its_verbs_change_their_endings():
    hindi = tree("नेता/NOUN/4/nsubj मुझे/PRON/4/iobj पता/NOUN/4/obj बताता/VERB/0/root था/AUX/4/aux")
    found = sentence_of(punjabi_words(tokens_of(hindi), None))
    assert found.words == ["नेता", "ਮੈਨੂੰ", "पता", "बतांदा", "ਸੀ"]
    assert found.heads == hindi.heads


def test_cropping_drops_whole_phrases_and_keeps_the_object():
    whole = tree("बड़े/ADJ/2/amod घर/NOUN/5/obl में/ADP/2/case आम/NOUN/5/obj खाया/VERB/0/root")
    crops = (after(cropped, whole, seed) for seed in range(40))
    assert {(" ".join(crop.words), arcs(crop)) for crop in crops} == {
        ("बड़े घर में आम खाया", arcs(whole)),
        ("घर में आम खाया", "4:obl 1:case 4:obj 0:root"),
        ("आम खाया", "2:obj 0:root"),
    }


def test_a_paninian_copula_and_conjunction_give_way_to_content_words():
    def lines(text):
        rows = enumerate((token.split("/") for token in text.split()), 1)
        return [f"{n}\t{x}\t{x}\t_\t{tag}\t_\t{head}\t{name}" for n, (x, tag, head, name) in rows]

    sweet = lines("आम/NN/2/ccof और/CC/5/k1 सेब/NN/2/ccof मीठा/JJ/5/k1s है/VM/0/main")
    elided = lines("आम/NN/2/k1 NULL/VM/0/main")
    found = paninian.converted([*sweet, "", *elided])
    assert list(map(arcs, found)) == ["4:nsubj 3:cc 1:conj 0:root 4:cop"]


@pytest.mark.parametrize(
    ("measure", "score"),
    [
        ("subjects and objects found", 50),
        ("noun phrases attached rightly", 100),
        ("noun phrases attached to the next verb", 66.67),
    ],
)
def test_the_measures_of_noun_phrases(measure, score):
    text = "मेरा/PRON/2/nmod भाई/NOUN/4/nsubj आम/NOUN/4/{} लाया/VERB/0/root"
    assert scoring.measure(measure, [tree(text.format("obj"))], [tree(text.format("obl"))]) == score
