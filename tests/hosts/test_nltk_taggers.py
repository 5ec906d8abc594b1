import pickle
import subprocess
import sys

import nltk
import pytest
from nltk import Tree
from nltk.tag import BigramTagger, BrillTaggerTrainer, TaggerI, UnigramTagger, brill

from nltk_ext import HMMChunker, HMMTagger, LanguageTagger, pos_tag, pos_tag_sents
from nltk_ext.chunks import sentence_to_tree
from spacy_indic_hmm import IndicHmmError, IndicHmmWarning


def pairs(sentences, layer="tags"):
    return [list(zip(s.words, getattr(s, layer), strict=True)) for s in sentences]


@pytest.fixture
def gold(toy):
    return pairs(toy)


@pytest.fixture
def tagger(gold):
    return HMMTagger.train(iter(gold))


def test_all_of_tagger_i(tagger, gold):
    assert isinstance(tagger, TaggerI)
    assert tagger.tag_sents(tuple(word for word, _ in s) for s in gold) == gold
    wrong = [[("राम", "NN"), *gold[0][1:]], [], [("घर", None)]]
    assert tagger.accuracy(iter(wrong)) == 0.75
    assert tagger.confusion(wrong)["NN", "NNP"] == 1
    assert (tagger.precision(wrong)["NN"], tagger.recall(wrong)["NN"]) == (1, 0.5)
    assert tagger.f_measure(wrong)["NN"] == pytest.approx(2 / 3)
    assert "0.5000" in tagger.evaluate_per_tag(wrong)


def test_it_pickles_and_saves(tagger, gold, tmp_path):
    tagger.save(tmp_path / "my.hmm")
    for copy in (pickle.loads(pickle.dumps(tagger)), HMMTagger.load(tmp_path / "my.hmm")):
        assert copy.accuracy(gold) == 1


def test_other_tagsets(tagger, toy):
    def tags(tagset):
        return [tag for _, tag in tagger.tag(toy[0].words, tagset=tagset)]

    assert tags("upos") == ["PROPN", "NOUN", "VERB", "PUNCT"]
    assert tags("universal") == ["NOUN", "NOUN", "VERB", "."]
    assert tags("bis") == ["N_NNP", "N_NN", "V_VM", "RD_PUNC"]
    with pytest.raises(IndicHmmError, match="tagset is unknown"):
        HMMTagger.train([[("a", "t1")]]).tag(["a"], tagset="upos")


def test_confidence_and_n_best(tagger, gold, toy):
    triples = tagger.tag_with_confidence(toy[0].words)
    assert [triple[:2] for triple in triples] == gold[0]
    assert all(0.5 < triple[2] <= 1 for triple in triples)
    best = tagger.nbest(toy[0].words, 5)
    assert best[0][0] == gold[0]
    assert len({tuple(tagged) for tagged, _ in best}) == 5
    assert (tagger.tag([]), tagger.tag_with_confidence([]), tagger.nbest([])) == ([], [], [([], 0)])


def test_as_a_backoff_it_decodes_once_a_sentence(tagger, gold, toy, monkeypatch):
    front = pickle.loads(pickle.dumps(UnigramTagger(model={"घर": "HOME"}, backoff=tagger)))
    calls, tag = [], front.backoff.tag
    monkeypatch.setattr(front.backoff, "tag", lambda words: calls.append(1) or tag(words))
    words = list(toy[0].words)
    assert [tag for _, tag in front.tag(words)] == ["NNP", "HOME", "VM", "SYM"]
    words[0] = "वह"
    assert (front.tag(words)[0], len(calls)) == (("वह", "PRP"), 2)
    assert BigramTagger(gold[:1], backoff=tagger).accuracy(gold) == 1


def test_brill_training_starts_from_it(tagger, gold):
    changed = [[(word, "NNP" if word == "घर" else tag) for word, tag in s] for s in gold]
    trained = BrillTaggerTrainer(tagger, brill.fntbl37()).train(changed, max_rules=3)
    assert tagger.accuracy(changed) < trained.accuracy(changed) == 1


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda t: t.tag("राम घर गया"), "word_tokenize"),
        (lambda t: t.tag_sents(["राम", "घर"]), "word_tokenize"),
        (lambda t: t.tag_sents("राम"), "word_tokenize"),
        (lambda t: t.tag_with_confidence("राम"), "word_tokenize"),
        (lambda t: t.tag(None), "a list of tokens"),
        (lambda t: t.tag([["राम"]]), "must be a str"),
        (lambda t: t.tag(["राम", float("nan")]), "must be a str"),
        (lambda t: t.nbest(["राम"], 0), "1 or more"),
        (lambda t: t.log_probability(["राम"]), "generative"),
        (lambda t: t.train([("ab", "NN"), ("cd", "NN")]), r"\(word, tag\) pairs"),
        (lambda t: t.train([["ab", "cd"]]), r"\(word, tag\) pairs"),
        (lambda t: t.train("corpus.txt"), r"\(word, tag\) pairs"),
        (lambda t: t.train([[("a", "X")]], languages=[]), "languages for 0"),
        (lambda t: t.train([[("a", "X")]], languages=[["hi", "en"]]), "1 words but 2"),
        (lambda t: t.train([[("a", "X")]], label_on="first"), "Unknown option"),
        (lambda t: t.load("hi", metod=1), "Unknown option"),
        (lambda t: HMMChunker.load("hi_translit"), "has no chunker"),
        (lambda t: HMMTagger("hi"), r"HMMTagger\.load"),
    ],
)
def test_mistakes_are_explained(tagger, mistake, message):
    with pytest.raises(IndicHmmError, match=message):
        mistake(tagger)


