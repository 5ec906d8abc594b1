import configparser
import pickle
import subprocess
import sys
from itertools import pairwise

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.vocab import Vocab

import spacy_indic_hmm
from nltk_ext import HMMTagger
from spacy_indic_hmm import IndicHmmError
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.corpus.docs import to_doc
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.model.training import train
from spacy_indic_hmm.pipeline.token_table import TokenTable
from spacy_indic_hmm.text.sentences import sentence_ends

TEXT = "राम का बेटा आम खाता है।"
TAGS = ["NNP", "PSP", "NN", "NN", "VM", "VAUX", "SYM"]


def sentences_of(docs):
    return TokenTable(docs).sentences


VOCAB = spacy.blank("hi").vocab


@pytest.fixture
def path(toy, tmp_path):
    storage.save(train(toy), tmp_path / "toy.hmm")
    return str(tmp_path / "toy.hmm")


def pipeline(path, lang="hi", chunker=None, **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("hmm_tagger", config={"pretrained": path, **config})
    if chunker is not None:
        nlp.add_pipe("hmm_chunker", config={"pretrained": path, **chunker})
    return nlp


def trained(sentences, factory="hmm_tagger", lang="hi", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe(factory, config=config)
    docs = [to_doc(sentence, nlp.vocab) for sentence in sentences]
    nlp.initialize(lambda: [Example(Doc(nlp.vocab, [t.text for t in d]), d) for d in docs])
    return nlp


def tags(doc):
    return [token.tag_ for token in doc]


def texts(spans):
    return [span.text for span in spans]


def test_a_blank_pipeline_tags_with_the_bundled_model_as_nltk_does():
    nlp = spacy.blank("hi")
    nlp.add_pipe("hmm_tagger")
    assert "NNP" in nlp.pipe_labels["hmm_tagger"]
    nlp.initialize()  # With spaCy's dummy example, which must change nothing.
    doc = nlp("सीता ने बाज़ार से एक नई किताब खरीदी।")
    words, tagger = [token.text for token in doc], HMMTagger.load("hi")
    assert [(t.text, t.tag_, t._.tag_confidence) for t in doc] == tagger.tag_with_confidence(words)
    assert " ".join(t.pos_ for t in doc) == "PROPN ADP NOUN ADP NUM ADJ NOUN VERB PUNCT"


def test_a_language_without_a_model_fails_only_on_use(tmp_path):
    nlp = spacy.blank("si")
    nlp.add_pipe("hmm_tagger")
    nlp.to_disk(tmp_path)
    with pytest.raises(IndicHmmError, match=r"'si'.* hi, hi_en, .*indic-hmm train"):
        spacy.load(tmp_path)("ආයුබෝවන්")


def test_a_misspelt_or_bad_option_is_refused_at_once():
    with pytest.raises(ValueError, match="metod"):
        pipeline(None, metod="generative")
    with pytest.raises(IndicHmmError, match="viterbi, greedy"):
        pipeline(None, decoder="best")


def test_it_decodes_sentence_by_sentence_with_or_without_boundaries():
    corpus = [Sentence(["x", "x", "x", "।"], ["FIRST", "MID", "MID", "END"])] * 5
    nlp = trained(corpus, method="generative", ngram=2)
    doc = nlp("x x । x x ।")
    assert tags(doc) == ["FIRST", "MID", "END"] * 2
    assert not doc.has_annotation("SENT_START")
    assert not doc.has_annotation("POS")
    doc = nlp(Doc(nlp.vocab, ["x"] * 4, sent_starts=[True, False, True, False]))
    assert tags(doc) == ["FIRST", "MID"] * 2


@given(
    st.lists(st.lists(st.sampled_from(["घर", "है।", "।", ".", "”", "\n", " ", "ADJ"])), min_size=1)
)
def test_a_batch_is_split_as_each_doc_would_be(texts):
    pieces = [words[a:b] for words in texts for a, b in pairwise([0, *sentence_ends(words)])]
    expected = [kept for piece in pieces if (kept := [word for word in piece if word.strip()])]
    assert sentences_of([Doc(VOCAB, words) for words in texts]) == expected


def test_more_words_than_are_remembered_come_back_right():
    words = [f"w{number}" for number in range(70_000)] + ["w1", "x" * 500]
    assert sentences_of([Doc(Vocab(), words), Doc(Vocab(), ["y"])]) == [
        words,
        ["y"],
    ]


def test_whitespace_disturbs_nothing(path):
    nlp = pipeline(path, chunker={}, confidence=True)
    clean, spaced = nlp.pipe([TEXT, "  " + TEXT.replace(" ", " \t ") + "\n\n"])
    kept = [token for token in spaced if not token.is_space]
    assert tags(kept) == TAGS
    assert [t._.tag_confidence for t in kept] == [t._.tag_confidence for t in clean]
    assert {(t.tag_, t.pos_) for t in spaced if t.is_space} == {("_SP", "SPACE")}
    assert [s.text.split() for s in spaced.spans["chunks"]] == [
        s.text.split() for s in clean.spans["chunks"]
    ]
    assert [len(doc.spans["chunks"]) for doc in nlp.pipe(["", " \n", TEXT, ""])] == [0, 0, 5, 0]


def test_words_and_tags_that_are_spacy_symbols():
    nlp = trained([Sentence(["X", "ID", "NOUN"], ["NOUN", "X", "ID"])] * 5)
    assert tags(nlp("X ID NOUN")) == ["NOUN", "X", "ID"]


def test_without_overwrite_it_keeps_labels_and_decodes_around_them():
    corpus = [Sentence(["x", "y"], ["JJ", "NN"])] * 30
    corpus += [Sentence(["x", "y"], ["VM", "VAUX"])] * 20
    keeping, overwriting = (trained(corpus, overwrite=flag) for flag in (False, True))

    def run(nlp, **given):
        return [(token.tag_, token.pos_) for token in nlp(Doc(nlp.vocab, ["x", "y"], **given))]

    assert run(keeping, tags=["VM", ""]) == [("VM", "VERB"), ("VAUX", "AUX")]
    assert run(keeping, pos=["", "AUX"]) == [("VM", "VERB"), ("VAUX", "AUX")]
    assert run(keeping, tags=["MINE", ""], pos=["X", ""])[0] == ("MINE", "X")
    assert run(keeping, tags=["NNP", ""])[0] == ("NNP", "PROPN")
    assert run(overwriting, tags=["VM", ""]) == [("JJ", "ADJ"), ("NN", "NOUN")]


def test_confidence_is_computed_when_first_read_unless_asked_for(path):
    lazy, eager = pipeline(path), pipeline(path, confidence=True, extension="sure")
    doc, other = lazy(TEXT), eager(TEXT)
    assert (len(doc.user_data), len(other.user_data)) == (0, len(other))
    assert [t._.tag_confidence for t in doc] == pytest.approx([t._.sure for t in other])


@pytest.mark.parametrize("phrase", ["re:zero", "e=mc2", "a\nb", " a"])
def test_an_entry_that_a_config_cannot_hold_is_refused_with_the_cure(path, phrase, tmp_path):
    # spaCy writes the config first, and from Python 3.14 configparser itself refuses = and :.
    with pytest.raises((IndicHmmError, configparser.Error), match=f"add_lexicon|key {phrase};"):
        pipeline(path, lexicon={phrase: "CC"}).to_disk(tmp_path / "refused")
    nlp = pipeline(path)
    nlp.get_pipe("hmm_tagger").add_lexicon({phrase: "CC"})
    nlp.to_disk(tmp_path / "saved")
    assert set(tags(spacy.load(tmp_path / "saved")(Doc(nlp.vocab, phrase.split())))) == {"CC"}


def test_a_users_own_extension_is_not_taken_over(path):
    Token.set_extension("mine", getter=len, force=True)
    with pytest.raises(IndicHmmError, match="already in use"):
        pipeline(path, extension="mine")


def test_labels_outlive_a_memory_zone(path):
    nlp = pipeline(path, chunker={})
    for _ in range(2):
        with nlp.memory_zone():
            doc = nlp(TEXT)
            assert (tags(doc), doc.spans["chunks"][3].label_) == (TAGS, "VGF")
    assert "VAUX" in nlp.vocab.strings


def test_a_saved_pipeline_needs_none_of_its_files(path, tmp_path):
    words = tmp_path / "words.tsv"
    words.write_text("आम\tNNP\n", encoding="utf-8")
    nlp = pipeline(path, chunker={}, lexicon=str(words))
    nlp.get_pipe("hmm_tagger").add_lexicon({"बेटा": "NNP"})
    nlp.to_disk(tmp_path / "saved")
    blank, content = pipeline(path, chunker={}, lexicon=str(words)), nlp.to_bytes()
    words.unlink()
    (tmp_path / "toy.hmm").unlink()
    sourced = spacy.blank("hi")
    for name in nlp.pipe_names:
        sourced.add_pipe(name, source=spacy.load(tmp_path / "saved"))
    copies = (
        spacy.load(tmp_path / "saved"),
        blank.from_bytes(content),
        pickle.loads(pickle.dumps(nlp)),
    )
    for copy in (*copies, sourced):
        doc = copy(TEXT)
        assert tags(doc)[:4] == ["NNP", "PSP", "NNP", "NNP"]
        assert texts(doc.noun_chunks) == texts(nlp(TEXT).noun_chunks) != []


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_two_processes(path, tmp_path, start):
    if start == "fork" and sys.platform == "win32":
        pytest.skip("Windows cannot fork")
    script = tmp_path / "run.py"
    script.write_text(
        f"""
import multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method({start!r})
    nlp = spacy.blank("hi")
    nlp.add_pipe("hmm_langid")
    nlp.add_pipe("hmm_tagger", config={{"pretrained": {path!r}}})
    nlp.add_pipe("hmm_chunker", config={{"pretrained": {path!r}}}).hmm
    for doc in nlp.pipe([{TEXT!r}] * 4, n_process=2, batch_size=1):
        print(doc[5].tag_, doc[2]._.lang, len(list(doc.noun_chunks)), doc[0]._.tag_confidence > 0.5)
""",
        encoding="utf-8",
    )
    printed = subprocess.check_output([sys.executable, script], text=True, timeout=200)
    assert printed.splitlines() == ["VAUX hi 3 True"] * 4


def test_examples_without_labels_are_an_error():
    with pytest.raises(IndicHmmError, match="nothing to learn"):
        trained([Sentence(["राम", "गया"])])


def test_a_streamed_sample_is_not_mistaken_for_the_corpus(toy):
    nlp = spacy.blank("hi", config={"training": {"max_epochs": -1}})
    nlp.add_pipe("hmm_tagger")
    examples = [Example(doc, doc) for doc in (to_doc(s, nlp.vocab) for s in (toy * 2)[:100])]
    with pytest.raises(IndicHmmError, match="max_epochs"):
        nlp.initialize(lambda: examples)


def test_training_starts_from_a_base(path):
    nlp = trained([Sentence(["कलम"], ["NNP"])] * 30, base=path)
    assert (tags(nlp("कलम")), tags(nlp(TEXT))) == (["NNP"], TAGS)


def test_chunks_noun_chunks_and_heads(path):
    doc = pipeline(path, chunker={})(TEXT)
    assert texts(doc.spans["chunks"]) == ["राम का", "बेटा", "आम", "खाता है", "।"]
    assert [span._.chunk_head.text for span in doc.spans["chunks"]] == [
        "राम",
        "बेटा",
        "आम",
        "खाता",
        "।",
    ]
    assert texts(doc.noun_chunks) == ["राम", "बेटा", "आम"]
    assert texts(doc[2:4].noun_chunks) == ["बेटा", "आम"]
    page = spacy.displacy.render(doc, style="span", options={"spans_key": "chunks"})
    assert page.count("VGF") == 1
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2], attrs={"POS": "PROPN"})
    assert texts(doc.noun_chunks) == ["राम का", "बेटा", "आम"]


