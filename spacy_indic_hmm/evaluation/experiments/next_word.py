"""Whether tags and WordNet help to predict the next word, and how `nltk.lm` compares."""

from collections.abc import Iterator
from pathlib import Path

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import require
from spacy_indic_hmm.evaluation.bootstrap import paired_bootstrap
from spacy_indic_hmm.evaluation.experiments import nltk_lm
from spacy_indic_hmm.evaluation.experiments.config import Config
from spacy_indic_hmm.evaluation.experiments.corpora import Corpus, evenly
from spacy_indic_hmm.evaluation.experiments.runner import TABLE
from spacy_indic_hmm.evaluation.next_word import Guesses
from spacy_indic_hmm.evaluation.tables import Cell, Row, percent
from spacy_indic_hmm.tasks.prediction.predictor import Predictor
from spacy_indic_hmm.text.folding import fold

_TABLE_KEYS = (
    *("title", "on", "folds", "fold", "split", "sentences", "test_sentences"),
    *("top", "content_only", "wordnet", "nltk"),
)


def next_word(config: Config, folder: Path) -> Iterator[Row]:
    tables = config.tables(_TABLE_KEYS, shared=("nltk_data",))
    corpora = Corpus.all_in(config, folder)
    for name in config.many("nltk_data", str):
        require("nltk.data", "WordNet").path.append(str((folder / name).resolve()))
    for settings, chosen in [(table, Corpus.chosen(table, corpora)) for table in tables]:
        for name, corpus in chosen.items():
            training, test = corpus.parts(settings)[0]
            training = evenly(training, settings.one("sentences", int, len(training)))
            test = evenly(test, settings.one("test_sentences", int, len(test)))
            title = ": ".join(filter(None, [name, settings.one("title", str, "")]))
            for row in _rows(settings, training, [sentence.words for sentence in test]):
                yield {TABLE: title, **row}


def _rows(settings: Config, training: list[Sentence], test: list[list[str]]) -> Iterator[Row]:
    k, wordnet = settings.one("top", int, 5), settings.one("wordnet", bool, False)
    content_only = settings.one("content_only", bool, False)
    plain, tagged = (
        Predictor.train(training, use_tags=use, content_only=content_only) for use in (False, True)
    )
    baseline = Guesses.of(plain, test, k)
    systems = {"words": baseline, "words and tags": Guesses.of(tagged, test, k)}
    if wordnet:
        systems["words and tags, reranked"] = Guesses.of(tagged, test, k, rerank=True)
    if settings.one("nltk", bool, False):
        text = [[fold(word) for word in s.words if plain.reading.counts(word)] for s in training]
        for name, peer in nltk_lm.train_all(text, k).items():
            found = map(peer.suggestions, baseline.words)
            systems[f"nltk.lm, {name}"] = baseline._replace(suggestions=list(found))
    for name, guesses in systems.items():
        row: dict[str, Cell] = {"model": name, "words": sum(map(len, guesses.words))}
        row |= {f"top {n}": percent(guesses.outcome(n).score) for n in (1, k)}
        if wordnet:
            row[f"top {k} or similar"] = percent(guesses.outcome(k, similar=True).score)
        if guesses is not baseline:
            gap = paired_bootstrap(baseline.outcome(k), guesses.outcome(k))
            row["p, against words"] = round(gap.p_value, 4)
        yield row