def test_gold_in_another_tagset_names_the_cure(tagger):
    with pytest.warns(IndicHmmWarning, match="map_tags"):
        tagger.accuracy([[("राम", "NNP"), ("ने", "PREP"), ("कहा", "VFM")]])


def test_languages(mixed):
    languages = LanguageTagger.train(pairs(mixed, "langs"))
    words = mixed[2].words
    assert languages.accuracy(pairs(mixed, "langs")) == 1
    assert languages.runs(words) == [(0, 3, "en"), (3, 5, "hi")]
    assert languages.code_mixing_index(words) == pytest.approx(40)
    assert [triple[:2] for triple in languages.tag_with_confidence(words)] == languages.tag(words)
    tagger = HMMTagger.train(pairs(mixed), languages=[s.langs for s in mixed])
    assert tagger.tag(words) == tagger.tag(words, languages=languages.tag(words)) == pairs(mixed)[2]
    with pytest.raises(IndicHmmError, match="one label for each of 6"):
        tagger.tag(words, languages=["hi"])


def test_a_loaded_tagger_serves_as_base_and_takes_a_word_list(tagger):
    adapted = HMMTagger.train([[("घर", "NNP")]] * 50, base=tagger, lexicon={"गया": "NNP"})
    assert adapted.tag(["घर"]) == [("घर", "NNP")]
    assert adapted.with_lexicon({"राम": "JJ"}).tag(["राम", "गया"]) == [
        ("राम", "JJ"),
        ("गया", "NNP"),
    ]


def test_all_of_chunk_parser_i(toy):
    trees = list(map(sentence_to_tree, toy))
    chunker = pickle.loads(pickle.dumps(HMMChunker.train(trees)))
    leaves = trees[3].leaves()
    assert isinstance(chunker, nltk.ChunkParserI)
    assert chunker.parse(leaves) == chunker.parse_one(leaves) == trees[3]
    assert chunker.parse_all(leaves) == chunker.parse_sents(iter([leaves])) == [trees[3]]
    assert chunker.parse([]) == nltk.Tree("S", [])
    joined = chunker.parse(leaves, join_genitives=True)
    assert chunker.head(joined[0]) == ("बेटा", "NN")
    assert chunker.noun_phrases(trees[3]) == [[leaves[0]], [leaves[2]], [leaves[3]]]
    score = chunker.accuracy([joined])
    assert (score.precision(), score.recall()) == (3 / 5, 3 / 4)
    with pytest.raises(IndicHmmError, match=r"\(word, tag\) pairs"):
        chunker.parse(["घर", "गया"])


@pytest.mark.parametrize("name", ["bangla", "hindi", "marathi", "telugu"])
def test_nltks_indian_corpus_trains_as_it_is(corpora, name, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(corpora / "nltk_data")])
    folder = corpora / "nltk_data/corpora/indian"
    sentences = list(
        nltk.corpus.reader.IndianCorpusReader(str(folder), f"{name}.pos").tagged_sents()
    )
    for method in ("discriminative", "generative"):
        tagger = HMMTagger.train([s for i, s in enumerate(sentences) if i % 10], method=method)
        assert all(tagger.labels)
        assert tagger.accuracy(sentences[::10]) > 0.75


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import nltk_ext; nltk_ext.HMMTagger.load('hi_en').tag(['a'])", "spacy"),
        ("import spacy; spacy.blank('hi').add_pipe('hmm_tagger').hmm", "nltk sklearn"),
        ("import spacy; spacy.blank('en')", "spacy_indic_hmm.tasks"),
        ("import spacy_indic_hmm.cli.tag", "spacy nltk"),
    ],
)
def test_a_host_loads_only_what_it_needs(code, absent):
    check = f"{code}; import sys; print(sorted(set({absent.split()}) & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "[]"


def test_pos_tag_is_called_as_nltks_is():
    words = ["राम", "घर", "गया"]
    assert pos_tag(words) == pos_tag(words, lang="hin") == HMMTagger.load("hi").tag(words)
    assert pos_tag(words, "universal")[2] == ("गया", "VERB")
    assert pos_tag_sents([["phone"], []], lang="hi_en") == [[("phone", "NOUN")], []]
    with pytest.raises(IndicHmmError, match="hi, hi_en"):
        pos_tag(words, lang="eng")


def test_a_partly_chunked_tree_keeps_its_chunks():
    tagged = pos_tag(["राम", "कुमार", "ने", "नई", "किताब", "पढ़ी", "है"])
    tree = Tree("ROOT", [Tree("PER", tagged[:2]), *tagged[2:]])
    chunker = HMMChunker.load("hi")
    found = chunker.parse(tree)
    assert (found.label(), found.leaves(), found[0]) == ("ROOT", tagged, tree[0])
    assert (
        found[-2:]
        == chunker.parse(tagged)[-2:]
        == [Tree("NP", tagged[3:5]), Tree("VGF", tagged[5:])]
    )
    assert chunker.parse(Tree("S", tagged)) == chunker.parse(tagged)
