"""Lemmas, features and entities through spaCy and NLTK."""

import pickle

import pytest
import spacy
from nltk import Tree
from spacy import displacy
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin

import spacy_indic_hmm
from nltk_ext import (
    EntityChunker,
    IndicCorpusReader,
    Lemmatizer,
    labels_to_tree,
    ne_chunk,
    pos_tag,
    tree_to_labels,
)
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.model import storage

TEXT = "राहुल गांधी ने दिल्ली में लड़कियों से बातें कीं।"
LEMMAS = ["राहुल", "गांधी", "ने", "दिल्ली", "में", "लड़की", "से", "बात", "करना", "।"]
ENTITIES = [("राहुल गांधी", "PER"), ("दिल्ली", "LOC")]


@pytest.fixture(scope="module")
def nlp():
    return spacy_indic_hmm.load("hi")


def entities(doc):
    return [(entity.text, entity.label_) for entity in doc.ents]


def layers(doc):
    return [(t.lemma_, str(t.morph), t.ent_iob_, t.ent_type_) for t in doc]


def test_every_host_gives_the_same(nlp):
    doc = nlp(TEXT)
    assert ([t.lemma_ for t in doc], entities(doc)) == (LEMMAS, ENTITIES)
    assert doc[5].morph.to_dict() == {
        "Case": "Acc",
        "Gender": "Fem",
        "Number": "Plur",
        "Person": "3",
    }
    assert all(doc.has_annotation(x, require_complete=True) for x in ("LEMMA", "MORPH", "ENT_IOB"))
    assert layers(next(nlp.pipe([TEXT, ""]))) == layers(doc)
    storage.load("hi").label([sentence := Sentence(words := [t.text for t in doc])])
    assert sentence.feats == [str(t.morph) or "_" for t in doc]
    lemmatizer = Lemmatizer.load("hi")
    assert sentence.lemmas == lemmatizer.lemmatize(words) == lemmatizer.lemmatize(pos_tag(words))
    assert lemmatizer.lemmatize_sents([words, [], pos_tag(words, "upos")]) == [LEMMAS, [], LEMMAS]
    trees = ne_chunk(pos_tag(words)), EntityChunker.load("hi").parse(words)
    assert list(map(tree_to_labels, trees)) == [sentence.entities] * 2
    assert [x.label() for x in ne_chunk(pos_tag(words), binary=True).subtrees()] == [
        "S",
        "NE",
        "NE",
    ]


def test_a_component_works_without_a_tagger_even_once_saved(nlp, tmp_path):
    alone = spacy.blank("hi")
    for name in "hmm_morphologizer", "hmm_lemmatizer", "hmm_ner":
        alone.add_pipe(name)
    alone.to_disk(tmp_path)
    for one in alone, spacy.load(tmp_path), pickle.loads(pickle.dumps(alone)):
        doc = one(TEXT)
        assert layers(doc) == layers(nlp(TEXT))
        assert not doc.has_annotation("POS")


def test_a_model_without_a_layer_leaves_it_unset(tmp_path):
    storage.save(storage.load("pa", ["tagger"]), path := tmp_path / "tags.hmm")
    doc = spacy_indic_hmm.load(path)("ਮੁੰਡੇ ਆਏ।")
    assert not any(map(doc.has_annotation, ("LEMMA", "MORPH", "ENT_IOB")))
    with pytest.raises(IndicHmmError, match="has no lemmatizer"):
        Lemmatizer.load(path)


def test_whitespace_has_no_features_and_may_lie_within_a_name(nlp):
    doc = nlp(" राहुल  गांधी  ने कहा।")
    assert entities(doc) == [("राहुल  गांधी", "PER")]
    assert [(t.lemma_, str(t.morph)) for t in doc if t.is_space] == [(" ", "")] * 3


def test_the_layers_serve_the_matcher_a_docbin_and_a_memory_zone(nlp):
    matcher = Matcher(nlp.vocab)
    matcher.add(
        "x", [[{"LEMMA": "बात", "MORPH": {"IS_SUPERSET": ["Number=Plur"]}}, {"LEMMA": "करना"}]]
    )
    for _ in range(2):
        with nlp.memory_zone():
            assert [t.lemma_ for t in nlp(TEXT)] == LEMMAS
    doc = nlp(TEXT)
    assert [span.text for span in matcher(doc, as_spans=True)] == ["बातें कीं"]
    [copy] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("hi").vocab)
    assert layers(copy) == layers(doc)


def test_without_overwrite_lemmas_and_features_stay():
    nlp = spacy_indic_hmm.load("hi", overwrite=False)
    doc = Doc(nlp.vocab, words=["लड़के", "आए"])
    doc[0].lemma_ = "बालक"
    doc[0].set_morph("Case=Voc")
    doc = nlp(doc)
    assert [t.lemma_ for t in doc] == ["बालक", "आना"]
    assert (str(doc[0].morph), doc[1].morph.get("Aspect")) == ("Case=Voc", ["Perf"])


@pytest.mark.parametrize("place", [{"first": True}, {"before": "hmm_ner"}])
def test_an_entity_rulers_entities_stay(place):
    nlp = spacy_indic_hmm.load("hi")
    patterns = [{"label": "FAMILY", "pattern": "गांधी", "id": "g"}]
    nlp.add_pipe("entity_ruler", **place).add_patterns(patterns)
    for doc in nlp(TEXT), list(nlp.pipe(["वह आया।", TEXT]))[1]:
        assert entities(doc) == [("राहुल", "PER"), ("गांधी", "FAMILY"), ("दिल्ली", "LOC")]
        assert doc.ents[1].id_ == "g"


