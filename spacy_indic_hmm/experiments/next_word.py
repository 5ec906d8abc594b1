"""Whether tags and WordNet help to predict the next word, and how `nltk.lm` compares."""

from collections.abc import Iterator
from pathlib import Path

from spacy_indic_hmm.corpus import Sentence
from spacy_indic_hmm.errors import require
from spacy_indic_hmm.evaluation.bootstrap import paired_bootstrap
from spacy_indic_hmm.evaluation.next_word import Guesses
from spacy_indic_hmm.evaluation.tables import Figure, Figures, percent
from spacy_indic_hmm.experiments import nltk_lm
from spacy_indic_hmm.experiments.config import TABLE, Config, TableSettings, tables_in
from spacy_indic_hmm.experiments.corpora import evenly
from spacy_indic_hmm.next_word.predictor import Predictor
from spacy_indic_hmm.toml_files import OneOrMore


class NextWordSettings(TableSettings):
    """The settings of one table of next-word results.

    `sentences` and `test_sentences` are the sizes of samples to train and to test on. `wordnet`
    adds a row for reranking with WordNet, and `nltk` adds a row for each model of `nltk.lm`.
    """

    sentences: int | None = None
    test_sentences: int | None = None
    top: int = 5
    content_only: bool = False
    wordnet: bool = False
    nltk: bool = False
    nltk_data: OneOrMore[str] = []


def next_word(config: Config, folder: Path) -> Iterator[Figures]:
    """Give the result rows of the experiment in `config`, whose paths are relative to `folder`."""
    for settings, corpora in list(tables_in(config, NextWordSettings, folder)):
        for name in settings.nltk_data:
            require("nltk.data", "WordNet").path.append(str((folder / name).resolve()))
        for name, corpus in corpora.items():
            parts = zip(
                settings.parts(corpus)[0],
                (settings.sentences, settings.test_sentences),
                strict=True,
            )
            training, test = (part if size is None else evenly(part, size) for part, size in parts)
            title = ": ".join(filter(None, [name, settings.title]))
            for row in _rows(settings, training, [sentence.words for sentence in test]):
                yield {TABLE: title, **row}


def _rows(
    settings: NextWordSettings, training: list[Sentence], test: list[list[str]]
) -> Iterator[Figures]:
    k, wordnet, content_only = settings.top, settings.wordnet, settings.content_only
    plain, tagged = (
        Predictor.train(training, use_tags=use, content_only=content_only) for use in (False, True)
    )
    baseline = Guesses.of(plain, test, k)
    systems = {"words": baseline, "words and tags": Guesses.of(tagged, test, k)}
    if wordnet:
        systems["words and tags, reranked"] = Guesses.of(tagged, test, k, rerank=True)
    if settings.nltk:
        fold = plain.vocabulary.fold
        text = [[fold(word) for word in s.words if plain.reading.counts(word)] for s in training]
        for name, peer in nltk_lm.train_all(text, k).items():
            found = map(peer.suggestions, baseline.words)
            systems[f"nltk.lm, {name}"] = baseline._replace(suggestions=list(found))
    for name, guesses in systems.items():
        row: dict[str, Figure] = {"model": name, "words": sum(map(len, guesses.words))}
        row |= {f"top {n}": percent(guesses.outcome(n).score) for n in (1, k)}
        if wordnet:
            row[f"top {k} or similar"] = percent(guesses.outcome(k, similar=True).score)
        if guesses is not baseline:
            gap = paired_bootstrap(baseline.outcome(k), guesses.outcome(k))
            row["p, against words"] = round(gap.p_value, 4)
        yield row
