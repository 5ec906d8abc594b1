import pytest

from spacy_indic_hmm.experiments import runner

SAMPLES = {
    "HDTB": {"train": "hindi-hdtb/ssf/dev"},
    "Brown": {"train": "nltk_data/corpora/brown.zip", "members": "*/ca0?", "format": "slash"},
}


@pytest.mark.parametrize("name", SAMPLES)
def test_tags_beat_words_and_words_match_nltk(corpora, name):
    config = {
        "kind": "next-word",
        "corpora": {name: SAMPLES[name]},
        "folds": 5,
        "fold": 5,
        "nltk": True,
    }
    (table,) = runner.run(config, corpora)
    words, tags, *peers = (row["top 5"] for row in table.rows)
    assert tags > words >= max(peers)