def test_a_blocked_token_is_in_no_entity(nlp):
    doc = nlp.make_doc(TEXT)
    doc.set_ents([], blocked=[doc[3:4]], default="unmodified")
    assert entities(nlp(doc)) == ENTITIES[:1]


def test_entities_render_and_merge():
    nlp = spacy_indic_hmm.load("hi")
    assert displacy.render(nlp(TEXT), style="ent").count("<mark") == 2
    nlp.add_pipe("merge_entities")
    doc = nlp(TEXT)
    assert (doc[0].text, doc[0].ent_type_, doc[0].lemma_) == ("राहुल गांधी", "PER", "राहुल गांधी")
    assert next(doc.noun_chunks).text == "राहुल गांधी"


def test_a_word_list_forces_an_entity(tmp_path):
    entries, text = {"mast chai": "ORG"}, "mast chai se order kiya"
    nlp = spacy.blank("xx")
    nlp.add_pipe("hmm_ner", config={"lexicon": entries})
    nlp.to_disk(tmp_path)
    for one in spacy.load(tmp_path), spacy_indic_hmm.load("hi_en", lexicon=entries):
        assert entities(one(text)) == [("mast chai", "ORG")]
    assert EntityChunker.load("hi_en", lexicon=entries).parse(text.split())[0] == Tree(
        "ORG", ["mast", "chai"]
    )


def test_nltks_lemmatizer_trains_saves_and_adapts(inflected, tmp_path):
    triples = [list(zip(s.words, s.upos, s.lemmas, strict=True)) for s in inflected]
    Lemmatizer.train(triples).save(tmp_path / "my.hmm")
    lemmatizer = Lemmatizer.load(tmp_path / "my.hmm")
    assert lemmatizer.lemmatize(inflected[4].words) == inflected[4].lemmas
    adapted = Lemmatizer.train([[("लड़के", "बालक")]], base=lemmatizer)
    assert adapted.lemmatize(["लड़के", "आए", "।"]) == ["बालक", "आना", "।"]
    for wrong in lambda: lemmatizer.lemmatize("लड़के आए"), lambda: Lemmatizer.train([["लड़के"]]):
        with pytest.raises(IndicHmmError, match="Expected"):
            wrong()


def test_nltks_entity_chunker_trains_scores_and_keeps_subtrees(named):
    trees = [labels_to_tree(s.words, s.entities) for s in named]
    chunker = pickle.loads(pickle.dumps(EntityChunker.train(trees)))
    assert chunker.parse_sents(s.words for s in named) == trees
    assert chunker.accuracy(trees).f_measure() == 1
    partly = Tree("S", ["asha", Tree("X", ["rao"]), "ne", "dolo", "li"])
    assert tree_to_labels(chunker.parse(partly)) == ["B-PER", "B-X", "O", "B-DRUG", "O"]


WORDS = "राहुल गांधी ने दिल्ली में भाषण दिया ।".split()  # noqa: SIM905


def test_trees_of_plain_words_can_be_scored():
    chunker = EntityChunker.load("hi")
    assert chunker.accuracy([chunker.parse(WORDS)]).f_measure() == 1
    gold = labels_to_tree(WORDS, ["B-PERSON", "I-PERSON", "O", "B-ORG", "O", "O", "O", "O"])
    assert chunker.accuracy([gold]).recall() == 0.5


def test_binary_entities_leave_phrase_chunks_alone():
    tagged = pos_tag(WORDS)
    tree = ne_chunk(Tree("S", [*tagged[:5], Tree("NP", tagged[5:6]), *tagged[6:]]), binary=True)
    assert [child.label() for child in tree if isinstance(child, Tree)] == ["NE", "NE", "NP"]


@pytest.mark.parametrize("codes", "ben/bn guj/gu kan/kn mal/ml ori/or pan/pa tam/ta urd/ur".split())  # noqa: SIM905
def test_languages_go_by_three_letters_too(codes):
    long, short = codes.split("/")
    assert pos_tag(["good"], lang=long) == pos_tag(["good"], lang=short)


def test_universal_tags_hide_no_names():
    words = "झुमरू ने कटनी से बबली को बुलाया".split()  # noqa: SIM905
    found = [tree_to_labels(ne_chunk(pos_tag(words, x))) for x in (None, "upos", "universal")]
    assert found[0] == found[1] == found[2] != ["O"] * len(words)
    assert ne_chunk(tagged := pos_tag(words, "universal")).leaves() == tagged


def test_the_corpus_reader_gives_entities(tmp_path):
    (path := tmp_path / "names.txt").write_text("Ravi|NNP|B-PER gaya|VM|O\n")
    reader = IndicCorpusReader(path, labels="PER=NAME")
    assert reader.entity_sents() == [Tree("S", [Tree("NAME", [("Ravi", "NNP")]), ("gaya", "VM")])]
    assert reader.entity_iob_sents() == [[("Ravi", "NNP", "B-NAME"), ("gaya", "VM", "O")]]
    assert EntityChunker.train(reader.entity_sents()).labels == ("NAME",)
