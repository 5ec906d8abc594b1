import numpy as np
import pytest
from nltk.tag.api import TaggerI
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeRegressor

from nltk_ext.classifier import ClassifierTagger
from spacy_indic_hmm import corpus
from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import IndicHmmError
from spacy_indic_hmm.estimators.features.attributes import describer
from spacy_indic_hmm.estimators.vectors.word_vectors import WordVectors
from spacy_indic_hmm.experiments.classifier import CLASSIFIERS, LookAhead, features
from spacy_indic_hmm.text.keys import LATEST


def tagged(sentences):
    return [list(zip(s.words, s.tags, strict=True)) for s in sentences]


def trained(sentences, **options):
    return ClassifierTagger.train(
        tagged(sentences), languages=[s.langs for s in sentences], **options
    )


def test_there_are_exactly_the_papers_eight_features():
    found = features(["hi", "en", "te", "bn"], ["A", "B"], ["w", "x", "y", "z"], 2)
    assert list(found) == [f"F{n}" for n in range(1, 9)]
    assert list(found.values()) == [
        "te",
        "en",
        "bn",
        "B",
        "A",
        "z",
        "<edge>",
        pytest.approx(np.log(3)),
    ]


def test_the_look_ahead_tries_the_lexicon_then_the_nearest_word_then_the_commonest_tag():
    training = [Sentence(["ghar", "ghar", "ghar", "gaya", "pani"], ["N", "N", "V", "V", "N"])]
    matrix = np.array([[1, 0], [0, 1], [0.6, 0.8], [0.5, 0.86]], dtype=np.float32)
    vectors = WordVectors(describer(LATEST).word_keys(["ghar", "gaya", "aaya", "chala"]), matrix)
    assert LookAhead(training, vectors)(["Ghar", "gaya", "aaya", "naya"]) == ["N", "V", "V", "N"]
    assert LookAhead(training, None)(["aaya"]) == ["N"]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("classifier", [*CLASSIFIERS, GaussianNB(var_smoothing=0.1)])
def test_any_classifier_beats_the_commonest_tag(sentences, classifier):
    tagger, test = trained(sentences(150, 1), classifier=classifier), sentences(40, 2)
    assert isinstance(tagger, TaggerI)
    tags = [tag for sentence in test for tag in sentence.tags]
    assert tagger.accuracy(tagged(test)) > tags.count("NN") / len(tags) + 0.1


def test_the_word_itself_is_not_seen_and_a_batch_is_tagged_as_its_sentences_are(sentences):
    tagger = trained(sentences(100, 1))
    assert len({tagger.tag([word, "गया"], ["hi", "hi"])[0][1] for word in ("घर", "में", "नया")}) == 1
    batch = [[], *(sentence.words for sentence in sentences(6, 3))]
    assert tagger.tag_sents(batch) == [tagger.tag(words) for words in batch]


def test_bad_input_is_named(sentences):
    with pytest.raises(IndicHmmError, match="scikit-learn classifier"):
        trained(sentences(5, 1), classifier=DecisionTreeRegressor())
    with pytest.raises(IndicHmmError, match="one label for each"):
        ClassifierTagger.train([[("ghar", "N")]], languages=[["hi", "hi"]])


def test_the_tree_scores_about_as_in_the_paper(corpora):
    training, test = (
        list(corpus.read(corpora / "icon2015" / name))
        for name in ("TA_EN/TA_EN_TRAIN.txt", "test/TA_EN_TEST.txt")
    )
    assert 0.4 < trained(training).accuracy(tagged(test), [s.langs for s in test]) < 0.6
