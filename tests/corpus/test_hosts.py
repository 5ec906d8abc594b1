"""Corpora in spaCy and in NLTK."""

import pickle
import zlib

import pytest
import spacy
from nltk import Tree
from nltk.corpus.reader.api import CorpusReader
from nltk.tag import UnigramTagger
from spacy.tokens import Doc, DocBin, Span

from nltk_ext.corpus import IndicCorpusReader
from spacy_indic_hmm.corpus import CorpusError, Sentence, read, write
from spacy_indic_hmm.corpus.docs import to_doc
from spacy_indic_hmm.corpus.formats import docbin
from spacy_indic_hmm.errors import IndicHmmError

SENTENCE = Sentence(
    ["office", "के", "ऊपर", "X"],
    tags=["NN", "PSP", "NST", "SYM"],
    upos=["NOUN", "ADP", "NST", "CONJ"],
    langs=["en", "hi", "hi", None],
    chunks=["B-NP", "I-NP", "I-NP", "O"],
)
pytestmark = pytest.mark.filterwarnings("ignore::spacy_indic_hmm.corpus.CorpusWarning")


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("hi")


def examples(nlp, path, **options):
    config = {"reader": {"@readers": "spacy_indic_hmm.Corpus.v1", "path": str(path), **options}}
    return list(spacy.registry.resolve(config)["reader"](nlp))


@pytest.mark.parametrize("name", ["corpus.jsonl", "corpus.spacy"])
def test_the_reader_gives_labelled_references(nlp, tmp_path, name):
    write([SENTENCE] * 3, tmp_path / name)
    first, _ = examples(nlp, tmp_path / name, limit=2)
    gold = first.reference
    assert [token.tag_ for token in gold] == SENTENCE.tags
    assert (gold[0].pos_, gold[3].pos_) == ("NOUN", "CCONJ")
    assert [token._.lang for token in gold] == SENTENCE.langs
    assert [(span.text, span.label_) for span in gold.spans["chunks"]] == [("office के ऊपर", "NP")]
    assert len(list(gold.sents)) == 1
    assert [(token.text, token.tag_) for token in first.predicted] == [
        (w, "") for w in SENTENCE.words
    ]


def test_the_reader_takes_other_names_for_our_layers(nlp, tmp_path):
    names = {"spans_key": "phrases", "extension": "tongue"}
    doc = to_doc(SENTENCE, nlp.vocab, {"chunks": "phrases", "langs": "tongue"})
    DocBin(store_user_data=True, docs=[doc]).to_disk(tmp_path / "own.spacy")
    (example,) = examples(nlp, tmp_path / "own.spacy", **names)
    assert (len(example.reference.spans["phrases"]), example.reference[0]._.tongue) == (1, "en")


def test_our_docbin_trains_spacys_tagger(tmp_path):
    write([SENTENCE], tmp_path / "train.spacy")
    nlp = spacy.blank("hi")
    nlp.add_pipe("tagger")
    training = list(spacy.training.Corpus(tmp_path / "train.spacy")(nlp))
    spacy.util.fix_random_seed(0)
    optimizer = nlp.initialize(lambda: training)
    for _ in range(15):
        nlp.update(training, sgd=optimizer)
    assert [token.tag_ for token in nlp("office के ऊपर X")] == SENTENCE.tags


def test_upos_alone_is_also_the_tag_and_comes_back_alone(nlp, tmp_path):
    sentence = Sentence(["वर"], upos=["NST"])
    assert to_doc(sentence, nlp.vocab)[0].tag_ == "NST"
    write([sentence], tmp_path / "upos.spacy")
    assert list(read(tmp_path / "upos.spacy")) == [sentence]


def test_a_foreign_docbin_is_split_into_sentences(nlp, tmp_path):
    doc = Doc(
        nlp.vocab,
        words=["a", "b", "\n", "c"],
        spaces=[False] * 4,
        tags=["NN", "VM", "_SP", "NN"],
        sent_starts=[True, False, False, True],
    )
    doc.spans["chunks"] = [Span(doc, 0, 1, "X"), Span(doc, 0, 4, "NP")]
    DocBin(docs=[doc]).to_disk(tmp_path / "two.spacy")
    assert list(read(tmp_path / "two.spacy")) == [
        Sentence(["a", "b"], ["NN", "VM"], chunks=["B-NP", "I-NP"], spaces=[False, True]),
        Sentence(["c"], ["NN"], chunks=["B-NP"], spaces=[False]),
    ]


def test_damaged_and_huge_docbins_are_refused(tmp_path, monkeypatch):
    path = tmp_path / "bad.spacy"
    path.write_bytes(zlib.compress(b"\x01" * 2000))
    with pytest.raises(CorpusError, match="not a DocBin"):
        list(read(path))
    monkeypatch.setattr(docbin, "MAX_DOCBIN_BYTES", 1000)
    with pytest.raises(CorpusError, match="over the limit"):
        list(read(path))


def test_nltk_reader(tmp_path):
    write([SENTENCE], tmp_path / "a.jsonl")
    write([SENTENCE] * 2, tmp_path / "b.ssf")
    reader = IndicCorpusReader(tmp_path)
    tagged = list(zip(SENTENCE.words, SENTENCE.tags, strict=True))
    assert reader.tagged_sents() == [tagged] * 3
    assert (len(reader.sents("b.ssf")), reader.words()[-1]) == (2, "X")
    assert reader.tagged_words(tagset="upos")[1] == ("के", "ADP")
    assert reader.chunked_sents()[2] == Tree("S", [Tree("NP", tagged[:3]), tagged[3]])
    assert reader.iob_sents()[0][1] == ("के", "PSP", "I-NP")
    assert reader.language_sents()[0][0] == ("office", "en")
    assert UnigramTagger(reader.tagged_sents()[:2]).accuracy(reader.tagged_sents()) == 1
    with pytest.raises(IndicHmmError, match="has no languages"):
        list(reader.language_sents("b.ssf"))


def test_the_nltk_reader_is_a_corpus_reader_whose_views_pickle(tmp_path):
    for name in "a.conllu", "more/b.conllu", "c.jsonl":
        write([SENTENCE], tmp_path / name)
    (tmp_path / "README").write_text("About it.\n")
    reader = IndicCorpusReader(tmp_path, r".*\.conllu")
    assert isinstance(reader, CorpusReader)
    assert (reader.fileids(), reader.root) == (["a.conllu", "more/b.conllu"], str(tmp_path))
    assert reader.abspaths() == [str(tmp_path / name) for name in reader.fileids()]
    text = (tmp_path / "a.conllu").read_text("utf-8")
    assert (reader.raw(), reader.open("a.conllu").read()) == (text * 2, text)
    assert reader.readme() == "About it.\n"
    copy = pickle.loads(pickle.dumps(reader))
    for method in "words", "tagged_words", "language_sents", "chunked_sents", "iob_sents":
        view = getattr(reader, method)()
        assert list(pickle.loads(pickle.dumps(view))) == list(getattr(copy, method)()) != []
    with pytest.raises(IndicHmmError, match="does not have"):
        IndicCorpusReader(tmp_path, ["none.conllu"])