def test_genitives_join_under_another_key(path):
    doc = pipeline(path, chunker={"join_genitives": True, "spans_key": "mine"})(TEXT)
    assert list(doc.spans) == ["mine"]
    assert texts(doc.noun_chunks) == ["राम का बेटा", "आम"]


def test_a_languages_own_noun_chunks_are_left_alone(path):
    assert pipeline(path, "en", {}).vocab.get_noun_chunks is spacy.blank("en").vocab.get_noun_chunks


def test_the_chunker_does_not_guess_without_its_tags(path):
    nlp = spacy.blank("hi")
    nlp.add_pipe("hmm_chunker", config={"pretrained": path})
    with pytest.raises(IndicHmmError, match="Run a tagger first"):
        nlp(TEXT)
    with pytest.raises(IndicHmmError, match="another tagset"):
        nlp(Doc(nlp.vocab, ["राम", "गया"], tags=["PROPN", "VERB"]))


def test_word_languages_runs_and_the_mixing_index(mixed):
    nlp = trained(mixed, "hmm_langid", "xx", overwrite=False)
    doc = nlp("the main  road nahi mila !")
    assert [token._.lang for token in doc] == ["en", "en", None, "en", "hi", "hi", "univ"]
    runs = [(span.text, span.label_) for span in doc.spans["languages"]]
    assert runs == [("the main  road", "en"), ("nahi mila", "hi")]
    assert (doc._.code_mixing_index, doc[:2]._.code_mixing_index) == (pytest.approx(40), 0)
    doc[0]._.lang = "fr"
    assert nlp(doc)[0]._.lang == "fr"


def test_load_builds_every_component_on_our_tokenizer(path):
    nlp = spacy_indic_hmm.load(path, lexicon={"घर": "NNP"}, join_genitives=True)
    assert nlp.pipe_names == ["hmm_tagger", "hmm_chunker"]
    doc = nlp(f"{TEXT}राम घर गया।")
    assert (len(list(doc.sents)), doc[8].tag_) == (2, "NNP")
    assert texts(doc.noun_chunks)[0] == "राम का बेटा"
    with pytest.raises(IndicHmmError, match="Did you mean lexicon"):
        spacy_indic_hmm.load(path, lexcon={})
