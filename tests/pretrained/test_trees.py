"""The bundled parsers, on sentences that none of them learned."""

import runpy
from functools import cache
from pathlib import Path

import pytest

from spacy_indic_hmm.catalogue.readers import READERS
from spacy_indic_hmm.cli.main import main
from spacy_indic_hmm.model import storage
from spacy_indic_hmm.recipes.definition.measures import ARGUMENTS, NEXT_VERB
from spacy_indic_hmm.recipes.definition.reading import read_recipe
from spacy_indic_hmm.recipes.fitting import scoring
from spacy_indic_hmm.recipes.preparing.library import Library

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ROOT = Path(__file__).parents[2]
NOUN_PHRASES = "noun phrases attached rightly"
model = cache(storage.load)


def scores(name, gold, *measures):
    predicted = scoring.predict(model(name), gold)
    return [scoring.measure(measure, gold, predicted) for measure in measures]


def treebank(name, part, corpora):
    return Library(read_recipe(ROOT / f"configs/layers/{name}_parser.toml"), corpora).examples(part)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((x, x) for x in ["bn", "gu", "hi", "kn", "ml", "mr", "or", "pa", "ta", "te", "ur"]),
        ("hi_open", "hi"),
        ("hi_en", "hi-roman"),
    ],
)
def test_subjects_and_objects_of_everyday_sentences(name, text):
    gold = list(READERS["trees"](ROOT / f"configs/texts/sentences-arguments/{text}-test.txt"))
    assert scores(name, gold, ARGUMENTS)[0] >= {"ml": 70, "pa": 73, "hi_en": 75}.get(name, 80)


def test_hindis_treebank(corpora):
    assert scores("hi", treebank("hi", "hindi-ud/test", corpora), "LAS")[0] >= 89


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("hi_open", "hindi-ud/test"),
        ("ur", "udtb/test"),
        ("mr", "cmupan/test"),
        ("ml", "malayalam-ufal/test"),
        ("or", "odtb/test"),
    ],
)
def test_a_parser_clearly_beats_attaching_to_the_next_verb(name, part, corpora):
    ours, baseline = scores(name, treebank(name, part, corpora), NOUN_PHRASES, NEXT_VERB)
    assert ours > baseline + 10


def test_what_is_said_in_reviews_has_the_key_word_and_its_negation():
    benchmark = runpy.run_path(ROOT / "benchmarks/said.py")
    key_word, negation = benchmark["shares"](list(benchmark["results"]("test")))
    assert key_word >= 0.8
    assert negation >= 0.95


@pytest.mark.parametrize("format", ["ssf", "slash", "brackets", "xml", "columns --line-buffered"])
def test_a_format_without_trees_is_written_as_if_there_were_no_parser(format, capfd):
    command = ["tag", "-m", "hi", "--text", "राम घर गया।", "--to", *format.split()]
    assert main(command) == 0
    written = capfd.readouterr().out
    assert main([*command, "--tasks", "tagger,chunker,morphologizer,lemmatizer,ner"]) == 0
    assert written == capfd.readouterr().out
